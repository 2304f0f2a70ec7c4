"""Today's speed as a ratio to that of a release, in turns.

    python benchmarks/against_release.py [VERSION] [--python]

VERSION is 0.1.0 by default. It needs a git checkout. With --python it leaves out the compiled
engine, and so the compiling.
"""

import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from release import import_release
from timing import machine, rates, report

import spadeslib

STREAMS = {}


def random_hands(sp, hands=40):
    rng = STREAMS.setdefault(sp, random.Random(1))  # Fresh hands each round, alike for both.
    rules = sp.Rules(double_nil=False, failed_nil_tricks="contract", max_team_bid=13)
    for _ in range(hands):
        game = sp.deal(sp.new_game(rules, seed=rng.getrandbits(32), dealer=3))
        for _ in range(4):
            game = sp.bid(game, rng.choice(sp.legal_bids(game)))
        while game.phase == "playing":
            game = sp.play(game, rng.choice(sp.legal_plays(game)))
        sp.score(game)
    return hands


def trivial_bot(view, rng):
    return rng.choice(view.legal_actions)


def simulated_hands(sp, bots, games, engine):
    return sp.simulate("standard", bots, games=games, seed=1, engine=engine).hands


def compiled_hands(version, bots, games):
    return simulated_hands(
        import_release(version) if version else spadeslib, bots, games, "compiled"
    )


def compare(title, ours, theirs, rounds, clock=time.process_time):
    contenders = {title: ours, "the release": theirs}
    rates(contenders, rounds=1)  # imports and compiles
    report(rates(contenders, rounds, clock), title, "the release")


def compare_compiled(version, bots, games):
    """Each has a process of its own, as numba cannot compile two copies of the package in one."""
    with ProcessPoolExecutor(1) as ours, ProcessPoolExecutor(1) as theirs:
        compare(
            f"{bots} bots, compiled engine",
            lambda: ours.submit(compiled_hands, None, bots, games).result(),
            lambda: theirs.submit(compiled_hands, version, bots, games).result(),
            rounds=31,
            clock=time.perf_counter,
        )


if __name__ == "__main__":
    print(machine())
    version = next((word for word in sys.argv[1:] if word != "--python"), "0.1.0")
    packages = spadeslib, import_release(version)
    runs = (partial(random_hands, each) for each in packages)
    compare("random hands, public functions", *runs, 100)
    runs = (
        partial(simulated_hands, each, [trivial_bot, "heuristic"], 4, "python") for each in packages
    )
    compare("a user's bot against HeuristicBot, Python engine", *runs, 30)
    if "--python" not in sys.argv:
        compare_compiled(version, "random", 500)
        compare_compiled(version, "heuristic", 3000)
