"""Atomic file writes: a failure or an interruption leaves the old file intact."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO

from ..errors import SpadesError


@contextmanager
def atomic_write(path: Path) -> Iterator[TextIO]:
    """Open a temporary file that replaces ``path`` on success. An error names the path."""
    if "\0" in str(path):
        raise SpadesError("a path cannot hold a null character")
    try:
        target = Path(os.path.realpath(path))
        # A pipe, a device, or a file in a read-only folder can only be written in place.
        in_place = path.exists() and not (target.is_file() and os.access(target.parent, os.W_OK))
        with (
            path.open("w", encoding="utf-8", newline="")
            if in_place
            else _temporary_file(target) as file
        ):
            yield file
    except OSError as error:
        raise OSError(error.errno, f"cannot save here ({error.strerror})", str(path)) from None


@contextmanager
def _temporary_file(target: Path) -> Iterator[TextIO]:
    draft = target.with_name(f".spadeslib-{secrets.token_hex(8)}")
    old = target.stat() if target.exists() else None
    # The old file may be private, so its draft is too until it has the same permissions.
    opener = partial(os.open, mode=0o600 if old else 0o666)
    try:
        with open(draft, "x", encoding="utf-8", newline="", opener=opener) as file:
            yield file
        if old:
            with suppress(OSError, AttributeError):  # It may need root, and Windows lacks it.
                os.chown(draft, old.st_uid, old.st_gid)
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
