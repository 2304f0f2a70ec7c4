"""The result never depends on the engine."""

import hashlib
import struct
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numba
import numpy as np
import pytest
from helpers.examples import examples
from helpers.own_bots import NAMED, in_disguise
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import HeuristicBot
from spadeslib.engine import compiled
from spadeslib.engine.estimates import Totals
from spadeslib.engine.intrinsics import block, seed_key
from spadeslib.rules import seeds

pytestmark = pytest.mark.usefixtures("compiled_engine")


@examples(60)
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


@pytest.mark.slow
def test_reports_are_the_same_on_both_engines():
    for report in (
        lambda **how: sp.validate("short", **how),
        lambda **how: sp.compare("short", "cutthroat", **how),
    ):
        assert report(games=2, engine="python") == report(games=2, engine="compiled", workers=2)


def test_the_compiled_hash_is_blake2b():
    compiled = numba.njit(lambda seed, number: block(seed_key(seed), 2, number))
    for seed in (2**62, 2**63 - 1, 2**62 + 12345):
        key = hashlib.blake2b(seed.to_bytes(8, "little"), digest_size=32).digest()
        assert struct.unpack("<4q", key) == numba.njit(lambda seed: seed_key(seed))(seed)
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


def test_under_auto_a_worker_without_numba_plays_in_python():
    run = partial(sp.simulate, "standard", "random", games=10, seed=1)
    hide_numba = ("import sys; sys.modules['numba'] = None",)
    with ProcessPoolExecutor(1, get_context("spawn"), exec, hide_numba) as pool:
        assert run(executor=pool) == run(engine="python")
        with pytest.raises(ModuleNotFoundError, match=r"install spadeslib\[fast\]"):
            run(executor=pool, engine="compiled")
