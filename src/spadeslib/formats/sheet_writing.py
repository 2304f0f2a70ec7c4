"""Writing a score sheet as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from ..display.text import side_name
from ..errors import FormatError, SpadesError
from ..game.score_sheet import Row, ScoreSheet, Standing, is_played, joined_texts, rulings_of
from ..rules.options import MOST_BONUSES
from ..support.arguments import as_tuple, expect, listed, quoted
from ..support.typed_text import normalise_text
from ..values.rules import Rules
from .sheet_columns import FORMULA_STARTS, IN_PLAY, Header, bonus_heading

_Column: TypeAlias = tuple[str | int, str, int]
Cells = dict[_Column, object]
"""A row's cells, by the kind of column, ``seat`` or ``side``, and the number of that."""

MOST_DIGITS = 18

# The heading of each kind of column, in order. A bonus's kind is its number.
_HEADINGS: dict[str | int, str] = {
    "bid": "bid", "tricks": "tricks", "forfeit_tricks": "forfeit", "award_tricks": "awarded tricks",
    **dict.fromkeys(range(MOST_BONUSES), ""),
    "adjust": "adjust", "conceded": "conceded", "total": "total",
}  # fmt: skip
_TIME = ("time", "table", 0)


def dumps_sheet(sheet: ScoreSheet, names: Iterable[str] | None = None) -> str:
    """The sheet as CSV, which :func:`load_sheet` reads back under the same rules.

    ``names`` are the players' by seat, or the teams' by side. The sheet must start from zero.

    >>> print(dumps_sheet(score_hand(ScoreSheet(Rules()), [6, 5], [7, 6]), ["We", "They"]), end="")
    Hand,We bid,We tricks,We total,They bid,They tricks,They total
    1,6,7,61,5,6,51
    """
    expect(sheet, ScoreSheet, "sheet")
    rules = sheet.rules
    if any(standing != Standing() for standing in sheet.start):
        raise SpadesError(
            "CSV cannot hold a sheet that starts from a score; save its game's record"
        )
    owners = _owners(rules, names)
    lines: list[tuple[object, Cells]] = [(n, _cells(rules, r)) for n, r in enumerate(sheet.rows, 1)]
    if (time := sheet.time_called_at) is not None:
        if not 0 < time <= len(lines):
            lines.insert(time, ("", {}))
        lines[max(time - 1, 0)][1][_TIME] = "yes" if time <= len(sheet.rows) else IN_PLAY
    if sheet.conceded is not None:
        lines.append(("", {("conceded", "side", sheet.conceded): "yes"}))

    used = {(kind, whose) for _, cells in lines for kind, whose, _ in cells} | {("total", "side")}
    if not sheet.rows:
        used |= {("bid", "seat"), ("tricks", "seat")}
    columns = [
        (kind, whose, number)
        for whose in owners
        for number in range(len(owners[whose]))
        for kind in _HEADINGS
        if (kind, whose) in used
    ]
    words = _HEADINGS | {n: bonus_heading(bonus.name) for n, bonus in enumerate(rules.bonuses)}
    header = [_heading(owners[whose][number], words[kind]) for kind, whose, number in columns]
    if not _reads_back(header, columns, rules):
        all_names = [*owners["seat"], *owners["side"], *(bonus.name for bonus in rules.bonuses)]
        given = listed(map(quoted, dict.fromkeys(all_names)), "and")
        raise SpadesError(f"headings with the names {given} would be misread; choose other names")
    if time is not None:
        header, columns = [*header, "Time called"], [*columns, _TIME]

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["Hand", *header])
    writer.writerows([hand, *map(cells.get, columns)] for hand, cells in lines)
    return text.getvalue()


def _owners(rules: Rules, names: Iterable[str] | None) -> dict[str, list[str]]:
    """The names of the seats and of the sides."""
    given = []
    for name in () if names is None else as_tuple(names, "names"):
        expect(name, str, "each entry of names")
        given.append(normalise_text(name))
    if names is not None and len(given) not in (rules.seats, rules.sides):
        raise SpadesError(f"names needs one entry for each seat or each side, not {len(given)}")
    if not all(given) or len(set(map(str.casefold, given))) < len(given):
        raise SpadesError("names must differ from one another, and none may be blank")
    seats = given if len(given) == rules.seats else [f"Seat {n}" for n in range(rules.seats)]
    labels = seats if rules.sides == rules.seats else given
    return {"seat": seats, "side": [side_name(rules, side, labels) for side in range(rules.sides)]}


def _cells(rules: Rules, row: Row) -> Cells:
    cells: Cells = {}
    bids, tricks = (joined_texts(each, len(each)) for each in (row.bids, row.tricks_won))
    tricks = tricks if is_played(rules, row) else [""] * len(bids)
    for kind, values in ("bid", bids), ("tricks", tricks):
        whose = "seat" if len(values) == rules.seats else "side"
        cells |= {(kind, whose, number): value for number, value in enumerate(values)}
    for kind, by_side in rulings_of(row).items():
        cells |= {(kind, "side", side): value for side, value in enumerate(by_side) if value}
    for side, score in enumerate(row.sides):
        points = score.standing.points, score.adjustment_points
        if any(abs(number) >= 10**MOST_DIGITS for number in points):
            raise SpadesError(f"a score sheet cannot hold a score of over {MOST_DIGITS} digits")
        cells["total", "side", side] = score.standing.points
        cells |= {(number, "side", side): n or "" for number, n in enumerate(score.bonuses)}
    return cells


def _heading(name: str, words: str) -> str:
    heading = f"{name} {words}"
    # A leading apostrophe keeps a spreadsheet from taking the cell for a formula.
    return f"'{heading}" if heading.startswith(FORMULA_STARTS) else heading


def _reads_back(header: list[str], columns: Sequence[_Column], rules: Rules) -> bool:
    """Whether the reader gives each column its meaning. A name can look like part of a heading."""
    try:
        found = Header(["Hand", *header], rules, [], []).layouts[0]
    except FormatError:
        return False
    names = [bonus.name for bonus in rules.bonuses]
    read: dict[int, tuple[str | int, str, int | None]] = {
        column: (names.index(found.bonuses[column]) if kind == "earned" else kind, "side", side)
        for column, (kind, side) in found.rulings.items()
    }
    for totals, _ in found.totals:
        read |= {column: ("total", "side", side) for side, column in enumerate(totals)}
    for kind, groups in ("bid", found.bids), ("tricks", found.tricks):
        for group in groups:
            whose = "seat" if len(group) == rules.seats else "side"
            read |= {column: (kind, whose, number) for number, column in enumerate(group)}
    return read == dict(enumerate(columns, 1))
