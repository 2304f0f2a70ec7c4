"""The kernel under numba. Importing any module here needs the ``fast`` extra."""

from ..extras import needs

with needs("fast", "the compiled engine"):
    import numba  # noqa: F401
