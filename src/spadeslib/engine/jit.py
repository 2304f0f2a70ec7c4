"""Compiles the entry points of ``rules/``, ``strategy/`` and the bulk loop with numba."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba import float32, float64, int8, int64
from numba.core.ccallback import CFunc

from ..inference import layouts
from ..rules import bits, seeds, state
from ..rules.options import IntRules
from ..strategy import players
from ..strategy.heuristic import cards
from ..strategy.heuristic.habits import IntStyle
from ..strategy.search import beliefs, rollouts
from . import bulk, intrinsics, linking, observations
from .compiled import dtype_of
from .fingerprint import fingerprint
from .intrinsics import block, seed_key
from .numba_hooks import Cache, interruptible

_OPTIONS = linking.OPTIONS | {"nogil": True, "no_cfunc_wrapper": True}
_TARGET = numba.__version__, np.__version__, intrinsics.PROCESSOR, intrinsics.FEATURES


def _record(kind: type) -> Any:
    return numba.from_dtype(dtype_of(kind))


_RULES, _STATE, _VIEW = map(_record, (IntRules, state.HandState, observations.ViewRecord))
_TABLES, _NUMBERS, _ROWS = _record(bulk.Table)[::1], int64[::1], float32[:, ::1]
# What a guess at the hidden cards takes: the belief, its turns, the unseen cards and their ways.
_GUESSING = _record(beliefs.Belief), _STATE[::1], _record(layouts.UnseenCards), float64[::1]
_SCRATCH = _STATE, _record(state.Hidden), _record(players.Players)
_REQUEST, _SUMS = _record(rollouts.SearchRequest), float64[::1]
_PARAMETERS: dict[Callable[..., Any], tuple[Any, ...]] = {
    players.heuristic_move: (_RULES, _STATE, _record(IntStyle)),
    bulk.play_tables: (
        *(_RULES, _record(bulk.BatchPlan), intrinsics.KEY, _NUMBERS, _TABLES),
        *(int64[:, ::1], int8[:, ::1], _record(bulk.HandResult)[:, ::1]),
    ),
    observations.copy_views: (_RULES, _NUMBERS, _TABLES, _VIEW[::1]),
    observations.observe_views: (_RULES, _VIEW[::1], _ROWS),
    observations.observe_tables: (_RULES, _TABLES, _NUMBERS, _VIEW, _ROWS, int8[:, ::1]),
    beliefs.guess_layout: (_RULES, *_GUESSING),
    rollouts.search: (_RULES, _REQUEST, _STATE, *_GUESSING, _SUMS, *_SCRATCH),
}


def _fill(target: Any, values: Any) -> None:
    for index in range(len(values)):
        target[index] = values[index]


# Functions that numba cannot compile as they are written, or compiles to slow code.
_REPLACED: dict[Callable[..., Any], Callable[..., Any]] = {
    bits.count: intrinsics.count,
    bits.highest: intrinsics.highest,
    state.copy_into: intrinsics.copy_into,
    state.fill: _fill,
    cards.clamp: lambda number, least, most: min(max(number, least), most),
    cards.clamp_probability: lambda number: min(max(number, 0.0), 1.0),
    players.heuristic_move: intrinsics.heuristic_move,
    # In functions, so that each is compiled once and not at each call.
    seeds.seed_key: lambda seed: seed_key(seed),
    seeds.block: lambda key, purpose, number: block(key, purpose, number),
}
if intrinsics.has_quick_deposit(intrinsics.PROCESSOR, intrinsics.FEATURES):
    _REPLACED[bits.nth_lowest] = intrinsics.nth_lowest
# numba copies a tuple each time that it is indexed, and an array never.
_LONGEST_TUPLE = 8


def compile_entry_point(function: Callable[..., Any]) -> Any:
    """A function as compiled code, which Python can call from several threads at once.

    The heuristic, which is half the code, is an entry point that only compiled code calls.
    """
    twin, parameters = _keyed_twin(function), _PARAMETERS[function]
    compiled: Any
    with interruptible():
        if function is players.heuristic_move:
            # numba.cfunc would compile at once, before the cache is added.
            compiled = CFunc(twin, (parameters, int64), {}, linking.OPTIONS, linking.Compiler)
            compiled._cache = Cache(twin)
            compiled.compile()
            intrinsics.HEURISTIC_ADDRESS.value = compiled.address
        else:
            compiled = numba.njit(twin, pipeline_class=linking.Compiler, **_OPTIONS)
            compiled._cache = Cache(twin)
            compiled.compile(parameters)
            compiled.disable_compile()
    return compiled


def is_cached(function: Callable[..., Any]) -> bool:
    """Whether an entry point can be loaded without compiling it."""
    return Cache(_keyed_twin(function)).is_ready()


def _keyed_twin(function: Callable[..., Any]) -> Callable[..., Any]:
    """A twin under a name, and so a cache key, that hashes what is compiled, how and for what."""
    twin, compiler = _twin(function), (linking.Compiler, linking.register, _OPTIONS, _TARGET)
    key = fingerprint(twin, _PARAMETERS[function], compiler)
    twin.__qualname__ = f"{function.__name__}_{key}"
    return twin


def _twin(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy of a function, whose global names stand for what numba can compile."""
    code, known = function.__code__, function.__globals__
    names = {name: _compilable(known[name]) for name in code.co_names if name in known}
    return FunctionType(
        code, names | {"__name__": function.__module__}, None, function.__defaults__
    )


def _compilable(value: Any) -> Any:
    if callable(value):
        value = _REPLACED.get(value, value)
    if isinstance(value, tuple) and len(value) > _LONGEST_TUPLE:
        return np.array(value)
    return _callee(value) if isinstance(value, FunctionType) else value


@cache
def _callee(function: Callable[..., Any]) -> Callable[..., Any]:
    return linking.register(_twin(function))
