"""Card sense: which cards are high, which are low, and who can still beat them."""

from ..bits import above, below, count, highest, lowest, prefer
from ..deck import NO_CARD, SPADES, TRUMPS, suit_cards, suit_of
from ..sight import Sight


def masters(sight: Sight) -> int:
    """The cards in hand that no unseen card of their suit beats."""
    cards = 0
    for suit in range(SPADES + 1):
        cards |= suit_cards(suit) & above(highest(sight.unseen & suit_cards(suit)))
    return cards & sight.hand


def higher_out(sight: Sight, card: int) -> int:
    """How many unseen cards of the card's suit beat it."""
    return count(sight.unseen & suit_cards(suit_of(card)) & above(card))


def lower_out(sight: Sight, card: int) -> int:
    """How many unseen cards of the card's suit it beats."""
    return count(sight.unseen & suit_cards(suit_of(card)) & below(card))


def weakest(sight: Sight, cards: int) -> int:
    """The card least likely to take a trick. It is a trump only if all are."""
    cards = prefer(cards, ~TRUMPS)
    choice, most = NO_CARD, -99
    for suit in range(SPADES + 1):
        if cards & suit_cards(suit):
            card = lowest(cards & suit_cards(suit))
            weakness = higher_out(sight, card) - 2 * lower_out(sight, card)
            if weakness > most:
                choice, most = card, weakness
    return choice


def strongest(sight: Sight, cards: int) -> int:
    """The card most likely to take a trick in its own suit."""
    choice, most = NO_CARD, -99
    for suit in range(SPADES + 1):
        if cards & suit_cards(suit):
            card = highest(cards & suit_cards(suit))
            strength = lower_out(sight, card) - 4 * higher_out(sight, card)
            if strength > most:
                choice, most = card, strength
    return choice
