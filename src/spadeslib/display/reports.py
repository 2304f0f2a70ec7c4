"""A report's paragraphs and tables, laid out once for both the terminal and the notebook."""

import textwrap
import unicodedata
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ..support.arguments import printable

_WIDTH = 96
_PADDING = "padding:0.2em 0.8em"


class Grid(NamedTuple):
    """A table with a header. The first ``labels`` columns align left, and the rest right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1

    def text(self) -> str:
        """The table in aligned columns."""
        header, *rows = ([*map(printable, row)] for row in (self.header, *self.rows))
        widths = [max(map(text_width, column)) for column in zip(header, *rows, strict=True)]
        rule = ["-" * width for width in widths]
        return "\n".join(self._line(row, widths) for row in (header, rule, *rows))

    def html(self) -> str:
        """The table for a notebook."""
        head = self._html_row(self.header, "th")
        body = "".join(self._html_row(row, "td") for row in self.rows)
        return f'<table style="margin:1em 0"><thead>{head}</thead><tbody>{body}</tbody></table>'

    def _line(self, row: Sequence[str], widths: Sequence[int]) -> str:
        gaps = (" " * (width - text_width(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (
            cell + gap if column < self.labels else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        )
        return "  ".join(cells).rstrip()

    def _html_row(self, row: Sequence[str], tag: str) -> str:
        cells = (
            f'<{tag} style="text-align:{"left" if column < self.labels else "right"};{_PADDING}">'
            f"{escape(printable(cell))}</{tag}>"
            for column, cell in enumerate(row)
        )
        return f"<tr>{''.join(cells)}</tr>"


class OneLine(str):
    """A paragraph that is not wrapped."""


class Headline(str):
    """A report's verdict, which stands out in HTML."""


class Page(NamedTuple):
    """Paragraphs, whose line breaks are kept, and tables."""

    parts: Sequence[str | Grid]

    def text(self) -> str:
        """The page as plain text."""
        return "\n\n".join(_wrap(p) if isinstance(p, str) else p.text() for p in self.parts)

    def html(self) -> str:
        """The page for a notebook."""
        parts = (_html_paragraph(p) if isinstance(p, str) else p.html() for p in self.parts)
        return f"<div>{''.join(parts)}</div>"


class PrintableReport:
    """A report that prints as its page, and shows as HTML in a notebook."""

    __slots__ = ()

    def _page(self) -> Page:
        raise NotImplementedError

    def __str__(self) -> str:
        return self._page().text()

    def _repr_html_(self) -> str:
        return self._page().html()


def _wrap(paragraph: str) -> str:
    if isinstance(paragraph, OneLine):
        return printable(paragraph)
    lines = []
    for line in map(printable, paragraph.split("\n")):
        hang = "    " if line.startswith(" ") else ""
        lines.append(textwrap.fill(line, _WIDTH, subsequent_indent=hang, break_on_hyphens=False))
    return "\n".join(lines)


def _html_paragraph(paragraph: str) -> str:
    text = "<br/>".join(escape(printable(line)) for line in paragraph.split("\n"))
    if isinstance(paragraph, Headline):
        text = f'<strong style="font-size:1.2em">{text}</strong>'
    return f'<p style="white-space:pre-wrap">{text}</p>'


def text_width(text: str) -> int:
    """The text's width in terminal columns."""
    if text.isascii():
        return len(text)
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)
