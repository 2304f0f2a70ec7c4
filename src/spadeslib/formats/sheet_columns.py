"""Finding the table in a CSV file, and what each of its columns holds."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..arguments import counted, listed, quoted
from ..bids import find_bid
from ..errors import FormatError
from ..variants.options import Rules
from .decoding import normalise_text, parse_integers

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
    """The column numbers of the bids, tricks and totals."""

    headings: list[str]
    names: list[str]
    """By seat, as are the bids and tricks."""
    bids: list[int]
    tricks: list[int]
    totals: list[int]
    """By side, or empty."""
    hand: int | None


Line = tuple[int, list[str]]


def find_table(text: str, rules: Rules) -> tuple[Columns, Iterator[Line]]:
    """The columns, and each row below the header with its number as a spreadsheet counts."""
    fault = FormatError(
        f"there is no header in the first {MOST_ROWS_ABOVE} rows; it needs the columns "
        "'NAME bid' and 'NAME tricks' for each player, in seating order"
    )
    for delimiter in _DELIMITERS:
        lines = _read_rows(text, delimiter, rules.seats)
        try:
            header = next(filter(_is_header, islice(lines, MOST_ROWS_ABOVE)), None)
        except FormatError as error:
            # The wrong delimiter alone can make the csv module fail.
            fault = fault if isinstance(error.__cause__, csv.Error) else error
            continue
        if header:
            return _find_columns(header, rules), lines
    raise fault


def _read_rows(text: str, delimiter: str, seats: int) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = width = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            if _hides_a_hand(cells, delimiter, seats, width):
                problem = 'a quote is not closed, and takes in a hand; remove the stray "'
                raise FormatError(problem, f"row {number}")
            width = max(width, len(cells))
            yield number, list(map(normalise_text, cells))
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from error


def _hides_a_hand(cells: list[str], delimiter: str, seats: int, width: int) -> bool:
    """Whether the row would hold more hands if its quotes were only text, such as ditto marks."""
    enough = 2 * seats - 1  # A hand with one slip in it still counts.
    lines = delimiter.join(cells).split("\n")
    is_misshapen = len(lines) > 1 and len(cells) != width
    if not is_misshapen and all(cell.count(delimiter) < enough for cell in cells):
        return False

    by_line = [_count_numbers(line.split(delimiter)) for line in lines]
    read = _count_numbers(cells) if width > enough else 0  # The first wide row is the header.
    # A hand that is broken over lines lies within a cell, or spills past the last column.
    unread = sum(by_line) - (min(read, 2 * seats) if len(cells) > width else read)
    if len(lines) > 1 and unread >= enough:
        return True
    return sum(figures >= enough for figures in by_line) > (read >= enough)


def _count_numbers(parts: list[str]) -> int:
    """Count the cells that are numbers or bids."""
    texts = (normalise_text(part).strip('"') for part in parts)
    return sum(bool(parse_integers(text) or find_bid(text)) for text in texts)


def _parse_heading(heading: str) -> tuple[str, str]:
    """The kind of column, and whose it is."""
    match = _HEADING.fullmatch(heading) if len(heading) <= _LONGEST_HEADING else None
    return (match.lastgroup or "", match["name"]) if match else ("", "")


def _is_header(line: Line) -> bool:
    return sum(_parse_heading(cell)[0] in ("bid", "tricks") for cell in line[1]) >= 3


def _find_columns(header: Line, rules: Rules) -> Columns:
    row, headings = header
    where = f"row {row}"
    found: dict[str, dict[str, int]] = {"bid": {}, "tricks": {}, "total": {}}
    names: dict[str, str] = {}
    for column, heading in enumerate(headings):
        kind, name = _parse_heading(heading)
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
    named = {column: _players_in(label, list(names)) for label, column in totals.items()}
    seated = _seat_players(list(names), list(named.values()), rules)
    return Columns(
        headings=headings,
        names=[names[key] for key in seated],
        bids=[found["bid"][key] for key in seated],
        tricks=[found["tricks"][key] for key in seated],
        totals=_totals_by_side(named, seated, rules),
        hand=next((n for n, text in enumerate(headings) if _HAND_HEADING.fullmatch(text)), None),
    )


def _players_in(label: str, players: list[str]) -> set[str]:
    longest_first = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", label))


def _seat_players(players: list[str], named: list[set[str]], rules: Rules) -> list[str]:
    """The players in order, but with those whom a total names together sitting opposite."""
    pairs = [group for group in named if len(group) == 2]
    if rules.sides == rules.seats or not pairs or set.intersection(*named):
        return players
    ours = [player for player in players if (player in pairs[0]) == (players[0] in pairs[0])]
    theirs = [player for player in players if player not in ours]
    return [ours[0], theirs[0], ours[1], theirs[1]]


def _totals_by_side(named: dict[int, set[str]], players: list[str], rules: Rules) -> list[int]:
    """The total columns by the players whom they name or, failing that, in order."""
    by_side = {}
    for column, group in named.items():
        sides = {rules.side_of(players.index(player)) for player in group}
        if len(sides) == 1:
            by_side[sides.pop()] = column
    return (
        [by_side[side] for side in sorted(by_side)] if len(by_side) == len(named) else list(named)
    )
