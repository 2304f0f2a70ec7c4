"""Decides whether a task runs compiled, and loads what it needs. This module needs no numba."""

# The hooks that these two have for a fork must be older than ours, so that ours runs first.
import concurrent.futures.thread  # noqa: F401
import logging  # noqa: F401
import os
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from math import inf
from typing import Any, Literal, TypeAlias, get_args

from ..errors import SpadesError
from ..strategy.players import heuristic_move
from ..strategy.search.beliefs import guess_layout
from ..strategy.search.rollouts import search
from ..support.arguments import as_choice
from ..support.extras import MissingExtraError, requires_extra
from .bulk import BatchPlan, play_tables
from .observations import copy_views, observe_tables, observe_views

Engine = Literal["auto", "python", "compiled"]
"""What plays the games or runs the search, as :func:`simulate` explains."""
EntryPoints: TypeAlias = Sequence[Callable[..., Any]]

# The hands that Python plays while the compiled engine loads, and while it is first compiled.
# A rollout of the search costs about as much as a hand, or somewhat more.
HANDS_TO_LOAD, HANDS_TO_COMPILE = 1_500, 15_000

_loaded: dict[Callable[..., Any], Any] = {}
_failures: list[Exception] = []
_hands_in_python = 0.0

# A thread that needs both takes them in this order. A short task needs only the second, and so
# does not wait for a compile.
_compiling, _importing = threading.RLock(), threading.RLock()
if hasattr(os, "register_at_fork"):  # A fork waits, or its child would inherit numba's locks, held.
    for _lock in (_importing, _compiling):  # The last hook runs first.
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )


def as_engine(engine: Engine) -> Engine:
    """Check a caller's ``engine`` argument."""
    return as_choice(engine, "engine", get_args(Engine))


def warm_up(*, engine: Engine = "auto") -> bool:
    """Compile, or load from the cache, all that can run compiled, so that no later call waits.

    It returns whether the compiled engine is ready. If that is not installed or does not work,
    ``engine="compiled"`` raises an error instead.
    """
    games = play_tables, heuristic_move, copy_views, observe_views, observe_tables
    return load_engine(as_engine(engine), (*games, search, guess_layout), inf)


def entry_points_of(plan: BatchPlan) -> EntryPoints:
    """What the bulk loop needs to follow a plan, with the loop itself first."""
    is_random = all(style.is_random for style in plan.styles)
    return [play_tables] if is_random else [play_tables, heuristic_move]


def entry_point(function: Callable[..., Any]) -> Any:
    """A function as compiled code, which is loaded or compiled on first use."""
    if function not in _loaded:
        if (jit := _import_jit()) is None:
            raise SpadesError("this needs the compiled engine, but NUMBA_DISABLE_JIT turns it off")
        with _compiling, _numba_errors():
            if function not in _loaded:  # Another thread may have been first.
                _loaded[function] = jit.compile_entry_point(function)
    return _loaded[function]


def is_loaded(needs: EntryPoints) -> bool:
    """Whether these can run compiled with no wait."""
    return all(function in _loaded for function in needs)


def load_engine(engine: Engine, needs: EntryPoints, hands: float) -> bool:
    """Load or compile what a task of about so many hands needs, if that pays. True if it is in."""
    if engine == "python" or (engine == "auto" and _failures):
        return False
    if is_loaded(needs):
        return True
    missing = (function for function in needs if function not in _loaded)
    must_be_cached = engine == "auto" and hands < HANDS_TO_COMPILE
    try:
        if (jit := _import_jit()) is None:
            return False
        with _importing, _numba_errors():  # To read the cache can import more of numba.
            if must_be_cached and not all(map(jit.is_cached, missing)):
                return False
        with _compiling:
            return all(map(entry_point, needs))
    except (SpadesError, MissingExtraError) as error:
        if engine == "compiled":
            raise
        _failures.append(error)
        if isinstance(error, SpadesError):
            warnings.warn(f"Python is used, since {error}", RuntimeWarning, stacklevel=2)
        return False


def load_for_decision(engine: Engine, needs: EntryPoints, least: float, likely: float) -> bool:
    """``load_engine`` for one decision, given the least and the likely cost in hands.

    Once such decisions have cost Python as much as a compile would, a thread compiles for the rest.
    """
    global _hands_in_python
    if load_engine(engine, needs, least):
        return True
    if engine == "auto" and not _failures:
        before, _hands_in_python = _hands_in_python, _hands_in_python + likely
        if before < HANDS_TO_COMPILE <= _hands_in_python:
            # It is no daemon, since to exit while LLVM runs can crash.
            threading.Thread(target=load_engine, args=(engine, needs, inf)).start()
    return False


def _import_jit() -> Any:
    """The module that compiles, or ``None`` if numba is switched off."""
    with _importing, _numba_errors():
        if import_module("numba").config.DISABLE_JIT:
            return None
        from . import jit

        return jit


@contextmanager
def _numba_errors() -> Iterator[None]:
    """Turn any failure into one clear error. A new numba may have changed what the engine uses."""
    with requires_extra("fast", "the compiled engine"):
        try:
            yield
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "numba":
                raise
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise SpadesError(
                f"the compiled engine does not work with this numba ({cause}); "
                "upgrade spadeslib, or install another version of numba"
            ) from error
