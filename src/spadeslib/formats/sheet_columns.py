"""What each column of a score sheet holds, as its header says."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from itertools import chain, zip_longest
from typing import NamedTuple

from ..errors import FormatError
from ..support.arguments import counted, listed, quoted
from ..support.typed_text import normalise_text
from ..values.rules import Rules
from . import sheet_seating as seating
from .sheet_seating import US_AND_THEM

FORMULA_STARTS = ("=", "+", "-", "@")
IN_PLAY = "in play"  # Time was called in a hand that is not on the sheet yet.
LONGEST_HEADING = 200
POINTS, MOVED_TRICKS = ("penalty", "bonus", "adjust"), ("forfeit_tricks", "award_tricks")

_TRICKS, _UNIT = "(?:trick|trk|book)s?", "(?:[ _](?:points|pts))?"
_HEADING = re.compile(
    r"(?i)(?:(?P<name>.+?)(?:['’]s)?[ _.:(-]+)??"
    r"(?:(?P<bid>bids?)|(?P<total>totals?)|(?P<score>scores?)|(?P<points>points|pts|cum\.?)"
    rf"|(?P<tricks>{_TRICKS}(?:[ _](?:won|taken))?|won|took|taken)|(?P<actual>actuals?)"
    rf"|(?P<got>(?:{_TRICKS}[ _])?got)|(?P<made>(?:{_TRICKS}[ _])?made)"
    rf"|(?P<penalty>penalt(?:y|ies){_UNIT})|(?P<bonus>bonus(?:es)?{_UNIT})"
    r"|(?P<adjust>adjust(?:ments?)?)|(?P<conceded>conceded)|(?P<call>contracts?|calls?)"
    rf"|(?P<forfeit_tricks>forfeit(?:s|ed)?|forfeit(?:ed)?[ _]{_TRICKS})"
    rf"|(?P<award_tricks>award(?:ed)?[ _]{_TRICKS}|{_TRICKS}[ _]awarded))\)?:?"
)
_HAND = re.compile(r"(?i)(hand|round|rd|deal|game)s?([ _]?(#|no\.?|number))?|#|no\.?")
_TIME = re.compile(r"(?i)time[ _]called\??")
_RULING = re.compile(
    r"penal|bonus|forfeit|award|reneg|revoke|deduct|conced|correction|handicap|docked"
    r"|(?<![a-z])(?:adj(?:ust\w*)?|pens?|fine[sd]?|fouls?)(?![a-z])"
)
_ITEM = r"(?<![a-z])(?:(?:sand)?bag|overtrick|nil|set|boston)s?(?![a-z])"
_OF_ITEM = re.compile(rf"{_ITEM}.{{0,8}}(?:penal|bonus)|(?:penal|bonus)\w*.{{0,9}}{_ITEM}")
_OF_TOTALS = re.compile(r"(?:total|score|points|running|cum[a-z]*|and|\W)*")
_PART_OF_SCORE = re.compile(rf"(?:{_ITEM}|(?<![a-z])(?:bid|contract|{_TRICKS}|bonus|penalty)s?)$")
_SPAN = re.compile(r"(?<![^\W_])(?:hand|round|running|cumulative|game|total)(?![^\W_])|\+/-")
OF_SCORE = re.compile(rf"{_ITEM}|{_SPAN.pattern}|score|points|pts|cum|diff|lead|margin|^\W*$")
_OWNER_FIRST = r"(?i)(?:(?P<owner>.+?)(?:['’]s)?[ _.:(-]+)??{}\)?:?"
_OWNER_LAST = r"(?i){}[ _:(-]+(?P<owner>.+?)\)?"
_NOBODY = ("", "team", "side", "pair", "total", "table", "combined")


class Columns(NamedTuple):
    """The header under one seating. The lists of columns are by seat or by side."""

    players: list[str]
    teams: list[str]
    bids: list[list[int]]
    """The players' columns, then the teams'. A sheet may lack either, as with the tricks."""
    tricks: list[list[int]]
    totals: list[tuple[list[int], bool]]
    """Each set, and whether it is ``NAME total``. One such as ``NAME points`` may be anything."""
    rulings: dict[int, tuple[str, int | None]]
    """Each column's kind, and its side if the heading names one."""
    bonuses: dict[int, str]
    """The name of the rules' bonus in each column of the kind ``earned``."""
    topics: list[tuple[str, int | None]]
    """Each heading in lower case without its names, and the side that those are of."""
    hand: int | None
    time: int | None


class _Heading(NamedTuple):
    column: int
    kind: str
    name: str
    key: str


def speaks_of_ruling(text: str) -> bool:
    """Whether it names a ruling, and not an item of the rules' own score, as ``bag penalty``."""
    return bool(_RULING.search(_OF_ITEM.sub("", text)))


def bonus_heading(name: str) -> str:
    """What follows a side's name over a bonus. Alone, a name such as ``Made`` means another."""
    heading = normalise_text(name)
    is_taken = any(not each.name for each in _parse([heading])) or not re.search(r"\w", heading)
    return f"{heading} earned" if is_taken or _HAND.fullmatch(heading) else heading


def _bonus_columns(cells: list[str], rules: Rules) -> dict[int, tuple[str, str]]:
    """The bonus that each such heading names, and the rest of it, which should name a side."""
    found = {}
    for name in sorted((bonus.name for bonus in rules.bonuses), key=len):  # The longest wins.
        words = rf"{re.escape(bonus_heading(name))}(?:[ _](?:earned|bonus|penalty))?"
        for column, cell in enumerate(cells):
            for form in (_OWNER_LAST, _OWNER_FIRST) if len(cell) <= LONGEST_HEADING else ():
                match = re.fullmatch(form.format(words), _unquoted(cell))
                # A team or a player may have a bonus's name, as in "Twins bid".
                if match and not (form is _OWNER_LAST and _parse([match["owner"]])):
                    found[column] = name, (match["owner"] or "").casefold()
    return found


def _unquoted(cell: str) -> str:
    return cell.removeprefix("'") if cell[1:].startswith(FORMULA_STARTS) else cell


def _without(cells: list[str], columns: Container[int]) -> list[str]:
    return ["?" if column in columns else cell for column, cell in enumerate(cells)]


def as_header(cells: list[str], above: list[str], rules: Rules) -> list[str] | None:
    """The headings, if the row has them. Its names, or ``Bids`` and ``Tricks``, may be above it."""
    here, there = (sum(cell.lower() in ("bid", "bids") for cell in row) for row in (cells, above))
    if (here > 1 and sum(map(bool, above)) > 1) or (there and not here):
        joined, group = [], ""
        for top, cell in zip_longest(above, cells, fillvalue=""):
            group = top or group
            # A column that stands alone may lie beyond the last group.
            is_apart = cells.count(cell) == 1 and not top and speaks_of_ruling(cell.lower())
            is_apart |= not here and bool(_HEADING.fullmatch(cell) or "note" in cell.lower())
            both = f"{group} {cell}" if here else f"{cell} {group}"
            joined.append(both.strip() if cell and not is_apart else cell or top)
        cells = joined
    # The name may come last, as in "Bid (Us)".
    bonuses = _bonus_columns(cells, rules)  # Such as "Us Last trick", which holds no tricks.
    others = (cell[:LONGEST_HEADING] for cell in _without(cells, bonuses))
    turned = [re.sub(r"^([^\W_]+)[ _:(-]+(.+?)\)?$", r"\2 \1", cell) for cell in others]
    turned = [new if _parse([new]) else old for old, new in zip(cells, turned, strict=True)]
    for each in cells, turned:
        headings = _with_names(_parse(_without(each, bonuses)), 2)
        kinds = Counter(heading.kind for heading in headings if heading.name)
        if kinds["bid"] + kinds["tricks"] > 2 or kinds["bid"] > 1:
            return each
    return None


def _parse(cells: list[str]) -> list[_Heading]:
    headings = []
    for column, text in enumerate(map(_unquoted, cells)):
        if len(text) <= LONGEST_HEADING and (match := _HEADING.fullmatch(text)):
            name, kind = match["name"] or "", match.lastgroup or ""
            kind = "sum" if kind == "total" and not name else kind  # It may be a sum of anything.
            headings.append(_Heading(column, kind, name, name.casefold()))
    has_bids = any(each.kind == "bid" for each in headings)  # Else a contract or a call is the bid.
    return [h._replace(kind="bid") if h.kind == "call" and not has_bids else h for h in headings]


def _with_names(headings: list[_Heading], sides: int) -> list[_Heading]:
    """A heading with no name goes in order, if each bidder or each side has one."""
    bidders = [each.name for each in headings if each.kind == "bid" and each.key not in _NOBODY]
    teams, named = [f"Team {side + 1}" for side in range(sides)], dict[_Heading, str]()
    for kind, key in {(each.kind, each.key) for each in headings if each.key in _NOBODY}:
        alike = [each for each in headings if (each.kind, each.key) == (kind, key)]
        names = bidders if len(bidders) == len(alike) else teams
        if len(names) == len(alike) > 1:
            named |= dict(zip(alike, names, strict=True))
    names = [named.get(each, each.name) for each in headings]
    return [_Heading(*h[:2], n, n.casefold()) for h, n in zip(headings, names, strict=True)]


def _find_tallies(headings: list[_Heading], rules: Rules) -> list[_Heading]:
    """The bids and tricks. ``actual``, ``got`` and ``made`` serve where those have no other."""
    tallies = [each for each in headings if each.kind in ("bid", "tricks") and each.name]
    totals = ",".join(each.key for each in headings if each.kind == "total")
    sums = {"total", "table"} - seating.names_in(totals, ["total", "table"])  # Unless it is a name.
    tallies = [each for each in tallies if each.key not in sums] or tallies
    bidders = {each.key for each in tallies if each.kind == "bid"}
    for kind in ("actual", "got", "made"):
        known = {each.key for each in tallies if each.kind == "tricks"}
        if len(known) == rules.seats or bidders <= known or (known and kind != "actual"):
            break
        more = (each for each in headings if each.kind == kind and each.key not in {"", *known})
        tallies += (each._replace(kind="tricks") for each in more)
    return sorted(tallies)


class Header:
    """Reads the headings, with the rows above them and the text of those and of the footer."""

    def __init__(self, cells: list[str], rules: Rules, title: list[list[str]], remarks: list[str]):
        self._rules, self._remarks, self._bonuses = rules, remarks, _bonus_columns(cells, rules)
        self._cells = _without(cells, self._bonuses)
        self._headings = _with_names(_parse(self._cells), rules.sides)
        self._tallies = _find_tallies(self._headings, rules)
        self._names = {each.key: each.name for each in reversed(self._tallies)}
        keys = list(dict.fromkeys(each.key for each in self._tallies))
        self._teams = self._find_teams(keys)
        self._players = players = [key for key in keys if key not in self._teams]
        self._is_unnamed = "seat 0" in players  # As written where only the teams have names.
        self._check_tallies()
        self.names = seating.any_of([*keys, *US_AND_THEM, "team 1", "team 2"])
        self._totals = self._find_totals()
        self._labels = [self._teams, *([each.key for each in group] for group in self._totals[:1])]
        seatings, self.is_seated, self._words = [players], True, dict[str, set[str]]()
        if players and rules.sides < rules.seats:
            for tags in self._find_tags(title):
                self._words |= seating.shared_words(players, tags)
            labels = [*chain(*self._labels)]
            seatings, self.is_seated = seating.find_seatings(players, labels, self._words, remarks)
        self.layouts = list(map(self._columns, seatings))

    def _find_teams(self, names: list[str]) -> list[str]:
        """Those of the names that are partnerships and not players."""
        seats, sides = self._rules.seats, self._rules.sides
        bidders, takers = ([h.key for h in self._tallies if h.kind == k] for k in ("bid", "tricks"))
        is_split = seats < len(names) <= 2 * seats and set(bidders).isdisjoint(takers)
        if sides == seats or not (is_split or len(names) in (sides, seats + sides)):
            return []
        guesses = (
            *(names, takers, bidders),
            [name for name in names if name not in bidders or name not in takers],
            [n for n in names if len(seating.names_in(n, [m for m in names if m != n])) == 2],
            [name for name in names if name in US_AND_THEM or "team" in name.split()],
            [n for n in names if any((h.kind, h.key) == ("total", n) for h in self._headings)],
        )
        return next((teams for teams in guesses if len(teams) == sides), [])

    def _check_tallies(self) -> None:
        for kind in ("bid", "tricks"):
            found = Counter(each.key for each in self._tallies if each.kind == kind)
            groups = [group for group in (self._players, self._teams) if found.keys() & group]
            for key in (key for group in groups or [list(self._names)] for key in group):
                if found[key] != 1:
                    fault = "are two columns" if found[key] else "is no column"
                    raise FormatError(f"there {fault} {quoted(f'{self._names[key]} {kind}')}")
        if len(self._players) not in (0, self._rules.seats):
            given, rules = counted(len(self._players), "player"), self._rules
            raise FormatError(f"the sheet has {given}, but {rules.mode} is for {rules.seats}")

    def _find_totals(self) -> list[list[_Heading]]:
        """The sets of one column for each side. ``Us bags total`` is only a part of the score."""
        sides, groups = self._rules.sides, defaultdict(list)
        owners = {h.key for h in self._headings if h.kind in ("adjust", "conceded", *MOVED_TRICKS)}
        names = seating.any_of([*self._names, *owners])
        whole = [h for h in self._headings if not _PART_OF_SCORE.search(re.sub(names, "", h.key))]
        for column, key in enumerate(map(str.casefold, self._cells)):  # As "Total Us", "Ann & Cy".
            rest, names_found = re.subn(self.names, "", key)
            if names_found and _OF_TOTALS.fullmatch(rest) and not _parse([key]):
                whole.append(_Heading(column, "bare", key, key))
        named = [each for each in self._headings if each.kind == "total"]  # One may be Boston's.
        if len(named) != sides or not (self._is_unnamed or set(named) & set(whole)):
            named = [each for each in whole if each.kind == "total"]
        for headings in named, [h for h in whole if h.kind in ("score", "points", "sum", "bare")]:
            for each in headings:
                spans = _SPAN.findall(each.key) if len(headings) > sides else []
                groups[frozenset([each.kind, *spans])].append(each)
        if any(len(group) != sides for group in groups.values() if group[0].kind == "total"):
            given = listed((quoted(self._cells[each.column]) for each in named[:5]), "and")
            raise FormatError(f"{self._rules.mode} needs {sides} totals or none, not {given}")
        return [group for group in groups.values() if len(group) == sides]

    def _find_tags(self, title: list[list[str]]) -> list[list[str]]:
        """Texts by player that may show a team: the names, and what stands above their columns."""
        starts = [next(h.column for h in self._tallies if h.key == key) for key in self._players]
        tags = [self._players]
        for row in title:
            above = ["".join(row[start : start + 1]).casefold() for start in starts]
            tags.append([next(filter(None, above[seat::-1]), "") for seat in range(len(starts))])
        firsts = [h for h in self._tallies if h.key in self._teams] + [g[0] for g in self._totals]
        if any(starts[1] < each.column < starts[2] for each in firsts):
            tags.append(["team 1", "team 1", "team 2", "team 2"])  # Each pair has its own columns.
        return tags

    def _sides(self, seated: list[str]) -> dict[str, int]:
        """The side that each name in the file stands for."""
        players = {key: self._rules.side_of(seated.index(key)) for key in self._players}
        sides = {word: min(players[key] for key in pair) for word, pair in self._words.items()}
        given = rf"(team \w|\w+) ?[:=(,][ ,]*({seating.any_of(seated)})"  # As in "Us: Ann & Cy".
        sides |= {w: players[n] for w, n in re.findall(given, "\n".join(self._remarks)) if seated}
        sides |= {k: players[k] for k in seated if not (self._is_unnamed and k in self._labels[-1])}
        usual = {f"team {n}": s for s in range(self._rules.sides) for n in (s + 1, "abcd"[s])}
        # Where "Them" comes first, either team may be the first player's.
        order = [(h.kind, US_AND_THEM[h.key]) for h in self._headings if h.key in US_AND_THEM]
        is_turned = any(order[:2] == [(kind, 1), (kind, 0)] for kind, _ in order)
        usual |= US_AND_THEM if seated and self._rules.sides == 2 and not is_turned else {}
        for labels in self._labels:
            sides = dict(zip(labels, seating.sides_of(labels, sides), strict=True)) | sides
        return sides | {n: s for n, s in usual.items() if seating.side_named(n, sides) is None}

    def _columns(self, seated: list[str]) -> Columns:
        cells, sides = self._cells, self._sides(seated)
        teams = sorted(self._teams, key=sides.__getitem__)
        at = [{h.key: h.column for h in self._tallies if h.kind == k} for k in ("bid", "tricks")]
        bids, tricks = ([[n[k] for k in g] for g in (seated, teams) if n.keys() & g] for n in at)
        totals = []
        for group in self._totals:
            order = sorted(zip(seating.sides_of([h.key for h in group], sides), group, strict=True))
            totals.append(([each.column for _, each in order], group[0].kind == "total"))
        topics = [re.sub(seating.any_of(list(sides)), "", cell.casefold()) for cell in cells]
        rulings = {
            column: (kind, seating.side_named(key, sides))
            for column, kind, _, key in self._headings
            if kind in (*POINTS, *MOVED_TRICKS, "conceded") and speaks_of_ruling(topics[column])
            if not re.search("total|running", topics[column])  # It may be a sum so far.
        }
        bonuses = {column: name for column, (name, _) in self._bonuses.items()}
        for column, (_, owner) in self._bonuses.items():
            # More than a side's name, as in "Us Twins so far", may mean something else.
            is_only_names = not re.search(r"\w", re.sub(seating.any_of([*sides, "and"]), "", owner))
            is_side = is_only_names or owner in US_AND_THEM
            rulings[column] = "earned", seating.side_named(owner, sides) if is_side else None
        hands = [n for n, cell in enumerate(cells) if _HAND.fullmatch(cell) or not (n or cell)]
        hand = min(hands, key=lambda n: ("hand" not in topics[n], not cells[n]), default=None)
        time = next((n for n, cell in enumerate(cells) if _TIME.fullmatch(cell)), None)
        players, teams = ([self._names[key] for key in keys] for keys in (seated, teams))
        owned = [(t, seating.side_named(cells[n].casefold(), sides)) for n, t in enumerate(topics)]
        return Columns(players, teams, bids, tricks, totals, rulings, bonuses, owned, hand, time)
