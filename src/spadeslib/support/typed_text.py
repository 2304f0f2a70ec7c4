"""Text and numbers as people type and save them."""

import json
import re
import unicodedata

from ..errors import FormatError
from .arguments import wrong_type

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—"), "-")
_PLAIN_NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,]0*)?")
_GROUPED_NUMBER = re.compile(r"([+-]?[1-9]\d{0,2}(?:[., '’]\d{3}){1,5})(?:[.,]0{1,2})?")


def decode_text(source: str | bytes, kind: str, limit: int) -> str:
    """Decode a file and normalise its line ends. ``kind`` names the file in errors."""
    if not isinstance(source, str | bytes):
        raise wrong_type(f"the text of a {kind}", "str or bytes", source)
    if len(source) > limit:
        raise FormatError(f"a {kind} may be at most {limit:,} bytes long, and this is longer")
    text = source if isinstance(source, str) else _decode_bytes(source)
    if kind == "record":  # Only JSON shows by itself that it is whole.
        text = text.rstrip("\0")
    elif "\0" in text:
        cause = "so it is damaged, or is UTF-16 with no byte-order mark; save it as UTF-8"
        raise FormatError(f"the {kind} has NUL characters, {cause}")
    # Old Windows programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode_bytes(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise FormatError("this is a workbook or document, not text; save it as CSV or plain text")
    detected = json.detect_encoding(data)
    for encoding in (detected, "cp1252") if detected == "utf-8" else (detected,):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            # The codec counts from after a UTF-8 byte-order mark.
            place = f"byte {len(data) - len(error.object) + error.start + 1:,}"
    raise FormatError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8", place)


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
