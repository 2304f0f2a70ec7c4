"""The search, compiled."""

from collections.abc import MutableSequence, Sequence

import numpy as np

from ..kernel.moves import Hidden
from ..kernel.options import Options
from ..kernel.players import Players
from ..kernel.search import rollouts
from ..kernel.search.beliefs import Belief
from ..kernel.search.layouts import Unknown
from ..kernel.sight import Sight
from . import jit
from .records import as_record, as_records


def search(
    rules: Options,
    question: rollouts.Question,
    root: Sight,
    belief: Belief,
    turns: Sequence[Sight],
    unknown: Unknown,
    ways: MutableSequence[float],
    sums: MutableSequence[float],
    sight: Sight,
    hidden: Hidden,
    players: Players,
) -> int:
    """The kernel's ``search``, with its results copied back."""
    asked, totals = as_record(question), np.zeros(len(sums))
    best: int = jit.entry_point(rollouts.search)(
        as_record(rules),
        asked,
        as_record(root),
        as_record(belief),
        as_records(Sight, turns),
        as_record(unknown),
        np.array(ways),
        totals,
        *map(as_record, (sight, hidden, players)),
    )
    question.contenders, sums[:] = int(asked["contenders"]), totals.tolist()
    return best
