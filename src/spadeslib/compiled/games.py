"""Whole games, compiled."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..kernel import bits, tallies, whole_games
from ..kernel.moves import Hidden
from ..kernel.options import Options
from ..kernel.players import Players
from ..kernel.sight import Sight
from ..kernel.whole_games import LOG_WIDTH, Plan
from . import jit
from .hashing import as_words
from .records import as_record

Integers: TypeAlias = NDArray[np.int64]


def is_ready() -> bool:
    """Whether games can be played without compiling first."""
    return jit.is_ready(whole_games.play_games)


def play_games(options: Options, plan: Plan, key: bytes, games: int) -> tuple[Integers, Integers]:
    """The row of counts for each game, and the log of the last."""
    rows = np.zeros((games, tallies.row_length(options)), np.int64)
    sizes = (LOG_WIDTH * plan.abandon_after, bits.count(options.cards), 8, plan.abandon_after)
    log, *scratch = (np.zeros(size, np.int64) for size in sizes)
    room = map(as_record, (Sight(), Hidden(), Players()))
    play = jit.entry_point(whole_games.play_games)
    play(as_record(options), as_record(plan), as_words(key), rows, log, *room, *scratch)
    return rows, log


def sums_and_products(tables: Sequence[Integers], size: int) -> tuple[list[int], list[list[int]]]:
    """Of the samples that runs of ``size`` rows make, with the tables side by side."""
    rows = np.hstack(tables)
    samples = rows.reshape(-1, size, rows.shape[1]).sum(axis=1)
    if int(np.abs(samples).max()) ** 2 * len(samples) >= 2**63:
        samples = samples.astype(object)
    columns = np.ascontiguousarray(samples.T)
    return samples.sum(axis=0).tolist(), (columns @ columns.T).tolist()
