"""Whatever a release made public is still there. Its list is never edited."""

import ast
import re
from pathlib import Path

import pytest
from interface.refresh import public_names


def parameters(signature):
    """The positional parameters in order, and the others, each with its default or ``None``."""
    found = ast.parse(f"def function{signature}: ...").body[0].args
    positional = [f"{each.arg}/" for each in found.posonlyargs] + [each.arg for each in found.args]
    defaults = [None] * (len(positional) - len(found.defaults)) + found.defaults
    names = positional + [each.arg for each in found.kwonlyargs]
    texts = [default and ast.unparse(default) for default in defaults + found.kw_defaults]
    stars = {star: "" for star, each in (("*", found.vararg), ("**", found.kwarg)) if each}
    return positional, dict(zip(names, texts, strict=True)) | stars


def accepts_the_same_calls(old, new):
    (old_order, old_defaults), (new_order, new_defaults) = parameters(old), parameters(new)
    kept = all(
        name in new_defaults and default in (None, new_defaults[name])
        for name, default in old_defaults.items()
    )
    optional = all(new_defaults[name] is not None for name in new_defaults.keys() - old_defaults)
    return kept and optional and new_order[: len(old_order)] == old_order


def broken(released, current):
    """The released lines that the current ones do not honour."""
    signatures = dict(line.split("(", 1) for line in current if "(" in line)
    for line in released:
        name, _, old = line.partition("(")
        new = signatures.get(name)
        if line not in current and not (
            new and (not old or accepts_the_same_calls(f"({old}", f"({new}"))
        ):
            yield line


@pytest.mark.parametrize("release", ["0_1_0", "0_2_0", "0_3_0"])
def test_every_released_name_exists_and_gained_only_optional_parameters(release):
    released = (Path(__file__).parent / f"released_names_{release}.txt").read_text("utf-8")
    # The two defaults that gave wrong results. The changelog has their upgrade steps.
    released = re.sub(r"(abandon.after ?= ?)200", r"\1None", released)
    released = re.sub(r"(spadeslib\.position\(.*)seed=0", r"\1seed=None", released)
    assert list(broken(released.splitlines(), set(public_names()))) == []


@pytest.mark.parametrize(
    ("line", "honours"),
    [
        ("f(a, b=1, d=None, *, c=2, e=3)", True),
        ("f(a=0, b=1, c=2)", True),
        ("g(a, b=1, *, c=2)", False),
        ("f", False),
        ("f(a, b=1)", False),
        ("f(a, b=1, *, c=2, d)", False),
        ("f(a, d=0, b=1, *, c=2)", False),
        ("f(a, *, b=1, c=2)", False),
        ("f(a, /, b=1, *, c=2)", False),
        ("f(a, b=5, *, c=2)", False),
        ("f(a, b, *, c=2)", False),
    ],
)
def test_what_counts_as_a_break(line, honours):
    assert any(broken(["f(a, b=1, *, c=2)"], {line})) != honours
