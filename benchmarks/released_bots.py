"""Today's heuristic against that of release 0.2.0.

    python benchmarks/released_bots.py [heuristic[=GAMES]] [presets[=GAMES]]

Each game is played in both packages at once, so that each bot is given its own package's view. Each
seed is played from every side, and those games are one sample. No bot was tuned on these seeds.
"""

import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from release import import_release
from timing import machine

import spadeslib as sp

RELEASE = import_release("0.2.0")
FIRST_SEED = 2026
MOST_HANDS = 100


def play(preset, options, seed):
    """Count one seed's games, with today's bot on each side in turn."""
    counts, packages = Counter(), (sp, RELEASE)
    for side in range(sp.PRESETS[preset].sides):
        games = [p.new_game(p.PRESETS[preset].replace(**options), seed=seed) for p in packages]
        while not games[0].is_over and len(games[0].sheet.rows) < MOST_HANDS:
            if (turn := games[0].turn) is None:
                games = [p.advance(game) for p, game in zip(packages, games, strict=True)]
                continue
            whose = games[0].rules.side_of(turn) != side
            view = packages[whose].view(games[whose], turn)
            action = str(packages[whose].bots.HeuristicBot()(view, None))
            games = [p.apply(game, action) for p, game in zip(packages, games, strict=True)]
        counts.update(games=1, won=int(games[0].winning_side == side))
    return counts


def ratio(samples, top, bottom, form=".1%"):
    """A ratio of totals, with its 95% interval by the delta method."""
    total = sum(sample[bottom] for sample in samples)
    value = sum(sample[top] for sample in samples) / total
    spread = statistics.stdev(sample[top] - value * sample[bottom] for sample in samples)
    error = 1.96 * spread * len(samples) ** 0.5 / total
    return f"{value:{form}} ({value - error:{form}} to {value + error:{form}})"


def match(preset, games, **options):
    sides = sp.PRESETS[preset].sides
    with ProcessPoolExecutor() as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + games // sides)
        samples = list(pool.map(partial(play, preset, options), seeds, chunksize=20))
    won = ratio(samples, "won", "games")
    print(f"{preset} {options or ''}: won {won}; an even share is {1 / sides:.1%}", flush=True)


def heuristic(games=4000):
    match("standard", games, double_nil=False)


def presets(games=1200):
    for preset in sp.PRESETS:
        match(preset, games)


if __name__ == "__main__":
    print(machine())
    for part in sys.argv[1:] or ("heuristic", "presets"):
        name, *size = part.split("=")
        globals()[name](*map(int, size))
