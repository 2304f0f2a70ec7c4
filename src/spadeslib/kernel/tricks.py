"""Which cards may be played, and which one wins."""

from collections.abc import Sequence

from .bits import above, has, lowest, prefer
from .deck import ALL_CLUBS, NOT_LED, PLACES, SAME_SUIT, SINGLES, TRUMPS
from .options import ANY_CARD, ANY_TIME, LOWEST_CLUB, Options
from .seats import left_of, seat_after

# By card: those that take the trick from it, which are the higher ones of its suit, and trumps.
BEATING = tuple(above(card) & (SAME_SUIT[card] | TRUMPS) for card in range(PLACES))


def first_leader(rules: Options, hands: Sequence[int], dealer: int) -> int:
    """Who leads to the first trick."""
    if rules.first_trick == LOWEST_CLUB:
        for seat in range(rules.seats):
            if has(hands[seat], lowest(rules.cards)):
                return seat
    return left_of(rules, dealer)


def legal_cards(rules: Options, hand: int, led: int, broken: bool, first_trick: bool) -> int:
    """The cards that the hand may play to the suit led, or lead if there is none."""
    if first_trick and rules.first_trick != ANY_CARD:
        return _first_trick_cards(rules, hand, led)
    if led != NOT_LED:
        return following_suit(hand, led)
    if broken or rules.spade_lead == ANY_TIME:
        return hand
    return _sparing_spades(hand)


def following_suit(hand: int, led: int) -> int:
    """The cards of the suit led, or any card from a hand that has none."""
    return hand & led or hand


def breaks_spades(cards: int) -> bool:
    """Whether playing these cards leaves spades broken."""
    return cards & TRUMPS != 0


def trick_winner(rules: Options, leader: int, trick: Sequence[int]) -> int:
    """The seat whose card is the best of those played so far."""
    best = trick[0]
    for card in trick:
        if card > best and BEATING[best] & SINGLES[card]:
            best = card
    return seat_after(rules, leader, trick.index(best))


def _first_trick_cards(rules: Options, hand: int, led: int) -> int:
    if rules.first_trick == LOWEST_CLUB and hand & ALL_CLUBS:
        return 1 << lowest(hand)
    return _sparing_spades(hand if led == NOT_LED else following_suit(hand, led))


def _sparing_spades(cards: int) -> int:
    return prefer(cards, ~TRUMPS)
