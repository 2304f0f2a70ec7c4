"""Teaching numba the kernel, from outside, and caching what it compiles."""

import hashlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
from numba.extending import overload, register_jitable

from .. import kernel
from ..kernel import bits, seeds
from . import hashing, primitives

# The kernel allocates nothing and divides by no zero, so it can do without reference counts
# and without checks of each division.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}

_STAND_INS: dict[Callable[..., Any], Callable[..., Any]] = {
    bits.count: lambda mask: primitives.count(mask),
    bits.highest: lambda mask: primitives.highest(mask),
    seeds.seed_key: lambda seed: hashing.seed_key(seed),
    seeds.block: lambda key, purpose, number: hashing.block(key, purpose, number),
}


def entry_point(function: Callable[..., Any]) -> Any:
    """A kernel function as compiled code that Python can call, and that runs beside other threads.

    numba's cache would miss an edit in another file, so its name includes a hash of the sources.
    """
    assert isinstance(function, FunctionType)
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ = f"{function.__name__}_{_FINGERPRINT}"
    try:
        return numba.njit(twin, cache=True, nogil=True, **_OPTIONS)
    except RuntimeError:  # No folder for a cache is writable.
        return numba.njit(twin, nogil=True, **_OPTIONS)


def is_ready(entry: Any) -> bool:
    """Whether an entry point can run without being compiled first."""
    folder = entry.stats.cache_path
    cached = folder and any(Path(folder).glob(f"*{entry.py_func.__qualname__}*.nbc"))
    return bool(entry.signatures or cached)


def _modules() -> Iterator[ModuleType]:
    for module in pkgutil.walk_packages(kernel.__path__, f"{kernel.__name__}."):
        yield import_module(module.name)


def _register(function: Callable[..., Any]) -> None:
    options = _OPTIONS | {"forceinline": function.__module__ != seeds.__name__}
    if function in _STAND_INS:
        overload(function, jit_options=options, strict=False)(lambda *_: _STAND_INS[function])
    else:
        register_jitable(**options)(function)


def _fingerprint() -> str:
    sources = [*Path(kernel.__path__[0]).rglob("*.py"), *Path(__file__).parent.glob("*.py")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(sources)))).hexdigest()[:16]


_FINGERPRINT = _fingerprint()
for _module in _modules():
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            _register(_function)
