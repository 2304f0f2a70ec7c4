"""The immutable game, and the functions that lead from one state to the next.

For each move, a function here checks it, ``rules.hand.step`` makes it, and the log keeps it.
Code outside this package reads no private field, but calls functions such as ``state_of``.
"""
