"""When the game is over, and who has won."""

from .options import NEXT_HAND, NO_LIMIT, Options
from .seats import NOBODY
from .state import Standings


def judge(rules: Options, standings: Standings) -> None:
    """Decide, after a hand is scored, whether the game is due to end and whether it does."""
    due = standings.is_due and rules.tie_break == NEXT_HAND
    for side in range(rules.sides):
        due |= ends_game(rules, standings.points[side])
    leader = sole_leader(rules, standings)
    standings.is_due = due
    standings.is_over = (due and leader != NOBODY) or standings.hands == rules.max_hands
    standings.winner = leader if standings.is_over else NOBODY


def ends_game(rules: Options, points: float) -> bool:
    """Whether a side with these points makes the game due."""
    has_sunk = rules.losing_score != NO_LIMIT and points <= rules.losing_score
    return points >= rules.target or has_sunk


def sole_leader(rules: Options, standings: Standings) -> int:
    """The side with more points than every other, or nobody."""
    leader, top = 0, standings.points[0]
    for side in range(1, rules.sides):
        if standings.points[side] > top:
            leader, top = side, standings.points[side]
        elif standings.points[side] == top:
            leader = NOBODY
    return leader
