"""Finding a score sheet's header in a CSV file, and what each of its columns holds."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from ..errors import FormatError
from ..support.arguments import counted, listed, printable, quoted
from ..values.rules import Rules
from .files import normalise_text

FORMULA_STARTS = ("=", "+", "-", "@")
IN_PLAY = "in play"  # Time was called in a hand that is not on the sheet yet.
MOST_ROWS_ABOVE = 100
MOST_COLUMNS = 20_000

_DELIMITERS = ",;\t|"
_LONGEST_HEADING = 200
_RULINGS = ("penalty", "bonus", "adjust", "forfeit_tricks", "award_tricks", "conceded")
_TOTALS = ("total", "score", "points")
_HAND_HEADING = re.compile(r"(hand|round)s?( ?(#|no\.?|number))?|#", re.IGNORECASE)
_TIME_HEADING = re.compile(r"time[ _]called\??", re.IGNORECASE)
_TRICKS = "(?:trick|book)s?"
_HEADING = re.compile(
    r"(?:(?P<name>.+?)(?:['’]s)?[ _.:(-]+)?"
    r"(?:(?P<bid>bids?)|(?P<total>totals?)|(?P<score>scores?)|(?P<points>points|pts)"
    rf"|(?P<tricks>{_TRICKS}(?:[ _](?:won|taken))?|won|took)"
    r"|(?P<actual>actuals?)|(?P<got>(?:(?:trick|book)s[ _])?got)"
    r"|(?P<made>(?:(?:trick|book)s[ _])?made)"
    r"|(?P<penalty>penalt(?:y|ies))|(?P<bonus>bonus(?:es)?)|(?P<adjust>adjust(?:ments?)?)"
    rf"|(?P<forfeit_tricks>(?:{_TRICKS}[ _])?forfeit(?:s|ed)?|forfeit(?:ed)?[ _]{_TRICKS})"
    rf"|(?P<award_tricks>award(?:ed)?[ _]{_TRICKS}|{_TRICKS}[ _]awarded)"
    r"|(?P<conceded>conceded))\)?:?",
    re.IGNORECASE,
)
# A heading such as "Ann bag penalty" or "Ann nil points" is for one item of what the rules score.
_ITEM = r"(?:sand)?bag|overtrick|nil|set|boston"
_SCORED_ITEM = re.compile(rf"(?:^|[ _])(?:{_ITEM})s?$")
_PART_OF_SCORE = re.compile(rf"(?:^|[ _])(?:{_ITEM}|bid|contract|trick|book|bonus|penalty)s?$")
_SPAN = re.compile(r"(?<![^\W_])(?:hand|round|running|cumulative|game|total)(?![^\W_])")
_NUMBERED_TEAM = re.compile(r"(?:team|side) ?\w")
_US_AND_THEM = {"us": 0, "we": 0, "our": 0, "them": 1, "they": 1, "their": 1}
_COMPASS = ({"north", "south", "east", "west"}, set("nsew"))


class Line(NamedTuple):
    """A row of the file, with its number as a spreadsheet counts."""

    number: int
    cells: list[str]
    """As they are in the file."""


class Totals(NamedTuple):
    """A column of points for each side."""

    columns: list[int]
    is_certain: bool
    """Whether they are headed ``NAME total``. Others, such as ``NAME points``, may be anything."""


class Columns(NamedTuple):
    """One way to read the header: the column numbers of the bids, tricks, totals and rulings."""

    headings: list[str]
    players: list[str]
    """By seat, or empty."""
    teams: list[str]
    """By side, or empty if no bids or tricks are by team."""
    bids: list[list[int]]
    """The columns by seat, then those by side. A sheet may lack either, as with the tricks."""
    tricks: list[list[int]]
    totals: list[Totals]
    rulings: dict[int, tuple[str, int]]
    """For a column of adjustments, ruled tricks or concessions: its kind and its side."""
    hand: int | None
    time: int | None


class _Heading(NamedTuple):
    column: int
    kind: str
    name: str
    key: str
    """The name as it is compared."""


def find_table(text: str, rules: Rules) -> tuple[list[Columns], list[Line], str]:
    """Each way to read the header; the rows, beginning with the header; and the delimiter."""
    fault = None
    for delimiter in _DELIMITERS:
        lines, above = _read_lines(text, delimiter), list[str]()
        try:
            for line in islice(lines, MOST_ROWS_ABOVE):
                cells = _with_names_above(list(map(normalise_text, line.cells)), above)
                if _is_header(cells):
                    break
                above = cells if any(cells) else above
            else:
                continue
        except FormatError as error:
            # The wrong delimiter alone can make the csv module fail.
            fault = fault if isinstance(error.__cause__, csv.Error) else error
            continue
        try:
            layouts = find_columns(cells, rules, above)
        except FormatError as error:
            advice = _advice(delimiter.join(cells), rules)
            raise FormatError(f"{error}. {advice}", f"row {line.number}") from None
        return layouts, [line, *lines], delimiter
    first = [line for line in text.split("\n", MOST_ROWS_ABOVE)[:MOST_ROWS_ABOVE] if line.strip()]
    found = min(first, key=lambda line: "bid" not in line.lower(), default="")
    problem = f"no header in the first {MOST_ROWS_ABOVE} rows has each player's or team's columns"
    raise fault or FormatError(f"{problem} of bids and tricks. {_advice(found, rules)}")


def find_columns(cells: list[str], rules: Rules, above: list[str]) -> list[Columns]:
    """Read the header, once for each way in which it may seat the players, the likeliest first."""
    headings = _resolve_tricks(_parse_headings(cells), rules)
    found: dict[str, dict[str, int]] = {"bid": {}, "tricks": {}}
    names: dict[str, str] = {}
    for heading in (heading for heading in headings if heading.kind in found and heading.name):
        if found[heading.kind].setdefault(heading.key, heading.column) != heading.column:
            raise FormatError(f"{quoted(heading.name)} has two {heading.kind} columns")
        names.setdefault(heading.key, heading.name)

    certain = [heading for heading in headings if heading.kind == "total" and heading.name]
    teams = _find_teams(list(names), found, [heading.key for heading in certain], rules)
    players = [key for key in names if key not in teams]
    for kind, columns in found.items():
        groups = [group for group in (players, teams) if columns.keys() & set(group)]
        for key in (key for group in groups or [list(names)] for key in group):
            if key not in columns:
                raise FormatError(f"there is no column {quoted(f'{names[key]} {kind}')}")
    if players and len(players) != rules.seats:
        given = counted(len(players), "player")
        raise FormatError(f"the sheet has {given}, but {rules.mode} is for {rules.seats}")
    totals = _group_totals(certain, rules)
    if sum(map(len, totals)) != len(certain):
        given = listed((quoted(cells[heading.column]) for heading in certain[:5]), "and")
        raise FormatError(f"{rules.mode} needs {rules.sides} totals or none, not {given}")
    others = [h for h in headings if h.kind in (("score", "points") if h.name else _TOTALS)]
    totals += _group_totals([h for h in others if not _PART_OF_SCORE.search(h.key)], rules)

    def read(seated: list[str]) -> Columns:
        sides = {player: rules.side_of(seat) for seat, player in enumerate(seated)}
        by_side = [teams[place] for place in _order_by_side(teams, sides)]
        sides |= {team: side for side, team in enumerate(by_side)}
        ordered = [[g[n] for n in _order_by_side([h.key for h in g], sides)] for g in totals]
        for group in ordered[:1]:
            if len({heading.key for heading in group}) == rules.sides:
                sides |= {heading.key: side for side, heading in enumerate(group)}
        bids, tricks = (
            [[kind[key] for key in keys] for keys in (seated, by_side) if keys and keys[0] in kind]
            for kind in found.values()
        )
        return Columns(
            headings=cells,
            players=[names[key] for key in seated],
            teams=[names[key] for key in by_side],
            bids=bids,
            tricks=tricks,
            totals=[Totals([h.column for h in group], group[0] in certain) for group in ordered],
            rulings=_find_rulings(headings, sides, rules),
            hand=next((n for n, text in enumerate(cells) if _HAND_HEADING.fullmatch(text)), None),
            time=next((n for n, text in enumerate(cells) if _TIME_HEADING.fullmatch(text)), None),
        )

    if rules.sides == rules.seats or not players:
        return [read(players)]
    starts = [min(kind[key] for kind in found.values() if key in kind) for key in players]
    pair = _find_partners(players, starts, teams, totals, above)
    ours = [player for player in players if (player in pair) == (players[0] in pair)]
    theirs = [player for player in players if player not in ours]
    seatings = dict.fromkeys([(ours[0], theirs[0], ours[1], theirs[1]), tuple(players)])
    return [read(list(seated)) for seated in seatings]


def _read_lines(text: str, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            yield Line(number, cells)
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from error


def _with_names_above(cells: list[str], above: list[str]) -> list[str]:
    """Join a header of two rows, in which a name stands over its first column."""
    if sum(cell.lower() in ("bid", "bids") for cell in cells) < 2 or sum(map(bool, above)) < 2:
        return cells
    joined, name = [], ""
    for top, cell in zip_longest(above, cells, fillvalue=""):
        name = top or name
        joined.append(f"{name} {cell}".strip() if cell else top)
    return joined


def _is_header(cells: list[str]) -> bool:
    kinds = Counter(heading.kind for heading in _parse_headings(cells) if heading.name)
    others = kinds["actual"] + kinds["got"] + kinds["made"]
    return kinds["bid"] + kinds["tricks"] + (others if kinds["bid"] > 1 else 0) >= 3


def _advice(found: str, rules: Rules) -> str:
    """The header that was found, and one that would work."""
    names = ["Us", "Them"] if rules.sides < rules.seats else ["Ann", "Bo", "Cy", "Di"]
    example = ",".join(f"{name} bid,{name} tricks" for name in names[: rules.sides])
    shown = printable(found[:_LONGEST_HEADING]) + "..." * (len(found) > _LONGEST_HEADING)
    return f"Found '{shown}'; with one row for each hand, 'Hand,{example}' would work"


def _parse_headings(cells: list[str]) -> list[_Heading]:
    headings = []
    for column, cell in enumerate(cells):
        text = cell.removeprefix("'") if cell[1:].startswith(FORMULA_STARTS) else cell
        if len(text) <= _LONGEST_HEADING and (match := _HEADING.fullmatch(text)):
            name = match["name"] or ""
            headings.append(_Heading(column, match.lastgroup or "", name, name.casefold()))
    return headings


def _resolve_tricks(headings: list[_Heading], rules: Rules) -> list[_Heading]:
    """``actual``, ``got`` and ``made`` mean tricks only where those have no other column."""
    bidders = {heading.key for heading in headings if heading.kind == "bid" and heading.name}
    for kind in ("actual", "got", "made"):
        known = {heading.key for heading in headings if heading.kind == "tricks" and heading.name}
        if len(known) == rules.seats or bidders <= known or (known and kind != "actual"):
            break
        headings = [
            each._replace(kind="tricks") if each.kind == kind and each.key not in known else each
            for each in headings
        ]
    return headings


def _find_teams(
    names: list[str], found: dict[str, dict[str, int]], totals: list[str], rules: Rules
) -> list[str]:
    """Those of the names that are partnerships and not players."""
    bidders, counted_for = found["bid"], found["tricks"]
    is_split = len(names) > rules.seats and bidders.keys().isdisjoint(counted_for)
    has_teams = is_split or len(names) in (rules.sides, rules.seats + rules.sides)
    if rules.sides == rules.seats or not has_teams or len(names) > 2 * rules.seats:
        return []
    guesses = (
        names,
        list(counted_for),
        list(bidders),
        [name for name in names if name not in bidders or name not in counted_for],
        [name for name in names if len(_names_in(name, [n for n in names if n != name])) == 2],
        [name for name in names if name in _US_AND_THEM],
        [name for name in names if name in totals],
    )
    return next((teams for teams in guesses if len(teams) == rules.sides), [])


def _group_totals(headings: list[_Heading], rules: Rules) -> list[list[_Heading]]:
    """The sets of one column for each side, such as a hand's points and the running totals."""
    groups = defaultdict(list)
    for heading in headings:
        spans = _SPAN.findall(heading.key) if len(headings) > rules.sides else []
        groups[frozenset([heading.kind, *spans])].append(heading)
    return [group for group in groups.values() if len(group) == rules.sides]


def _find_partners(
    players: list[str],
    starts: list[int],
    teams: list[str],
    totals: list[list[_Heading]],
    above: list[str],
) -> set[str]:
    """Two players whom the header shows to be partners. ``starts`` has each one's first column."""
    labels = [*teams, *(heading.key for group in totals[:1] for heading in group)]
    named = [_names_in(label, players) for label in labels]
    if (pairs := [group for group in named if len(group) == 2]) and not set.intersection(*named):
        return pairs[0]
    if set(players) in _COMPASS:
        return {player for player in players if player[0] in "ns"}
    # Each pair may be listed together, before its own total or under its team's name.
    has_total_between = any(starts[1] < group[0].column < starts[2] for group in totals)
    is_under_names = [n for n, cell in enumerate(above) if cell and n >= starts[0]] == starts[::2]
    return set(players[:2] if has_total_between or is_under_names else players[::2])


def _names_in(label: str, names: list[str]) -> set[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", label)) if names else set()


def _side_named(label: str, sides: dict[str, int]) -> int | None:
    """The one side that the label names, if there is one. ``We`` and ``Us`` are the same."""
    named = {sides[name] for name in _names_in(label, list(sides))}
    if not named and label in _US_AND_THEM:
        named = {sides[name] for name in sides if _US_AND_THEM.get(name) == _US_AND_THEM[label]}
    return named.pop() if len(named) == 1 else None


def _order_by_side(labels: list[str], sides: dict[str, int]) -> list[int]:
    """The labels' places, by the sides that they name or, failing that, in order."""
    places = {
        s: n for n, label in enumerate(labels) if (s := _side_named(label, sides)) is not None
    }
    is_named = len(places) == len(labels)
    return [places[side] for side in sorted(places)] if is_named else list(range(len(labels)))


def _find_rulings(
    headings: list[_Heading], sides: dict[str, int], rules: Rules
) -> dict[int, tuple[str, int]]:
    """The columns of rulings whose side can be told. The rest are not read."""
    for kind in _RULINGS:  # Like totals, a column for each team goes in order.
        labels = [heading.key for heading in headings if heading.kind == kind]
        teams = [key for key in labels if key in _US_AND_THEM or _NUMBERED_TEAM.fullmatch(key)]
        if len(teams) == rules.sides and all(_side_named(key, sides) is None for key in teams):
            sides = sides | {team: side for side, team in enumerate(teams)}
    if rules.sides == 2 and not sides.keys() & _US_AND_THEM.keys():
        sides = _US_AND_THEM | sides
    return {
        heading.column: (heading.kind, side)
        for heading in headings
        if heading.kind in _RULINGS and heading.name
        if heading.key in sides or not _SCORED_ITEM.search(heading.key)
        if (side := _side_named(heading.key, sides)) is not None
    }
