"""Between actions and the numbers and masks that ``rules/`` uses for them."""

from functools import cache, lru_cache
from typing import get_args

from ..actions import DISCARD, KEEP, LOOK, MISDEAL, Action, Choices, Look
from ..bids import BIDS, Bid
from ..cards import CARDS, Card, CardsLike, card_mask, cards_in
from ..rules import bidding, bits, deck
from ..rules.options import Options
from ..rules.state import HandState, takes_calls
from ..variants.options import Deck

# By number, in the order that legal actions are listed.
CALLS: dict[int, Action] = {
    bidding.LOOK: LOOK,
    **BIDS,
    **{call._number: call for call in (MISDEAL, KEEP, DISCARD)},
}

# For each deck, the number in play of the card with a given printed number.
CARD_NUMBERS = tuple(
    tuple(bits.highest(deck.promoted(kind, 1 << card._number)) for card in CARDS)
    for kind in range(len(get_args(Deck)))
)


def number_of(options: Options, action: Action) -> int:
    """The action's bit in a mask of legal moves."""
    if isinstance(action, Card):
        return CARD_NUMBERS[options.deck][action._number]
    return bidding.LOOK if isinstance(action, Look) else action._number


def action_of(phase: int, number: int) -> Action:
    """The action that a move in this phase stands for."""
    return CALLS[number] if takes_calls(phase) else CARDS[number]


def mask_of(options: Options, cards: CardsLike) -> int:
    """The cards as a mask, ranked as this deck ranks them."""
    return deck.promoted(options.deck, card_mask(cards))


def action_choices(state: HandState) -> Choices[Action]:
    """The legal moves as actions."""
    if state.legal & state.led:
        return suit_choices(state.legal)
    return _call_choices(state.legal) if takes_calls(state.phase) else card_choices(state.legal)


def card_choices(mask: int) -> Choices[Card]:
    """The cards of a mask, highest trump first."""
    return Choices(cards_in(mask))


# Most turns follow suit, and the same few cards of a suit come up again and again.
suit_choices = cache(card_choices)


@lru_cache(maxsize=1 << 10)
def bid_choices(mask: int) -> Choices[Bid]:
    """The bids of a mask: nil, zero, the numbers, double nil, the blind numbers."""
    return Choices(bid for number, bid in BIDS.items() if bits.has(mask, number))


@lru_cache(maxsize=1 << 10)
def _call_choices(mask: int) -> Choices[Action]:
    return Choices(call for number, call in CALLS.items() if bits.has(mask, number))
