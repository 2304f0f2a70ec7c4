"""The cards in use, asked of ``rules/`` itself, since ``Rules`` remembers its answers."""

import pytest

import spadeslib as sp
from spadeslib.rules import deck, options, seats
from spadeslib.values.cards import CARDS, card_set


@pytest.mark.parametrize(
    ("mode", "kind", "twos", "left_out"),
    [
        (options.CUTTHROAT, options.STANDARD, "hearts_diamonds", "BJ LJ 2C"),
        (options.CUTTHROAT, options.JOKERS, "hearts_clubs", ""),
        (options.PARTNERSHIP, options.JOKERS, "hearts_diamonds", "2H 2D"),
        (options.PARTNERSHIP, options.JOKER_DEUCE, "hearts_clubs", "2H 2C"),
        (options.TWO_HANDED, options.JOKERS, "diamonds_clubs", "2D 2C"),
        (options.TWO_HANDED, options.STANDARD, "diamonds_clubs", "BJ LJ"),
        (options.PARTNERSHIP, options.JOKER_DEUCE_DEUCE, "diamonds_clubs", "2H 2C"),
    ],
)
def test_the_cards_left_out(mode, kind, twos, left_out):
    removed = sp.OPTIONS["removed_twos"].choices.index(twos)
    in_use = card_set(deck.cards_in_use(kind, seats.seat_count(mode), removed))
    assert sp.CardSet(CARDS) - in_use == sp.CardSet(left_out)
