"""The intervals of small samples, and of what cannot happen."""

import pytest
from scipy import stats

import spadeslib as sp
from spadeslib.support.estimates import student_t


@pytest.mark.parametrize("risk", [0.05, 0.05 / 12, 0.002])
def test_students_t_agrees_with_scipy(risk):
    for degrees in (*range(1, 21), 199, 200, 201, 10**9):
        assert student_t(degrees, risk) == pytest.approx(stats.t.isf(risk / 2, degrees), rel=1e-5)


def test_the_mean_of_a_few_games_has_students_interval():
    summary = sp.simulate("short", "heuristic", games=5, seed=1)
    hands = [row["hands"] for row in summary.game_rows()]
    found = summary.hands_per_game
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(hands, 0).confidence_interval()
    )


def test_two_games_that_agree_by_chance_still_leave_doubt():
    summary = sp.simulate(sp.Rules(target=100_000, max_hands=2), "heuristic", games=2, seed=1)
    assert summary.hands_per_game.low < summary.hands_per_game.value < summary.hands_per_game.high
    assert summary.sides[0].bag_penalties_per_game.high > 1


@pytest.mark.parametrize(
    ("options", "figure", "label"),
    [
        ({"nil": False}, "nil_rate", "Bids that are nil"),
        ({"double_nil": False}, "double_nil_rate", "Bids that are double nil"),
        ({"bidding": "whiz"}, "double_nil_rate", "Bids that are double nil"),
        ({"bag_limit": None}, "bag_penalties_per_game", "Bag penalties a game"),
        ({"min_team_bid": 13, "nil": False}, "bags_per_hand", "Bags a hand"),
        ({}, "unfinished_rate", "Unfinished"),
    ],
)
def test_an_impossible_event_is_exactly_zero_and_is_shown_as_a_dash(options, figure, label):
    report = sp.validate(sp.Rules(max_hands=1, **options), games=2)
    assert report.figures[figure] == sp.Estimate(0, 0, 0)
    (line,) = (line for line in str(report).splitlines() if line.startswith(label))
    assert line.removeprefix(label).strip() == "-"


def test_a_report_shows_no_negative_zero():
    summary = sp.simulate(sp.Rules(max_hands=1, bag_limit=7), "heuristic", games=600, seed=1)
    assert -0.005 < summary.sides[0].bag_penalties_per_game.low < 0
    assert "-0.00" not in str(summary)


def test_an_estimate_is_a_float_even_if_it_was_made_of_integers():
    assert repr(float(sp.Estimate(2, 1, 3))) == "2.0"
