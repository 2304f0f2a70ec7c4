"""``spadeslib rules``."""

import json
import textwrap
from collections.abc import Iterator

import spadeslib as sp

from . import parameters as p


def rules(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    as_json: p.AsJson = False,
) -> None:
    """List the presets and options, or print one variant as a rule file."""
    name = p.rules_name(name, rules)
    if name is not None or settings:
        chosen = p.resolve_rules(name, settings)
        print(json.dumps(chosen.to_dict(), indent=2) if as_json else sp.dumps_rules(chosen).strip())
    elif as_json:
        presets = {name: preset.to_dict() for name, preset in sp.PRESETS.items()}
        options = {name: option.to_dict() for name, option in sp.OPTIONS.items()}
        print(json.dumps({"presets": presets, "options": options}, indent=2))
    else:
        print("\n".join(_list_presets_and_options()))


def _list_presets_and_options() -> Iterator[str]:
    yield "Presets"
    for name, preset in sp.PRESETS.items():
        changes = repr(preset).removeprefix("Rules(").removesuffix(")").replace("'", "").lower()
        yield textwrap.fill(
            f"  {name:12} {changes or 'the defaults'}", 96, subsequent_indent=" " * 15
        )
    yield "\nOptions"
    for name, option in sp.OPTIONS.items():
        yield f"  {name:19} {option.meaning}"
        yield f"  {'':19} {option.allowed}; by default {str(option.default).lower()}"
