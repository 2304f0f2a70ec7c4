"""Robot players. A bot is any callable ``(view, rng)`` that returns an action or its text."""

from .heuristic_bot import HeuristicBot
from .own_bidding import with_bidding
from .random_bot import RandomBot
from .search_bot import SearchBot
from .seating import Bot, Bots

__all__ = ["Bot", "Bots", "HeuristicBot", "RandomBot", "SearchBot", "with_bidding"]
