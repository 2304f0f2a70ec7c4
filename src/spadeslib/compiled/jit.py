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
from numba.core.ccallback import CFunc
from numba.extending import overload, register_jitable

from .. import kernel
from ..kernel import bits, copying, heuristic, players, seeds
from ..kernel.options import Options
from ..kernel.sight import Sight
from . import hashing, primitives
from .caching import Cache
from .interrupts import interruptible
from .records import as_records

# The kernel allocates nothing and divides by no zero, so it can do without reference counts
# and without checks of each division.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy", "no_rewrites": True}

_SOURCES = sorted([*Path(kernel.__path__[0]).rglob("*.py"), *Path(__file__).parent.glob("*.py")])
_TARGET = repr((numba.__version__, primitives.PROCESSOR)).encode()
_FINGERPRINT = hashlib.sha256(b"".join([_TARGET, *map(Path.read_bytes, _SOURCES)])).hexdigest()[:16]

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


def entry_point(function: Callable[..., Any]) -> Any:
    """A kernel function as compiled code, which Python can call from several threads at once."""
    _heuristic()
    return _dispatcher(function)


def is_ready(function: Callable[..., Any]) -> bool:
    """Whether an entry point can be called without compiling first."""
    return bool(_dispatcher(function).signatures) or all(
        Cache(_twin(part)).is_ready() for part in (function, players.considered_move)
    )


@cache
def _dispatcher(function: Callable[..., Any]) -> Any:
    return _guarded(numba.njit(nogil=True, **_OPTIONS)(_twin(function)))


@cache
def _heuristic() -> Any:
    # numba.cfunc would compile at once, before it could be guarded.
    signature = _HEURISTIC.sig.args, _HEURISTIC.sig.return_type
    compiled = _guarded(CFunc(_twin(players.considered_move), signature, {}, _OPTIONS))
    compiled.compile()
    add_symbol(_HEURISTIC.symbol, compiled.address)
    return compiled


def _guarded(compiled: Any) -> Any:
    compiled._cache = Cache(compiled.__wrapped__)
    compiled.compile = interruptible()(compiled.compile)
    return compiled


def _twin(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy whose name, and so its cache, is particular to all the sources and to the target."""
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_FINGERPRINT}"
    return twin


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
