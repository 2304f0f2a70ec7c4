"""Tune the heuristic's weights by self-play, and rewrite weights.py with the result.

    python tests/benchmarks/tune.py SECONDS PATTERN VARIANT...

PATTERN is a regular expression for the weights that may move, and a VARIANT is a preset's name or
OPTION=VALUE. The method is SPSA: nudge each weight at random, set that bot against one nudged the
opposite way on the same deals, and move toward the winner. The seeds are drawn afresh, so they are
not those of any reported figure. Every function that reads a weight must take ``rules``.
"""

import re
import secrets
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import numpy as np

import spadeslib as sp
from spadeslib.strategy import counts
from spadeslib.strategy.heuristic import weights
from spadeslib.strategy.players import HEURISTIC
from spadeslib.variants.options import options_of

NAMES = [name for name in vars(weights) if name.isupper()]
RIVAL = 99
NUDGE, PACE, GAMES, THREADS = 0.3, 0.06, 48, 2
# A weight is nudged by its own size, or by the first of these that fits its name, if that is more.
LEAST_SCALES = {
    "_BIAS": 20,
    "_A_|PER_|RELIEF|RETURNED": 0.15,
    "^LEAD|REACH|MARGIN|SLACK": 1.5,
    "": 0.3,
}


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{path.name} no longer has {old!r}"
    path.write_text(text.replace(old, new))


def tunable_engine(folder):
    """The compiled games of a copy of the package, whose options hold two sets of weights."""
    copy = shutil.copytree(
        sp.__path__[0], Path(folder, "tunable"), ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "strategy/heuristic/weights.py").write_text("")
    for module in copy.glob("strategy/heuristic/*.py"):
        for name in sorted(NAMES, key=len, reverse=True):
            weight = f"rules.w[rules.rival, {NAMES.index(name)}]"
            module.write_text(module.read_text().replace(f"w.{name}", weight))
    options, turn = copy / "rules/options.py", "    seat = state.turn\n"
    edit(options, "import dataclass", "import dataclass, field")
    with options.open("a") as file:
        file.write("    rival: int = 0\n")
        file.write(f"    w: list = field(default_factory=lambda: [[0.0] * {len(NAMES)}] * 2)\n")
    choose_weights = f"    rules.rival = players.kinds[seat] == {RIVAL}\n"
    edit(copy / "strategy/players.py", turn, turn + choose_weights)
    sys.path.insert(0, folder)
    return import_module("tunable.compiled.games")


def advantage(engine, rules, ours, theirs, games=GAMES):
    """How much better our weights do than theirs, in games won and in points."""
    options = engine.Options(**asdict(options_of(rules)), w=[ours, theirs])
    kinds = [RIVAL if seat % rules.sides else HEURISTIC for seat in range(rules.seats)]
    plan = engine.BatchPlan(0, rules.sides, 40, kinds)
    sums = engine.play_games(options, plan, secrets.token_bytes(32), games)[0].mean(axis=0)
    results = [
        sums[counts.entrant_column(options, side, counts.WINS)]
        + sums[counts.entrant_column(options, side, counts.POINTS)] / rules.target
        for side in range(rules.sides)
    ]
    return results[0] - np.mean(results[1:])


def tune(engine, values, scales, variants, seconds):
    rng, end = np.random.default_rng(), time.monotonic() + seconds
    while (left := (end - time.monotonic()) / seconds) > 0:
        nudge = NUDGE * scales * rng.choice([-1, 1], len(values)) * (rng.random(len(values)) < 0.5)
        gain = advantage(engine, rng.choice(variants), values + nudge, values - nudge)
        values += PACE * left * gain * nudge


def scale(name, value):
    return max(abs(value), next(v for key, v in LEAST_SCALES.items() if re.search(key, name)))


if __name__ == "__main__":
    seconds, pattern, *presets = sys.argv[1:]
    variants = [sp.loads_rules(name) if "=" in name else sp.PRESETS[name] for name in presets]
    before = np.array([getattr(weights, name) for name in NAMES])
    scales = np.array([scale(n, getattr(weights, n)) * bool(re.search(pattern, n)) for n in NAMES])
    with tempfile.TemporaryDirectory() as folder:
        engine, after = tunable_engine(folder), before.copy()
        advantage(engine, variants[0], before, before)  # compiles
    with ThreadPoolExecutor(THREADS) as pool:
        jobs = [
            pool.submit(tune, engine, after, scales, variants, float(seconds))
            for _ in range(THREADS)
        ]
        [job.result() for job in jobs]
    for name, rules in zip(presets, variants, strict=True):
        print(
            f"{name}: the new weights gain {advantage(engine, rules, after, before, 12_000):+.3f}"
        )

    path = Path(weights.__file__)
    tuned = {name: round(float(value), 3) for name, value in zip(NAMES, after, strict=True)}
    path.write_text(
        re.sub(r"(?m)^([A-Z_]+) = .*", lambda w: f"{w[1]} = {tuned[w[1]]}", path.read_text())
    )
