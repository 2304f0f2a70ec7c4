"""Dealing the unseen cards so that every layout that fits what is known is equally likely.

A *share* is a number of cards for each seat, packed into one integer. ``ways[share]`` counts the
ways to deal the highest unseen cards in those numbers. Drawing each card's holder in proportion
to the ways that remain is exactly uniform, and never meets a dead end.

In a two-handed game, the unseen cards that are in no hand are dealt to an empty seat, ``SPARE``.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass

from ..rules.bits import has, lowest
from ..rules.deck import PLACES
from ..rules.seats import MOST_SEATS
from ..rules.seeds import draw
from ..rules.state import list_field

SPARE = 2


@dataclass(slots=True)
class UnseenCards:
    """The cards to be dealt, and who can hold them."""

    cards: int = 0
    highest_first: list[int] = list_field(PLACES)
    sizes: list[int] = list_field()
    possible: list[int] = list_field()
    strides: list[int] = list_field()
    """What one more card for the seat adds to a share."""
    trumps_are_counted: bool = False
    key: int = 0
    draws: int = 0


def count_ways(unknown: UnseenCards, ways: MutableSequence[float]) -> None:
    """Fill in ``ways``. On entry it holds 1 for each share, or 0 for one that is ruled out."""
    for share in range(1, len(ways)):
        rest, dealt, holders = share, 0, 0
        for seat in range(MOST_SEATS):
            rest, held = divmod(rest, unknown.sizes[seat] + 1)
            dealt, holders = dealt + held, holders | (held > 0) << seat
        total, card = 0.0, unknown.highest_first[dealt - 1]
        for seat in range(MOST_SEATS):
            if holders >> seat & unknown.possible[seat] >> card & 1:
                total += ways[share - unknown.strides[seat]]
        ways[share] *= total


def sample_layout(unknown: UnseenCards, ways: Sequence[float], hands: MutableSequence[int]) -> None:
    """Draw a layout. Each seat's hand gets its unseen cards and nothing else."""
    share, cards = len(ways) - 1, unknown.cards
    for seat in range(MOST_SEATS):
        hands[seat] = 0
    while cards:
        card = lowest(cards)
        holder, left = 0, next_random(unknown) * ways[share]
        for seat in range(MOST_SEATS):
            if left >= 0.0 and has(unknown.possible[seat], card) and _held(unknown, share, seat):
                rest = ways[share - unknown.strides[seat]]
                holder = seat if rest else holder
                left -= rest
        hands[holder] |= 1 << card
        share -= unknown.strides[holder]
        cards &= cards - 1


def next_random(unknown: UnseenCards) -> float:
    """The next random number from 0 up to 1."""
    unknown.draws += 1
    return draw(unknown.key, unknown.draws) / 4294967296.0


def _held(unknown: UnseenCards, share: int, seat: int) -> int:
    return share // unknown.strides[seat] % (unknown.sizes[seat] + 1)
