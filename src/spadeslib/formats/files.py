"""Reading and writing files."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from ..errors import FormatError, error_location
from ..support.arguments import printable, wrong_type

FileLike: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
"""A path, or an open text or binary file."""

_LONGEST_PATH_SHOWN = 300


@contextmanager
def file_contents(file: FileLike, limit: int) -> Iterator[str | bytes]:
    """Give the file's contents, and put its name in any ``FormatError`` about them."""
    contents = _read_file(file, limit)
    with error_location(file_name(file), kind=FormatError):
        yield contents


@contextmanager
def _using_path(file: str | os.PathLike[str], wording: str) -> Iterator[Path]:
    """An ``OSError`` inside names the path, unless that may be a file's text, with its secrets."""
    name = os.fspath(file)
    if "\0" in name:
        raise FormatError("a path cannot hold a null character")
    try:
        yield Path(file)
    except OSError as error:
        if len(name) > _LONGEST_PATH_SHOWN or "\n" in name or name.startswith("{"):
            hint = f"the path has {len(name):,} characters; for text, use a function like loads"
            raise OSError(error.errno, f"{error.strerror}: {hint}") from None
        raise OSError(error.errno, wording.format(error.strerror), name) from None


def _read_file(file: FileLike, limit: int) -> str | bytes:
    """The file's contents, or just enough of them to show that it is over the limit."""
    if isinstance(file, str | os.PathLike):
        with _using_path(file, "{}") as path, path.open("rb") as opened:
            return opened.read(limit + 1)
    if not hasattr(file, "read"):
        raise wrong_type("path", "a file's path or an open file", file)
    try:
        contents: Any = file.read(limit + 1)
        # An unbuffered pipe may give less than it is asked for.
        while len(contents) <= limit and (more := file.read(limit + 1 - len(contents))):
            contents += more
    except UnicodeError:
        problem = "this is not text in the encoding that it was opened with; open it with 'rb'"
        raise FormatError(problem, file_name(file)) from None
    return cast("str | bytes", contents)


def file_name(file: FileLike) -> str:
    """The path as a message shows it, or nothing for an open file that has none."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
    return printable(os.fspath(name)) if isinstance(name, str | os.PathLike) else ""


@contextmanager
def open_to_write(file: FileLike, wanted: str, mode: int = 0o666) -> Iterator[Any]:
    """An open file as it is, or a path, which is replaced only once the new file is complete."""
    if not isinstance(file, str | os.PathLike):
        if not hasattr(file, "write"):
            raise wrong_type("file", wanted, file)
        yield file
        return
    with _using_path(file, "cannot save here ({})") as path:
        stream = _descriptor(path) if path.is_file() else path if path.exists() else None
        if stream is None:
            yield from _replace(Path(os.path.realpath(path)), mode)
        else:
            with open(stream, "w", encoding="utf-8", newline="") as opened:  # noqa: PTH123
                yield opened


def _descriptor(path: Path) -> int | None:
    """For a name like ``/dev/stdout``, a descriptor that writes on from where that one is."""
    if path.parent.resolve() == Path("/dev/fd").resolve():
        return os.dup(int(path.name))
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() else None


def _replace(target: Path, mode: int) -> Iterator[IO[str]]:
    old = target.stat() if target.exists() else None
    # Replacing a file would pass over its permissions, and so would root.
    if old and not (os.access(target, os.W_OK) and old.st_mode & 0o222):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = target.with_name(f".spadeslib-{secrets.token_hex(8)}")
    opener = partial(os.open, mode=0o600 if old else mode)  # The old file may be private.
    try:
        with open(draft, "x", encoding="utf-8", newline="", opener=opener) as file:
            yield file
            file.flush()
            os.fsync(file)
        if old:
            with suppress(OSError, AttributeError):  # It may need root, and Windows lacks it.
                os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(old.st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
