"""Whether the game is over and who has won, for every way that the scores can lie."""

from itertools import product

import pytest
from helpers import naive
from helpers.spaces import slow_unless

import spadeslib as sp
from spadeslib.rules.ending import limits_sets
from spadeslib.values.rules import int_rules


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
            assert (after.ending, after.winning_side) == naive.ending(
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
        assert (after.ending, after.winning_side) == naive.ending(rules, [points], sets)
        for side in range(0 if after.is_over else sides):
            winner = sp.concede(sp.new_game(start=after), side).winning_side
            assert winner == naive.single_leader(rules, points, sets, without=side)


@pytest.mark.parametrize(("in_all", "in_a_row"), list(product([None, 2], repeat=2)))
def test_either_limit_on_sets_can_put_a_side_out(in_all, in_a_row):
    rules = sp.Rules(sets_to_lose=in_all, sets_in_a_row_to_lose=in_a_row)
    assert limits_sets(int_rules(rules)) == bool(in_all or in_a_row)
