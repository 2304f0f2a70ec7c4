"""Robot players. A bot is any callable ``(view, rng)`` that returns an action or its text."""

from .built_in import HeuristicBot, RandomBot
from .custom_bidding import with_bidding
from .search import SearchBot
from .seating import Bot, Bots

__all__ = ["Bot", "Bots", "HeuristicBot", "RandomBot", "SearchBot", "with_bidding"]
