"""A rule of one's own, given as an ``adjust`` function."""

import pickle

import pytest
from helpers.own_bots import fails_in_hand_2

import spadeslib as sp

pytestmark = pytest.mark.usefixtures("compiled_engine")

BRIEF = sp.PRESETS["short"].replace(max_hands=3)


def exact_bonus(game):
    row = sp.score(game).sheet.rows[-1]
    return [20 * (not side.is_set and not side.new_bags) for side in row.sides]


def gift_to_side_0(_game):
    return {0: 1000}


def test_play_out_adjusts_every_hand():
    game = sp.play_out(sp.new_game("short", seed=1), "heuristic", seed=1, adjust=exact_bonus)
    sides = [side for row in game.sheet.rows for side in row.sides]
    assert {side.adjustment_points for side in sides} == {0, 20}
    assert all(bool(s.adjustment_points) == (not s.is_set and not s.new_bags) for s in sides)


def test_a_function_that_adds_nothing_changes_no_row():
    plain, adjusted = (
        sp.simulate(BRIEF, "heuristic", games=4, seed=1, rotate=True, adjust=adjust)
        for adjust in (None, lambda _: None)
    )
    assert plain.sides == adjusted.sides
    assert list(plain.hand_rows()) == list(adjusted.hand_rows())


def test_the_summary_its_rows_and_its_games_include_the_adjustments():
    summary = sp.simulate(BRIEF, "heuristic", games=4, seed=1, rotate=True, adjust=gift_to_side_0)
    assert summary.wins == (2, 2)
    ends = [summary.game(n).sheet.standings[n % 2].points for n in range(4)]
    assert [points > 500 for points in ends] == [True, False, True, False]
    assert [row["points_0"] for row in summary.game_rows()] == ends
    assert [row["standing_0"] for row in summary.hand_rows()] == ends
    assert summary.sides[0].points == sum(ends)


def test_each_report_says_that_the_bots_did_not_know():
    for report in (
        sp.simulate(BRIEF, "heuristic", games=2, seed=1, adjust=exact_bonus),
        sp.validate(BRIEF.replace(max_hands=1), games=2, adjust=exact_bonus),
        sp.compare(BRIEF, BRIEF, games=2, adjust=(None, exact_bonus)),
    ):
        assert "exact_bonus. The bots did not know of it." in " ".join(str(report).split())
        assert "exact_bonus" in report.to_dict()["adjust"]
    assert "did not know" not in str(sp.simulate(BRIEF, "heuristic", games=2, seed=1))


def test_compare_measures_the_function_under_equal_rules():
    rules = BRIEF.replace(max_hands=1)
    report = sp.compare(rules, rules, games=6, adjust=(None, gift_to_side_0))
    (change,) = (each.change for each in report.effects if each.figure == "points_per_hand")
    assert change.value == pytest.approx(500)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_function_that_raises_is_reported_with_its_game(workers):
    with pytest.raises(sp.AdjustError, match=r"game 0 .* fails_in_hand_2, in hand 2") as caught:
        sp.simulate(BRIEF, "heuristic", games=2, seed=1, workers=workers, adjust=fails_in_hand_2)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.game) == (str(caught.value), caught.value.game)
    with pytest.raises(ZeroDivisionError):
        fails_in_hand_2(error.game)


@pytest.mark.parametrize(
    "result",
    [20, "20", [1], [0.5, 0], {2: 1}, [10**9 + 1, 0], [0, -(10**9) - 1], [10**5000, 0]],
    ids=range(8),
)
def test_nonsense_is_reported_with_its_game(result):
    with pytest.raises(sp.AdjustError, match="did not return points by side") as caught:
        sp.play_out(sp.new_game(BRIEF, seed=1), "heuristic", seed=1, adjust=lambda _: result)
    assert caught.value.game.phase == "scoring"


def test_the_largest_adjustments_are_summed_exactly():
    rules = BRIEF.replace(max_hands=1)
    plain, adjusted = (
        sp.simulate(rules, "heuristic", games=3, seed=1, adjust=adjust)
        for adjust in (None, lambda _: [10**9, -(10**9)])
    )
    assert adjusted.sides[1].points == plain.sides[1].points - 3 * 10**9


def test_adjust_must_be_a_function_and_for_compare_a_pair():
    with pytest.raises(TypeError, match="a function"):
        sp.simulate(BRIEF, "heuristic", games=2, seed=1, adjust=[20, 0])
    with pytest.raises(TypeError, match="a pair"):
        sp.compare(BRIEF, BRIEF, adjust=exact_bonus)
