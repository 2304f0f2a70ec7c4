"""Calls the compiled search."""

from collections.abc import MutableSequence, Sequence

import numpy as np

from ..numpy_records import as_record, as_records
from ..rules.options import Options
from ..rules.state import HandState, Hidden
from ..strategy.players import Players
from ..strategy.search import rollouts
from ..strategy.search.beliefs import Belief
from ..strategy.search.layouts import UnseenCards
from . import jit


def search(
    rules: Options,
    request: rollouts.SearchRequest,
    root: HandState,
    belief: Belief,
    turns: Sequence[HandState],
    unknown: UnseenCards,
    ways: MutableSequence[float],
    sums: MutableSequence[float],
    state: HandState,
    hidden: Hidden,
    players: Players,
) -> int:
    """``rollouts.search``, with its results copied back."""
    record, totals = as_record(request), np.zeros(len(sums))
    inputs = as_record(rules), record, as_record(root), as_record(belief)
    layouts = as_records(HandState, turns), as_record(unknown), np.array(ways)
    scratch = map(as_record, (state, hidden, players))
    best: int = jit.entry_point(rollouts.search)(*inputs, *layouts, totals, *scratch)
    request.contenders, sums[:] = int(record["contenders"]), totals.tolist()
    return best
