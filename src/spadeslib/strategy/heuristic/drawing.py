"""Whether to keep the card that is shown in the two-handed draw."""

from ...rules.bidding import DISCARD, KEEP
from ...rules.bits import has
from ...rules.deck import TRUMPS
from ...rules.state import HandState

# What a sensible player keeps on sight: trumps, and the aces and kings of the side suits.
WORTH_KEEPING = TRUMPS | 3 << 11 | 3 << 24 | 3 << 37


def choose_draw(state: HandState) -> int:
    """Keep a card that is worth more than the next is likely to be."""
    return KEEP if has(WORTH_KEEPING, state.drawn) else DISCARD
