"""The options in which two variants differ, each with an example."""

from itertools import combinations

import pytest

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
    "first_hand_min_tricks": {"first_hand": "bids_itself"},
    "misdeal_dealer": {"misdeal": "no_spades"},
    "draw_discard": {"mode": "two_handed"},
    "min_table_bid": {"zero_bid": True},
    "thrown_in_score": {"min_table_bid": 10},
}


@pytest.mark.parametrize("name", DOMAINS)
def test_any_two_values_of_an_option_are_shown_apart(name):
    for ours, theirs in combinations(some_values(name), 2):
        base = sp.Rules(**NEEDS.get(name, {}))
        (found,) = differences(base.replace(**{name: ours}), base.replace(**{name: theirs}))
        assert (found.option, found.a, found.b) == (name, ours, theirs)
        assert found.example.a != found.example.b
        assert not found.example.isolated


def test_each_bonus_that_differs_is_named():
    same, old = sp.Bonus("Same", 5, made=True), sp.Bonus("Lady", -50, takes="QS")
    new, last = sp.Bonus("Lady", -20, takes="QS"), sp.Bonus("Last", 10, trick="last")
    a, b = sp.Rules(bonuses=[same, old]), sp.Rules(nil_value=50, bonuses=[last, new, same])
    option, *bonuses = differences(a, b)
    assert option == differences(sp.Rules(), sp.Rules(nil_value=50))[0]
    assert [(each.option, each.a, each.b) for each in bonuses] == [
        ("bonuses", old, new),
        ("bonuses", None, last),
    ]
    example = bonuses[1].example
    assert (example.situation, example.a) == ("The bonus Last", "no such bonus.")
    assert example.b == "a side gains 10 points if it wins the last trick."


def test_a_hand_thrown_in_and_an_exact_total_under_suicide_have_examples():
    (found,) = differences(sp.Rules(), sp.Rules(min_table_bid=10))
    assert found.example.a == "seat 0 to play"
    assert found.example.b == "the hand is thrown in, and scores +50 and +40"
    suicide = sp.Rules(bidding="suicide")
    (found,) = differences(suicide, suicide.replace(exact_total="barred"))
    assert found.example.b == "seat 3 to bid: 1 to 5 or 7 to 13"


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
        (
            {"bag_limit": 5},
            "Side 0 has 4 bags. The seats bid 4, 3, 3 and 3, and take 5, 2, 3 and 3.",
            "side 0: contract +70, bags +1 = +71 with 5 bags",
            "side 0: contract +70, bags +1, bag penalty -100 = -29",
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


@pytest.mark.parametrize("preset", ["two_handed", "tournament", "cutthroat"])
def test_each_house_rule_has_an_example_at_any_table(preset):
    rules = sp.PRESETS[preset]
    changed = rules.replace(
        first_hand="bids_itself", ten_penalty=200, boston_wins="always", sets_to_lose=3
    )
    assert [bool(found.example) for found in differences(rules, changed)] == [True] * 4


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


def test_a_first_hand_that_bids_itself_under_only_one_variant_has_examples():
    bids_itself = sp.Rules(first_hand="bids_itself", first_hand_min_tricks=2)
    for pair in ((bids_itself, sp.Rules()), (sp.Rules(), bids_itself)):
        assert [bool(found.example) for found in differences(*pair)] == [True, True]


@pytest.mark.parametrize(("first_hand", "is_played"), [("bid", False), ("bids_itself", True)])
def test_the_lead_of_spades_where_every_hand_that_is_bid_is_thrown_in(first_hand, is_played):
    rules = sp.Rules(nil=False, max_team_bid=2, min_table_bid=12, first_hand=first_hand)
    (found,) = differences(rules, rules.replace(spade_lead="any_time"))
    assert bool(found.example) == is_played


def test_an_example_with_no_score_holds_for_any_number_of_sides():
    _, found = differences(sp.Rules(), sp.Rules(mode="individual", double_nil=False))
    assert not found.example.isolated
