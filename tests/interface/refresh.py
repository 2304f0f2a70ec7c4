"""Rewrite all that follows from the declarations in ``Rules``, and the list of public names.

    python tests/interface/refresh.py

Type checkers need the fields of ``RuleOptions`` and ``IntRules`` spelt out, so they are written
here, as are the options in the record's schema. A line that leaves public_names.txt, or changes in
it, may break someone's program.
"""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from textwrap import wrap
from typing import get_args, get_type_hints

from typer.main import get_command

import spadeslib as sp
from spadeslib import rl
from spadeslib.bots.view_arrays import SheetArrays, StandingArrays, TrickArrays
from spadeslib.cli.app import app
from spadeslib.formats.pydantic_schemas import BONUSES
from spadeslib.formats.records import _format_json
from spadeslib.values.rules import DOMAINS

NAMES = Path(__file__).parent / "public_names.txt"
PACKAGE = Path(sp.__path__[0])
SCHEMA = PACKAGE / "formats" / "record.schema.json"
GENERATED = "    # Generated from Rules by tests/interface/refresh.py.\n"
MODULES = ["spadeslib", "spadeslib.bots", "spadeslib.rl", "spadeslib.testing"]
PRIVATE_CONSTRUCTORS = [sp.Row, sp.View, sp.bots.ViewArrays]
ARRAY_GROUPS = {"tricks": TrickArrays, "sheet": SheetArrays, "sheet.standings": StandingArrays}


def signature(function):
    """Without the annotations, whose text varies with Python, and which user_program.py holds."""
    parameters = inspect.signature(function).parameters.values()
    plain = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(plain))


def described(path, value):
    if not inspect.isclass(value):
        yield path + (signature(value) if inspect.isfunction(value) else "")
        return
    has_constructor = inspect.isfunction(value.__init__) and value not in PRIVATE_CONSTRUCTORS
    yield path + (signature(value.__init__) if has_constructor else "")
    own = [base for base in value.__mro__ if base.__module__.startswith("spadeslib")]
    names = {name for base in own for name in [*vars(base), *inspect.get_annotations(base)]}
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(value, name, None)
        yield f"{path}.{name}" + (signature(member) if inspect.isfunction(member) else "")


def observation_layout(preset):
    """The length, and each entry that is not 0, as seat 1 sees a set hand in its second trick."""
    rules = sp.PRESETS[preset].replace(max_hands=8, exchange_cards=int(preset == "standard"))
    start = [sp.Standing(30 * side + 20, side + 1) for side in range(rules.sides)]
    sheet = sp.score_hand(
        sp.ScoreSheet(rules, start),
        [2] * rules.seats,
        [4, 3, 3, 3] if rules.seats == 4 else [5, 6, 6],
    )
    size = rules.hand_size
    hands = [rules.cards[seat * size :][:size] for seat in range(rules.seats)]
    game = sp.deal(sp.new_game(seed=0, dealer=0, start=sheet), hands)
    for bid in ["double nil" if rules.double_nil else "nil", 2, 3, 4][: rules.seats]:
        game = sp.bid(game, bid)
    while not (game.tricks and game.trick):
        game = sp.apply(game, sp.legal_actions(game)[0])
    return nonzero_entries(game)


def longer_layouts():
    """The same for rules that need more: in the draw, and after a blind bid and its zero."""
    rules = sp.PRESETS["two_handed"]
    game = sp.deal(sp.new_game(rules, seed=0, dealer=0), stock=list(rules.cards))
    for choice in ("keep", "keep", "discard", "keep"):
        game = sp.apply(game, choice)
    yield "two_handed", nonzero_entries(game)
    rules = sp.Rules(blind_bid_min=6, sets_to_lose=4)
    start = [sp.Standing(150, 1, 1), sp.Standing(20, 2, 3)]
    game = sp.deal(sp.new_game(rules, seed=0, dealer=0, start=start))
    for bid in ("blind 7", 2, "zero"):
        game = sp.bid(game, bid)
    yield "blind bids and sets", nonzero_entries(game)


def nonzero_entries(game):
    numbers = rl.observation(sp.view(game, 1))["observation"]
    entries = " ".join(f"{place}:{number:.3g}" for place, number in enumerate(numbers) if number)
    return f"{len(numbers)} of {numbers.dtype}, {entries}"


def public_values():
    for name in ("Phase", "Reason"):
        yield from (f"spadeslib.{name} has {value!r}" for value in get_args(getattr(sp, name)))
    for number, action in enumerate(rl.ACTIONS):
        yield f"spadeslib.rl.ACTIONS[{number}] = {action}"
    for preset in ("standard", "cutthroat"):
        yield f"spadeslib.rl.observation under {preset} = {observation_layout(preset)}"
    for number, action in list(enumerate(rl.actions("two_handed")))[len(rl.ACTIONS) :]:
        yield f"spadeslib.rl.actions[{number}] = {action}"
    for name, layout in longer_layouts():
        yield f"spadeslib.rl.observation under {name} = {layout}"


def public_names():
    for module in map(import_module, MODULES):
        for name in module.__all__:
            yield from described(f"{module.__name__}.{name}", getattr(module, name))
    # It needs numpy, so it is not in __all__.
    yield from described("spadeslib.bots.ViewArrays", sp.bots.ViewArrays)
    for name, kind in ARRAY_GROUPS.items():
        yield from (f"spadeslib.bots.ViewArrays.{name}.{field}" for field in kind._fields)
    yield from public_values()
    for name, command in get_command(app).commands.items():
        for parameter in command.params:
            flags = " ".join([*parameter.opts, *parameter.secondary_opts])
            yield f"$ spadeslib {name} {flags} = {parameter.default!r}"


def option_schemas():
    return {name: domain.json_schema() for name, domain in DOMAINS.items()} | {"bonuses": BONUSES}


def with_fields(path, annotations):
    """A source file's text, with these as its generated fields."""
    fields = "".join(f"    {name}: {kind}\n" for name, kind in annotations.items())
    text, places = re.subn(rf"(?<={GENERATED})(    .*\n)*", fields, path.read_text("utf-8"))
    assert places == 1
    return text


def derived_sources():
    """The text that each file with generated fields should have."""
    hints = {name: kind for name, kind in get_type_hints(sp.Rules).items() if name in DOMAINS}
    declared = {
        name: inspect.formatannotation(kind).replace("'", '"') for name, kind in hints.items()
    }
    integers = {name: "bool" if kind is bool else "int" for name, kind in hints.items()}
    files = {PACKAGE / "values/rules.py": declared, PACKAGE / "rules/options.py": integers}
    texts = {path: with_fields(path, annotations) for path, annotations in files.items()}
    return texts | {PACKAGE / "__init__.py": with_imports(PACKAGE / "__init__.py")}


def with_imports(path):
    """The package's text, with an import of each public name and their list, for type checkers."""
    lines = ["from . import bots"]
    for module in sorted(set(sp._HOMES.values())):
        names = ", ".join(name for name, home in sp._HOMES.items() if home == module)
        lines += (f"from .{module} import {part}" for part in wrap(names, 80 - len(module)))
    listed = wrap(", ".join(f'"{name}"' for name in sp.__all__), 92)
    lines = [line.rstrip(",") for line in lines] + [
        "__all__ = [",
        *(f"    {n}" for n in listed),
        "]",
    ]
    block = "".join(f"    {line}\n" for line in lines)
    return re.sub(r"(?s)(?<=# fmt: off\n).*(?=    # fmt: on)", block, path.read_text("utf-8"))


if __name__ == "__main__":
    stale = {
        path: text for path, text in derived_sources().items() if text != path.read_text("utf-8")
    }
    for path, text in stale.items():
        path.write_text(text, "utf-8")
    if stale:  # The rest needs the package as it now is.
        sys.exit(subprocess.call([sys.executable, __file__]))
    NAMES.write_text("".join(f"{line}\n" for line in public_names()), "utf-8")
    schema = json.loads(SCHEMA.read_text("utf-8"))
    schema["properties"]["rules"]["properties"] = option_schemas()
    SCHEMA.write_text(_format_json(schema, "") + "\n", "utf-8")
