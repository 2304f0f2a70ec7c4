"""What a simulation counts in one game: a row of integers, filled alike by both engines.

An entrant is the bots that the caller gave for one side. Rotation moves it round the table.
"""

from collections.abc import MutableSequence, Sequence

from ..rules.bidding import DOUBLE_NIL, NIL, NO_BID, is_thrown_in
from ..rules.bonuses import bonus_points, times_earned
from ..rules.ending import sole_leader
from ..rules.hand import settle
from ..rules.options import IntRules
from ..rules.scoring import Score, total_points
from ..rules.seats import NOBODY, side_of
from ..rules.state import NOT_DUE, HandState, Scoreboard

GAMES, HANDS, DRAWS, UNFINISHED, DEALER_WINS, HALFWAY_LEADS, HALFWAY_WINS, THROWN_IN = range(8)
# Then comes a column for each ending.
ENDED_BY = 8
GAME_COLUMNS = ENDED_BY + NOT_DUE

# Each entrant has these, followed by its wins under each first dealer, and then its bonuses.
WINS, POINTS, CONTRACTS, SETS, BAGS, BAG_PENALTIES = range(6)
NILS, NILS_MADE, DOUBLE_NILS, DOUBLE_NILS_MADE, WINS_BY_DEALER = range(6, 11)


def entrant_column(rules: IntRules, entrant: int, column: int) -> int:
    """Where one of an entrant's counts lies in the row."""
    return GAME_COLUMNS + entrant * bonus_column(rules, rules.bonus_count) + column


def bonus_column(rules: IntRules, number: int) -> int:
    """Which of an entrant's counts is how often it earned a bonus."""
    return WINS_BY_DEALER + rules.seats + number


def row_length(rules: IntRules) -> int:
    """How many counts a game has."""
    return entrant_column(rules, rules.sides, 0)


def unrotated(place: int, rotation: int, places: int) -> int:
    """Where the bots at this seat or side sit when there is no rotation."""
    return place - rotation if place >= rotation else place - rotation + places


def settle_and_count(
    rules: IntRules,
    row: MutableSequence[int],
    rotation: int,
    state: HandState,
    scores: Sequence[Score],
    earned: Sequence[int],
    adjust: Sequence[int],
) -> int:
    """Settle a finished hand and count it. The result is the sole leader after it."""
    row[THROWN_IN] += is_thrown_in(rules, state.bids)
    for side in range(rules.sides):
        score = scores[side]
        first = entrant_column(rules, unrotated(side, rotation, rules.sides), 0)
        row[first + POINTS] += (
            total_points(score) + bonus_points(rules, earned[side]) + adjust[side]
        )
        for number in range(rules.bonus_count):
            row[first + bonus_column(rules, number)] += times_earned(earned[side], number)
        row[first + CONTRACTS] += score.contract > 0 and state.bids[side] != NO_BID
        row[first + SETS] += score.is_set
        row[first + BAGS] += score.new_bags
        row[first + BAG_PENALTIES] += score.penalties
        for seat in range(side, rules.seats, rules.sides):
            bid, made = state.bids[seat], state.tricks_won[seat] == 0
            row[first + NILS] += bid == NIL
            row[first + NILS_MADE] += bid == NIL and made
            row[first + DOUBLE_NILS] += bid == DOUBLE_NIL
            row[first + DOUBLE_NILS_MADE] += bid == DOUBLE_NIL and made
    settle(rules, state, scores, earned, adjust)
    return sole_leader(rules, state.standings)


def count_ending(
    rules: IntRules,
    row: MutableSequence[int],
    rotation: int,
    first_dealer: int,
    standings: Scoreboard,
    hands: int,
    leaders: Sequence[int],
) -> None:
    """Count how the game ended. ``leaders`` has the sole leader after each of its ``hands``."""
    winner = standings.winner
    row[GAMES] = 1
    row[HANDS] = hands
    row[UNFINISHED] = int(not standings.is_over)
    row[DRAWS] = int(standings.is_over and winner == NOBODY)
    if standings.is_over:
        row[ENDED_BY + standings.ending] = 1
    if winner == NOBODY:
        return
    first = entrant_column(rules, unrotated(winner, rotation, rules.sides), 0)
    row[first + WINS] = 1
    row[first + WINS_BY_DEALER + unrotated(first_dealer, rotation, rules.seats)] = 1
    row[DEALER_WINS] = int(winner == side_of(rules, first_dealer))
    if hands > 1 and leaders[hands // 2 - 1] != NOBODY:
        row[HALFWAY_LEADS] = 1
        row[HALFWAY_WINS] = int(leaders[hands // 2 - 1] == winner)
