"""The rules in words."""

import re
from contextlib import suppress

import pytest
from helpers.games import random_rules

import spadeslib as sp
from spadeslib.analysis.differences import differences
from spadeslib.values.idle_options import idle_options, without
from spadeslib.values.rules import DEFAULTS, DOMAINS, changed_options

RICH = sp.Rules(
    deck="jokers", first_hand="bids_itself", misdeal="no_spades", blind_bid_min=6, zero_bid=True
)


@pytest.mark.parametrize("name", DOMAINS)
def test_each_value_of_an_option_gives_another_text(name):
    needs = {"draw_discard": {"mode": "two_handed"}, "thrown_in_score": {"min_table_bid": 9}}
    domain, base = DOMAINS[name], RICH.replace(**needs.get(name, {}))
    values = domain.choices or (True, False)
    if numbers := domain.numbers:
        values = {DEFAULTS[name], numbers[3], numbers[4]}
    assert len({base.replace(**{name: value}).describe() for value in values}) == len(values)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 30))]
)
def test_an_option_that_changes_play_among_others_changes_the_text(seed):
    rules = random_rules(seed)
    for name in changed_options(rules):
        try:
            without = rules.replace(**{name: DEFAULTS[name]})
        except sp.RulesError:
            continue
        if rules.describe() == without.describe():
            assert differences(rules, without)[0].example is None, name


@pytest.mark.parametrize("seed", range(40))
def test_it_names_no_option(seed):
    assert not re.search(r"[_`{}]|None|True|False|  ", random_rules(seed).describe())


@pytest.mark.parametrize(
    ("rules", "absent"),
    [
        ("standard", "joker misdeal blind zero draw out"),
        ("tournament", "nil bag exchange"),
        ("mirror", "double exchange"),
        ("cutthroat", "partner exchange"),
        (sp.Rules(mode="two_handed", misdeal="no_spades", blind_bid_min=6), "misdeal blind double"),
        (sp.Rules(max_team_bid=9, ten_for_200=True, double_nil=False), "200"),
        (sp.Rules(first_hand="bids_itself", max_hands=1), "bid contract nil bag 500"),
    ],
)
def test_it_leaves_out_what_cannot_happen(rules, absent):
    text = sp.new_game(rules).rules.describe().lower()
    assert [word for word in absent.split() if re.search(rf"\b{word}", text)] == []


def test_it_follows_the_order_of_a_hand():
    assert re.findall("^## (.*)", sp.Rules().describe(), re.MULTILINE) == [
        "The cards", "The deal", "Bidding", "The exchange", "Play", "Scoring", "An example",
        "The end of the game",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("options", "made", "missed"),
    [
        (
            {},
            "9 tricks, it scores 72: 70 for the contract and 2 for 2 bags.",
            "6 tricks, it scores -70.",
        ),
        (
            {"mode": "cutthroat", "bag_value": -10},
            "6 tricks, it scores 20:",
            "3 tricks, it scores -40.",
        ),
        (
            {"bidding": "suicide"},
            "6 tricks, it scores 142: 100 for the nil,",
            "3 tricks, it scores 60:",
        ),
        (
            {"min_team_bid": 10, "ten_for_200": True},
            "12 tricks, it scores 202:",
            "9 tricks, it scores -100.",
        ),
    ],
)
def test_the_worked_score(options, made, missed):
    text = sp.Rules(**options).describe()
    assert f"If your side takes {made}" in text
    assert f"If it takes only {missed}" in text


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"boston_wins": "always"}, "takes every trick wins at once, unless its own nil fails."),
        ({"boston_wins": "when_bid"}, "takes every trick wins at once, unless its own nil fails."),
        ({"boston_wins": "always", "nil": False}, "takes every trick wins at once."),
        ({"min_team_bid": 10, "set_penalty": 5, "ten_penalty": 200}, "fewer is *set*.\n"),
        ({"min_team_bid": 9, "set_penalty": 5, "ten_penalty": 200}, "loses 5 for each trick"),
        ({"set_penalty": 0, "blind_bid_min": 6}, "and loses nothing if set."),
    ],
)
def test_a_sentence_is_true_of_every_case(options, sentence):
    assert sentence in sp.Rules(**options).describe()


@pytest.mark.parametrize("more", [{}, {"min_team_bid": 10}, {"min_team_bid": 13}, {"max_hands": 2}])
def test_no_sentence_states_the_default_of_an_idle_option(more, monkeypatch):
    """If the page is the same when idle options keep their values, it does not state them."""
    stated = [name for name in DOMAINS if DOMAINS[name].numbers and DEFAULTS[name]]
    stated += ["bag_overflow", "blind_bid_loss", "tie_break"]
    monkeypatch.setattr("spadeslib.values.description.idle_options", lambda _rules: {})
    met = 0
    for seed in range(60):
        with suppress(sp.RulesError):
            rules = random_rules(seed).replace(**more)
            while idle := idle_options(rules):
                before, rules = rules, without(rules, name := next(iter(idle)))
                met += name in stated
                assert name not in stated or before.describe() == rules.describe(), name
    assert met
