"""How two variants differ."""

import json
from itertools import combinations

import pytest
from scipy import stats

import spadeslib as sp
from spadeslib.analysis.differences import differences
from spadeslib.values.rules import DEFAULTS, DOMAINS


def some_values(name):
    domain = DOMAINS[name]
    if domain.numbers:
        return {DEFAULTS[name], domain.numbers[1], domain.numbers[-2]}
    return domain.choices or (True, False)


NEEDS = {
    "removed_twos": {"deck": "jokers"},
    "blind_bid_deficit": {"blind_bid_min": 6},
    "blind_bid_loss": {"blind_bid_min": 6},
}


@pytest.mark.parametrize("name", DOMAINS)
def test_any_two_values_of_an_option_are_shown_apart(name):
    for ours, theirs in combinations(some_values(name), 2):
        base = sp.Rules(**NEEDS.get(name, {}))
        (found,) = differences(base.replace(**{name: ours}), base.replace(**{name: theirs}))
        assert (found.option, found.a, found.b) == (name, ours, theirs)
        assert found.example.a != found.example.b
        assert not found.example.isolated


@pytest.mark.parametrize(
    ("options", "situation", "a", "b"),
    [
        (
            {"failed_nil_tricks": "contract"},
            "The seats bid nil, 3, 3 and 3, and take 1, 3, 2 and 7.",
            "side 0: nil -100, set -30, bags +1 = -129 with 1 bag",
            "side 0: nil -100, contract +30 = -70",
        ),
        (
            {"spade_lead": "any_time"},
            "Two tricks are left, spades are unbroken, and seat 0 holds QS 7H.",
            "seat 0 to play: 7H",
            "seat 0 to play: QS 7H",
        ),
        ({"target": 250}, "After hand 1 the score is 250 to 0.", "play goes on", "side 0 wins"),
        (
            {"sets_to_lose": 2},
            "After hand 2 the score is 0 to 0. Side 0 has been set 2 times.",
            "play goes on",
            "side 1 wins",
        ),
        (
            {"boston_wins": "when_bid"},
            "The seats bid 10, 3, 3 and 3, and take 13, 0, 0 and 0.",
            "play goes on",
            "side 0 wins",
        ),
        (
            {"mode": "two_handed"},
            "The cards are dealt.",
            "4 hands of 13",
            "2 hands of 13, drawn from a stock",
        ),
    ],
)
def test_the_example_is_small_and_right(options, situation, a, b):
    example = differences(sp.Rules(), sp.Rules(**options))[0].example
    assert (example.situation, example.a.split(";")[0], example.b.split(";")[0]) == (
        situation,
        a,
        b,
    )


def test_an_option_that_changes_nothing_has_no_example():
    found = differences(sp.Rules(nil=False), sp.Rules(nil=False, nil_value=5))
    assert [difference.example for difference in found] == [None]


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


@pytest.mark.parametrize("preset", ["two_handed", "tournament", "cutthroat"])
def test_each_house_rule_has_an_example_at_any_table(preset):
    rules = sp.PRESETS[preset]
    changed = rules.replace(
        first_hand="bids_itself", ten_penalty=200, boston_wins="always", sets_to_lose=3
    )
    assert [bool(found.example) for found in differences(rules, changed)] == [True] * 4


def test_other_bots_can_play_the_games():
    rules = sp.PRESETS["short"].replace(max_hands=2)
    report = sp.compare(rules, rules, games=4, bots=["heuristic", "random"])
    summary = sp.simulate(rules, ["heuristic", "random"], games=4, seed=0)
    (points,) = (each.a for each in report.effects if each.figure == "points_per_hand")
    assert points.value == sum(side.points for side in summary.sides) / 16
    assert "4 games of heuristic & random bots" in str(report)


def test_the_changes_allow_for_their_number():
    rules = [sp.PRESETS["short"].replace(target=target) for target in (100, 200)]
    report = sp.compare(*rules, games=12, seed=4)
    before, after = (
        [row["hands"] for row in sp.simulate(each, "heuristic", games=12, seed=4).game_rows()]
        for each in rules
    )
    # Neither has double nil, which leaves ten of the twelve figures.
    expected = stats.ttest_rel(after, before).confidence_interval(1 - 0.05 / 10)
    change = report.effects[0].change
    assert (change.low, change.high) == pytest.approx(expected)
    assert "Bids that are double nil - - -" in " ".join(str(report).split())


@pytest.mark.parametrize(
    ("rules", "name", "value"),
    [
        (sp.Rules(mode="individual", max_hands=1), "boston_wins", "always"),
        (sp.Rules(mode="cutthroat", target=100), "boston_wins", "when_bid"),
        (sp.Rules(mode="cutthroat", sets_to_lose=1), "boston_wins", "when_bid"),
        (sp.Rules(first_hand="bids_itself", bidding="mirror"), "mode", "individual"),
    ],
)
def test_a_difference_that_other_options_nearly_hide_has_an_example(rules, name, value):
    (difference,) = differences(rules.replace(**{name: value}), rules)
    assert difference.example
