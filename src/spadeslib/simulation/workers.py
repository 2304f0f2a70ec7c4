"""Where batches of games run: in this process, on this machine's cores, or on any executor."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeAlias, TypeVar

from ..errors import SpadesError

T = TypeVar("T")
Job: TypeAlias = Callable[[range], T]
Results: TypeAlias = Generator[tuple[range, T], None, None]

# Long enough to outweigh sending a batch, and short enough for Ctrl-C and a smooth progress bar.
_BATCH_SECONDS = 0.1
_MOST_DEALS = 4096
# ProcessPoolExecutor refuses more there.
_MOST_PROCESSES_ON_WINDOWS = 61


class Batches:
    """Splits the games into batches, sized by the time that earlier batches took.

    A batch has from ``least`` to ``most`` sequences of deals, each with its rotations.
    """

    def __init__(self, games: int, rotations: int, least: int, most: int) -> None:
        self._left = range(games)
        self._rotations = rotations
        self._most = min(most, _MOST_DEALS)
        self._deals = self._least = min(least, self._most)

    def __iter__(self) -> Iterator[range]:
        while self._left:
            size = self._deals * self._rotations
            batch, self._left = self._left[:size], self._left[size:]
            yield batch

    def record_time(self, batch: range, seconds: float) -> None:
        """Set the size of the next batch from the time that this one took."""
        growth = min(_BATCH_SECONDS / max(seconds, 1e-6), 16)
        deals = int(len(batch) // self._rotations * growth)
        self._deals = max(self._least, min(deals, self._most))


def run_serially(job: Job[T], batches: Batches) -> Results[T]:
    """Run the batches in this thread, and yield each with its result."""
    for batch in batches:
        result, seconds = _run_timed(job, batch)
        batches.record_time(batch, seconds)
        yield batch, result


def run_on_executor(job: Job[T], batches: Batches, executor: Executor, at_once: int) -> Results[T]:
    """Yield each batch with its result, in order, with at most ``at_once`` submitted."""
    # Other executors have their own ways to send a job, which may take a lambda.
    job = _pickled(job) if executor.submit.__module__ == "concurrent.futures.process" else job
    pending: deque[tuple[range, Future[tuple[T, float]]]] = deque()

    def oldest() -> tuple[range, T]:
        batch, future = pending[0]
        result, seconds = future.result()
        pending.popleft()
        batches.record_time(batch, seconds)
        return batch, result

    try:
        for batch in batches:
            pending.append((batch, executor.submit(_run_timed, job, batch)))
            if len(pending) >= at_once:
                yield oldest()
        while pending:
            yield oldest()
    finally:
        for _, future in pending:
            future.cancel()


def has_threads() -> bool:
    """Whether a thread can start. In Pyodide none can, and a pool of processes needs one too."""
    try:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(bool, 1).result()
    except RuntimeError:
        return False


def run_on_threads(job: Job[T], batches: Batches, workers: int) -> Results[T]:
    """Run the batches on threads. This suits compiled jobs, which release the GIL."""
    with ThreadPoolExecutor(workers) as pool:
        yield from run_on_executor(job, batches, pool, 2 * workers)


def run_on_processes(job: Job[T], batches: Batches, workers: int) -> Results[T]:
    """Run the batches on processes, which end with the run even if it fails."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_PROCESSES_ON_WINDOWS)
    stack = ExitStack()
    try:
        pool = stack.enter_context(_process_pool(workers))
    except (ImportError, NotImplementedError, OSError, AssertionError):
        # The system has no processes to give, or this one is a daemon, which may start none.
        yield from run_serially(job, batches)
        return
    try:
        with stack:
            yield from run_on_executor(job, batches, pool, 2 * workers)
    except BrokenExecutor as error:
        raise SpadesError(
            "a worker process ended abruptly. If a script starts the run, it must do so under "
            "if __name__ == '__main__':"
        ) from error


def _run_timed(job: Job[T], batch: range) -> tuple[T, float]:
    start = time.perf_counter()
    return job(batch), time.perf_counter() - start


def _pickled(job: Job[T]) -> Job[T]:
    try:
        return partial(_run_pickled, pickle.dumps(job))
    except Exception as error:
        raise _pickling_error(error) from error


def _run_pickled(job: bytes, batch: range) -> Any:
    # If the pool unpickled the job, a failure would kill the worker and hide the error.
    try:
        run = pickle.loads(job)
    except Exception as error:
        raise _pickling_error(error) from error
    return run(batch)


def _pickling_error(error: Exception) -> SpadesError:
    return SpadesError(
        f"an adjust function or a bot cannot be pickled for another process ({error}). "
        "Define each bot at the top level of a module that can be imported, not as a lambda, "
        "inside a function or in a notebook, and likewise an adjust function; "
        "or run with workers=1."
    )


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor  # It needs _multiprocessing.

    stop_signal, stop = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(stop_signal,))
    with stop_signal, stop, pool:
        try:
            pool.submit(int)  # The first call starts a process, which may fail.
            yield pool
        except BaseException:
            stop.send_bytes(b"stop")
            raise


def _start_worker(stop_signal: Any) -> None:
    """Leave Ctrl-C to the parent, and exit at once when it says so or is gone."""
    from multiprocessing.connection import wait

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    alarms = [stop_signal, *([parent.sentinel] if parent else [])]
    threading.Thread(target=lambda: wait(alarms) and os._exit(1), daemon=True).start()
