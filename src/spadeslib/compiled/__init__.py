"""Hands ``rules/`` and ``strategy/`` to numba. Every module here needs the ``fast`` extra."""

from ..extras import needs

with needs("fast", "the compiled engine"):
    import numba  # noqa: F401
