"""What do the target, and the way of counting a failed nil, do to a game?

Both sides bid by one simple count, and play as HeuristicBot does. The better side also bids nil, so
that skill differs in just the part of the game that is in question.

Run it with a number of games and a file for the plot; by default 100,000 and target_and_nils.png.
"""

import os
import sys
from typing import Final

import attrs
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

import spadeslib as sp
from spadeslib.bots import ViewArrays, action_number, array_bot

TARGETS = (250, 500)
COUNTINGS: Final = ("bags", "contract", "ignored")
NIL = action_number(sp.NIL)


def without_nil(views: ViewArrays) -> NDArray[np.int64]:
    """A trick for each ace, king and spade after the third, or else the nearest legal number."""
    suits = views.hand[:, :52].reshape(-1, 4, 13)  # Clubs to spades, each from the two to the ace.
    tricks = suits[:, :, -2:].sum(axis=(1, 2)) + np.maximum(suits[:, 3].sum(axis=1) - 3, 0)
    bids: NDArray[np.int64] = NIL + np.clip(
        tricks, 1, views.legal[:, NIL + 1 : NIL + 14].sum(axis=1)
    )
    return bids


def with_nil(views: ViewArrays) -> NDArray[np.int64]:
    """The same, but nil with no ace, at most one king, and at most three spades, all low."""
    suits = views.hand[:, :52].reshape(-1, 4, 13)
    is_weak = ~suits[:, :, -1].any(axis=1) & (suits[:, :, -2].sum(axis=1) <= 1)
    is_safe = ~suits[:, 3, -4:].any(axis=1) & (suits[:, 3].sum(axis=1) <= 3)
    return np.where(is_weak & is_safe, NIL, without_nil(views))


@attrs.frozen
class Answer:
    """What one variant does."""

    hands: sp.Estimate
    chance: sp.Estimate


def measure(rules: sp.Rules, games: int) -> Answer:
    """Array bots keep the games in the compiled engine, so the intervals can be narrow."""
    bots = [array_bot(policy, phases=["bidding"]) for policy in (with_nil, without_nil)]
    workers = os.cpu_count() or 1
    summary = sp.simulate(rules, bots, games=games, seed=1, rotate=True, workers=workers)
    return Answer(summary.hands_per_game, summary.sides[0].win_rate)


def draw(axes: Axes, target: int, estimates: list[sp.Estimate]) -> None:
    """One target's figures, with their 95% intervals."""
    errors = [[e.value - e.low for e in estimates], [e.high - e.value for e in estimates]]
    values = [e.value for e in estimates]
    axes.errorbar(COUNTINGS, values, errors, fmt="o", capsize=4, label=f"to {target}")
    axes.set(xlabel="A failed nil's tricks", xmargin=0.25, ymargin=0.15)


def main(games: str = "100000", plot: str = "target_and_nils.png") -> None:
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
    chance.yaxis.set_major_formatter(PercentFormatter(1, decimals=1))
    figure.savefig(plot, dpi=110)
    print(f"The plot is in {plot}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
