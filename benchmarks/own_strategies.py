"""The speed of a user's own strategy in a simulation, in turns and by CPU time, on one core.

Every round has fresh deals, which are alike for all that take turns.
"""

import itertools
import time
from functools import partial

import numpy as np
from timing import machine, rates, report

import spadeslib as sp
from spadeslib.bots import action_number

KINGS_AND_ACES = [action_number(rank + suit) for rank in "KA" for suit in "CDHS"]
NIL = action_number("nil")


def high_cards(view, _rng):
    return max(1, sum(card.rank >= 13 for card in view.hand))


def high_cards_at_once(views):
    return NIL + np.maximum(1, views.hand[:, KINGS_AND_ACES].sum(axis=1))


def first_legal_card(views):
    return views.legal.argmax(axis=1)


def point_a_trick(game):
    return [game.tricks_won[0], 0]


def simulation(bots, games, **options):
    seeds = itertools.count(1)
    run = partial(sp.simulate, "standard", bots, games=games, engine="compiled", **options)
    return lambda: run(seed=next(seeds)).hands


if __name__ == "__main__":
    print(machine())
    bidder = sp.bots.array_bot(high_cards_at_once, phases=["bidding"])
    player = sp.bots.array_bot(first_legal_card, phases=["playing"])
    contenders = {
        "HeuristicBot": simulation("heuristic", 4000),
        "with_bidding": simulation([sp.bots.with_bidding(high_cards), "heuristic"], 80),
        "an adjust function": simulation("heuristic", 60, adjust=point_a_trick),
        "array_bot, bidding": simulation([bidder, "heuristic"], 4000),
        "array_bot, playing": simulation([player, "heuristic"], 4000),
        "array_bot, playing in every seat": simulation(player, 4000),
    }
    rates(contenders, rounds=1)  # imports and compiles
    found = rates(contenders, 15, time.process_time)
    for name in list(contenders)[1:]:
        report(found, name, "HeuristicBot")
