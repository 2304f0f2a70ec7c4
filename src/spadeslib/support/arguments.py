"""Checks of plain arguments, and the phrases that error messages share."""

import operator
import re
import secrets
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, SupportsIndex, TypeVar

from ..errors import SpadesError

T = TypeVar("T")

_LONGEST_QUOTE = 60
# Controls, line breaks, changes of direction, and what XML cannot hold. ``isprintable`` would also
# refuse new emoji, and the joiners that some scripts need.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def unboxed(value: Any) -> Any:
    """A numpy truth value or number as Python's own, and anything else as it is."""
    numpy = sys.modules.get("numpy")  # A numpy value implies that numpy is imported.
    if numpy and isinstance(value, numpy.generic) and value.dtype.kind in "biuf":
        return value.item()
    return value


def is_missing(value: object) -> bool:
    """Whether the value is what a data frame holds for ``None``: NaN, or pandas' ``NA``."""
    value = unboxed(value)
    if isinstance(value, float):
        return value != value
    return value is not None and value is getattr(sys.modules.get("pandas"), "NA", None)


def is_integer(value: Any) -> bool:
    """Whether the value is a whole number: numpy's and ``10.0`` are, and truth values are not."""
    if type(value) is int:
        return True
    plain = unboxed(value)
    if isinstance(plain, float):
        # A float so large that adding 1 does not change it may have lost digits.
        return plain.is_integer() and bool(abs(value) + 1 != abs(value))
    try:
        operator.index(plain)
    except TypeError:
        return False
    return not isinstance(plain, bool)


def as_integer(value: Any, name: str) -> int:
    """The value as a plain ``int``."""
    if type(value) is int:
        return value
    plain = unboxed(value)
    if is_integer(value):
        return int(plain) if isinstance(plain, float) else operator.index(plain)
    if isinstance(plain, float) and plain.is_integer():
        raise wrong_type(name, "an int, as so large a float may have lost digits", value)
    raise wrong_type(name, "a whole number", value)


def as_seed(seed: int | None, bits: int = 256) -> int:
    """The seed or, for ``None``, one that nobody can guess."""
    return secrets.randbits(bits) if seed is None else as_integer(seed, "seed")


def as_boolean(value: object, name: str) -> bool:
    """The value as a plain ``bool``."""
    plain = unboxed(value)
    if not isinstance(plain, bool):
        raise wrong_type(name, "a bool", value)
    return plain


def as_count(value: SupportsIndex, name: str, least: int, most: int | None = None) -> int:
    """The value as an ``int`` within the bounds."""
    number = as_integer(value, name)
    if number < least or (most is not None and number > most):
        bounds = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise SpadesError(f"{name} must be {bounds}, not {quoted(number)}")
    return number


def as_tuple(values: Iterable[T], name: str) -> tuple[T, ...]:
    """The items of a list or the like. Text, sets and mappings have no order by seat."""
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        raise wrong_type(name, "a list or tuple", values)
    return tuple(values)


def as_choice(value: T, name: str, choices: Sequence[str]) -> T:
    """The value, which must be one of these words."""
    if not isinstance(value, str) or value not in choices:
        raise SpadesError(f"{name} cannot be {quoted(value)}; {suggestion(value, choices)}")
    return value


def expect(value: object, kind: type, name: str) -> None:
    """Refuse a value that is not of the class."""
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """The error for an argument of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {quoted(value)}")


def quoted(value: object) -> str:
    """The value as it appears in a message: short, with control characters escaped."""
    value = unboxed(value)
    if not isinstance(value, int | float | str | None):
        # Only the type of anything larger is named: it might hold cards that are hidden.
        return f"a value of type {type(value).__name__}"
    if isinstance(value, int) and abs(value) >= 10**_LONGEST_QUOTE:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 3]}..."


def printable(text: str) -> str:
    """Escape the control characters in a user's text, so that it is safe to print."""
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def texts(values: Iterable[object]) -> list[str]:
    """The ``str`` of each value."""
    return [str(value) for value in values]


def listed(items: Iterable[object], last: str = "or") -> str:
    """``a, b or c``."""
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """``1 card``, ``2 cards``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def suggestion(word: object, known: Iterable[str]) -> str:
    """The nearest known name as a question, or else all of them."""
    from difflib import get_close_matches  # slow to import, and needed only for errors

    names = list(known)
    typed = word[:_LONGEST_QUOTE].lower() if isinstance(word, str) else ""
    nearest = get_close_matches(typed, names, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"choose from {listed(names)}"
