"""Scoring a table's own bonuses, from the cards and from a tally."""

import json
from functools import reduce
from pathlib import Path
from random import Random

import pytest
from helpers.dictionaries import assert_round_trip, sent
from helpers.errors import raises
from helpers.games import after_bids, after_cards, dealt, endgame, played_through, refused

import spadeslib as sp
from spadeslib import Bonus

CASES = json.loads(Path(__file__).with_name("bonuses.json").read_text("utf-8"))
TWINS = Bonus("Twins", 50, bid_gap=0, made=True)
LADY = Bonus("Black lady", -50, takes="QS")
BAGGER = Bonus("Sandbagger", -50, bags=(3, None))
SHEET = sp.ScoreSheet(sp.Rules(bonuses=[TWINS, LADY, BAGGER], blind_bid_min=6, blind_bid_deficit=0))
NO_LADY = {"Black lady": {}}


def earned(state):
    return [list(side.bonuses) for side in getattr(state, "sheet", state).rows[-1].sides]


def tally(bonus, bids, tricks, times=None, **rulings):
    sheet = sp.ScoreSheet(sp.Rules(bonuses=[bonus]))
    told = None if times is None else {bonus.name: times}
    return earned(sp.score_hand(sheet, bids, tricks, bonuses=told, **rulings))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_example(case):
    rules = sp.Rules(**case["rules"], bonuses=[Bonus(**each) for each in case["bonuses"]])
    start = [sp.Standing(*each) for each in case["start"]]
    game = sp.deal(sp.new_game(rules, seed=0, dealer=0, start=start), case["deal"])
    game = sp.score(reduce(sp.apply, case["actions"].split(), game))
    assert earned(game) == case["earned"]
    assert [standing.points for standing in game.sheet.standings] == case["points"]
    assert game.winning_side == case["winner"]
    for side in game.sheet.rows[0].sides:
        points = [n * bonus.points for n, bonus in zip(side.bonuses, rules.bonuses, strict=True)]
        assert side.bonus_points == sum(points)

    assert sp.loads(sp.dumps(game)) == game
    assert sp.loads(sp.dumps(sp.new_game(start=game.sheet))).sheet == game.sheet
    for state in sp.replay(game)[::7]:
        assert_round_trip(state, [0])
        seen = sp.view(state, 1)
        assert sp.view(sp.sample_game(seen, Random(0)), 1) == seen
    for event in sp.events(sp.replay(game)[-2], game):
        assert sp.Event.from_dict(sent(event)) == event


def test_a_game_that_is_saved_in_mid_hand_keeps_what_was_taken():
    game = after_bids(dealt(bonuses=[Bonus("Heart", 1, takes=".AKQJT98765432..")]), 3, 3, 3, 3)
    middle = sp.replay(played_through(game))[-9]
    resumed = sp.score(played_through(sp.loads(sp.dumps(middle))))
    assert sum(times for (times,) in earned(resumed)) == 13


def test_in_a_game_begun_in_mid_hand_only_the_later_tricks_count():
    bonuses = [
        Bonus("Ace", 1, takes="AS AH"),
        Bonus("First", 1, trick=1),
        Bonus("Twelfth", 1, trick=12),
        Bonus("Any run", 1, first_tricks="0+"),
        Bonus("Most", 1, tricks=12),
    ]
    game = endgame("AS 2H", "2S 3H", "2D 3D", "2C 3C", broken=True, bonuses=bonuses)
    game = sp.score(after_cards(game, "AS 2S 2D 2C 2H 3H 3D 3C"))
    assert earned(game) == [[1, 0, 1, 0, 1], [0] * 5]


def test_a_hand_that_is_thrown_in_earns_nothing():
    rules = SHEET.rules.replace(min_table_bid=10, blind_bid_min=None)
    assert earned(sp.score(after_bids(dealt(rules=rules), 2, 2, 2, 2))) == [[0, 0, 0]] * 2
    assert earned(sp.score_hand(sp.ScoreSheet(rules), [4, 4], None)) == [[0, 0, 0]] * 2
    with refused("bad_tally"):
        sp.score_hand(sp.ScoreSheet(rules), [4, 4], None, bonuses={"Twins": [1, 0]})


@pytest.mark.parametrize(("option", "points"), [("made", [40, 50]), ("nothing", [0, 0])])
def test_what_a_hand_that_is_thrown_in_scores(option, points):
    game = sp.score(after_bids(dealt(min_table_bid=10, thrown_in_score=option), 2, 2, 2, 3))
    assert [side.total for side in game.sheet.rows[0].sides] == points
    assert (game.sheet.rows[0].tricks_won, game.dealer) == ((2, 2, 2, 3), 0)


def test_made_and_bags_are_after_the_rulings_and_tricks_are_not():
    hand, ruling = ([6, 6], [7, 6]), {"forfeit_tricks": [2, 0], "award_tricks": [0, 3]}
    assert tally(Bonus("A", 1, made=True), *hand, **ruling) == [[0], [1]]
    assert tally(BAGGER, *hand, **ruling) == [[0], [1]]
    assert tally(Bonus("A", 1, tricks=7), *hand, **ruling) == [[1], [0]]


def test_a_huge_lead_is_in_an_open_range():
    rules = sp.Rules(bonuses=[Bonus("A", 1, lead="1+"), Bonus("B", 1, lead="-1 or less")])
    sheet = sp.ScoreSheet(rules, [sp.Standing(), sp.Standing(-(10**30))])
    assert earned(sp.score_hand(sheet, [6, 6], [7, 6])) == [[1, 0], [0, 1]]


def test_score_hand_is_told_what_bids_and_tricks_do_not_settle():
    sheet = sp.score_hand(
        SHEET, [3, 1, 3, 2], [4, 3, 3, 3], bonuses={"Black lady": {1: 1}}, adjust=[5, 0]
    )
    assert earned(sheet) == [[1, 0, 0], [0, 1, 1]]
    assert list(map(str, sheet.rows[0].sides)) == [
        "contract +60, bags +1, bonuses +50, adjustment +5 = +116",
        "contract +30, bags +3, bonuses -100 = -67",
    ]
    assert str(sheet).splitlines()[-2:] == [
        "In hand 1, side 0 scored +50 for Twins.",
        "In hand 1, side 1 scored -50 for Black lady and -50 for Sandbagger.",
    ]


def test_a_gap_is_told_only_for_a_side_whose_bids_are_by_side():
    hand = [(3, 3), 6], [7, 6]
    assert tally(TWINS, *hand, {1: 1}) == [[1], [1]]
    assert tally(TWINS, *hand, {}) == [[1], [0]]
    with refused("bad_tally"):
        tally(TWINS, *hand)


@pytest.mark.parametrize(
    ("bids", "tricks", "told", "facts"),
    [
        ([3] * 4, [4, 3, 3, 3], None, ["do not settle", "Black lady"]),
        ([3] * 4, [4, 3, 3, 3], {"Black lady": None}, ["do not settle", "Black lady"]),
        ([6, 6], [7, 6], NO_LADY, ["do not settle", "Twins"]),
        ([3] * 4, [4, 3, 3, 3], {"Black ldy": {}}, ["no bonus", "Black lady"]),
        ([3] * 4, [4, 3, 3, 3], {"Black lady": {2: 1}}, ["Black lady", "sides"]),
        ([3] * 4, [4, 3, 3, 3], {"Black lady": [1, 1]}, ["Black lady", "1 time between them"]),
        ([3] * 4, [4, 3, 3, 3], {"Black lady": [2, 0]}, ["side 0", "at most 1 time"]),
        ([3] * 4, [4, 3, 3, 3], {"Black lady": [-1, 0]}, ["side 0", "-1"]),
        ([3] * 4, [0, 7, 0, 6], {"Black lady": [1, 0]}, ["side 0", "cannot have earned"]),
        ([3] * 4, [4, 3, 3, 3], NO_LADY | {"Twins": [0, 1]}, ["side 0", "earned it 1 time"]),
        ([6, 6], [5, 8], NO_LADY | {"Twins": [1, 0]}, ["side 0", "Twins", "cannot have earned"]),
        ([7, 6], [7, 6], NO_LADY | {"Twins": [1, 0]}, ["side 0", "Twins", "cannot have earned"]),
        (["blind 6", 6], [7, 6], NO_LADY | {"Twins": [1, 0]}, ["side 0", "cannot have earned"]),
    ],
)
def test_nothing_is_assumed_and_nothing_impossible_is_taken(bids, tricks, told, facts):
    with raises(sp.IllegalActionError, *facts, reason="bad_tally"):
        sp.score_hand(SHEET, bids, tricks, bonuses=told)


def test_a_run_of_tricks_is_told_within_the_tricks_taken():
    six = Bonus("Six", 50, first_tricks="6+")
    assert tally(six, [6, 6], [7, 6], [0, 1]) == [[0], [1]]
    for tricks, times in ([8, 5], [0, 1]), ([7, 6], [1, 1]):
        with refused("bad_tally"):
            tally(six, [6, 6], tricks, times)


def test_bonuses_must_be_by_name_and_in_the_rules():
    with raises(TypeError, "bonuses", "mapping"):
        sp.score_hand(SHEET, [6, 6], [7, 6], bonuses=[1, 0])
    with raises(sp.IllegalActionError, "no bonus", "Twins", "none"):
        sp.score_hand(sp.ScoreSheet("short"), [6, 6], [7, 6], bonuses={"Twins": [1, 0]})


def test_a_row_has_bonuses_in_its_dictionary_only_if_the_rules_have():
    plain = sp.score_hand(sp.ScoreSheet("short"), [6, 6], [7, 6]).rows[0]
    assert not {"bonuses", "bonus_points"} & plain.to_dict()["sides"][0].keys()
    side = (
        sp.score_hand(SHEET, [2, 2, 4, 4], [4, 3, 3, 3], bonuses=NO_LADY)
        .rows[0]
        .to_dict()["sides"][0]
    )
    assert (side["bonuses"], side["bonus_points"]) == ([0, 0, 0], 0)


def test_a_view_with_a_false_count_of_bonuses_is_refused():
    sheet = sp.score_hand(SHEET, [3] * 4, [4, 3, 3, 3], bonuses=NO_LADY)
    data = sent(sp.view(sp.new_game(start=sheet), 0))
    data["sheet"]["rows"][0]["sides"][0]["bonuses"] = [1, 1, 0]
    with pytest.raises(sp.FormatError, match=r"sheet\.rows\[0\]"):
        sp.View.from_dict(data)


@pytest.mark.parametrize(
    ("bonus", "can"),
    [
        (Bonus("A", 1, trick="last", takes="3H"), False),
        (Bonus("A", 1, trick=12, wins_with="KS"), False),
        (Bonus("A", 1, trick=11, wins_with="KS"), True),
        (Bonus("A", 1, trick="last", takes="QS"), True),
        (Bonus("A", 1, trick="last"), True),
        (Bonus("A", 1, takes="3H"), True),
    ],
)
def test_a_claim_may_not_choose_the_cards_that_decide_a_bonus(bonus, can):
    game = endgame("AS KS", "2H 3H", "2D 3D", "2C 3C", broken=True, bonuses=[bonus])
    assert sp.can_claim(sp.view(game, 0)) == can
    if not can:
        with raises(sp.IllegalActionError, "bonus", reason="cannot_claim"):
            sp.claim(game)


def test_none_says_nothing_of_a_bonus_that_the_tally_settles():
    sheet = sp.ScoreSheet(sp.Rules(bonuses=[sp.Bonus("Bagger", -50, bags=3)]))
    scored = sp.score_hand(sheet, [4, 5], [7, 6], bonuses={"Bagger": None})
    assert scored.rows[0].sides[0].bonuses == (1,)
