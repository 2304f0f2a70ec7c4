"""The cost of the public functions: speed against OpenSpiel, memory, and import time.

Both are timed by CPU time. The peer deals in place, and then makes a new state for each move.
"""

import compileall
import random
import statistics
import subprocess
import sys
import time
import tracemalloc

import pyspiel
from timing import machine, rates, report

import spadeslib as sp

HANDS = 40
RULES = sp.Rules(double_nil=False, failed_nil_tricks="contract", max_team_bid=13)
rng, deck = random.Random(1), list(range(52))


def random_hands():
    for _ in range(HANDS):
        game = sp.deal(sp.new_game(RULES, seed=rng.getrandbits(32), dealer=3))
        for _ in range(4):
            game = sp.bid(game, rng.choice(sp.legal_bids(game)))
        while game.phase == "playing":
            game = sp.play(game, rng.choice(sp.legal_plays(game)))
        [side.total for side in sp.score(game).sheet.rows[-1].sides]
    return HANDS


def openspiel_hands(peer=pyspiel.load_game("spades")):  # noqa: B008
    for _ in range(HANDS):
        state = peer.new_initial_state()
        rng.shuffle(deck)
        for card in deck:  # Nobody keeps the states of a deal, so it is made in place.
            state.apply_action(card)
        while not state.is_terminal():
            state = state.child(rng.choice(state.legal_actions()))
        state.returns()
    return HANDS


def bytes_a_state():
    games = [sp.play_out(sp.new_game(seed=n), "random", seed=n, until="hand") for n in range(100)]
    tracemalloc.start()
    kept = [state for game in games for state in sp.replay(game)]
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / len(kept)


def milliseconds(statement):
    compileall.compile_dir(sp.__path__[0], quiet=1)  # as pip does when it installs
    code = f"import attrs, timeit; print(timeit.timeit({statement!r}, 'gc.enable()', number=1))"
    runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(21)]
    return 1000 * statistics.median(runs)


if __name__ == "__main__":
    print(machine())
    contenders = {"spadeslib": random_hands, "OpenSpiel": openspiel_hands}
    found = rates(contenders, rounds=200, clock=time.process_time)
    report(found, "spadeslib", "OpenSpiel")
    print(f"keeping every state: {bytes_a_state():.0f} bytes a state")
    for statement in ("import spadeslib", "import spadeslib as sp; sp.deal(sp.new_game())"):
        print(f"{statement}: {milliseconds(statement):.1f} ms after import attrs")
