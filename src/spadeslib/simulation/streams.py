"""A simulation's games and hands as flat rows. A side is always the bots given for that side."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..bids import BIDS
from ..game.scoring import scored_row
from ..game.sheets import ScoreSheet
from ..kernel import tallies
from ..kernel.seeds import drawn_dealer
from ..rules.options import kernel_options
from .dispatch import Dispatch
from .engines import Tally, count_games, log_games
from .experiments import Experiment
from .figures import SIDE_COUNTS


def game_rows(experiment: Experiment, dispatch: Dispatch) -> Iterator[dict[str, Any]]:
    """A row for each game, in order."""
    for batch, rows in dispatch.results(partial(count_games, experiment), [experiment]):
        for number, counts in zip(batch, rows, strict=True):
            yield _game_row(experiment, number, counts)


def hand_rows(experiment: Experiment, dispatch: Dispatch) -> Iterator[dict[str, Any]]:
    """A row for each hand, in order."""
    for batch, logs in dispatch.results(partial(log_games, experiment), [experiment]):
        for number, log in zip(batch, logs, strict=True):
            yield from _hand_rows(experiment, number, log)


def _dealer(experiment: Experiment, number: int, hand: int) -> int:
    seats = len(experiment.bots)
    dealer = (drawn_dealer(experiment.game_seed(number), seats) + hand) % seats
    return tallies.unrotated(dealer, experiment.rotation(number), seats)


def _game_row(experiment: Experiment, number: int, counts: Sequence[int]) -> dict[str, Any]:
    options = kernel_options(experiment.rules)
    sides = [counts[tallies.entrant_column(options, side, 0) :] for side in range(options.sides)]
    winner = next((side for side, own in enumerate(sides) if own[tallies.WINS]), None)
    row = {
        "game": number,
        "rotation": experiment.rotation(number),
        "first_dealer": _dealer(experiment, number, 0),
        "hands": counts[tallies.HANDS],
        "finished": not counts[tallies.UNFINISHED],
        "winner": winner,
    }
    return row | {
        f"{name}_{side}": own[column]
        for side, own in enumerate(sides)
        for name, column in SIDE_COUNTS.items()
        if column != tallies.WINS
    }


def _hand_rows(experiment: Experiment, number: int, log: list[Tally]) -> Iterator[dict[str, Any]]:
    options, rotation = kernel_options(experiment.rules), experiment.rotation(number)
    progress = ScoreSheet(experiment.rules)._progress
    first_dealer = _dealer(experiment, number, 0)
    for hand, (bids, tricks) in enumerate(log):
        scored, progress = scored_row(
            options, progress, tuple(bids), tuple(tricks), (0,) * options.sides
        )
        row: dict[str, Any] = {
            "game": number,
            "hand": hand + 1,
            "dealer": (first_dealer + hand) % options.seats,
        }
        for seat in range(options.seats):
            row[f"bid_{seat}"] = str(BIDS[bids[(seat + rotation) % options.seats]])
            row[f"tricks_{seat}"] = tricks[(seat + rotation) % options.seats]
        scores = scored.sides
        for side, score in enumerate(scores[rotation:] + scores[:rotation]):
            row[f"contract_{side}"] = score.contract
            row[f"set_{side}"] = score.is_set
            row[f"new_bags_{side}"] = score.new_bags
            row[f"points_{side}"] = score.total
            row[f"standing_{side}"] = score.standing.points
        yield row
