"""When the engine is compiled, and what happens if it cannot be."""

import os
import subprocess
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import pytest
from helpers.errors import assert_states
from typer.testing import CliRunner

import spadeslib as sp
from spadeslib.bots import SearchBot, array_bot
from spadeslib.cli.app import app
from spadeslib.engine import intrinsics, jit, loading, numba_hooks

pytestmark = pytest.mark.usefixtures("compiled_engine")

VIEW = sp.view(sp.deal(sp.new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"}), 0)
LATE = sp.replay(sp.play_out(sp.new_game("short", seed=7), "heuristic", seed=1, until="hand"))[-4]
advise = partial(sp.advise, sp.view(LATE, LATE.turn), seed=1, rollouts=1)


def python(code, **variables):
    command, env = [sys.executable, "-c", code], os.environ | variables
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


@pytest.fixture
def compiled(monkeypatch):
    """The names of what is compiled, in a process that has no cache and has loaded nothing."""
    ready, names = dict(loading._loaded), []

    def compile_entry_point(function):
        names.append(function.__name__)
        return ready[function]

    monkeypatch.setattr(jit, "compile_entry_point", compile_entry_point)
    monkeypatch.setattr(jit, "is_cached", lambda _function: False)
    for name, value in (("_loaded", {}), ("_failures", []), ("_hands_in_python", 0)):
        monkeypatch.setattr(loading, name, value)
    return names


def first_legal(views):
    return views.legal.argmax(axis=1)


@pytest.mark.parametrize(
    ("bots", "names"),
    [
        ("random", ["play_tables"]),
        (["random", "random", "casual"], ["play_tables", "heuristic_move"]),
        (array_bot(first_legal), ["play_tables", "copy_views", "observe_views"]),
    ],
)
def test_only_what_the_bots_need_is_compiled(compiled, bots, names):
    sp.simulate("cutthroat", bots, games=1, seed=1, abandon_after=1, engine="compiled")
    assert compiled == names


@pytest.mark.parametrize(
    ("hands", "is_cached", "is_used"),
    [(100, True, False), (1600, True, True), (1600, False, False), (15_000, False, True)],
)
def test_auto_compiles_only_what_repays_it(compiled, monkeypatch, hands, is_cached, is_used):
    monkeypatch.setattr(jit, "is_cached", lambda _function: is_cached)
    sp.simulate("standard", "random", games=hands // 100, seed=1, abandon_after=100)
    assert bool(compiled) == is_used


def test_auto_uses_an_engine_that_is_loaded_however_short_the_run(monkeypatch):
    monkeypatch.setattr("spadeslib.simulation.runner.count_game", None)
    assert sp.simulate("short", "heuristic", games=1, seed=1).games == 1
    with pytest.raises(TypeError, match="not callable"):
        sp.simulate("short", "heuristic", games=1, seed=1, engine="python")


def test_one_decision_does_not_wait_for_a_compile_that_python_would_beat(compiled):
    advice, choice = advise(), SearchBot(rollouts=1)(VIEW, Random(1))
    assert compiled == []
    assert advise(engine="compiled") == advice
    assert compiled == ["search", "heuristic_move"]
    assert SearchBot(rollouts=1, engine="compiled")(VIEW, Random(1)) == choice


def test_a_long_search_compiles_unless_python_is_asked_for(compiled):
    advise(engine="python")
    assert (compiled, loading._hands_in_python) == ([], 0)
    sp.advise(VIEW, seed=1, rollouts=20_000)
    assert compiled == ["search", "heuristic_move"]


@pytest.mark.parametrize(
    "play", [partial(sp.simulate, "short", games=2), partial(sp.play_out, sp.new_game(seed=1))]
)
def test_the_search_is_compiled_before_whole_games_begin(compiled, play):
    play(["search", "random"], seed=1, abandon_after=1)
    assert (compiled, loading._hands_in_python) == (["search", "heuristic_move"], 0)


def test_many_decisions_have_the_search_compiled_in_the_background(compiled, monkeypatch):
    may_end, compile_now = threading.Event(), jit.compile_entry_point
    monkeypatch.setattr(jit, "compile_entry_point", lambda f: may_end.wait(60) and compile_now(f))
    monkeypatch.setattr(loading, "HANDS_TO_COMPILE", 150)
    before = set(threading.enumerate())
    advice = [advise() for _ in range(5)]
    (thread,) = set(threading.enumerate()) - before
    assert compiled == []
    may_end.set()
    thread.join()
    assert compiled == ["search", "heuristic_move"]
    assert advice == [advise()] * 5


def test_eight_threads_load_each_entry_point_once(compiled, monkeypatch):
    compile_now = jit.compile_entry_point
    monkeypatch.setattr(jit, "compile_entry_point", lambda f: time.sleep(0.02) or compile_now(f))
    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(lambda _: sp.warm_up(), range(8)))
    assert len(compiled) == len(jit._PARAMETERS)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
@pytest.mark.parametrize("module", ["numba", "spadeslib.engine.jit"])
def test_a_child_that_is_forked_during_a_warm_up_can_use_the_engine(module):
    code = f"""
import os, signal, sys, threading, time, warnings, spadeslib as sp
warnings.simplefilter("ignore", DeprecationWarning)  # Of a fork beside threads.
threading.Thread(target=sp.warm_up).start()
while {module!r} not in sys.modules:
    time.sleep(0.001)
if not os.fork():
    signal.alarm(100)
    print(sp.simulate("short", "heuristic", games=2, seed=1, engine="compiled").games, flush=True)
    os._exit(0)
print(os.wait()[1])
"""
    done = python(code)
    assert (done.stdout, done.stderr) == ("2\n0\n", "")


def test_the_engine_is_checked_and_does_not_change_a_bots_name():
    for use in (SearchBot, sp.warm_up, lambda **how: sp.advise(VIEW, seed=1, **how)):
        with pytest.raises(sp.SpadesError, match="did you mean 'compiled'"):
            use(engine="compile")
    assert SearchBot(engine="python") == SearchBot()


def test_warm_up_leaves_nothing_to_compile(compiled):
    assert not sp.warm_up(engine="python")
    assert sp.warm_up()
    assert sorted(compiled) == sorted(function.__name__ for function in jit._PARAMETERS)
    result = CliRunner().invoke(app, ["compile"])
    assert (result.exit_code, result.stdout) == (0, "The engine is compiled.\n")


def test_a_game_against_the_search_compiles_before_the_first_move(compiled, tmp_path):
    CliRunner().invoke(app, ["play", "--robots", "search", "--save", str(tmp_path / "a")], "quit\n")
    assert "search" in compiled
    assert loading._hands_in_python == 0


def test_a_new_process_loads_from_the_cache_for_its_processor():
    code = """
import logging, spadeslib as sp
from spadeslib.engine import jit
logging.basicConfig(level=logging.INFO)
print(all(map(jit.is_cached, jit._PARAMETERS)) and sp.warm_up())
"""
    done = python(code)
    assert (done.stdout, done.stderr) == ("True\n", "")
    assert python(code, NUMBA_CPU_NAME="generic").stdout == "False\n"


def test_the_cache_is_outside_the_package():
    folder = Path(numba_hooks.Cache(loading.play_tables)._disk.cache_path)
    assert list(folder.glob("*.nbi"))
    assert not folder.is_relative_to(sp.__path__[0])


def test_if_compiling_fails_auto_warns_once_and_compiled_says_why(compiled, monkeypatch):
    def fail(_function):
        raise TypeError("a new argument\nand pages more")

    monkeypatch.setattr(jit, "compile_entry_point", fail)
    with warnings.catch_warnings(record=True, action="always") as warned:
        assert not sp.warm_up()
        assert sp.simulate("standard", "random", games=8, seed=1).hands == 1600
        assert advise() == advise(engine="python")
    (warning,) = warned
    assert_states(str(warning.message), "Python is used", "(TypeError: a new argument)")
    with pytest.raises(sp.SpadesError, match=r"does not work with this numba \(TypeError"):
        advise(engine="compiled")
    assert CliRunner().invoke(app, ["compile"]).exit_code == 2
    assert compiled == []


@pytest.mark.parametrize(
    "change",
    [
        "import numba.core.caching as c; del c.FunctionCache",
        "import numba, sys; sys.modules['numba.core.ccallback'] = None",
        "import sys; sys.modules['llvmlite'] = None",
    ],
)
def test_a_numba_that_has_changed_is_survived(change):
    code = f"""{change}
import spadeslib as sp, spadeslib.rl
print(sp.simulate("standard", "random", games=10, seed=1).hands)
sp.rl.vector_env("short", 2).reset()
"""
    done = python(code)
    assert (done.stdout, done.stderr.count("RuntimeWarning: Python is used")) == ("2000\n", 1)
    assert_states(done.stderr.splitlines()[-1], "SpadesError", "does not work with this numba")


def test_with_numba_switched_off_everything_runs_in_python():
    code = """
import spadeslib as sp
for engine in ("auto", "compiled"):
    print(sp.simulate("standard", "random", games=10, seed=1, engine=engine).hands)
game = sp.deal(sp.new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"})
print(sp.advise(sp.view(game, 0), seed=1, rollouts=1)[0].action == sp.NIL)
print(sp.warm_up())
"""
    done = python(code, NUMBA_DISABLE_JIT="1")
    assert (done.stdout, done.stderr) == ("2000\n2000\nTrue\nFalse\n", "")


def test_with_numba_switched_off_what_must_be_compiled_says_so():
    done = python("from spadeslib import rl; rl.vector_env('short', 2)", NUMBA_DISABLE_JIT="1")
    assert done.stderr.splitlines()[-1].endswith(
        "SpadesError: this needs the compiled engine, but NUMBA_DISABLE_JIT turns it off"
    )


def test_without_numba_auto_runs_and_compiled_names_the_extra():
    code = """
import sys; sys.modules["numba"] = None
import spadeslib as sp
from spadeslib.cli.app import compile_engine
print(sp.simulate("standard", "random", games=10, seed=1).hands, sp.warm_up())
compile_engine()
sp.simulate("standard", "random", games=1, seed=1, engine="compiled")
"""
    done = python(code)
    assert_states(done.stdout, "2000 False", "needs numba", "spadeslib[fast]")
    assert "Warning" not in done.stderr
    assert_states(done.stderr.splitlines()[-1], "compiled engine", "numba", "spadeslib[fast]")


@pytest.mark.parametrize(
    ("processor", "features", "is_used"),
    [
        ("znver1", "+avx2,+bmi2", False),
        ("znver2", "+avx2,+bmi2", False),
        ("znver3", "+avx2,+bmi2", True),
        ("haswell", "+avx2,+bmi2", True),
        ("ivybridge", "+avx,-bmi2", False),
        ("apple-m1", "", False),
    ],
)
def test_the_bit_deposit_is_used_only_where_it_is_quick(processor, features, is_used):
    assert intrinsics.has_quick_deposit(processor, features) == is_used
