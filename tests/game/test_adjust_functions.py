"""Calling a user's function, on a played hand or on a sheet's."""

import pytest
from helpers.errors import raises
from helpers.games import dealt, played_through

import spadeslib as sp
from spadeslib.game.adjust_functions import as_adjust_function, ask_adjust
from spadeslib.game.scoring import Scorer


class Unlucky:
    def __call__(self, _game):
        raise KeyError("luck")


@pytest.mark.parametrize(
    ("adjust", "facts"),
    [
        (Unlucky(), ["function Unlucky", "raised KeyError"]),
        (lambda _game: [1], ["its result needs one entry"]),
        (lambda _game: [10**10, 0], ["each entry of its result"]),
    ],
)
def test_an_error_names_the_function_and_its_fault(adjust, facts):
    with raises(sp.AdjustError, *facts):
        ask_adjust(played_through(dealt()), adjust)


def test_points_are_no_function():
    with raises(TypeError, "adjust must be a function", "list"):
        as_adjust_function([5, 0])


def test_a_sheets_hand_says_which_it_is_and_has_only_the_seats_that_play():
    sheet = sp.score_hand(sp.ScoreSheet("cutthroat"), [5, 5, 5], [6, 6, 5])
    game = Scorer(sheet).unscored([4, 5, 6], [5, 5, 7])
    assert repr(game) == "<Game from a score sheet: hand 2, scoring>"
    assert (game.tricks_won, game.contracts) == ((5, 5, 7), (4, 5, 6))
