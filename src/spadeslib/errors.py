"""The errors that the library raises."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Literal

Reason = Literal[
    "wrong_phase",
    "not_your_turn",
    "already_looked",
    "must_look",
    "bid_not_allowed",
    "wrong_card_count",
    "card_not_held",
    "must_follow_suit",
    "first_trick",
    "spades_not_broken",
    "bad_deal",
    "bad_tally",
    "cannot_claim",
]
"""Why an action is refused. Where several apply, the first of these is given."""

_LONGEST_LIST = 2_000


class SpadesError(ValueError):
    """The base of every error for a value that the game cannot use."""


class RulesError(SpadesError):
    """The options are invalid, or contradict each other."""

    problems: tuple[str, ...]
    """Everything that is wrong, each with its fix."""

    def __init__(self, problems: Iterable[str]) -> None:
        self.problems = tuple(problems)
        lengths = accumulate(map(len, self.problems))
        # The message has the first few, however long the input was.
        super().__init__(self.problems[: sum(n < _LONGEST_LIST for n in lengths) + 1])

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        count, shown = len(self.problems), self.args[0]
        rest = [f"and {count - len(shown):,} more"] if count > len(shown) else []
        return "\n- ".join([f"the rules have {count:,} problems:", *shown, *rest])


class OptionTypeError(RulesError, TypeError):
    """Among the problems is an option of the wrong type, which either kind of handler expects."""


class FormatError(SpadesError):
    """A text or file cannot be read."""

    problem: str
    """What is wrong."""
    where: str
    """The place in the text or file; empty when the text is a single word."""

    def __init__(self, problem: str, where: str = "") -> None:
        super().__init__(problem, where)
        self.problem = problem
        self.where = where

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}" if self.where else self.problem


class IllegalActionError(SpadesError):
    """The rules do not allow this now. The message says what they do allow."""

    reason: Reason
    """The first rule that the action breaks."""
    option: str | None
    """The option of :class:`Rules` that forbids it, such as ``"min_team_bid"``, if one does."""

    def __init__(self, reason: Reason, message: str, option: str | None = None) -> None:
        super().__init__(reason, message)
        self.reason, self.option = reason, option

    def __str__(self) -> str:
        return str(self.args[1])


@contextmanager
def error_location(
    place: str, joint: str = ", ", kind: type[SpadesError] = SpadesError
) -> Iterator[None]:
    """Turn an error of this kind into a ``FormatError``, with ``place`` before any that it has."""
    try:
        yield
    except kind as error:
        problem, inner = error.args if isinstance(error, FormatError) else (str(error), "")
        if isinstance(error, IllegalActionError):
            problem += f" ({error.reason})"
        joint = "" if inner.startswith("[") else joint
        raise FormatError(problem, joint.join(filter(None, (place, inner)))) from None
