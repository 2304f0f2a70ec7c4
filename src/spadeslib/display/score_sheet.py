"""Lays out a score sheet as a table."""

from collections.abc import Sequence

from ..game.score_sheet import Row, ScoreSheet, SideScore, Standing
from .phrases import outcome, side_name
from .tables import Page, Table


def score_pad(sheet: ScoreSheet, names: Sequence[str] = ()) -> Page:
    """A line for each hand, with each side's bids, tricks, points, total and bags."""
    rules = sheet.rules
    header = ["Hand"]
    for side in range(rules.sides):
        header += [f"{side_name(rules, side, names)} bid", "Took", "Points", "Total", "Bags"]

    lines = [[str(number), *_cells(row)] for number, row in enumerate(sheet.rows, 1)]
    if not lines or any(standing != Standing() for standing in sheet.start):
        start = [("", "", "", str(side.points), str(side.bags)) for side in sheet.start]
        lines.insert(0, ["Start", *(cell for side in start for cell in side)])

    grid = Table(header, lines)
    if not sheet.is_over:
        return Page([grid])
    if names and sheet.winning_side is not None:
        return Page([grid, f"Game over: {side_name(rules, sheet.winning_side, names)} won."])
    return Page([grid, f"Game over: {outcome(sheet)}."])


def itemised(score: SideScore) -> str:
    """``contract +60, bags +2 = +62``."""
    items = {
        "nil": score.nil_points,
        "set" if score.is_set else "contract": score.contract_points,
        "bags": score.bag_points,
        "bag penalty": score.penalty_points,
        "boston": score.boston_points,
        "adjustment": score.adjustment_points,
    }
    named = ", ".join(f"{name} {points:+}" for name, points in items.items() if points)
    return f"{named or 'nothing'} = {score.total:+}"


def _cells(row: Row) -> list[str]:
    cells = []
    for side, score in enumerate(row.sides):
        its_seats = slice(side, None, len(row.sides))
        cells += [
            "+".join(map(str, row.bids[its_seats])),
            "+".join(map(str, row.tricks_won[its_seats])),
            f"{score.total:+}",
            str(score.standing.points),
            str(score.standing.bags),
        ]
    return cells
