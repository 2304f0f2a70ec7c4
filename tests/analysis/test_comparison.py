"""How the games of two variants differ."""

import json

import pytest
from scipy import stats

import spadeslib as sp

pytestmark = pytest.mark.usefixtures("compiled_engine")


def test_effects_are_measured_on_the_same_deals():
    report = sp.compare(sp.Rules(target=200), sp.Rules(target=300), games=30, seed=4)
    length = report.effects[0]
    for rules, found in ((report.a, length.a), (report.b, length.b)):
        assert found == sp.simulate(rules, "heuristic", games=30, seed=4).hands_per_game
    assert length.change.value == pytest.approx(length.b.value - length.a.value)
    assert length.change.low > 0
    assert "target: 200 in A, 300 in B" in str(report)
    assert json.loads(json.dumps(report.to_dict()))["differences"][0]["b"] == 300


def test_the_same_rules_differ_in_nothing():
    report = sp.compare("short", "short", games=6)
    assert report.differences == ()
    assert {effect.change for effect in report.effects} <= {None, sp.Estimate(0, 0, 0)}


@pytest.mark.slow
def test_tables_of_different_sizes_can_be_compared():
    report = sp.compare("suicide", "cutthroat", games=4)
    assert all(difference.example for difference in report.differences)
    assert "same deals" not in str(report)


def test_other_bots_can_play_the_games():
    rules = sp.PRESETS["short"].replace(max_hands=2)
    report = sp.compare(rules, rules, games=4, bots=["heuristic", "random"])
    summary = sp.simulate(rules, ["heuristic", "random"], games=4, seed=0)
    (points,) = (each.a for each in report.effects if each.figure == "points_per_hand")
    assert points.value == sum(side.points for side in summary.sides) / 16
    assert "4 games of heuristic & random bots" in str(report)


def test_the_changes_allow_for_their_number():
    rules = [sp.PRESETS["short"].replace(target=target) for target in (100, 200)]
    report = sp.compare(*rules, games=12, seed=3)
    before, after = (
        [row["hands"] for row in sp.simulate(each, "heuristic", games=12, seed=3).game_rows()]
        for each in rules
    )
    # Neither has double nil, which leaves ten of the twelve figures.
    expected = stats.ttest_rel(after, before).confidence_interval(1 - 0.05 / 10)
    change = report.effects[0].change
    assert (change.low, change.high) == pytest.approx(expected)
    assert "Bids that are double nil - - -" in " ".join(str(report).split())


def test_an_option_that_matters_only_through_a_bonus_is_not_said_to_change_nothing():
    lady = sp.Bonus("Lady", -50, takes="QS")
    rules = sp.Rules(first_hand="bids_itself", target=100, max_hands=2, bonuses=[lady])
    report = sp.compare(rules, rules.replace(first_hand_min_tricks=4), games=2)
    assert "as they are, and leaving out the bonuses, this changes nothing." in str(report)
