"""Plays the matches behind a report, and tests their rates against thresholds."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from operator import add
from typing import Any, NamedTuple

import attrs

from ..bots.built_in import Bot
from ..engine import counts
from ..engine.estimates import RISK, Ratio, Totals
from ..simulation.experiments import Experiment
from ..simulation.figures import side_figures
from ..simulation.runner import Progress, Runner, as_progress, likely_hands, play_games, totals_of

# A warning needs more than 95%, as each of several rates is tested several times.
FALSE_WARNING_RISK = 0.002
# About how many games a whole report plays, for each that was asked for.
_EFFORT = 200
_LEAST_GAMES = 50
# Where games are longer than this, fewer are played.
_USUAL_HANDS = 6
# Bots that cannot be compiled are far slower, so they play this fraction of the games.
_SLOW_BOTS_SHARE = 1 / 30
# The share of a report's time that goes on playing for bonuses, if the rules have any.
_BONUS_PLAY_SHARE = 0.9
# The limits on settling a doubt: times the games first played, and hands for each game asked for.
_MOST_GAMES, _MOST_HANDS = 16, 300


class Verdict(NamedTuple):
    """Whether something is a flaw, or ``None`` if the games left that in doubt."""

    is_flaw: bool | None
    subject: str
    message: str
    is_remark: bool = False
    """Whether it gets a note, though it is no flaw."""


class Trials:
    """Plays variations on the ``usual`` experiment, with one engine and one count of progress."""

    def __init__(self, usual: Experiment, runner: Runner, progress: Progress | None) -> None:
        self.usual, self.rules = usual, usual.rules
        self.win_rate = side_figures(self.rules, [0])["win_rate"].ratio
        self.runner = runner._replace(more_hands=_EFFORT * likely_hands(usual))
        self._progress, self._done, self._bonus_play = as_progress(progress), 0, 0.0
        self._scale, self._matches = float(usual.games), 0

    @property
    def is_short(self) -> bool:
        """Whether the games are too few for a search that finds nothing to mean much."""
        return self.usual.games * _speed(self.usual) < _LEAST_GAMES

    def set_length(self, hands: float) -> None:
        """Scale the later matches to games of this many hands."""
        self._scale = self.usual.games * min(_USUAL_HANDS / hands, 1)

    def match(self, size: float, bots: Sequence[Bot], **changes: Any) -> Experiment:
        """An experiment on new deals, with ``size`` games for each that was asked for."""
        self._matches += 1
        seed, sides = self.usual.game_seed(self._matches), self.rules.sides
        planned = attrs.evolve(self.usual, bots=tuple(bots), seed=seed, **changes)
        games = size * self._scale * _speed(planned)
        return attrs.evolve(planned, games=sides * max(round(games / sides), 1))

    def challenge(self, bot: Bot) -> tuple[Bot, ...]:
        """The usual bots, with this one in place of the first side's."""
        seated = enumerate(self.usual.bots)
        return tuple(other if self.rules.side_of(seat) else bot for seat, other in seated)

    def play(self, experiments: Sequence[Experiment]) -> list[Totals]:
        """The totals of each experiment. They must have the same number of games."""
        totals: list[Totals] = []
        with closing(self.runner.results(partial(_total_each, experiments), experiments)) as found:
            for batch, more in found:
                totals = list(map(add, totals, more)) if totals else more
                self._done += len(batch) * len(experiments)
                self._report()
        return totals

    def report_bonus_play(self, share: float) -> None:
        """Report that this share of the hands that measure the bonuses is played."""
        self._bonus_play = min(share, 1)
        self._report()

    def _report(self) -> None:
        share = min(self._done / (_EFFORT * self._scale), 1)
        if self.rules.bonuses:
            share += _BONUS_PLAY_SHARE * (self._bonus_play - share)
        if self._progress:
            self._progress(min(int(100 * share), 99), 100)

    def until_decided(
        self,
        experiment: Experiment,
        verdict: Callable[[Totals], object],
        totals: Totals | None = None,
        most: int = _MOST_GAMES,
    ) -> Totals:
        """Play the experiment, and double its games on new deals while the verdict is ``None``."""
        asked, totals = experiment.games, totals or self.play([experiment])[0]
        most_hands = _MOST_HANDS * self.usual.games * _speed(experiment)
        while verdict(totals) is None:
            games, hands = totals.sums[counts.GAMES], totals.sums[counts.HANDS]
            if games >= most * asked or hands >= most_hands:
                break
            experiment = attrs.evolve(experiment, games=games, seed=experiment.game_seed(0))
            totals += self.play([experiment])[0]
        return totals

    def finish(self) -> None:
        """Report that all the games are played."""
        if self._progress:
            self._progress(100, 100)


def all_playing(experiment: Experiment, bot: Bot) -> Experiment:
    """The experiment with this bot in every seat."""
    return attrs.evolve(experiment, bots=(bot,) * experiment.rules.seats)


def exceeds_threshold(totals: Totals, rate: Ratio, threshold: float) -> bool | None:
    """Whether the rate is over the threshold, or ``None`` if its interval straddles it.

    It is over only if it would be however the unfinished games went. More games cannot narrow
    that, so the finished ones alone can clear it; a report warns if the others are many.
    """
    usual = totals.estimate(rate._replace(unfinished={}))
    strict = totals.estimate(rate, FALSE_WARNING_RISK)
    if usual is None or strict is None:
        return False
    if strict.low > threshold:
        return True
    # If the event never happened, use the exact chance of that at the threshold rate.
    is_absent = usual.value == 0 and (1 - threshold) ** totals.sums[counts.GAMES] < RISK
    return False if is_absent or usual.high < threshold else None


def percent(threshold: float) -> str:
    """A threshold, as a finding states it."""
    return f"{round(100 * threshold, 1):g}%"


def _speed(experiment: Experiment) -> float:
    return _SLOW_BOTS_SHARE if experiment.python_only_bots else 1


def _total_each(experiments: Sequence[Experiment], compiled: bool, numbers: range) -> list[Totals]:
    played = (play_games(each, False, compiled, numbers).rows for each in experiments)
    return [totals_of([rows], experiments[0].rotations) for rows in played]
