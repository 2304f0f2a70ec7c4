"""Reading the cells of a score sheet's row."""

from itertools import chain
from typing import NamedTuple

from ..arguments import quoted
from ..bids import BidLike, find_bid
from ..errors import FormatError
from ..game.score_sheet import Row
from .decoding import parse_integers
from .sheet_columns import Columns


class CsvRow(NamedTuple):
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
