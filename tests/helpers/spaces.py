"""The axes of the spaces that are enumerated."""

import pytest

import spadeslib as sp

DECKS = ["standard", "jokers", "joker_deuce", "joker_deuce_deuce"]
MODES = ["partnership", "individual", "cutthroat", "two_handed"]

# Every card and bid in the naive rules' terms, and some that no game allows.
EVERY_CARD = [str(card) for card in sp.Rules().cards | "BJ LJ"]
EVERY_BID = [*range(1, 20), -1, "nil", "double nil", "zero", *(f"blind {n}" for n in range(1, 19))]
EVERY_ACTION = ["look", "misdeal", "keep", "discard", *EVERY_BID, *EVERY_CARD]


def slow_unless(quick, *values):
    """A test's parameters, left to the long run unless they are among the quick ones."""
    return pytest.param(*values, marks=[] if quick else [pytest.mark.slow])


def plain(actions):
    """Actions in the naive rules' terms."""
    return {int(text) if text.isdigit() else text for text in map(str, actions)}
