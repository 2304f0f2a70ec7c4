"""Calls the compiled bulk loop, and sums its results with numpy."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..rules.options import Options
from ..rules.state import HandState, Hidden
from ..strategy import bulk, counts
from ..strategy.bulk import RESULT_WIDTH, BatchPlan
from ..strategy.players import Players
from . import jit
from .hashing import as_words
from .numpy_records import as_record

Integers: TypeAlias = NDArray[np.int64]


def is_ready() -> bool:
    """Whether games can be played without compiling first."""
    return jit.is_ready(bulk.play_games)


def play_games(
    options: Options, plan: BatchPlan, key: bytes, games: int
) -> tuple[Integers, Integers]:
    """The row of counts for each game, and the bids and tricks of the last."""
    rows = np.zeros((games, counts.row_length(options)), np.int64)
    results = np.zeros(RESULT_WIDTH * plan.abandon_after, np.int64)
    scratch = *map(as_record, (HandState(), Hidden(), Players())), np.zeros_like(results)
    play = jit.entry_point(bulk.play_games)
    play(as_record(options), as_record(plan), as_words(key), rows, results, *scratch)
    return rows, results


def sums_and_products(tables: Sequence[Integers], size: int) -> tuple[list[int], list[list[int]]]:
    """Column sums and cross products of the joined tables, with ``size`` rows to a sample."""
    rows = np.hstack(tables)
    samples = rows.reshape(-1, size, rows.shape[1]).sum(axis=1)
    if int(np.abs(samples).max()) ** 2 * len(samples) >= 2**63:
        samples = samples.astype(object)
    columns = np.ascontiguousarray(samples.T)
    return samples.sum(axis=0).tolist(), (columns @ columns.T).tolist()
