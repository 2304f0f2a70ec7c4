"""Registers ``rules/``, ``strategy/`` and the bulk loop with numba, and compiles them."""

import hashlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from llvmlite.binding import add_symbol
from numba.core.ccallback import CFunc
from numba.core.registry import cpu_target
from numba.core.typing.templates import infer_global
from numba.extending import overload, register_jitable

from .. import rules, strategy
from ..rules import bits, seeds, state
from ..rules.options import IntRules
from ..rules.state import HandState
from ..strategy import players
from ..strategy.heuristic import bidding, cards, contracts, endings, nil_risk, trick_count
from ..strategy.heuristic.habits import IntStyle
from . import bulk, counts, intrinsics, observations
from .numba_hooks import Cache, interruptible
from .records import dtype_of

# That code allocates nothing and divides by no zero, so it can do without reference counts
# and without checks of each division.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_rewrites": True}

_FOLDERS = (*rules.__path__, *strategy.__path__, str(Path(__file__).parent))
_SOURCES = [path for folder in _FOLDERS for path in sorted(Path(folder).rglob("*.py"))]
_TARGET = repr((numba.__version__, intrinsics.PROCESSOR)).encode()
_FINGERPRINT = hashlib.sha256(b"".join([_TARGET, *map(Path.read_bytes, _SOURCES)])).hexdigest()[:16]

# numba optimises a function again inside each of its callers, and each of theirs. So the
# heuristic, which is half the code, is compiled apart and called through a symbol.
_RECORDS = [numba.from_dtype(dtype_of(kind)) for kind in (IntRules, HandState, IntStyle)]
_HEURISTIC = numba.types.ExternalFunction(
    f"spadeslib_heuristic_{_FINGERPRINT}", numba.int64(*_RECORDS)
)


def _fill(target: Any, values: Any) -> None:
    for index in range(len(values)):
        target[index] = values[index]


# Functions that numba cannot compile as they are written, or compiles to slow code.
_OVERLOADS: dict[Callable[..., Any], Callable[..., Any]] = {
    bits.highest: lambda mask: intrinsics.highest(mask),
    state.copy_into: lambda target, source: intrinsics.copy_into(target, source),
    state.fill: _fill,
    cards.clamp: lambda number, least, most: min(max(number, least), most),
    cards.clamp_probability: lambda number: min(max(number, 0.0), 1.0),
    players.heuristic_move: lambda rules, state, style: _HEURISTIC(rules, state, style),
    seeds.seed_key: lambda seed: intrinsics.seed_key(seed),
    seeds.block: lambda key, purpose, number: intrinsics.block(key, purpose, number),
}
if intrinsics.HAS_DEPOSIT:
    _OVERLOADS[bits.nth_lowest] = lambda mask, n: bits.highest(intrinsics.deposit(1 << n, mask))

# These run once a bid, or near the end of a game. To force them in line, as the rest are, would
# cost much time to compile and gain little.
_SELDOM_RUN = (bidding, contracts, endings, nil_risk, trick_count)


def entry_point(function: Callable[..., Any]) -> Any:
    """A function as compiled code, which Python can call from several threads at once."""
    _heuristic()
    return _dispatcher(function)


def is_ready(function: Callable[..., Any]) -> bool:
    """Whether an entry point can be called without compiling first."""
    return bool(_dispatcher(function).signatures) or all(
        Cache(_keyed_copy(part)).is_ready() for part in (function, players.heuristic_move)
    )


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    return _add_hooks(numba.njit(nogil=True, **_OPTIONS)(_keyed_copy(function)))


@cache
def _heuristic() -> Any:
    # numba.cfunc would compile at once, before the cache and Ctrl-C handling are added.
    signature = _HEURISTIC.sig.args, _HEURISTIC.sig.return_type
    compiled = _add_hooks(CFunc(_keyed_copy(players.heuristic_move), signature, {}, _OPTIONS))
    compiled.compile()
    add_symbol(_HEURISTIC.symbol, compiled.address)
    return compiled


def _add_hooks(compiled: Any) -> Any:
    compiled._cache = Cache(compiled.__wrapped__)
    compiled.compile = interruptible()(compiled.compile)
    return compiled


def _keyed_copy(function: Callable[..., Any]) -> Callable[..., Any]:
    """Copy a function under a name, and so a cache key, that hashes the sources and the CPU."""
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_FINGERPRINT}"
    return twin


def _register(function: Callable[..., Any]) -> None:
    is_large = inspect.getmodule(function) in _SELDOM_RUN or function is seeds.block
    options = _OPTIONS | {"forceinline": not is_large}
    if function in _OVERLOADS:
        overload(function, jit_options=options, strict=False)(lambda *_: _OVERLOADS[function])
    else:
        register_jitable(**options)(function)


def _modules_of(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found]


# An overload of a built-in method makes numba's first refresh fail, and so the cache be emptied.
cpu_target.typing_context.refresh()
infer_global(bits.count, cpu_target.typing_context.resolve_value_type(intrinsics.count))
for _module in (*_modules_of(rules), *_modules_of(strategy), bulk, counts, observations):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            _register(_function)
