"""Runs an experiment. The choice of engine and workers never changes its result."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial, reduce
from importlib import import_module
from operator import add
from typing import Literal, NamedTuple, TypeAlias, TypeVar, get_args

from ..arguments import as_choice, as_count, expect, listed, wrong_type
from ..bots.seating import bot_name, player_kinds
from ..errors import SpadesError
from ..extras import has_numba
from ..strategy.players import RANDOM
from . import workers
from .engines import Played, play_games, total_games, totals_of
from .experiments import Experiment
from .totals import Totals
from .workers import Batches, Results

T = TypeVar("T")

Engine = Literal["auto", "python", "compiled"]
Progress: TypeAlias = Callable[[int, int], object]
PlayedBatches: TypeAlias = Iterable[tuple[range, Played]]

MOST_WORKERS = 10_000
_POINTS_A_HAND = 50
# The hands that Python plays while the compiled engine loads, and while it is first compiled.
_HANDS_TO_LOAD, _HANDS_TO_COMPILE = 1_500, 30_000
_LEAST_AT_ONCE = 32
# However slow a call of an array bot is, it is not made for fewer tables than this.
_LEAST_TABLES = 512
# A batch reserves memory for every hand that its games might reach.
_MOST_HANDS_AT_ONCE = 4_000_000


class Runner(NamedTuple):
    """Chooses the engine, and runs batches on the workers."""

    engine: Engine
    workers: int
    executor: Executor | None

    def results(
        self, play: Callable[[bool, range], T], experiments: Sequence[Experiment]
    ) -> Results[T]:
        """Call ``play`` on each batch, and yield the results in order. Experiments share deals."""
        is_compiled = partial(
            _is_compiled, self._engine_for(experiments), sum(map(_likely_hands, experiments))
        )
        batches = self._batches(experiments[0])
        if self.executor is not None:
            at_once = max(2 * self.workers, _LEAST_AT_ONCE)
            job = partial(_play_on_worker, play, is_compiled)
            return workers.run_on_executor(job, batches, self.executor, at_once)
        compiled = is_compiled()
        job = partial(play, compiled)
        if self.workers == 1:
            return workers.run_serially(job, batches)
        if compiled:
            # Compile on no games, in this thread, where Ctrl-C can interrupt it.
            play_games(experiments[0], False, compiled, range(0))
        if compiled and not any(each.calls_python for each in experiments):
            return workers.run_on_threads(job, batches, self.workers)
        return workers.run_on_processes(job, batches, min(self.workers, experiments[0].games))

    def totals(self, experiments: Sequence[Experiment], progress: Progress | None = None) -> Totals:
        """The totals of all the games."""
        results = self._with_progress(partial(total_games, experiments), experiments, progress)
        with closing(results):
            return reduce(add, (totals for _, totals in results))

    def totals_and_games(
        self, experiment: Experiment, progress: Progress | None
    ) -> tuple[Totals, PlayedBatches]:
        """The totals of all the games, and each batch with its hands."""
        play = partial(play_games, experiment, True)
        batches = tuple(self._with_progress(play, [experiment], progress))
        each = (totals_of([played.rows], experiment.rotations) for _, played in batches)
        return reduce(add, each), batches

    def _with_progress(
        self,
        play: Callable[[bool, range], T],
        experiments: Sequence[Experiment],
        progress: Progress | None,
    ) -> Results[T]:
        if progress is not None and not callable(progress):
            raise wrong_type("progress", "a callable (done, total)", progress)
        with closing(self.results(play, experiments)) as results:
            for batch, result in results:
                yield batch, result
                if progress is not None:
                    progress(batch.stop, experiments[0].games)

    def _batches(self, experiment: Experiment) -> Batches:
        deals, least = experiment.games // experiment.rotations, 1
        if experiment.has_array_bots and self.engine != "python" and has_numba():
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
        return "python" if others else self.engine


def make_runner(engine: Engine, workers: int, executor: Executor | None) -> Runner:
    """Check a caller's arguments, and build the runner."""
    as_choice(engine, "engine", get_args(Engine))
    if executor is not None:
        expect(executor, Executor, "executor")
    return Runner(engine, as_count(workers, "workers", 1, MOST_WORKERS), executor)


def _play_on_worker(
    play: Callable[[bool, range], T], is_compiled: Callable[[], bool], batch: range
) -> T:
    # Only the worker knows whether it has numba, and what is in its cache.
    return play(is_compiled(), batch)


def _is_compiled(engine: Engine, hands: int) -> bool:
    if engine == "compiled":
        import_module("..compiled", __package__)
        return has_numba()
    return engine == "auto" and _is_worth_compiling(hands)


def _is_worth_compiling(hands: int) -> bool:
    if hands < _HANDS_TO_LOAD or not has_numba():
        return False
    from ..compiled import games

    return hands >= _HANDS_TO_COMPILE or games.is_ready()


def _likely_hands(experiment: Experiment) -> int:
    rules = experiment.rules
    hands = min(experiment.abandon_after, rules.max_hands or experiment.abandon_after)
    # Random bidders hardly ever reach the target.
    if set(player_kinds(experiment.bots)) != {RANDOM}:
        hands = min(hands, rules.target // _POINTS_A_HAND + 1)
    return experiment.games * hands
