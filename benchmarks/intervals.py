"""How often the 95% intervals hold the long-run value, and how often a verdict depends on the seed.

The long-run values come from one far larger run, with a seed of its own.
(A script here named coverage.py would hide the package of that name, which numba imports.)
"""

import argparse
import statistics
from collections import Counter
from pathlib import Path
from unittest import mock

from timing import machine

import spadeslib as sp
from spadeslib.analysis import validation

CLUB = Path(__file__).parents[1] / "examples" / "data" / "club.toml"
FIGURES = ("win_rate", "points_per_hand", "set_rate", "nil_rate", "nil_made_rate", "bags_per_hand")


def holds(estimate, truth):
    return estimate.low - 1e-9 <= truth <= estimate.high + 1e-9


def positions():
    def bidding(hand, dealer, *bids):
        game = sp.deal(sp.new_game("short", seed=1, dealer=dealer), {0: hand})
        for bid in bids:
            game = sp.bid(game, bid)
        return game

    yield "first to bid", bidding("Q42.J532.A63.752", 3)
    yield "last to bid", bidding("3.K4.T2.AJT97532", 0, 6, 2, 2)
    for seed, trick in ((1, 2), (2, 5), (3, 8)):
        hand = sp.play_out(sp.new_game("short", seed=seed), "heuristic", seed=seed, until="hand")
        playing = [game for game in sp.replay(hand) if game.phase == "playing"]
        choices = (game for game in playing[4 * trick - 4 :] if len(sp.legal_actions(game)) > 2)
        yield f"from trick {trick}", next(choices)


def advice(sizes):
    for name, game in positions():
        view = sp.view(game, game.turn)
        long_run = sp.advise(view, seed=-1, rollouts=sizes.long_run)
        truth = {each.action: each.points.value for each in long_run}
        for rollouts in sizes.rollouts:
            seeds = range(max(sizes.seeds * 2_000 // max(rollouts, 2_000), sizes.seeds // 10))
            tables = [sp.advise(view, seed=seed, rollouts=rollouts) for seed in seeds]
            held = [[holds(row.points, truth[row.action]) for row in table] for table in tables]
            width = statistics.fmean(t[0].points.high - t[0].points.low for t in tables)
            print(
                f"advise, {name}, {rollouts:,} rollouts: the best row holds in "
                f"{sum(rows[0] for rows in held)} of {len(held)} and is {width:.1f} wide; "
                f"the others hold in {statistics.fmean(x for r in held for x in r[1:]):.1%}"
            )


def simulations(sizes):
    def figures(games, seed):
        summary = sp.simulate("short", "heuristic", games=games, seed=seed, engine="compiled")
        side = {name: getattr(summary.sides[0], name) for name in FIGURES}
        return side | {"hands_per_game": summary.hands_per_game}

    truth = figures(sizes.long_run // 10, -1)
    for games in sizes.games:
        runs = [figures(games, seed) for seed in range(sizes.seeds)]
        held = {
            name: statistics.fmean(holds(run[name], true.value) for run in runs if run[name])
            for name, true in truth.items()
        }
        worst = min(held, key=held.get)
        print(
            f"simulate, {games} games: {statistics.fmean(held.values()):.1%} hold; "
            f"the worst is {worst}, {held[worst]:.1%}"
        )


def comparisons(sizes):
    def changes(games, seed):
        other = sp.PRESETS["short"].replace(failed_nil_tricks="contract")
        report = sp.compare("short", other, games=games, seed=seed, engine="compiled")
        return {effect.figure: effect.change for effect in report.effects if effect.change}

    truth = changes(sizes.long_run // 10, -1)
    runs = [changes(150, seed) for seed in range(sizes.seeds)]
    held = [all(holds(run[name], truth[name].value) for name in run) for run in runs]
    print(f"compare, 150 games: all the changes hold together in {statistics.fmean(held):.1%}")


# The check of the invariants takes most of the time, and estimates nothing.
@mock.patch.object(validation, "_CHECKED_GAMES", 0)
def verdicts(sizes):
    for name, rules in {**sp.PRESETS, "club": sp.load_rules(CLUB)}.items():
        reports = (sp.validate(rules, seed=n, engine="compiled") for n in range(sizes.verdicts))
        found = Counter(tuple(f"{f.level}: {f.subject}" for f in r.findings) for r in reports)
        print(f"validate, {name}: {dict(found)}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (advice, simulations, comparisons, verdicts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seeds", type=int, default=400, help="fewer above 2,000 rollouts")
    parser.add_argument("--rollouts", type=int, nargs="+", default=[1, 2_000, 20_000])
    parser.add_argument("--games", type=int, nargs="+", default=[2, 5, 20, 100])
    parser.add_argument(
        "--long-run", type=int, default=1_000_000, help="rollouts, or ten times games"
    )
    parser.add_argument("--verdicts", type=int, default=30, help="seeds for each rule set")
    arguments = parser.parse_args()
    print(machine())
    for chosen in arguments.parts:
        parts[chosen](arguments)
