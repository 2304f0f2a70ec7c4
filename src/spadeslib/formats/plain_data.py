"""Reports as plain data, ready for JSON."""

from collections.abc import Mapping
from typing import Any

import attrs


def fields_to_dict(report: Any) -> dict[str, Any]:
    """The public fields of an attrs instance."""
    fields = attrs.asdict(report, recurse=False)
    return {name: _to_plain(value) for name, value in fields.items() if not name.startswith("_")}


def _to_plain(value: Any) -> object:
    if isinstance(value, tuple):
        return [_to_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _to_plain(item) for key, item in value.items()}
    if hasattr(value, "to_dict"):
        return value.to_dict()
    return fields_to_dict(value) if attrs.has(type(value)) else value
