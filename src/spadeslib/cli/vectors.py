"""``spadeslib vectors``."""

from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p


def vectors(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    cases: Annotated[int, typer.Option(help="How many to print.")] = 100,
    seed: p.Seed = 0,
    _as_json: Annotated[bool, typer.Option("--json", help="They are JSON in any case.")] = False,
) -> None:
    """Print conformance vectors as JSON Lines, for checking another engine."""
    chosen = p.resolve_rules(p.rules_name(name, rules), settings)
    for line in sp.conformance_vectors(chosen, seed=seed, cases=cases):
        print(line)
