"""The result never depends on the form of a bot, or on how its games are run."""

import gc
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest.mock import patch

import attrs
import pytest
from helpers import policies
from helpers.examples import examples
from helpers.policies import by_lot, only_in, plainly_by_lot, points_for_the_last_trick
from hypothesis import example, given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import array_bot, with_bidding
from spadeslib.simulation import runner, workers

pytestmark = pytest.mark.usefixtures("compiled_engine")

PHASES = st.none() | st.sets(st.sampled_from(["drawing", "bidding", "exchanging", "playing"]))
OTHERS = st.lists(
    st.sampled_from(
        [
            "heuristic",
            "random",
            with_bidding(plainly_by_lot),
            with_bidding(plainly_by_lot, play="random"),
            array_bot(by_lot, phases=["bidding"]),
        ]
    ),
    min_size=3,
    max_size=3,
)
ADJUST = st.sampled_from([None, points_for_the_last_trick])
SCALES = pytest.mark.parametrize("count", [5, pytest.param(80, marks=pytest.mark.slow)])
HOUSE = sp.Rules(blind_bid_min=4, blind_bid_deficit=0, zero_bid=True, misdeal="no_spades")


def outcome(rules, bots, *, deals=2, **how):
    """All that a simulation gives, apart from the names of the bots."""
    how = {"games": deals * rules.sides, "seed": 1, "rotate": True, "abandon_after": 3} | how
    summary = sp.simulate(rules, bots[: rules.seats], keep_rows=True, **how)
    figures = summary.to_dict() | {"sides": [attrs.evolve(s, bots="") for s in summary.sides]}
    return figures, list(summary.game_rows()), list(summary.hand_rows(cards=True))


def in_batches_of(deals):
    def batches(_runner, experiment, _compiled):
        return workers.Batches(experiment.games, experiment.rotations, deals, deals)

    return patch.object(runner.Runner, "_batches", batches)


@SCALES
@pytest.mark.hypothesis
def test_an_array_bot_plays_as_its_plain_form_on_both_engines_in_any_batches(count):
    @examples(count)
    @given(testing.rules(), PHASES, OTHERS, ADJUST, st.integers(), st.booleans())
    @example(HOUSE, None, ["random"] * 3, points_for_the_last_trick, 1, True)
    @example(sp.PRESETS["two_handed"], {"drawing"}, ["random"] * 3, None, 1, True)
    def check(rules, phases, others, adjust, seed, rotate):
        how = {"adjust": adjust, "seed": seed, "rotate": rotate}
        plain = plainly_by_lot if phases is None else only_in(phases, plainly_by_lot)
        expected = outcome(rules, [plain, *others], engine="python", **how)
        bots = [array_bot(by_lot, phases=phases), *others]
        assert outcome(rules, bots, engine="python", **how) == expected
        for deals in (1, 3, 100):
            with in_batches_of(deals):
                assert outcome(rules, bots, engine="compiled", **how) == expected

    check()


@SCALES
@pytest.mark.hypothesis
def test_with_bidding_and_adjust_are_asked_the_same_questions_on_both_engines(count):
    @examples(count)
    @given(testing.rules(), st.sampled_from(["heuristic", "random"]), st.booleans(), st.integers())
    @example(HOUSE, "random", True, 1)
    @example(sp.PRESETS["two_handed"], "heuristic", True, 1)
    @example(sp.PRESETS["cutthroat"], "heuristic", False, 1)
    def check(rules, play, is_adjusted, seed):
        def run(engine):
            asked = []

            def policy(view, rng):
                asked.append((view, view.to_dict(), rng.getstate()))
                return plainly_by_lot(view, rng)

            def adjust(game):
                asked.append((game, sp.dumps(game), game.last_trick))
                return points_for_the_last_trick(game)

            bots = [with_bidding(policy, play=play), "random", "heuristic", "random"]
            how = {"engine": engine, "seed": seed, "adjust": adjust if is_adjusted else None}
            return outcome(rules, bots, **how), asked

        assert run("compiled") == run("python")

    check()


@examples(15)
@given(testing.rules(misdeal="never"), st.integers())
def test_the_same_bids_give_the_same_games_as_arrays_and_by_with_bidding(rules, seed):
    forms = (
        array_bot(policies.by_spades, phases=["bidding"]),
        with_bidding(policies.plainly_by_spades),
    )
    one, other = (
        outcome(rules, [bot, "random"] * 2, seed=seed, engine="compiled") for bot in forms
    )
    assert one == other


def test_the_engines_agree_at_the_largest_scores():
    def fine(game):
        return [-(10**9), 5 * len(game.sheet.rows) - 10**9 + 10**7 * game.dealer]

    bots = [array_bot(by_lot), "heuristic", "heuristic", "heuristic"]
    how = {"adjust": fine, "abandon_after": 6}
    assert outcome(sp.Rules(), bots, engine="python", **how) == outcome(
        sp.Rules(), bots, engine="compiled", **how
    )


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.hypothesis
def test_workers_and_executors_change_nothing(engine):
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2) as processes:

        @examples(4)
        @given(testing.rules(), PHASES, OTHERS, ADJUST)
        def check(rules, phases, others, adjust):
            bots = [array_bot(by_lot, phases=phases), *others]
            expected = outcome(rules, bots, deals=3, adjust=adjust, engine="compiled")
            for where in ({"executor": processes}, {"executor": threads}, {"workers": 2}):
                with in_batches_of(1):
                    found = outcome(rules, bots, deals=3, adjust=adjust, engine=engine, **where)
                assert found == expected

        check()


@pytest.fixture
def _no_garbage_collection():
    """A full collection empties Python's free lists, and their refilling is traced as growth."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_garbage_collection")
@pytest.mark.parametrize(
    ("bot", "adjust"),
    [
        (array_bot(by_lot, phases=["bidding"]), None),
        pytest.param(with_bidding(plainly_by_lot), None, marks=pytest.mark.slow),
        pytest.param("heuristic", points_for_the_last_trick, marks=pytest.mark.slow),
    ],
)
def test_memory_does_not_grow_with_the_games(bot, adjust):
    def peak(games, keep_rows=False):
        how = {"seed": 1, "abandon_after": 1, "engine": "compiled", "adjust": adjust}
        tracemalloc.start()
        try:
            with in_batches_of(50):
                sp.simulate("short", [bot, "random"], games=games, keep_rows=keep_rows, **how)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    # Once untraced, to load the engine and fill the caches.
    sp.simulate(
        "short",
        [bot, "random"],
        games=1500,
        seed=1,
        abandon_after=1,
        engine="compiled",
        adjust=adjust,
    )
    assert peak(1500) < 1.5 * peak(150) < peak(1500, keep_rows=True)
