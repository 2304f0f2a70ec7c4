"""``spadeslib compare``."""

from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import print_report, progress_bar


def compare(
    first: Annotated[str | None, typer.Argument(metavar="[A]", help="As --rules.")] = None,
    second: Annotated[str | None, typer.Argument(metavar="[B]", help="Likewise.")] = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 150,
    seed: p.Seed = 0,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Show how two variants differ.

    --set varies B, which is A if left out. One variant alone is compared with standard.
    """
    names = [name for name in (rules, first, second) if name is not None]
    if len(names) > 2 or not (names or settings):
        raise sp.SpadesError("compare needs two variants, as in: spadeslib compare standard short")
    a = p.resolve_rules(names[0] if len(names) == 2 or (names and settings) else None)
    b = p.resolve_rules(names[-1] if names else None, settings)
    with progress_bar("Comparing"):
        report = sp.compare(
            a, b, bots=p.bot_names(bots), games=games, seed=seed, workers=workers, engine=engine
        )
    print_report(report, as_json)
