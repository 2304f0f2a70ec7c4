"""Reports as plain data, ready for JSON."""

from collections.abc import Mapping
from typing import Any

import attrs


def plain_fields(report: Any) -> dict[str, Any]:
    """The public fields of an attrs instance."""
    fields = attrs.asdict(report, recurse=False)
    return {name: _plain(value) for name, value in fields.items() if not name.startswith("_")}


def _plain(value: Any) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return plain_fields(value) if attrs.has(type(value)) else value
