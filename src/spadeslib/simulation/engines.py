"""Playing a batch of games: by the bulk loop, compiled or not, or by the public functions."""

from collections.abc import Sequence
from typing import TypeAlias

from ..bots.seating import player_kinds
from ..game.conversions import number_of
from ..game.game import Game, hand_logs
from ..game.internal import options_in, state_of
from ..game.log import Scoring
from ..rules import ending
from ..rules.bidding import NO_BID
from ..rules.options import Options
from ..rules.scoring import bids_itself
from ..rules.seats import MOST_SEATS
from ..rules.seeds import seed_key
from ..rules.state import HandState, Hidden, Standings
from ..strategy import counts
from ..strategy.bulk import NO_RULING, RESULT_WIDTH, BatchPlan, play_games
from ..strategy.players import Players
from ..variants.options import options_of
from .experiments import Experiment
from .totals import Totals, sum_rotations

Rows: TypeAlias = list[list[int]]
# A hand's bids and tricks by seat, as numbers, and its adjustments by side.
Tally: TypeAlias = tuple[Sequence[int], Sequence[int], Sequence[int]]


def total_games(experiments: Sequence[Experiment], compiled: bool, numbers: range) -> Totals:
    """The totals of these games. A sample has each experiment's columns in turn."""
    size = experiments[0].rotations
    if compiled:
        from ..compiled import games

        tables = [games.play_games(*_bulk_args(e, numbers))[0] for e in experiments]
        sums, products = games.sums_and_products(tables, size)
        return Totals(len(numbers) // size, tuple(sums), tuple(map(tuple, products)))
    each = [sum_rotations(count_games(e, False, numbers), size) for e in experiments]
    return Totals.of([[n for row in rows for n in row] for rows in zip(*each, strict=True)])


def count_games(experiment: Experiment, compiled: bool, numbers: range) -> Rows:
    """The row of counts for each of these games."""
    if experiment.runs_in_bulk:
        return _play_in_bulk(experiment, compiled, numbers)[0]
    return [_counts_of(experiment.play(number), experiment.rotation(number)) for number in numbers]


def log_games(experiment: Experiment, compiled: bool, numbers: range) -> list[list[Tally]]:
    """The hands of each of these games."""
    if experiment.runs_in_bulk:
        return [_logged_hands(experiment, compiled, number) for number in numbers]
    return [_tallies(experiment.play(number)) for number in numbers]


def _bulk_args(experiment: Experiment, numbers: range) -> tuple[Options, BatchPlan, bytes, int]:
    kinds = player_kinds(experiment.bots)
    plan = BatchPlan(numbers.start, experiment.rotations, experiment.abandon_after, kinds)
    return options_of(experiment.rules), plan, seed_key(experiment.seed), len(numbers)


def _play_in_bulk(experiment: Experiment, compiled: bool, numbers: range) -> tuple[Rows, list[int]]:
    options, plan, key, count = _bulk_args(experiment, numbers)
    if compiled:
        from ..compiled import games

        table, logged = games.play_games(options, plan, key, count)
        return table.tolist(), logged.tolist()
    rows = [[0] * counts.row_length(options) for _ in numbers]
    results, leaders = [0] * RESULT_WIDTH * plan.abandon_after, [0] * plan.abandon_after
    play_games(options, plan, key, rows, results, HandState(), Hidden(), Players(), leaders)
    return rows, results


def _logged_hands(experiment: Experiment, compiled: bool, number: int) -> list[Tally]:
    (row,), log = _play_in_bulk(experiment, compiled, range(number, number + 1))
    seats = experiment.rules.seats
    return [
        (log[at : at + seats], log[at + MOST_SEATS : at + MOST_SEATS + seats], NO_RULING)
        for at in range(0, RESULT_WIDTH * row[counts.HANDS], RESULT_WIDTH)
    ]


def _tallies(game: Game) -> list[Tally]:
    options, rows = options_in(game), game.sheet.rows
    bids = [[number_of(options, bid) for bid in row.bids] for row in rows]
    if bids_itself(options, Standings()):
        bids[0] = [NO_BID] * options.seats
    return [
        (made, row.tricks_won, [side.adjustment_points for side in row.sides])
        for made, row in zip(bids, rows, strict=True)
    ]


def _counts_of(game: Game, rotation: int) -> list[int]:
    options, end = options_in(game), state_of(game).standings
    logs = [log for log in hand_logs(game) if isinstance(log.entries[-1], Scoring)]
    row = [0] * counts.row_length(options)
    for log, (bids, tricks, adjust) in zip(logs, _tallies(game), strict=True):
        state = HandState(log.standings, bids=[*bids], tricks_won=[*tricks])
        counts.count_hand(options, row, rotation, state)
        for side, points in enumerate(adjust):
            entrant = counts.unrotated(side, rotation, options.sides)
            row[counts.entrant_column(options, entrant, counts.POINTS)] += points
    leaders = [ending.sole_leader(options, s) for s in (*(log.standings for log in logs[1:]), end)]
    counts.count_ending(options, row, rotation, logs[0].dealer, end, leaders)
    return row
