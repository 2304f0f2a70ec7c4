"""The bulk loop agrees with play through the public functions."""

import pytest
from helpers.own_bots import in_disguise

import spadeslib as sp

pytestmark = pytest.mark.usefixtures("compiled_engine")

VARIANTS = [
    sp.Rules(target=300, bag_limit=4, double_nil_deficit=30),
    sp.Rules(exchange_after="any_nil", exchange_blind=True, first_trick="lowest_club", max_hands=3),
    sp.Rules(deck="joker_deuce_deuce", first_trick="no_spades", losing_score=-200),
    sp.Rules(mode="cutthroat", target=150, tie_break="reach_target"),
    sp.Rules(mode="individual", bidding="whiz", target=100),
    sp.Rules(bidding="suicide", min_team_bid=4, failed_nil_tricks="contract", target=200),
]


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
@pytest.mark.parametrize("first", ["heuristic", "random"])
def test_the_same_games_are_played(rules, first):
    def run(bots, engine):
        games = 2 * rules.sides
        summary = sp.simulate(
            rules, bots, games=games, seed=1, rotate=True, abandon_after=6, engine=engine
        )
        return summary, list(summary.hand_rows(engine=engine))

    names = [first, *["heuristic"] * (rules.seats - 1)]
    assert run(names, "compiled") == run(list(map(in_disguise, names)), "python")
