"""Score sheets written as CSV."""

import csv
import io
from contextlib import suppress

import pytest
from helpers.examples import examples
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp

RULES = [
    *sp.PRESETS.values(),
    sp.Rules(first_hand="bids_itself", zero_bid=True, blind_bid_min=6, blind_bid_deficit=0),
]


@st.composite
def sheets(draw):
    rules = draw(st.sampled_from(RULES))
    sheet, seed = sp.ScoreSheet(rules), draw(st.integers(0, 999))
    for _ in range(draw(st.integers(0, 4))):
        game = sp.play_out(sp.new_game(start=sheet, seed=seed), "random", seed=seed, until="hand")
        row, sides = game.sheet.rows[-1], range(rules.sides)
        bids, tricks = row.bids, row.tricks_won
        rulings = {
            "adjust": [draw(st.sampled_from([0, 0, -100, 30, 1000])) for _ in sides],
            "forfeit_tricks": [draw(st.sampled_from([0, 0, 3])) for _ in sides],
        }
        before, sheet = sheet, sp.score_hand(sheet, bids, tricks, **rulings)
        if rules.sides < rules.seats:  # Each side gives its partners' figures, or their sum.
            bids = [draw(st.sampled_from([bids[n::2], row.sides[n].contract])) for n in sides]
            tricks = [draw(st.sampled_from([tricks[n::2], sum(tricks[n::2])])) for n in sides]
        with suppress(sp.IllegalActionError):
            sheet = sp.score_hand(before, bids, tricks, **rulings)
        if sheet.is_over:
            return sheet
    side = draw(st.none() | st.integers(0, rules.sides - 1))
    return sheet if side is None else sp.concede(sp.new_game(start=sheet), side).sheet


NAMES = ["Ann", "Ann Lee", "=1+1", "@Bo", "-Cy", "+44", 'Di, "Ace"', "Us", "Zoé;\nJr.", "Nil", "7"]
NAMES += ["Bo Lee", "Them", "North", "South", "Boston", "Red Bags", "Fine", "Team", "Team 2"]


@examples(100)
@given(sheets(), st.permutations(NAMES), st.sampled_from([None, "seats", "sides"]))
def test_a_sheet_is_read_back_and_its_names_stay_text(check, sheet, names, whose):
    text = sp.dumps_sheet(sheet, whose and names[: getattr(sheet.rules, whose)])
    found = check(text, sheet.rules)
    assert (found.sheet, found.ok, found.notes, found.ignored_columns) == (sheet, True, (), ())
    assert not any(cell[0] in "=+-@" for cell in next(csv.reader(io.StringIO(text))))


@pytest.mark.parametrize(
    ("start", "names", "message"),
    [
        ([sp.Standing(10), sp.Standing()], None, "starts from a score"),
        (None, ["A", "B", "C"], "each seat or each side, not 3"),
        (None, ["A", "a"], "must differ"),
        (None, ["A", "A.", "B", "C"], "would be misread"),
    ],
)
def test_what_would_not_be_read_back_is_not_written(start, names, message):
    with pytest.raises(sp.SpadesError, match=message):
        sp.dumps_sheet(sp.ScoreSheet("standard", start), names)


@pytest.mark.parametrize(
    ("names", "bids"),
    [
        (["Table", "Total"], [6, 5]),
        (["Books", "Tricks"], [6, 5]),
        (["Seat 1", "Seat 2"], [3, 3, 3, 2]),
        (["Bonus", "Penalty"], [3, 3, 3, 2]),
    ],
)
def test_a_team_may_have_a_name_that_headings_use(check, names, bids):
    sheet = sp.score_hand(sp.ScoreSheet("standard"), bids, [4, 3, 3, 3], forfeit_tricks={0: 1})
    found = check(sp.dumps_sheet(sheet, names))
    assert (found.sheet, found.ok, found.totals_checked) == (sheet, True, 2)


def test_a_name_is_not_found_inside_another_heading(check):
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3, 3, 3, 3], [3, 3, 3, 4])
    sheet = sp.call_time(sp.new_game(start=sheet)).sheet
    assert check(sp.dumps_sheet(sheet, ["S", "Jo's", "Time", "Di"])).sheet == sheet
