"""Today's speed as a ratio to that of a release, in turns and by CPU time.

    python benchmarks/against_release.py [VERSION] [--python]

VERSION is 0.1.0 by default. It needs a git checkout. With --python it leaves out the compiled
engine, and so the compiling.
"""

import random
import sys
import time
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


def compare(title, run, release, rounds):
    contenders = {title: partial(run, spadeslib), "the release": partial(run, release)}
    rates(contenders, rounds=1)  # imports and compiles
    report(rates(contenders, rounds, time.process_time), title, "the release")


if __name__ == "__main__":
    print(machine())
    release = import_release(*(word for word in sys.argv[1:] if word != "--python"))
    compare("random hands, public functions", random_hands, release, 100)
    run = partial(simulated_hands, bots=[trivial_bot, "heuristic"], games=4, engine="python")
    compare("a user's bot against HeuristicBot, Python engine", run, release, 30)
    if "--python" not in sys.argv:
        for bots, games in (("random", 500), ("heuristic", 3000)):
            run = partial(simulated_hands, bots=bots, games=games, engine="compiled")
            compare(f"{bots} bots, compiled engine", run, release, 15)
