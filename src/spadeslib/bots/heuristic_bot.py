"""The bot that plays by rules of thumb."""

from random import Random

import attrs

from ..actions import Action
from ..game.views import View
from ..kernel.players import HEURISTIC, considered_move
from .sights import action_of, sight_of


@attrs.frozen
class HeuristicBot:
    """Bids, passes and plays by a club player's rules of thumb. Also named ``"heuristic"``."""

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn. The same view always gets the same answer."""
        return _considered_action(view, HEURISTIC)


@attrs.frozen(repr=False)
class FixedBidder:
    """Has one of the kernel's fixed ways of bidding, and plays as ``HeuristicBot`` does."""

    name: str
    kind: int

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn."""
        return _considered_action(view, self.kind)

    def __repr__(self) -> str:
        return self.name


def _considered_action(view: View, kind: int) -> Action:
    sight = sight_of(view)
    return action_of(view, considered_move(view._table.options, sight, kind))
