"""What is public changes only on purpose, is documented, and type-checks for a user."""

import ast
import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from interface.refresh import MODULES, NAMES, public_names

import spadeslib

HERE = Path(__file__).parent


def test_the_public_names_and_signatures_are_those_on_the_list():
    assert list(public_names()) == NAMES.read_text("utf-8").splitlines()


def test_type_checkers_and_the_lazy_import_are_given_the_same_names():
    (generated,) = (n for n in ast.parse(inspect.getsource(spadeslib)).body if type(n) is ast.If)
    *imports, listed = generated.body
    homes = {name.name: node.module for node in imports for name in node.names}
    assert homes == spadeslib._HOMES | {"bots": None}
    assert ast.literal_eval(listed.value) == spadeslib.__all__


def test_a_whole_game_and_all_that_is_asked_about_it_load_only_the_core():
    script = """
import json, random, sys
import spadeslib as sp
game = sp.new_game(sp.Rules(target=100, max_hands=2), seed=1)
while not (game := sp.advance(game)).is_over:
    seen, before = sp.view(game, game.turn), game
    assert sp.View.from_dict(seen.to_dict()) == seen
    game = sp.claim(game) if sp.can_claim(seen) else sp.apply(game, sp.legal_actions(game)[0])
    str(game), repr(seen), game._repr_svg_(), [str(each) for each in sp.events(before, game)]
str(game.sheet), game.rules.describe(), sp.undo(game), sp.sample_game(seen, random.Random(1))
assert not hasattr(sp, "no_such_name") and not hasattr(game, "no_such_name")
print(json.dumps([name.split(".")[1] for name in sys.modules if name.startswith("spadeslib.")]))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert set(loaded) == {"errors", "support", "rules", "values", "game", "inference", "display"}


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
