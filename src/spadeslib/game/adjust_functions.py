"""Calling a user's ``adjust`` function, which adds points to a hand by a rule of its own."""

from collections.abc import Callable
from typing import TypeAlias

from ..errors import SpadesError
from ..support.arguments import as_count, wrong_type
from .game import Game
from .public_state import int_rules_of
from .tallies import BySide, checked_adjust

AdjustFunction: TypeAlias = Callable[[Game], BySide]
"""A rule of your own: it is given the game before a hand is scored, and returns points to add."""

# More is surely a mistake, and the sums of a simulation could not hold every int.
MOST_ADJUSTMENT = 10**9


class AdjustError(SpadesError):
    """An ``adjust`` function raised an error, or returned something other than points by side.

    ``adjust(error.game)`` repeats the call that failed.
    """

    game: Game
    """The game that it was given."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message, game)
        self.game = game

    def __str__(self) -> str:
        return str(self.args[0])


def as_adjust_function(adjust: AdjustFunction | None) -> AdjustFunction | None:
    """A caller's ``adjust`` argument, where only a function makes sense."""
    if adjust is not None and not callable(adjust):
        raise wrong_type("adjust", "a function that is given the game, or None", adjust)
    return adjust


def adjust_name(adjust: AdjustFunction) -> str:
    """What errors and reports call the function."""
    return getattr(adjust, "__name__", type(adjust).__name__)


def ask_adjust(game: Game, adjust: AdjustFunction) -> tuple[int, ...]:
    """The points by side that the function adds to a hand that is waiting to be scored."""
    fault = "raised"
    try:
        returned = adjust(game)
        fault = "did not return points by side, which gave"
        points = checked_adjust(int_rules_of(game), returned, "its result")
        for each in points:
            as_count(each, "each entry of its result", -MOST_ADJUSTMENT, MOST_ADJUSTMENT)
    except Exception as error:
        message = (
            f"the adjust function {adjust_name(adjust)}, in hand {len(game.sheet.rows) + 1}, "
            f"{fault} {type(error).__name__}: {error}\nTo call it again: adjust(error.game)"
        )
        raise AdjustError(message, game) from error
    return points
