"""Finding the table in a CSV file."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from ..bids import find_bid
from ..errors import FormatError
from ..variants.options import Rules
from .decoding import error_location, normalise_text, parse_integers
from .sheet_columns import Columns, find_columns, is_header

MOST_ROWS_ABOVE = 100
MOST_COLUMNS = 20_000

_DELIMITERS = ",;\t|"

Line = tuple[int, list[str]]


def find_table(text: str, rules: Rules) -> tuple[Columns, Iterator[Line]]:
    """The columns, and each row below the header with its number as a spreadsheet counts."""
    fault = FormatError(
        f"there is no header in the first {MOST_ROWS_ABOVE} rows; it needs the columns "
        "'NAME bid' and 'NAME tricks' for each player, in seating order, or for each team"
    )
    for delimiter in _DELIMITERS:
        lines = islice(_read_rows(text, delimiter, 2 * rules.seats), MOST_ROWS_ABOVE)
        try:
            header = next((line for line in lines if is_header(line[1])), None)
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
