"""Checks for optional dependencies, and the error that names a missing extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module


class MissingExtraError(ModuleNotFoundError):
    """A part of the library was used whose optional dependencies are not installed."""


@contextmanager
def requires_extra(extra: str, user: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into one line that names its extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{user} needs {error.name}: install spadeslib[{extra}]"
        raise MissingExtraError(message, name=error.name) from None


@cache
def has_numba() -> bool:
    """Whether numba is installed, enabled and importable. A newer numpy can break its import."""
    try:
        return not import_module("numba").config.DISABLE_JIT
    except (ImportError, OSError):
        return False
