"""Setting thoughtless ways of bidding against sensible play."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from ..bots.built_in import FixedBidder, HeuristicBot
from ..bots.seating import Bot
from ..estimate import Estimate
from ..rules import bidding
from ..simulation.dispatch import Dispatch
from ..simulation.experiments import Experiment, plan_experiment
from ..simulation.figures import NEVER, game_figures, side_figures
from ..simulation.summaries import summarise
from ..simulation.totals import Totals
from ..strategy import players
from ..variants.options import Rules, options_of
from .thresholds import is_over, play_on

__all__ = ["Probe"]

# Of an even share of the games: a sound variant punishes a fixed strategy far harder than this.
_HOLDING_ITS_OWN = 0.7
# A double nil that is seldom on offer leaves the strategy playing as its opponents do.
_SELDOM = 0.1
STALLED = 0.1


@attrs.frozen(kw_only=True)
class Probe:
    """How one side fared with a fixed way of bidding, when all others were ``HeuristicBot``."""

    strategy: str
    """The way of bidding. The side plays its cards as ``HeuristicBot`` does."""
    games: int
    win_rate: Estimate
    unfinished_rate: Estimate
    pays: bool
    """Whether it clearly wins over 70% of an even share of the games.

    Always double nil counts only where the rules let it make over a tenth of the side's bids.
    """
    stalls: bool
    """Whether clearly over a tenth of the games are abandoned."""


class Probed(NamedTuple):
    """A probe, with its two verdicts. Each is ``None`` where the games left it in doubt."""

    probe: Probe
    pays: bool | None
    stalls: bool | None


def probes(
    rules: Rules, games: int, seed: int, abandon_after: int, dispatch: Dispatch
) -> Iterator[Probed]:
    """The result of each fixed strategy that the rules leave room for."""
    games += -games % rules.sides
    for strategy in _strategies(rules):
        bots: list[Bot] = [strategy, *[HeuristicBot()] * (rules.sides - 1)]
        yield _probed(
            strategy, plan_experiment(rules, bots, games, seed, True, abandon_after), dispatch
        )


def stalls(experiment: Experiment, totals: Totals) -> bool | None:
    """Whether too many of the games are abandoned, or ``None`` if that is in doubt."""
    if summarise(experiment, totals).unfinished_rate == NEVER:
        return False
    return is_over(totals, game_figures()["unfinished_rate"].ratio, STALLED)


def _probed(strategy: FixedBidder, experiment: Experiment, dispatch: Dispatch) -> Probed:
    rules = experiment.rules
    figures = side_figures(options_of(rules), [0])

    def pays(totals: Totals) -> bool | None:
        wins = is_over(totals, figures["win_rate"].ratio, _HOLDING_ITS_OWN / rules.sides)
        if wins is False or strategy.kind != players.ALWAYS_DOUBLE_NIL:
            return wins
        return is_over(totals, figures["double_nil_rate"].ratio, _SELDOM) and wins

    def verdicts(totals: Totals) -> tuple[bool | None, bool | None]:
        return pays(totals), stalls(experiment, totals)

    totals = dispatch.totals([experiment])
    totals = play_on(experiment, totals, dispatch, lambda so_far: None in verdicts(so_far))
    summary = summarise(experiment, totals)
    probe = Probe(
        strategy=strategy.name,
        games=summary.games,
        win_rate=summary.sides[0].win_rate,
        unfinished_rate=summary.unfinished_rate,
        pays=bool(pays(totals)),
        stalls=bool(stalls(experiment, totals)),
    )
    return Probed(probe, *verdicts(totals))


def _strategies(rules: Rules) -> Iterator[FixedBidder]:
    if rules.nil and rules.bidding != "mirror":
        yield FixedBidder("always nil", players.ALWAYS_NIL)
    if not bidding.bids_by_spades(options_of(rules)):
        if rules.nil and rules.double_nil:
            yield FixedBidder("always double nil", players.ALWAYS_DOUBLE_NIL)
        yield FixedBidder("always the lowest bid", players.ALWAYS_LOWEST)
        yield FixedBidder("always the highest bid", players.ALWAYS_HIGHEST)
