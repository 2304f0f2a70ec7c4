"""The shuffle, the deal and the two-handed draw. A seed's deals depend on every detail here."""

from .bidding import KEEP
from .bits import has, highest, lowest
from .deck import SINGLES, as_printed, promoted
from .options import SEEN, TWO_HANDED, IntRules
from .seats import left_of
from .seeds import FOR_DEAL, LOW_56, block
from .state import Hidden, fill

DRAWS = 26


def deal_cards(rules: IntRules, dealer: int, hidden: Hidden, key: bytes, number: int) -> int:
    """Shuffle the cards that nobody holds, and deal them round the seats that have none.

    Two seats without cards draw them instead. The result is the number of draws to come.
    """
    cards, waiting = rules.cards, 0
    for seat in range(rules.seats):
        cards -= hidden.hands[seat]
        waiting += hidden.hands[seat] == 0
    if waiting == 0:
        return 0
    _shuffle(cards, hidden, key, number)
    if rules.mode == TWO_HANDED and waiting == rules.seats:
        for place in range(2 * DRAWS):
            hidden.stock[place] = promoted(rules.deck, hidden.stock[place])
        return DRAWS
    seat, first, end = dealer, 0, waiting * rules.hand_size
    for _ in range(rules.seats):
        seat = left_of(rules, seat)
        if not hidden.hands[seat]:
            hidden.hands[seat] = promoted(rules.deck, sum(hidden.stock[first:end:waiting]))
            first += 1
    return 0


def next_drawer(dealer: int, draws_left: int) -> int:
    """Who draws next. The dealer draws last."""
    return dealer if draws_left & 1 else 1 - dealer


def top_of_stock(draws_left: int) -> int:
    """The place in the stock of the card that the next seat is shown."""
    return 2 * (DRAWS - draws_left)


def draw_cards(rules: IntRules, hidden: Hidden, seat: int, draws_left: int, choice: int) -> None:
    """Take the top two cards of the stock, keeping one and discarding the other."""
    top = top_of_stock(draws_left)
    first, second = hidden.stock[top], hidden.stock[top + 1]
    hidden.hands[seat] |= first if choice == KEEP else second
    if choice != KEEP or rules.draw_discard == SEEN:
        hidden.discarded[seat] |= second if choice == KEEP else first


def _shuffle(cards: int, hidden: Hidden, key: bytes, number: int) -> None:
    """Put the cards in the stock, shuffled by Fisher-Yates."""
    stock, words = hidden.stock, hidden.words
    # They start in the order of their faces, so that decks of the same cards deal alike.
    fill(stock, SINGLES)
    faces = as_printed(cards)
    size = lowest(~faces)  # Those below the first that is missing are in place already.
    for card in range(size + 1, highest(faces) + 1):
        if has(faces, card):
            stock[size] = SINGLES[card]
            size += 1
    fill(words, block(key, FOR_DEAL, number))
    for i in range(size - 1, 0, -1):
        words[i & 7] = word = (words[i & 7] & LOW_56) * (i + 1)
        j = word >> 56
        stock[i], stock[j] = stock[j], stock[i]
