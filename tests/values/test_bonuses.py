"""``Bonus``: how one is written, what is refused, its sentence, and whether it can be earned."""

import copy
import json
import pickle
import sys
from random import Random

import attrs
import numpy as np
import pandas as pd
import pytest
from helpers.errors import assert_states, raises
from helpers.games import random_bonuses, random_rules
from markdown_it import MarkdownIt

import spadeslib as sp
from spadeslib import Bonus
from spadeslib.values.earning import never_earned
from spadeslib.values.idle_options import idle_options

TWINS = Bonus("Twins", 50, bid_gap=0, made=True)


@pytest.mark.parametrize(
    ("ways", "kept"),
    [
        ([3, 3.0, np.int64(3), (3, 3), [3, 3], "3", " Exactly 3"], (3, 3)),
        ([(8, None), [8, None], "8 or more", "8+", "at least 8"], (8, None)),
        ([(None, -100), "-100 or less", "−100 or fewer", "at most -100"], (None, -100)),
        ([(0, 4), "0 to 4", "0-4", "0 – 4"], (0, 4)),
        (["-50 to -10", "-50--10"], (-50, -10)),
    ],
)
def test_a_count_is_a_number_a_pair_or_text(ways, kept):
    assert {Bonus("A", 1, lead=way).lead for way in ways} == {kept}


def test_a_bonus_is_a_value():
    for bonus in random_bonuses(Random(1), 100):
        copies = [
            eval(repr(bonus)),
            pickle.loads(pickle.dumps(bonus)),
            copy.deepcopy(bonus),
            attrs.evolve(bonus),
            Bonus.from_dict(json.loads(json.dumps(bonus.to_dict()))),
        ]
        assert set(copies) == {bonus}
    assert Bonus("Ace", 5, takes="ah, ace of spades", bags=(3, None), tricks=4).to_dict() == {
        "name": "Ace", "points": 5, "bags": [3, None], "tricks": 4, "takes": ["AS", "AH"],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("given", "facts"),
    [
        ({"bag": 3}, ["no condition", "'bag'", "'bags'"]),
        ({"win_with": "2S"}, ["'wins_with'"]),
        ({}, ["needs a condition"]),
        ({"made": None}, ["needs a condition"]),
        ({"made": 1}, ["made", "bool"]),
        ({"bags": "lots"}, ["bags", "'lots'", "'3 or more'"]),
        ({"bags": True}, ["bags", "True"]),
        ({"bags": (1, 2, 3)}, ["bags"]),
        ({"bags": (None, None)}, ["bags", "a least or a most"]),
        ({"tricks": (5, 3)}, ["tricks", "5", "3"]),
        ({"tricks": -1}, ["tricks", "-1"]),
        ({"lead": 10**10}, ["lead", "-1,000,000,000 to 1,000,000,000"]),
        ({"trick": 0}, ["trick", "0"]),
        ({"trick": "first"}, ["trick", "'first'", "'last'"]),
        ({"takes": "QX"}, ["takes", "'QX'"]),
        ({"wins_with": 5}, ["wins_with"]),
        ({"takes": []}, ["takes", "one card"]),
        ({"takes": "QS", "wins_with": "2S"}, ["takes", "wins_with"]),
        ({"made": True, "points": 0}, ["points", "0"]),
        ({"made": True, "points": -10_001}, ["points", "-10,000 to 10,000"]),
        ({"made": True, "points": 2.5}, ["points", "whole number"]),
    ],
)
def test_a_mistake_names_the_bonus_and_the_condition(given, facts):
    given = {"name": "Ours", "points": 10} | given
    for make in (lambda: Bonus(**given), lambda: sp.Rules.from_dict({"bonuses": [given]})):
        with raises(sp.RulesError, "bonus 'Ours'", *facts):
            make()


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "two\nlines", "\x1b[31m", 7, None])
def test_a_name_is_one_short_line(name):
    with raises(sp.RulesError, "name"):
        Bonus(name, 1, made=True)


def test_the_limits_are_accepted():
    assert Bonus("x" * 40, -10_000, made=True).points == -Bonus("می‌خواهم", 10_000, trick=18).points


def test_all_of_a_bonus_s_mistakes_come_at_once():
    with pytest.raises(TypeError) as caught:
        Bonus.from_dict({"bags": "x", 3: 4})
    expected = [["bags"], ["no condition", "3"], ["a name"], ["its points"]]
    for problem, facts in zip(caught.value.problems, expected, strict=True):
        assert_states(problem, "a bonus", *facts)


@pytest.mark.parametrize(
    ("bonuses", "facts"),
    [
        ([Bonus(str(n), 1, made=True) for n in range(9)], ["at most 8", "9"]),
        ([TWINS, Bonus(" twins", 1, made=True)], ["two bonuses", "twins"]),
        ([Bonus("Late", 1, trick=14)], ["bonus 'Late'", "14", "13 tricks"]),
        (TWINS, ["bonuses", "list"]),
        (["Twins"], ["Bonus or a dictionary"]),
    ],
)
def test_rules_refuse_these_bonuses(bonuses, facts):
    with raises(sp.RulesError, *facts):
        sp.Rules(bonuses=bonuses)
    with raises(sp.RulesError, *facts, "traget"):
        sp.Rules(bonuses=bonuses, traget=1)


def test_bonuses_are_part_of_the_rules():
    rules = sp.Rules(mode="cutthroat", bonuses=iter([TWINS, Bonus("Late", 1, trick=17)]))
    assert (sp.Rules().bonuses, rules.replace(target=9).bonuses[0]) == ((), TWINS)
    assert rules != rules.replace(bonuses=[TWINS])
    assert rules == eval(repr(rules), vars(sp) | {"Rules": sp.Rules, "Bonus": Bonus})
    assert rules == sp.Rules.from_dict(json.loads(json.dumps(rules.to_dict())))
    with raises(sp.RulesError, "Late", "17"):
        rules.replace(mode="individual")
    with raises(sp.RulesError, "'bonus'", "'bonuses'"):
        sp.Rules(bonus=[TWINS])
    frame = pd.DataFrame([rules.to_dict(), sp.Rules().to_dict()])
    assert [sp.Rules(**row) for _, row in frame.iterrows()] == [rules, sp.Rules()]


@pytest.mark.parametrize(
    ("conditions", "words"),
    [
        ({"bid_gap": 0, "made": True}, "if both partners bid the same number and it is not set"),
        ({"bid_gap": "3+"}, "if both partners bid numbers that differ by 3 or more"),
        ({"contract": "8+", "made": False}, "if its contract is 8 or more and it is set"),
        (
            {"bags": 0, "tricks": "4-6"},
            "if it takes 4 to 6 tricks and it takes no bags in the hand",
        ),
        ({"nils_made": 1}, "if it makes exactly 1 nil"),
        ({"nils_failed": "at most 1"}, "if it fails at most 1 nil"),
        ({"lead": "-100 or less"}, "if it begins the hand 100 or more points behind"),
        ({"lead": "-90 to -10"}, "if it begins the hand 10 to 90 points behind"),
        ({"lead": "1+"}, "if it begins the hand 1 or more points ahead"),
        ({"lead": 0}, "if it begins the hand level"),
        ({"lead": "0+"}, "if it begins the hand not behind"),
        ({"lead": (-5, 0)}, "if it begins the hand at most 5 points behind and not ahead"),
        ({"lead": (None, 9)}, "if it begins the hand at most 9 points ahead"),
        ({"first_tricks": "6+"}, "if it wins 6 or more tricks in a row from the first"),
        ({"trick": "last"}, "if it wins the last trick"),
        ({"takes": "QS", "trick": 3}, "if it takes the queen of spades in trick 3"),
        ({"takes": "AS AH AD AC BJ"}, "each time it takes any ace or the big joker"),
        (
            {"takes": ".AKQJT98765432..", "made": True},
            "each time it takes any heart, if it is not set",
        ),
        (
            {"wins_with": "2S 2H"},
            "each time it wins a trick with the 2 of spades or the 2 of hearts",
        ),
        ({"wins_with": "2S 2H 2D 2C", "trick": "last"}, "if it wins the last trick with any 2"),
    ],
)
def test_a_bonus_is_a_sentence(conditions, words):
    bonus = Bonus("Ours", -1, **conditions)
    assert str(bonus) == f"Ours: a side loses 1 point {words}."
    assert f'- For "Ours", a side loses 1 point {words}.' in sp.Rules(bonuses=[bonus]).describe()


def test_a_name_stays_text_in_the_description():
    name = "<b>*A*</b> [x](y) `z` &amp; \\_"
    page = MarkdownIt().parse(sp.Rules(bonuses=[Bonus(name, 5, made=True)]).describe())
    (item,) = (token for token in page if token.content.startswith('For "'))
    assert [part.type for part in item.children] == ["text"]
    assert f'"{name}"' in item.children[0].content


def test_an_option_that_a_bonus_depends_on_is_not_idle():
    free_bags = sp.Rules(bag_value=0, bag_limit=None, failed_nil_tricks="ignored")
    one_hand = sp.Rules(first_hand="bids_itself", first_hand_min_tricks=4, max_hands=1)
    for rules in free_bags, one_hand:
        assert idle_options(rules)
        assert not idle_options(rules.replace(bonuses=[Bonus("A", 500, bags=3)]))
    assert "is a *bag*" in free_bags.replace(bonuses=[Bonus("A", 5, bags=3)]).describe()


@pytest.mark.parametrize(
    ("options", "conditions", "blamed"),
    [
        ({"mode": "individual"}, {"bid_gap": 0, "made": True}, "condition bid_gap"),
        ({"bidding": "suicide"}, {"bid_gap": "0+"}, "condition bid_gap"),
        ({"nil": False}, {"nils_made": "1+"}, "condition nils_made"),
        ({}, {"takes": "BJ LJ", "bags": 0}, "condition takes"),
        ({"deck": "jokers"}, {"wins_with": "2H"}, "condition wins_with"),
        ({}, {"tricks": 14}, "condition tricks"),
        ({"max_team_bid": 9}, {"contract": "10+"}, "condition contract"),
        ({"max_hands": 1}, {"lead": "1+"}, "condition lead"),
        ({"max_hands": 1, "first_hand": "bids_itself"}, {"made": True}, "condition made"),
        ({}, {"contract": 7, "bid_gap": 0}, "conditions contract and bid_gap together"),
        ({}, {"tricks": 0, "trick": 1}, "conditions tricks and trick together"),
        ({}, {"first_tricks": 3, "trick": 4}, "conditions first_tricks and trick together"),
        ({}, {"contract": 8, "made": True, "tricks": 7}, "contract, made and tricks together"),
    ],
)
def test_a_bonus_that_can_never_be_earned_is_found(options, conditions, blamed):
    rules = sp.Rules(**options, bonuses=[Bonus("A", 1, tricks=3), Bonus("B", 1, **conditions)])
    ((name, reason),) = never_earned(rules).items()
    assert (name, reason.endswith(blamed)) == ("B", True)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 40))]
)
def test_no_bonus_that_is_earned_is_said_to_be_impossible(seed):
    rules = random_rules(seed).replace(bonuses=random_bonuses(Random(seed), 8))
    summary = sp.simulate(
        rules,
        ["random", "heuristic"] * (rules.seats // 2) + ["casual"] * (rules.seats % 2),
        games=6,
        seed=seed,
        abandon_after=6,
    )
    earned = {
        key.split("_")[1]
        for row in summary.game_rows()
        for key in row
        if row[key] and key.startswith("earned_")
    }
    assert earned
    assert earned.isdisjoint(never_earned(rules))


def test_the_cards_may_come_from_a_generator():
    aces = Bonus("Ace", 5, takes=(card for card in sp.Rules().cards if card.rank == 14))
    assert aces.takes == sp.CardSet("AS AH AD AC")


def test_a_mistake_in_an_iterator_names_its_own_condition():
    with raises(sp.RulesError, "'Odd'", "contract"):
        Bonus("Odd", 5, contract=iter([1, 2]))
    with raises(sp.SpadesError, "wins_with", "'ZZ'"):
        Bonus("Odd", 5, wins_with=iter(["ZZ"]))


def test_from_dict_keeps_bonuses_that_come_from_an_iterator():
    assert sp.Rules.from_dict({"bonuses": iter([TWINS.to_dict()])}).bonuses == (TWINS,)


def test_none_is_refused_whether_or_not_pandas_is_imported(monkeypatch):
    with raises(sp.RulesError, "bonuses", "None"):
        sp.Rules(bonuses=None)
    monkeypatch.delitem(sys.modules, "pandas")
    with raises(sp.RulesError, "bonuses", "None"):
        sp.Rules(bonuses=None)


def test_a_name_needs_a_character_that_shows():
    with pytest.raises(sp.RulesError, match="name must have"):
        Bonus("\u200b", 5, made=True)
