"""Tests whether a fixed way of bidding, such as always nil, wins or stalls games."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import attrs

from ..bots.built_in import HeuristicBot
from ..bots.styles import Style
from ..engine.estimates import Estimate, Totals
from ..rules.bidding import MOST_TRICKS
from ..simulation.experiments import Experiment
from ..simulation.figures import UNKNOWN, figure_bounds, game_figures, side_figures
from ..simulation.simulate import summarise
from ..strategy.heuristic.habits import MOST_POINTS
from ..support.arguments import counted
from ..values.possibilities import possibilities
from ..values.rules import Rules
from .trials import Trials, Verdict, exceeds_threshold, percent

# A fixed strategy pays if it wins this fraction of an even share of the games.
_PAYING_SHARE = 0.7
# If double nil is allowed less often than this, the strategy mostly bids as its opponents do.
_LEAST_DOUBLE_NIL_RATE = 0.1
# A side that may bid blind only when it trails otherwise bids as its opponents do, which wins an
# even share. So it must win more.
_PAYING_SHARE_WHEN_TRAILING = 1.2
_STALLED, _UNFINISHED = 0.1, game_figures()["unfinished_rate"].ratio
# Bidding low costs nothing if it wins this fraction, with nils bid as usual.
_LOW_BIDDERS_SHARE = 0.85
# Games for each that was asked for.
_GAMES_A_PROBE, _GAMES_OF_LOW_BIDS = 1 / 4, 4
LOWEST = "always the lowest bid"

_ONLY_NUMBERS = Style(nil_bonus=-MOST_POINTS, double_nil_from=MOST_POINTS, blind_from=MOST_POINTS)
STRATEGIES = {
    "always nil": attrs.evolve(_ONLY_NUMBERS, nil_bonus=MOST_POINTS),
    "always double nil": Style(double_nil_from=0),
    "always blind": Style(blind_from=0),
    LOWEST: attrs.evolve(_ONLY_NUMBERS, overbid=-MOST_TRICKS),
    "always the highest bid": attrs.evolve(_ONLY_NUMBERS, overbid=MOST_TRICKS),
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
    """A probe, with its two verdicts."""

    probe: Probe
    pays: Verdict
    stalls: Verdict
    is_always_unseen: bool
    """Whether the rules let it bid without looking on every hand."""


def run_probes(trials: Trials) -> Iterator[ProbeResult]:
    """Play each fixed strategy that the rules allow, in place of the usual bots' first side."""
    sides, games = trials.rules.sides, math.ceil(trials.usual.games * _GAMES_A_PROBE)
    rotated = attrs.evolve(trials.usual, games=games + -games % sides, rotations=sides)
    for strategy in _strategies(trials.rules):
        bots = trials.challenge(HeuristicBot(STRATEGIES[strategy]))
        yield _run_probe(strategy, attrs.evolve(rotated, bots=bots), trials)


def check_low_bids(trials: Trials, adapted: HeuristicBot | None) -> Verdict:
    """Whether a side that bids the lowest number, or nil, does nearly as well as its opponents.

    With an ``adapted`` bot, every side plays in its style.
    """
    rules, style = trials.rules, adapted.style if adapted else Style()
    style = attrs.evolve(style, contract_range=None, blind_from=MOST_POINTS)
    low = HeuristicBot(attrs.evolve(style, overbid=-MOST_TRICKS))
    bots = [bot if bot is low else adapted or bot for bot in trials.challenge(low)]
    wins, most = trials.win_rate, _LOW_BIDDERS_SHARE / rules.sides
    pays = partial(exceeds_threshold, rate=wins, threshold=most)
    match = trials.match(_GAMES_OF_LOW_BIDS, bots, rotations=rules.sides)
    totals = trials.until_decided(match, pays, most=4)
    message = (
        f"bidding {LOWEST}, or nil, won {totals.estimate(wins) or UNKNOWN:.0%} of games against "
        f"{'adapted' if adapted else 'ordinary'} play, {_should_win(rules, _LOW_BIDDERS_SHARE)}."
    )
    return Verdict(pays(totals), LOWEST, message)


def check_unfinished(trials: Trials, totals: Totals) -> Verdict:
    """Whether too many of the usual games are abandoned, given the totals of those played."""
    usual = trials.usual
    totals = trials.until_decided(usual, partial(_stalls, usual), totals)
    message = (
        f"{totals.estimate(_UNFINISHED):.0%} of games between {usual.bots_name()} bots were "
        f"{_unfinished_after(usual)}; lower the target, or set losing_score or max_hands."
    )
    return Verdict(_stalls(usual, totals), "unfinished_rate", message)


def _should_win(rules: Rules, share: float) -> str:
    even = 1 / rules.sides
    return f"where an even share is {even:.0%} and it should win under {percent(share * even)}"


def _stalls(experiment: Experiment, totals: Totals) -> bool | None:
    always_ends = figure_bounds(experiment).get("unfinished_rate") == (0, 0)
    return not always_ends and exceeds_threshold(totals, _UNFINISHED, _STALLED)


def _unfinished_after(experiment: Experiment) -> str:
    hands = counted(experiment.abandon_after, "hand")
    return f"unfinished after {hands}, where the threshold is {percent(_STALLED)}"


def _run_probe(strategy: str, experiment: Experiment, trials: Trials) -> ProbeResult:
    rules, stalls = experiment.rules, partial(_stalls, experiment)
    deficit = {
        "always blind": rules.blind_bid_deficit,
        "always double nil": rules.double_nil_deficit,
    }.get(strategy)
    share = _PAYING_SHARE_WHEN_TRAILING if strategy == "always blind" and deficit else _PAYING_SHARE

    def pays(totals: Totals) -> bool | None:
        wins = exceeds_threshold(totals, trials.win_rate, share / rules.sides)
        if wins is False or strategy != "always double nil":
            return wins
        double_nils = side_figures(rules, [0])["double_nil_rate"].ratio
        return exceeds_threshold(totals, double_nils, _LEAST_DOUBLE_NIL_RATE) and wins

    totals = trials.until_decided(experiment, lambda t: None if pays(t) is None else stalls(t))
    summary, opponents = summarise(experiment, totals), experiment.bots_name(first_side=1)
    probe = Probe(
        strategy=strategy,
        games=summary.games,
        win_rate=summary.sides[0].win_rate,
        unfinished_rate=summary.unfinished_rate,
        pays=bool(pays(totals)),
        stalls=bool(stalls(totals)),
    )
    won = (
        f"bidding {strategy} won {probe.win_rate:.0%} of games against {opponents} bots, "
        f"{_should_win(rules, share)}."
    )
    left = (
        f"bidding {strategy} against {opponents} bots left {probe.unfinished_rate:.0%} of games "
        f"{_unfinished_after(experiment)}."
    )
    verdicts = Verdict(pays(totals), strategy, won), Verdict(stalls(totals), strategy, left)
    return ProbeResult(probe, *verdicts, is_always_unseen=deficit == 0)


def _strategies(rules: Rules) -> list[str]:
    possible = possibilities(rules)
    applies = {
        "always nil": possible.nil_is_a_choice,
        "always double nil": possible.has_double_nil,
        "always blind": possible.blind_numbers,
    }
    offered = STRATEGIES if possible.has_bids else ()
    return [name for name in offered if applies.get(name, possible.number_is_a_choice)]
