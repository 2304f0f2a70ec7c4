"""Running a simulation."""

from functools import reduce
from operator import add

from ..bots.seating import Bots
from ..rules.presets import RulesLike
from .estimates import Totals, grouped
from .experiments import planned
from .python_engine import tally_games
from .summaries import Summary, summarised


def simulate(
    rules: RulesLike,
    bots: Bots,
    *,
    games: int,
    seed: int,
    rotate: bool = False,
    abandon_after: int = 200,
) -> Summary:
    """Play many games and sum them up."""
    experiment = planned(rules, bots, games, seed, rotate, abandon_after)
    size = 16 * experiment.rotations
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    rows = (grouped(tally_games(experiment, batch), experiment.rotations) for batch in batches)
    return summarised(experiment, reduce(add, map(Totals.of, rows)))
