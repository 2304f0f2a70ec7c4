"""The decision of ``RandomBot``."""

from .bits import count, nth_lowest
from .chance import pick


def random_move(legal: int, drawn: int) -> int:
    """Each legal move with the same chance."""
    return nth_lowest(legal, pick(drawn, count(legal)))
