"""What do the target, and the way of counting a failed nil, do to a game?

The length of a game is measured among HeuristicBots. For the better side's chance, they play the
same bot without nil, so that skill differs in just the part of the game that is in question.

Run it with a number of games and a file for the plot; by default 2,000 and target_and_nils.png.
"""

import os
import sys
from random import Random
from typing import Final

import attrs
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import spadeslib as sp

TARGETS = (250, 500)
COUNTINGS: Final = ("bags", "contract", "ignored")
HEURISTIC = sp.bots.HeuristicBot()


def without_nil(view: sp.View, rng: Random) -> sp.ActionLike:
    """HeuristicBot, except that it looks at every hand and bids 1 in place of nil."""
    action = HEURISTIC(view, rng)
    return sp.LOOK if action == sp.DOUBLE_NIL else 1 if action == sp.NIL else action


@attrs.frozen
class Answer:
    """What one variant does."""

    hands: sp.Estimate
    chance: sp.Estimate


def measure(rules: sp.Rules, games: int) -> Answer:
    """Built-in bots run compiled, so the length can afford a hundred times the games."""
    workers = os.cpu_count() or 1
    even = sp.simulate(rules, "heuristic", games=100 * games, seed=1, workers=workers)
    bots: list[sp.bots.Bot] = [HEURISTIC, without_nil]
    uneven = sp.simulate(rules, bots, games=games, seed=1, rotate=True, workers=workers)
    return Answer(even.hands_per_game, uneven.sides[0].win_rate)


def draw(axes: Axes, target: int, estimates: list[sp.Estimate]) -> None:
    """One target's figures, with their 95% intervals."""
    errors = [[e.value - e.low for e in estimates], [e.high - e.value for e in estimates]]
    values = [e.value for e in estimates]
    axes.errorbar(COUNTINGS, values, errors, fmt="o", capsize=4, label=f"to {target}")
    axes.set(xlabel="A failed nil's tricks", xmargin=0.25, ymargin=0.15)


def main(games: str = "2000", plot: str = "target_and_nils.png") -> None:
    """Measure the six variants, and print and plot them."""
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    length, chance = figure.add_subplot(121), figure.add_subplot(122)
    for target in TARGETS:
        answers = []
        for counting in COUNTINGS:
            rules = sp.Rules(target=target, failed_nil_tricks=counting)
            answers.append(answer := measure(rules, int(games)))
            print(f"{target}, {counting}: {answer.hands:.2f} hands; wins {answer.chance:.1%}")
        draw(length, target, [answer.hands for answer in answers])
        draw(chance, target, [answer.chance for answer in answers])

    length.set(title="Hands a game", ylim=(0, None))
    length.legend(loc="lower right")
    chance.set(title="Games won by the side that bids nil")
    chance.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.savefig(plot, dpi=110)
    print(f"The plot is in {plot}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
