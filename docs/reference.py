"""Rewrite the manual's generated tables from the code: ``python docs/reference.py``."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from typer.main import get_command

import spadeslib as sp
from spadeslib.cli.app import app
from spadeslib.values.rules import changed_options

_GENERATED = re.compile(r"(?s)(<!-- generated: (\w+) -->\n).*?(<!-- end -->\n)(?=(\n```.*?```)?)")


@cache
def constants() -> dict[str, tuple[str, str]]:
    """The code and the docstring of each constant and alias, which Python does not keep."""
    found = {}
    for path in Path(sp.__path__[0]).rglob("*.py"):
        for statement, after in pairwise(ast.parse(path.read_text("utf-8")).body):
            match statement, after:
                case (
                    ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value),
                    ast.Expr(ast.Constant(str(meaning))),
                ) if value:
                    found[name] = ast.unparse(value), meaning
    return found


def _table(header: str, rows: Iterable[Iterable[str]]) -> Iterator[str]:
    yield f"| {header} |\n|{'---|' * (header.count('|') + 1)}"
    yield from (f"| {' | '.join(cell.replace('|', '&#124;') for cell in row)} |" for row in rows)


def _options(_: str) -> Iterator[str]:
    rows = ((f"`{n}`", f"`{o.default!r}`", o.allowed, o.meaning) for n, o in sp.OPTIONS.items())
    return _table("Option | Default | Values | Meaning", rows)


def _presets(_: str) -> Iterator[str]:
    rows = (
        (
            f"`{name}`",
            ", ".join(f"`{k}={v!r}`" for k, v in changed_options(rules).items()) or "none",
        )
        for name, rules in sp.PRESETS.items()
    )
    return _table("Preset | Options that are not at their defaults", rows)


def _commands(_: str) -> Iterator[str]:
    commands: Any = get_command(app)
    for name, command in commands.commands.items():
        yield f"\n## {name}\n\n{' '.join(command.help.split())}\n"
        if command.params:
            hints = get_type_hints(command.callback)
            rows = (_parameter(each, hints[each.name]) for each in command.params)
            yield from _table("Argument | Default | Meaning", rows)


def _parameter(parameter: Any, hint: object) -> tuple[str, str, str]:
    is_option = parameter.param_type_name == "option"
    names = ", ".join(parameter.opts + parameter.secondary_opts) if is_option else ""
    meaning, _, stated = (parameter.help or "").partition("  [default: ")
    default = stated.rstrip("]") or parameter.default
    if get_origin(hint) is Literal:
        meaning += f" One of {', '.join(get_args(hint))}."
    written = f"{names} {parameter.metavar or ''}".strip()
    return (
        f"`{written}`",
        {"None": "", "False": "", "True": parameter.opts[0]}.get(str(default), str(default)),
        meaning,
    )


def _names(directive: str) -> Iterator[str]:
    """An index of the names in the directive that follows."""
    _, module, *names = directive.replace("`", "").split()
    return _table(
        "Name | What it is", (_entry(n, getattr(import_module(module), n)) for n in names)
    )


def _entry(name: str, value: Any) -> tuple[str, str]:
    if inspect.isfunction(value):
        arguments = inspect.signature(value).parameters.values()
        name += (
            f"({', '.join(a.name + ('=' if a.kind == a.KEYWORD_ONLY else '') for a in arguments)})"
        )
    is_defined = inspect.isfunction(value) or inspect.isclass(value)
    summary = (inspect.getdoc(value) if is_defined else constants()[name][1]) or ""
    summary = re.sub(
        r":\w+:`~?(?:spadeslib\.)?([^`<]*?)(?: <.*?>)?`", r"`\1`", summary.split("\n")[0]
    )
    summary = summary.replace("``", "`")
    if inspect.isclass(value) and name not in ("RuleOptions", "SpadesEnv"):
        own = (kind for kind in value.__mro__ if kind.__module__.startswith("spadeslib"))
        members = {n for kind in own for n in [*vars(kind), *inspect.get_annotations(kind)]}
        shown = sorted(n for n in members - sp.OPTIONS.keys() if n[0] != "_")
        summary += f" It has {', '.join(f'`{n}`' for n in shown)}." if shown else ""
    return f"`{name}`", summary


def pages() -> Iterator[tuple[Path, str]]:
    """Each page, and the text that it should have."""
    makers = {"options": _options, "presets": _presets, "commands": _commands, "names": _names}

    def block(found: re.Match[str]) -> str:
        lines = "\n".join(makers[found[2]](found[4])).strip()
        return f"{found[1]}\n{lines}\n\n{found[3]}"

    for name in ("api", "cli", "options"):
        path = Path(__file__).with_name(f"{name}.md")
        yield path, _GENERATED.sub(block, path.read_text("utf-8"))


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, "utf-8")
