"""Finding the table in a CSV file, and what each of its columns holds."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..arguments import counted, listed, quoted
from ..errors import FormatError
from ..rules.options import Rules
from .decoding import tidied

MOST_ROWS_ABOVE = 100
MOST_COLUMNS = 20_000

_DELIMITERS = ",;\t|"
_LONGEST_HEADING = 200
_HAND_HEADING = re.compile(r"(hand|round)s?( ?(#|no\.?|number))?|#", re.IGNORECASE)
_HEADING = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _.:(-]+"
    r"(?:(?P<bid>bids?)|(?P<total>totals?)"
    r"|(?P<tricks>(?:trick|book)s?(?:[ _](?:won|taken))?|won|took))\)?:?",
    re.IGNORECASE,
)


class Columns(NamedTuple):
    """Where each thing is in a row."""

    headings: list[str]
    names: list[str]
    bids: list[int]
    tricks: list[int]
    totals: list[int]
    """By side, or empty."""
    hand: int | None


Line = tuple[int, list[str]]


def table_in(text: str, rules: Rules) -> tuple[Columns, Iterator[Line]]:
    """The columns, and each row below the header with its number as a spreadsheet counts."""
    fault = FormatError(
        f"there is no header in the first {MOST_ROWS_ABOVE} rows; it needs the columns "
        "'NAME bid' and 'NAME tricks' for each player, in seating order"
    )
    for delimiter in _DELIMITERS:
        lines = _lines(text, delimiter)
        try:
            header = next(filter(_is_header, islice(lines, MOST_ROWS_ABOVE)), None)
        except FormatError:  # With the wrong delimiter, quotes make no sense.
            continue
        if header:
            return _columns(header, rules), lines
    raise fault


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            if any(cell.count("\n") > 1 and cell.count(delimiter) > 5 for cell in cells):
                raise FormatError("a quote is not closed, and swallows rows", f"row {number}")
            yield number, list(map(tidied, cells))
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from None


def _meaning(heading: str) -> tuple[str, str]:
    """The kind of column, and whose it is."""
    match = _HEADING.fullmatch(heading) if len(heading) <= _LONGEST_HEADING else None
    return (match.lastgroup or "", match["name"]) if match else ("", "")


def _is_header(line: Line) -> bool:
    return sum(_meaning(cell)[0] in ("bid", "tricks") for cell in line[1]) >= 3


def _columns(header: Line, rules: Rules) -> Columns:
    row, headings = header
    where = f"row {row}"
    found: dict[str, dict[str, int]] = {"bid": {}, "tricks": {}, "total": {}}
    names: dict[str, str] = {}
    for column, heading in enumerate(headings):
        kind, name = _meaning(heading)
        if kind:
            if found[kind].setdefault(name.casefold(), column) != column:
                raise FormatError(f"{quoted(name)} has two {kind} columns", where)
            if kind != "total":
                names.setdefault(name.casefold(), name)

    for key, name in names.items():
        for kind in ("bid", "tricks"):
            if key not in found[kind]:
                raise FormatError(f"there is no column {quoted(f'{name} {kind}')}", where)
    if len(names) != rules.seats:
        raise FormatError(
            f"the sheet has {counted(len(names), 'player')}, but {rules.mode} is for {rules.seats}",
            where,
        )
    totals = found["total"]
    if len(totals) not in (0, rules.sides):
        given = listed((quoted(headings[column]) for column in islice(totals.values(), 5)), "and")
        raise FormatError(f"{rules.mode} needs {rules.sides} totals or none, not {given}", where)
    return Columns(
        headings=headings,
        names=list(names.values()),
        bids=[found["bid"][key] for key in names],
        tricks=[found["tricks"][key] for key in names],
        totals=_by_side(totals, list(names), rules),
        hand=next((n for n, text in enumerate(headings) if _HAND_HEADING.fullmatch(text)), None),
    )


def _by_side(totals: dict[str, int], players: list[str], rules: Rules) -> list[int]:
    """The total columns by the players whom they name or, failing that, in order."""
    named = {}
    for label, column in totals.items():
        sides = {
            rules.side_of(seat)
            for seat, player in enumerate(players)
            if re.search(rf"(?<!\w){re.escape(player)}(?!\w)", label)
        }
        if len(sides) == 1:
            named[sides.pop()] = column
    if len(named) == len(totals):
        return [named[side] for side in sorted(named)]
    return list(totals.values())
