"""Lays out a score sheet as a table."""

from collections.abc import Iterator, Sequence

from ..arguments import counted
from ..game.score_sheet import Row, ScoreSheet, SideScore, Standing
from ..game.scoring import won_by_boston
from ..variants.options import Rules
from .phrases import outcome, side_name
from .tables import Page, Table


def score_pad(sheet: ScoreSheet, names: Sequence[str] = ()) -> Page:
    """A line for each hand, with each side's bids, tricks, points, total, bags and any sets."""
    rules = sheet.rules
    header = ["Hand"]
    for side in range(rules.sides):
        header += [f"{side_name(rules, side, names)} bid", "Took", "Points", "Total", "Bags"]
        header += ["Sets"] if rules.sets_to_lose else []

    lines = [[str(number), *_cells(rules, row)] for number, row in enumerate(sheet.rows, 1)]
    if not lines or any(standing != Standing() for standing in sheet.start):
        start = [("", "", "", *_standing_cells(rules, side)) for side in sheet.start]
        lines.insert(0, ["Start", *(cell for side in start for cell in side)])

    notes = list(_forfeit_notes(sheet, names))
    if sheet.is_over:
        how = " with a Boston" if won_by_boston(sheet) else ""
        notes.append(f"Game over: {outcome(sheet, names)}{how}.")
    return Page([Table(header, lines), *notes])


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
    lost = score.forfeited_tricks
    ruling = f" ({counted(lost, 'trick')} forfeited)" if lost else ""
    return f"{named or 'nothing'}{ruling} = {score.total:+}"


def _forfeit_notes(sheet: ScoreSheet, names: Sequence[str]) -> Iterator[str]:
    for number, row in enumerate(sheet.rows, 1):
        for side, score in enumerate(row.sides):
            if score.forfeited_tricks:
                tricks = counted(score.forfeited_tricks, "trick")
                yield f"{side_name(sheet.rules, side, names)} forfeited {tricks} in hand {number}."


def _standing_cells(rules: Rules, standing: Standing) -> list[str]:
    sets = [str(standing.sets)] if rules.sets_to_lose else []
    return [str(standing.points), str(standing.bags), *sets]


def _cells(rules: Rules, row: Row) -> list[str]:
    cells = []
    for side, score in enumerate(row.sides):
        its_seats = slice(side, None, len(row.sides))
        cells += [
            "+".join(map(str, row.bids[its_seats])),
            "+".join(map(str, row.tricks_won[its_seats])),
            f"{score.total:+}",
            *_standing_cells(rules, score.standing),
        ]
    return cells
