"""Every trick's winner, every choice of a card, and every way to play the last three tricks."""

import random
from collections import Counter
from itertools import combinations, product
from math import perm

import pytest
from helpers import naive
from helpers.spaces import DECKS, slow_unless

import spadeslib as sp
from spadeslib.rules import deck, tricks
from spadeslib.rules.hand import await_lead, step
from spadeslib.rules.state import HandState, Hidden, copy_for_step
from spadeslib.values.actions import CARD_NUMBERS
from spadeslib.values.rules import int_rules


# Most of these cases belong to no game that is quick to set up, so they go straight to rules/.
def numbers_of(rules):
    numbers = CARD_NUMBERS[int_rules(rules).deck]
    return {str(card): numbers[card._number] for card in rules.cards}


@pytest.mark.parametrize("kind", [slow_unless(kind == DECKS[-1], kind) for kind in DECKS])
@pytest.mark.parametrize("mode", ["cutthroat", slow_unless(False, "partnership")])
def test_the_winner_of_every_ordered_trick(kind, mode):
    rules = sp.Rules(deck=kind, mode=mode)
    options, cards, numbers = int_rules(rules), naive.Deck(rules), numbers_of(rules)
    assert numbers.keys() == cards.suit.keys()
    seats, hidden = rules.seats, Hidden()

    def tricks_from(state, trick):
        """How many tricks begin with these cards. Each is checked as ``step`` finishes it."""
        cases = 0
        for card, number in numbers.items():
            if card not in trick:
                after, longer = copy_for_step(state), (*trick, card)
                step(options, after, hidden, state.turn, number)
                if len(longer) < seats:
                    cases += tricks_from(after, longer)
                    continue
                winner = (state.leader + longer.index(cards.winning_card(longer))) % seats
                assert after.leader == after.turn == winner, longer
                assert after.tricks_won[winner] == 1, longer
                cases += 1
        return cases

    cases = 0
    for card, number in numbers.items():
        state = HandState(live=options.cards, tricks_left=rules.hand_size)
        await_lead(options, state, hidden, number % seats)
        step(options, state, hidden, state.turn, number)
        cases += tricks_from(state, (card,))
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
        options, cards, numbers = int_rules(rules), naive.Deck(rules), numbers_of(rules)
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
            state = HandState(led=suit, broken=broken, tricks_left=rules.hand_size - (not first))
            legal = tricks.legal_cards(options, state, mask)
            expected = naive.legal_cards(rules, cards, hand, led, broken, first)
            assert {card for card in numbers if legal >> numbers[card] & 1} == expected
            cases += 1
    assert cases == 1_592


def leaves(game):
    if game.phase == "scoring":
        return Counter([tuple(trick.winner for trick in game.tricks)])
    return sum((leaves(sp.play(game, card)) for card in sp.legal_plays(game)), Counter())


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("mode", ["partnership", "cutthroat", "two_handed"])
@pytest.mark.parametrize("seed", [slow_unless(seed == 0, seed) for seed in range(10)])
def test_the_whole_tree_of_the_last_three_tricks(deck, mode, seed):
    rng = random.Random(f"{deck} {mode} {seed}")
    for spade_lead, broken, _ in product(["when_broken", "any_time"], [False, True], range(5)):
        rules = sp.Rules(deck=deck, mode=mode, spade_lead=spade_lead)
        cards, seats = naive.Deck(rules), rules.seats
        pack = rng.sample(list(cards.suit), 3 * seats)
        hands, leader = [pack[seat::seats] for seat in range(seats)], rng.randrange(seats)
        game = sp.position(
            rules, hands=hands, bids=[3] * seats, leader=leader, spades_broken=broken,
            tricks_won=[cards.hand_size - 3] + [0] * (seats - 1),
        )  # fmt: skip
        assert leaves(game) == naive.endgame_leaves(rules, cards, hands, leader, broken)
