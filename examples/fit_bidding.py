"""How much of HeuristicBot's bidding can a least-squares count of tricks match?

It fits the count to simulated hands, tunes it on fresh deals, and seats it as an array bot against
HeuristicBot. Both sides play their cards alike, so the margin is what the bidding is worth.

Run it with a number of games for the match; by default 1,000,000.
"""

import os
import sys
from itertools import product

import attrs
import numpy as np
from numpy.typing import NDArray

import spadeslib as sp
from spadeslib.bots import ViewArrays, action_number, array_bot

RULES = sp.PRESETS["short"]
NIL = action_number(sp.NIL)


def features(hands: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each hand: its honours, its spades, and the short suits that those can ruff."""
    suits = hands[:, :52].reshape(-1, 4, 13)  # Clubs to spades, each from the two to the ace.
    side_suits, spades = suits[:, :3], suits[:, 3]
    lengths, trumps = side_suits.sum(axis=2), spades.sum(axis=1)
    ruffs = np.minimum(np.maximum(3 - lengths, 0).sum(axis=1), trumps)
    honours = side_suits[:, :, -3:].sum(axis=1), spades[:, -4:]
    return np.column_stack(
        [*honours, trumps, np.maximum(trumps - 3, 0), ruffs, np.ones(len(hands))]
    )


def fit(games: int) -> NDArray[np.float64]:
    """The tricks that each feature is worth, from the hands in which a seat bid a number."""
    summary = sp.simulate(RULES, "heuristic", games=games, seed=1, keep_rows=True)
    hands, tricks = [], []
    for row, seat in product(summary.hand_rows(cards=True), range(RULES.seats)):
        if row[f"numeric_bid_{seat}"]:
            hands.append(np.zeros(54, bool))
            hands[-1][[action_number(card) for card in sp.CardSet(row[f"hand_{seat}"])]] = True
            tricks.append(row[f"tricks_{seat}"])
    weights = np.linalg.lstsq(features(np.array(hands)), np.array(tricks), rcond=None)[0]
    return np.asarray(weights, np.float64)


@attrs.frozen
class FittedBidding:
    """Bids the fitted count less some caution, or nil if the count is low."""

    weights: NDArray[np.float64]
    caution: float
    nil_below: float

    def __call__(self, views: ViewArrays) -> NDArray[np.int64]:
        """A bid for each table."""
        count = (features(views.hand) * self.weights).sum(axis=1)
        tricks = np.where(count < self.nil_below, 0, np.maximum(count - self.caution, 1))
        distance = abs(np.arange(views.legal_bids.shape[1]) - (NIL + tricks[:, None]))
        nearest: NDArray[np.int64] = np.where(views.legal_bids, distance, np.inf).argmin(axis=1)
        return nearest


def match(policy: FittedBidding, games: int, seed: int, workers: int = 1) -> sp.SideSummary:
    """How the policy fares against HeuristicBot, with each deal played from both sides."""
    bots: list[sp.bots.Bot] = [array_bot(policy, phases=["bidding"]), sp.bots.HeuristicBot()]
    games += games % 2
    return sp.simulate(RULES, bots, games=games, seed=seed, rotate=True, workers=workers).sides[0]


def main(games: str = "1000000") -> None:
    """Fit, tune and measure, each on deals of its own."""
    trial = max(int(games) // 200, 10)
    weights = fit(trial)
    print("Tricks for a side Q, K, A; the J, Q, K, A of spades; a spade, a long one, a ruff; base:")
    print(*weights.round(2))

    policies = [FittedBidding(weights, *pair) for pair in product((0, 0.3, 0.6), (1.2, 1.6, 2))]
    best = max(policies, key=lambda policy: float(match(policy, trial, seed=2).margin_per_hand))
    print(f"It bids {best.caution} under its count, and nil below {best.nil_below}.")

    side = match(best, int(games), seed=3, workers=os.cpu_count() or 1)
    print(f"Margin against HeuristicBot: {side.margin_per_hand:+.2f} points a hand.")
    print(f"It wins {side.win_rate:.1%} of {int(games):,} games.")


if __name__ == "__main__":
    main(*sys.argv[1:])
