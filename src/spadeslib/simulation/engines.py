"""Playing a batch of games: compiled, in the plain kernel, or through the public functions."""

from collections.abc import Sequence
from typing import TypeAlias

from ..bots.seating import kernel_kinds
from ..game.state import Game
from ..kernel import bits, ending, tallies
from ..kernel.moves import Hidden
from ..kernel.options import Options
from ..kernel.players import Players
from ..kernel.seeds import seed_key
from ..kernel.sight import MOST_SEATS, Sight
from ..kernel.whole_games import LOG_WIDTH, Plan, play_games
from ..rules.options import kernel_options
from .experiments import Experiment
from .totals import Totals, grouped

Rows: TypeAlias = list[list[int]]
# A hand's bids and tricks by seat, in the kernel's terms.
Tally: TypeAlias = tuple[Sequence[int], Sequence[int]]


def total_games(experiments: Sequence[Experiment], compiled: bool, numbers: range) -> Totals:
    """The totals of these games. Experiments on the same deals lie side by side in each sample."""
    size = experiments[0].rotations
    if compiled:
        from ..compiled import games

        tables = [games.play_games(*_order(e, numbers))[0] for e in experiments]
        sums, products = games.sums_and_products(tables, size)
        return Totals(len(numbers) // size, tuple(sums), tuple(map(tuple, products)))
    each = [grouped(count_games(experiment, False, numbers), size) for experiment in experiments]
    return Totals.of([[n for row in rows for n in row] for rows in zip(*each, strict=True)])


def count_games(experiment: Experiment, compiled: bool, numbers: range) -> Rows:
    """The row of counts for each of these games."""
    if kernel_kinds(experiment.bots):
        return _in_kernel(experiment, compiled, numbers)[0]
    return [_counts_of(experiment.play(number), experiment.rotation(number)) for number in numbers]


def log_games(experiment: Experiment, compiled: bool, numbers: range) -> list[list[Tally]]:
    """The hands of each of these games."""
    if kernel_kinds(experiment.bots):
        return [_logged_hands(experiment, compiled, number) for number in numbers]
    sheets = (experiment.play(number).sheet for number in numbers)
    return [[(row._bids, row.tricks_won) for row in sheet.rows] for sheet in sheets]


def _order(experiment: Experiment, numbers: range) -> tuple[Options, Plan, bytes, int]:
    kinds = kernel_kinds(experiment.bots)
    plan = Plan(numbers.start, experiment.rotations, experiment.abandon_after, kinds)
    return kernel_options(experiment.rules), plan, seed_key(experiment.seed), len(numbers)


def _in_kernel(experiment: Experiment, compiled: bool, numbers: range) -> tuple[Rows, list[int]]:
    options, plan, key, count = _order(experiment, numbers)
    if compiled:
        from ..compiled import games

        table, logged = games.play_games(options, plan, key, count)
        return table.tolist(), logged.tolist()
    rows = [[0] * tallies.row_length(options) for _ in numbers]
    log, leaders = [0] * LOG_WIDTH * plan.abandon_after, [0] * plan.abandon_after
    pack = [0] * bits.count(options.cards)
    play_games(options, plan, key, rows, log, Sight(), Hidden(), Players(), pack, [0] * 8, leaders)
    return rows, log


def _logged_hands(experiment: Experiment, compiled: bool, number: int) -> list[Tally]:
    (row,), log = _in_kernel(experiment, compiled, range(number, number + 1))
    seats = experiment.rules.seats
    return [
        (log[at : at + seats], log[at + MOST_SEATS : at + MOST_SEATS + seats])
        for at in range(0, LOG_WIDTH * row[tallies.HANDS], LOG_WIDTH)
    ]


def _counts_of(game: Game, rotation: int) -> list[int]:
    options, sheet = game._table.options, game.sheet
    row = [0] * tallies.row_length(options)
    for hand in sheet.rows:
        for side, score in enumerate(hand._scores):
            tallies.tally_side(options, row, rotation, side, hand._bids, hand.tricks_won, score)
    leaders = [ending.sole_leader(options, hand._points) for hand in sheet.rows]
    first_dealer = game._secrets.past[0].dealer
    verdict = sheet._progress.verdict
    tallies.tally_ending(options, row, rotation, first_dealer, verdict, leaders, len(leaders))
    return row
