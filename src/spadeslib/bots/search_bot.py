"""The bot that looks ahead."""

from random import Random

import attrs

from ..actions import Action
from ..arguments import as_count
from ..game.views import View
from ..kernel import bits
from .searching import answer, question_for
from .sights import action_of, sight_of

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
        sight = sight_of(view)
        question = question_for(view, sight, self.rollouts)
        key = rng.getrandbits(32)
        if bits.count(question.moves) == 1:
            return action_of(view, question.favourite)
        return action_of(view, answer(view, sight, question, key).best)
