"""Checks a variant for flaws."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial, reduce
from operator import add
from statistics import NormalDist, fmean
from typing import Any, Literal

import attrs

from ..bots.built_in import Bots
from ..bots.play_out import play_out
from ..conformance.invariants import broken_invariants
from ..display.reports import Grid, Headline, Page, PrintableReport
from ..engine import counts
from ..engine.estimates import Estimate, Totals
from ..engine.loading import Engine
from ..game.adjust_functions import AdjustFunction
from ..game.dealing import new_game
from ..game.history import replay
from ..rules.scoring import TRICK_VALUE
from ..simulation.experiments import Experiment, plan_experiment
from ..simulation.figures import NEVER, estimate_figures, table_figures
from ..simulation.runner import Progress, make_runner, play_games, totals_of
from ..simulation.simulate import CAVEAT, adjust_caveat, variant_name
from ..support.arguments import counted
from ..support.json_data import to_plain_dict
from ..values.earning import never_earned
from ..values.idle_options import idle_options
from ..values.possibilities import possibilities
from ..values.presets import RulesLike
from ..values.rules import Rules
from .adaptation import Adaptation, SearchResult, find_adaptation, fixed_bidding, is_perverse
from .balance import LEAST_SKILL, check_luck, check_seats, check_trailing
from .bonus_play import BonusPlay, measure_bonuses
from .probes import LOWEST, Probe, ProbeResult, check_low_bids, check_unfinished, run_probes
from .trials import Trials, Verdict

Level = Literal["error", "warning", "note"]
"""How serious a :class:`Finding` is."""

_CHECKED_GAMES, _CHECKED_HANDS = 3, 15
_PERCENTILES = 10, 50, 90
_EARNED = "Earned a hand", "Ignoring it", "Playing for it"
_ONLY_STYLES = (
    "Nothing plays for an adjust function, so only styles were tried against it. "
    "Written as a bonus, the rule would be tested in full."
)


@attrs.frozen
class Finding:
    """An error, warning or note from :func:`validate`."""

    level: Level
    """An error is a fault of the library's, a warning a flaw in the game, and a note neither.

    A flaw that the games leave in doubt is a note.
    """
    subject: str
    """The option, strategy or figure concerned, or one of ``"adaptation"``, ``"first_dealer"``,
    ``"side"``, ``"trailing"``, ``"luck"``, ``"bonuses"``, and ``"games"`` where too few were played
    to search."""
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
    adjust: str | None
    """The name of the ``adjust`` function, if there was one. The bots did not know of it."""
    adaptation: Adaptation | None
    """The best style that the search found, if it clearly beats ordinary play."""
    skill: Estimate | None
    """The share of the decided games that ``"heuristic"`` wins against ``"casual"``."""
    hands_percentiles: tuple[int, ...]
    """The hands in a game, at the 10th, 50th and 90th percentile. An abandoned game counts those
    that it had, and the printed report then says "over"."""
    _opponents: str
    _figures: tuple[tuple[str, Estimate | None], ...]
    _bonus_play: BonusPlay | None

    @property
    def ok(self) -> bool:
        """Whether there is no error and no warning."""
        return all(finding.level == "note" for finding in self.findings)

    @property
    def figures(self) -> dict[str, Estimate | None]:
        """By the names that :class:`Summary` and :class:`SideSummary` use, over all sides."""
        return dict(self._figures)

    @property
    def bonus_gain(self) -> Estimate | None:
        """The points a hand that a side gains on its opponents by playing for the bonuses.

        It is ``None`` if the rules have none.
        """
        return self._bonus_play.gain if self._bonus_play else None

    @property
    def bonuses_earned(self) -> dict[str, tuple[Estimate, Estimate]]:
        """By name, how often a side earns each bonus in a hand, ignoring it and playing for it."""
        return dict(self._bonus_play.earned if self._bonus_play else ())

    def to_dict(self) -> dict[str, Any]:
        """The report, ready for JSON."""
        more = to_plain_dict(self, ("figures", "bonus_gain", "bonuses_earned"))
        return {"ok": self.ok} | to_plain_dict(self) | more

    def _page(self) -> Page:
        columns = {"Measured": self.figures}
        if self.adaptation:
            columns = {"Ordinary play": self.figures, "Adapted play": self.adaptation.figures}
        figures = [
            [figure.label, *(figure.format_estimate(each[name]) for each in columns.values())]
            for name, figure in table_figures(self.rules).items()
        ]
        probed = [
            [p.strategy, f"{p.games:,}", f"{p.win_rate:.0%}", _rate(p.unfinished_rate)]
            for p in self.probes
        ]
        header = [f"One side against {self._opponents} bots", "Games", "Won", "Unfinished"]
        earned = [[name, *map("{:.2f}".format, two)] for name, two in self.bonuses_earned.items()]
        return Page(
            [
                Headline(f"{variant_name(self.rules, self.adjust)}: {self._headline()}."),
                *map(str, self.findings),
                *([_ONLY_STYLES] if self.adjust else []),
                *([Grid(_EARNED, earned)] if earned else []),
                Grid([f"{counted(self.games, 'game')} of {self.bots} bots", *columns], figures),
                " ".join(self._remarks()),
                *([Grid(header, probed)] if probed else []),
                *adjust_caveat(self.adjust),
                f"The invariants were checked in {self.states_checked:,} states of games between "
                f"random and heuristic bots. {CAVEAT}",
            ]
        )

    def _headline(self) -> str:
        if not self.ok:
            return "problems found"
        pays = self._bonus_play.pays if self._bonus_play else False
        if self.adaptation or pays:
            return "no flaw found, but players will adapt"
        if pays is None or any(finding.subject == "games" for finding in self.findings):
            return "no flaw found, in too few games to be sure"
        if any(finding.subject == "luck" for finding in self.findings):
            return "no flaw found, but luck counts for much"
        return "no flaw found, but only styles were tried" if self.adjust else "no problems found"

    def _remarks(self) -> Iterator[str]:
        text = "Hands a game: {} at the 10th percentile, {} at the 50th and {} at the 90th."
        finished = 100 * (1 - float(self.figures["unfinished_rate"] or 0))
        lengths = zip(_PERCENTILES, self.hands_percentiles, strict=True)
        yield text.format(*(n if p <= round(finished, 6) else f"over {n}" for p, n in lengths))
        if self.skill:
            yield f"The heuristic beats casual bots in {self.skill:.0%} of games."
        if self.adaptation:
            yield f"In adapted play, every side {self.adaptation.description}."
        elif self.ok:
            yield "No style that was tried clearly beat ordinary play."
        if self._bonus_play and self._bonus_play.pays is False:
            yield "A" + self._bonus_play.message.removeprefix("a")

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
    abandon_after: int | None = None,
    bots: Bots = "heuristic",
    adjust: AdjustFunction | None = None,
    progress: Progress | None = None,
) -> Validation:
    """Check a variant for flaws, find what it rewards, and report what its games are like.

    The bots play ``games`` games for the figures, and about 200 times as many for the search of
    styles and the other checks. Each style takes the place of side 0's bots. If the rules have
    bonuses, ``SearchBot`` plays up to about five hands for each of ``games`` to measure their gain.
    A doubt that remains is a note, not a warning. ``progress`` is given a percentage and 100. The
    other arguments are those of :func:`simulate`.

    >>> report = validate(Rules(mode="individual", exchange_cards=2, target=100), games=4)
    >>> print(report.findings[-1])
    Note: exchange_cards = 2 has no effect: individual has no partners to exchange with.
    """
    experiment = plan_experiment(rules, bots, games, seed, False, abandon_after, adjust)
    rules, runner = experiment.rules, make_runner(engine, workers, executor)
    trials = Trials(experiment, runner, progress)
    totals, lengths = _play_usual_games(trials)
    trials.set_length(fmean(lengths))
    figures = estimate_figures(table_figures(rules), experiment, totals)
    unfinished = check_unfinished(trials, totals)
    probed, search = list(run_probes(trials)), find_adaptation(trials)
    skill, luck = check_luck(trials)
    bonus_play = measure_bonuses(trials)
    edge = max(_style_edge(rules, search.adaptation), _bonus_edge(bonus_play, fmean(lengths)))
    causes = _causes(trials, luck, edge)
    if luck.is_flaw and luck in causes:  # Then a style's small gain is not worth reporting.
        search = SearchResult(None, "")
    is_explained = any(cause.is_flaw for cause in causes)
    # With such a flaw any way of bidding wins games. But bidding unseen may be what causes it.
    suspects = [each for each in probed if not is_explained or each.is_always_unseen]
    verdicts = [*_bag_value(experiment), *_stalling(unfinished, probed), *causes]
    verdicts += _paying(trials, suspects, search.adaptation)
    verdicts += _adapting(rules, search, {each.subject for each in verdicts if each.is_flaw})
    if bonus_play and bonus_play.pays is not False:
        verdicts.append(Verdict(False, "bonuses", bonus_play.message, is_remark=True))
    flaws = sorted(_findings(verdicts), key=lambda flaw: flaw.level == "note")
    states, errors = _play_and_check_invariants(experiment)
    trials.finish()
    notes = [
        Finding("note", name, f"{name} = {getattr(rules, name)!r} has no effect: {reason}.")
        for name, reason in idle_options(rules).items()
    ]
    notes += (
        Finding("note", "bonuses", f"the bonus {name} can never be earned: {reason}.")
        for name, reason in never_earned(rules).items()
    )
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
        bonus_play=bonus_play,
        adaptation=search.adaptation,
        skill=skill,
        hands_percentiles=tuple(lengths[(len(lengths) * p - 1) // 100] for p in _PERCENTILES),
    )


def _play_usual_games(trials: Trials) -> tuple[Totals, list[int]]:
    """Their totals, and their numbers of hands in rising order."""
    play = partial(play_games, trials.usual, False)
    batches = [played.rows for _, played in trials.runner.results(play, [trials.usual])]
    lengths = sorted(int(row[counts.HANDS]) for rows in batches for row in rows)
    return reduce(add, (totals_of([rows], 1) for rows in batches)), lengths


def _rate(rate: Estimate) -> str:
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


def _style_edge(rules: Rules, found: Adaptation | None) -> float:
    """The fraction of an even share of the games that the style clearly adds."""
    return found.win_rate.low * rules.sides - 1 if found else 0


def _bonus_edge(play: BonusPlay | None, hands: float) -> float:
    """About the same for playing for the bonuses, in games of so many hands."""
    if play is None or not play.pays:
        return 0
    return 2 * NormalDist(0, play.spread / hands**0.5 or 1).cdf(play.gain.low) - 1


def _causes(trials: Trials, luck: Verdict, edge: float) -> list[Verdict]:
    """The verdicts on the seats and on trailing, and that on luck unless something explains it."""
    causes = [*check_seats(trials), check_trailing(trials)]
    # Where adapting gains as much as skill should, choices do matter.
    is_explained = edge >= LEAST_SKILL or any(cause.is_flaw for cause in causes)
    return causes if is_explained else [*causes, luck]


def _stalling(usual: Verdict, probed: list[ProbeResult]) -> list[Verdict]:
    if usual.is_flaw:
        return [usual]
    # Any way of losing on purpose stalls a game for the same reason, so one is enough to name.
    clear = [each.stalls for each in probed if each.stalls.is_flaw][:1]
    return [usual, *(clear or (each.stalls for each in probed))]


def _paying(
    trials: Trials, probed: list[ProbeResult], found: Adaptation | None
) -> Iterator[Verdict]:
    # The heuristic knows what an option pays, but not a bonus or a function. Adapted play stands in
    # for that knowledge, so that a rule gets the same verdict in any form.
    is_unknown = trials.usual.adjust or trials.rules.bonuses
    adapted = None
    if found and is_unknown and not is_perverse(found.bot.style, trials.rules):
        adapted = found.bot
    for each in probed:
        yield check_low_bids(trials, adapted) if each.probe.strategy == LOWEST else each.pays


def _findings(verdicts: list[Verdict]) -> Iterator[Finding]:
    for is_flaw, subject, message, is_remark in verdicts:
        if is_flaw:
            yield Finding("warning", subject, message)
        elif is_remark:
            yield Finding("note", subject, message)
        elif is_flaw is None:
            doubt = "These games cannot tell whether that is a flaw; try more games."
            yield Finding("note", subject, f"{message} {doubt}")


def _adapting(rules: Rules, search: SearchResult, warned: set[str]) -> Iterator[Verdict]:
    found, message = search
    if found and not found.bot.style.lose_until and fixed_bidding(found.bot.style, rules) & warned:
        return  # It is the flaw that a probe found.
    if found and is_perverse(found.bot.style, rules):
        fault = "loses on purpose" if found.bot.style.lose_until else "ignores its cards"
        yield Verdict(True, "adaptation", f"{message} It is a flaw, since it {fault}.")
    elif message:
        yield Verdict(False, "adaptation" if found else "games", message, is_remark=True)


def _bag_value(experiment: Experiment) -> Iterator[Verdict]:
    rules, possible = experiment.rules, possibilities(experiment.rules)
    worth = rules.bag_value - (rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0)
    if possible.has_bids and possible.number_is_a_choice and worth >= TRICK_VALUE:
        message = "bidding low costs nothing: a bag is worth as much as a trick that was bid."
        if experiment.adjust is None and not rules.bonuses:
            yield Verdict(True, "bag_value", message)
        else:  # They may fix that, and the check of low bids shows whether they do.
            aside = "the bonuses" if experiment.adjust is None else "the adjust function"
            yield Verdict(False, "bag_value", f"without {aside}, {message}", is_remark=True)
