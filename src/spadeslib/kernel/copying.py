"""Copying one of the kernel's structures without making a new one."""

from typing import Any


def copy_into(target: Any, source: Any) -> None:
    """Give the target the source's values. Lists are copied, not shared."""
    for name in source.__slots__:
        value = getattr(source, name)
        setattr(target, name, value[:] if type(value) is list else value)
