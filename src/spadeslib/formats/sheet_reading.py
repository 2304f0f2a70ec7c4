"""Scoring the rows of a CSV score sheet as it says or as its totals confirm, never by a guess."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice, product
from typing import Any

import attrs

from ..display.reports import OneLine, Page, PrintableReport
from ..display.text import score_pad, side_name
from ..errors import FormatError, IllegalActionError, error_location
from ..game.adjust_functions import AdjustFunction, adjust_name, as_adjust_function, ask_adjust
from ..game.score_sheet import Row, ScoreSheet, SideScore, flattened
from ..game.scoring import Scorer
from ..game.tallies import AS_PAIRS
from ..game.told_bonuses import SAY_HOW_OFTEN
from ..rules.deck import PLACES
from ..rules.scoring import TRICK_VALUE
from ..support.arguments import counted, listed, quoted
from ..support.json_data import to_plain_dict
from ..support.typed_text import decode_text, parse_integers
from ..values.bids import DOUBLE_NIL, find_bid
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules
from .files import FileLike, file_contents, file_name
from .sheet_columns import (
    IN_PLAY,
    MOVED_TRICKS,
    OF_SCORE,
    POINTS,
    Columns,
    bonus_heading,
    speaks_of_ruling,
)
from .sheet_rows import WHOSE, CsvRow, SheetFile

MOST_BYTES = 10_000_000
_MOST_MEANINGS = 256
_NO_SUCH_BID = "but there is no such bid; write it as the bid, as in 'nil+4' or 'double nil'"
_WHO_EARNED = "but its heading names no side; head it with a side's name and then the bonus's"
_REPEATED = "which may be the {}, scored anyway; if so clear it, and if not give the row's totals"
_Total = tuple[CsvRow, int, SideScore | None]  # A stated total, and its side's latest score.
_Fault = tuple[int, int, str, str]  # The row, the column, the problem and its place.


@attrs.frozen(kw_only=True, repr=False)
class SheetCheck(PrintableReport):
    """What :func:`check_sheet` found. It prints as a score pad with the players' names."""

    sheet: ScoreSheet
    """The hands as the rules score them, up to the game's end."""
    names: tuple[str, ...]
    """The players by seat or, if the sheet names only the teams, those by side."""
    totals_checked: int
    """How many totals the file states."""
    ignored_columns: tuple[str, ...]
    """The headings of columns that hold something and were not read."""
    notes: tuple[str, ...]
    """What was passed over, such as a hand not yet played. None of it can change the score."""
    reading: str
    """One line that says who partners whom, and which columns were charged and checked."""
    _faults: tuple[tuple[str, str], ...]

    @property
    def problems(self) -> tuple[str, ...]:
        """The first wrong total and any rows after the game's end, each with its place."""
        return tuple(str(FormatError(*fault)) for fault in self._faults)

    @property
    def ok(self) -> bool:
        """Whether there is no problem."""
        return not self._faults

    def to_dict(self) -> dict[str, Any]:
        """The check, ready for JSON."""
        keys = ("ok", "problems", "notes", "names", "totals_checked", "ignored_columns", "sheet")
        return to_plain_dict(self, (*keys, "reading"))

    def _page(self) -> Page:
        remarks = [f"Wrong at {problem}." for problem in self.problems]
        if not self.totals_checked:
            remarks.append("The file states no totals to check.")
        elif self.ok:
            remarks.append(f"Checked {counted(self.totals_checked, 'total')}: all correct.")
        remarks += [f"Note at {note}." for note in self.notes]
        if self.ignored_columns:
            remarks.append(f"Not read: {listed(map(quoted, self.ignored_columns), 'and')}.")
        return Page([OneLine(self.reading), *score_pad(self.sheet, self.names).parts, *remarks])

    def __repr__(self) -> str:
        found = counted(len(self._faults), "problem")
        return f"<SheetCheck: {counted(len(self.sheet.rows), 'hand')}, {found}>"


def load_sheet(
    path: FileLike, rules: RulesLike, *, adjust: AdjustFunction | None = None
) -> ScoreSheet:
    """Score a CSV file of bids and tricks, one hand a row.

    Each player in seating order, or each team, has the columns ``NAME bid`` and ``NAME tricks``.
    Columns of totals, one a side, are checked. A wrong total, or a row after the game's
    end, raises :class:`FormatError`; :func:`check_sheet` reports those instead.
    """
    check = check_sheet(path, rules, adjust=adjust)
    if not check.ok:
        with error_location(file_name(path)):
            raise FormatError(*check._faults[0])  # noqa: SLF001 - of this module
    return check.sheet


def check_sheet(
    path: FileLike, rules: RulesLike, *, adjust: AdjustFunction | None = None
) -> SheetCheck:
    """Score a CSV file as :func:`load_sheet` does, and report on its totals.

    A file that cannot be scored, or not without a guess, raises :class:`FormatError`. ``adjust`` is
    a rule of your own, as :func:`play_out` takes it. If it reads what the sheet does not hold, such
    as the dealer or a card, that raises :class:`AdjustError`.
    """
    rules, adjust = as_rules(rules), as_adjust_function(adjust)
    with file_contents(path, MOST_BYTES) as data:
        file = SheetFile(decode_text(data, "score sheet", MOST_BYTES), rules)
        try:
            reading = _seated_reading(file, adjust)
        except FormatError as error:
            raise (file.quotes[0][1] if file.quotes else error) from None
        for row, doubt in (*file.quotes, *file.doubts, *reading.doubts):
            if row > reading.confirmed_until:
                raise doubt
        return reading.report()


def _seated_reading(file: SheetFile, adjust: AdjustFunction | None) -> "_Reading":
    """The reading with the seating that the file gives, unless its totals confirm another."""
    layouts, is_seated, readings = file.header.layouts, file.header.is_seated, []
    for columns in layouts:
        with suppress(FormatError):
            readings.append(_Reading(file, columns, adjust))
            if is_seated and columns is layouts[0] and not readings[0].wrong:
                return readings[0]
    # Among all three seatings, one could fit the slip in a single hand by chance.
    least = file.rules.sides + 1 if is_seated and len(layouts) > 2 else 1
    right = [each for each in readings if not each.wrong and len(each.totals) >= least]
    if right and all(each.scorer.rows == right[0].scorer.rows for each in right):
        return right[0]
    first = _Reading(file, layouts[0], adjust)
    if not is_seated or any(len(each.wrong) < len(first.wrong) for each in readings):
        problem = "the seating is in doubt; name the partners in a title, as in 'A & B vs C & D'"
        raise FormatError(problem, file.place)
    return first


class _Reading:
    """The rows, scored and checked under one seating."""

    def __init__(self, file: SheetFile, columns: Columns, adjust: AdjustFunction | None) -> None:
        self.file, self.columns, self.rules, self.adjust = file, columns, file.rules, adjust
        self.scorer, self._bag_penalties = Scorer(ScoreSheet(self.rules)), [0] * self.rules.sides
        self.charged, self.doubts = set[int](), list[tuple[int, FormatError]]()
        self.totals, self.wrong, self.confirmed_until = list[_Total](), list[_Fault](), 0
        scored, late, last_row = list[tuple[CsvRow, Row | None]](), list[int](), 0
        for row in file.rows:
            last_row = last_row if self.scorer.is_over else row.number
            if row.is_hand and self.scorer.is_over:
                late.append(row.number)
            elif not late:
                self._add_row(row)
                self.doubts += ((row.number, doubt) for doubt in self._unread_rulings(row))
                scored.append((row, self.scorer.rows[-1] if self.scorer.rows else None))
        self._check_totals(scored)
        self.faults = [fault[2:] for fault in self.wrong[:1]]
        if late:
            more = f"but the sheet has {counted(len(late), 'more hand')}"
            self.faults.append((f"the game ended in row {last_row}, {more}", f"row {late[0]}"))

    def report(self) -> SheetCheck:
        """What this reading found."""
        file, columns, headings = self.file, self.columns, dict(enumerate(self.file.headings))
        totals, names = {column for _, column, _ in self.totals}, columns.players or columns.teams
        read = {*file.bids, *file.tricks, *totals, *columns.rulings, columns.hand, columns.time}
        unread = sorted({n for row in file.rows for n, cell in enumerate(row.cells) if cell} - read)
        sides = " against ".join(side_name(self.rules, n, names) for n in range(self.rules.sides))
        charged, checked = (
            ", ".join(quoted(headings[column]) for column in sorted(each)) or "nothing"
            for each in (self.charged, totals)
        )
        added = f" Added {adjust_name(self.adjust)}." if self.adjust else ""
        return SheetCheck(
            sheet=self.scorer.sheet(),
            names=tuple(names),
            totals_checked=len(self.totals),
            ignored_columns=tuple(headings.get(n) or f"column {n + 1}" for n in unread),
            notes=tuple(file.notes),
            reading=f"Read as {sides}. Charged {charged}.{added} Checked {checked}.",
            faults=tuple(self.faults),
        )

    def _add_row(self, row: CsvRow) -> None:
        """Score the row's hand with its rulings, and call time or concede if it says so."""
        rulings = {n: each for n, each in self.columns.rulings.items() if not row.says_no(n)}
        for column, (kind, side) in rulings.items():
            if side is None and kind not in POINTS:
                raise row.error(column, _WHO_EARNED if kind == "earned" else WHOSE)
            if kind != "conceded" and not row.is_hand:
                raise row.error(column, "in a row with no hand; move it to its hand's row")
        is_in_play = row.cell(time := self.columns.time).lower() == IN_PLAY
        if is_in_play or (time is not None and row.says_yes(time)):
            with suppress(IllegalActionError):  # Later rows may repeat the call.
                self.scorer.call_time(len(self.scorer.rows) + (row.is_hand or is_in_play))
        try:
            if row.is_hand:
                self._add_hand(row, rulings)
        except IllegalActionError as error:
            problem = _in_sheet_terms(error, self.columns, self.rules)
            raise FormatError(problem, f"row {row.number}") from None
        for column, (kind, side) in rulings.items():
            if kind == "conceded" and row.says_yes(column) and not self.scorer.is_over:
                self.scorer.concede(side or 0)
                self.charged.add(column)

    def _add_hand(self, row: CsvRow, rulings: dict[int, tuple[str, int | None]]) -> None:
        columns, scorer, sides = self.columns, self.scorer, self.rules.sides
        hand: dict[str, Any] = {"bids": None, "tricks_won": None}
        has_bids = any(map(row.cell, self.file.bids))
        if has_bids or scorer.rows or self.rules.first_hand != "bids_itself":
            hand["bids"] = self._tally(row, columns.bids)
        if not (has_bids and self.rules.min_table_bid and all(map(row.says_no, self.file.tricks))):
            hand["tricks_won"] = self._tally(row, columns.tricks)
        hand["bonuses"] = self._earned(row)
        ruled = ask_adjust(scorer.unscored(**hand), self.adjust) if self.adjust else (0,) * sides
        for column, (kind, side) in rulings.items():
            if kind in MOVED_TRICKS:
                moved = abs(self._figure(row, column, row.cell(column)))
                hand.setdefault(kind, [0] * sides)[side or 0] += moved
                self.charged.add(column)
        cells = [column for column, (kind, _) in rulings.items() if kind in POINTS]
        adjust = self._add_points(row, cells, hand, ruled) if cells else ruled
        scored = scorer.check_and_add(**hand, adjust=adjust)
        for side, score in enumerate(scored.sides):
            self._bag_penalties[side] += score.penalty_points
            taken = sum(flattened(scored.tricks_won[side::sides]))
            for groups, right in (columns.bids, score.contract), (columns.tricks, taken):
                if len(groups) > 1 and row.sum_of(column := groups[1][side]) not in (0, right):
                    raise row.error(column, f"but the players' cells add up to {right}")

    def _earned(self, row: CsvRow) -> dict[str, Any]:
        """For each bonus that has a side's column, how often the row says each side earned it."""
        earned, points = dict[str, Counter[int]](), {b.name: b.points for b in self.rules.bonuses}
        for column, name in self.columns.bonuses.items():
            if (side := self.columns.rulings[column][1]) is None:
                continue
            counts, cell = earned.setdefault(name, Counter()), row.cell(column)
            if row.says_no(column):
                counts.update({side: 0} if cell.isalnum() else {})  # A written 0 is checked.
                continue
            wanted = "how often the bonus was earned, such as 1"
            times = 1 if row.is_marked(column) else row.numbers(column, cell, wanted)[0]
            if not 0 < times < PLACES or len(parse_integers(cell)) > 1:
                raise row.error(column, f"and needs {wanted}")
            topic = self.file.headings[column].casefold().replace(name.casefold(), "")
            if abs(points[name]) > 1 and not times % points[name] and speaks_of_ruling(topic):
                heading = f"the side's name and {quoted(bonus_heading(name))}"
                raise row.error(column, f"which may be points; give a count under {heading}")
            counts[side] += times
            self.charged.add(column)
        return earned

    def _tally(self, row: CsvRow, groups: list[list[int]]) -> list[Any]:
        """The bids or the tricks by side, with a pair where the row gives each partner's."""
        figures, sides = [], self.rules.sides
        for own in ([group[side::sides] for group in groups] for side in range(sides)):
            columns = next((each for each in own if any(map(row.cell, each))), own[-1])
            cells = [(column, row.cell(column)) for column in columns]
            if len(columns) < self.rules.seats // sides:
                cells = [(columns[0], part) for part in row.parts(columns[0])]
            parts = [self._figure(row, *cell) for cell in cells]
            figures.append(parts if len(parts) > 1 else parts[0])
        return figures

    def _figure(self, row: CsvRow, column: int, text: str) -> Any:
        if column not in self.file.bids:
            return row.numbers(column, text, "a number of tricks")[0]
        if text != "00":
            wanted = "a bid: a number, 'nil', 'double nil', 'zero' or 'blind 6'"
            return find_bid(text) or row.numbers(column, text, wanted)[0]
        if any(re.match("0[1-9]", row.cell(each)) for each in self.file.bids):
            raise row.error(column, "which beside 03 may be either nil; write nil or double nil")
        return DOUBLE_NIL

    def _add_points(
        self, row: CsvRow, cells: list[int], hand: dict[str, Any], ruled: tuple[int, ...]
    ) -> list[int]:
        """The function's points and these cells'. The row's totals must settle any doubt."""
        scores, meanings, doubts = self.scorer.preview(**hand).sides, [], []
        for column in cells:
            kind, side = self.columns.rulings[column]
            text = re.sub(r"(?i) ?(points|pts\.?)$", "", row.cell(column))
            numbers = row.numbers(column, text, "a whole number of points")
            signed = [-abs(number) if kind == "penalty" else number for number in numbers]
            meanings.append(list(product(range(len(scores)) if side is None else [side], signed)))
            doubt = f"which may be {listed(numbers)}; write it in plain digits"
            for each, points in meanings[-1][:]:
                if item := self._repeated_items(kind, each, scores[each], ruled[each]).get(points):
                    meanings[-1].append((each, 0))
                    doubt = _REPEATED.format(item)
            if len(meanings[-1]) > 1:
                doubts.append(row.error(column, WHOSE if side is None else doubt))
        for chosen in islice(product(*meanings), _MOST_MEANINGS):
            added = [n + sum(p for s, p in chosen if s == side) for side, n in enumerate(ruled)]
            if not doubts or self._fits(row, self.scorer.preview(**hand, adjust=added)):
                self.charged.update(n for n, (_, p) in zip(cells, chosen, strict=True) if p)
                return added
        raise doubts[0]

    def _repeated_items(self, kind: str, side: int, score: SideScore, ruled: int) -> dict[int, str]:
        """The points with which a cell may only note an item that is scored anyway."""
        bags, nil, contract = score.penalty_points, score.nil_points, score.contract_points
        items = {ruled: "adjust function's result"}
        if kind != "adjust":
            earned = {
                n * bonus.points: f"bonus {quoted(bonus.name)}"
                for bonus, n in zip(self.rules.bonuses, score.bonuses, strict=True)
            }
            parts = bags, nil, contract * score.is_set, *filter(None, earned)
            sums = [score.bonus_points, *map(sum, product(*((0, part) for part in parts)))]
            items |= dict.fromkeys(sums, "sum of the hand's items") | earned
            if premium := 0 if score.is_set else contract - TRICK_VALUE * score.contract:
                items |= dict.fromkeys([premium, contract], "contract")
            # The bag penalty may also be given as a count, or as its sum so far.
            forms = bags, bags // (self.rules.bag_penalty or 1), bags + self._bag_penalties[side]
            items |= {score.boston_points: "Boston", contract * score.is_set: "set", nil: "nil"}
            items |= dict.fromkeys(forms, "bag penalty")
        return items

    def _fits(self, row: CsvRow, scored: Row) -> bool:
        """Whether the row's totals give each side these points, alone or on top of its score."""
        rights = [{score.total, score.standing.points} for score in scored.sides]
        sets = (map(parse_integers, map(row.cell, columns)) for columns, _ in self.columns.totals)
        return any(all(map(set.intersection, rights, stated)) for stated in sets)

    def _unread_rulings(self, row: CsvRow) -> Iterator[FormatError]:
        """Columns that are not read, but hold points, or mark a bid that the hand does not have."""
        read = {*self.columns.rulings, *self.file.bids, *self.file.tricks}
        for column, (topic, side) in enumerate(self.columns.topics):
            if column in read or row.says_no(column):
                continue
            if speaks_of_ruling(topic):
                raise row.error(column, WHOSE)
            for name in self._bonuses_like(topic, side):
                yield row.error(column, f"and may be the bonus {quoted(name)}; head it so")
            if row.is_hand and re.search(r"nil|blind|\bbn\b", topic):
                given = self.scorer.rows[-1].bids
                bids = flattened(given if side is None else given[side :: self.rules.sides])
                bids = [bid for bid in bids if bid.is_nil or "nil" not in topic]
                if not any(bid.is_blind or not re.search("blind|double|bn", topic) for bid in bids):
                    yield row.error(column, _NO_SUCH_BID)
            elif side is not None and row.sum_of(column) < -20 and not OF_SCORE.search(topic):
                yield row.error(column, WHOSE)

    def _bonuses_like(self, topic: str, side: int | None) -> Iterator[str]:
        """The bonuses that resemble the topic, and have a column, but not for this side."""
        bonuses = self.columns.bonuses
        own = {name for column, name in bonuses.items() if self.columns.rulings[column][1] == side}
        for name in sorted(set(bonuses.values()) - own) if side is not None else ():
            if name.casefold() in topic or get_close_matches(topic.strip(), [name.casefold()]):
                yield name

    def _check_totals(self, scored: list[tuple[CsvRow, Row | None]]) -> None:
        """Each set of columns has running totals or, if that fits better, each hand's points."""
        sets, is_running = [], False
        for columns, is_certain in self.columns.totals:
            totals = [
                (row, column, hand.sides[side] if hand else None)
                for row, hand in scored
                for side, column in enumerate(columns)
                if row.cell(column) not in ("", "-")
            ]
            if not (is_certain or any(row.sum_of(column) for row, column, _ in totals)):
                continue  # They hold words, such as "won" and "lost".
            running, by_hand = (list(_wrong_totals(totals, each)) for each in (True, False))
            if len(running) <= len(by_hand) or "running" in self.file.headings[columns[0]].lower():
                is_running |= bool(by_hand) and not running
                by_hand = running
            sets.append((not is_certain, len(by_hand), by_hand, totals))
        for is_doubtful, _, wrong, totals in sorted(sets, key=lambda each: each[:2]):
            # Beside better totals, a column of points that is mostly wrong holds something else.
            if not (is_doubtful and self.totals and 2 * len(wrong) > len(totals)):
                self.totals, self.wrong = self.totals + totals, sorted(self.wrong + wrong)
        # Only totals that plainly run on can show that no hand or ruling is missing.
        if is_running and self.totals and not self.wrong:
            self.confirmed_until = max(row.number for row, _, _ in self.totals)


def _wrong_totals(totals: list[_Total], is_running: bool) -> Iterator[_Fault]:
    """Each wrong total. A mistake that is carried forward counts once."""
    carried: dict[int, int] = {}
    for row, column, score in totals:
        stated = row.numbers(column, row.cell(column), "a whole number")
        right, working = 0, "no hand has been played"
        if score is not None:
            right, working = score.total, f"the hand scores {score}"
            if is_running or not row.is_hand:
                right = score.standing.points
                working += f", on top of {right - score.total}"
        if right not in stated and right + carried.get(column, 0) not in stated:
            carried[column] = (stated[-1] - right) * is_running
            problem = f"the total is {right}, not {stated[-1]}: {working}"
            yield row.number, column, problem, row.place(column)


def _in_sheet_terms(error: IllegalActionError, columns: Columns, rules: Rules) -> str:
    message = str(error).replace("give None for its bids", "leave its bids empty")
    for bonus in rules.bonuses:
        heading = quoted(f"{(columns.teams or columns.players)[1]} {bonus_heading(bonus.name)}")
        fix = f"give each side a column for how often it earned it, such as {heading}"
        message = message.replace(SAY_HOW_OFTEN.format(quoted(bonus.name)), fix)
    message = message.replace(AS_PAIRS, "by player, in the bids' order, as in nil+4 and 0+5")
    names = (columns.players or columns.teams * 2) if message.startswith("seat") else columns.teams
    found = re.match(r"(?:seat|side) (\d)", message)
    return quoted(names[int(found[1])]) + message[found.end() :] if found and names else message
