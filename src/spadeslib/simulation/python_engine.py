"""The engine that plays through the public functions, with any bots."""

from ..game.state import Game
from ..kernel import ending, tallies
from .experiments import Experiment


def tally_games(experiment: Experiment, numbers: range) -> list[list[int]]:
    """The row of counts for each of these games."""
    return [tally_of(experiment.play(number), experiment.rotation(number)) for number in numbers]


def tally_of(game: Game, rotation: int) -> list[int]:
    """The row of counts for a game that bots have played from the start."""
    options, sheet = game._table.options, game.sheet
    row = [0] * tallies.row_length(options)
    for hand in sheet.rows:
        for side, score in enumerate(hand._scores):
            tallies.tally_side(options, row, rotation, side, hand._bids, hand.tricks_won, score)
    leaders = [ending.sole_leader(options, hand._points) for hand in sheet.rows]
    first_dealer = game._secrets.past[0].dealer
    verdict = sheet._progress.verdict
    tallies.tally_ending(options, row, rotation, first_dealer, verdict, leaders, len(leaders))
    return row
