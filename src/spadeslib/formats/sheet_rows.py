"""The rows of a score sheet's file: finding the header, and telling which others are hands."""

import csv
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice, starmap
from operator import add
from typing import NamedTuple, TypeAlias

from ..errors import FormatError
from ..support.arguments import printable, quoted
from ..values.bids import find_bid
from ..values.rules import Rules
from .files import normalise_text, parse_integers
from .sheet_columns import LONGEST_HEADING, Header, as_header

Line: TypeAlias = tuple[int, list[str]]

MOST_ROWS_ABOVE, MOST_COLUMNS, _FOOTER_ROWS = 100, 20_000, 10
_SUMS = re.compile(r"(?i)(grand |sub-? ?)?(total|sum)s? ?:?")
_AVERAGES = re.compile(r"(?i)(averages?|avgs?)\b.*|(mean|median)s? ?:?")
_HAND_NUMBER = re.compile(r"\D{0,8}(\d{1,9})(?:[.,]0*|\D{0,2})")
_NO_HAND = "so this may be no hand; remove the row, or number it"
_NO, _YES = ("", "-", "n", "no", "none", "false"), ("yes", "y", "x", "true")


class CsvRow(NamedTuple):
    """A row of the file, with its number as a spreadsheet counts."""

    number: int
    cells: list[str]
    headings: list[str]
    is_hand: bool = False

    def cell(self, column: int | None) -> str:
        """The cell's text, which is empty past the row's end."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def parts(self, column: int) -> list[str]:
        """The two partners' figures in a cell such as ``3+4``, or else its text alone."""
        parts = re.split(r"(?<=\w) ?\+ ?", self.cell(column))
        return parts if len(parts) == 2 and all(map(_is_figure, parts)) else [self.cell(column)]

    def sum_of(self, column: int) -> int:
        """The sum of the numbers in the cell."""
        return sum((parse_integers(part) or [0])[0] for part in self.parts(column))

    def sums(self, groups: list[list[int]]) -> list[int]:
        """The sum of each group of cells."""
        return [sum(map(self.sum_of, columns)) for columns in groups]

    def numbers(self, column: int, text: str, wanted: str) -> list[int]:
        """Each number that some text in the cell may mean. ``wanted`` names it in the error."""
        if readings := parse_integers(text):
            return readings
        raise self.error(column, f"and needs {wanted}")

    def says_no(self, column: int) -> bool:
        """Whether the cell is empty or zero, or has a word for nothing."""
        return self.cell(column).lower() in _NO or set(parse_integers(self.cell(column))) == {0}

    def says_yes(self, column: int) -> bool:
        """Whether the cell is 1, or has a word for yes. One that says neither is refused."""
        is_yes = self.sum_of(column) == 1 or self.cell(column).lower() in _YES
        if not (is_yes or self.says_no(column)):
            raise self.error(column, "and needs 'yes' or nothing")
        return is_yes

    def place(self, column: int) -> str:
        """The cell, as a message names it."""
        heading = "".join(self.headings[column : column + 1])
        return f"row {self.number}, column {quoted(heading or column + 1)}"

    def error(self, column: int, problem: str) -> FormatError:
        """An error that says what the cell holds, and goes on with the problem."""
        found = f"holds {quoted(self.cell(column))}" if self.cell(column) else "is empty"
        return FormatError(f"the cell {found}, {problem}", self.place(column))

    def without(self, gone: Container[int]) -> "CsvRow":
        """The row as no hand, with these cells emptied."""
        cells = ["" if column in gone else cell for column, cell in enumerate(self.cells)]
        return CsvRow(self.number, cells, self.headings)


class SheetFile:
    """A file's header, and its rows with the hands marked.

    Each doubt is an error, with the row as far as which running totals must be right to lift it.
    """

    def __init__(self, text: str, rules: Rules) -> None:
        self.rules, self.notes, self.doubts = rules, list[str](), list[tuple[int, FormatError]]()
        delimiter, title, self.headings, lines = _find_header(text, rules)
        first, *rows = (CsvRow(n, [*map(normalise_text, row)], self.headings) for n, row in lines)
        footer = [row.cells for row in rows[-_FOOTER_ROWS:] if _count_figures(row.cells) < 3]
        remarks = [",".join(filter(None, cells)).casefold() for cells in title + footer]
        self.place = f"row {first.number}"
        try:
            self.header = Header(self.headings, rules, title, remarks)
        except FormatError as error:
            advice = _advice(delimiter.join(self.headings), rules)
            raise FormatError(f"{error}. {advice}", self.place) from None
        self._columns = columns = self.header.layouts[0]
        self.bids, self.tricks = [*chain(*columns.bids)], [*chain(*columns.tricks)]
        self._totals = [column for each, _ in columns.totals for column in each]
        self._needed = len(columns.bids[-1]) + len(columns.tricks[-1])
        self.rows = list(self._marked(r for r in rows if any(r.cells) and r.cells != first.cells))
        self._leave_out_unplayed()
        numbered_until = self._check_numbers()
        problem = 'a quote is not closed, so it hides a hand; remove the stray "'
        quotes = (n for n in self._doubtful_quotes(text, lines, delimiter) if n >= numbered_until)
        self.quotes = [(n + 1, FormatError(problem, f"row {n}")) for n in quotes]

    def _marked(self, rows: Iterable[CsvRow]) -> Iterator[CsvRow]:
        columns, size, sums = self._columns, self.rules.hand_size, [0] * len(self.tricks)
        summed = [column for column, (kind, _) in columns.rulings.items() if kind != "conceded"]
        has_thrown_in = False
        for row in rows:
            tricks, counts = list(map(row.sum_of, self.tricks)), row.sums(columns.tricks)
            filled = sum(map(bool, map(row.cell, self.bids + self.tricks)))
            label = row.cell(columns.hand) or next(filter(None, row.cells))
            label = "" if self._number(row) is not None or _is_figure(label) else label
            is_sure = label == row.cell(columns.hand) or size not in counts
            if is_sure and _AVERAGES.fullmatch(label):
                self.notes.append(f"row {row.number}: {quoted(label)} is no hand, so is not read")
            elif (is_sure and _SUMS.fullmatch(label)) or (tricks == sums and max(counts) > size):
                yield row.without(summed)
            elif label and 2 * filled <= self._needed and not self._is_thrown_in(row):
                yield row.without({n for n in self._totals if not _is_figure(row.cell(n))})
            else:
                yield row._replace(is_hand=filled > 0)
                # With one hand played and the rest thrown in, the sums are a hand's tricks too.
                if has_thrown_in and tricks == sums and any(sums) and not row.cell(columns.hand):
                    self.doubts.append((row.number, row.error(columns.hand or 0, _NO_HAND)))
                has_thrown_in |= self._is_thrown_in(row)
                sums = list(map(add, sums, tricks))

    def _number(self, row: CsvRow) -> int | None:
        found = _HAND_NUMBER.fullmatch(row.cell(self._columns.hand))
        return int(found[1]) if found else None

    def _is_thrown_in(self, row: CsvRow) -> bool:
        return 0 < max(row.sums(self._columns.bids)) < (self.rules.min_table_bid or 0)

    def _leave_out_unplayed(self) -> None:
        """The sheet may end in a hand that is only bid, and in formulas' zeros for later ones."""
        for place, row in reversed(list(enumerate(self.rows))):
            has_bids = row.is_hand and not all(map(row.says_no, self.bids))
            if row.is_hand and (self._is_thrown_in(row) or not all(map(row.says_no, self.tricks))):
                return
            # Where the bids are zeros, a formula may even have scored four nils.
            is_blank = row.is_hand and not has_bids
            self.rows[place] = row.without({n for n in self._totals if is_blank or row.says_no(n)})
            if has_bids:
                self.notes.append(f"row {row.number}: the hand is bid, and not yet played")
                return

    def _check_numbers(self) -> int:
        """Doubt each gap and each odd label. The result is the last row numbered as it counts."""
        column, hands = self._columns.hand or 0, [row for row in self.rows if row.is_hand]
        numbers, last, expected, until = list(map(self._number, hands)), -1, 1, 0
        is_numbered = any(numbers)
        for count, (row, number) in enumerate(zip(hands, numbers, strict=True), 1):
            word, doubt = row.cell(column), None
            if number is None:
                if (word and is_numbered) or _SUMS.fullmatch(word) or _AVERAGES.fullmatch(word):
                    doubt = _NO_HAND
            elif number <= last:
                problem = f"hand {number} follows hand {last}; put the hands in the order played"
                raise FormatError(problem, row.place(column))
            else:
                if number > expected:
                    doubt = f"but there is no hand {expected}; add it, or number the hands in order"
                last, expected, until = number, number, row.number if number == count else until
            self.doubts += [(row.number, row.error(column, doubt))] if doubt else []
            expected += 1
        return until

    def _doubtful_quotes(self, text: str, lines: list[Line], delimiter: str) -> Iterator[int]:
        """The rows that would hold more hands if their quotes were only text, as a ditto is."""
        is_valid = '"' not in text or _is_valid_csv(text, delimiter)
        (first, header), tallies = lines[0], self.bids + self.tricks

        def is_hand(cells: list[str]) -> bool:
            row = CsvRow(0, [normalise_text(cell).strip('"') for cell in cells], [])
            counts = row.sums(self._columns.tricks)
            return self.rules.hand_size in counts and _count_figures(cells) >= self._needed

        def is_stray(column: int, cell: str) -> bool:
            """Whether a quote over several lines is more likely a mistake than a note."""
            parts = re.split(f"[\n{delimiter}]", cell)
            is_ditto = parts[0].strip() == parts[-1].strip() == ""
            is_among_figures = min(tallies) < column < max(tallies)
            return "\n" in cell and (is_ditto or '"' in cell or is_among_figures)

        for number, cells in lines:
            if any("\n" in cell or delimiter in cell for cell in cells):
                as_text = [line.split(delimiter) for line in delimiter.join(cells).split("\n")]
                is_misshapen = number == first or len(cells) > len(header)
                # After a stray quote a hand may lie in any columns, so its figures are counted.
                has_stray = not is_valid or is_misshapen or any(starmap(is_stray, enumerate(cells)))
                read = min(_count_figures(cells), self._needed if is_misshapen else len(cells))
                unread = _count_figures(chain(*as_text)) - read * (number > first)
                is_broken = has_stray and len(as_text) > 1 and unread >= self._needed - 1
                if is_broken or sum(map(is_hand, as_text)) > is_hand(cells):
                    yield number


def _find_header(text: str, rules: Rules) -> tuple[str, list[list[str]], list[str], list[Line]]:
    """The delimiter, the rows above the header, its headings, and the filled rows from it on."""
    fault = None
    for delimiter in ",;\t|":
        lines, title, header = _read_lines(text, delimiter), list[list[str]](), None
        try:
            for line in islice(lines, MOST_ROWS_ABOVE):
                cells = list(map(normalise_text, line[1]))
                if header := as_header(cells, title[-1] if title else []):
                    rest = [each for each in lines if "".join(each[1]).strip()]
                    return delimiter, title, header, [line, *rest]
                title += [cells] if any(cells) else []
        except FormatError as error:
            # Before the header, the wrong delimiter alone can make the csv module fail.
            fault = error if header or not error.__cause__ else fault
    first = [line for line in text.split("\n", MOST_ROWS_ABOVE)[:MOST_ROWS_ABOVE] if line.strip()]
    found = min(first, key=lambda line: "bid" not in line.lower(), default="")
    problem = f"no header in the first {MOST_ROWS_ABOVE} rows has each player's or team's columns"
    raise fault or FormatError(f"{problem} of bids and tricks. {_advice(found, rules)}")


def _read_lines(text: str, delimiter: str, strict: bool = False) -> Iterator[Line]:
    lines = (match[0] for match in re.finditer(".*\n|.+", text))  # StringIO would copy the text.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            yield number, cells
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from error


def _is_valid_csv(text: str, delimiter: str) -> bool:
    """Whether every quote is closed, at the end of its cell."""
    try:
        return all(_read_lines(text, delimiter, strict=True))
    except FormatError:
        return False


def _advice(found: str, rules: Rules) -> str:
    """The header that was found, and one that would work."""
    names = ["Us", "Them"] if rules.sides < rules.seats else ["Ann", "Bo", "Cy", "Di"]
    example = ",".join(f"{name} bid,{name} tricks" for name in names[: rules.sides])
    shown = printable(found[:LONGEST_HEADING]) + ("..." if len(found) > LONGEST_HEADING else "")
    return f"Found '{shown}'; with one row for each hand, 'Hand,{example}' would work"


def _is_figure(text: str) -> bool:
    return bool(parse_integers(text) or find_bid(text))


def _count_figures(cells: Iterable[str]) -> int:
    return sum(_is_figure(normalise_text(cell).strip('"')) for cell in cells)
