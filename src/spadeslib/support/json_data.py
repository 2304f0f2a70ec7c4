"""Parsed JSON: reading its parts, with errors that say where they are, and making it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

import attrs

from ..errors import FormatError, error_location
from .arguments import quoted, suggestion, texts
from .extras import FormatsAsText

T = TypeVar("T")

MOST_DIGITS = 4_000
# The place of an error in a dictionary is a path, such as ``rows[2].bids``.
at_key = partial(error_location, joint=".")

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a boolean"}
_TOO_LARGE = 10**MOST_DIGITS


def check_type(value: object, kind: type[T], name: str) -> T:
    """Return the value if it has exactly this type. Any mapping or list is first made plain."""
    if isinstance(value, Mapping | list):
        value = list(value) if isinstance(value, list) else dict(value)
    if type(value) is not kind:
        found = _KINDS[type(value)] if isinstance(value, dict | list) else quoted(value)
        raise FormatError(f"{name} must be {_KINDS[kind]}, not {found}")
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        raise FormatError(f"{name} may have at most {MOST_DIGITS:,} digits")
    return value


def check_list(value: object, kind: type[T], name: str) -> list[T]:
    """Return the value if it is a list whose entries all have this type."""
    entries = check_type(value, list, name)
    return [check_type(entry, kind, f"each entry of {name}") for entry in entries]


def check_keys(
    value: object, name: str, required: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    """Return the value if it is an object with all the required keys and no unknown one."""
    found: dict[str, Any] = check_type(value, dict, name)
    for key in found:
        if key not in required and key not in optional:
            known = dict.fromkeys([*required, *optional])
            raise FormatError(f"{name} has no key {quoted(key)}; {suggestion(key, known)}")
    for key in required:
        if key not in found:
            raise FormatError(f"{name} lacks the key {key!r}")
    return found


def read_key(data: dict[str, Any], key: str, reader: Callable[[Any], Any]) -> Any:
    """What the reader makes of a key's value."""
    with at_key(key):
        if key not in data:
            raise FormatError("the key is missing")
        return reader(data[key])


def check_same(given: object, rebuilt: object, skipped: Collection[str] = ()) -> None:
    """Refuse the first part of the given JSON that differs from what was rebuilt from it."""
    if isinstance(rebuilt, dict):
        compared = [key for key in rebuilt if key not in skipped]
        found = check_keys(given, "it", compared, rebuilt)
        for key in compared:
            with at_key(key):
                check_same(found[key], rebuilt[key])
    elif isinstance(rebuilt, list):
        entries = check_type(given, list, "it")
        if len(entries) != len(rebuilt):
            raise FormatError(
                f"the other keys imply a length of {len(rebuilt)}, not {len(entries)}"
            )
        for index, (entry, value) in enumerate(zip(entries, rebuilt, strict=True)):
            with at_key(f"[{index}]"):
                check_same(entry, value)
    elif type(given) is not type(rebuilt) or given != rebuilt:
        raise FormatError(f"the other keys imply {quoted(rebuilt)}, not {quoted(given)}")


def optional(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A reader that also takes ``None``."""
    return lambda value: None if value is None else reader(value)


def each(reader: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    """A reader of a list, from the reader of one entry."""

    def read_list(value: object) -> tuple[Any, ...]:
        entries = {f"[{n}]": entry for n, entry in enumerate(check_type(value, list, "it"))}
        return tuple(read_key(entries, key, reader) for key in entries)

    return read_list


def read_integer(value: object) -> int:
    """A whole number."""
    return check_type(value, int, "it")


def read_boolean(value: object) -> bool:
    """True or false."""
    return check_type(value, bool, "it")


def to_plain(value: Any) -> Any:
    """A value as JSON holds it: cards, bids and actions as text, and other classes as dicts."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, FormatsAsText):
        return texts(value) if isinstance(value, Iterable) else str(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, (tuple, list)):
        return [to_plain(item) for item in value]
    return to_plain_dict(value) if attrs.has(type(value)) else value


def to_plain_dict(value: Any, names: Iterable[str] = ()) -> dict[str, Any]:
    """Some attributes of a value, ready for JSON: by default, the public fields of its class."""
    names = names or (name for name in attrs.fields_dict(type(value)) if name[0] != "_")
    return {name: to_plain(getattr(value, name)) for name in names}
