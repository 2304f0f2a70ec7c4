"""What a simulation counts in one game: a row of integers, filled alike by both engines.

An entrant is the bots given for one side. With rotation it sits at another side of the table.
"""

from collections.abc import MutableSequence, Sequence

from ..rules.bidding import DOUBLE_NIL, NIL, contract_of
from ..rules.options import Options
from ..rules.scoring import score_side, total_points
from ..rules.seats import NOBODY, side_of
from ..rules.state import HandState, Standings

GAMES, HANDS, DRAWS, UNFINISHED, DEALER_WINS, HALFWAY_LEADS, HALFWAY_WINS = range(7)
GAME_COLUMNS = 7

# Each entrant has these, followed by its wins under each first dealer.
WINS, POINTS, CONTRACTS, SETS, BAGS, BAG_PENALTIES = range(6)
NILS, NILS_MADE, DOUBLE_NILS, DOUBLE_NILS_MADE, WINS_BY_DEALER = range(6, 11)


def entrant_column(rules: Options, entrant: int, column: int) -> int:
    """Where one of an entrant's counts lies in the row."""
    return GAME_COLUMNS + entrant * (WINS_BY_DEALER + rules.seats) + column


def row_length(rules: Options) -> int:
    """How many counts a game has."""
    return entrant_column(rules, rules.sides, 0)


def unrotated(place: int, rotation: int, places: int) -> int:
    """The seat or side that the bots now at this one were given for."""
    return place - rotation if place >= rotation else place - rotation + places


def count_hand(
    rules: Options,
    row: MutableSequence[int],
    rotation: int,
    state: HandState,
    adjust: Sequence[int],
) -> None:
    """Count a finished hand, before it is settled."""
    for side in range(rules.sides):
        score = score_side(rules, state, side, 0)
        first = entrant_column(rules, unrotated(side, rotation, rules.sides), 0)
        row[first + POINTS] += total_points(score) + adjust[side]
        row[first + CONTRACTS] += contract_of(rules, state.bids, side) > 0
        row[first + SETS] += score.is_set
        row[first + BAGS] += score.new_bags
        row[first + BAG_PENALTIES] += score.penalties
        for seat in range(side, rules.seats, rules.sides):
            bid, made = state.bids[seat], state.tricks_won[seat] == 0
            row[first + NILS] += bid == NIL
            row[first + NILS_MADE] += bid == NIL and made
            row[first + DOUBLE_NILS] += bid == DOUBLE_NIL
            row[first + DOUBLE_NILS_MADE] += bid == DOUBLE_NIL and made


def count_ending(
    rules: Options,
    row: MutableSequence[int],
    rotation: int,
    first_dealer: int,
    standings: Standings,
    leaders: Sequence[int],
) -> None:
    """Count how the game ended. ``leaders`` holds the sole leader after each hand."""
    hands, winner = standings.hands, standings.winner
    row[GAMES] = 1
    row[HANDS] = hands
    row[UNFINISHED] = int(not standings.is_over)
    row[DRAWS] = int(standings.is_over and winner == NOBODY)
    if winner == NOBODY:
        return
    first = entrant_column(rules, unrotated(winner, rotation, rules.sides), 0)
    row[first + WINS] = 1
    row[first + WINS_BY_DEALER + unrotated(first_dealer, rotation, rules.seats)] = 1
    row[DEALER_WINS] = int(winner == side_of(rules, first_dealer))
    if hands > 1 and leaders[hands // 2 - 1] != NOBODY:
        row[HALFWAY_LEADS] = 1
        row[HALFWAY_WINS] = int(leaders[hands // 2 - 1] == winner)
