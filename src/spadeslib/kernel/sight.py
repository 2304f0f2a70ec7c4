"""What a built-in bot knows when it decides."""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from .bits import has


class Sight(NamedTuple):
    """One seat's knowledge. No other seat's cards are in it."""

    seat: int
    hand: int
    """Empty while face down."""
    legal: int
    unseen: int

    led: int
    """Every card of the suit led."""
    best: int
    """The card that is winning the trick."""
    winner: int
    """The seat that played it."""
    played: int
    """How many cards are in the trick."""

    bids: Sequence[int]
    tricks_won: Sequence[int]
    voids: Sequence[int]
    """By seat: every card of the suits that it has failed to follow."""

    points: Sequence[int]
    bags: Sequence[int]
    hands: int
    """How many are on the sheet."""


def note_void(voids: MutableSequence[int], seat: int, led: int, card: int) -> None:
    """Remember that the seat has none of the suit led, if its card shows that."""
    if not has(led, card):
        voids[seat] |= led
