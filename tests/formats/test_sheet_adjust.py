"""Checking a score sheet under a rule that is a function."""

import io
import pickle
from operator import attrgetter

import pytest
from helpers.errors import raises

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


BY_SEAT = ",".join(f"{name} bid,{name} tricks" for name in "NESW")


@pytest.mark.parametrize("is_scored", [False, True])
@pytest.mark.parametrize(
    ("read", "named"),
    [
        *((attrgetter(name), f"game.{name}") for name in ("dealer", "hands", "tricks", "leader")),
        *((attrgetter(name), f"game.{name}") for name in ("last_trick", "spades_broken")),
        (attrgetter("seed"), "a seed"),
        (lambda game: sp.view(game, 0), "the cards"),
        (sp.replay, "the moves"),
        (sp.dumps, "the moves"),
        (str, "does not hold"),
    ],
)
def test_to_read_what_no_sheet_holds_is_an_error(read, named, is_scored):
    def rule(game):
        read(sp.score(game) if is_scored else game)

    with raises(sp.AdjustError, "in hand 1", named) as caught:
        checked("3,4,3,3,3,3,2,3", header=BY_SEAT, adjust=rule)
    assert "score sheet" in repr(pickle.loads(pickle.dumps(caught.value)))


@pytest.mark.parametrize("row", ["6,7,,5,6", "3+3,4+3,,5,6"])
@pytest.mark.parametrize("name", ["bids", "tricks_won"])
def test_a_sheet_by_team_gives_no_players_figures(row, name):
    with raises(sp.AdjustError, f"game.{name}"):
        checked(row, adjust=lambda game: getattr(game, name) and {})


def test_a_function_is_given_what_the_sheet_does_hold():
    def rule(game):
        row = sp.score(game).sheet.rows[-1]
        seen.append((game.contracts, row.bids, row.tricks_won, game.sheet.standings))

    seen = []
    checked("6,7,,5,6", adjust=rule)
    assert seen == [((6, 5), (sp.Bid(6), sp.Bid(5)), (7, 6), (sp.Standing(),) * 2)]
    checked("3+3,4+3,,3+2,3+3", adjust=lambda game: seen.append((game.bids, game.tricks_won)))
    assert seen[1] == (tuple(map(sp.Bid, (3, 3, 3, 2))), (4, 3, 3, 3))


def test_without_totals_a_cell_that_may_repeat_the_function_is_refused():
    with raises(sp.FormatError, "'We bonus'", "adjust function's result"):
        checked("8,9,,4,4,,150", header=f"{HEADER},We bonus")
