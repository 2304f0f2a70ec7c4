"""The options described, for menus, forms and manuals."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import attrs

from .options import DEFAULTS, DOMAINS

__all__ = ["OPTIONS", "Option"]


@attrs.frozen(kw_only=True)
class Option:
    """One option of :class:`Rules`."""

    meaning: str
    default: bool | int | str | None
    allowed: str
    """The values that it takes, in words."""
    choices: tuple[str, ...]
    """The strings that it takes, if it is a choice."""

    def to_dict(self) -> dict[str, Any]:
        """The description, ready for JSON."""
        return attrs.asdict(self) | {"choices": list(self.choices)}


OPTIONS: Mapping[str, Option] = MappingProxyType(
    {
        name: Option(
            meaning=domain.meaning,
            default=DEFAULTS[name],
            allowed=str(domain),
            choices=domain.choices,
        )
        for name, domain in DOMAINS.items()
    }
)
"""A read-only mapping from each option's name to its :class:`Option`."""
