"""Robot players. A bot is any callable ``(view, rng)`` that returns an action or its text."""

from .heuristic_bot import HeuristicBot
from .random_bot import RandomBot
from .seating import Bot, Bots

__all__ = ["Bot", "Bots", "HeuristicBot", "RandomBot"]
