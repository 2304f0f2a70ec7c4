"""Today's bots against those of release 0.1.0, with double nil off.

    python benchmarks/released_bots.py [heuristic[=GAMES]] [search[=GAMES]] [nils[=HANDS]]

Each game is played in both packages at once, so that each bot is given its own package's view. Each
seed is played from both sides, and the pair is one sample. No bot was tuned on these seeds.
"""

import random
import statistics
import sys
import time
from collections import Counter

from release import import_release
from timing import machine

import spadeslib as sp

RELEASE = import_release()
FIRST_SEED = 2026
MOST_HANDS = 100


def play(name, seed, side):
    """Count one game, with today's bot on one side."""
    packages = (sp, RELEASE) if side == 0 else (RELEASE, sp)
    games = [each.new_game(each.Rules(double_nil=False), seed=seed) for each in packages]
    bots = [getattr(each.bots, name)() for each in packages]
    rng, counts = random.Random(seed), Counter(games=1)
    while not games[side].is_over and len(games[side].sheet.rows) < MOST_HANDS:
        if (turn := games[side].turn) is None:
            games = [each.advance(game) for each, game in zip(packages, games, strict=True)]
            continue
        view, start = packages[turn % 2].view(games[turn % 2], turn), time.process_time()
        action = str(bots[turn % 2](view, rng))
        whose = "our" if turn % 2 == side else "their"
        counts[f"{whose} ms"] += 1000 * (time.process_time() - start)
        counts[f"{whose} decisions"] += 1
        games = [each.apply(game, action) for each, game in zip(packages, games, strict=True)]
    counts["won"] = int(games[side].winning_side == side)
    for row in games[side].sheet.rows:
        for seat, bid in enumerate(row.bids):
            whose = "our" if seat % 2 == side else "their"
            counts[f"{whose} nils"] += bid == sp.NIL
            counts[f"{whose} nils made"] += bid == sp.NIL and row.tricks_won[seat] == 0
    return counts


def ratio(samples, top, bottom, form=".1%"):
    """A ratio of totals, with its 95% interval by the delta method."""
    total = sum(sample[bottom] for sample in samples)
    value = sum(sample[top] for sample in samples) / total
    spread = statistics.stdev(sample[top] - value * sample[bottom] for sample in samples)
    error = 1.96 * spread * len(samples) ** 0.5 / total
    return f"{value:{form}} ({value - error:{form}} to {value + error:{form}})"


def match(name, games):
    pairs = []
    for seed in range(FIRST_SEED, FIRST_SEED + games // 2):
        pairs.append(play(name, seed, 0) + play(name, seed, 1))
        if len(pairs) == games // 2 or (name == "SearchBot" and len(pairs) % 10 == 0):
            print(f"{name}, {2 * len(pairs):,} games: won {ratio(pairs, 'won', 'games')}")
            for whose in ("our", "their"):
                nils = ratio(pairs, f"{whose} nils made", f"{whose} nils")
                took = ratio(pairs, f"{whose} ms", f"{whose} decisions", ".2f")
                print(f"  {whose} nils made {nils}; ms a decision {took}", flush=True)


def heuristic(games=2000):
    match("HeuristicBot", games)


def search(games=400):
    for package in (sp, RELEASE):  # Loads the engines.
        game = package.deal(package.new_game("short", seed=1))
        package.advise(package.view(game, game.turn), seed=1)
    match("SearchBot", games)


def nils(hands=400):
    """The same nils, bid and played by today's heuristic, against each of today's bots."""
    samples, seed = [], FIRST_SEED
    while len(samples) < hands:
        seed += 1
        game = sp.deal(sp.new_game(sp.Rules(double_nil=False), seed=seed))
        while game.phase == "bidding":
            game = sp.apply(game, sp.bots.HeuristicBot()(sp.view(game, game.turn), None))
        if game.bids.count(sp.NIL) == 1:
            seat, sample = game.bids.index(sp.NIL), Counter(nils=1)
            for defence in ("heuristic", "search"):
                bots = [defence if side != seat % 2 else "heuristic" for side in range(2)]
                row = sp.play_out(game, bots, seed=seed, until="hand").sheet.rows[0]
                sample[defence] = int(row.tricks_won[seat] == 0)
            sample["fall"] = sample["heuristic"] - sample["search"]
            samples.append(sample)
    for key in ("heuristic", "search", "fall"):
        print(f"{hands} nils, {key}: {ratio(samples, key, 'nils')}")


if __name__ == "__main__":
    print(machine())
    for part in sys.argv[1:] or ("heuristic", "search", "nils"):
        name, *size = part.split("=")
        globals()[name](*map(int, size))
