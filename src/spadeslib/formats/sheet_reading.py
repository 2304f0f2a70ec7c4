"""Scoring the rows of a CSV score sheet, and checking their totals.

A file can often be read in more than one way: who partners whom, whether a penalty is charged, and
what ``00`` means. The likeliest reading is kept, unless another has fewer wrong totals.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, product
from typing import Any, Literal, NamedTuple, TypeAlias

import attrs

from ..display.reports import OneLine, Page, PrintableReport
from ..display.text import score_pad, side_name
from ..errors import FormatError, IllegalActionError
from ..game.adjust_functions import AdjustFunction, adjust_name, as_adjust_function, ask_adjust
from ..game.score_sheet import Row, ScoreSheet, SideScore
from ..game.scoring import Scorer
from ..game.tallies import Bids, Tricks
from ..support.arguments import counted, listed, quoted
from ..support.json_data import to_plain_dict
from ..values.bids import DOUBLE_NIL, BidLike, find_bid
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules
from .files import FileLike, decode_text, error_location, file_contents, file_name, parse_integers
from .sheet_columns import IN_PLAY, Columns, Line, find_table
from .sheet_rows import CsvRow, doubtful_quotes, sort_rows

__all__ = ["SheetCheck", "check_sheet", "load_sheet"]

MOST_BYTES = 10_000_000

# Which cells of rulings are scored. Many tables use them only to note what the rules score anyway.
_Charging: TypeAlias = Literal["unless_repeated", "none", "all"]
_Fault: TypeAlias = tuple[str, str]
"""What is wrong, and where."""
_Ruling: TypeAlias = tuple[str, int, int, int]
"""A cell's kind, side, column and number."""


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
    notes: tuple[str, ...] = ()
    """What was read in a way that the user should confirm, and each gap in the hands' numbers."""
    reading: str = ""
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

    A file that cannot be scored at all raises :class:`FormatError`. ``adjust`` is a rule of your
    own, as :func:`play_out` takes it. Its game has the bids, tricks and sheet, but no cards.
    """
    rules, adjust = as_rules(rules), as_adjust_function(adjust)
    with file_contents(path, MOST_BYTES) as data:
        return _check_text(decode_text(data, "score sheet", MOST_BYTES), rules, adjust)


def _check_text(text: str, rules: Rules, adjust: AdjustFunction | None) -> SheetCheck:
    layouts, lines, delimiter = find_table(text, rules)
    quotes = list(doubtful_quotes(text, lines, delimiter, layouts[0], rules.hand_size))
    try:
        best = _best_reading(lines, layouts, rules, adjust)
    except FormatError:
        if not quotes:
            raise
    else:
        quotes = [row for row in quotes if row >= best.is_whole_until]
    if quotes:
        problem = 'a quote is not closed, so it hides a hand; remove the stray "'
        raise FormatError(problem, f"row {quotes[0]}")
    return best.report()


def _best_reading(
    lines: list[Line], layouts: list[Columns], rules: Rules, adjust: AdjustFunction | None
) -> _Reading:
    columns = layouts[0]
    rows, notes = sort_rows(lines, columns, rules.hand_size)
    chargings: list[_Charging] = ["unless_repeated"]
    if columns.rulings:
        # A sheet by player may use these columns for any figures that its totals leave out.
        chargings += ["all"] if columns.teams else ["none", "all"]
    bids = {part for row in rows for column in chain(*columns.bids) for part in row.parts(column)}
    is_padded = any(re.fullmatch("0[1-9]", bid) for bid in bids)  # Then 00 is likely to be 0.
    zeros: list[BidLike] = [0, DOUBLE_NIL] if is_padded else [DOUBLE_NIL, 0]

    readings, errors = list[_Reading](), list[FormatError]()
    for layout, charging, zero in product(layouts, chargings, zeros[: 1 + ("00" in bids)]):
        try:
            reading = _Reading(rows, notes, layout, rules, charging, zero, adjust)
        except FormatError as error:
            errors.append(error)
            continue
        # Only totals can speak for any reading but the first.
        if reading.totals_checked or not (readings or errors):
            readings.append(reading)
            if not reading.mistakes:
                break
    if not readings:
        raise errors[0]
    return min(readings, key=lambda reading: reading.mistakes)


class _Total(NamedTuple):
    """A total that the file states, and its side's score in the latest hand."""

    row: CsvRow
    column: int
    score: SideScore | None


class _Reading:
    """The rows, scored and checked in one of the ways in which they can be read."""

    def __init__(
        self,
        rows: list[CsvRow],
        notes: list[str],
        columns: Columns,
        rules: Rules,
        charging: _Charging,
        double_zero: BidLike,
        adjust: AdjustFunction | None,
    ) -> None:
        self.columns = columns._replace(rulings={}) if charging == "none" else columns
        self.rows, self.notes, self.rules = rows, notes[:], rules
        self.charging, self.double_zero, self.adjust = charging, double_zero, adjust
        self.scorer, self._bag_penalties = Scorer(ScoreSheet(rules)), [0] * rules.sides
        self.charged, self.checked = set[int](), set[int]()
        self.totals_checked = 0
        # The last row at which the hands' numbers or the totals show that no hand is missing.
        self.is_whole_until = 0

        scored, late, last_row = list[tuple[CsvRow, Row | None]](), list[int](), 0
        for row in rows:
            last_row = last_row if self.scorer.is_over else row.number
            if row.is_hand and self.scorer.is_over:
                late.append(row.number)
            elif not late:
                self._add_row(row)
                scored.append((row, self.scorer.rows[-1] if self.scorer.rows else None))
        if columns.hand is not None:
            self._check_numbering([row for row, _ in scored if row.is_hand], columns.hand)
        wrong = self._check_totals(scored)
        self.faults, self.mistakes = wrong[:1], len(wrong) + bool(late)
        if late:
            more = counted(len(late), "more hand")
            problem = f"the game ended in row {last_row}, but the sheet has {more}"
            self.faults.append((problem, f"row {late[0]}"))

    def report(self) -> SheetCheck:
        """What this reading found."""
        columns, headings = self.columns, dict(enumerate(self.columns.headings))
        filled = {column for row in self.rows for column, cell in enumerate(row.cells) if cell}
        read = {*chain(*columns.bids, *columns.tricks), columns.hand, columns.time}
        unread = sorted(filled.difference(read, self.checked, columns.rulings))
        names = columns.players or columns.teams
        sides = " against ".join(side_name(self.rules, n, names) for n in range(self.rules.sides))
        charged, checked = (
            ", ".join(quoted(headings[column]) for column in sorted(each)) or "nothing"
            for each in (self.charged, self.checked)
        )
        added = f" Added {adjust_name(self.adjust)}, which saw no cards." if self.adjust else ""
        return SheetCheck(
            sheet=self.scorer.sheet(),
            names=tuple(names),
            totals_checked=self.totals_checked,
            ignored_columns=tuple(headings.get(n) or f"column {n + 1}" for n in unread),
            notes=tuple(self.notes),
            reading=f"Read as {sides}. Charged {charged}.{added} Checked {checked}.",
            faults=tuple(self.faults),
        )

    def _add_row(self, row: CsvRow) -> None:
        """Score the row's hand with its rulings, and end the game if a side concedes in it."""
        rulings, concessions = list[_Ruling](), []
        for column, cell in enumerate(row.cells):
            kind, side = self.columns.rulings.get(column, ("", 0))
            if not kind or row.says_no(column):
                continue
            if kind == "conceded":
                concessions.append((column, side))
            elif not (numbers := parse_integers(cell)):
                self._skip(row, column, "is not a whole number")
            elif row.is_hand:
                rulings.append((kind, side, column, numbers[-1]))
                if len(numbers) > 1:  # 1.000 may also be 1.
                    self.notes.append(row.note(column, f"is read as {numbers[-1]}"))
            else:
                self._skip(row, column, "is in a row with no hand")
        if self.columns.time is not None:
            self._read_time(row, self.columns.time)
        if row.is_hand:
            self._add_hand(row, rulings)
        for column, side in concessions:
            if not row.says_yes(column):
                self._skip(row, column, "is not 'yes'")
            elif self.scorer.is_over:
                self._skip(row, column, "comes after the game's end")
            else:
                self.scorer.concede(side)
                self.charged.add(column)

    def _read_time(self, row: CsvRow, column: int) -> None:
        """Call time if the row says so: in its hand, or else after the hands above it."""
        is_in_play = row.cell(column).lower() == IN_PLAY
        if is_in_play or row.says_yes(column):
            with suppress(IllegalActionError):  # Later rows may repeat the call.
                self.scorer.call_time(len(self.scorer.rows) + (row.is_hand or is_in_play))
        elif not row.says_no(column):
            self.notes.append(row.note(column, "is not 'yes', so time is not called"))

    def _add_hand(self, row: CsvRow, rulings: list[_Ruling]) -> None:
        columns, scorer, sides = self.columns, self.scorer, self.rules.sides
        has_bids = any(map(row.cell, chain(*columns.bids)))
        bids = tricks = None
        if has_bids or scorer.rows or self.rules.first_hand != "bids_itself":
            bids = [self._bid(row, *at) for at in self._tally(row, columns.bids)]
        may_be_thrown_in = has_bids and self.rules.min_table_bid
        if not (may_be_thrown_in and all(map(row.says_no, chain(*columns.tricks)))):
            cells = self._tally(row, columns.tricks)
            tricks = [_numbers(row, *at, "a number of tricks")[0] for at in cells]
        try:
            scored = scorer.check_and_add(bids, tricks, **self._charge(row, rulings, bids, tricks))
        except IllegalActionError as error:
            raise FormatError(_in_sheet_terms(error, columns), f"row {row.number}") from None
        for side, score in enumerate(scored.sides):
            self._bag_penalties[side] -= score.penalty_points
            _check_sum(row, columns.bids, side, score.contract)
            if tricks:
                _check_sum(row, columns.tricks, side, sum(scored.tricks_won[side::sides]))

    def _charge(
        self, row: CsvRow, rulings: list[_Ruling], bids: Bids, tricks: Tricks
    ) -> dict[str, list[int]]:
        """The hand's rulings as the keywords of ``score_hand``."""
        sides = self.rules.sides
        ruled = (0,) * sides
        if self.adjust is not None:
            ruled = ask_adjust(self.scorer.unscored(bids, tricks), self.adjust)[:sides]
        moved, adjust = {"forfeit_tricks": [0] * sides, "award_tricks": [0] * sides}, list(ruled)
        # Tricks come first, as they decide whether a penalty only repeats a set.
        for kind, side, column, number in sorted(rulings, key=lambda each: each[0] not in moved):
            points, item = -abs(number) if kind == "penalty" else number, None
            if kind not in moved and self.charging == "unless_repeated":
                if points == ruled[side] != 0:
                    item = "adjust function's result"
                elif kind != "adjust":
                    score = self.scorer.preview(bids, tricks, **moved).sides[side]
                    item = self._repeated_item(kind, side, abs(number), score)
            if item:
                remark = f"is taken as a note of the {item}, which counts once"
                self.notes.append(row.note(column, remark))
                continue
            self.charged.add(column)
            if kind in moved:
                moved[kind][side] += abs(number)
            else:
                adjust[side] += points
        return moved | {"adjust": adjust}

    def _tally(self, row: CsvRow, groups: list[list[int]]) -> list[tuple[int, str]]:
        """The column and text of each seat's figure, or else of each side's."""
        group = next((each for each in groups if any(map(row.cell, each))), groups[-1])
        pairs = list(map(row.parts, group))
        if len(group) == self.rules.seats or max(map(len, pairs)) != 2:
            return [(column, row.cell(column)) for column in group]
        for column, pair in zip(group, pairs, strict=True):
            if len(pair) != 2:
                problem = (
                    "the other team's cell gives each partner, as in 3+4, so this one must too"
                )
                raise FormatError(problem, row.place(column))
        return [(group[side], pairs[side][partner]) for partner in (0, 1) for side in (0, 1)]

    def _bid(self, row: CsvRow, column: int, text: str) -> BidLike:
        if text == "00":
            self.notes.append(f"{row.place(column)}: '00' is read as {self.double_zero}")
            return self.double_zero
        wanted = "a bid: a number, 'nil', 'double nil', 'zero' or 'blind 6'"
        return find_bid(text) or _numbers(row, column, text, wanted)[0]

    def _repeated_item(self, kind: str, side: int, points: int, score: SideScore) -> str | None:
        """The item of the hand's score that a cell only repeats, if there is one."""
        if kind == "bonus":
            return {score.boston_points: "Boston", score.nil_points: "nil"}.get(points)
        charged, each = -score.penalty_points, self.rules.bag_penalty
        if points in (charged, self._bag_penalties[side] + charged, charged / (each or 1)):
            return "bag penalty"
        return {-score.nil_points: "failed nil", -score.contract_points: "set"}.get(points)

    def _skip(self, row: CsvRow, column: int, why: str) -> None:
        """Refuse a ruling or, as a sheet by player may keep remarks there, note it."""
        if self.columns.teams:
            raise FormatError(f"{quoted(row.cell(column))} {why}", row.place(column))
        self.notes.append(row.note(column, f"{why}, so it is not scored"))

    def _check_numbering(self, hands: list[CsvRow], column: int) -> None:
        """Note skipped hand numbers. Refuse hands out of order, as scoring depends on the order."""
        last, expected = None, 1
        for count, row in enumerate(hands, 1):
            for number in parse_integers(row.cell(column))[-1:]:
                if last is not None and number <= last:
                    problem = (
                        f"hand {number} follows hand {last}; put the hands in the order played"
                    )
                    raise FormatError(problem, row.place(column))
                if number > expected:
                    gap = f"this is hand {number}, but there is no hand {expected}"
                    self.notes.append(f"{row.place(column)}: {gap}")
                self.is_whole_until = row.number if number == count else self.is_whole_until
                last = expected = number
            expected += 1

    def _check_totals(self, scored: list[tuple[CsvRow, Row | None]]) -> list[_Fault]:
        """The wrong totals. Each set of columns is running or, if that fits better, by hand."""
        sets = []
        for columns, is_certain in self.columns.totals:
            totals = [
                _Total(row, column, hand.sides[side] if hand else None)
                for row, hand in scored
                for side, column in enumerate(columns)
                if row.cell(column)
            ]
            if not is_certain:
                totals = self._numbers_among(totals)
            running = list(_wrong_totals(totals, True))
            # One fault more than the running totals have is enough to rule out totals by hand.
            by_hand = list(islice(_wrong_totals(totals, False), len(running) + 1))
            if by_hand and not running:
                self.is_whole_until = max(self.is_whole_until, totals[-1].row.number)
            sets.append((is_certain, min(running, by_hand, key=len), totals))
        faults = []
        for is_certain, wrong, totals in sorted(sets, key=lambda each: (not each[0], len(each[1]))):
            # Beside better totals, a column of points that is mostly wrong holds something else.
            if is_certain or not self.checked or 2 * len(wrong) <= len(totals):
                self.checked |= {total.column for total in totals}
                self.totals_checked += len(totals)
                faults += wrong
        return [fault for _, fault in sorted(faults, key=lambda each: each[0])]

    def _numbers_among(self, totals: list[_Total]) -> list[_Total]:
        """Those that are numbers. The others are noted, unless the columns have no numbers."""
        numbers, notes = [], []
        for total in totals:
            if parse_integers(total.row.cell(total.column)):
                numbers.append(total)
            else:
                notes.append(total.row.note(total.column, "is not a whole number, so not checked"))
        self.notes += notes if numbers else []
        return numbers


def _check_sum(row: CsvRow, groups: list[list[int]], side: int, right: int) -> None:
    """Where a sheet has columns for both players and teams, they must agree."""
    for team_columns in groups[1:]:
        stated = parse_integers(row.cell(team_columns[side]))
        if stated and right not in stated:
            problem = f"the players' cells add up to {right}, not {stated[-1]}"
            raise FormatError(problem, row.place(team_columns[side]))


def _wrong_totals(totals: list[_Total], is_running: bool) -> Iterator[tuple[int, _Fault]]:
    """The row and fault of each wrong total. A mistake that is carried forward counts once."""
    carried: dict[int, int] = {}
    for row, column, score in totals:
        stated = _numbers(row, column, row.cell(column), "a whole number")
        right, working = 0, "no hand has been played"
        if score is not None:
            right, working = score.total, f"the hand scores {score}"
            if is_running or not row.is_hand:
                right = score.standing.points
                working += f", on top of {right - score.total}"
        if right not in stated and right + carried.get(column, 0) not in stated:
            carried[column] = (stated[-1] - right) * is_running
            problem = f"the total is {right}, not {stated[-1]}: {working}"
            yield row.number, (problem, row.place(column))


def _numbers(row: CsvRow, column: int, text: str, wanted: str) -> list[int]:
    """Each number that the text in a cell may mean. ``wanted`` names it in the error."""
    if readings := parse_integers(text):
        return readings
    found = f"holds {quoted(row.cell(column))}" if row.cell(column) else "is empty"
    raise FormatError(f"the cell {found}, and needs {wanted}", row.place(column))


def _in_sheet_terms(error: IllegalActionError, columns: Columns) -> str:
    message = str(error).replace("give None for its bids", "leave its bids empty")
    message = message.replace("by seat", "in a column for each player")
    for kind, names in ("seat", columns.players), ("side", columns.teams):
        for number, name in enumerate(names):
            if message.startswith(f"{kind} {number} "):
                return message.replace(f"{kind} {number}", quoted(name), 1)
    return message
