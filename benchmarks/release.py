"""A release under another package name, to be timed beside today's code in one process."""

import io
import subprocess
import sys
import tempfile
import zipfile
from importlib import import_module
from pathlib import Path

COMMITS = {"0.1.0": "b2d1da2", "0.2.0": "9d937b6"}
NAME = "spadeslib_release"
ROOT = Path(__file__).resolve().parents[1]


def import_release(version="0.1.0"):
    """The package. It is unpacked once into build/, where numba's cache for it stays too."""
    folder = ROOT / "build" / COMMITS[version]
    if not (folder / NAME).exists():
        command = ["git", "archive", "--format=zip", f"{COMMITS[version]}:src/spadeslib"]
        archive = subprocess.check_output(command, cwd=ROOT)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as unfinished:
            zipfile.ZipFile(io.BytesIO(archive)).extractall(Path(unfinished, NAME))
            Path(unfinished, NAME).rename(folder / NAME)
    sys.path.append(str(folder))
    # Its imports are relative, except in the command line, which would reach today's code.
    return import_module(NAME)
