"""``spadeslib score``."""

from pathlib import Path
from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import print_report


def score(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET.csv", help="One hand a row.")],
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    as_json: p.AsJson = False,
) -> None:
    """Score a sheet of bids and tricks. A wrong total, or a hand too many, gives exit status 1."""
    check = sp.check_sheet(sheet, p.resolve_rules(rules, settings))
    print_report(check, as_json, ok=check.ok)
