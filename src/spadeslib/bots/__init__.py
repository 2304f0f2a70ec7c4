"""Robot players. A bot is any callable ``(view, rng)`` that returns an action or its text."""

from typing import TYPE_CHECKING

from ..values.actions import action_number
from .built_in import Bot, Bots, HeuristicBot, RandomBot, from_name
from .policies import array_bot, with_bidding
from .search import SearchBot
from .styles import Style

__all__ = [
    "Bot", "Bots", "HeuristicBot", "RandomBot", "SearchBot", "Style",
    "action_number", "array_bot", "from_name", "with_bidding",
]  # fmt: skip

if TYPE_CHECKING:
    from .view_arrays import ViewArrays as ViewArrays
else:

    def __getattr__(name: str) -> object:
        # It needs numpy, so it is not in __all__: ``import *`` works without.
        if name != "ViewArrays":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .view_arrays import ViewArrays

        return ViewArrays
