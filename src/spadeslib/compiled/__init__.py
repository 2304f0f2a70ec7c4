"""Compiles ``rules/`` and ``strategy/`` with numba. It needs the ``fast`` extra."""

from ..extras import requires_extra

with requires_extra("fast", "the compiled engine"):
    import numba  # noqa: F401
