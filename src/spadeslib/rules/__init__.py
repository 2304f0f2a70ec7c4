"""The rules of Spades, as plain functions over integers. Start with ``hand.py``.

Python and numba run these same functions, and those in ``strategy/``. That limits how they are
written:

- every value, intermediate ones too, fits in a signed 64-bit integer;
- there is no ``None``, generator expression or ``key=`` argument;
- a table is a module-level tuple of at most 64 entries a level;
- nothing is allocated: the caller owns every list and structure that is written to.
"""
