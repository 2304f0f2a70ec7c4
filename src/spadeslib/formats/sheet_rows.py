"""The rows of a score sheet's file: finding the header, and telling which others are hands."""

import csv
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice, zip_longest
from operator import add
from typing import NamedTuple, TypeAlias

from ..errors import FormatError
from ..support.arguments import printable, quoted
from ..support.typed_text import normalise_text, parse_integers
from ..values.bids import find_bid
from ..values.rules import Rules
from .sheet_columns import LONGEST_HEADING, Header, as_header, speaks_of_ruling

Line: TypeAlias = tuple[int, list[str]]

MOST_ROWS_ABOVE, MOST_COLUMNS, _FOOTER_ROWS = 100, 20_000, 10
_SUMS = re.compile(r"(?i)(grand |final |sub-? ?)?(total|sum|score|final)s? ?:?")
_MEANS = re.compile(r"(?i)(averages?|avgs?)\b.*|(mean|median)s? ?:?")
_HAND_NUMBER = re.compile(r"\D{0,8}(\d{1,9})(?:[.,]0*|\D{0,2})")
_IN_ORDER = "give all the hands of one game, and number them in order"
_QUOTE = 'a quote is not closed, so it hides a hand; remove the stray "'
_NO_HAND = "so this may be no hand; remove the row, or number it"
WHOSE = "which may change the score; say whose and what it is, under 'Us penalty' or 'Ann penalty'"
_SIGNED = re.compile(r"[a-z][:,]? \(?[+-]\d\d|^[+-]\d\d+ [a-z]")
_NO, _YES = ("", "-", "n", "no", "none", "false"), ("yes", "y", "x", "true", "✓")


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
        if not (readings := parse_integers(text)):
            raise self.error(column, f"and needs {wanted}")
        return readings

    def says_no(self, column: int) -> bool:
        """Whether the cell is empty or zero, or has a word for nothing."""
        return self.cell(column).lower() in _NO or set(parse_integers(self.cell(column))) == {0}

    def is_marked(self, column: int) -> bool:
        """Whether the cell has a word or a mark for yes."""
        return self.cell(column).lower() in _YES

    def says_yes(self, column: int) -> bool:
        """Whether the cell is 1, or has a word for yes. One that says neither is refused."""
        is_yes = self.sum_of(column) == 1 or self.is_marked(column)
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
        down = zip_longest(*(cells for cells in title if cells[1:]), fillvalue="")
        grids = title + footer, down, zip(chain(first.cells, *(row.cells for row in rows[:1])))
        remarks = ["\n".join(",".join(filter(None, row)) for row in g).casefold() for g in grids]
        self.place = f"row {first.number}"
        try:
            self.header = Header(self.headings, rules, title, remarks)
        except FormatError as error:
            problem = f"{error}. {_advice(delimiter.join(self.headings), rules)}"
            raise FormatError(problem, self.place) from None
        self._columns = columns = self.header.layouts[0]
        self.bids, self.tricks = [*chain(*columns.bids)], [*chain(*columns.tricks)]
        self._totals = [column for each, _ in columns.totals for column in each]
        self._needed = len(columns.bids[-1]) + len(columns.tricks[-1])
        self.rows = list(self._marked(r for r in rows if any(r.cells) and r.cells != first.cells))
        for row in [CsvRow(n, cells, []) for n, cells in enumerate(title, 1) if cells] + self.rows:
            self._doubt_remarks(row)
        self._leave_out_unplayed()
        until = self._check_numbers()
        quotes = (n for n, row in lines if self._hides_hand(row, delimiter, n == first.number))
        self.quotes = [(n + 1, FormatError(_QUOTE, f"row {n}")) for n in quotes if n >= until]

    def _marked(self, rows: Iterable[CsvRow]) -> Iterator[CsvRow]:
        columns, size, sums = self._columns, self.rules.hand_size, [0] * len(self.tricks)
        summed = [column for column, (kind, _) in columns.rulings.items() if kind != "conceded"]
        labels: list[str] = []
        for row in rows:
            tricks, counts = list(map(row.sum_of, self.tricks)), row.sums(columns.tricks)
            filled = sum(map(bool, map(row.cell, self.bids + self.tricks)))
            label = row.cell(columns.hand) or next(filter(None, row.cells))
            label = "" if self._number(row) is not None or _is_figure(label) else label
            is_sure = label == row.cell(columns.hand) or size not in counts
            # Where each hand has a word, such as its dealer, a word marks no footer.
            is_footer = not (all(labels[-1:]) and any(row.sums(columns.bids) + counts))
            if is_sure and _MEANS.fullmatch(label):
                self.notes.append(f"row {row.number}: {quoted(label)} is no hand, so is not read")
            elif (is_sure and _SUMS.fullmatch(label)) or (tricks == sums and max(counts) > size):
                yield row.without(summed)
            elif label and is_footer and 2 * filled <= self._needed and not self._is_thrown_in(row):
                yield row.without(() if speaks_of_ruling(label.lower()) else self._totals)
            else:
                yield row._replace(is_hand=filled > 0)
                # With one hand played and the rest thrown in, the sums are a hand's tricks too.
                if labels[1:] and tricks == sums and any(sums) and not row.cell(columns.hand):
                    self._doubt(row, columns.hand or 0, _NO_HAND)
                sums = list(map(add, sums, tricks))
                labels += [label] if filled else []

    def _doubt_remarks(self, row: CsvRow) -> None:
        """Doubt a note that gives a side points, and the title of a second game."""
        for column, text in enumerate(map(str.casefold, row.cells)):
            rest = text if row.is_hand else ",".join(row.cells[column:]).casefold()
            tells = (speaks_of_ruling(text) and re.search(r"\d", rest)) or _SIGNED.search(text)
            if tells and (row.is_hand or re.search(rf"{self.header.names}|,-?\d+(,|$)", rest)):
                self._doubt(row, column, WHOSE)
            elif row.headings and not row.is_hand and re.fullmatch("game ?[2-9]:?", text):
                self._doubt(row, column, f"which may begin another game; {_IN_ORDER}")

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
        numbers = list(map(self._number, hands))
        is_numbered, due, until = any(numbers), 0 if numbers[:1] == [0] else 1, 0
        for count, (row, number) in enumerate(zip(hands, numbers, strict=True), 1):
            word = row.cell(column) if number is None else ""
            if number not in (None, due):
                self._doubt(row, column, f"but no hand {due} is before it; {_IN_ORDER}")
            elif (word and is_numbered) or _SUMS.fullmatch(word) or _MEANS.fullmatch(word):
                self._doubt(row, column, _NO_HAND)
            due, until = (number or due) + 1, row.number if number == count else until
        return until

    def _doubt(self, row: CsvRow, column: int, problem: str) -> None:
        self.doubts.append((row.number, row.error(column, problem)))

    def _hides_hand(self, cells: list[str], delimiter: str, is_header: bool) -> bool:
        """Whether the row would hold more hands if its quotes were only text, as a ditto is."""
        as_text = [line.split(delimiter) for line in delimiter.join(cells).split("\n")]
        figures = "".join(cells[min(self.bids + self.tricks) : max(self.bids + self.tricks) + 1])
        if is_header or "\n" in figures or any(re.match(f" *[\n{delimiter}]", n) for n in cells):
            # After a stray quote a hand may lie in any columns, so its figures are counted.
            read = _count_figures(cells[: len(self.headings)]) if self._is_hand(cells) else 0
            return _count_figures(chain(*as_text)) - read >= self._needed - 1
        return as_text != [cells] and sum(map(self._is_hand, as_text)) > self._is_hand(cells)

    def _is_hand(self, cells: list[str]) -> bool:
        row = CsvRow(0, [normalise_text(cell).strip('"') for cell in cells], [])
        return self.rules.hand_size in row.sums(self._columns.tricks)


def _find_header(text: str, rules: Rules) -> tuple[str, list[list[str]], list[str], list[Line]]:
    """The delimiter, the rows above the header, its headings, and the filled rows from it on."""
    for delimiter in sorted(",;\t|", key=text.count, reverse=True):
        lines, title = _read_lines(text, delimiter), list[list[str]]()
        for line in islice(lines, MOST_ROWS_ABOVE):
            cells = list(map(normalise_text, line[1]))
            if header := as_header(cells, next(filter(None, title[::-1]), []), rules):
                filled = [(number, row) for number, row in lines if "".join(row).strip()]
                return delimiter, title, header, [line, *filled]
            title.append(cells if any(cells) else [])
    first = [line for line in text.split("\n", MOST_ROWS_ABOVE)[:MOST_ROWS_ABOVE] if line.strip()]
    found = min(first, key=lambda line: ("bid" not in line.lower(), "," not in line), default="")
    problem = f"no header in the first {MOST_ROWS_ABOVE} rows has each player's or team's columns"
    raise FormatError(f"{problem} of bids and tricks. {_advice(found, rules)}")


def _read_lines(text: str, delimiter: str) -> Iterator[Line]:
    lines = (match[0] for match in re.finditer(".*\n|.+", text))  # StringIO would copy the text.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if len(cells) > MOST_COLUMNS:
                raise FormatError(f"a row may have at most {MOST_COLUMNS:,} cells", f"row {number}")
            yield number, cells
    except csv.Error as error:
        raise FormatError(f"this is not CSV: {error}", f"row {number + 1}") from error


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
