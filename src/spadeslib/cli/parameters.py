"""The parameters that commands share."""

import re
import runpy
import sys
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import spadeslib as sp

_RULES_HELP = "A preset's name or a rule file.  [default: standard]"

RulesOption = Annotated[str | None, typer.Option("--rules", metavar="RULES", help=_RULES_HELP)]
RulesArgument = Annotated[str | None, typer.Argument(metavar="[RULES]", help="As --rules.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="OPTION=VALUE", help="Change an option. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seed = Annotated[int, typer.Option(help="Fixes the deals and the bots' choices.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Bots = Annotated[
    str,
    typer.Option(
        help="random, beginner, casual, heuristic or search; with commas, one a side or a seat."
    ),
]
Adjust = Annotated[
    list[str] | None,  # A list, so that a second is refused and does not replace the first.
    typer.Option(metavar="FILE.py:NAME", help="Run this file, and score with its function too."),
]
Workers = Annotated[int, typer.Option(help="How many cores to use.")]
Engine = Annotated[
    Literal["auto", "python", "compiled"], typer.Option(help="What plays the games.")
]


def resolve_rules(name: str | None, settings: list[str] | None = None) -> sp.Rules:
    """The rules that ``--rules`` and ``--set`` ask for."""
    name = "standard" if name is None else name
    preset = re.sub("[ -]", "_", name.lower())
    is_path = Path(name).is_file() or re.search(r"[./\\]", name)
    base = sp.load_rules(name) if is_path and preset not in sp.PRESETS else sp.PRESETS[preset]
    lines = [" ".join(setting.split()) for setting in settings or ()]
    if any(re.match(r"\W*preset\W*=", line, re.IGNORECASE) for line in lines):
        raise sp.SpadesError("--set varies one option; name a preset with --rules")
    for line in lines:
        # Other flags take lists with commas, so only 1,000 and the like cannot be one.
        if re.search(r"^[^=]*=[^#[]*\d[, ]+-?(?!0\d\d)\d", line):
            raise sp.SpadesError(f"--set {line}: give one number, with no comma or space in it")
    try:
        return sp.loads_rules("\n".join(lines), base=base)
    except sp.SpadesError as error:
        places = {f"line {number}": f"--set {line}" for number, line in enumerate(lines, 1)}
        message = re.sub(r"\bline \d+(?=:|$)", lambda at: places.get(at[0], at[0]), str(error))
        raise sp.SpadesError(message) from None


def rules_name(argument: str | None, option: str | None) -> str | None:
    """The rules, which may be named by an argument or by ``--rules``."""
    if argument is not None and option is not None:
        raise sp.SpadesError("name the rules once: as an argument, or with --rules")
    return option if argument is None else argument


class FileFunction:
    """A function in a Python file. It pickles as its place, so each worker runs the file too."""

    def __init__(self, path: str, name: str) -> None:
        self._path, self.__name__ = path, name
        if not callable(_run_file(path).get(name)):
            raise sp.SpadesError(f"--adjust: {path} has no function named {name!r}")

    def __call__(self, game: sp.Game) -> Any:
        """The function's result."""
        try:
            return _run_file(self._path)[self.__name__](game)
        except SystemExit as error:
            raise RuntimeError("it called sys.exit()") from error


@cache
def _run_file(path: str) -> dict[str, Any]:
    sys.path.append(str(Path(path).resolve().parent))  # So that it can import the files beside it.
    try:
        return runpy.run_path(path)
    except OSError:
        raise
    except (Exception, SystemExit) as error:
        raise sp.SpadesError(f"--adjust: {path} raised {type(error).__name__}: {error}") from error


def adjust_function(given: list[str] | None) -> FileFunction | None:
    """The function that ``--adjust`` asks for."""
    if not given:
        return None
    if len(given) > 1:
        raise sp.SpadesError("--adjust takes one function; write one that adds up your rules")
    path, _, name = given[0].rpartition(":")
    if not (path and name.isidentifier()):
        raise sp.SpadesError("--adjust takes a file and a function, as in house.py:my_rule")
    return FileFunction(path, name)


def bot_names(text: str) -> str | list[str]:
    """The bots that ``--bots`` asks for."""
    names = split_commas(text.lower())
    return names[0] if len(names) == 1 else names


def split_commas(text: str) -> list[str]:
    """The entries of a list with commas."""
    items = [item.strip() for item in text.strip().removesuffix(",").split(",")]
    if "" in items and len(items) > 1:
        raise sp.SpadesError(f"the list {text} has an empty entry")
    return [item for item in items if item]
