"""The intervals of small samples, and of what cannot happen."""

import statistics

import attrs
import pytest
from scipy import stats

import spadeslib as sp
from spadeslib.engine.estimates import Ratio, Totals, student_t

pytestmark = pytest.mark.usefixtures("compiled_engine")

FOUR_HANDS = sp.Rules(max_hands=4)


@pytest.mark.parametrize("risk", [0.05, 0.05 / 12, 0.002])
def test_students_t_agrees_with_scipy(risk):
    for degrees in (*range(1, 21), 199, 200, 201, 10**9):
        assert student_t(degrees, risk) == pytest.approx(stats.t.isf(risk / 2, degrees), rel=1e-5)


def test_the_mean_of_a_few_games_has_students_interval():
    summary = sp.simulate(sp.Rules(max_hands=1), "heuristic", games=5, seed=1)
    points = [row["points_0"] for row in summary.game_rows()]
    found = summary.sides[0].points_per_hand
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(points, 0).confidence_interval()
    )


def test_two_games_that_agree_by_chance_still_leave_doubt():
    summary = sp.simulate(sp.Rules(target=100_000, max_hands=2), "heuristic", games=2, seed=1)
    assert summary.hands_per_game == sp.Estimate(2, 1, 2)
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
    assert line.removeprefix(label).split() == ["-"] * (2 if report.adaptation else 1)


def test_a_report_shows_no_negative_zero():
    summary = sp.simulate("short", "heuristic", games=2, seed=1)
    side = attrs.evolve(summary.sides[0], points_per_hand=sp.Estimate(1, -0.001, 2))
    assert "1.00 (0.00 to 2.00)" in str(attrs.evolve(summary, sides=(side, side)))


def test_an_estimate_is_a_float_even_if_it_was_made_of_integers():
    assert repr(float(sp.Estimate(2, 1, 3))) == "2.0"


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def least_coverage(samples, estimate, truth):
    """The exact coverage at its worst, where ``estimate`` takes how many samples had an event."""
    counts = range(samples + 1)
    found = [estimate(count) for count in counts]
    return min(
        stats.binom.pmf(counts, samples, rate) @ [holds(each, truth(rate)) for each in found]
        for rate in (thousandths / 1000 for thousandths in range(1, 201))
    )


@pytest.mark.parametrize("games", [19, 50, 150])
@pytest.mark.parametrize(
    ("usual", "rare", "bounds"),
    [(0, 1, (0, 5)), (0, 1, None), (4, 3, (1, 4)), (2, 3, (1, 200))],
    ids=["a count", "a share", "hands at the limit", "hands that seldom vary"],
)
def test_the_interval_of_a_rare_event_holds_at_any_rate(games, usual, rare, bounds):
    def estimate(events):
        totals = Totals.of([[rare, 1]] * events + [[usual, 1]] * (games - events))
        return totals.estimate(Ratio({0: 1}, {1: 1}, bounds is None), bounds=bounds)

    assert least_coverage(games, estimate, lambda rate: usual + (rare - usual) * rate) >= 0.93


@pytest.mark.parametrize("pairs", [19, 50, 150])
def test_the_interval_of_a_share_holds_however_few_rotated_pairs_differ(pairs):
    def estimate(won_twice):
        totals = Totals.of([[2, 2]] * won_twice + [[1, 2]] * (pairs - won_twice))
        return totals.estimate(Ratio({0: 1}, {1: 1}, is_share=True))

    assert least_coverage(pairs, estimate, lambda rate: (1 + rate) / 2) >= 0.93


def test_a_common_share_has_wilsons_interval_and_a_common_count_is_as_wide_as_students():
    summary = sp.simulate("short", "heuristic", games=200, seed=1, keep_rows=True)
    wilson = stats.binomtest(summary.wins[0], 200).proportion_ci(method="wilson")
    student = stats.ttest_1samp([row["hands"] for row in summary.game_rows()], 0)
    for found, (low, high) in (
        (summary.sides[0].win_rate, wilson),
        (summary.hands_per_game, student.confidence_interval()),
    ):
        assert found.high - found.low == pytest.approx(high - low, rel=0.01)


def test_the_intervals_of_rare_bag_penalties_hold():
    def penalties(games, seed):
        summary = sp.simulate(FOUR_HANDS, "heuristic", games=games, seed=seed, engine="compiled")
        return summary.sides[0].bag_penalties_per_game

    truth, found = penalties(40_000, -1).value, [penalties(100, seed) for seed in range(300)]
    assert statistics.fmean(holds(each, truth) for each in found) >= 0.93
    assert min(each.low for each in found) == 0


def test_a_margin_is_in_doubt_though_no_rotated_pair_differs():
    side = sp.simulate("short", "heuristic", games=20, seed=1, rotate=True).sides[0]
    assert side.margin_per_hand.value == 0
    assert side.margin_per_hand.high > 1


@pytest.mark.parametrize("games", [1, 2, 5, 30])
def test_figures_and_changes_stay_within_what_they_can_be(games):
    limits = {"hands_per_game": (1, 4), "bags_per_hand": (0, 13), "bag_penalties_per_game": (0, 5)}
    effects = sp.compare(FOUR_HANDS.replace(bag_limit=None), FOUR_HANDS, games=games).effects
    for effect in (each for each in effects if each.change and each.figure != "points_per_hand"):
        least, most = limits.get(effect.figure, (0, 1))
        for found in (effect.a, effect.b):
            assert least <= found.low <= found.value <= found.high <= most
        # Without a limit there are no penalties, so their number cannot fall.
        fall = 0 if effect.figure == "bag_penalties_per_game" else least - most
        assert (
            fall <= effect.change.low <= effect.change.value <= effect.change.high <= most - least
        )
