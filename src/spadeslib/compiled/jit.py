"""Teaching numba the kernel, from outside, and caching what it compiles."""

import hashlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite.binding import add_symbol
from numba.extending import overload, register_jitable

from .. import kernel
from ..kernel import bits, copying, heuristic, players, seeds
from ..kernel.options import Options
from ..kernel.sight import Sight
from . import hashing, primitives
from .records import as_records

# The kernel allocates nothing and divides by no zero, so it can do without reference counts
# and without checks of each division.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_rewrites": True}

_SOURCES = sorted([*Path(kernel.__path__[0]).rglob("*.py"), *Path(__file__).parent.glob("*.py")])
_FINGERPRINT = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:16]

# numba optimises a function again inside each of its callers, and each of theirs. So the
# heuristic, which is half the kernel, is compiled apart and called through a symbol.
_RECORDS = [numba.from_dtype(as_records(kind, []).dtype) for kind in (Options, Sight)]
_HEURISTIC = numba.types.ExternalFunction(
    f"spadeslib_heuristic_{_FINGERPRINT}", numba.int64(*_RECORDS, numba.int64)
)

_STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    bits.count: lambda mask: primitives.count(mask),
    bits.highest: lambda mask: primitives.highest(mask),
    copying.copy_into: lambda target, source: primitives.copy_into(target, source),
    players.considered_move: lambda rules, sight, kind: _HEURISTIC(rules, sight, kind),
    seeds.seed_key: lambda seed: hashing.seed_key(seed),
    seeds.block: lambda key, purpose, number: hashing.block(key, purpose, number),
}
if primitives.HAS_DEPOSIT:
    _STAND_INS[bits.nth_lowest] = lambda mask, n: bits.highest(primitives.deposit(1 << n, mask))


@cache
def entry_point(function: Callable[..., Any]) -> Any:
    """A kernel function as compiled code, which Python can call from several threads at once."""
    _heuristic()
    return _cached(numba.njit, function, nogil=True)


def is_cached(function: Callable[..., Any]) -> bool:
    """Whether an entry point can be loaded instead of compiled."""
    entry = _cached(numba.njit, function)
    folder = entry.stats.cache_path
    return bool(folder) and any(Path(folder).glob(f"*{entry.py_func.__qualname__}*.nbc"))


@cache
def _heuristic() -> Any:
    compiled = _cached(
        lambda twin, **options: numba.cfunc(_HEURISTIC.sig, **options)(twin),
        players.considered_move,
    )
    add_symbol(_HEURISTIC.symbol, compiled.address)
    return compiled


def _cached(compiler: Callable[..., Any], function: Any, **options: bool) -> Any:
    """The cache would miss an edit in another file, so its name holds a hash of all the sources."""
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_FINGERPRINT}"
    try:
        return compiler(twin, cache=True, **options, **_OPTIONS)
    except RuntimeError:  # No folder for a cache is writable.
        return compiler(twin, **options, **_OPTIONS)


def _register(function: Callable[..., Any]) -> None:
    # Forcing the heuristic or the hash in line would cost much time to compile, and gain little.
    is_large = function.__module__.startswith((heuristic.__name__, seeds.__name__))
    options = _OPTIONS | {"forceinline": not is_large}
    if function in _STAND_INS:
        overload(function, jit_options=options, strict=False)(lambda *_: _STAND_INS[function])
    else:
        register_jitable(**options)(function)


for _module in pkgutil.walk_packages(kernel.__path__, f"{kernel.__name__}."):
    for _, _function in inspect.getmembers(import_module(_module.name), inspect.isfunction):
        if _function.__module__ == _module.name:
            _register(_function)
