"""Calls the compiled bulk loop and search, which take dataclasses as numpy records."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, partial
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ..rules.bidding import NO_BID
from ..rules.options import IntRules
from ..rules.state import HandState
from ..strategy.players import heuristic_move
from ..strategy.search import beliefs, rollouts
from . import counts
from .bulk import BatchPlan, HandResult, Table
from .loading import entry_point, entry_points_of
from .observations import ViewRecord, copy_views, observe_tables, observe_views

T = TypeVar("T")
Integers: TypeAlias = NDArray[np.int64]


class CompiledTables:
    """A table for each of some games, and the arrays that the bulk loop fills for them."""

    def __init__(
        self, options: IntRules, plan: BatchPlan, key: bytes, numbers: range, keeps_hands: bool
    ) -> None:
        size, hands = len(numbers), plan.abandon_after
        self.tables: Any = np.zeros(size, dtype_of(Table))
        self.tables["number"] = np.arange(numbers.start, numbers.stop)
        self.tables["state"]["bids"] = NO_BID  # As in a ``Game``, also for seats that are absent.
        self.rows: Integers = np.zeros((size, counts.row_length(options)), np.int64)
        # Hands come first, so that the memory for those that are never played is never touched.
        self.results: Any = np.zeros((hands * keeps_hands, size), dtype_of(HandResult))
        self.options = as_record(options)
        self._fixed = self.options, as_record(plan), struct.unpack("<4q", key)
        self._needs = entry_points_of(plan)
        self._leaders = np.zeros((size, hands), np.int8)
        self._view = np.zeros(1, dtype_of(ViewRecord))[0]

    def start_from(self, tables: Sequence[Table]) -> None:
        """Give the games their starting states: one for all, or one each."""
        records = as_records(Table, tables)
        for field in ("given", "state", "hidden", "misdeals"):
            self.tables[field] = records[field]

    def play(self, chosen: Integers) -> None:
        """Play on at these tables, until each has finished or waits for an answer."""
        play, *_ = map(entry_point, self._needs)  # Not kept, as a pickle would have to compile it.
        play(*self._fixed, chosen, self.tables, self.rows, self._leaders, self.results)

    def views(self, chosen: Integers) -> Any:
        """A ``ViewRecord`` of the seat on turn at each of these tables."""
        views = np.zeros(len(chosen), dtype_of(ViewRecord))
        entry_point(copy_views)(self.options, chosen, self.tables, views)
        return views

    def observe(
        self, observers: Integers, rows: NDArray[np.float32], masks: NDArray[np.int8]
    ) -> None:
        """Overwrite a row and a mask for each table with what its observer is given."""
        observe = entry_point(observe_tables)
        observe(self.options, self.tables, observers, self._view, rows, masks)

    def hands(self, index: int, first: int) -> list[HandResult]:
        """The hands that have been scored at one table, from the sheet's ``first`` row on."""
        table = self.tables[index]
        scored, before = table["state"]["standings"]["hands"], table["first_hand"]
        return hand_results(self.results[first - before : scored - before, index])

    def all_hands(self) -> Any:
        """A ``HandResult`` record for each hand that was kept, one table after another."""
        scored = self.tables["state"]["standings"]["hands"] - self.tables["first_hand"]
        results = self.results[: scored.max(initial=0)]
        return results.T[np.arange(len(results)) < scored[:, None]]


def hand_results(records: Any) -> list[HandResult]:
    """The hands in an array of ``HandResult`` records."""
    return list(map(HandResult, *(records[name].tolist() for name in records.dtype.names)))


def observe(options: Any, views: Any, rows: NDArray[np.float32]) -> None:
    """Fill zeroed rows with the observations of some ``ViewRecord`` records."""
    entry_point(observe_views)(options, views, rows)


def sums_and_products(tables: Sequence[Integers], size: int) -> tuple[list[int], list[list[int]]]:
    """Column sums and cross products of the joined tables, with ``size`` rows to a sample."""
    rows = np.hstack(tables)
    samples = rows.reshape(-1, size, rows.shape[1]).sum(axis=1)
    if int(np.abs(samples).max()) ** 2 * len(samples) >= 2**63:
        samples = samples.astype(object)
    columns = np.ascontiguousarray(samples.T)
    return samples.sum(axis=0).tolist(), (columns @ columns.T).tolist()


def search(*arguments: Any) -> int:
    """``rollouts.search``, with its results copied back."""
    rules, request, root, belief, turns, unknown, ways, sums, *scratch = arguments
    record, totals = as_record(request), np.zeros(len(sums))
    inputs = as_record(rules), record, as_record(root), as_record(belief)
    layouts = as_records(HandState, turns), as_record(unknown), np.array(ways)
    entry_point(heuristic_move)
    best: int = entry_point(rollouts.search)(*inputs, *layouts, totals, *map(as_record, scratch))
    request.contenders, sums[:] = int(record["contenders"]), totals.tolist()
    return best


def guess_layout(*arguments: Any) -> None:
    """``beliefs.guess_layout``, with its layout copied back."""
    rules, belief, turns, unknown, ways = arguments
    record = as_record(belief)
    layouts = as_records(HandState, turns), as_record(unknown), np.array(ways)
    entry_point(beliefs.guess_layout)(as_record(rules), record, *layouts)
    belief.hands[:] = record["hands"].tolist()


def as_record(structure: object) -> Any:
    """A record with the fields and values of a structure."""
    return as_records(type(structure), [structure])[0]


def as_records(kind: type, structures: Sequence[object]) -> NDArray[np.void]:
    """An array of such records. A list that is shorter than its field is filled up with zeros."""
    return np.array(list(map(_getter(dtype_of(kind)), structures)), dtype_of(kind))


@cache
def dtype_of(kind: Any) -> np.dtype[np.void]:
    """The record type of a dataclass, whose fields are numbers, dataclasses or lists of either."""
    columns: list[Any] = []
    for field in fields(kind):
        if is_dataclass(field.type):
            columns.append((field.name, dtype_of(cast("Any", field.type))))
        elif callable(field.default_factory):
            blank = field.default_factory()
            item: Any = type(blank[0])
            each = dtype_of(item) if is_dataclass(blank[0]) else np.array(blank).dtype
            columns.append((field.name, field.metadata.get("dtype", each), np.shape(blank)))
        else:
            columns.append((field.name, field.type))
    return np.dtype(columns, align=True)


@cache
def _getter(dtype: np.dtype[Any]) -> Callable[[Any], tuple[Any, ...]]:
    """A function that gives a structure's values as its record takes them.

    A search converts dozens of states, so what depends only on the type is worked out once.
    """
    names = dtype.names or ()
    get, parts = attrgetter(*names), [dtype[name] for name in names]
    inner = [(n, _getter(p.base), bool(p.shape)) for n, p in enumerate(parts) if p.base.names]
    lengths = [(n, part.shape[0]) for n, part in enumerate(parts) if part.shape]

    def values_of(structure: Any) -> tuple[Any, ...]:
        values = list(get(structure))
        for n, convert, is_list in inner:
            values[n] = list(map(convert, values[n])) if is_list else convert(values[n])
        for n, length in lengths:
            if len(values[n]) < length:
                values[n] = values[n] + [0] * (length - len(values[n]))
        return tuple(values)

    return values_of


def from_record(kind: Callable[..., T], values: tuple[Any, ...]) -> T:
    """The structure that has the values of a record's ``item()``."""
    converters = _converters(kind)
    return kind(*[v if f is None else f(v) for f, v in zip(converters, values, strict=True)])


@cache
def _converters(kind: Any) -> list[Callable[[Any], object] | None]:
    return list(map(_converter, fields(kind)))


def _converter(field: Any) -> Callable[[Any], object] | None:
    if is_dataclass(field.type):
        return partial(from_record, cast("Any", field.type))
    return np.ndarray.tolist if callable(field.default_factory) else None
