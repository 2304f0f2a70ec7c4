"""The immutable game, and the functions that lead from one state to the next.

A move takes one way: a function here checks it, ``rules.hand.step`` makes it, and the log keeps it.
Code outside this package reads no private field: ``internal.py`` gives it what it needs.
"""
