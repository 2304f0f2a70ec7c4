"""The speed of a user's own strategy in a simulation, in turns and by CPU time, on one core.

It needs a git checkout. Every round has fresh deals, which are alike for the two that take turns.
"""

import itertools
import time

import numpy as np
from release import import_release
from timing import machine, rates, report

import spadeslib
from spadeslib.bots import action_number

KINGS_AND_ACES = [action_number(rank + suit) for rank in "KA" for suit in "CDHS"]
NIL = action_number("nil")


def high_cards(view, _rng):
    return max(1, sum(card.rank >= 13 for card in view.hand))


def high_cards_at_once(views):
    return NIL + np.maximum(1, views.hand[:, KINGS_AND_ACES].sum(axis=1))


def point_a_trick(game):
    return [game.tricks_won[0], 0]


def simulation(sp, bots, games, engine, **options):
    seeds = itertools.count(1)
    return lambda: (
        sp.simulate("standard", bots, games=games, seed=next(seeds), engine=engine, **options).hands
    )


def compare(title, ours, peer_title, peer):
    contenders = {title: ours, peer_title: peer}
    rates(contenders, rounds=1)  # imports and compiles
    report(rates(contenders, 15, time.process_time), title, peer_title)


if __name__ == "__main__":
    print(machine())
    release = import_release()
    compare(
        "with_bidding against HeuristicBot",
        simulation(
            spadeslib, [spadeslib.bots.with_bidding(high_cards), "heuristic"], 80, "compiled"
        ),
        "the release",
        simulation(release, [release.bots.with_bidding(high_cards), "heuristic"], 8, "python"),
    )
    compare(
        "HeuristicBot with an adjust function",
        simulation(spadeslib, "heuristic", 60, "compiled", adjust=point_a_trick),
        "the release's Python engine",
        simulation(release, "heuristic", 8, "python"),
    )
    array_bot = spadeslib.bots.array_bot(high_cards_at_once, phases=["bidding"])
    compare(
        "the same bidding as an array_bot",
        simulation(spadeslib, [array_bot, "heuristic"], 4000, "compiled"),
        "HeuristicBot on both sides",
        simulation(spadeslib, "heuristic", 4000, "compiled"),
    )
