"""When the game is over, and who has won."""

from collections.abc import Sequence
from typing import NamedTuple

from .options import NEXT_HAND, NO_LIMIT, Options
from .seats import NOBODY


class Verdict(NamedTuple):
    """How the game stands after a hand."""

    is_due: bool
    is_over: bool
    winner: int


UNDECIDED = Verdict(is_due=False, is_over=False, winner=NOBODY)


def judge(rules: Options, points: Sequence[int], hands: int, was_due: bool) -> Verdict:
    """The verdict once ``hands`` hands are on the sheet."""
    due = is_due(rules, points) or (was_due and rules.tie_break == NEXT_HAND)
    leader = sole_leader(rules, points)
    over = (due and leader != NOBODY) or hands == rules.max_hands
    return Verdict(due, over, leader if over else NOBODY)


def is_due(rules: Options, points: Sequence[int]) -> bool:
    """Whether any side has reached the target or fallen to the losing score."""
    for side in range(rules.sides):
        if ends_game(rules, points[side]):
            return True
    return False


def ends_game(rules: Options, points: float) -> bool:
    """Whether a side with these points makes the game due."""
    has_sunk = rules.losing_score != NO_LIMIT and points <= rules.losing_score
    return points >= rules.target or has_sunk


def sole_leader(rules: Options, points: Sequence[int]) -> int:
    """The side with more points than every other, or nobody."""
    leader = 0
    top = points[0]
    for side in range(1, rules.sides):
        if points[side] > top:
            leader = side
            top = points[side]
        elif points[side] == top:
            leader = NOBODY
    return leader
