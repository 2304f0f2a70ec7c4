"""Hands played by an outside engine, move for move."""

import random

import pytest

import spadeslib as sp

pyspiel = pytest.importorskip("pyspiel")

RULES = sp.Rules(double_nil=False, failed_nil_tricks="contract", max_team_bid=13)
CARDS = [sp.Card.parse(rank + suit) for suit in "CDHS" for rank in "23456789TJQKA"]
ACTIONS = [*CARDS, *map(sp.Bid, range(14))]


def dealt_alike(state, rng):
    hands = [[], [], [], []]
    for place, card in enumerate(rng.sample(range(52), 52)):
        state.apply_action(card)
        hands[place % 4].append(CARDS[card])
    return sp.deal(sp.new_game(RULES, seed=0, dealer=3), hands)


def test_two_thousand_random_hands_agree_in_turn_legal_moves_and_score():
    peer, rng = pyspiel.load_game("spades"), random.Random(1)
    spade_leads_withheld = 0
    for _ in range(2000):
        state = peer.new_initial_state()
        game = dealt_alike(state, rng)
        while not state.is_terminal():
            assert game.turn == state.current_player()
            ours = set(sp.legal_actions(game))
            if game.phase == "playing" and not game.trick and game.spades_broken:
                # The one difference: OpenSpiel 2.0.2 never lets a mixed hand lead a spade.
                assert ours == set(game.hands[game.turn])
                plain = {card for card in ours if card.suit != "spades"}
                spade_leads_withheld += set() < plain < ours
                ours = plain or ours
            assert ours == {ACTIONS[action] for action in state.legal_actions()}
            action = rng.choice(state.legal_actions())
            state.apply_action(action)
            game = sp.apply(game, ACTIONS[action])
        points = [standing.points for standing in sp.score(game).sheet.standings]
        assert points == state.returns()[:2]
    assert spade_leads_withheld > 1000
