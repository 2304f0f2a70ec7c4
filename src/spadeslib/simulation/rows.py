"""A simulation's games and hands as flat rows. A side is always the bots given for that side."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..engine import counts
from ..engine.bulk import HandResult
from ..game.log import Scoring
from ..game.score_sheet import ENDINGS
from ..game.scoring import Scorer
from ..game.views import View
from ..rules.bidding import is_thrown_in
from ..values.cards import card_set
from ..values.rules import Rules, int_rules
from .experiments import Experiment
from .figures import SIDE_COUNTS


def game_row(experiment: Experiment, number: int, row: Sequence[int]) -> dict[str, Any]:
    """A game's row, from its counts."""
    options, rotation = int_rules(experiment.rules), experiment.rotation(number)
    # A view knows its dealer, so its hidden cards need not be guessed.
    start = experiment.start
    first = start if isinstance(start, View) else experiment.first_game(number)
    sides = [row[counts.entrant_column(options, side, 0) :] for side in range(options.sides)]
    winner = next((side for side, own in enumerate(sides) if own[counts.WINS]), None)
    shared = {
        "game": number,
        "rotation": rotation,
        "first_dealer": counts.unrotated(first.dealer, rotation, options.seats),
        "hands": row[counts.HANDS],
        "finished": not row[counts.UNFINISHED],
        "winner": winner,
    }
    by_side = {
        f"{name}_{side}": own[column]
        for side, own in enumerate(sides)
        for name, column in SIDE_COUNTS.items()
        if column != counts.WINS
    }
    ending = next((name for n, name in enumerate(ENDINGS) if row[counts.ENDED_BY + n]), None)
    # Newer columns come last, so that the others keep their places in a CSV file.
    earned = [own[counts.bonus_column(options, 0) :] for own in sides]
    return shared | by_side | {"ending": ending} | _bonus_columns(experiment.rules, earned)


def hand_rows(
    experiment: Experiment, number: int, log: list[HandResult], cards: bool
) -> Iterator[dict[str, Any]]:
    """A row for each hand of a game."""
    options, rotation = int_rules(experiment.rules), experiment.rotation(number)
    scorer = Scorer(experiment.sheet)
    seats = [(given + rotation) % options.seats for given in range(options.seats)]
    for hand, result in enumerate(log, len(scorer.rows)):
        dealer = counts.unrotated(result.dealer, rotation, options.seats)
        row: dict[str, Any] = {"game": number, "hand": hand + 1, "dealer": dealer}
        rulings = Scoring(tuple(result.adjust))
        scored = scorer.add(result.bids, result.tricks_won, result.earned, rulings)
        for given, seat in enumerate(seats):
            row[f"bid_{given}"] = str(scored.bids[seat])
            row[f"tricks_{given}"] = scored.tricks_won[seat]
        scores = scored.sides[rotation:] + scored.sides[:rotation]
        for side, score in enumerate(scores):
            row[f"contract_{side}"] = score.contract
            row[f"set_{side}"] = score.is_set
            row[f"new_bags_{side}"] = score.new_bags
            row[f"points_{side}"] = score.total
            row[f"standing_{side}"] = score.standing.points
        for given, seat in enumerate(seats):
            row[f"numeric_bid_{given}"] = scored.bids[seat].tricks
        if cards:
            for given, seat in enumerate(seats):
                row[f"hand_{given}"] = str(card_set(result.dealt[seat]))
        row["thrown_in"] = is_thrown_in(options, result.bids)
        yield row | _bonus_columns(experiment.rules, [score.bonuses for score in scores])


def _bonus_columns(rules: Rules, by_side: Sequence[Sequence[int]]) -> dict[str, int]:
    """What each side's bonuses were worth, and how often it earned each."""
    columns = {}
    for side, times in enumerate(by_side if rules.bonuses else ()):
        earned = list(zip(rules.bonuses, times, strict=False))
        columns[f"bonus_points_{side}"] = sum(bonus.points * n for bonus, n in earned)
        columns |= {f"earned_{bonus.name}_{side}": n for bonus, n in earned}
    return columns
