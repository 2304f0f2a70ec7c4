"""Tests whether a fixed way of bidding, such as always nil, wins or stalls games."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import attrs

from ..bots.built_in import HeuristicBot
from ..bots.styles import Style
from ..engine import counts
from ..rules import bidding, bits
from ..rules.bidding import possible_unseen_bids
from ..simulation.experiments import Experiment, plan_experiment
from ..simulation.figures import NEVER, game_figures, hands_bid, side_figures
from ..simulation.runner import Runner
from ..simulation.simulate import summarise
from ..strategy.heuristic.habits import MOST_POINTS
from ..support.estimates import RISK, Estimate, Ratio, Totals
from ..values.rules import Rules, int_rules

__all__ = ["Probe"]

# A fixed strategy pays if it wins this fraction of an even share of the games.
_PAYING_SHARE = 0.7
# If double nil is allowed less often than this, the strategy mostly bids as its opponents do.
_LEAST_DOUBLE_NIL_RATE = 0.1
# A side that may bid blind only when it trails otherwise bids as its opponents do, which wins an
# even share. So it must win more.
_PAYING_SHARE_WHEN_TRAILING = 1.2
STALLED = 0.1
# A warning needs more than 95%, as each of several rates is tested several times.
_FALSE_WARNING_RISK = 0.002
# Limits on extra play, for each game asked for. They are low enough for the Python engine.
_MOST_GAMES, _MOST_HANDS = 16, 75

_ONLY_NUMBERS = Style(nil_bonus=-MOST_POINTS, double_nil_from=MOST_POINTS, blind_from=MOST_POINTS)
STRATEGIES = {
    "always nil": attrs.evolve(_ONLY_NUMBERS, nil_bonus=MOST_POINTS),
    "always double nil": Style(double_nil_from=0),
    "always blind": Style(blind_from=0),
    "always the lowest bid": attrs.evolve(_ONLY_NUMBERS, overbid=-bidding.MOST_TRICKS),
    "always the highest bid": attrs.evolve(_ONLY_NUMBERS, overbid=bidding.MOST_TRICKS),
}


@attrs.frozen(kw_only=True)
class Probe:
    """How one side fared with a fixed way of bidding, against the report's bots."""

    strategy: str
    """The way of bidding. The side plays its cards as ``HeuristicBot`` does."""
    games: int
    win_rate: Estimate
    unfinished_rate: Estimate
    pays: bool
    """Whether it clearly wins over 70% of an even share of the games.

    Always double nil counts only where the rules let it make over a tenth of the side's bids.
    Always blind needs over 120% where only a side that trails may bid it.
    """
    stalls: bool
    """Whether clearly over a tenth of the games are abandoned."""


class ProbeResult(NamedTuple):
    """A probe, with its two verdicts. Each is ``None`` where the games left it in doubt."""

    probe: Probe
    pays: bool | None
    stalls: bool | None


def run_probes(usual: Experiment, games: int, runner: Runner) -> Iterator[ProbeResult]:
    """Play each fixed strategy that the rules allow, in place of the usual bots' first side."""
    rules = usual.rules
    games += -games % rules.sides
    for strategy in _strategies(rules):
        prober = HeuristicBot(STRATEGIES[strategy])
        bots = [bot if rules.side_of(seat) else prober for seat, bot in enumerate(usual.bots)]
        experiment = plan_experiment(
            rules, bots, games, usual.seed, True, usual.abandon_after, usual.adjust
        )
        yield _run_probe(strategy, experiment, runner)


def stalls(experiment: Experiment, totals: Totals) -> bool | None:
    """Whether too many of the games are abandoned, or ``None`` if that is in doubt."""
    if summarise(experiment, totals).unfinished_rate == NEVER:
        return False
    return exceeds_threshold(totals, game_figures()["unfinished_rate"].ratio, STALLED)


def _run_probe(strategy: str, experiment: Experiment, runner: Runner) -> ProbeResult:
    rules = experiment.rules
    figures = side_figures(int_rules(rules), [0])
    needs_deficit = strategy == "always blind" and rules.blind_bid_deficit > 0
    share = _PAYING_SHARE_WHEN_TRAILING if needs_deficit else _PAYING_SHARE

    def pays(totals: Totals) -> bool | None:
        wins = exceeds_threshold(totals, figures["win_rate"].ratio, share / rules.sides)
        if wins is False or strategy != "always double nil":
            return wins
        double_nils = figures["double_nil_rate"].ratio
        return exceeds_threshold(totals, double_nils, _LEAST_DOUBLE_NIL_RATE) and wins

    def verdicts(totals: Totals) -> tuple[bool | None, bool | None]:
        return pays(totals), stalls(experiment, totals)

    totals = runner.totals([experiment])
    totals = play_until_decided(experiment, totals, runner, lambda so_far: None in verdicts(so_far))
    summary = summarise(experiment, totals)
    probe = Probe(
        strategy=strategy,
        games=summary.games,
        win_rate=summary.sides[0].win_rate,
        unfinished_rate=summary.unfinished_rate,
        pays=bool(pays(totals)),
        stalls=bool(stalls(experiment, totals)),
    )
    return ProbeResult(probe, *verdicts(totals))


def _strategies(rules: Rules) -> Iterator[str]:
    if rules.max_hands and not hands_bid(rules, rules.max_hands):
        return
    unseen = possible_unseen_bids(int_rules(rules))
    if rules.nil and rules.bidding != "mirror":
        yield "always nil"
    if bits.has(unseen, bidding.DOUBLE_NIL):
        yield "always double nil"
    if unseen & bidding.BLIND_NUMBERS:
        yield "always blind"
    if not bidding.bids_by_spades(int_rules(rules)):
        yield "always the lowest bid"
        yield "always the highest bid"


def exceeds_threshold(totals: Totals, rate: Ratio, threshold: float) -> bool | None:
    """Whether the rate is over the threshold, or ``None`` if its interval straddles it."""
    usual, strict = totals.estimate(rate), totals.estimate(rate, _FALSE_WARNING_RISK)
    assert usual is not None
    assert strict is not None
    if strict.low > threshold:
        return True
    # If the event never happened, use the exact chance of that at the threshold rate.
    is_absent = usual.value == 0 and (1 - threshold) ** totals.sums[counts.GAMES] < RISK
    return False if is_absent or usual.high < threshold else None


def play_until_decided(
    experiment: Experiment, totals: Totals, runner: Runner, is_in_doubt: Callable[[Totals], bool]
) -> Totals:
    """Double the games, on new deals, until ``is_in_doubt`` is false or a limit is reached."""
    asked = experiment.games
    while is_in_doubt(totals):
        games, hands = totals.sums[counts.GAMES], totals.sums[counts.HANDS]
        if games >= _MOST_GAMES * asked or hands >= _MOST_HANDS * asked:
            break
        experiment = attrs.evolve(experiment, games=games, seed=experiment.game_seed(0))
        totals += runner.totals([experiment])
    return totals
