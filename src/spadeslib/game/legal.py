"""From the kernel's masks of legal moves to actions, and back."""

from functools import lru_cache
from typing import get_args

from ..actions import LOOK, Action, Attempt, Choices, Look
from ..bids import BIDS, Bid
from ..cards import CARDS, Card, cards_in
from ..kernel import bidding, bits, deck
from ..rules.options import Deck
from .table import Phase, Table

CALLS: tuple[Action, ...] = (*BIDS, LOOK)

# For each deck, the kernel's number for the card with a given printed number.
CARD_NUMBERS = tuple(
    tuple(bits.highest(deck.promoted(kind, 1 << card._number)) for card in CARDS)
    for kind in range(len(get_args(Deck)))
)


def number_of(table: Table, action: Action) -> int:
    """The action's bit in a mask of legal moves."""
    if isinstance(action, Card):
        return CARD_NUMBERS[table.options.deck][action._number]
    return bidding.LOOK if isinstance(action, Look) else action._number


def phases_of(attempt: Attempt) -> tuple[Phase, ...]:
    """The phases in which an action of this kind is taken."""
    return ("playing", "exchanging") if isinstance(attempt, Card) else ("bidding",)


def is_legal(table: Table, legal: int, attempt: Attempt) -> bool:
    """Whether the action is in the mask of legal moves."""
    return (
        not isinstance(attempt, int)
        and table.phase in phases_of(attempt)
        and bits.has(legal, number_of(table, attempt))
    )


def action_choices(table: Table, legal: int) -> Choices[Action]:
    """The actions of a mask of legal moves."""
    return _call_choices(legal) if table.phase == "bidding" else Choices(cards_in(legal))


@lru_cache(maxsize=1 << 10)
def bid_choices(mask: int) -> Choices[Bid]:
    """The bids of a mask: nil, the numbers, double nil."""
    return Choices(bid for bid in BIDS if bits.has(mask, bid._number))


def _call_choices(mask: int) -> Choices[Action]:
    bids = bid_choices(mask)
    return Choices((LOOK, *bids)) if bits.has(mask, bidding.LOOK) else bids
