"""Paragraphs and tables, laid out once for both the terminal and the notebook."""

from collections.abc import Sequence
from typing import NamedTuple


class Grid(NamedTuple):
    """A table with a header. The first ``labels`` columns are words, and the rest figures."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1

    def text(self) -> str:
        """The table in aligned columns."""
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        rule = ["-" * width for width in widths]
        return "\n".join(self._line(row, widths) for row in (self.header, rule, *self.rows))

    def _line(self, row: Sequence[str], widths: Sequence[int]) -> str:
        cells = (
            cell.ljust(width) if column < self.labels else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        return "  ".join(cells).rstrip()


class Page(NamedTuple):
    """Paragraphs and tables, in order."""

    parts: Sequence[str | Grid]

    def text(self) -> str:
        """The page as plain text."""
        return "\n\n".join(part if isinstance(part, str) else part.text() for part in self.parts)
