"""The bot that looks ahead."""

from random import Random

import attrs

from ..actions import Action
from ..arguments import as_count
from ..game.conversions import action_of
from ..game.views import View
from ..rules import bits
from .built_in import state_on_turn
from .search import answer, question_for

ROLLOUTS = 2_000
_MOST_ROLLOUTS = 10_000_000


def as_rollouts(rollouts: int) -> int:
    """An effort that the search can spend."""
    return as_count(rollouts, "rollouts", 1, _MOST_ROLLOUTS)


@attrs.frozen(kw_only=True)
class SearchBot:
    """Guesses the hidden cards many times, and plays each guess out. Also named ``"search"``.

    It takes the action that :func:`~spadeslib.advise` puts first. Without the ``fast`` extra it
    decides alike, but takes seconds to do so.
    """

    rollouts: int = attrs.field(default=ROLLOUTS, converter=as_rollouts)
    """About how many hands it plays out for a decision.

    Once a quarter of them are played, it stops as soon as one move is clear.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        question = question_for(view, state, self.rollouts)
        key = rng.getrandbits(32)
        if bits.count(question.moves) == 1:
            return action_of(state.phase, question.favourite)
        return action_of(state.phase, answer(view, state, question, key).best)
