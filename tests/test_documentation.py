"""Every example in the README, the manual and the docstrings runs and prints what it shows."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest
from sybil import Sybil
from sybil.parsers.myst import PythonCodeBlockParser

import spadeslib

ROOT = Path(__file__).parent.parent
PAGES = [
    path
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```python" in path.read_text("utf-8")
]
MODULES = [
    module.name
    for module in pkgutil.walk_packages(spadeslib.__path__, "spadeslib.")
    if ">>>" in Path(module.module_finder.find_spec(module.name).origin).read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_on_a_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parser = PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS)
    examples = list(Sybil([parser]).parse(page).examples())
    assert examples
    for example in examples:
        example.evaluate()


@pytest.mark.parametrize("name", MODULES)
def test_the_examples_in_a_modules_docstrings(name):
    public = {name: getattr(spadeslib, name) for name in spadeslib.__all__}
    results = doctest.testmod(importlib.import_module(name), extraglobs=public)
    assert results.attempted
    assert not results.failed
