"""The fixed ways of bidding with which a variant is probed."""

import pytest
from helpers.games import dealt

import spadeslib as sp
from spadeslib.analysis.probes import STRATEGIES
from spadeslib.bots import HeuristicBot


def bids(strategy, **options):
    bots = [HeuristicBot(strategy and STRATEGIES[strategy]), "heuristic"]
    rules = sp.Rules(max_hands=1, **options)
    rows = sp.simulate(rules, bots, games=12, seed=1, engine="python").hand_rows(engine="python")
    return {tuple(sorted([row["bid_0"], row["bid_2"]])) for row in rows}


@pytest.mark.parametrize(
    ("strategy", "bid"),
    [("always nil", "nil"), ("always the lowest bid", "1"), ("always the highest bid", "13")],
)
def test_both_partners_always_make_the_one_bid(strategy, bid):
    assert bids(strategy) == {(bid, bid)}


def test_one_partner_bids_double_nil_so_that_there_is_an_exchange():
    assert {pair.count("double nil") for pair in bids("always double nil")} == {1}


def test_always_nil_looks_even_where_the_heuristic_would_not():
    seen = sp.view(dealt(start=[sp.Standing(), sp.Standing(400)]), 0)
    assert sp.bots.HeuristicBot()(seen, None) == sp.DOUBLE_NIL
    assert HeuristicBot(STRATEGIES["always nil"])(seen, None) == sp.LOOK


@pytest.mark.parametrize(
    ("strategy", "bid"), [("always the lowest bid", "1"), ("always the highest bid", "13")]
)
def test_a_fixed_number_is_bid_even_where_the_heuristic_would_bid_a_blind_one(strategy, bid):
    easy = {"blind_bid_min": 4, "blind_bid_deficit": 0}
    assert all(pair[0].startswith("blind") for pair in bids(None, **easy))
    assert bids(strategy, **easy) == {(bid, bid)}


def test_where_its_bid_is_not_allowed_it_makes_a_legal_one():
    assert {p.count("nil") for p in bids("always nil", min_team_bid=1)} == {1}
    assert not any("double nil" in p for p in bids("always double nil", double_nil=False))


def test_always_blind_bids_a_blind_number_whenever_it_is_on_offer():
    assert bids("always blind", blind_bid_min=6, blind_bid_deficit=0) == {("blind 6", "zero")}
    assert bids("always blind", blind_bid_min=6) == bids(None, blind_bid_min=6)
