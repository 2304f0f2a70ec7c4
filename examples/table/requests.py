"""Reading what a browser sends. None of it is trusted."""

import json
import re
import time
from typing import Any, TypeVar

T = TypeVar("T")
Message = dict[str, Any]

LONGEST_NAME = 20
LONGEST_REMARK = 200


class RefusedError(Exception):
    """A request cannot be met. The message is for the person who made it."""


def parsed(data: str | bytes | None) -> Message:
    """The JSON object in a message."""
    try:
        message = json.loads(data or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError("A message must be a JSON object.")
    return message


def field(message: Message, name: str, kind: type[T], default: T | None = None) -> T:
    """One of a message's values, which must be of this type."""
    value = message.get(name, default)
    if type(value) is not kind:
        raise RefusedError(f"The message needs {name}, of type {kind.__name__}.")
    return value


def words(message: Message, name: str, longest: int) -> str:
    """A line that a person typed, without controls or changes of direction."""
    spaced = " ".join(field(message, name, str).split())
    text = re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "", spaced)
    if not 0 < len(text) <= longest or re.fullmatch(r"[ \u200b-\u200f\u2060\ufeff]+", text):
        raise RefusedError(f"The {name} must be 1 to {longest} characters long.")
    return text


class Allowance:
    """How many messages a sender may yet send: a burst, which refills at a steady rate."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._rate, self._burst = a_second, burst
        self._left, self._when = float(burst), time.monotonic()

    def spend(self) -> bool:
        """Count a message, and say whether it is within the limit."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._when) * self._rate, self._burst) - 1
        self._when = now
        return self._left >= 0
