"""How two variants differ, in their rules and in their games."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

import attrs

from ..bots.built_in import Bots
from ..display.reports import Grid, Page, PrintableReport
from ..engine import counts
from ..engine.estimates import RISK, Estimate
from ..engine.loading import Engine
from ..game.adjust_functions import AdjustFunction
from ..simulation.experiments import Experiment, plan_experiment
from ..simulation.figures import NEVER, estimate_figures, played_out_bounds, table_figures
from ..simulation.runner import Progress, Runner, as_progress, make_runner
from ..simulation.simulate import CAVEAT, adjust_caveat, variant_name
from ..support.arguments import counted, wrong_type
from ..support.json_data import to_plain_dict
from ..values.presets import RulesLike
from ..values.rules import Rules, int_rules
from .adaptation import Adaptation, find_adaptation
from .bonus_play import measure_bonuses
from .differences import Difference, differences
from .trials import Trials, all_playing

_NO_BONUSES = "The options' examples leave out the bonuses."


@attrs.frozen(kw_only=True)
class Effect:
    """One figure under both rule sets. It is ``None`` where the thing never arose."""

    figure: str
    """Its name, as in :attr:`Validation.figures`."""
    a: Estimate | None
    b: Estimate | None
    change: Estimate | None
    """``b`` less ``a``. Its interval is narrowed by playing the same deals under both.

    It is widened for the number of figures: all the changes' intervals hold together at 95%.
    """


@attrs.frozen(kw_only=True, repr=False)
class Comparison(PrintableReport):
    """What :func:`compare` found."""

    a: Rules
    b: Rules
    differences: tuple[Difference, ...]
    bots: str
    """Who played the games behind the effects."""
    games: int
    """Under each rule set."""
    effects: tuple[Effect, ...]
    adjust: tuple[str | None, str | None]
    """The names of the ``adjust`` functions under ``a`` and ``b``, unknown to the bots."""
    adaptations: tuple[Adaptation | None, ...]
    """The style that ``a`` rewards and the one that ``b`` does, as :func:`validate` finds them."""
    adapted_effects: tuple[Effect, ...]
    """The effects when every side plays in its variant's style, if either variant has one."""
    bonus_gains: tuple[Estimate | None, ...]
    """:attr:`Validation.bonus_gain` under ``a`` and under ``b``."""
    _remarks: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The report, ready for JSON."""
        return to_plain_dict(self)

    def _table(self, title: str, effects: Sequence[Effect]) -> Grid:
        figures = table_figures(self.a)
        rows = []
        for effect in effects:
            figure, change = figures[effect.figure], effect.change
            plain = (figure.format_estimate(found, ranged=False) for found in (effect.a, effect.b))
            mark = "*" if change and not change.low <= 0 <= change.high else " "
            rows.append([figure.label, *plain, figure.format_estimate(change, "+"), mark])
        return Grid([title, "A", "B", "Change", ""], rows)

    def _page(self) -> Page:
        games, adapted = counted(self.games, "game"), self.adapted_effects
        same_cards = (self.a.seats, self.a.cards) == (self.b.seats, self.b.cards)
        same = "Their options are the same." if any(self.adjust) else "They are the same."
        aside = ", and leaving out the bonuses" if self.a.bonuses or self.b.bonuses else ""
        has_examples = any(each.example and each.option != "bonuses" for each in self.differences)
        return Page(
            [
                "A: {}\nB: {}".format(*map(variant_name, (self.a, self.b), self.adjust)),
                *([_describe_difference(each, aside) for each in self.differences] or [same]),
                *([_NO_BONUSES] if aside and has_examples else []),
                self._table(f"{games} of {self.bots} bots", self.effects),
                *self._remarks,
                *([self._table(f"{games} of adapted play", adapted)] if adapted else []),
                *adjust_caveat(self.adjust[0], "A's scores"),
                *adjust_caveat(self.adjust[1], "B's scores"),
                ("Both played the same deals. " if same_cards else "")
                + "A star marks a change whose range excludes zero. The ranges are widened to "
                f"allow for the number of comparisons. {CAVEAT}",
            ]
        )

    def __repr__(self) -> str:
        return f"<Comparison: {counted(len(self.differences), 'difference')}>"


def compare(
    a: RulesLike,
    b: RulesLike,
    *,
    games: int = 150,
    seed: int = 0,
    workers: int = 1,
    executor: Executor | None = None,
    engine: Engine = "auto",
    abandon_after: int | None = None,
    bots: Bots = "heuristic",
    adjust: Sequence[AdjustFunction | None] | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Report on how two variants differ: an example for each option, and the effect on the games.

    The bots play ``games`` games under each, from the same seeds, and each is searched for a style
    that it rewards. ``adjust`` is a pair: a function or ``None`` for each variant. The other
    arguments are those of :func:`validate`.

    >>> (difference,) = compare(Rules(), Rules(nil_value=50), games=4).differences
    >>> difference.example.situation
    'The seats bid nil, 3, 3 and 3, and take 0, 3, 3 and 7.'
    """
    adjust = (None, None) if adjust is None else adjust
    if not isinstance(adjust, Sequence) or len(adjust) != 2:
        raise wrong_type("adjust", "a pair, one for each variant, such as (None, my_rule)", adjust)
    first, second = (
        plan_experiment(rules, bots, games, seed, False, abandon_after, function)
        for rules, function in zip((a, b), adjust, strict=True)
    )
    runner, report = make_runner(engine, workers, executor), as_progress(progress)
    trials = [
        Trials(each, runner, None if report is None else partial(_report_half, report, half))
        for half, each in enumerate((first, second))
    ]
    effects = _effects(trials[0].runner, first, second)
    lengths = next(each for each in effects if each.figure == "hands_per_game")
    searches, bonus_plays = [], []
    for each, length in zip(trials, (lengths.a, lengths.b), strict=True):
        each.set_length(float(length or 1))
        searches.append(find_adaptation(each))
        bonus_plays.append(measure_bonuses(each))
        each.finish()
    found = tuple(search.adaptation for search in searches)
    adapted = [
        all_playing(each, style.bot) if style else each
        for each, style in zip((first, second), found, strict=True)
    ]
    return Comparison(
        a=first.rules,
        b=second.rules,
        differences=differences(first.rules, second.rules),
        bots=first.bots_name(),
        adjust=(first.adjust_name, second.adjust_name),
        games=first.games,
        effects=effects,
        adaptations=found,
        adapted_effects=_effects(trials[0].runner, *adapted) if any(found) else (),
        bonus_gains=tuple(play.gain if play else None for play in bonus_plays),
        remarks=tuple(
            f"In {name}, {result.message}"
            for name, *results in zip("AB", searches, bonus_plays, strict=True)
            for result in results
            if result and result.message
        ),
    )


def _report_half(progress: Progress, half: int, done: int, total: int) -> None:
    progress((half * total + done) // 2, total)


def _effects(runner: Runner, a: Experiment, b: Experiment) -> tuple[Effect, ...]:
    totals = runner.totals([a, b])
    ours, theirs = (table_figures(each.rules) for each in (a, b))
    shift = counts.row_length(int_rules(a.rules))
    before, after = estimate_figures(ours, a, totals), estimate_figures(theirs, b, totals, shift)
    is_same_game = a.rules == b.rules and a.adjust is b.adjust
    changes: dict[str, Estimate] = {}
    for name in ours:
        x, y = before[name], after[name]
        if x and y and (is_same_game or x.low == x.high == y.low == y.high):
            changes[name] = NEVER
    tested = [name for name in ours if before[name] and after[name] and name not in changes]
    risk = RISK / max(len(tested), 1)  # Bonferroni's correction
    for name in tested:
        ratio, beside = ours[name].ratio, theirs[name].ratio.shifted(shift)
        (a_least, a_most), (b_least, b_most) = (
            played_out_bounds(each).get(name, ratio.bounds) for each in (a, b)
        )
        changes[name] = totals.difference(ratio, beside, risk, (b_least - a_most, b_most - a_least))
    return tuple(Effect(figure=n, a=before[n], b=after[n], change=changes.get(n)) for n in ours)


def _describe_difference(difference: Difference, aside: str) -> str:
    ours, theirs = (str(value).lower() for value in (difference.a, difference.b))
    title, example = f"{difference.option}: {ours} in A, {theirs} in B", difference.example
    if example is None:
        return f"{title}\n  With the other options as they are{aside}, this changes nothing."
    alike = " (With the other options made equal.)" if example.isolated else ""
    title = "" if difference.option == "bonuses" else f"{title}\n  "
    return f"{title}{example.situation}{alike}\n  A: {example.a}\n  B: {example.b}"
