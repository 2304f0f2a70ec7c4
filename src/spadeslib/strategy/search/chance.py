"""The cards that a layout leaves to chance: a two-handed stock, and the deal after a misdeal."""

from ...rules.bits import count, nth_lowest
from ...rules.dealing import DRAWS, top_of_stock
from ...rules.hand import begin_hand
from ...rules.options import Options
from ...rules.state import HandState, Hidden
from .layouts import UnseenCards, next_random


def fill_stock(root: HandState, hidden: Hidden, unknown: UnseenCards, spare: int) -> int:
    """Put spare cards at random under the one that is shown, and return those left over."""
    if root.draws_left:
        top = top_of_stock(root.draws_left)
        hidden.stock[top] = 1 << root.drawn
        for place in range(top + 1, 2 * DRAWS):
            hidden.stock[place] = _random_card(unknown, spare)
            spare -= hidden.stock[place]
    return spare


def deal_again(rules: Options, state: HandState, hidden: Hidden, unknown: UnseenCards) -> None:
    """Begin the hand that follows a misdeal."""
    cards = rules.cards
    for seat in range(rules.seats):
        hidden.hands[seat] = 0
        for _ in range(rules.hand_size):
            hidden.hands[seat] |= _random_card(unknown, cards & ~hidden.hands[seat])
        cards -= hidden.hands[seat]
    begin_hand(rules, state, hidden, 0)


def _random_card(unknown: UnseenCards, cards: int) -> int:
    return 1 << nth_lowest(cards, int(next_random(unknown) * count(cards)))
