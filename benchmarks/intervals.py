"""How often the 95% intervals hold the long-run value, and how often a verdict depends on the seed.

The long-run values come from one far larger run, with a seed of its own.
(A script here named coverage.py would hide the package of that name, which numba imports.)
"""

import argparse
import statistics
from collections import Counter
from pathlib import Path
from unittest import mock

import attrs
from timing import machine

import spadeslib as sp
from spadeslib.analysis import adaptation, comparison, validation
from spadeslib.bots import HeuristicBot, Style

CLUB = Path(__file__).parents[1] / "examples" / "data" / "club.toml"
SHORT, FOUR_HANDS = sp.PRESETS["short"], sp.Rules(max_hands=4)
# The club seldom allows double nil, so this bot and the heuristic mostly play the same game.
DOUBLE_NIL = HeuristicBot(Style(double_nil_from=0))
NO_EXCHANGE = sp.load_rules(CLUB).replace(exchange_cards=0, double_nil_deficit=50)
NOTHING_FOUND = adaptation.SearchResult(None, "")
SIMULATIONS = {
    "short": (SHORT, "heuristic", False),
    "four hands": (FOUR_HANDS, "heuristic", False),
    "four hands, rotated": (FOUR_HANDS, "heuristic", True),
    "club, rotated": (sp.load_rules(CLUB), [DOUBLE_NIL, "heuristic"], True),
    "club without the exchange, rotated": (NO_EXCHANGE, [DOUBLE_NIL, "heuristic"], True),
}
COMPARISONS = {
    "failed nils": (SHORT, SHORT.replace(failed_nil_tricks="contract")),
    "bag penalty": (FOUR_HANDS, FOUR_HANDS.replace(bag_penalty=90)),
    "no bag limit": (FOUR_HANDS.replace(bag_limit=None), FOUR_HANDS),
}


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


def figures_of(summary):
    found = attrs.asdict(summary, recurse=False) | attrs.asdict(summary.sides[0], recurse=False)
    return {name: each for name, each in found.items() if isinstance(each, sp.Estimate)}


def report(title, runs, truth):
    """Print how often each figure's interval holds, and its mean width."""
    held, lines = {}, []
    for name, true in truth.items():
        found = [run[name] for run in runs if name in run]
        if true.low < true.high and found:
            # A run in which the thing never arose has no interval, so it does not count.
            held[name] = statistics.fmean(holds(each, true.value) for each in found)
            width = statistics.fmean(each.high - each.low for each in found)
            lines.append(f"    {name}: {held[name]:.1%} of {len(found):,}, {width:.4g} wide")
    worst = min(held, key=held.get)
    mean = statistics.fmean(held.values())
    print(f"{title}: {mean:.1%} hold; the worst is {worst}, {held[worst]:.1%}", *lines, sep="\n")


def simulations(sizes):
    def figures(case, games, seed):
        rules, bots, rotate = SIMULATIONS[case]
        games += games % 2 * rotate
        return figures_of(
            sp.simulate(rules, bots, games=games, seed=seed, rotate=rotate, engine="compiled")
        )

    for case in SIMULATIONS:
        truth = figures(case, sizes.long_run // 10, -1)
        for games in sizes.games:
            runs = [figures(case, games, seed) for seed in range(sizes.seeds)]
            report(f"simulate, {case}, {games} games", runs, truth)


# These are slow, and have no part in the intervals.
@mock.patch.multiple(comparison, differences=mock.Mock(), find_adaptation=lambda _: NOTHING_FOUND)
def comparisons(sizes):
    def changes(case, games, seed):
        found = sp.compare(*COMPARISONS[case], games=games, seed=seed, engine="compiled")
        return {effect.figure: effect.change for effect in found.effects if effect.change}

    for case in COMPARISONS:
        truth = changes(case, sizes.long_run // 10, -1)
        for games in sizes.compared:
            runs = [changes(case, games, seed) for seed in range(sizes.seeds)]
            held = statistics.fmean(all(holds(r[n], truth[n].value) for n in r) for r in runs)
            report(f"compare, {case}, {games} games, {held:.1%} together", runs, truth)


# The check of the invariants takes most of the time, and estimates nothing.
@mock.patch.object(validation, "_CHECKED_GAMES", 0)
def verdicts(sizes):
    for name, rules in {**sp.PRESETS, "club": sp.load_rules(CLUB)}.items():
        reports = (sp.validate(rules, seed=n, engine="compiled") for n in range(sizes.verdicts))
        found = Counter(tuple(f"{f.level}: {f.subject}" for f in r.findings) for r in reports)
        print(f"validate, {name}: {dict(found)}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (advice, simulations, comparisons, verdicts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--seeds", type=int, default=400, help="fewer above 2,000 rollouts")
    parser.add_argument("--rollouts", type=int, nargs="+", default=[1, 2_000, 20_000])
    parser.add_argument("--games", type=int, nargs="+", default=[2, 5, 20, 38, 100, 400])
    parser.add_argument("--compared", type=int, nargs="+", default=[5, 20, 150], help="games")
    parser.add_argument(
        "--long-run", type=int, default=1_000_000, help="rollouts, or ten times games"
    )
    parser.add_argument("--verdicts", type=int, default=30, help="seeds for each rule set")
    arguments = parser.parse_args()
    print(machine())
    for chosen in arguments.parts:
        parts[chosen](arguments)
