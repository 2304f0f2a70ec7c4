"""What each column of a score sheet holds, by its heading."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from ..arguments import counted, listed, quoted
from ..errors import FormatError
from ..variants.options import Rules

FORMULA_STARTS = ("=", "+", "-", "@")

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


def is_header(cells: list[str]) -> bool:
    """Whether the row holds the headings of bids and tricks."""
    kinds = Counter(heading.kind for heading in _parse_headings(cells))
    return kinds["bid"] + kinds["tricks"] + (kinds["actual"] if kinds["bid"] > 1 else 0) >= 3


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
