"""Text and numbers as people type them."""

import re
import unicodedata

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—"), "-")
_PLAIN_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0*)?")
_GROUPED_NUMBER = re.compile(r"([+-]?[1-9]\d{0,2}(?:[., '’]\d{3}){1,5})(?:[.,]0{1,2})?")


def normalise_text(text: str) -> str:
    """Collapse whitespace, turn dashes into ``-``, and remove zero-width characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_INVISIBLE | _DASHES)
    return " ".join(text.split())


def parse_integers(text: str) -> list[int]:
    """Each integer that normalised text may mean: ``3.0`` is 3, and ``1.000`` is 1 or 1000."""
    if len(text) <= 2 and text.isdecimal():  # Most cells are, and this is far faster.
        return [int(text)]
    text = re.sub(r"^\((.*)\)$", r"-\1", text.removeprefix("'"))
    matches = (form.fullmatch(text) for form in (_PLAIN_NUMBER, _GROUPED_NUMBER))
    return [int(re.sub(r"[^\d-]", "", match[1])) for match in matches if match]
