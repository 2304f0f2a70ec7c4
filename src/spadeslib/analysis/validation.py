"""Checks a variant for flaws."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any, Literal

import attrs

from ..bots.built_in import Bots
from ..bots.play_out import AdjustFunction, play_out
from ..display.reports import Page, PrintableReport, Table
from ..game.dealing import new_game
from ..game.history import replay
from ..rules import scoring
from ..simulation.experiments import Experiment, plan_experiment
from ..simulation.figures import NEVER, estimate_figures, hands_bid, table_figures
from ..simulation.runner import Engine, make_runner
from ..simulation.simulate import CAVEAT, adjust_caveat, summarise
from ..support.arguments import counted
from ..support.estimates import Estimate, Totals
from ..support.json_data import to_plain, to_plain_dict
from ..values.presets import RulesLike, rules_name
from ..values.rules import Rules, int_rules
from .idle_options import idle_options
from .invariants import broken_invariants
from .probes import Probe, ProbeResult, play_until_decided, run_probes, stalls

__all__ = ["Finding", "Validation", "validate"]

Level = Literal["error", "warning", "note"]

_CHECKED_GAMES, _CHECKED_HANDS = 3, 15
_GAMES_A_PROBE_GAME = 4


@attrs.frozen
class Finding:
    """An error, warning or note from :func:`validate`."""

    level: Level
    """An error is a fault of the library's, a warning a flaw in the game, and a note neither.

    A flaw that the games leave in doubt is a note.
    """
    subject: str
    """The option, strategy or figure concerned."""
    message: str

    def __str__(self) -> str:
        return f"{self.level.capitalize()}: {self.message}"


@attrs.frozen(kw_only=True, repr=False)
class Validation(PrintableReport):
    """What :func:`validate` found."""

    rules: Rules
    findings: tuple[Finding, ...]
    """The most serious first."""
    bots: str
    """Who played the games behind the figures."""
    games: int
    probes: tuple[Probe, ...]
    states_checked: int
    """How many states of random and sensible play had their invariants checked."""
    adjust: str | None = None
    """The name of the ``adjust`` function, if there was one. The bots did not know of it."""
    _opponents: str = "heuristic"
    _figures: tuple[tuple[str, Estimate | None], ...]

    @property
    def ok(self) -> bool:
        """Whether there is no error and no warning."""
        return all(finding.level == "note" for finding in self.findings)

    @property
    def figures(self) -> dict[str, Estimate | None]:
        """By the names that :class:`Summary` and :class:`SideSummary` use, over all sides."""
        return dict(self._figures)

    def to_dict(self) -> dict[str, Any]:
        """The report, ready for JSON."""
        figures = {name: to_plain(found) for name, found in self._figures}
        return {"ok": self.ok} | to_plain_dict(self) | {"figures": figures}

    def _page(self) -> Page:
        figures = [
            [figure.label, figure.format_estimate(self.figures[name])]
            for name, figure in table_figures(int_rules(self.rules)).items()
        ]
        probed = [
            [p.strategy, f"{p.games:,}", f"{p.win_rate:.0%}", _percent(p.unfinished_rate)]
            for p in self.probes
        ]
        header = [f"One side against {self._opponents} bots", "Games", "Won", "Unfinished"]
        verdict = "no problems found" if self.ok else "problems found"
        return Page(
            [
                f"{rules_name(self.rules)}: {verdict}.",
                *map(str, self.findings),
                Table([f"{counted(self.games, 'game')} of {self.bots} bots", "Measured"], figures),
                *([Table(header, probed)] if probed else []),
                *adjust_caveat(self.adjust),
                f"The invariants were checked in {self.states_checked:,} states of games between "
                f"random and heuristic bots. {CAVEAT}",
            ]
        )

    def __repr__(self) -> str:
        found = counted(len(self.findings), "finding")
        return f"<Validation: {'ok' if self.ok else 'not ok'}, {found}>"


def validate(
    rules: RulesLike,
    *,
    games: int = 150,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    engine: Engine = "auto",
    abandon_after: int = 200,
    bots: Bots = "heuristic",
    adjust: AdjustFunction | None = None,
) -> Validation:
    """Check a variant for flaws, and report what its games are like.

    The bots play ``games`` games for the figures, and a quarter as many against each fixed
    strategy, or more where that leaves doubt. The strategy takes the place of side 0's bots. A
    doubt that remains is a note, not a warning. The other arguments are those of :func:`simulate`.

    >>> report = validate(Rules(mode="individual", exchange_cards=2, target=100), games=40)
    >>> print(report.findings[-1])
    Note: exchange_cards = 2 has no effect: individual has no partners to exchange with.
    """
    experiment = plan_experiment(rules, bots, games, seed, False, abandon_after, adjust)
    runner = make_runner(engine, workers, executor)
    rules = experiment.rules
    totals = runner.totals([experiment])
    figures = estimate_figures(table_figures(int_rules(rules)), experiment, totals)
    totals = play_until_decided(
        experiment, totals, runner, lambda more: stalls(experiment, more) is None
    )
    probe_games = -(-experiment.games // _GAMES_A_PROBE_GAME)
    probed = list(run_probes(experiment, probe_games, runner))
    states, errors = _play_and_check_invariants(experiment)
    flaws = sorted(_flaws(experiment, totals, probed), key=lambda flaw: flaw.level == "note")
    notes = [
        Finding("note", name, f"{name} = {getattr(rules, name)!r} has no effect: {reason}.")
        for name, reason in idle_options(rules).items()
    ]
    return Validation(
        rules=rules,
        findings=(*errors, *flaws, *notes),
        bots=experiment.bots_name(),
        opponents=experiment.bots_name(first_side=1),
        adjust=experiment.adjust_name,
        games=experiment.games,
        probes=tuple(each.probe for each in probed),
        states_checked=states,
        figures=tuple(figures.items()),
    )


def _percent(rate: Estimate) -> str:
    return "-" if rate == NEVER else f"{rate:.0%}"


def _play_and_check_invariants(experiment: Experiment) -> tuple[int, list[Finding]]:
    states = 0
    for name in ("random", "heuristic"):
        for seed in map(experiment.game_seed, range(_CHECKED_GAMES)):
            game = new_game(experiment.rules, seed=seed)
            for state in replay(play_out(game, name, seed=seed, abandon_after=_CHECKED_HANDS))[1:]:
                states += 1
                if broken := broken_invariants(state):
                    where = f"{name} bots with the seed {seed} reach {state!r}"
                    message = f"{where}, where it is not true that {broken[0]}."
                    return states, [Finding("error", "invariants", message)]
    return states, []


def _flaws(experiment: Experiment, totals: Totals, probed: list[ProbeResult]) -> Iterator[Finding]:
    rules, opponents = experiment.rules, experiment.bots_name(first_side=1)
    abandoned = f"unfinished after {counted(experiment.abandon_after, 'hand')}"
    endless = stalls(experiment, totals)
    message = (
        f"{summarise(experiment, totals).unfinished_rate:.0%} of games between "
        f"{experiment.bots_name()} bots were {abandoned}; "
        "lower the target, or set losing_score or max_hands."
    )
    yield from _finding(endless, "unfinished_rate", message)
    if _bags_pay_like_bids(rules):
        message = "bidding low costs nothing: a bag is worth as much as a trick that was bid."
        if experiment.adjust is None:
            yield Finding("warning", "bag_value", message)
        else:  # The function may fix that, and the probe of the lowest bid shows whether it does.
            yield Finding("note", "bag_value", f"without the adjust function, {message}")
    for probe, pays, stalling in probed:
        message = (
            f"bidding {probe.strategy} won {probe.win_rate:.0%} of games against {opponents} "
            f"bots, where an even share is {1 / rules.sides:.0%}."
        )
        yield from _finding(pays, probe.strategy, message)
        if not endless:
            message = (
                f"bidding {probe.strategy} against {opponents} bots left "
                f"{probe.unfinished_rate:.0%} of games {abandoned}."
            )
            yield from _finding(stalling, probe.strategy, message)


def _finding(is_flaw: bool | None, subject: str, message: str) -> Iterator[Finding]:
    if is_flaw:
        yield Finding("warning", subject, message)
    elif is_flaw is None:
        doubt = "These games cannot tell whether that is a flaw; try more games."
        yield Finding("note", subject, f"{message} {doubt}")


def _bags_pay_like_bids(rules: Rules) -> bool:
    if rules.bidding in ("mirror", "whiz") or not hands_bid(rules, rules.max_hands or 2):
        return False
    penalty = rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0
    return rules.bag_value - penalty >= scoring.made_value(int_rules(rules), 1)
