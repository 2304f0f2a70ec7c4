"""The compiled engine against OpenSpiel's all-C++ loop, and its scaling, start-up and memory."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial

import pyspiel
from timing import machine, rates, report

import spadeslib as sp

PEER = pyspiel.load_game("spades")
PEER_BOTS = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
UNCHECKED = sp.bots.HeuristicBot(sp.bots.Style(skill=99))  # It skips the check of the last tricks.
BONUSES = sp.Rules(
    bonuses=[
        sp.Bonus("Twins", 50, bid_gap=0, made=True),
        sp.Bonus("Black lady", -50, takes="QS"),
        sp.Bonus("Sandbagger", -50, bags="3 or more"),
    ]
)


def openspiel_hands(hands=4000):
    for seed in range(hands):
        pyspiel.evaluate_bots(PEER.new_initial_state(), PEER_BOTS, seed)
    return hands


def hands(bots, games, engine="compiled", workers=1, rules="standard"):
    return sp.simulate(rules, bots, games=games, seed=1, engine=engine, workers=workers).hands


def fresh_process(games):
    """The seconds and the peak megabytes of a whole Python process that runs a simulation."""
    code = (
        f"import spadeslib as sp; sp.simulate('standard', 'heuristic', games={games}, seed=1, "
        "engine='compiled'); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", code])
    return f"{time.perf_counter() - start:.1f} s, {int(peak) / 1024:.0f} MB"


def first_calls(*calls):
    """Print the seconds of each call in turn, on a machine that has compiled nothing."""
    code = f"""
import spadeslib as sp, spadeslib.rl, time
view = sp.view(sp.deal(sp.new_game("short", seed=1, dealer=3)), 0)
for call in {calls!r}:
    start = time.perf_counter()
    eval(call)
    print(f"{{time.perf_counter() - start:.1f}} s: {{call}}")
"""
    with tempfile.TemporaryDirectory() as empty:
        environment = os.environ | {"NUMBA_CACHE_DIR": empty}
        subprocess.check_call([sys.executable, "-c", code], env=environment)


if __name__ == "__main__":
    print(machine())
    sp.warm_up()
    one_core = {
        "OpenSpiel": openspiel_hands,
        "RandomBot": partial(hands, "random", 500),
        "HeuristicBot": partial(hands, "heuristic", 3000),
        "RandomBot, three bonuses": partial(hands, "random", 500, rules=BONUSES),
        "HeuristicBot, three bonuses": partial(hands, "heuristic", 3000, rules=BONUSES),
        "HeuristicBot, skill 99": partial(hands, UNCHECKED, 3000),
        "HeuristicBot, Python engine": partial(hands, "heuristic", 10, "python"),
    }
    found = rates(one_core, rounds=15)
    for name in list(one_core)[1:]:
        report(found, name, "OpenSpiel")
    for name in ("RandomBot", "HeuristicBot"):
        report(found, f"{name}, three bonuses", name)
    if "--quick" in sys.argv:
        sys.exit()

    for engine, games in (("compiled", 40_000), ("python", 400)):
        run = partial(hands, "heuristic", games, engine)
        found = rates({"one worker": run, f"two {engine} workers": partial(run, 2)}, rounds=5)
        report(found, f"two {engine} workers", "one worker")
    simulate = "sp.simulate('standard', {!r}, games=10, seed=1, engine='compiled')".format
    vector_env = "sp.rl.vector_env('standard', 8).reset()"
    first_calls(simulate("random"))
    first_calls(simulate("heuristic"), vector_env)
    first_calls(vector_env)
    first_calls("sp.advise(view, seed=1)", "sp.advise(view, seed=1, engine='compiled')")
    first_calls("sp.warm_up()")
    for games in (10, 100_000, 1_000_000):
        print(f"{games:,} games, warm cache:", fresh_process(games))
