"""The commands that print a report, and the list of all commands."""

import json
import os
import sys
import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Literal

import typer

import spadeslib as sp

from . import parameters as p
from .advise import advise
from .output import handle_errors, print_report, progress_bar
from .play import play

# A run that might have more hands than this is played a second time for its rows.
_MOST_HANDS_KEPT, _USUAL_LIMIT = 2_000_000, 200

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"spadeslib {sp.__version__}")
        raise typer.Exit


@app.callback()
def _spadeslib(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Play, score, simulate and check games of Spades.

    The exit status is 0, or 1 for a check that failed, or 2 for bad usage or input.
    """


def simulate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    adjust: p.Adjust = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 600,
    seed: p.Seed = 0,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Play each deal from every side.")
    ] = False,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    abandon_after: Annotated[
        int | None,
        typer.Option(help="Hands after which a game is abandoned.  [default: max_hands, or 200]"),
    ] = None,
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
    most_hands = games * min(filter(None, (abandon_after, variant.max_hands)), default=_USUAL_LIMIT)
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
            adjust=p.adjust_function(adjust),
            keep_rows=table is not None and most_hands <= _MOST_HANDS_KEPT,
        )
    if not printed:
        print_report(summary, as_json)
    if table:
        summary.to_csv(sys.stdout if printed else table, rows=rows, workers=workers, engine=engine)


def validate(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    adjust: p.Adjust = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 150,
    seed: p.Seed = 0,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Check a variant for flaws. A warning gives exit status 1."""
    chosen = p.resolve_rules(p.rules_name(name, rules), settings)
    with progress_bar("Validating") as progress:
        report = sp.validate(
            chosen,
            bots=p.bot_names(bots),
            games=games,
            seed=seed,
            workers=workers,
            engine=engine,
            adjust=p.adjust_function(adjust),
            progress=progress,
        )
    print_report(report, as_json, ok=report.ok)


def compare(
    first: Annotated[str | None, typer.Argument(metavar="[A]", help="As --rules.")] = None,
    second: Annotated[str | None, typer.Argument(metavar="[B]", help="Likewise.")] = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    adjust: p.Adjust = None,
    bots: p.Bots = "heuristic",
    games: p.Games = 150,
    seed: p.Seed = 0,
    workers: p.Workers = 1,
    engine: p.Engine = "auto",
    as_json: p.AsJson = False,
) -> None:
    """Show how two variants differ.

    --set and --adjust vary B, which is A if left out. One variant alone is compared with standard.
    """
    names = [name for name in (rules, first, second) if name is not None]
    varies = bool(settings or adjust)
    if len(names) > 2 or not (names or varies):
        raise sp.SpadesError("compare needs two variants, as in: spadeslib compare standard short")
    a = p.resolve_rules(names[0] if len(names) == 2 or (names and varies) else None)
    b = p.resolve_rules(names[-1] if names else None, settings)
    with progress_bar("Comparing") as progress:
        report = sp.compare(
            a,
            b,
            bots=p.bot_names(bots),
            games=games,
            seed=seed,
            workers=workers,
            engine=engine,
            adjust=(None, p.adjust_function(adjust)),
            progress=progress,
        )
    print_report(report, as_json)


def score(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET.csv", help="One hand a row.")],
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    adjust: p.Adjust = None,
    as_json: p.AsJson = False,
) -> None:
    """Score a sheet of bids and tricks. A wrong total, or a hand too many, gives exit status 1."""
    chosen = p.resolve_rules(rules, settings)
    check = sp.check_sheet(sheet, chosen, adjust=p.adjust_function(adjust))
    print_report(check, as_json, ok=check.ok)


def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="A saved game.")],
    as_json: p.AsJson = False,
) -> None:
    """Check a record, and print its game hand by hand. Every card is shown."""
    game = sp.load(record)
    states = sp.replay(game)
    if as_json:
        events = [event.to_dict() for event in sp.events(states[0], game)]
        print(json.dumps({"events": events, "sheet": game.sheet.to_dict()}, indent=2))
        return
    if states[0].phase == "playing":
        print(states[0], end="\n\n")
    for before, after in pairwise(states):
        for line in _describe_step(before, after):
            print(line)
    print(game.sheet)


def _describe_step(before: sp.Game, after: sp.Game) -> Iterator[str]:
    for event in sp.events(before, after):
        match event:
            case sp.BidMade() | sp.HandThrownIn():
                yield str(event)
            case sp.Conceded() | sp.TimeCalled() | sp.MisdealCalled():
                yield f"{event}\n"
            case sp.HandDealt():
                yield f"{after}\n"
            case sp.CardDrawn(seat):
                yield f"seat {seat} {_describe_draw(before, after, seat)}"
                if after.phase != "drawing":
                    yield f"\n{after}\n"
            case sp.CardPassed(seat):
                yield f"seat {seat} passes {before.hands[seat] - after.hands[seat]}"
            case sp.TrickWon(seat, trick):
                number, cards = sum(after.tricks_won), " ".join(map(str, trick.cards))
                yield f"trick {number:2}: seat {trick.leader} leads {cards}, seat {seat} wins"
            case sp.HandScored(row):
                yield "".join(f"side {n}: {side}\n" for n, side in enumerate(row.sides))


def _describe_draw(before: sp.Game, after: sp.Game, seat: int) -> str:
    """``keeps AS and discards 2C``, with the card that the seat was shown named first."""
    kept = after.hands[seat] - before.hands[seat]
    discarded = sp.view(after, seat).discards - sp.view(before, seat).discards
    if sp.view(before, seat).drawn in list(kept):
        return f"keeps {kept} and discards {discarded or 'the next card unseen'}"
    return f"discards {discarded} and keeps {kept}"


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


def rules(
    name: p.RulesArgument = None,
    rules: p.RulesOption = None,
    settings: p.Settings = None,
    as_json: p.AsJson = False,
    describe: Annotated[
        bool, typer.Option("--describe", help="Print how to play the variant, in Markdown.")
    ] = False,
) -> None:
    """List the presets and options, or print one variant as a rule file."""
    name = p.rules_name(name, rules)
    if describe:
        if as_json:
            raise sp.SpadesError("--describe prints Markdown; use it without --json")
        print(p.resolve_rules(name, settings).describe(), end="")
    elif name is not None or settings:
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
        yield f"  {name:21} {option.meaning}"
        yield f"  {'':21} {option.allowed}; by default {str(option.default).lower()}"


def compile_engine() -> None:
    """Compile the engine now, so that no later run waits for it."""
    try:
        is_ready = sp.warm_up(engine="compiled")
    except ModuleNotFoundError as error:
        print(f"Nothing to compile, since {error}")
    else:
        print("The engine is compiled." if is_ready else "Nothing to compile: numba is disabled.")


_COMMANDS: list[Callable[..., None]] = [
    play, simulate, validate, compare, score, replay, advise, vectors, rules,
]  # fmt: skip
for _command in _COMMANDS:
    app.command()(handle_errors(_command))
app.command("compile")(handle_errors(compile_engine))
