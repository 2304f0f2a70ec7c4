"""The random bot, and the fixed bidders with which a variant is probed."""

from collections import Counter

import pytest
from helpers.games import dealt
from scipy.stats import chisquare

import spadeslib as sp
from spadeslib.bots import RandomBot
from spadeslib.bots.built_in import FixedBidder
from spadeslib.bots.play_out import SeatRandom
from spadeslib.strategy import players


def bids(kind, **options):
    bots = [FixedBidder("fixed", kind), "heuristic"]
    rules = sp.Rules(max_hands=1, **options)
    rows = sp.simulate(rules, bots, games=12, seed=1, engine="python").hand_rows(engine="python")
    return {tuple(sorted([row["bid_0"], row["bid_2"]])) for row in rows}


@pytest.mark.parametrize(
    ("kind", "bid"),
    [(players.ALWAYS_NIL, "nil"), (players.ALWAYS_LOWEST, "1"), (players.ALWAYS_HIGHEST, "13")],
)
def test_both_partners_always_make_the_one_bid(kind, bid):
    assert bids(kind) == {(bid, bid)}


def test_one_partner_bids_double_nil_so_that_there_is_an_exchange():
    assert {pair.count("double nil") for pair in bids(players.ALWAYS_DOUBLE_NIL)} == {1}


def test_always_nil_looks_even_where_the_heuristic_would_not():
    seen = sp.view(dealt(start=[sp.Standing(), sp.Standing(400)]), 0)
    assert sp.bots.HeuristicBot()(seen, None) == sp.DOUBLE_NIL
    assert FixedBidder("fixed", players.ALWAYS_NIL)(seen, None) == sp.LOOK


@pytest.mark.parametrize(
    ("kind", "bid"), [(players.ALWAYS_LOWEST, "1"), (players.ALWAYS_HIGHEST, "13")]
)
def test_a_fixed_number_is_bid_even_where_the_heuristic_would_bid_a_blind_one(kind, bid):
    easy = {"blind_bid_min": 4, "blind_bid_deficit": 0}
    assert all(pair[0].startswith("blind") for pair in bids(players.HEURISTIC, **easy))
    assert bids(kind, **easy) == {(bid, bid)}


def test_where_its_bid_is_not_allowed_it_makes_a_legal_one():
    assert {p.count("nil") for p in bids(players.ALWAYS_NIL, min_team_bid=1)} == {1}
    assert not any("double nil" in p for p in bids(players.ALWAYS_DOUBLE_NIL, double_nil=False))


def test_always_blind_bids_the_lowest_blind_number_that_is_on_offer():
    assert bids(players.ALWAYS_BLIND, blind_bid_min=6, blind_bid_deficit=0) == {("blind 6", "zero")}
    assert bids(players.ALWAYS_BLIND, blind_bid_min=6) == bids(players.HEURISTIC, blind_bid_min=6)


def test_every_legal_action_is_equally_likely():
    seen, rng = sp.view(sp.look(dealt()), 0), SeatRandom(5)
    counts = Counter(RandomBot()(seen, rng) for _ in range(7000))
    assert set(counts) == set(seen.legal_actions)
    assert chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.parametrize("points", [10**30, -(10**30)])
def test_the_heuristic_bids_at_a_score_too_large_for_64_bits(points):
    seen = sp.view(sp.look(dealt(start=[sp.Standing(points), sp.Standing()])), 0)
    assert sp.bots.HeuristicBot()(seen, None) in seen.legal_actions
