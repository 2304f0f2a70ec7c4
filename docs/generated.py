"""The directive that gives each public name its full entry."""

import inspect
from collections.abc import Iterator
from importlib import import_module

from docutils.nodes import Node
from reference import constants
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

# The classes that users construct. The library makes the others, so their arguments are private.
CONSTRUCTED = {
    "Advice", "Bid", "Bonus", "Card", "CardSet", "Rules", "ScoreSheet", "Standing",
    "HeuristicBot", "RandomBot", "SearchBot", "SpadesEnv", "Style",
}  # fmt: skip


class Api(SphinxDirective):
    """The entries for some of a module's names."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[Node]:
        """Parse the entries, in every build, since the code may have changed."""
        self.env.note_reread()
        return self.parse_text_to_nodes("\n".join(self.lines()))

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
    code, meaning = constants()[name]
    shown = "" if name.isupper() else f"   :value: {code}\n"
    return f".. data:: {name}\n{shown}\n   {meaning}\n"


def setup(app: Sphinx) -> None:
    """Register the directive."""
    app.add_directive("spades-api", Api)
