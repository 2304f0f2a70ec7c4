"""What is public changes only on purpose, is documented, and type-checks for a user."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from interface.refresh import MODULES, NAMES, public_names

import spadeslib

HERE = Path(__file__).parent


def test_the_public_names_and_signatures_are_those_on_the_list():
    assert list(public_names()) == NAMES.read_text("utf-8").splitlines()


def test_type_checkers_and_the_lazy_import_are_given_the_same_modules():
    nodes = ast.walk(ast.parse(inspect.getsource(spadeslib)))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    starred = [node.module for node in imports if node.names[0].name == "*"]
    assert sorted(starred) == sorted(spadeslib._MODULES)


@pytest.mark.parametrize("name", MODULES)
def test_every_public_name_has_a_docstring_and_a_place_in_the_reference(name):
    page = (HERE.parent.parent / "docs" / "api.md").read_text("utf-8")
    listed = " ".join(re.findall(rf"\{{spades-api\}} {name}\n([^`]*)", page)).split()
    module = import_module(name)
    needs_numpy = {"ViewArrays"} if module.__name__ == "spadeslib.bots" else set()
    assert sorted(listed) == sorted(set(module.__all__) - {"bots"} | needs_numpy)
    # The manual's build asks the same of the constants.
    values = (getattr(module, each) for each in listed)
    assert all(v.__doc__ for v in values if inspect.isclass(v) or inspect.isfunction(v))
