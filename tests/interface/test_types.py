"""Users' programs, and the bots in the manual and the docstrings, under mypy and pyright."""

import ast
import doctest
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import spadeslib as sp

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("src/**/*.py")]
CHECKERS = {
    "mypy": ["--strict"],
    # With JSON output, pyright's launcher does not ask the network for a newer version.
    "pyright": ["--outputjson", "--pythonpath", sys.executable],
}
PARAMETERS = {"view": "sp.View", "views": "sp.bots.ViewArrays", "rng": "random.Random"}
HEADER = "import random\nimport numpy.typing\nimport spadeslib as sp\n"


def statements(page):
    """The statements of a file's examples, be they at a prompt or in a plain block."""
    text = page.read_text("utf-8")
    sources = [example.source for example in doctest.DocTestParser().get_examples(unfenced(text))]
    sources += re.findall(r"```python\n(?!>>>)(.*?)```", text, re.DOTALL)
    return [statement for source in sources for statement in ast.parse(source).body]


def unfenced(text):
    return re.sub(r'^ *(```|""").*$', "", text, flags=re.MULTILINE)


def is_bot(statement):
    names = isinstance(statement, ast.FunctionDef) and [each.arg for each in statement.args.args]
    return names in (["view", "rng"], ["views"])


def names_in(statement, context):
    nodes = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {node.id for node in nodes if isinstance(node.ctx, context)}


def annotated(bot, page_text):
    for parameter in bot.args.args:
        parameter.annotation = ast.Name(PARAMETERS[parameter.arg], ast.Load())
    if len(bot.args.args) == 1:
        bot.returns = ast.Name("numpy.typing.ArrayLike", ast.Load())
    else:
        bids_only = f"with_bidding({bot.name}" in page_text
        bot.returns = ast.Name("sp.BidLike" if bids_only else "sp.ActionLike", ast.Load())
    return bot


def bot_programs():
    """Each bot, annotated, with the names that it uses and the statement that first uses it."""
    for page in PAGES:
        found = statements(page)
        for place, bot in enumerate(found):
            if not is_bot(bot):
                continue
            uses = [each for each in found[place + 1 :] if bot.name in names_in(each, ast.Load)]
            kept = [annotated(bot, page.read_text("utf-8")), *uses[:1]]
            for earlier in reversed(found[:place]):
                needed = {name for each in kept for name in names_in(each, ast.Load)}
                if isinstance(earlier, ast.Import | ast.ImportFrom) or (
                    isinstance(earlier, ast.Assign)
                    and names_in(earlier, ast.Store) & (needed - PARAMETERS.keys())
                ):
                    kept.insert(0, earlier)
            # A docstring's examples have the public names at hand.
            star = "from spadeslib import *\n" * (page.suffix == ".py")
            yield f"{page.stem}_{bot.name}", HEADER + star + "\n".join(map(ast.unparse, kept))


def test_any_event_is_every_event_class_and_each_kind_is_its_own_literal():
    classes = [getattr(sp, name) for name in sp.__all__]
    classes = {each for each in classes if sp.Event in getattr(each, "__bases__", ())}
    assert set(get_args(sp.AnyEvent)) == classes
    for each in classes:
        [literal] = get_args(get_type_hints(each)["kind"])
        assert get_args(literal) == (each.kind,)
        assert each.kind.title().replace("_", "") == each.__name__


@pytest.mark.slow
@pytest.mark.parametrize("checker", CHECKERS)
def test_users_programs_and_the_documented_bots_type_check(checker, tmp_path):
    programs = dict(bot_programs())
    assert {"bots_aces_first", "bots_count_honours", "policies_timid"} <= programs.keys()
    programs |= {path.stem: path.read_text("utf-8") for path in HERE.glob("*_program.py")}
    for name, program in programs.items():
        (tmp_path / f"{name}.py").write_text(program, "utf-8")
    command = [sys.executable, "-m", checker, *CHECKERS[checker], "."]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
