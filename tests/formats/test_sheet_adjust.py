"""Checking a score sheet under a rule that is a function."""

import io

import pytest

import spadeslib as sp

HEADER = "We bid,We tricks,We total,They bid,They tricks,They total"


def big_contract(game):
    sides = sp.score(game).sheet.rows[-1].sides
    return [150 * (side.contract >= 8 and not side.is_set) for side in sides]


def checked(*rows, header=HEADER, adjust=big_contract):
    return sp.check_sheet(io.StringIO("\n".join([header, *rows])), "standard", adjust=adjust)


def test_the_totals_must_include_the_functions_points():
    rows = "8,9,231,4,4,40", "5,5,281,8,8,270"
    assert checked(*rows).ok
    assert "the total is 81, not 231" in checked(*rows, adjust=None).problems[0]
    assert "the total is 231, not 81" in checked("8,9,81,4,4,40").problems[0]


@pytest.mark.parametrize(("bonus", "total"), [(150, 231), (10, 241)])
def test_a_cell_that_repeats_the_function_counts_once(bonus, total):
    assert checked(f"8,9,{total},4,4,40,{bonus}", header=f"{HEADER},We bonus").ok


def test_the_sheet_of_a_game_played_with_the_function_reads_back_with_it():
    game = sp.play_out(sp.new_game("short", seed=1), "heuristic", seed=1, adjust=big_contract)
    assert any(side.contract >= 8 for row in game.sheet.rows for side in row.sides)
    read = sp.load_sheet(io.StringIO(sp.dumps_sheet(game.sheet)), "short", adjust=big_contract)
    assert read.standings == game.sheet.standings


def test_a_function_that_needs_the_cards_fails_with_the_hands_number():
    with pytest.raises(sp.AdjustError, match="in hand 1, raised IndexError"):
        checked("8,9,81,4,4,40", adjust=lambda game: {game.tricks[-1].winner % 2: 10})
