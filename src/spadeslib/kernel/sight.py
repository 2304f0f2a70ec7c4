"""What a built-in bot knows when it decides."""

from collections.abc import MutableSequence
from dataclasses import dataclass, field

from .bits import has

BIDDING, EXCHANGING, PLAYING, PLAYED_OUT = range(4)
MOST_SEATS = 4


def numbers(count: int = MOST_SEATS) -> list[int]:
    """A field that holds a list: by default, a number for each seat or side."""
    return field(default_factory=lambda: [0] * count)


@dataclass(slots=True)
class Sight:
    """What is public, and the cards of the seat on turn. No other seat's cards are in it."""

    phase: int = BIDDING
    seat: int = 0
    legal: int = 0
    hand: int = 0
    """Empty while face down."""
    unseen: int = 0
    given: int = 0
    """The unseen cards that the seat passed, and so knows its partner to hold."""

    led: int = 0
    """Every card of the suit led."""
    best: int = 0
    """The card that is winning the trick."""
    winner: int = 0
    """The seat that played it."""
    played: int = 0
    """How many cards are in the trick."""

    dealer: int = 0
    face_down: int = 0
    passes: int = 0
    live: int = 0
    """Every card that is yet to be played."""
    broken: bool = False
    first_trick: bool = False
    bids: list[int] = numbers()
    tricks_won: list[int] = numbers()
    voids: list[int] = numbers()
    """By seat: every card of the suits that it has failed to follow."""

    points: list[int] = numbers()
    bags: list[int] = numbers()
    hands: int = 0
    """How many are on the sheet."""
    is_due: bool = False


def note_void(voids: MutableSequence[int], seat: int, led: int, card: int) -> None:
    """Remember that the seat has none of the suit led, if its card shows that."""
    if not has(led, card):
        voids[seat] |= led


def show_hand(sight: Sight, hand: int, passed: int) -> None:
    """Let the seat on turn see its cards, and remember those that it passed."""
    sight.hand = hand
    sight.unseen = sight.live & ~hand
    sight.given = passed & sight.unseen
