"""The options in which two rule sets differ, each with an example."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from ..errors import RulesError
from ..variants.options import Rules
from .situations import Situation, situations

__all__ = ["Difference", "Example"]


@attrs.frozen(kw_only=True)
class Example:
    """A small situation, and its outcome under each of two rule sets."""

    situation: str
    a: str
    b: str
    isolated: bool
    """Whether the other options had to be made equal, to show this one's effect alone."""


@attrs.frozen(kw_only=True)
class Difference:
    """An option that two rule sets set differently."""

    option: str
    a: bool | int | str | None
    b: bool | int | str | None
    example: Example | None
    """``None`` where the option changes nothing, given the others."""


def differences(a: Rules, b: Rules) -> tuple[Difference, ...]:
    """Each option that differs, with the first and smallest example that is found."""
    finder = _ExampleFinder(a, b)
    return tuple(
        Difference(option=name, a=ours, b=getattr(b, name), example=finder.example(name))
        for name, ours in a.to_dict().items()
        if ours != getattr(b, name)
    )


class _ExampleFinder:
    def __init__(self, a: Rules, b: Rules) -> None:
        self.a, self.b = a, b

    def example(self, name: str) -> Example | None:
        """Find an example for an option, preferring one that no other difference affects."""
        fallback = None
        for situation, first, second in self._decided_by(name):
            isolated = (situation.answer(self.a), situation.answer(self.b)) != (first, second)
            example = Example(situation=str(situation), a=first, b=second, isolated=isolated)
            if not isolated:
                return example
            fallback = fallback or example
        return fallback

    def _decided_by(self, name: str) -> Iterator[tuple[Situation, str, str]]:
        """The situations that this option alone decides."""
        for ours, theirs in self._pairs(name):
            for situation in situations(ours, theirs):
                first, second = situation.answer(ours), situation.answer(theirs)
                if first and second and first != second:
                    yield situation, first, second

    def _pairs(self, name: str) -> list[tuple[Rules, Rules]]:
        """Rule sets that differ in this option and no other."""
        ours: Any = {name: getattr(self.a, name)}
        theirs: Any = {name: getattr(self.b, name)}
        pairs = []
        for rest in (self.a, self.b):
            with suppress(RulesError):
                pairs.append((rest.replace(**ours), rest.replace(**theirs)))
        return list(dict.fromkeys(pairs)) or [(Rules(**ours), Rules(**theirs))]
