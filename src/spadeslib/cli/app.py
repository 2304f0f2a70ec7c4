"""The list of commands."""

from collections.abc import Callable
from typing import Annotated

import typer

import spadeslib as sp

from .advise import advise
from .compare import compare
from .output import handle_errors
from .play import play
from .replay import replay
from .rules import rules
from .score import score
from .simulate import simulate
from .validate import validate
from .vectors import vectors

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


_COMMANDS: list[Callable[..., None]] = [
    play, simulate, validate, compare, score, replay, advise, vectors, rules,
]  # fmt: skip
for _command in _COMMANDS:
    app.command()(handle_errors(_command))
