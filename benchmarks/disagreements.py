"""The kinds of decision in which the heuristic loses most, in the search's opinion.

    python benchmarks/disagreements.py SECONDS

The search is given the heuristic's own play to work against, so a loss is more than a real rival
would cause. Use the list to choose what to look at.
"""

import random
import sys
import time
from collections import defaultdict

import spadeslib as sp
from spadeslib.bots import HeuristicBot
from spadeslib.game.public_state import int_rules_of, state_of
from spadeslib.rules.deck import SAME_SUIT, TRUMPS
from spadeslib.rules.tricks import BEATING
from spadeslib.strategy.heuristic import goals

RULES = sp.Rules(double_nil=False)
SHARE_EXAMINED = 0.2


def situation(view):
    rules, state = int_rules_of(view), state_of(view)
    if view.phase == "bidding":
        return "bid"
    nils = [(s - view.seat) % 4 for s in range(4) if goals.standing_nils(rules, state) >> s & 1]
    nil = ("own nil", "nil on left", "partner's nil", "nil on right")[nils[0]] if nils else "no nil"
    need = "short" if goals.tricks_needed(rules, state, view.seat % 2) > 0 else "made"
    return f"{nil}, {need}, {('lead', 'second', 'third', 'last')[state.played]}"


def manner(view, action):
    if view.phase == "bidding":
        return "nil" if action == sp.NIL else "number"
    state = state_of(view)
    card = "CDHS".index(str(action)[1]) * 13 + action.rank - 2
    held = state.hand & SAME_SUIT[card]
    height = "only" if held == 1 << card else "top" if held >> card == 1 else "lower"
    wins = state.played and BEATING[state.best] >> card & 1
    suit = "follow" if state.led >> card & 1 else "trump" if TRUMPS >> card & 1 else "side"
    return f"{suit} {height}{' winning' if wins else ''}"


def examine(seconds):
    losses, rng, end = defaultdict(list), random.Random(), time.monotonic() + seconds

    def examined(view, _rng):
        action = HeuristicBot()(view, rng)
        if len(view.legal_actions) > 1 and rng.random() < SHARE_EXAMINED:
            advice = sp.advise(view, seed=rng.getrandbits(32), rollouts=500)
            ours = next(row for row in advice if row.action == action)
            if loss := advice[0].points.value - ours.points.value:
                kind = situation(view), manner(view, action), manner(view, advice[0].action)
                losses[kind].append(loss)
        return action

    while time.monotonic() < end:
        sp.play_out(sp.new_game(RULES, seed=rng.getrandbits(32)), examined, seed=1)
    return losses


if __name__ == "__main__":
    print("Points lost, decisions, situation: the heuristic's choice > the search's")
    found = examine(float(sys.argv[1]))
    for kind in sorted(found, key=lambda kind: -sum(found[kind]))[:40]:
        print("{:6.0f} {:4} {}: {} > {}".format(sum(found[kind]), len(found[kind]), *kind))
