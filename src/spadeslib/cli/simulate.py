"""``spadeslib simulate``."""

import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import spadeslib as sp

from . import parameters as p
from .output import print_report, progress_bar

# A run that might have more hands than this is played a second time for its rows.
_MOST_HANDS_KEPT = 2_000_000


def simulate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 600,
    seed: p.Seed = 0,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Play each deal from every side.")
    ] = False,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    abandon_after: Annotated[
        int, typer.Option(help="Hands after which a game is abandoned.")
    ] = 200,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write rows here; - prints them.")
    ] = None,
    rows: Annotated[Literal["games", "hands"], typer.Option(help="What a CSV row is.")] = "games",
    as_json: p.AsJson = False,
) -> None:
    """Play many games between bots, and print their statistics."""
    printed = str(table) == "-"
    if printed and as_json:
        raise sp.SpadesError("--json and --csv - both print; give --csv a file")
    if table and not table.parent.is_dir():
        raise sp.SpadesError(f"there is no folder {table.parent} for --csv to write in")
    if table and not printed and table.exists() and not os.access(table, os.W_OK):
        raise sp.SpadesError(f"{table} is read-only, so --csv cannot write it")
    variant = p.resolve_rules(p.rules_name(name, rules), settings)
    most_hands = games * min(abandon_after, variant.max_hands or abandon_after)
    with progress_bar("Playing") as progress:
        summary = sp.simulate(
            variant,
            p.bot_names(bots),
            games=games,
            seed=seed,
            rotate=rotate,
            workers=workers,
            engine=engine,
            abandon_after=abandon_after,
            progress=progress,
            keep_rows=table is not None and most_hands <= _MOST_HANDS_KEPT,
        )
    if not printed:
        print_report(summary, as_json)
    if table:
        summary.to_csv(sys.stdout if printed else table, rows=rows, workers=workers, engine=engine)
