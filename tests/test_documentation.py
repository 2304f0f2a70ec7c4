"""Every example in the README, the manual and the docstrings runs and prints what it shows."""

import doctest
import importlib
import os
import pkgutil
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers.notices import complaints
from sybil import Sybil
from sybil.parsers.myst import CodeBlockParser, PythonCodeBlockParser

import spadeslib

pytestmark = pytest.mark.usefixtures("compiled_engine")

ROOT = Path(__file__).parent.parent
VALIDATING = ("README.md", "variants.md")
PAGES = [
    pytest.param(path, id=path.name, marks=[pytest.mark.slow] * (path.name in VALIDATING))
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if re.search("```(python|console)", path.read_text("utf-8"))
]
MODULES = [
    module.name
    for module in pkgutil.walk_packages(spadeslib.__path__, "spadeslib.")
    if ">>>" in Path(module.module_finder.find_spec(module.name).origin).read_text("utf-8")
]


def at_a_shell(example):
    """Run each line that starts with a dollar, and compare what follows it."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", example.parsed, re.MULTILINE):
        done = subprocess.run(
            command, shell=True, env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        printed = re.sub(" +\n", "\n", done.stdout)
        assert complaints(done.stderr) == ""
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_on_a_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples" / "data", tmp_path / "examples" / "data")
    monkeypatch.chdir(tmp_path)
    parsers = [
        PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS),
        CodeBlockParser("console", at_a_shell),
    ]
    examples = list(Sybil(parsers).parse(page).examples())
    assert examples
    for example in examples:
        example.evaluate()


def test_the_generated_tables_are_current():
    for page, text in runpy.run_path(ROOT / "docs" / "reference.py")["pages"]():
        assert page.read_text("utf-8") == text, "run python docs/reference.py"


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_a_modules_docstrings(name):
    public = {name: getattr(spadeslib, name) for name in spadeslib.__all__}
    results = doctest.testmod(importlib.import_module(name), extraglobs=public)
    assert results.attempted
    assert not results.failed
