"""The rules of Spades and the built-in bots' decisions, as plain functions over integers.

Python and numba run these same functions, which limits how they are written:

- every value, intermediate ones too, fits in a signed 64-bit integer;
- there is no ``None``, generator expression or ``key=`` argument;
- a table is a module-level tuple of at most 64 entries a level;
- nothing is allocated: the caller owns every list that is written to.
"""
