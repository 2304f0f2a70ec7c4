"""Scoring the rows of a CSV score sheet, with their rulings, and checking their totals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

import attrs

from ..display.reports import Page, PrintableReport
from ..display.text import score_pad
from ..errors import FormatError, IllegalActionError
from ..game.score_sheet import Row, ScoreSheet, SideScore
from ..game.scoring import Scorer
from ..support.arguments import counted, listed, quoted
from ..support.json_data import to_plain_dict
from ..values.bids import BidLike, find_bid
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules
from .files import FileLike, decode_text, error_location, file_contents, file_name, parse_integers
from .sheet_columns import Columns, RulingColumn, find_table

__all__ = ["SheetCheck", "check_sheet", "load_sheet"]

MOST_BYTES = 10_000_000

_SUMS_LABEL = re.compile(r"(grand |sub-? ?)?(total|sum)s? ?:?", re.IGNORECASE)
_NOTHING = ("", "-", "0", "no", "none", "false")
_YES = ("yes", "y", "x", "true", "1")
_Reading: TypeAlias = Literal["without_repeats", "not_read", "as_written"]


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
    """Each gap in the hands' numbers and each ruling left unscored, which are not problems."""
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
        return to_plain_dict(self, keys)

    def _page(self) -> Page:
        remarks = [f"Wrong at {problem}." for problem in self.problems]
        if not self.totals_checked:
            remarks.append("The file states no totals to check.")
        elif self.ok:
            remarks.append(f"Checked {counted(self.totals_checked, 'total')}: all correct.")
        remarks += [f"Note at {note}." for note in self.notes]
        if self.ignored_columns:
            remarks.append(f"Not read: {listed(map(quoted, self.ignored_columns), 'and')}.")
        return Page([*score_pad(self.sheet, self.names).parts, *remarks])

    def __repr__(self) -> str:
        found = counted(len(self._faults), "problem")
        return f"<SheetCheck: {counted(len(self.sheet.rows), 'hand')}, {found}>"


def load_sheet(path: FileLike, rules: RulesLike) -> ScoreSheet:
    """Score a CSV file of bids and tricks, one hand a row.

    Each player in seating order, or each team, has the columns ``NAME bid`` and ``NAME tricks``.
    Columns ``ANYTHING total``, one a side, are checked. A wrong total, or a row after the game's
    end, raises :class:`FormatError`; :func:`check_sheet` reports those instead.
    """
    check = check_sheet(path, rules)
    if not check.ok:
        with error_location(file_name(path)):
            raise FormatError(*check._faults[0])  # noqa: SLF001 - of this module
    return check.sheet


def check_sheet(path: FileLike, rules: RulesLike) -> SheetCheck:
    """Score a CSV file as :func:`load_sheet` does, and report on its totals.

    A file that cannot be scored at all raises :class:`FormatError`.
    """
    rules = as_rules(rules)
    with file_contents(path, MOST_BYTES) as data:
        return _check_text(decode_text(data, "score sheet", MOST_BYTES), rules)


class _CsvRow(NamedTuple):
    """A row of the file."""

    number: int
    cells: list[str]
    columns: Columns
    is_sums: bool = False

    def cell(self, column: int) -> str:
        """The cell's text, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    def place(self, column: int) -> str:
        """The cell, as a message names it."""
        return f"row {self.number}, column {quoted(self.columns.headings[column])}"

    def is_hand(self) -> bool:
        """Whether the row has bids or tricks of its own."""
        columns = chain(*self.columns.bids, *self.columns.tricks)
        return not self.is_sums and any(map(self.cell, columns))

    def numbers(self, column: int, wanted: str) -> list[int]:
        """Each number that the cell may mean. ``wanted`` names it in the error."""
        text = self.cell(column)
        if readings := parse_integers(text):
            return readings
        found = f"holds {quoted(text)}" if text else "is empty"
        raise FormatError(f"the cell {found}, and needs {wanted}", self.place(column))

    def bid(self, column: int) -> BidLike:
        """The bid in the cell."""
        wanted = "a bid: a number, 'nil', 'double nil', 'zero' or 'blind 6'"
        return find_bid(self.cell(column)) or self.numbers(column, wanted)[0]

    def filled(self, groups: list[list[int]]) -> list[int]:
        """The columns by seat or those by side: the first in which the row has anything."""
        return next((group for group in groups if any(map(self.cell, group))), groups[-1])

    def check_team_cells(self, row: Row) -> None:
        """Refuse a team's bid or tricks that are not the sum of its players'."""
        sides = len(row.sides)
        contracts = [side.contract for side in row.sides]
        tricks = [sum(row.tricks_won[side::sides]) for side in range(sides)]
        for groups, sums in (self.columns.bids, contracts), (self.columns.tricks, tricks):
            for column, right in zip(groups[1], sums, strict=True) if groups[1:] else ():
                stated = parse_integers(self.cell(column))
                if stated and right not in stated:
                    problem = f"the players' cells add up to {right}, not {stated[-1]}"
                    raise FormatError(problem, self.place(column))


class _Rulings:
    """Reads the rulings of one row after another, and keeps notes on cells that do not score.

    Many tables use a ``penalty`` or ``bonus`` column to note what the rules score anyway.
    """

    def __init__(self, columns: list[RulingColumn], reading: _Reading, scorer: Scorer) -> None:
        self.columns = [] if reading == "not_read" else columns
        self.notes: list[str] = []
        self._reading, self._scorer = reading, scorer
        self._bag_penalties = [0] * scorer.rules.sides

    def add_hand(self, entry: _CsvRow, bids: list[BidLike] | None, tricks: list[int]) -> None:
        """Score the hand with the row's rulings."""
        sides = self._scorer.rules.sides
        adjust, forfeits = [0] * sides, [0] * sides
        for ruling, count in self._numbers(entry, ("forfeit",)):
            forfeits[ruling.side] += abs(count)
        for ruling, points in self._numbers(entry, ("penalty", "bonus", "adjust")):
            if ruling.kind != "adjust" and self._reading == "without_repeats":
                score = self._scorer.preview(bids, tricks, forfeits).sides[ruling.side]
                if item := self._repeated_item(ruling, abs(points), score):
                    self._note(
                        entry, ruling, f"is taken as a note of the {item}, which counts once"
                    )
                    continue
            adjust[ruling.side] += -abs(points) if ruling.kind == "penalty" else points
        row = self._scorer.check_and_add(bids, tricks, adjust, forfeits)
        for side, score in enumerate(row.sides):
            self._bag_penalties[side] -= score.penalty_points

    def pass_over(self, entry: _CsvRow) -> None:
        """Report the rulings in a row that has no hand for them."""
        for ruling, _ in self._numbers(entry, ("penalty", "bonus", "adjust", "forfeit")):
            self._skip(entry, ruling, "is in a row with no hand")

    def concede(self, entry: _CsvRow) -> None:
        """End the game if the row says that a side conceded."""
        for ruling in self._filled(entry, ("conceded",)):
            if entry.cell(ruling.column).lower() not in _YES:
                self._skip(entry, ruling, "is not 'yes'")
            elif self._scorer.is_over:
                self._skip(entry, ruling, "comes after the game's end")
            else:
                self._scorer.concede(ruling.side)

    def _filled(self, entry: _CsvRow, kinds: Sequence[str]) -> Iterator[RulingColumn]:
        for ruling in self.columns:
            if ruling.kind in kinds and entry.cell(ruling.column).lower() not in _NOTHING:
                yield ruling

    def _numbers(self, entry: _CsvRow, kinds: Sequence[str]) -> Iterator[tuple[RulingColumn, int]]:
        for ruling in self._filled(entry, kinds):
            readings = parse_integers(entry.cell(ruling.column))
            if not readings:
                self._skip(entry, ruling, "is not a whole number")
            elif readings[-1]:
                yield ruling, readings[-1]

    def _repeated_item(self, ruling: RulingColumn, points: int, score: SideScore) -> str | None:
        """The item of the hand's score that a cell only repeats, if there is one."""
        if ruling.kind == "bonus":
            return {score.boston_points: "Boston", score.nil_points: "nil"}.get(points)
        charged, each = -score.penalty_points, self._scorer.rules.bag_penalty
        if points in (charged, self._bag_penalties[ruling.side] + charged, charged / (each or 1)):
            return "bag penalty"
        return {-score.nil_points: "failed nil", -score.contract_points: "set"}.get(points)

    def _skip(self, entry: _CsvRow, ruling: RulingColumn, why: str) -> None:
        """Refuse the cell or, as a sheet by player may keep remarks there, note it."""
        if entry.columns.teams:
            cell = quoted(entry.cell(ruling.column))
            raise FormatError(f"{cell} {why}", entry.place(ruling.column))
        self._note(entry, ruling, f"{why}, so it is not scored")

    def _note(self, entry: _CsvRow, ruling: RulingColumn, remark: str) -> None:
        cell = quoted(entry.cell(ruling.column))
        self.notes.append(f"{entry.place(ruling.column)}: {cell} {remark}")


class _Total(NamedTuple):
    """A total that the file states, and the last hand before it."""

    entry: _CsvRow
    side: int
    row: Row | None

    def fault(self, running: bool) -> tuple[str, str] | None:
        column = self.entry.columns.totals[self.side]
        stated = self.entry.numbers(column, "a whole number")
        right, working = 0, "no hand has been played"
        if self.row is not None:
            score = self.row.sides[self.side]
            right, working = score.total, f"the hand scores {score}"
            if running or not self.entry.is_hand():
                right = score.standing.points
                working += f", on top of {right - score.total}"
        if right in stated:
            return None
        return f"the total is {right}, not {stated[-1]}: {working}", self.entry.place(column)


def _check_text(text: str, rules: Rules) -> SheetCheck:
    """Score the sheet. Where its rulings can be read in several ways, its totals decide."""
    columns, lines = find_table(text, rules)
    entries = [_CsvRow(n, cells, columns) for n, cells in lines if any(cells)]
    entries = [entry for entry in entries if entry.cells != columns.headings]
    entries = list(_mark_sum_rows(entries, columns))
    readings: list[_Reading] = ["without_repeats"]
    if columns.rulings:
        # A sheet by player may use these columns for any figures that its totals leave out.
        readings += ["as_written"] if columns.teams else ["not_read", "as_written"]
    results: list[SheetCheck | FormatError] = []
    for reading in readings:
        try:
            check = _check_entries(entries, columns, rules, reading)
        except FormatError as error:
            results.append(error)
            continue
        if check.ok and (check.totals_checked or not results):
            return check
        results.append(check)
    if isinstance(results[0], FormatError):
        raise results[0]
    return results[0]


def _check_entries(
    entries: list[_CsvRow], columns: Columns, rules: Rules, reading: _Reading
) -> SheetCheck:
    scorer = Scorer(ScoreSheet(rules))
    rulings = _Rulings(columns.rulings, reading, scorer)
    rows = scorer.rows
    totals: list[_Total] = []
    scored: list[_CsvRow] = []
    late: list[int] = []
    last_row = 0
    for entry in entries:
        last_row = last_row if scorer.is_over else entry.number
        if entry.is_hand() and scorer.is_over:
            late.append(entry.number)
        elif entry.is_hand():
            _add_hand(entry, rulings, may_be_unbid=rules.first_hand == "bids_itself" and not rows)
            entry.check_team_cells(rows[-1])
            scored.append(entry)
        elif not entry.is_sums and not late and not any(map(_SUMS_LABEL.fullmatch, entry.cells)):
            rulings.pass_over(entry)
        if not late:
            rulings.concede(entry)
            stated = (side for side, column in enumerate(columns.totals) if entry.cell(column))
            totals += [_Total(entry, side, rows[-1] if rows else None) for side in stated]

    gaps = tuple(_find_gaps(scored, columns.hand))
    faults = _first_wrong_total(totals)
    if late:
        ended = f"the game ended in row {last_row}"
        faults.append(
            (f"{ended}, but the sheet has {counted(len(late), 'more hand')}", f"row {late[0]}")
        )
    return SheetCheck(
        sheet=scorer.sheet(),
        names=tuple(columns.players or columns.teams),
        totals_checked=len(totals),
        ignored_columns=tuple(_ignored_columns(entries, columns._replace(rulings=rulings.columns))),
        notes=(*gaps, *rulings.notes),
        faults=tuple(faults),
    )


def _add_hand(entry: _CsvRow, rulings: _Rulings, may_be_unbid: bool) -> None:
    columns = entry.columns
    bid_columns = entry.filled(columns.bids)
    is_unbid = may_be_unbid and not any(map(entry.cell, bid_columns))
    bids = None if is_unbid else [entry.bid(column) for column in bid_columns]
    tricks = [entry.numbers(n, "a number of tricks")[0] for n in entry.filled(columns.tricks)]
    try:
        rulings.add_hand(entry, bids, tricks)
    except IllegalActionError as error:
        raise FormatError(_in_sheet_terms(error, columns), f"row {entry.number}") from None


def _mark_sum_rows(entries: list[_CsvRow], columns: Columns) -> Iterator[_CsvRow]:
    """Mark rows that are labelled as sums, or that add up the tricks of two or more hands."""
    counts = list(chain(*columns.tricks))
    hands, sums = 0, [0] * len(counts)
    for entry in entries:
        tricks = [(parse_integers(entry.cell(column)) or [0])[0] for column in counts]
        label = "" if columns.hand is None else entry.cell(columns.hand)
        is_sums = bool(_SUMS_LABEL.fullmatch(label)) or (hands > 1 and tricks == sums)
        if entry.is_hand() and not is_sums:
            if tricks == sums and not label and any(map(_SUMS_LABEL.fullmatch, entry.cells)):
                problem = "this may be a hand or a row of sums; remove the row, or its label"
                raise FormatError(problem, f"row {entry.number}")
            hands, sums = hands + 1, [a + b for a, b in zip(sums, tricks, strict=True)]
        yield entry._replace(is_sums=is_sums)


def _in_sheet_terms(error: IllegalActionError, columns: Columns) -> str:
    message = str(error).replace("give None for its bids", "leave its bids empty")
    message = message.replace("by seat", "in a column for each player")
    for kind, names in ("seat", columns.players), ("side", columns.teams):
        for number, name in enumerate(names):
            if message.startswith(f"{kind} {number} "):
                return message.replace(f"{kind} {number}", quoted(name), 1)
    return message


def _find_gaps(entries: list[_CsvRow], column: int | None) -> Iterator[str]:
    """Report skipped hand numbers. Refuse hands out of order, as scoring depends on the order."""
    if column is None:
        return
    last, expected = None, 1
    for entry in entries:
        for number in parse_integers(entry.cell(column))[-1:]:
            if last is not None and number <= last:
                problem = f"hand {number} follows hand {last}; put the hands in the order played"
                raise FormatError(problem, entry.place(column))
            if number > expected:
                gap = f"this is hand {number}, but there is no hand {expected}"
                yield f"{entry.place(column)}: {gap}"
            last = expected = number
        expected += 1


def _first_wrong_total(totals: list[_Total]) -> list[tuple[str, str]]:
    """The first wrong total. Totals are read as running, or as per hand if fewer are then wrong."""

    def faults(running: bool) -> list[tuple[str, str]]:
        return [fault for total in totals if (fault := total.fault(running))]

    as_running = faults(running=True)
    return min(as_running, faults(running=False), key=len)[:1] if as_running else []


def _ignored_columns(entries: list[_CsvRow], columns: Columns) -> Iterator[str]:
    filled = {column for entry in entries for column, cell in enumerate(entry.cells) if cell}
    rulings = (ruling.column for ruling in columns.rulings)
    read = chain(*columns.bids, *columns.tricks, columns.totals, rulings, [columns.hand])
    for column in sorted(filled.difference(read)):
        heading = columns.headings[column] if column < len(columns.headings) else ""
        yield heading or f"column {column + 1}"
