"""Runs an experiment in batches. The choice of engine and workers never changes its result."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial, reduce
from itertools import accumulate, chain, count, pairwise
from operator import add, mul
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ..bots.built_in import bot_name, engine_style
from ..bots.search import GUESSING, prepare_search
from ..engine import counts
from ..engine.bulk import HandResult
from ..engine.estimates import Totals
from ..engine.loading import (
    HANDS_TO_LOAD,
    Engine,
    EntryPoints,
    as_engine,
    entry_points_of,
    is_loaded,
    load_engine,
)
from ..engine.observations import copy_views, observe_views
from ..errors import SpadesError
from ..game.game import Game, hand_logs
from ..game.log import HandLog, Scoring
from ..game.public_state import int_rules_of, state_of
from ..game.views import View
from ..rules.bonuses import packed
from ..rules.dealing import DRAWS, draw_cards
from ..rules.hand import NO_RULING
from ..rules.options import IntRules
from ..rules.scoring import bids_itself, score_sides
from ..rules.state import HandState, Hidden, copy_scoreboard
from ..strategy.players import RANDOM
from ..support.arguments import as_count, expect, listed, wrong_type
from ..values.actions import number_of
from . import workers
from .experiments import Experiment
from .workers import Batches, Results

T = TypeVar("T")

Progress: TypeAlias = Callable[[int, int], object]
"""Is called with the work that is done and the work in all."""
# Plays a batch of games, given whether to use the compiled engine.
Play: TypeAlias = Callable[[bool, range], T]

MOST_WORKERS = 10_000
_POINTS_A_HAND = 50
# To guess a view's hidden cards takes as long as to play so many hands.
_HANDS_A_GUESS = 20
_PRIME = 65_521
_LEAST_AT_ONCE = 32
# However slow a call of an array bot is, it is not made for fewer tables than this.
_LEAST_TABLES = 2048
# A batch reserves memory for every hand that its games might reach.
_MOST_HANDS_AT_ONCE = 4_000_000


class Played(NamedTuple):
    """The results of a batch of games."""

    rows: Any
    """The counts of each game: a list of lists, or an array from the compiled engine."""
    hands: Any
    """The hands of all the games, if they were to be kept: a list, or an array of records."""

    def checksums(self) -> list[int]:
        """For each game, 16 bits that follow from its counts."""
        weights = [pow(31, column, _PRIME) for column in range(len(self.rows[0]))]
        if isinstance(self.rows, list):
            return [sum(map(mul, row, weights)) % _PRIME for row in self.rows]
        found: list[int] = (self.rows % _PRIME @ weights % _PRIME).tolist()
        return found

    def hands_by_game(self) -> Iterator[list[HandResult]]:
        """The hands of each game."""
        ends = accumulate((int(row[counts.HANDS]) for row in self.rows), initial=0)
        games = (self.hands[start:end] for start, end in pairwise(ends))
        if isinstance(self.hands, list):
            return games
        from ..engine.compiled import hand_results

        return map(hand_results, games)


PlayedBatches: TypeAlias = Iterable[tuple[range, Played]]


class Runner(NamedTuple):
    """Chooses the engine, and runs batches on the workers."""

    engine: Engine
    workers: int
    executor: Executor | None
    more_hands: int = 0
    """About how many hands the caller plays in other runs, which also repay compiling."""

    def totals(self, experiments: Sequence[Experiment], progress: Progress | None = None) -> Totals:
        """The totals of all the games."""
        results = self.results(partial(_total_games, experiments), experiments, progress)
        with closing(results):
            return reduce(add, (totals for _, totals in results))

    def results(
        self, play: Play[T], experiments: Sequence[Experiment], progress: Progress | None = None
    ) -> Results[T]:
        """Call ``play`` on each batch, and yield the results in order. Experiments share deals."""
        progress = as_progress(progress)
        with closing(self._start(play, experiments)) as results:
            for batch, result in results:
                yield batch, result
                if progress is not None:
                    progress(batch.stop, experiments[0].games)

    def _start(self, play: Play[T], experiments: Sequence[Experiment]) -> Results[T]:
        hands = self.more_hands + sum(map(likely_hands, experiments))
        engine, needs = self._engine_for(experiments), [*chain(*map(_entry_points, experiments))]
        load = partial(_load_if_worth_it, engine, needs, hands)
        if self.executor is not None:
            batches = self._batches(experiments[0], engine != "python")
            at_once = max(2 * self.workers, _LEAST_AT_ONCE)
            job = partial(_play_on_worker, play, load)
            return workers.run_on_executor(job, batches, self.executor, at_once)
        # Any compiling is done here, once, where Ctrl-C can interrupt it.
        prepare_search((bot for each in experiments for bot in each.bots), hands)
        compiled = load()
        job, batches = partial(play, compiled), self._batches(experiments[0], compiled)
        if self.workers == 1 or not workers.has_threads():
            return workers.run_serially(job, batches)
        if compiled and not any(each.calls_python for each in experiments):
            return workers.run_on_threads(job, batches, self.workers)
        return workers.run_on_processes(job, batches, min(self.workers, experiments[0].games))

    def _batches(self, experiment: Experiment, compiled: bool) -> Batches:
        deals, least = experiment.games // experiment.rotations, 1
        if experiment.has_array_bots and compiled:
            least = max(min(_LEAST_TABLES, deals // self.workers), 1)
        most = _MOST_HANDS_AT_ONCE // (experiment.abandon_after * experiment.rotations)
        return Batches(experiment.games, experiment.rotations, least, most)

    def _engine_for(self, experiments: Sequence[Experiment]) -> Engine:
        others = [bot for each in experiments for bot in each.python_only_bots]
        if others and self.engine == "compiled":
            names = listed(dict.fromkeys(map(bot_name, others)))
            raise SpadesError(
                "the compiled engine seats only RandomBot, HeuristicBot, with_bidding and "
                f"array_bot, not {names}; use engine='auto', with workers for more speed"
            )
        # A function would need the moves that were made before the compiled table began.
        resumes = any(e.calls_python and isinstance(e.start, Game | View) for e in experiments)
        if resumes and self.engine == "compiled":
            message = (
                "Python is used, since the compiled engine cannot start from a Game or a View "
                "with an adjust function or a bot of your own"
            )
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return "python" if others or resumes else self.engine


def make_runner(engine: Engine, workers: int, executor: Executor | None) -> Runner:
    """Check a caller's arguments, and build the runner."""
    as_engine(engine)
    if executor is not None:
        expect(executor, Executor, "executor")
    return Runner(engine, as_count(workers, "workers", 1, MOST_WORKERS), executor)


def as_progress(progress: Progress | None) -> Progress | None:
    """Check a caller's ``progress`` argument."""
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a callable (done, total)", progress)
    return progress


def _play_on_worker(play: Play[T], load: Callable[[], bool], batch: range) -> T:
    # Only the worker knows whether it has numba, and what is in its cache.
    return play(load(), batch)


def _load_if_worth_it(engine: Engine, needs: EntryPoints, hands: int) -> bool:
    is_worth_it = engine != "auto" or hands >= HANDS_TO_LOAD or is_loaded(needs)
    return is_worth_it and load_engine(engine, needs, hands)


def _entry_points(experiment: Experiment) -> EntryPoints:
    for_arrays = (copy_views, observe_views) if experiment.has_array_bots else ()
    for_views = GUESSING if isinstance(experiment.start, View) else ()
    return [*entry_points_of(experiment.plan()), *for_arrays, *for_views]


def likely_hands(experiment: Experiment) -> int:
    """A guess at how many hands its games will have."""
    rules = experiment.rules
    hands = min(experiment.abandon_after, rules.max_hands or experiment.abandon_after)
    # Random bidders hardly ever reach the target.
    if any(engine_style(bot) is not RANDOM for bot in experiment.bots):
        hands = min(hands, rules.target // _POINTS_A_HAND + 1)
    guessing = _HANDS_A_GUESS if isinstance(experiment.start, View) else 0
    return experiment.games * (hands + guessing)


def play_games(experiment: Experiment, keeps_hands: bool, compiled: bool, numbers: range) -> Played:
    """Play these games of the experiment."""
    if compiled:
        from .callbacks import play_compiled

        tables = play_compiled(experiment, numbers, keeps_hands)
        return Played(tables.rows, tables.all_hands() if keeps_hands else [])
    played = Played([], [])
    for number in numbers:
        game = experiment.play(number, first := experiment.first_game(number))
        row, hands = count_game(first, game, experiment.rotation(number), keeps_hands)
        played.rows.append(row)
        played.hands.extend(hands)
    return played


def _total_games(experiments: Sequence[Experiment], compiled: bool, numbers: range) -> Totals:
    """The totals of these games. A sample has each experiment's columns in turn."""
    tables = [play_games(each, False, compiled, numbers).rows for each in experiments]
    return totals_of(tables, experiments[0].rotations)


def totals_of(tables: Sequence[Any], rotations: int) -> Totals:
    """The totals of each experiment's rows of counts, side by side."""
    if isinstance(tables[0], list):
        games = [list(chain(*rows)) for rows in zip(*tables, strict=True)]
        # The rotations of one deal make one sample.
        deals = (games[start : start + rotations] for start in range(0, len(games), rotations))
        return Totals.of([list(map(sum, zip(*deal, strict=True))) for deal in deals])
    from ..engine.compiled import sums_and_products

    sums, products = sums_and_products(tables, rotations)
    return Totals(len(tables[0]) // rotations, tuple(sums), tuple(map(tuple, products)))


def count_game(
    first: Game, game: Game, rotation: int, keeps_hands: bool
) -> tuple[list[int], list[HandResult]]:
    """Count a game that ``play_out`` played on from the first, as the bulk loop would."""
    first_hand = len(first.sheet.rows)
    logs = [log for log in hand_logs(game) if log.standings.hands >= first_hand]
    options, state = int_rules_of(game), HandState(copy_scoreboard(state_of(first).standings))
    row, leaders, hands = [0] * counts.row_length(options), [], []
    for log in logs:
        if isinstance(scoring := log.entries[-1], Scoring):
            scored, adjust = game.sheet.rows[log.standings.hands], list(scoring.adjust)
            state.tricks_won = list(scored.tricks_won)
            if not bids_itself(options, log.standings):
                state.bids = [number_of(options, bid) for bid in scored.bids]
            earned = [sum(map(packed, side.bonuses, count())) for side in scored.sides]
            if keeps_hands:
                tally = state.bids[:], state.tricks_won[:]
                hands.append(HandResult(*tally, _dealt(options, log), earned, adjust, log.dealer))
            scored_by = score_sides(options, state, NO_RULING, NO_RULING), earned, adjust
            leaders.append(counts.settle_and_count(options, row, rotation, state, *scored_by))
    dealer = first.dealer
    counts.count_ending(options, row, rotation, dealer, state.standings, len(leaders), leaders)
    return row, hands


def _dealt(options: IntRules, log: HandLog) -> list[int]:
    """The cards that each seat was dealt or, with two seats, drew."""
    hidden = Hidden(hands=list(log.deal.hands), stock=list(log.deal.stock))
    for number, move in enumerate(log.moves[: len(log.deal.stock) // 2]):
        draw_cards(options, hidden, move.seat, DRAWS - number, move.number)
    return hidden.hands
