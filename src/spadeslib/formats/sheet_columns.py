"""Finding a score sheet's header in a CSV file, and what each of its columns holds."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..errors import FormatError
from ..support.arguments import counted, listed, quoted
from ..values.bids import find_bid
from ..values.rules import Rules
from .files import error_location, normalise_text, parse_integers

FORMULA_STARTS = ("=", "+", "-", "@")
MOST_ROWS_ABOVE = 100
MOST_COLUMNS = 20_000
_DELIMITERS = ",;\t|"
Line = tuple[int, list[str]]

_LONGEST_HEADING = 200
_TALLIES = ("bid", "tricks")
_RULINGS = ("penalty", "bonus", "adjust", "forfeit", "conceded")
_HAND_HEADING = re.compile(r"(hand|round)s?( ?(#|no\.?|number))?|#", re.IGNORECASE)
_HEADING = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _.:(-]+"
    r"(?:(?P<bid>bids?)|(?P<total>totals?)"
    r"|(?P<tricks>(?:trick|book)s?(?:[ _](?:won|taken))?|won|took)|(?P<actual>actuals?)"
    r"|(?P<penalty>penalt(?:y|ies))|(?P<bonus>bonus(?:es)?)|(?P<adjust>adjust(?:ments?)?)"
    r"|(?P<forfeit>(?:(?:trick|book)s?[ _])?forfeit(?:s|ed)?|forfeit(?:ed)?[ _](?:trick|book)s?)"
    r"|(?P<conceded>conceded))\)?:?",
    re.IGNORECASE,
)
# A heading such as "Ann bag penalty" is for what the rules score already.
_SCORED_ITEM = re.compile(r"(?:^|[ _])(?:(?:sand)?bag|overtrick|nil|set|boston)s?$")
_NUMBERED_TEAM = re.compile(r"(?:team|side) ?\w")
_US_AND_THEM = {"us": 0, "we": 0, "our": 0, "them": 1, "they": 1, "their": 1}


class RulingColumn(NamedTuple):
    """A column of a side's adjustments, forfeited tricks or concession."""

    column: int
    kind: str
    side: int


class Columns(NamedTuple):
    """The column numbers of the bids, tricks, totals and rulings."""

    headings: list[str]
    players: list[str]
    """By seat, or empty."""
    teams: list[str]
    """By side, or empty if no bids or tricks are by team."""
    bids: list[list[int]]
    """The columns by seat, then those by side. A sheet may lack either, as with the tricks."""
    tricks: list[list[int]]
    totals: list[int]
    """By side, or empty."""
    rulings: list[RulingColumn]
    hand: int | None


class _Heading(NamedTuple):
    column: int
    kind: str
    name: str

    @property
    def key(self) -> str:
        """The name as it is compared."""
        return self.name.casefold()


def find_table(text: str, rules: Rules) -> tuple[Columns, Iterator[Line]]:
    """The columns, and each row below the header with its number as a spreadsheet counts."""
    fault = FormatError(
        f"there is no header in the first {MOST_ROWS_ABOVE} rows; it needs the columns "
        "'NAME bid' and 'NAME tricks' for each player, in seating order, or for each team"
    )
    for delimiter in _DELIMITERS:
        lines = islice(_read_rows(text, delimiter, 2 * rules.seats), MOST_ROWS_ABOVE)
        try:
            header = next((line for line in lines if _is_header(line[1])), None)
        except FormatError as error:
            # The wrong delimiter alone can make the csv module fail.
            fault = fault if isinstance(error.__cause__, csv.Error) else error
            continue
        if header:
            row, headings = header
            with error_location(f"row {row}"):
                columns = find_columns(headings, rules)
            figures = len(columns.bids[-1]) + len(columns.tricks[-1])
            return columns, _read_rows(text, delimiter, figures, row)
    raise fault


def find_columns(cells: list[str], rules: Rules) -> Columns:
    """Read the header."""
    headings = _resolve_actuals(_parse_headings(cells), rules)
    found: dict[str, dict[str, int]] = {"bid": {}, "tricks": {}, "total": {}}
    names: dict[str, str] = {}
    for heading in (heading for heading in headings if heading.kind in found):
        if found[heading.kind].setdefault(heading.key, heading.column) != heading.column:
            raise FormatError(f"{quoted(heading.name)} has two {heading.kind} columns")
        if heading.kind != "total":
            names.setdefault(heading.key, heading.name)

    teams = _find_teams(list(names), found, rules)
    players = [key for key in names if key not in teams]
    for kind in _TALLIES:
        groups = [group for group in (players, teams) if found[kind].keys() & set(group)]
        for key in (key for group in groups or [list(names)] for key in group):
            if key not in found[kind]:
                raise FormatError(f"there is no column {quoted(f'{names[key]} {kind}')}")
    if players and len(players) != rules.seats:
        given = counted(len(players), "player")
        raise FormatError(f"the sheet has {given}, but {rules.mode} is for {rules.seats}")
    totals = found["total"]
    if len(totals) not in (0, rules.sides):
        given = listed((quoted(cells[column]) for column in islice(totals.values(), 5)), "and")
        raise FormatError(f"{rules.mode} needs {rules.sides} totals or none, not {given}")

    players = _seat_players(players, [*teams, *totals], rules)
    sides = {player: rules.side_of(seat) for seat, player in enumerate(players)}
    teams = _order_by_side(teams, sides)
    sides |= {team: side for side, team in enumerate(teams)}
    labels = _order_by_side(list(totals), sides)
    sides |= {label: side for side, label in enumerate(labels)}
    bids, tricks = (
        [[kind[key] for key in group] for group in (players, teams) if group and group[0] in kind]
        for kind in map(found.__getitem__, _TALLIES)
    )
    return Columns(
        headings=cells,
        players=[names[key] for key in players],
        teams=[names[key] for key in teams],
        bids=bids,
        tricks=tricks,
        totals=[totals[label] for label in labels],
        rulings=_find_rulings(headings, sides, rules),
        hand=next((n for n, text in enumerate(cells) if _HAND_HEADING.fullmatch(text)), None),
    )


def _is_header(cells: list[str]) -> bool:
    """Whether the row holds the headings of bids and tricks."""
    kinds = Counter(heading.kind for heading in _parse_headings(cells))
    return kinds["bid"] + kinds["tricks"] + (kinds["actual"] if kinds["bid"] > 1 else 0) >= 3


def _read_rows(text: str, delimiter: str, figures: int, skip: int = 0) -> Iterator[Line]:
    """The rows after the first ``skip``. A hand has so many ``figures``: its bids and tricks."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = width = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            if number > skip and _hides_a_hand(cells, delimiter, figures, width):
                problem = 'a quote is not closed, so it hides a hand; remove the stray "'
                raise FormatError(problem, f"row {number}")
            width = max(width, len(cells))
            if number > skip:
                yield number, list(map(normalise_text, cells))
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from error


def _hides_a_hand(cells: list[str], delimiter: str, figures: int, width: int) -> bool:
    """Whether the row would hold more hands if its quotes were only text, such as ditto marks."""
    enough = figures - 1  # A hand with one slip in it still counts.
    lines = delimiter.join(cells).split("\n")
    is_misshapen = len(lines) > 1 and len(cells) != width
    if not is_misshapen and all(cell.count(delimiter) < enough for cell in cells):
        return False

    by_line = [_count_numbers(line.split(delimiter)) for line in lines]
    read = _count_numbers(cells) if width > enough else 0  # The first wide row is the header.
    # A hand that is broken over lines lies within a cell, or spills past the last column.
    unread = sum(by_line) - (min(read, figures) if len(cells) > width else read)
    if len(lines) > 1 and unread >= enough:
        return True
    return sum(count >= enough for count in by_line) > (read >= enough)


def _count_numbers(parts: list[str]) -> int:
    """Count the cells that are numbers or bids."""
    texts = (normalise_text(part).strip('"') for part in parts)
    return sum(bool(parse_integers(text) or find_bid(text)) for text in texts)


def _parse_headings(cells: list[str]) -> list[_Heading]:
    headings = []
    for column, cell in enumerate(cells):
        text = cell.removeprefix("'") if cell[1:].startswith(FORMULA_STARTS) else cell
        if len(text) <= _LONGEST_HEADING and (match := _HEADING.fullmatch(text)):
            headings.append(_Heading(column, match.lastgroup or "", match["name"]))
    return headings


def _resolve_actuals(headings: list[_Heading], rules: Rules) -> list[_Heading]:
    """``actual`` means tricks only where they have no other column, as it may also mean points."""
    counted_for = {heading.key for heading in headings if heading.kind == "tricks"}
    bidders = {heading.key for heading in headings if heading.kind == "bid"}
    if len(counted_for) == rules.seats or bidders <= counted_for:
        return headings
    return [
        heading._replace(kind="tricks")
        if heading.kind == "actual" and heading.key not in counted_for
        else heading
        for heading in headings
    ]


def _find_teams(names: list[str], found: dict[str, dict[str, int]], rules: Rules) -> list[str]:
    """Those of the names that are partnerships and not players."""
    bidders, counted_for = found["bid"], found["tricks"]
    is_split = len(names) > rules.seats and bidders.keys().isdisjoint(counted_for)
    has_teams = is_split or len(names) in (rules.sides, rules.seats + rules.sides)
    if rules.sides == rules.seats or not has_teams:
        return []
    guesses = (
        names,
        list(counted_for),
        list(bidders),
        [name for name in names if name not in bidders or name not in counted_for],
        [name for name in names if len(_names_in(name, [n for n in names if n != name])) == 2],
        [name for name in names if name in _US_AND_THEM],
        [name for name in names if name in found["total"]],
    )
    return next((teams for teams in guesses if len(teams) == rules.sides), [])


def _names_in(label: str, names: list[str]) -> set[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", label)) if names else set()


def _seat_players(players: list[str], labels: list[str], rules: Rules) -> list[str]:
    """The players in order, but with those whom a heading names together sitting opposite."""
    named = [_names_in(label, players) for label in labels]
    pairs = [group for group in named if len(group) == 2]
    if rules.sides == rules.seats or not pairs or set.intersection(*named):
        return players
    ours = [player for player in players if (player in pairs[0]) == (players[0] in pairs[0])]
    theirs = [player for player in players if player not in ours]
    return [ours[0], theirs[0], ours[1], theirs[1]]


def _side_named(label: str, sides: dict[str, int]) -> int | None:
    """The one side that the label names, if there is one. ``We`` and ``Us`` are the same."""
    named = {sides[name] for name in _names_in(label, list(sides))}
    if not named and label in _US_AND_THEM:
        named = {sides[name] for name in sides if _US_AND_THEM.get(name) == _US_AND_THEM[label]}
    return named.pop() if len(named) == 1 else None


def _order_by_side(labels: list[str], sides: dict[str, int]) -> list[str]:
    """The labels by the sides that they name or, failing that, in order."""
    by_side = {side: label for label in labels if (side := _side_named(label, sides)) is not None}
    return [by_side[side] for side in sorted(by_side)] if len(by_side) == len(labels) else labels


def _find_rulings(
    headings: list[_Heading], sides: dict[str, int], rules: Rules
) -> list[RulingColumn]:
    """The columns of rulings whose side can be told. The rest are not read."""
    for kind in _RULINGS:  # Like totals, a column for each team goes in order.
        labels = [heading.key for heading in headings if heading.kind == kind]
        teams = [key for key in labels if key in _US_AND_THEM or _NUMBERED_TEAM.fullmatch(key)]
        if len(teams) == rules.sides and all(_side_named(key, sides) is None for key in teams):
            sides = sides | {team: side for side, team in enumerate(teams)}
    if rules.sides == 2 and not sides.keys() & _US_AND_THEM.keys():
        sides = _US_AND_THEM | sides
    rulings = []
    for kind in _RULINGS:
        own = [
            heading
            for heading in headings
            if heading.kind == kind
            and (heading.key in sides or not _SCORED_ITEM.search(heading.key))
        ]
        named = [_side_named(heading.key, sides) for heading in own]
        rulings += [
            RulingColumn(heading.column, kind, side)
            for heading, side in zip(own, named, strict=True)
            if side is not None
        ]
    return rulings
