"""``simulate``, and the summary that it returns."""

from __future__ import annotations

import csv
import os
from array import array
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial, reduce
from itertools import chain, starmap
from operator import add
from typing import Any, Literal, TextIO

import attrs

from ..bots.built_in import Bots, bot_name
from ..display.reports import Grid, Page, PrintableReport
from ..engine import counts
from ..engine.estimates import Estimate, Totals
from ..engine.loading import Engine
from ..errors import SpadesError
from ..formats.files import open_to_write
from ..game.adjust_functions import AdjustFunction
from ..game.game import Game
from ..game.score_sheet import ENDINGS, Ending, ScoreSheet
from ..game.views import view
from ..support.arguments import as_boolean, as_choice, as_count, counted
from ..support.json_data import to_plain_dict
from ..values.presets import RulesLike, rules_name
from ..values.rules import Rules, int_rules
from .experiments import Experiment, Start, plan_experiment
from .figures import (
    NEVER,
    SIDE_COUNTS,
    THROWN_IN,
    UNKNOWN,
    ending_figures,
    estimate_figures,
    figure_bounds,
    game_figures,
    margin_figure,
    side_figures,
)
from .rows import game_row, hand_rows
from .runner import (
    Played,
    PlayedBatches,
    Progress,
    Runner,
    count_game,
    make_runner,
    play_games,
    totals_of,
)

CAVEAT = "Ranges are 95% confidence intervals. The figures describe these bots, not people."


@attrs.frozen(kw_only=True, repr=False)
class SideSummary:
    """How the bots given for one side fared.

    A rate among things that never arose is ``None``. That of an impossible event is exactly 0.
    """

    bots: str
    """Their names."""
    wins: int
    points: int
    contracts: int
    """Hands in which the side bid a number."""
    sets: int
    nils: int
    """Not counting double nils."""
    nils_made: int
    double_nils: int
    double_nils_made: int
    bags: int
    bag_penalties: int
    win_rate: Estimate
    """Of the finished games, drawn ones too. Its interval allows for any end to the others."""
    points_per_hand: Estimate
    set_rate: Estimate | None
    """Of contracts."""
    nil_rate: Estimate
    """Of each seat's bids, with one for a hand that bids itself."""
    nil_made_rate: Estimate | None
    double_nil_rate: Estimate
    double_nil_made_rate: Estimate | None
    bags_per_hand: Estimate
    bag_penalties_per_game: Estimate
    margin_per_hand: Estimate
    """Points a hand ahead of the mean of the other sides, measured on the same hands."""
    _unfinished: int

    def __repr__(self) -> str:
        return f"<SideSummary: {self.bots} won {self.win_rate:.1%}{_left(self._unfinished)}>"


@attrs.frozen(kw_only=True, repr=False)
class Summary(PrintableReport):
    """What :func:`simulate` found. Whatever is by side belongs to the bots given for that side."""

    rules: Rules
    games: int
    hands: int
    wins: tuple[int, ...]
    """By side."""
    draws: int
    unfinished: int
    """Games abandoned after ``abandon_after`` hands."""
    wins_by_first_dealer: tuple[tuple[int, ...], ...]
    """``[d][k]`` is side ``k``'s wins in games that the bot given for seat ``d`` dealt first."""
    sides: tuple[SideSummary, ...]
    hands_per_game: Estimate
    unfinished_rate: Estimate
    first_dealer_win_rate: Estimate | None
    """Of the games that a side won."""
    halfway_win_rate: Estimate | None
    """Of the won games that had a sole leader after half their hands."""
    adjust: str | None
    """The name of the ``adjust`` function, if there was one. The bots did not know of it."""
    _experiment: Experiment
    _totals: Totals
    _kept: PlayedBatches = attrs.field(eq=False)
    _checksums: Sequence[int] = attrs.field(eq=False)

    @property
    def seed(self) -> int:
        """The seed that was given or drawn. It gives the same summary again."""
        return self._experiment.seed

    @property
    def endings(self) -> dict[Ending, Estimate]:
        """For each ``ending``, its share of the finished games."""
        impossible = figure_bounds(self._experiment)
        found = estimate_figures(ending_figures(), self._experiment, self._totals)
        return {each: NEVER if each in impossible else found[each] or UNKNOWN for each in ENDINGS}

    @property
    def thrown_in_rate(self) -> Estimate:
        """The share of the hands that were scored without play, under ``min_table_bid``."""
        bounds = figure_bounds(self._experiment).get("thrown_in_rate")
        return self._totals.estimate(THROWN_IN.ratio, bounds=bounds) or NEVER

    def game(self, number: int) -> Game:
        """One of the games in full, counting from 0. It is played again.

        Its seats and sides are as they were played: in a game whose row has a ``rotation`` of
        ``r``, the bots given for side ``k`` are side ``(k + r) % sides``.
        """
        number = as_count(number, "the game's number", 0, self.games - 1)
        game = self._experiment.play(number, first := self._experiment.first_game(number))
        row, _ = count_game(first, game, self._experiment.rotation(number), False)
        self._check_replay(range(number, number + 1), Played([row], []))
        return game

    def game_rows(
        self, *, workers: int = 1, executor: Executor | None = None, engine: Engine = "auto"
    ) -> Iterator[dict[str, Any]]:
        """A flat dictionary for each game, ready for pandas or CSV.

        Without ``keep_rows``, the games are played again, as the arguments say, while you read.
        """
        return (
            game_row(self._experiment, number, list(map(int, row)))
            for batch, played in self._batches(make_runner(engine, workers, executor), False)
            for number, row in zip(batch, played.rows, strict=True)
        )

    def hand_rows(
        self,
        *,
        workers: int = 1,
        executor: Executor | None = None,
        engine: Engine = "auto",
        cards: bool = False,
    ) -> Iterator[dict[str, Any]]:
        """A flat dictionary for each hand of each game, streamed as :meth:`game_rows` are.

        ``cards`` adds the hand that each seat was dealt, as text that :class:`CardSet` reads.
        """
        batches = self._batches(make_runner(engine, workers, executor), keeps_hands=True)
        cards = as_boolean(cards, "cards")
        return (
            row
            for batch, played in batches
            for number, hands in zip(batch, played.hands_by_game(), strict=True)
            for row in hand_rows(self._experiment, number, hands, cards)
        )

    def to_csv(
        self,
        file: str | os.PathLike[str] | TextIO,
        *,
        rows: Literal["games", "hands"] = "games",
        workers: int = 1,
        executor: Executor | None = None,
        engine: Engine = "auto",
    ) -> None:
        """Write :meth:`game_rows` or :meth:`hand_rows` to a path or an open text file.

        If writing to a path fails, the file that was there is left as it was.
        """
        by_game = as_choice(rows, "rows", ("games", "hands")) == "games"
        stream = self.game_rows if by_game else self.hand_rows
        found = stream(workers=workers, executor=executor, engine=engine)
        with open_to_write(file, "a path or an open text file") as opened:
            first = next(found)
            writer = csv.DictWriter(opened, list(first), lineterminator="\n")
            writer.writeheader()
            writer.writerows(chain([first], found))

    def _batches(self, runner: Runner, keeps_hands: bool) -> PlayedBatches:
        play = partial(play_games, self._experiment, keeps_hands)
        for batch, played in self._kept or runner.results(play, [self._experiment]):
            self._check_replay(batch, played)
            yield batch, played

    def _check_replay(self, numbers: range, played: Played) -> None:
        if not self._checksums:
            return
        for number, checksum in zip(numbers, played.checksums(), strict=True):
            if checksum != self._checksums[number]:
                raise SpadesError(
                    f"game {number} went differently when it was played again. A bot must take all "
                    "its randomness from rng, and neither it nor an adjust function may keep any "
                    "state or be changed; or pass keep_rows=True, to have the rows as they were"
                )

    def to_dict(self) -> dict[str, Any]:
        """The summary and what was asked for, ready for JSON. The seed is a string.

        ``start`` holds only what a spectator sees, and so no seat's cards and no game's seed.
        """
        experiment = self._experiment
        asked = {
            "seed": str(experiment.seed),
            "rotate": experiment.rotations > 1,
            "abandon_after": experiment.abandon_after,
            "start": _public_start(experiment),
        }
        return asked | to_plain_dict(self) | to_plain_dict(self, ("endings", "thrown_in_rate"))

    def _page(self) -> Page:
        experiment = self._experiment
        rotated = ", each deal played from every side" if experiment.rotations > 1 else ""
        resumed = "" if experiment.start is None else " from the given start"
        figures = side_figures(self.rules, [0])
        bots, sides = experiment.bots, self.rules.sides
        if any(bots[side::sides] != bots[::sides] for side in range(sides)):
            figures["margin_per_hand"] = margin_figure(self.rules, 0)
        by_side = [["Wins", *(f"{wins:,}" for wins in self.wins)]]
        for name, figure in figures.items():
            estimates = [getattr(side, name) for side in self.sides]
            if name == "win_rate" or any(each and each.value for each in estimates):
                by_side.append([figure.label, *map(figure.format_estimate, estimates)])
        shown = [(figure, getattr(self, name)) for name, figure in game_figures().items()]
        shares = zip(ending_figures().values(), self.endings.values(), strict=True)
        for figure, share in (*shares, (THROWN_IN, self.thrown_in_rate)):
            if share.value > 0:
                shown.append((figure, share))
        overall = [[figure.label, figure.format_estimate(found)] for figure, found in shown]
        header = ["", *(f"Side {k}: {side.bots}" for k, side in enumerate(self.sides))]
        return Page(
            [
                f"{counted(self.games, 'game')} of {rules_name(self.rules)}{resumed}{rotated}: "
                f"{counted(self.hands, 'hand')}, {self.draws:,} drawn, "
                f"{self.unfinished:,} unfinished.",
                Grid(header, by_side),
                Grid(["", "All games"], overall),
                *adjust_caveat(self.adjust),
                CAVEAT,
            ]
        )

    def __repr__(self) -> str:
        return f"<Summary: {counted(self.games, 'game')}, wins {self.wins}{_left(self.unfinished)}>"


def _left(unfinished: int) -> str:
    return f", {unfinished:,} unfinished" if unfinished else ""


def _public_start(experiment: Experiment) -> dict[str, Any] | None:
    start = experiment.start
    if start is None:
        return None
    if isinstance(start, ScoreSheet):
        return {"kind": "sheet", "sheet": start.to_dict()}
    public = view(experiment.first_game(0), None).to_dict()
    if isinstance(start, Game):
        return {"kind": "game", "view": public}
    return {"kind": "view", "seat": start.seat, "view": public}


def simulate(
    rules: RulesLike,
    bots: Bots,
    *,
    games: int,
    seed: int | None = None,
    rotate: bool = False,
    workers: int = 1,
    executor: Executor | None = None,
    engine: Engine = "auto",
    abandon_after: int | None = None,
    progress: Progress | None = None,
    adjust: AdjustFunction | None = None,
    keep_rows: bool = False,
    start: Start = None,
) -> Summary:
    """Play many games and summarise them. The result never depends on how they are run.

    Args:
        rules: The variant, or a preset's name.
        bots: One for all, one a side or one a seat; each a callable or a built-in bot's name.
        games: How many to play in all.
        seed: With a game's number, fixes its deals and the bots' random choices. ``None`` draws
            one, which the summary keeps.
        rotate: Play each sequence of deals once from every side, which cancels most of the luck.
            ``games`` must then be a multiple of the sides.
        workers: How many of this machine's cores to use. With an executor of more than 16, say
            how many it has, so that they are all kept busy.
        executor: Runs the batches of games instead, as on a cluster. It is left open.
        engine: ``"python"``, ``"compiled"``, or ``"auto"`` for the compiled one where it is
            installed, the bots allow it and the job is long enough to be worth loading it.
        abandon_after: The hands after which a game is abandoned, and counted as unfinished. By
            default that is 200, but a game with ``max_hands`` is played to its end.
        progress: Called with the number of games finished and the number in all.
        adjust: A rule of your own, as :func:`play_out` takes it.
        keep_rows: Keep every hand in memory, so that ``game_rows`` and ``hand_rows`` play nothing
            again.
        start: Where every game begins: standings or a sheet, as for :func:`new_game`; a ``Game``;
            or a ``View``, whose hidden cards are guessed afresh for each, to fit the bids and play
            as :func:`advise` does. The deals to come are from ``seed``, and the figures count only
            the hands that are scored from there on.
            From a ``Game`` or a ``View``, a run with ``adjust`` or a bot of your own is played in
            Python, with a ``RuntimeWarning`` if ``engine`` is ``"compiled"``.

    >>> simulate("short", ["heuristic", "random"], games=20, seed=1, rotate=True)
    <Summary: 20 games, wins (20, 0)>
    """
    experiment = plan_experiment(rules, bots, games, seed, rotate, abandon_after, adjust, start)
    runner = make_runner(engine, workers, executor)
    keep_rows = as_boolean(keep_rows, "keep_rows")
    if not (keep_rows or experiment.calls_python):
        return summarise(experiment, runner.totals([experiment], progress))
    # A user's function may not do the same twice, so each game that is played again is checked.
    play, kept, checksums = partial(play_games, experiment, keep_rows), [], array("H")

    def keep(batch: range, played: Played) -> Totals:
        checksums.extend(played.checksums())
        if keep_rows:
            kept.append((batch, played))
        return totals_of([played.rows], experiment.rotations)

    with closing(runner.results(play, [experiment], progress)) as results:
        totals = reduce(add, starmap(keep, results))
    return summarise(experiment, totals, tuple(kept), checksums)


def summarise(
    experiment: Experiment, totals: Totals, kept: PlayedBatches = (), checksums: Sequence[int] = ()
) -> Summary:
    """The summary of an experiment whose games gave these totals."""
    options = int_rules(experiment.rules)
    entrants = range(options.sides)

    def count(entrant: int, column: int) -> int:
        return totals.sums[counts.entrant_column(options, entrant, column)]

    def side(entrant: int) -> SideSummary:
        names = " & ".join(dict.fromkeys(map(bot_name, experiment.bots[entrant :: options.sides])))
        fields: dict[str, Any] = {name: count(entrant, at) for name, at in SIDE_COUNTS.items()}
        figures = side_figures(experiment.rules, [entrant])
        figures["margin_per_hand"] = margin_figure(experiment.rules, entrant)
        fields |= estimate_figures(figures, experiment, totals)
        fields["win_rate"] = fields["win_rate"] or UNKNOWN
        return SideSummary(bots=names, unfinished=totals.sums[counts.UNFINISHED], **fields)

    overall: dict[str, Any] = estimate_figures(game_figures(), experiment, totals)
    return Summary(
        rules=experiment.rules,
        games=totals.sums[counts.GAMES],
        hands=totals.sums[counts.HANDS],
        wins=tuple(count(entrant, counts.WINS) for entrant in entrants),
        draws=totals.sums[counts.DRAWS],
        unfinished=totals.sums[counts.UNFINISHED],
        wins_by_first_dealer=tuple(
            tuple(count(entrant, counts.WINS_BY_DEALER + dealer) for entrant in entrants)
            for dealer in range(options.seats)
        ),
        sides=tuple(map(side, entrants)),
        adjust=experiment.adjust_name,
        experiment=experiment,
        totals=totals,
        kept=kept,
        checksums=checksums,
        **overall,
    )


def variant_name(rules: Rules, adjust: str | None) -> str:
    """What a report calls some rules with this ``adjust`` function, if there is one."""
    joint = ", and" if rules.bonuses else " with"
    return rules_name(rules) + ("" if adjust is None else f"{joint} {adjust}")


def adjust_caveat(name: str | None, scores: str = "The scores") -> list[str]:
    """The paragraph, if any, that a report has about its ``adjust`` function."""
    text = f"{scores} include the adjust function {name}. The bots did not know of it."
    return [] if name is None else [text]
