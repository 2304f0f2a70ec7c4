"""When the game is over, why, and who has won."""

from .options import NEXT_HAND, NO_LIMIT, IntRules
from .seats import NOBODY
from .state import (
    CONCEDED,
    LOSING_SCORE,
    MAX_HANDS,
    NOT_CALLED,
    NOT_DUE,
    SETS,
    TARGET,
    TIME,
    Scoreboard,
)

NEVER_OUT = 1_000_000


def judge(rules: IntRules, standings: Scoreboard) -> None:
    """Decide, after a hand is scored, whether the score ends the game."""
    ending = TIME if NOT_CALLED < standings.time_called_at <= standings.hands else NOT_DUE
    for side in range(rules.sides):
        if sets_left(rules, standings, side) <= 0:
            ending = SETS
        elif ends_game(rules, standings.points[side]):
            ending = min(ending, TARGET if standings.points[side] > 0 else LOSING_SCORE)
    is_still_due = standings.ending == TIME or (
        standings.ending != NOT_DUE and rules.tie_break == NEXT_HAND
    )
    if is_still_due and ending != SETS:  # Sets come first, as they change who can win.
        ending = standings.ending
    if standings.hands == rules.max_hands:
        end_game(standings, min(ending, MAX_HANDS), sole_leader(rules, standings))
    else:
        _end_if_led(rules, standings, ending)


def _end_if_led(rules: IntRules, standings: Scoreboard, ending: int) -> None:
    standings.ending = ending
    leader = NOBODY if ending == NOT_DUE else sole_leader(rules, standings)
    if leader != NOBODY:
        end_game(standings, ending, leader)


def end_game(standings: Scoreboard, ending: int, winner: int) -> None:
    """End the game for this reason. In a draw the winner is nobody."""
    standings.is_over, standings.ending, standings.winner = True, ending, winner


def concede(rules: IntRules, standings: Scoreboard, side: int) -> None:
    """End the game in favour of the leader among the other sides."""
    standings.conceded = side
    end_game(standings, CONCEDED, sole_leader(rules, standings))


def call_time(rules: IntRules, standings: Scoreboard, hands: int) -> None:
    """Make the game due from when so many hands are scored, which may be now."""
    standings.time_called_at = hands
    if hands == standings.hands:
        _end_if_led(rules, standings, min(standings.ending, TIME))


def count_set(rules: IntRules, standings: Scoreboard, side: int, is_set: bool) -> None:
    """Count whether a side was set in a hand, as far as the rules have a limit."""
    standings.sets[side] += is_set and rules.sets_to_lose != NO_LIMIT
    if is_set:
        standings.sets_in_a_row[side] += rules.sets_in_a_row_to_lose != NO_LIMIT
    elif standings.sets_in_a_row[side] < rules.sets_in_a_row_to_lose:
        standings.sets_in_a_row[side] = 0


def limits_sets(rules: IntRules) -> bool:
    """Whether sets can put a side out."""
    return rules.sets_to_lose != NO_LIMIT or rules.sets_in_a_row_to_lose != NO_LIMIT


def sets_left(rules: IntRules, standings: Scoreboard, side: int) -> int:
    """How many sets in a row from now would put the side out. At 0 or less, it is out."""
    left = NEVER_OUT
    if rules.sets_to_lose != NO_LIMIT:
        left = rules.sets_to_lose - standings.sets[side]
    if rules.sets_in_a_row_to_lose != NO_LIMIT:
        left = min(left, rules.sets_in_a_row_to_lose - standings.sets_in_a_row[side])
    return left


def ends_game(rules: IntRules, points: float) -> bool:
    """Whether these points reach the target or the losing score."""
    has_sunk = rules.losing_score != NO_LIMIT and points <= rules.losing_score
    return points >= rules.target or has_sunk


def sole_leader(rules: IntRules, standings: Scoreboard) -> int:
    """The side with more points than every other, or nobody.

    A side that has conceded is passed over, and so is one that is out, unless all are.
    """
    leader, top = NOBODY, (-1, 0)
    for side in range(rules.sides):
        rank = (int(sets_left(rules, standings, side) > 0), standings.points[side])
        if side != standings.conceded and rank >= top:
            leader, top = NOBODY if rank == top else side, rank
    return leader
