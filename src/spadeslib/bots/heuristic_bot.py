"""The bot that plays by rules of thumb."""

from random import Random

import attrs

from ..actions import Action
from ..game.views import View
from ..kernel.heuristic.calls import choose_call
from ..kernel.heuristic.passing import choose_pass
from ..kernel.heuristic.play import choose_card
from .sights import action_of, sight_of

_CHOOSERS = {"bidding": choose_call, "exchanging": choose_pass, "playing": choose_card}


@attrs.frozen
class HeuristicBot:
    """Bids, passes and plays by a club player's rules of thumb. Also named ``"heuristic"``."""

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn. The same view always gets the same answer."""
        sight = sight_of(view)
        return action_of(view, _CHOOSERS[view.phase](view._table.options, sight))
