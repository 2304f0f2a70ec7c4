"""The cache's key follows what is compiled, and nothing else."""

import os
import shutil
import subprocess
import sys

import pytest

import spadeslib as sp

PROGRAM = """
import pathlib, spadeslib.engine.loading
{after_the_import}
from spadeslib.engine import jit
print(*(each.__name__ for each in jit._PARAMETERS if not jit.is_cached(each)))
"""


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(
        sp.__path__[0], tmp_path / "copy/spadeslib", ignore=shutil.ignore_patterns("__pycache__")
    )


def change(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def not_cached(path, after_the_import=""):
    """The entry points that a process would compile, with the package at this path."""
    code, env = PROGRAM.format(after_the_import=after_the_import), {"PYTHONPATH": str(path)}
    command = [sys.executable, "-c", f"{code}assert jit.__file__.startswith({str(path)!r})"]
    return set(subprocess.check_output(command, env=os.environ | env, text=True).split())


def test_comments_and_docstrings_compile_nothing(package):
    for file in package.rglob("*.py"):
        file.write_text("# A comment.\n" + file.read_text("utf-8"), "utf-8")
    change(package / "rules/scoring.py", '"""The sum of the items."""', '"""The sum."""  # Of all.')
    assert not_cached(package.parent) == set()


@pytest.mark.parametrize(
    ("file", "old", "new", "needed"),
    [
        ("rules/scoring.py", "TRICK_VALUE = 10", "TRICK_VALUE = 11", "play_tables"),
        ("rules/scoring.py", "return 200 if", "return 201 if", "search"),
        ("rules/scoring.py", "    wins_by: int", "    wins_by: int = 0", "search"),
        ("rules/state.py", "list_field(8)", "list_field(9)", "play_tables"),
        ("engine/intrinsics.py", "0x01010000", "0x01010001", "play_tables"),
        ("engine/linking.py", '"internal"', '"private"', "copy_views"),
    ],
)
def test_a_change_to_what_is_compiled_is_compiled(package, file, old, new, needed):
    change(package / file, old, new)
    assert needed in not_cached(package.parent)


def test_a_file_that_changes_after_its_import_does_not_change_the_key(package):
    file = str(package / "rules/scoring.py")
    edit = f"f = pathlib.Path({file!r}); f.write_text(f.read_text() + 'TRICK_VALUE = 11')"
    assert not_cached(package.parent, edit) == set()
    assert "play_tables" in not_cached(package.parent)


def test_the_weights_of_the_heuristic_are_in_its_key(package):
    edit = """
from spadeslib.engine import jit
from spadeslib.strategy.heuristic import weights
import sys
keys, modules = set(), [m for name, m in sys.modules.items() if ".heuristic." in name]
names = [name for name, value in vars(weights).items() if isinstance(value, float)][::20]
for name in names:
    for module in modules:
        if name in vars(module):
            vars(module)[name] += 1
    jit._callee.cache_clear()
    keys.add(jit._keyed_twin(jit.players.heuristic_move).__qualname__)
assert len(keys) == len(names) > 3
"""
    assert "heuristic_move" in not_cached(package.parent, edit)


def test_a_package_in_a_zip_has_its_own_rules(package, tmp_path):
    assert not_cached(shutil.make_archive(tmp_path / "same", "zip", package.parent)) == set()
    change(package / "rules/scoring.py", "TRICK_VALUE = 10", "TRICK_VALUE = 11")
    assert "play_tables" in not_cached(shutil.make_archive(tmp_path / "new", "zip", package.parent))
