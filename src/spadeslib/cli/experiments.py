"""The commands that play many games."""

import csv
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any, Literal, TextIO

import typer

import spadeslib as sp

from . import parameters as p
from .output import progress_bar, show
from .saving import saving


def simulate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    bots: Annotated[
        str,
        typer.Option(help="random, heuristic or search; with commas, one a side or one a seat."),
    ] = "heuristic",
    games: p.Games = 600,
    seed: p.Seed = 0,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Play each deal from every side.")
    ] = False,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    abandon_after: Annotated[int, typer.Option(help="Hands after which a game is given up.")] = 200,
    table: Annotated[
        Path | None, typer.Option("--csv", metavar="FILE", help="Write rows here; - prints them.")
    ] = None,
    rows: Annotated[Literal["games", "hands"], typer.Option(help="What a CSV row is.")] = "games",
    as_json: p.AsJson = False,
) -> None:
    """Play many games between bots, and sum them up."""
    names = p.items(bots.lower())
    printed = str(table) == "-"
    if printed and as_json:
        raise sp.SpadesError("--json and --csv - both print; give --csv a file")
    if table and not table.parent.is_dir():
        raise sp.SpadesError(f"there is no folder {table.parent} for --csv to write in")
    if table and not printed and table.exists() and not os.access(table, os.W_OK):
        raise sp.SpadesError(f"{table} is read-only, so --csv cannot write it")
    with progress_bar("Playing") as progress:
        summary = sp.simulate(
            p.chosen_rules(p.one_of(name, rules), settings),
            names[0] if len(names) == 1 else names,
            games=games,
            seed=seed,
            rotate=rotate,
            workers=workers,
            engine=engine,
            abandon_after=abandon_after,
            progress=progress,
        )
    if not printed:
        show(summary, as_json)
    if table:
        stream = summary.game_rows if rows == "games" else summary.hand_rows
        with nullcontext(sys.stdout) if printed else saving(table) as file:
            _write_rows(file, stream(workers=workers, engine=engine))


def validate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    games: p.Games = 150,
    seed: p.Seed = 0,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Report on whether a variant makes a sound game. A warning gives exit status 1."""
    chosen = p.chosen_rules(p.one_of(name, rules), settings)
    with progress_bar("Validating"):
        report = sp.validate(chosen, games=games, seed=seed, workers=workers, engine=engine)
    show(report, as_json, ok=report.ok)


def compare(
    first: Annotated[str | None, typer.Argument(metavar="[A]", help="As --rules.")] = None,
    second: Annotated[str | None, typer.Argument(metavar="[B]", help="Likewise.")] = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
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
    a = p.chosen_rules(names[0] if len(names) == 2 or (names and settings) else None)
    b = p.chosen_rules(names[-1] if names else None, settings)
    with progress_bar("Comparing"):
        report = sp.compare(a, b, games=games, seed=seed, workers=workers, engine=engine)
    show(report, as_json)


def vectors(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    cases: Annotated[int, typer.Option(help="How many to print.")] = 100,
    seed: p.Seed = 0,
    _as_json: Annotated[bool, typer.Option("--json", help="They are JSON in any case.")] = False,
) -> None:
    """Print conformance vectors as JSON Lines, for checking another engine."""
    chosen = p.chosen_rules(p.one_of(name, rules), settings)
    for line in sp.conformance_vectors(chosen, seed=seed, cases=cases):
        print(line)


def _write_rows(file: TextIO, rows: Iterator[dict[str, Any]]) -> None:
    first = next(rows)
    writer = csv.DictWriter(file, list(first), lineterminator="\n")
    writer.writeheader()
    writer.writerow(first)
    writer.writerows(rows)
