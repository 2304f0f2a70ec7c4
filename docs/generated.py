"""Directives for the parts of the reference that come from the code."""

import ast
import inspect
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from docutils.nodes import Node
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from typer.main import get_command

import spadeslib as sp
from spadeslib.cli.app import app as command_line
from spadeslib.values.rules import changed_options

# The classes that users construct. The library makes the others, so their arguments are private.
CONSTRUCTED = {
    "Advice", "Bid", "Bonus", "Card", "CardSet", "Rules", "ScoreSheet", "Standing",
    "HeuristicBot", "RandomBot", "SearchBot", "SpadesEnv", "Style",
}  # fmt: skip


class Markdown(SphinxDirective):
    """A directive that stands for some lines of Markdown."""

    def lines(self) -> Iterable[str]:
        """What it stands for."""
        raise NotImplementedError

    def run(self) -> list[Node]:
        """Parse the lines, in every build, since the code may have changed."""
        self.env.note_reread()
        return self.parse_text_to_nodes("\n".join(self.lines()), allow_section_headings=True)


class Options(Markdown):
    """The table of options."""

    def lines(self) -> Iterator[str]:
        """A row an option."""
        yield "| Option | Default | Values | Meaning |\n|---|---|---|---|"
        for name, option in sp.OPTIONS.items():
            yield f"| `{name}` | `{option.default!r}` | {option.allowed} | {option.meaning} |"


class Presets(Markdown):
    """The table of presets."""

    def lines(self) -> Iterator[str]:
        """A row a preset."""
        yield "| Preset | Options that are not at their defaults |\n|---|---|"
        for name, rules in sp.PRESETS.items():
            changes = (f"`{option}={value!r}`" for option, value in changed_options(rules).items())
            yield f"| `{name}` | {', '.join(changes) or 'none'} |"


class Commands(Markdown):
    """Each command's help."""

    def lines(self) -> Iterator[str]:
        """A section a command."""
        for name, command in get_command(command_line).commands.items():
            context = command.context_class(command, info_name=f"spadeslib {name}")
            yield f"## {name}\n\n```text\n{command.get_help(context)}\n```\n"


class Api(Markdown):
    """The entries for some of a module's names."""

    required_arguments = 1
    has_content = True

    def lines(self) -> Iterator[str]:
        """An entry a name, in the order given."""
        module = import_module(self.arguments[0])
        yield f"```{{eval-rst}}\n.. currentmodule:: {module.__name__}\n"
        for name in " ".join(self.content).split():
            value = getattr(module, name)
            if inspect.isfunction(value):
                yield f".. autofunction:: {name}\n"
            elif inspect.isclass(value):
                yield from _class_entry(name)
            else:
                yield _constant_entry(name)
        yield "```"


def _class_entry(name: str) -> Iterator[str]:
    yield f".. autoclass:: {name}{'' if name in CONSTRUCTED else '()'}"
    # The options have a page of their own, and a style's fields are its arguments.
    if name not in ("Rules", "RuleOptions", "SpadesEnv", "Style"):
        yield "   :undoc-members:"
    if name in ("Game", "View"):
        yield "   :inherited-members:"
    yield "   :members:\n"


def _constant_entry(name: str) -> str:
    """Autodoc finds no docstring for a constant or an alias that is imported from elsewhere."""
    for path in Path(sp.__path__[0]).rglob("*.py"):
        body = ast.parse(path.read_text("utf-8")).body
        for statement, after in pairwise(body):
            match statement, after:
                case (
                    ast.Assign([ast.Name(found)], value) | ast.AnnAssign(ast.Name(found), _, value),
                    ast.Expr(ast.Constant(str(meaning))),
                ) if found == name:
                    shown = "" if name.isupper() else f"   :value: {ast.unparse(value)}\n"
                    return f".. data:: {name}\n{shown}\n   {meaning}\n"
    raise LookupError(f"{name} has no docstring")


def setup(app: Sphinx) -> None:
    """Register the directives."""
    for directive in (Options, Presets, Commands, Api):
        app.add_directive(f"spades-{directive.__name__.lower()}", directive)
