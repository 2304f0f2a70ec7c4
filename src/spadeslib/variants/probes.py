"""Setting thoughtless ways of bidding against sensible play."""

from collections.abc import Iterator

import attrs

from ..bots.heuristic_bot import FixedBidder, HeuristicBot
from ..bots.seating import Bot
from ..estimate import Estimate
from ..kernel import bidding, players
from ..rules.options import Rules, kernel_options
from ..simulation.dispatch import Dispatch
from ..simulation.experiments import planned
from ..simulation.summaries import summarised

# Of an even share of the games: a sound variant punishes a fixed strategy far harder than this.
_HOLDING_ITS_OWN = 0.7
# A double nil that is seldom on offer leaves the strategy playing as its opponents do.
_SELDOM = 0.1
STALLED = 0.1
# Where a strategy comes near to paying and its games leave doubt, so many times more are played.
_CLOSER_LOOK = 3


@attrs.frozen(kw_only=True)
class Probe:
    """How one side fared with a fixed way of bidding, when all others were ``HeuristicBot``."""

    strategy: str
    """The way of bidding. The side plays its cards as ``HeuristicBot`` does."""
    games: int
    win_rate: Estimate
    unfinished_rate: Estimate
    pays: bool
    """Whether it won 70% or more of an even share of the games.

    Always double nil counts only where the rules let it make over a tenth of the side's bids.
    """
    stalls: bool
    """Whether a tenth or more of the games were abandoned."""


def probes(
    rules: Rules, games: int, seed: int, abandon_after: int, dispatch: Dispatch
) -> Iterator[Probe]:
    """The result of each fixed strategy that the rules leave room for."""
    games += -games % rules.sides
    enough = _HOLDING_ITS_OWN / rules.sides
    for strategy in _strategies(rules):
        bots: list[Bot] = [strategy, *[HeuristicBot()] * (rules.sides - 1)]
        for played in (games, games * _CLOSER_LOOK):
            experiment = planned(rules, bots, played, seed, True, abandon_after)
            summary = summarised(experiment, dispatch.totals([experiment]))
            side = summary.sides[0]
            won = side.win_rate
            if won.value < enough / 2 or not won.low < enough < won.high:
                break
        followed = (
            strategy.kind != players.ALWAYS_DOUBLE_NIL or side.double_nil_rate.value > _SELDOM
        )
        yield Probe(
            strategy=strategy.name,
            games=summary.games,
            win_rate=side.win_rate,
            unfinished_rate=summary.unfinished_rate,
            pays=followed and side.win_rate.value >= enough,
            stalls=summary.unfinished_rate.value >= STALLED,
        )


def _strategies(rules: Rules) -> Iterator[FixedBidder]:
    if rules.nil and rules.bidding != "mirror":
        yield FixedBidder("always nil", players.ALWAYS_NIL)
    if not bidding.bids_by_spades(kernel_options(rules)):
        if rules.nil and rules.double_nil:
            yield FixedBidder("always double nil", players.ALWAYS_DOUBLE_NIL)
        yield FixedBidder("always the lowest bid", players.ALWAYS_LOWEST)
        yield FixedBidder("always the highest bid", players.ALWAYS_HIGHEST)
