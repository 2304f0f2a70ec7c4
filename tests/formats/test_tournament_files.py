"""Hands thrown in, awarded tricks and time calls, in records and in score sheets."""

import io
import json
from functools import reduce
from pathlib import Path

import pytest
from helpers.errors import raises
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, played_through

import spadeslib as sp
from spadeslib.formats.expressions import expression

SAMPLE = Path(__file__).parent / "samples" / "record_format_3.json"
RULES = sp.Rules(
    double_nil=False, misdeal="no_spades", misdeal_dealer="next", min_table_bid=11,
    exact_total="barred", sets_in_a_row_to_lose=2,
)  # fmt: skip
HEADER = "Hand,We bid,We tricks,They bid,They tricks"


def timed_game():
    """A misdeal, a hand thrown in, and a hand with a time call and a renege."""
    game = sp.deal(sp.apply(dealt({0: ONE_SUIT_EACH[1]}, RULES), "misdeal"))
    game = sp.advance(after_bids(game, 2, 3, 2, 3))
    game = played_through(after_bids(sp.call_time(sp.bid(game, 3)), 3, 3, 3))
    return sp.score(game, forfeit_tricks={0: 3}, award_tricks={1: 3})


def read(*lines):
    return sp.check_sheet(io.StringIO("\n".join(lines)), RULES)


def test_the_sample_of_format_3_opens():
    game = sp.load(SAMPLE)
    assert game == timed_game()
    assert (game.ending, game.sheet.time_called_at) == ("time", 2)
    assert json.loads(SAMPLE.read_text("utf-8"))["time_called"] == {"deals": 3, "actions": 1}


def test_time_called_in_any_state_is_kept():
    for state in sp.replay(sp.play_out(dealt(rules=RULES, max_hands=2), "heuristic", seed=0))[:-1]:
        called = sp.call_time(state)
        for game in called, sp.new_game(start=called.sheet, seed=1):
            if not game.is_over and not state.tricks:
                game = sp.play_out(game, "heuristic", seed=0)
            assert sp.loads(sp.dumps(game)) == game
            assert sp.load_sheet(io.StringIO(sp.dumps_sheet(game.sheet)), game.rules) == game.sheet


def test_a_timed_game_and_its_sheet_paste_back():
    names = {name: getattr(sp, name) for name in sp.__all__} | {"reduce": reduce}
    for value in timed_game(), timed_game().sheet:
        assert eval(expression(value), names) == value


@pytest.mark.parametrize(
    ("time", "fact"),
    [
        ({"deals": 4}, "from 0 to 3"),
        ({"deals": 0, "actions": 0}, "before any deal"),
        ({"deals": 2, "actions": 5}, "from 0 to 4"),
        ({"deals": 3}, "call time between hands"),
        ({"actions": 1}, "deals"),
        (True, "it must be"),
    ],
)
def test_a_time_call_that_does_not_fit_the_record_is_refused(time, fact):
    record = json.loads(sp.dumps(sp.undo(timed_game())))
    with raises(sp.FormatError, "time_called", fact):
        sp.loads(record | {"time_called": time})


def test_a_sheet_is_written_with_its_rulings_and_no_tricks_for_a_hand_thrown_in():
    sheet = sp.score_hand(sp.ScoreSheet(RULES), [4, 5], None)
    sheet = sp.score_hand(sheet, [6, 6], [8, 5], forfeit_tricks=[3, 0], award_tricks=[0, 3])
    assert sp.dumps_sheet(
        sp.call_time(sp.new_game(start=sheet)).sheet, ["A", "B"]
    ).splitlines() == [
        "Hand,A bid,A tricks,A forfeit,A awarded tricks,A total,"
        "B bid,B tricks,B forfeit,B awarded tricks,B total,Time called",
        "1,4,,,,40,5,,,,50,",
        "2,6,8,3,,-20,6,5,,3,112,yes",
    ]


@pytest.mark.parametrize("row", ["4,,5,", "4,-,5,-", "4,0,5,0", "4,4,5,5", "4,,5"])
def test_the_ways_to_write_a_hand_thrown_in(row):
    check = read(HEADER, f"1,{row}", f"2,{row}", f"3,{row}")
    assert (check.ok, check.sheet.standings) == (True, (sp.Standing(120), sp.Standing(150)))


def test_a_hand_after_hands_thrown_in_is_not_taken_for_their_sum():
    assert len(read(HEADER, "1,4,4,4,4", "2,2,2,3,3", "3,6,6,6,7").sheet.rows) == 3
    assert len(read(HEADER, "1,6,6,6,7", "2,2,,3,", "3,6,6,6,7").sheet.rows) == 3
    with raises(sp.FormatError, "row 4", "may be no hand"):
        read(HEADER, ",4,,4,", ",6,7,5,6", ",10,7,9,6")


def test_a_hand_that_was_played_needs_its_tricks():
    with raises(sp.FormatError, "row 2", "needs its tricks"):
        read(HEADER, "1,6,,5,", "2,6,7,5,6")


@pytest.mark.parametrize(
    "heading", ["They awarded tricks", "They books awarded", "they_award_tricks"]
)
def test_the_headings_for_awarded_tricks(heading):
    assert read(f"{HEADER},{heading}", "1,6,8,6,5,1").sheet.standings[1] == sp.Standing(60)


@pytest.mark.parametrize(
    ("rows", "hand", "ending"),
    [
        (["1,6,7,5,6,x"], 1, "time"),
        (["1,6,7,5,6,no", ",,,,,Yes"], 1, "time"),
        (["1,6,7,5,6,", ",,,,,in play"], 2, None),
        (["1,5,,5,,yes", "2,6,7,5,6,yes"], 1, "time"),
    ],
)
def test_the_ways_to_call_time_on_a_sheet(rows, hand, ending):
    check = read(f"{HEADER},Time called", *rows)
    assert (check.ok, check.sheet.time_called_at, check.sheet.ending) == (True, hand, ending)


@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("0.0", "1.0"), ("FALSE", "TRUE")])
def test_time_is_called_in_a_spreadsheets_words_for_yes(no, yes):
    check = read(f"{HEADER},Time called", f"1,6,7,5,6,{no}", f"2,6,7,5,6,{yes}")
    assert (check.notes, check.sheet.time_called_at, check.sheet.ending) == ((), 2, "time")


def test_a_hand_after_time_is_reported():
    check = read(f"{HEADER},Time called", "1,6,7,5,6", "2,6,7,5,6,yes", "3,6,7,5,6")
    assert check.problems == ("row 4: the game ended in row 3, but the sheet has 1 more hand",)
