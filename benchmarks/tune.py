"""Tune the heuristic's weights by self-play, and rewrite weights.py with the result.

    python benchmarks/tune.py SECONDS PATTERN VARIANT...

PATTERN is a regular expression for the weights that may move, and a VARIANT is a preset's name or
OPTION=VALUE. The method is SPSA: nudge each weight at random, set that bot against one nudged the
opposite way on the same deals, and move toward the winner. The seeds are drawn afresh, so they are
not those of any reported figure. Every function that reads a weight must take ``rules``.

A variant whose target is out of reach, such as target=100000, is judged by points alone. That is
far less noisy, and suits all weights but those for the end of the game.

It uses one core. Its copy of the package is in build/, and is compiled again only if code changes.
"""

import re
import secrets
import shutil
import sys
import time
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import numpy as np

import spadeslib as sp
from spadeslib.engine import counts
from spadeslib.strategy.heuristic import weights
from spadeslib.values.rules import int_rules

COPY = Path(__file__).resolve().parents[1] / "build" / "tunable"
NAMES = sorted(name for name in vars(weights) if name.isupper())
REASONED = "WHOLE_GAME|BLIND|TRICKS_OVER_BID|SEEN|LOOKING"
# Marks the players that use the second set of weights. Without ``reach`` it changes nothing else.
RIVAL = {"least_contract": 99}
ENDLESS, ENDLESS_HANDS, POINTS_A_GAME = 10_000, 10, 125
NUDGE, PACE, GAMES = 0.3, 0.02, 48
# A weight is nudged by its own size, or by the first of these that fits its name, if that is more.
LEAST_SCALES = {
    "_BIAS": 20,
    "_A_|PER_|RELIEF|RETURNED": 0.15,
    "^LEAD|REACH|MARGIN|SLACK|NEED|^RUFF_": 1.5,
    "_LEAD_|^UNLOAD|^CLOSING|^LATER": 0.6,
    "": 0.3,
}
# The least and the most for the weights that fit each pattern. A threshold that drifted beyond
# what it is compared with would state a rule that never applies.
BOUNDS = {
    "_ABOVE$|_BELOW$|_GAIN$|TOP_TRUMP$|_CHANCE$": (0.02, 0.98),  # ranks and chances
    "UNLOAD_(TRUMP_)?NEED$": (0, 12),  # tricks
    "SPREAD(?!_A_)|MIDDLING|FEW_OUT|GOOD_LEAD": (0.05, np.inf),
    "": (-np.inf, np.inf),
}


def edit(path, old, new):
    text = path.read_text()
    assert old in text, f"{path.name} no longer has {old!r}"
    path.write_text(text.replace(old, new))


def make_copy():
    """A copy of the package, whose options hold two sets of weights."""
    for stale in COPY.rglob("*.py"):
        stale.unlink()
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(sp.__path__[0], COPY, ignore=ignored, dirs_exist_ok=True)
    (COPY / "strategy/heuristic/weights.py").write_text(f"WHOLE_GAME = {weights.WHOLE_GAME}")
    for module in COPY.glob("strategy/heuristic/*.py"):
        module.write_text(re.sub(r"\bw\.([A-Z_]+)", weight_in_options, module.read_text()))
    options, turn = COPY / "rules/options.py", "    seat = state.turn\n"
    edit(options, "import dataclass", "import dataclass, field")
    with options.open("a") as file:
        file.write("    rival: int = 0\n")
        file.write(f"    w: list = field(default_factory=lambda: [[0.0] * {len(NAMES)}] * 2)\n")
    choose_weights = "    rules.rival = players.styles[seat].least_contract != 0\n"
    edit(COPY / "strategy/players.py", turn, turn + choose_weights)
    sys.path.insert(0, str(COPY.parent))


def weight_in_options(match):
    return f"rules.w[rules.rival, {NAMES.index(match[1])}]"


def play(engine, rules, ours, theirs, games):
    """For a column of ``counts``, each entrant's mean over some games. Ours is the first."""
    options = engine.IntRules(**asdict(int_rules(rules)), w=[ours, theirs])
    bulk = import_module("tunable.engine.bulk")
    styles = [bulk.IntStyle(**RIVAL if seat % rules.sides else {}) for seat in range(4)]
    plan = engine.BatchPlan(rules.sides, ENDLESS_HANDS if rules.target >= ENDLESS else 40, styles)
    tables = engine.CompiledTables(options, plan, secrets.token_bytes(32), range(games), False)
    tables.play(np.arange(games))
    means = tables.rows.mean(axis=0)
    return lambda column: means[
        [counts.entrant_column(options, side, column) for side in range(rules.sides)]
    ]


def advantage(engine, rules, ours, theirs, games=GAMES):
    """How much better our weights do than theirs, in games won and in points."""
    mean = play(engine, rules, ours, theirs, games)
    results = mean(counts.WINS) + mean(counts.POINTS) / rules.target
    if rules.target >= ENDLESS:
        points = mean(counts.POINTS)
        if rules.bag_limit:  # Each bag pays its share, in place of the penalties that fell.
            unpaid = mean(counts.BAGS) / rules.bag_limit - mean(counts.BAG_PENALTIES)
            points -= rules.bag_penalty * unpaid
        results = points / POINTS_A_GAME
    return results[0] - np.mean(results[1:])


def tune(engine, values, scales, variants, seconds):
    """The mean of the later steps, which has less noise than the last one."""
    rng, end, steps = np.random.default_rng(), time.monotonic() + seconds, []
    least, most = np.array([bounds(name) for name in NAMES]).T
    while (left := (end - time.monotonic()) / seconds) > 0:
        nudge = NUDGE * scales * rng.choice([-1, 1], len(values)) * (rng.random(len(values)) < 0.5)
        ours, theirs = np.clip([values + nudge, values - nudge], least, most)
        gain = advantage(engine, rng.choice(variants), ours, theirs)
        values = np.clip(values + PACE * left * gain * nudge, least, most)
        steps.append(values)
    return np.mean(steps[len(steps) // 4 :], axis=0)


def scale(name, pattern):
    if re.search(REASONED, name) or not re.search(pattern, name):
        return 0.0
    least = next(size for key, size in LEAST_SCALES.items() if re.search(key, name))
    return max(abs(getattr(weights, name)), least)


def bounds(name):
    fits = (ends for key, ends in BOUNDS.items() if re.search(key, name))
    return BOUNDS[""] if re.search(REASONED, name) else next(fits)


def save(values):
    path = Path(weights.__file__)
    tuned = {name: round(float(value), 3) for name, value in zip(NAMES, values, strict=True)}
    path.write_text(
        re.sub(r"(?m)^([A-Z_]+) = .*", lambda w: f"{w[1]} = {tuned[w[1]]}", path.read_text())
    )


if __name__ == "__main__":
    seconds, pattern, *presets = sys.argv[1:]
    variants = [sp.loads_rules(name) if "=" in name else sp.PRESETS[name] for name in presets]
    before = np.array([getattr(weights, name) for name in NAMES])
    make_copy()
    engine = import_module("tunable.engine.compiled")
    advantage(engine, variants[0], before, before)  # compiles
    scales = np.array([scale(name, pattern) for name in NAMES])
    after = tune(engine, before, scales, variants, float(seconds))
    for name, rules in zip(presets, variants, strict=True):
        gain = advantage(engine, rules, after, before, 12_000)
        print(f"{name}: the new weights gain {gain:+.3f}")
    save(after)
