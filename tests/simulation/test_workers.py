"""The result never depends on who does the work, and no worker outlives a run."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import psutil
import pytest
from helpers.errors import raises
from helpers.examples import examples
from helpers.own_bots import any_action, crashes, fails_late
from hypothesis import given

import spadeslib as sp
from spadeslib import testing
from spadeslib.simulation import workers

pytestmark = pytest.mark.usefixtures("compiled_engine")

RULES = sp.Rules(max_hands=3)
BOTS = [any_action, "heuristic"]
TESTS = Path(__file__).parent.parent
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends signals to a process group")


def run(bots=BOTS, games=24, **how):
    return sp.simulate(RULES, bots, games=games, seed=1, rotate=True, **how)


def python(code, **options):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(TESTS), *sys.path])}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, **pipes, **options)


@examples(10)
@given(testing.rules())
def test_workers_and_executors_change_nothing(rules):
    def summary(**how):
        bots = ["random", *["heuristic"] * (rules.sides - 1)]
        return sp.simulate(rules, bots, games=12, seed=2, rotate=True, abandon_after=3, **how)

    alone = summary(engine="python")
    assert summary(engine="python", workers=2) == alone
    assert summary(engine="compiled", workers=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert summary(executor=threads) == alone


def test_a_users_bot_runs_on_workers_and_streams_rows_from_them():
    summary = run(workers=2)
    assert summary == run()
    assert list(summary.hand_rows(workers=2)) == list(summary.hand_rows())
    assert not multiprocessing.active_children()


def test_under_spawn_a_bot_from_a_module_runs_and_one_from_a_notebook_is_explained():
    code = """
import multiprocessing, spadeslib as sp
from helpers.own_bots import any_action
multiprocessing.set_start_method("spawn")
def run(bot, workers):
    return sp.simulate(sp.Rules(max_hands=2), bot, games=6, seed=1, workers=workers)
print(run(any_action, 2) == run(any_action, 1))
def typed_in(view, rng): return view.legal_actions[0]
run(typed_in, 2)
"""
    out, error = python(code).communicate(timeout=100)
    assert out == "True\n"
    assert "or a bot cannot be pickled for another process" in error.splitlines()[-1]


def test_a_bot_that_cannot_be_pickled_gets_a_clear_message():
    class OwnPool(ProcessPoolExecutor):
        pass

    with ProcessPoolExecutor(1) as pool, OwnPool(1) as own:
        for how in ({"workers": 2}, {"executor": pool}, {"executor": own}):
            with pytest.raises(sp.SpadesError, match="Define each bot at the top level"):
                run(lambda view, _rng: view.legal_actions[0], games=2, **how)


def test_a_bots_fault_comes_back_from_a_worker_whole():
    with pytest.raises(sp.BotError, match="in game 0 of the simulation") as caught:
        run(fails_late, workers=2)
    assert fails_late(sp.view(caught.value.game, caught.value.seat), caught.value.rng) == "AS"


def test_a_worker_that_dies_is_reported():
    with raises(sp.SpadesError, "worker process", "ended abruptly"):
        run(crashes, workers=2)


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_no_process_is_left_behind_though_a_bot_never_answers(tmp_path, stop):
    code = f"""
import spadeslib as sp
from helpers.own_bots import Hangs
sp.simulate("standard", Hangs({str(tmp_path)!r}), games=9, seed=1, workers=2)
"""
    parent = python(code, start_new_session=True)
    while len(list(tmp_path.iterdir())) < 2:
        assert parent.poll() is None
        time.sleep(0.05)
    workers = [psutil.Process(int(path.name)) for path in tmp_path.iterdir()]
    (os.killpg if stop == signal.SIGINT else os.kill)(parent.pid, stop)
    error = parent.communicate(timeout=60)[1]
    assert error.count("KeyboardInterrupt") == (stop == signal.SIGINT)
    alive = psutil.wait_procs(workers, timeout=5)[1]
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupt_stops_a_compiled_run_that_would_take_days(workers):
    def interrupt(_done, _total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("random", games=10**12, engine="compiled", workers=workers, progress=interrupt)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(monkeypatch):
    # Batches then grow to their limit in both runs, however busy the machine is.
    monkeypatch.setattr("spadeslib.simulation.workers._BATCH_SECONDS", float("inf"))

    def peak(games):
        tracemalloc.start()
        run("random", games=games, engine="compiled")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run("random", engine="compiled")
    assert peak(400_000) < 1.1 * peak(40_000)


@pytest.mark.slow
@posix_only
@pytest.mark.filterwarnings("default")
def test_a_dask_cluster_gives_the_same_result_though_a_worker_is_killed():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(done, _total):
            if done >= 40 and victims:
                os.kill(victims.pop(), signal.SIGKILL)

        summary = run(games=600, executor=client.get_executor(), progress=kill_one)
    assert not victims
    assert summary == run(games=600)


def test_on_windows_no_more_processes_are_asked_for_than_it_allows(monkeypatch):
    asked = []

    @contextmanager
    def pool(processes):
        asked.append(processes)
        with workers.ThreadPoolExecutor(1) as threads:
            yield threads

    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "_process_pool", pool)
    rules = sp.Rules(max_hands=1)
    assert sp.simulate(rules, "random", games=70, seed=1, workers=64, engine="python").games == 70
    assert asked == [61]


@pytest.mark.parametrize(
    "lack",
    [
        "sys.modules['_multiprocessing'] = None",
        "sys.modules['multiprocessing.synchronize'] = None",
        "mock.patch('multiprocessing.synchronize.SemLock.__init__', side_effect=OSError).start()",
        "mock.patch('multiprocessing.process.BaseProcess.start', side_effect=OSError).start()",
        "mock.patch('threading.Thread.start', side_effect=RuntimeError).start()",
        "multiprocessing.current_process().daemon = True",
    ],
)
def test_where_no_worker_can_start_the_games_are_played_here(lack):
    code = f"""
import multiprocessing, sys
from unittest import mock
{lack}
import spadeslib as sp
def run(workers):
    bot = lambda view, _rng: view.legal_actions[0]  # No other process could be given this.
    return sp.simulate(sp.Rules(max_hands=2), bot, games=6, seed=1, workers=workers)
print(run(2) == run(1))
"""
    assert python(code).communicate(timeout=100) == ("True\n", "")


def test_without_threads_the_compiled_engine_plays_here(monkeypatch):
    alone = run("heuristic", engine="compiled")
    monkeypatch.setattr("threading.Thread.start", mock.Mock(side_effect=RuntimeError))
    assert run("heuristic", engine="compiled", workers=2) == alone


def test_a_script_that_starts_itself_again_in_each_worker_is_told_so(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import multiprocessing, spadeslib as sp\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "print(sp.simulate('short', 'heuristic', games=2, seed=1, workers=2))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=100)
    assert done.stdout == ""
    assert "SpadesError: a worker process ended abruptly" in done.stderr
