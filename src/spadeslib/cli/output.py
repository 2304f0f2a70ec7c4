"""Printing reports, progress and errors, and setting the exit status."""

import io
import json
import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeAlias, cast

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import spadeslib as sp

from . import BAD_INPUT

P = ParamSpec("P")
# In quotes, so that a command imports only the modules that it needs.
Report: TypeAlias = "sp.Summary | sp.Validation | sp.Comparison | sp.SheetCheck | sp.Advice"

CHECK_FAILED = 1
_CLOSED_PIPE = 141
_PACKAGE = str(Path(__file__).parents[1])
# This handler looks up sys.stderr for each message, so it prints above any progress bar.
_LOG_HANDLER = cast("logging.Handler", logging.lastResort)


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup, so that a user's text stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def print_report(report: Report, as_json: bool, *, ok: bool = True) -> None:
    """Print a report. If its check failed, that is the exit status."""
    print(json.dumps(report.to_dict(), indent=2) if as_json else report, flush=True)
    if not ok:
        raise typer.Exit(CHECK_FAILED)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, where that is a terminal. It is cleared afterwards."""
    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def describe_error(error: Exception) -> str:
    """The error's message, with control characters escaped."""
    text = str(error)
    if isinstance(error, OSError) and error.filename:
        text = f"{error.filename}: {error.strerror}"
    if text.startswith("--adjust") or isinstance(error, sp.AdjustError):
        # The place in the user's file is of more use here than the advice for a Python prompt.
        frames = traceback.extract_tb(getattr(error.__cause__, "__traceback__", None))
        own = [frame for frame in frames if not frame.filename.startswith(("<", _PACKAGE))]
        text = text.partition("\nTo call it")[0] + (f" (line {own[0].lineno})" if own else "")
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def handle_errors(command: Callable[P, None]) -> Callable[P, None]:
    """Wrap a command so that bad input gives one message and an exit status."""

    @wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        _LOG_HANDLER.setLevel(logging.INFO)
        logging.getLogger("spadeslib").addHandler(_LOG_HANDLER)
        logging.getLogger("spadeslib").setLevel(logging.INFO)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            try:
                command(*args, **kwargs)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python would complain when it flushes again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(_CLOSED_PIPE) from None
        except (sp.SpadesError, OSError, ModuleNotFoundError) as error:
            print(f"Error: {describe_error(error)}", file=sys.stderr)
            raise typer.Exit(BAD_INPUT) from None

    return run
