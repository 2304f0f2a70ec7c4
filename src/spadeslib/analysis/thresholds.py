"""Deciding whether a rate lies over a threshold, and playing on while that is in doubt."""

from collections.abc import Callable

import attrs

from ..estimate import RISK
from ..simulation.dispatch import Dispatch
from ..simulation.experiments import Experiment
from ..simulation.totals import Ratio, Totals
from ..strategy import counts

# A warning needs more than 95%, as each of several rates is looked at several times.
_FALSE_WARNING_RISK = 0.002
# For each game that was asked for, play stops at so many games or hands. Python must manage them.
_MOST_GAMES, _MOST_HANDS = 16, 75


def is_over(totals: Totals, rate: Ratio, threshold: float) -> bool | None:
    """Whether the rate is over the threshold, or ``None`` if its interval straddles it."""
    usual, strict = totals.estimate(rate), totals.estimate(rate, _FALSE_WARNING_RISK)
    assert usual is not None
    assert strict is not None
    if strict.low > threshold:
        return True
    # Of what never happened, the chance that so many games would all miss it is known exactly.
    is_absent = usual.value == 0 and (1 - threshold) ** totals.sums[counts.GAMES] < RISK
    return False if is_absent or usual.high < threshold else None


def play_on(
    experiment: Experiment,
    totals: Totals,
    dispatch: Dispatch,
    is_in_doubt: Callable[[Totals], bool],
) -> Totals:
    """The experiment's totals, with the games doubled on new deals while there is doubt."""
    asked = experiment.games
    while is_in_doubt(totals):
        games, hands = totals.sums[counts.GAMES], totals.sums[counts.HANDS]
        if games >= _MOST_GAMES * asked or hands >= _MOST_HANDS * asked:
            break
        experiment = attrs.evolve(experiment, games=games, seed=experiment.game_seed(0))
        totals += dispatch.totals([experiment])
    return totals
