"""The result never depends on the engine."""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numba
import numpy as np
import pytest
from helpers.errors import assert_states
from helpers.own_bots import NAMED, in_disguise
from hypothesis import given, settings
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import HeuristicBot
from spadeslib.engine import bulk, compiled, intrinsics, jit
from spadeslib.rules import seeds
from spadeslib.simulation import runner
from spadeslib.support.estimates import Totals


def python(code, **variables):
    command, env = [sys.executable, "-c", code], os.environ | variables
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


@settings(max_examples=60)
@given(
    testing.rules(),
    st.lists(st.sampled_from(list(NAMED)), min_size=4, max_size=4),
    st.integers(),
    st.booleans(),
)
def test_both_engines_and_the_public_functions_play_the_same_games(rules, names, seed, rotate):
    def run(bots, engine):
        summary = sp.simulate(
            rules,
            bots[: rules.seats],
            games=rules.sides,
            seed=seed,
            rotate=rotate,
            abandon_after=4,
            engine=engine,
        )
        return (
            summary,
            list(summary.hand_rows(engine=engine)),
            list(summary.game_rows(engine=engine)),
        )

    public = run(list(map(in_disguise, names)), "python")
    assert run(names, "python") == public
    assert run(names, "compiled") == public


@pytest.mark.parametrize("preset", sp.PRESETS)
def test_the_engines_agree_on_whole_games(preset):
    runs = [
        sp.simulate(preset, "heuristic", games=12, seed=1, engine=e) for e in ("python", "compiled")
    ]
    assert runs[0] == runs[1]


def test_reports_are_the_same_on_both_engines():
    for report in (
        lambda **how: sp.validate("short", **how),
        lambda **how: sp.compare("short", "cutthroat", **how),
    ):
        assert report(games=2, engine="python") == report(games=2, engine="compiled", workers=2)


def test_the_compiled_hash_is_blake2b():
    compiled = numba.njit(lambda seed, number: seeds.block(seeds.seed_key(seed), 2, number))
    for seed in (2**62, 2**63 - 1, 2**62 + 12345):
        key = hashlib.blake2b(seed.to_bytes(8, "little"), digest_size=32).digest()
        assert intrinsics.as_words(key) == numba.njit(lambda seed: seeds.seed_key(seed))(seed)
        assert list(compiled(seed, 2**40)) == seeds.block(key, 2, 2**40)


def test_sums_of_products_stay_exact_beyond_64_bits():
    rows = [[4 * 10**9, 1], [-3 * 10**9, 2]]
    sums, products = compiled.sums_and_products([np.array(rows)], 1)
    assert Totals(2, tuple(sums), tuple(map(tuple, products))) == Totals.of(rows)


def test_the_compiled_engine_says_why_it_cannot_serve():
    class Cautious(HeuristicBot):
        pass

    for bot, name in ((Cautious(), "Cautious"), ("search", "search")):
        with pytest.raises(sp.SpadesError, match=f"and array_bot, not {name}"):
            sp.simulate("standard", ["random", bot], games=1, seed=1, engine="compiled")
    with pytest.raises(sp.SpadesError, match="did you mean 'compiled'"):
        sp.simulate("standard", "random", games=1, seed=1, engine="compile")


@pytest.mark.parametrize(
    ("hands", "is_cached", "compiled"),
    [(100, True, False), (5000, True, True), (5000, False, False), (100_000, False, True)],
)
def test_auto_compiles_only_what_repays_it(monkeypatch, hands, is_cached, compiled):
    monkeypatch.setattr(jit, "is_ready", lambda _function: is_cached)
    assert runner._is_worth_compiling(hands) == compiled


def test_what_has_been_compiled_is_ready_here_and_in_the_next_process():
    sp.simulate("short", "random", games=1, seed=1, engine="compiled")
    assert compiled.is_ready()
    assert not jit.is_ready(bulk.pack_move)
    code = "from spadeslib.engine import compiled; print(compiled.is_ready())"
    assert python(code).stdout == "True\n"
    assert python(code, NUMBA_CPU_NAME="generic").stdout == "False\n"


def test_with_numba_switched_off_everything_runs_in_python():
    code = """
import spadeslib as sp
for engine in ("auto", "compiled"):
    print(sp.simulate("standard", "random", games=10, seed=1, engine=engine).hands)
game = sp.deal(sp.new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"})
print(sp.advise(sp.view(game, 0), seed=1, rollouts=1)[0].action == sp.NIL)
"""
    assert python(code, NUMBA_DISABLE_JIT="1").stdout == "2000\n2000\nTrue\n"


def test_under_auto_a_worker_without_numba_plays_in_python(monkeypatch):
    monkeypatch.setattr(jit, "is_ready", lambda _function: True)
    run = partial(sp.simulate, "standard", "random", games=10, seed=1)
    hide_numba = ("import sys; sys.modules['numba'] = None",)
    with ProcessPoolExecutor(1, get_context("spawn"), exec, hide_numba) as pool:
        assert run(executor=pool) == run(engine="python")
        with pytest.raises(ModuleNotFoundError, match=r"install spadeslib\[fast\]"):
            run(executor=pool, engine="compiled")


def test_without_numba_auto_runs_and_compiled_names_the_extra():
    code = """
import sys; sys.modules["numba"] = None
import spadeslib as sp
print(sp.simulate("standard", "random", games=10, seed=1).hands)
sp.simulate("standard", "random", games=1, seed=1, engine="compiled")
"""
    done = python(code)
    assert done.stdout == "2000\n"
    assert_states(done.stderr.splitlines()[-1], "compiled engine", "numba", "spadeslib[fast]")
