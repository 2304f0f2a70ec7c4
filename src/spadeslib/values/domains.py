"""The values that an option may take, which follow from its declaration in ``Rules``."""

from typing import Any, NamedTuple, TypeVar, get_args

import attrs

from ..rules.options import NO_LIMIT
from ..support.arguments import (
    as_integer,
    is_integer,
    is_missing,
    listed,
    quoted,
    suggestion,
    unboxed,
)

T = TypeVar("T")
Value = bool | int | str | None


class Domain(NamedTuple):
    """An option's meaning and values: some choices, a range of numbers, or else true and false."""

    meaning: str
    choices: tuple[str, ...] = ()
    numbers: range = range(0)
    optional: bool = False

    def __str__(self) -> str:
        if self.choices:
            return listed(self.choices)
        if not self.numbers:
            return "true or false"
        span = f"{self.numbers[0]:,} to {self.numbers[-1]:,}"
        return f"none, or {span}" if self.optional else span

    def plain(self, value: Any) -> Any:
        """The value as Python's own, so that equal rules print and save alike."""
        if isinstance(value, str):
            return str.__str__(value)
        if self.optional and is_missing(value):
            return None
        return as_integer(value, "an option") if is_integer(value) else unboxed(value)

    def is_right_type(self, value: object) -> bool:
        """Whether the value is of this option's kind, be it allowed or not."""
        if self.choices:
            return isinstance(value, str)
        if not self.numbers:
            return isinstance(unboxed(value), bool)
        return is_integer(value) or (self.optional and value is None)

    def problem(self, name: str, value: object) -> str | None:
        """What is wrong with the value and how to fix it, if anything is."""
        allowed = self.choices or self.numbers or (True, False)
        if self.is_right_type(value) and (value is None or value in allowed):
            return None
        fix = suggestion(value, self.choices) if self.choices else f"it takes {self}"
        if self.optional and isinstance(value, str) and value.lower() == "none":
            fix = "write None, or in JSON null, without quotes"
        return f"{name} cannot be {quoted(value)}; {fix}"

    def as_integer(self, value: Value) -> int:
        """The value in the form that ``rules/`` reads."""
        if isinstance(value, str):
            return self.choices.index(value)
        return NO_LIMIT if value is None else value

    def json_schema(self) -> dict[str, Any]:
        """The meaning and the values, as JSON Schema."""
        schema = {"description": self.meaning}
        if self.choices:
            return schema | {"enum": list(self.choices)}
        if not self.numbers:
            return schema | {"type": "boolean"}
        kind = ["integer", "null"] if self.optional else "integer"
        return schema | {"type": kind, "minimum": self.numbers[0], "maximum": self.numbers[-1]}


def option(default: T, meaning: str, least: int = 0, most: int = -1) -> T:
    """Declare an option. Its annotation gives any choices, and a number needs its bounds."""
    domain = Domain(meaning, numbers=range(least, most + 1))
    field: T = attrs.field(default=default, metadata={"domain": domain})
    return field


def read_annotations(_cls: type, fields: list[Any]) -> list[Any]:
    """Complete each option's domain from its annotation. This is a hook of attrs."""
    return [_completed(field) if "domain" in field.metadata else field for field in fields]


def _completed(field: Any) -> Any:
    choices = tuple(each for each in get_args(field.type) if isinstance(each, str))
    optional = type(None) in get_args(field.type)
    domain = field.metadata["domain"]._replace(choices=choices, optional=optional)
    return field.evolve(converter=domain.plain, metadata={"domain": domain})
