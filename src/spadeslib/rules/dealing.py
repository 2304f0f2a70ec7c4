"""The shuffle and the deal. The deals of a seed depend on every detail here."""

from .deck import SINGLES, as_printed, promoted
from .options import Options
from .seats import left_of
from .seeds import FOR_DEAL, LOW_56, block
from .state import Hidden


def deal_cards(rules: Options, dealer: int, hidden: Hidden, key: bytes, number: int) -> None:
    """Shuffle the cards that nobody holds, and deal them round the seats that have none."""
    cards, waiting = rules.cards, 0
    for seat in range(rules.seats):
        cards -= hidden.hands[seat]
        waiting += hidden.hands[seat] == 0
    if waiting == 0:
        return
    size = _shuffle(cards, hidden, key, number)
    seat, first = dealer, 0
    for _ in range(rules.seats):
        seat = left_of(rules, seat)
        if not hidden.hands[seat]:
            hidden.hands[seat] = promoted(rules.deck, sum(hidden.stock[first:size:waiting]))
            first += 1


def _shuffle(cards: int, hidden: Hidden, key: bytes, number: int) -> int:
    """Put the cards in the stock, shuffled by Fisher-Yates, and return how many there are."""
    stock, words = hidden.stock, hidden.words
    # They start in the order of their faces, so that decks of the same cards deal alike.
    faces, size = as_printed(cards), 0
    for card in SINGLES:
        if faces & card:
            stock[size] = card
            size += 1
    for index, word in enumerate(block(key, FOR_DEAL, number)):
        words[index] = word
    for i in range(size - 1, 0, -1):
        word = (words[i & 7] & LOW_56) * (i + 1)
        words[i & 7] = word
        j = word >> 56
        stock[i], stock[j] = stock[j], stock[i]
    return size
