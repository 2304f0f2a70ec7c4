"""The exchange."""

from ..bits import prefer
from ..deck import TRUMPS
from ..exchange import qualifies
from ..options import Options
from ..sight import Sight
from .cards import strongest, weakest


def choose_pass(rules: Options, sight: Sight) -> int:
    """The nil bidder sheds trumps and high cards, and the partner returns low ones."""
    if qualifies(rules, sight.bids[sight.seat]):
        return strongest(sight, prefer(sight.hand, TRUMPS))
    return weakest(sight, sight.hand)
