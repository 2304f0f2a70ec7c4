"""``advise``: estimates the points and the chance of success of each legal action."""

import statistics
from dataclasses import replace
from random import Random
from typing import Any

import attrs

from ..actions import Action
from ..arguments import as_integer
from ..display.tables import Page, PrintableReport, Table
from ..estimate import Estimate, estimate_mean, estimate_share
from ..formats.plain_data import fields_to_dict
from ..game.conversions import number_of
from ..game.internal import options_in
from ..game.views import View
from ..rules import bits
from ..strategy.search import rollouts as search
from .built_in import state_on_turn
from .search import ROLLOUTS, SearchResult, as_rollouts, equivalent_move, make_request, run_search

__all__ = ["Advice", "Prospect", "advise"]

# With fewer, rare large losses are too often missed, and the intervals are too narrow.
_EXTRA_ROLLOUTS, _LEAST_LAYOUTS_A_ROUND = 2_000, 12


@attrs.frozen(kw_only=True, repr=False)
class Prospect:
    """What to expect of one action, if ``HeuristicBot`` plays the rest of the hand for everyone."""

    action: Action
    points: Estimate
    """The side's points for the hand, less the mean of the other sides'.

    Bags and sets that are carried count at their likely cost. Near the end of the game, it is the
    gain on a scale from -200 for a game lost to 200 for a game won.
    """
    success: Estimate
    """The chance that the seat's nil is made or, if it bids a number, its side's contract."""
    tricks: float
    """How many the seat takes in the hand, on average."""
    rollouts: int
    """How many hands these figures are from. An action that fell clearly behind gets fewer."""

    def to_dict(self) -> dict[str, Any]:
        """The prospect, ready for JSON."""
        return fields_to_dict(self) | {"action": str(self.action)}

    def __repr__(self) -> str:
        return f"<Prospect: {self.action}, {self.points:+.1f}>"


class Advice(PrintableReport, tuple[Prospect, ...]):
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
        return Page([Table(["Action", "Points", "Bid is made", "Tricks"], rows), note])


def advise(view: View, *, seed: int, rollouts: int = ROLLOUTS) -> Advice:
    """Each legal action's expected points, best first, by the search that ``SearchBot`` makes.

    The search only chooses the first action. The figures come from fresh layouts, with 2,000 more
    hands than ``rollouts`` played out on them. More ``rollouts`` narrow every interval.

    >>> game = deal(new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"})
    >>> advise(view(game, 0), seed=1, rollouts=100)[0].action
    NIL
    """
    state = state_on_turn(view)
    request = make_request(view, state, as_rollouts(rollouts))
    rng = Random(as_integer(seed, "seed"))
    best = run_search(view, state, request, rng.getrandbits(32)).best
    found = run_search(view, state, _measuring_request(request), rng.getrandbits(32))
    most = statistics.mean(_round_means(found, best, search.POINTS))
    prospects = {
        action: _prospect(
            found,
            action,
            equivalent_move(state, number_of(options_in(view), action), request.favourite),
            most,
        )
        for action in view.legal_actions
    }

    def rank(action: Action) -> tuple[bool, float]:
        return number_of(options_in(view), action) != best, -prospects[action].points.value

    return Advice(prospects[action] for action in sorted(prospects, key=rank))


def _measuring_request(request: search.SearchRequest) -> search.SearchRequest:
    """The request that measures every move, with the rollouts divided among the rounds."""
    tries = bits.count(request.moves) + bits.count(request.contenders) * (search.THINNING - 1)
    effort = request.rollouts + _EXTRA_ROLLOUTS
    layouts = effort // (search.MEASURED_ROUNDS * tries) * search.THINNING
    return replace(request, is_measuring=True, layouts=max(layouts, _LEAST_LAYOUTS_A_ROUND))


def _prospect(found: SearchResult, action: Action, move: int, most: float) -> Prospect:
    points = estimate_mean(*_statistics(_round_means(found, move, search.POINTS)))
    rollouts = search.MEASURED_ROUNDS * _layouts_per_round(found.request, move)
    return Prospect(
        action=action,
        # The search found this move no better than its choice, but the interval says if it may be.
        points=Estimate(min(points.value, most), min(points.low, most), points.high),
        success=estimate_share(*_statistics(_round_means(found, move, search.SUCCESSES)), rollouts),
        tricks=statistics.fmean(_round_means(found, move, search.TRICKS)),
        rollouts=rollouts,
    )


def _layouts_per_round(request: search.SearchRequest, move: int) -> int:
    return request.layouts // (1 if bits.has(request.contenders, move) else search.THINNING)


def _round_means(found: SearchResult, move: int, measure: int) -> list[float]:
    """Each round's mean. Layouts within a round are correlated, so a round is one sample."""
    places = (search.sums_index(found.request, n, move) for n in range(search.MEASURED_ROUNDS))
    return [found.sums[at + measure] / _layouts_per_round(found.request, move) for at in places]


def _statistics(means: list[float]) -> tuple[float, float, int]:
    """The mean of the rounds, its variance, and the number of rounds."""
    mean, rounds = statistics.mean(means), len(means)
    # Scores are skewed, so a sample tends to understate the variance: count the farthest twice.
    farthest = max(abs(each - mean) for each in means)
    return mean, statistics.variance(means) / rounds + (farthest / rounds) ** 2, rounds
