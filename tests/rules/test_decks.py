"""The cards in use, asked of ``rules/`` itself, since ``Rules`` remembers its answers."""

import pytest

import spadeslib as sp
from spadeslib.cards import CARDS, card_set
from spadeslib.rules import deck, options, seats


@pytest.mark.parametrize(
    ("mode", "kind", "left_out"),
    [
        (options.CUTTHROAT, options.STANDARD, "BJ LJ 2C"),
        (options.PARTNERSHIP, options.JOKERS, "2H 2D"),
        (options.PARTNERSHIP, options.JOKER_DEUCE_DEUCE, "2H 2C"),
    ],
)
def test_the_cards_left_out(mode, kind, left_out):
    in_use = card_set(deck.cards_in_use(kind, seats.seat_count(mode)))
    assert sp.CardSet(CARDS) - in_use == sp.CardSet(left_out)
