"""Bids and tricks that are given by side."""

import itertools
import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from helpers.games import refused

import spadeslib as sp
from spadeslib.formats.expressions import expression

STANDARD = sp.ScoreSheet("standard")
NO_NILS = {"nil": False, "double_nil": False, "exchange_cards": 0}
BY_SEAT = ["own tricks", "bids and tricks by seat"]
ONE_NEEDS_A_NIL = ["side 0", "bid 1", "one partner", "nil", *BY_SEAT]
TOO_HIGH = ["one bid", "at most 18", "each seat's bid"]


@pytest.mark.parametrize(
    ("bids", "tricks", "shown"),
    [
        ([6, 5], [7, 6], "7/6, 6/5"),
        ([3, 3, 3, 2], [7, 6], "7/3+3, 6/3+2"),
        ([6, 5], [4, 3, 3, 3], "4+3/6, 3+3/5"),
    ],
)
def test_a_row_holds_what_was_given(bids, tricks, shown):
    sheet = sp.score_hand(STANDARD, bids, tricks)
    (row,) = sheet.rows
    assert repr(row) == f"<Row: took/bid {shown}; +61, +51>"
    assert (row.to_dict()["bids"], row.to_dict()["tricks_won"]) == (list(map(str, bids)), tricks)
    assert str(sheet).count("+") == 2 + shown.count("+")
    game = sp.deal(sp.new_game(start=sheet, seed=1))
    assert sp.loads(sp.dumps(game)) == game


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_team_bid": 4, "max_team_bid": 13},
        {"zero_bid": True},
        NO_NILS,
        {"blind_bid_min": 6, "blind_bid_deficit": 0, "max_team_bid": 13},
        {"bidding": "mirror"},
        {"bidding": "whiz"},
    ],
    ids=str,
)
def test_a_side_may_bid_what_two_partners_could_and_scores_the_same(options):
    sheet = sp.ScoreSheet(sp.Rules(**options))
    blind = [sp.Bid(n, blind=True) for n in range(1, 15)]
    bids = [sp.ZERO, *map(sp.Bid, range(1, 19)), *blind]
    by_seat, by_side = {}, {}
    for first, second in itertools.product(bids, bids[:15]):
        with suppress(sp.IllegalActionError):
            scored = sp.score_hand(sheet, [first, 2, second, 3], [5, 2, 3, 3]).rows[0].sides
            if (tricks := first.tricks + second.tricks) <= 18:
                contract = sp.Bid(tricks, blind=first.is_blind) if tricks else sp.ZERO
                assert by_seat.setdefault(contract, scored) == scored
    for bid in bids:
        with suppress(sp.IllegalActionError):
            by_side[bid] = sp.score_hand(sheet, [bid, 5], [8, 5]).rows[0].sides
    assert by_side == by_seat != {}


@pytest.mark.parametrize(
    ("options", "bids", "facts"),
    [
        ({}, ["nil", 5], ["side 0", "bid nil", "as a side", *BY_SEAT]),
        ({}, [5, 0], ["side 1", "bid nil", "as a side", *BY_SEAT]),
        ({}, [1, 5], ONE_NEEDS_A_NIL),
        ({"min_team_bid": 1}, [1, 5], ONE_NEEDS_A_NIL),
        ({"min_team_bid": 2}, [1, 5], ["side 0", "bid 1", "rules", "2 to 18"]),
        ({}, [3, 3, "nil", 2], ["seat 2", "nil", "own tricks", "hand's tricks by seat"]),
        ({"bidding": "suicide"}, [4, 5], ["suicide", "one partner", "nil", *BY_SEAT]),
        ({"min_team_bid": 4, "max_team_bid": 13}, [3, 5], ["side 0", "bid 3", "rules", "4 to 13"]),
        ({}, [26, 5], ["side 0", "bid 26", *TOO_HIGH]),
        ({}, [27, 5], ["side 0", "bid 27", "rules", "2 to 18"]),
        ({"max_team_bid": 20}, [20, 5], ["side 0", "bid 20", *TOO_HIGH]),
        ({"max_team_bid": 20}, [21, 5], ["side 0", "bid 21", "rules", "2 to 18"]),
        (NO_NILS, ["nil", 5], ["side 0", "bid nil", "nil turned off", "2 to 18"]),
        (NO_NILS, [0, 5], ["side 0", "bid zero", "rules", "2 to 18"]),
        (
            {"blind_bid_min": 6},
            ["blind 6", 5],
            ["side 0", "bid blind 6", "100 or more", "behind", "2 to 18"],
        ),
        ({}, [3, 3, 3], ["bids", "4 seats or 2 sides", "not 3"]),
        ({"mode": "individual"}, [3] * 4, ["tricks_won", "4 seats", "not 2"]),
    ],
)
def test_a_refusal_says_why(options, bids, facts):
    with refused("bad_tally", *facts):
        sp.score_hand(sp.ScoreSheet(sp.Rules(**options)), bids, [7, 6])


def test_a_sides_0_is_zero_where_both_partners_may_bid_that():
    sheet = sp.score_hand(sp.ScoreSheet(sp.Rules(zero_bid=True)), [0, 5], [7, 6])
    assert sheet.rows[0].bids == (sp.ZERO, sp.Bid(5))


def test_a_hand_that_bids_itself_takes_tricks_by_side():
    sheet = sp.score_hand(sp.ScoreSheet(sp.Rules(first_hand="bids_itself")), None, [13, 0])
    assert sheet.rows[0].bids == (sp.Bid(13), sp.ZERO)
    assert sp.loads(sp.dumps(sp.new_game(start=sheet))).sheet == sheet


NIL_BESIDE_SIX = sp.score_hand(STANDARD, [("nil", 4), 6], [(0, 5), 8])


def test_only_the_side_with_a_nil_needs_its_partners_apart():
    (row,) = NIL_BESIDE_SIX.rows
    assert (row.bids, row.tricks_won) == (((sp.NIL, sp.Bid(4)), sp.Bid(6)), ((0, 5), 8))
    assert row.sides == sp.score_hand(STANDARD, ["nil", 3, 4, 3], [0, 4, 5, 4]).rows[0].sides
    assert str(NIL_BESIDE_SIX).splitlines()[2].split()[1:4] == ["nil+4", "0+5", "+141"]
    assert sp.score_hand(STANDARD, row.bids, row.tricks_won) == NIL_BESIDE_SIX
    other = sp.score_hand(STANDARD, [3, 4, 3, "nil"], [8, [4, 1]])
    assert [standing.points for standing in other.standings] == [62, -59]


def test_two_pairs_are_the_hand_by_seat():
    by_seat = sp.score_hand(STANDARD, ["nil", 3, 4, 2], [0, 4, 5, 4])
    assert sp.score_hand(STANDARD, [("nil", 4), (3, 2)], [(0, 5), (4, 4)]) == by_seat


@pytest.mark.parametrize(
    ("bids", "tricks", "facts"),
    [
        ([("nil", 4), 6], [5, (4, 4)], ["seat 0", "own tricks", "as a pair"]),
        ([("nil", 4, 1), 6], [(0, 5), 8], ["a pair in bids", "2 partners", "not 3"]),
        ([("nil", 4), 6], [(0, 5), 9], ["add up to 13", "0, 9 and 5"]),
    ],
)
def test_a_bad_pair_is_refused(bids, tricks, facts):
    with refused("bad_tally", *facts):
        sp.score_hand(STANDARD, bids, tricks)


def test_a_pair_survives_a_record_a_dictionary_and_its_code():
    game = sp.deal(sp.new_game(start=NIL_BESIDE_SIX, seed=1))
    assert sp.load(Path(__file__).parents[1] / "formats/samples/record_format_4.json") == game
    record = json.loads(sp.dumps(game))
    assert (record["format"], sp.loads(record)) == (4, game)
    jsonschema.validate(record, json.loads((files(sp) / "formats/record.schema.json").read_text()))
    seen = sp.view(game, 0)
    assert sp.View.from_dict(json.loads(json.dumps(seen.to_dict()))) == seen
    names = {name: getattr(sp, name) for name in sp.__all__}
    assert eval(expression(NIL_BESIDE_SIX), names) == NIL_BESIDE_SIX


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "shown"),
    [
        ({"min_table_bid": 10}, [4, 5], None, "4/4, 5/5"),
        ({"blind_bid_min": 6, "blind_bid_deficit": 0}, ["blind 6", 5], [7, 6], "7/blind 6, 6/5"),
    ],
)
def test_a_sides_row_keeps_a_hand_thrown_in_and_a_blind_bid(options, bids, tricks, shown):
    (row,) = sp.score_hand(sp.ScoreSheet(sp.Rules(**options)), bids, tricks).rows
    assert repr(row).startswith(f"<Row: took/bid {shown};")
    assert (len(row.bids), len(row.tricks_won)) == (2, 2)


def test_without_a_rule_that_throws_hands_in_the_tricks_must_be_given():
    with pytest.raises(TypeError, match="tricks_won must be a list"):
        sp.score_hand(STANDARD, [6, 5], None)
