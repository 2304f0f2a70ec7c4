"""Every trick's winner, and every situation in which a card is chosen.

These go straight to the kernel, as most of the cases belong to no game that is quick to set up.
"""

from itertools import combinations, permutations, product
from math import perm

import pytest
from support import naive
from support.spaces import DECKS, slow_unless

import spadeslib as sp
from spadeslib.game.legal import CARD_NUMBERS
from spadeslib.kernel import deck, tricks
from spadeslib.rules.options import kernel_options


def numbers_of(rules):
    numbers = CARD_NUMBERS[kernel_options(rules).deck]
    return {str(card): numbers[card._number] for card in rules.cards}


@pytest.mark.parametrize("kind", DECKS)
@pytest.mark.parametrize("mode", ["cutthroat", slow_unless(False, "partnership")])
def test_the_winner_of_every_ordered_trick(kind, mode):
    rules = sp.Rules(deck=kind, mode=mode)
    options, cards, numbers = kernel_options(rules), naive.Deck(rules), numbers_of(rules)
    assert numbers.keys() == cards.suit.keys()
    seats, cases = rules.seats, 0
    orders = zip(permutations(numbers, seats), permutations(numbers.values(), seats), strict=True)
    for cases, (trick, as_numbers) in enumerate(orders, 1):
        leader = cases % seats
        expected = (leader + trick.index(cards.winning_card(trick))) % seats
        assert tricks.trick_winner(options, leader, as_numbers) == expected, trick
    assert cases == perm(len(numbers), seats)


@pytest.mark.parametrize("kind", DECKS)
@pytest.mark.parametrize("mode", ["cutthroat", "partnership"])
def test_the_legal_cards_in_every_situation(kind, mode):
    holdings = [held for size in range(1, 5) for held in combinations("SHDC", size)]
    cases = 0
    for spade_lead, first_trick in product(
        ["when_broken", "any_time"], ["free", "no_spades", "lowest_club"]
    ):
        rules = sp.Rules(deck=kind, mode=mode, spade_lead=spade_lead, first_trick=first_trick)
        options, cards, numbers = kernel_options(rules), naive.Deck(rules), numbers_of(rules)
        for held, led, broken, first in product(
            holdings, [None, *"SHDC"], [False, True], [False, True]
        ):
            if first and first_trick == "lowest_club" and "C" not in (led or held):
                continue  # that trick always opens with a club
            hand = [
                card for suit in held for card in cards.suits[suit][:4] + cards.suits[suit][-2:]
            ]
            suit = deck.SAME_SUIT[numbers[cards.suits[led][5]]] if led else deck.NOT_LED
            mask = sum(1 << numbers[card] for card in hand)
            legal = tricks.legal_cards(options, mask, suit, broken, first)
            expected = naive.legal_cards(rules, cards, hand, led, broken, first)
            assert {card for card in numbers if legal >> numbers[card] & 1} == expected
            cases += 1
    assert cases == 1_592
