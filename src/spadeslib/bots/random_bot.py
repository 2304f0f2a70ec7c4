"""The bot that does anything."""

from random import Random

import attrs

from ..actions import Action
from ..game.views import View
from ..kernel.players import random_move
from .sights import action_of, legal_moves


@attrs.frozen
class RandomBot:
    """Takes each legal action with the same chance. Also named ``"random"``."""

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        return action_of(view, random_move(legal_moves(view), rng.getrandbits(32)))
