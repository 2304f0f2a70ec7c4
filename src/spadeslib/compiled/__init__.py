"""Hands ``rules/`` and ``strategy/`` to numba. Every module here needs the ``fast`` extra."""

from ..extras import requires_extra

with requires_extra("fast", "the compiled engine"):
    import numba  # noqa: F401
