"""Every line of play in the last three tricks, and every way that the scores can lie."""

import random
from collections import Counter
from itertools import product

import pytest
from helpers import naive
from helpers.spaces import DECKS, slow_unless

import spadeslib as sp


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


def with_points(sheet, points, hand=None):
    """The sheet after a hand that is adjusted to leave exactly these points."""
    rules = sheet.rules
    hand = hand or ([1] * rules.seats, [rules.hand_size] + [0] * (rules.seats - 1))
    unadjusted = sp.score_hand(sheet, *hand).standings
    adjust = [wanted - standing.points for wanted, standing in zip(points, unadjusted, strict=True)]
    return sp.score_hand(sheet, *hand, adjust=adjust)


@pytest.mark.parametrize("mode", ["partnership", "cutthroat", slow_unless(False, "individual")])
@pytest.mark.parametrize("tie_break", ["next_hand", "reach_target"])
@pytest.mark.parametrize("losing_score", [None, -200])
@pytest.mark.parametrize("max_hands", [None, 3, 4])
def test_every_ordering_of_scores_round_the_target_and_the_losing_score(
    mode, tie_break, losing_score, max_hands
):
    rules = sp.Rules(mode=mode, tie_break=tie_break, losing_score=losing_score, max_hands=max_hands)
    for tie in (0, 500, -200):
        # A tie that may make the game due, and then a tie that by itself would not.
        history = [[tie] * rules.sides, [7] * rules.sides]
        sheet = with_points(with_points(sp.ScoreSheet(rules), history[0]), history[1])
        for points in product([-201, -200, -199, 0, 499, 500, 501], repeat=rules.sides):
            after = with_points(sheet, points)
            assert (after.is_over, after.winning_side) == naive.ending(
                rules, [*history, list(points)]
            )


@pytest.mark.parametrize("mode", ["two_handed", "cutthroat", slow_unless(False, "individual")])
@pytest.mark.parametrize("tie_break", ["next_hand", "reach_target"])
@pytest.mark.parametrize("max_hands", [None, 1])
def test_every_choice_of_sides_that_are_out_and_of_a_side_that_concedes(mode, tie_break, max_hands):
    rules = sp.Rules(mode=mode, tie_break=tie_break, max_hands=max_hands, sets_to_lose=2)
    sides = rules.sides
    sheet = sp.ScoreSheet(rules, [sp.Standing(sets=1)] * sides)
    tricks = [rules.hand_size - sides + 1] + [1] * (sides - 1)
    for sets, points in product(product([1, 2], repeat=sides), product([-5, 0, 500], repeat=sides)):
        bids = [rules.hand_size if count == 2 else 1 for count in sets]
        after = with_points(sheet, points, (bids, tricks))
        assert (after.is_over, after.winning_side) == naive.ending(rules, [points], sets)
        for side in range(0 if after.is_over else sides):
            winner = sp.concede(sp.new_game(start=after), side).winning_side
            assert winner == naive.single_leader(rules, points, sets, without=side)
