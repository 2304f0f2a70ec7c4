"""When the game is over, and who has won."""

from .options import NEXT_HAND, NO_LIMIT, IntRules
from .seats import NOBODY
from .state import Standings


def judge(rules: IntRules, standings: Standings, outright_winner: int) -> None:
    """Decide, after a hand is scored, whether the game ends. A Boston may have won it outright."""
    due = standings.is_due and rules.tie_break == NEXT_HAND
    for side in range(rules.sides):
        due |= ends_game(rules, standings.points[side]) or is_out(rules, standings.sets[side])
    leader = sole_leader(rules, standings)
    standings.won_by_boston = outright_winner != NOBODY
    if standings.won_by_boston:
        due, leader = True, outright_winner
    standings.is_due = due
    standings.is_over = (due and leader != NOBODY) or standings.hands == rules.max_hands
    standings.winner = leader if standings.is_over else NOBODY


def concede(rules: IntRules, standings: Standings, side: int) -> None:
    """End the game in favour of the leader among the other sides."""
    standings.conceded, standings.is_over = side, True
    standings.winner = sole_leader(rules, standings)


def is_out(rules: IntRules, sets: int) -> bool:
    """Whether a side has been set too often."""
    return rules.sets_to_lose != NO_LIMIT and sets >= rules.sets_to_lose


def ends_game(rules: IntRules, points: float) -> bool:
    """Whether these points reach the target or the losing score."""
    has_sunk = rules.losing_score != NO_LIMIT and points <= rules.losing_score
    return points >= rules.target or has_sunk


def sole_leader(rules: IntRules, standings: Standings) -> int:
    """The side with more points than every other, or nobody.

    A side that has conceded is passed over, and so is one that is out, unless all are.
    """
    leader, top = NOBODY, (-1, 0)
    for side in range(rules.sides):
        rank = (int(not is_out(rules, standings.sets[side])), standings.points[side])
        if side != standings.conceded and rank >= top:
            leader, top = NOBODY if rank == top else side, rank
    return leader
