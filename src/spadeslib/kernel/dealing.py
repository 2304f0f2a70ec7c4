"""The deal."""

from collections.abc import MutableSequence

from .chance import shuffle
from .deck import SINGLES, as_printed, promoted
from .options import Options
from .seats import left_of


def lay_out(cards: int, pack: MutableSequence[int]) -> None:
    """Put the cards in the order that a shuffle starts from, each as a set of one.

    They go by face, so that decks of the same cards deal alike however they rank them.
    """
    faces = as_printed(cards)
    size = 0
    for card in SINGLES:
        if faces & card:
            pack[size] = card
            size += 1


def deal_hands(
    rules: Options,
    dealer: int,
    hands: MutableSequence[int],
    pack: MutableSequence[int],
    words: MutableSequence[int],
) -> None:
    """Shuffle the pack, and deal it round the seats that have no cards."""
    shuffle(pack, words)
    waiting = len(pack) // rules.hand_size
    seat = dealer
    first_card = 0
    for _ in range(rules.seats):
        seat = left_of(rules, seat)
        if not hands[seat]:
            hands[seat] = promoted(rules.deck, sum(pack[first_card::waiting]))
            first_card += 1
