"""The rows of a score sheet: reading their cells, and telling which of them are hands."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, product, starmap
from operator import add
from typing import NamedTuple

from ..errors import FormatError
from ..support.arguments import quoted
from ..values.bids import find_bid
from .files import normalise_text, parse_integers
from .sheet_columns import Columns, Line

_SUMS_LABEL = re.compile(r"(grand |sub-? ?)?(total|sum)s? ?:?", re.IGNORECASE)
_AVERAGES_LABEL = re.compile(r"(averages?|avgs?)\b.*|(mean|median)s? ?:?", re.IGNORECASE)
_NO = ("-", "n", "no", "none", "false")
_YES = ("yes", "y", "x", "true")


class CsvRow(NamedTuple):
    """A row of the file, with its text normalised."""

    number: int
    cells: list[str]
    headings: list[str]
    is_hand: bool = False

    def cell(self, column: int) -> str:
        """The cell's text, which is empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    def parts(self, column: int) -> list[str]:
        """The two partners' figures in a cell such as ``3+4``, or else its text alone."""
        parts = re.split(r"(?<=\w) ?\+ ?", self.cell(column))
        return parts if len(parts) == 1 or all(map(_is_figure, parts)) else [self.cell(column)]

    def sum_of(self, column: int) -> int:
        """The sum of the numbers in the cell."""
        return sum((parse_integers(part) or [0])[0] for part in self.parts(column))

    def is_blank(self, column: int) -> bool:
        """Whether the cell is empty or zero."""
        return not self.cell(column) or set(parse_integers(self.cell(column))) == {0}

    def says_no(self, column: int) -> bool:
        """Whether the cell is blank, or has a word for nothing."""
        return self.is_blank(column) or self.cell(column).lower() in _NO

    def says_yes(self, column: int) -> bool:
        """Whether the cell is 1, or has a word for yes."""
        return self.sum_of(column) == 1 or self.cell(column).lower() in _YES

    def place(self, column: int) -> str:
        """The cell, as a message names it."""
        heading = "".join(self.headings[column : column + 1])
        return f"row {self.number}, column {quoted(heading or column + 1)}"

    def note(self, column: int, remark: str) -> str:
        """A remark on the cell's text."""
        return f"{self.place(column)}: {quoted(self.cell(column))} {remark}"

    def without(self, columns: set[int]) -> "CsvRow":
        """The row with these cells emptied."""
        return self._replace(cells=["" if n in columns else c for n, c in enumerate(self.cells)])


def sort_rows(lines: list[Line], columns: Columns, size: int) -> tuple[list[CsvRow], list[str]]:
    """The rows below the header, with the hands marked; and notes on their labels.

    Averages are left out, and so are the figures that formulas show for hands not yet played.
    """
    header, *rows = (CsvRow(n, [*map(normalise_text, row)], columns.headings) for n, row in lines)
    rows = [row for row in rows if any(row.cells) and row.cells != header.cells]
    tallies, counts = [*chain(*columns.bids, *columns.tricks)], [*chain(*columns.tricks)]
    totals = {column for each in columns.totals for column in each.columns}
    summed = {column for column, (kind, _) in columns.rulings.items() if kind != "conceded"}
    labels = _label_column(rows, columns, {*tallies, *totals})
    last_played = max(
        (row.number for row in rows if not all(map(row.is_blank, tallies))), default=0
    )

    kept, notes, hands = [], [], 0
    bid_sums, sums = [0] * (len(tallies) - len(counts)), [0] * len(counts)
    for row in rows:
        label, tricks = "" if labels is None else row.cell(labels), list(map(row.sum_of, counts))
        has_figures = any(map(row.cell, tallies))
        says_sums = any(map(_SUMS_LABEL.fullmatch, row.cells))
        is_labelled = bool(label) and labels == columns.hand
        if labels is not None and _AVERAGES_LABEL.fullmatch(label):
            notes.append(row.note(labels, "is not a hand, so the row is not read"))
        elif (
            (is_labelled and _SUMS_LABEL.fullmatch(label))
            or (
                tricks == sums and any(sum(map(row.sum_of, each)) > size for each in columns.tricks)
            )
            or (says_sums and not has_figures)
        ):
            kept.append(row.without(summed))
        elif row.number > last_played:
            # Where the bids are zeros, a formula may even have scored four nils.
            kept.append(row.without({n for n in totals if has_figures or row.is_blank(n)}))
        elif has_figures and says_sums and tricks == sums and not is_labelled:
            problem = "this may be a hand or a row of sums; remove the row, or its label"
            raise FormatError(problem, f"row {row.number}")
        else:
            bids = list(map(row.sum_of, chain(*columns.bids)))
            if has_figures and hands > 1 and (bids, tricks) == (bid_sums, sums):
                notes.append(f"row {row.number}: it may be a row of sums, but is scored as a hand")
            kept.append(row._replace(is_hand=has_figures))
            hands += has_figures
            bid_sums, sums = list(map(add, bid_sums, bids)), list(map(add, sums, tricks))
            words = [n for n, cell in enumerate(row.cells) if _AVERAGES_LABEL.fullmatch(cell)]
            if labels is not None and label:
                words = [labels] if re.fullmatch(r"\D+", label) else []
            if has_figures and words:
                notes.append(row.note(words[0], "is a word, but the row is scored as a hand"))
    return kept, notes


def doubtful_quotes(
    text: str, lines: list[Line], delimiter: str, columns: Columns, size: int
) -> Iterator[int]:
    """The rows that would hold more hands if their quotes were only text, such as ditto marks."""
    groups = list(product(columns.bids, columns.tricks))
    is_valid = '"' not in text or _is_valid_csv(text, delimiter)
    tallies, needed = [*chain(*columns.bids, *columns.tricks)], sum(map(len, groups[-1]))

    def is_hand(cells: list[str]) -> bool:
        row = CsvRow(0, [normalise_text(cell).strip('"') for cell in cells], [])
        return any(
            all(_is_figure(part) for n in (*bids, *tricks) for part in row.parts(n))
            and sum(map(row.sum_of, tricks)) == size
            for bids, tricks in groups
        )

    def is_stray(column: int, cell: str) -> bool:
        """Whether a quote over several lines is more likely a mistake than a note."""
        parts = re.split(f"[\n{delimiter}]", cell)
        is_ditto = parts[0].strip() == parts[-1].strip() == ""
        return "\n" in cell and (is_ditto or '"' in cell or min(tallies) < column < max(tallies))

    for number, cells in lines:
        if any("\n" in cell or delimiter in cell for cell in cells):
            as_text = [line.split(delimiter) for line in delimiter.join(cells).split("\n")]
            is_misshapen = number == lines[0].number or len(cells) > len(lines[0].cells)
            # After a stray quote a hand may lie in any columns, so only its figures are counted.
            has_stray = not is_valid or is_misshapen or any(starmap(is_stray, enumerate(cells)))
            read = min(_count_figures(cells), needed) if is_misshapen else _count_figures(cells)
            unread = _count_figures(chain(*as_text)) - read * (number > lines[0].number)
            is_broken = has_stray and len(as_text) > 1 and unread >= needed - 1
            if is_broken or sum(map(is_hand, as_text)) > is_hand(cells):
                yield number


def _label_column(rows: list[CsvRow], columns: Columns, read: set[int]) -> int | None:
    """The hand column or else the first, if that has no heading or has numbers."""
    has_labels = 0 not in read and (not columns.headings[0] or any(row.sum_of(0) for row in rows))
    return 0 if columns.hand is None and has_labels else columns.hand


def _is_valid_csv(text: str, delimiter: str) -> bool:
    """Whether every quote is closed, at the end of its cell."""
    try:
        list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _is_figure(text: str) -> bool:
    return bool(parse_integers(text) or find_bid(text))


def _count_figures(cells: Iterable[str]) -> int:
    return sum(_is_figure(normalise_text(cell).strip('"')) for cell in cells)
