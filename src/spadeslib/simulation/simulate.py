"""Running a simulation."""

from concurrent.futures import Executor

from ..arguments import as_boolean
from ..bots.play_out import AdjustFunction
from ..bots.seating import Bots
from ..variants.presets import RulesLike
from .experiments import plan_experiment
from .runner import Engine, Progress, make_runner
from .summaries import Summary, summarise

__all__ = ["simulate"]


def simulate(
    rules: RulesLike,
    bots: Bots,
    *,
    games: int,
    seed: int,
    rotate: bool = False,
    workers: int = 1,
    executor: Executor | None = None,
    engine: Engine = "auto",
    abandon_after: int = 200,
    progress: Progress | None = None,
    adjust: AdjustFunction | None = None,
    keep_rows: bool = False,
) -> Summary:
    """Play many games and summarise them. The result never depends on how they are run.

    Args:
        rules: The variant, or a preset's name.
        bots: One for all, one a side or one a seat; each a callable or a built-in bot's name.
        games: How many to play in all.
        seed: With a game's number, fixes its deals and the bots' random choices.
        rotate: Play each sequence of deals once from every side, which cancels most of the luck.
            ``games`` must then be a multiple of the sides.
        workers: How many of this machine's cores to use. With an executor of more than 16, say
            how many it has, so that they are all kept busy.
        executor: Runs the batches of games instead, as on a cluster. It is left open.
        engine: ``"python"``, ``"compiled"``, or ``"auto"`` for the compiled one where it is
            installed, the bots allow it and the job is long enough to be worth loading it.
        abandon_after: The hands after which a game is abandoned, and counted as unfinished.
        progress: Called with the number of games finished and the number in all.
        adjust: A rule of your own, as :func:`play_out` takes it.
        keep_rows: Keep every hand in memory, so that ``game_rows`` and ``hand_rows`` play nothing
            again.

    >>> simulate("short", ["heuristic", "random"], games=20, seed=1, rotate=True)
    <Summary: 20 games, wins (20, 0)>
    """
    experiment = plan_experiment(rules, bots, games, seed, rotate, abandon_after, adjust)
    runner = make_runner(engine, workers, executor)
    if as_boolean(keep_rows, "keep_rows"):
        return summarise(experiment, *runner.totals_and_games(experiment, progress))
    return summarise(experiment, runner.totals([experiment], progress))
