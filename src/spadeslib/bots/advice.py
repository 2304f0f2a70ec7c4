"""What each legal action is worth."""

import math
import statistics
from random import Random
from typing import Any

import attrs

from ..actions import Action
from ..arguments import as_integer
from ..display.pages import Grid, Page, Paged
from ..estimate import Estimate, around, share
from ..formats.plain import plain_fields
from ..game.legal import number_of
from ..game.views import View
from ..kernel.search import rollouts as kernel
from .search_bot import ROLLOUTS, as_rollouts
from .searching import Answer, answer, question_for, stand_in
from .sights import sight_of


@attrs.frozen(kw_only=True, repr=False)
class Prospect:
    """What to expect of one action, if ``HeuristicBot`` plays the rest of the hand for everyone."""

    action: Action
    points: Estimate
    """The side's points for the hand, less the mean of the other sides'.

    Bags that are carried forward count at their likely cost, and winning the game as 200 more.
    """
    success: Estimate
    """The chance that the seat's nil is made or, if it bids a number, its side's contract."""
    tricks: float
    """How many the seat takes in the hand, on average."""
    rollouts: int
    """How often the action was played out. One that falls clearly behind is dropped early."""

    def to_dict(self) -> dict[str, Any]:
        """The prospect, ready for JSON."""
        return plain_fields(self) | {"action": str(self.action)}

    def __repr__(self) -> str:
        return f"<Prospect: {self.action}, {self.points:+.1f}>"


class Advice(Paged, tuple[Prospect, ...]):
    """A :class:`Prospect` for each legal action, best first. It prints as a table."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The advice, ready for JSON."""
        return {"prospects": [prospect.to_dict() for prospect in self]}

    def _page(self) -> Page:
        rows = [
            [str(each.action), f"{each.points:+.1f}", f"{each.success:.0%}", f"{each.tricks:.1f}"]
            for each in self
        ]
        note = (
            "Points are the side's gain on its opponents in this hand, with heuristic bots playing "
            "it out. Ranges are 95% confidence intervals."
        )
        return Page([Grid(["Action", "Points", "Bid is made", "Tricks"], rows), note])


def advise(view: View, *, seed: int, rollouts: int = ROLLOUTS) -> Advice:
    """Each legal action's expected points, best first, by the search that ``SearchBot`` makes.

    More ``rollouts`` narrow the intervals of the actions that are close.

    >>> game = deal(new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"})
    >>> advise(view(game, 0), seed=1, rollouts=100)[0].action
    NIL
    """
    sight = sight_of(view)
    question = question_for(view, sight, as_rollouts(rollouts))
    found = answer(view, sight, question, Random(as_integer(seed, "seed")).getrandbits(32))
    prospects = {
        action: _prospect(
            found, action, stand_in(sight, number_of(view._table, action), question.favourite)
        )
        for action in view.legal_actions
    }

    def rank(action: Action) -> tuple[bool, float]:
        return number_of(view._table, action) != found.best, -prospects[action].points.value

    return Advice(prospects[action] for action in sorted(prospects, key=rank))


def _prospect(found: Answer, action: Action, move: int) -> Prospect:
    points, best = (_means(found, each, kernel.POINTS) for each in (move, found.best))
    # A move that was dropped met only the first layouts, so its luck is taken out by the best's.
    value = statistics.fmean(best) - max(
        statistics.fmean(best[: len(points)]) - statistics.fmean(points), 0
    )
    successes = _means(found, move, kernel.SUCCESSES)
    rollouts = len(points) * kernel.LAYOUTS_A_ROUND
    return Prospect(
        action=action,
        points=around(value, _variance(points)),
        success=share(statistics.fmean(successes), _variance(successes), rollouts),
        tricks=statistics.fmean(_means(found, move, kernel.TRICKS)),
        rollouts=rollouts,
    )


def _means(found: Answer, move: int, measure: int) -> list[float]:
    """By round. Neighbouring layouts are alike, so it is the rounds that count as samples."""
    places = (kernel.place(found.question, n, move) for n in range(found.question.rounds[move]))
    return [found.sums[at + measure] / kernel.LAYOUTS_A_ROUND for at in places]


def _variance(means: list[float]) -> float:
    """Of their mean, widened as Student's distribution is for so few samples."""
    return statistics.variance(means) / len(means) * math.pow(1 + 1.6 / (len(means) - 1.5), 2)
