"""The hook through which Hypothesis prints a value."""

from typing import Any


def print_example(value: object, printer: Any, _cycle: bool) -> None:
    """A ``_repr_pretty_`` method. Without one, Hypothesis prints a value's private fields."""
    from .expressions import expression

    # IPython calls the same hook, and a saved notebook should not hold a game's seed.
    is_example = type(printer).__module__.startswith("hypothesis.")
    printer.text(expression(value) if is_example else repr(value))
