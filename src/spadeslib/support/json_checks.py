"""Parsing JSON, and checking the types and keys of its parts."""

import json
from collections.abc import Collection
from typing import Any, TypeVar

from ..errors import FormatError
from .arguments import quoted, suggestion

T = TypeVar("T")

MOST_DIGITS = 4_000

_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a boolean"}
_TOO_LARGE = 10**MOST_DIGITS


def parse_json(text: str) -> object:
    """Parse JSON, reading ``3.0`` as an integer and refusing duplicate keys."""
    try:
        return json.loads(
            text,
            object_pairs_hook=_refuse_duplicate_keys,
            parse_float=_parse_float,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"this is not JSON: {error.msg.lower()}", place) from None
    except RecursionError:
        raise FormatError("the JSON is nested far more deeply than a record is") from None
    except FormatError:
        raise
    except ValueError:
        raise FormatError(f"a number has too many digits; the most is {MOST_DIGITS:,}") from None


def check_type(value: object, kind: type[T], name: str) -> T:
    """Return the value if it has exactly this type."""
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
            known = [*required, *optional]
            raise FormatError(f"{name} has no key {quoted(key)}; {suggestion(key, known)}")
    for key in required:
        if key not in found:
            raise FormatError(f"{name} lacks the key {key!r}")
    return found


def _refuse_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"an object has the key {quoted(key)} twice")
        found[key] = value
    return found


def _parse_float(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
