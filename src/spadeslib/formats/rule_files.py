"""Rule files: TOML, read as forgivingly as its meaning allows."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from ..arguments import quoted, suggestion
from ..errors import FormatError, RulesError
from ..variants.domains import Domain
from ..variants.options import DOMAINS, Rules
from ..variants.presets import PRESETS, RulesLike, as_rules
from .decoding import PathLike, as_text, file_bytes, file_name, inside, tidied, whole_numbers

__all__ = ["dumps_rules", "load_rules", "loads_rules"]

MOST_BYTES = 100_000
# This also bounds the depth of dotted keys, which take tomllib quadratic time.
LONGEST_LINE = 2_000

# A line, or the several lines of a string in triple quotes.
_STATEMENT = re.compile(r"""^(?:[^\n#=]*=[ \t]*("{3}|'{3})(?s:.*?)\1)?.*""", re.MULTILINE)
_SETTING = re.compile(r"""(["']?)([A-Za-z][\w -]*)\1 ?= ?(.*)""")
_BARE_VALUE = re.compile(r"([\w+-][\w ,.+-]*?) ?(?:#.*)?")
_PLAIN_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def load_rules(path: PathLike) -> Rules:
    """Read a rule file, as :func:`loads_rules` reads its text."""
    data, name = file_bytes(path, MOST_BYTES), file_name(path)
    try:
        with inside(name):
            return loads_rules(data)
    except RulesError as error:
        raise RulesError(f"{name}, {problem}" for problem in error.problems) from None


def loads_rules(text: str | bytes, *, base: RulesLike = "standard") -> Rules:
    r"""Read rules from TOML: options, and perhaps a ``preset`` to start from instead of ``base``.

    Names and choices may be in any case, with ``-``, ``_`` or spaces. ``None`` is ``"none"``.

    >>> loads_rules('preset = "jokers"\nBag-Limit = "none"')
    Rules(deck='jokers', bag_limit=None)
    """
    rules = as_rules(base)
    options: dict[str, Any] = {}
    problems = []
    for name, (line, written) in _settings(as_text(text, "rule file", MOST_BYTES)).items():
        try:
            if name == "preset":
                rules = PRESETS[_word(written)]
            else:
                options[name] = _option(name, written)
        except RulesError as error:
            problems.append(f"line {line}: {error}")
    try:
        rules = rules.replace(**options)
    except RulesError as error:
        problems += error.problems
    if problems:
        raise RulesError(problems)
    return rules


def dumps_rules(rules: RulesLike) -> str:
    """The rules as TOML: every option, with a comment on what it means and takes.

    >>> loads_rules(dumps_rules(Rules(bag_limit=None)))
    Rules(bag_limit=None)
    """
    blocks = (
        f"# {DOMAINS[name].meaning} ({DOMAINS[name]})\n"
        f"{name} = {json.dumps('none' if value is None else value)}\n"
        for name, value in as_rules(rules).to_dict().items()
    )
    return "\n".join(blocks)


def _settings(text: str) -> dict[str, tuple[int, object]]:
    """Each name that is set, with its line and value."""
    settings: dict[str, tuple[int, object]] = {}
    number = 1
    for statement in _STATEMENT.finditer(text):
        with inside(f"line {number}"):
            for key, value in _parsed(statement[0]).items():
                name = _word(key)
                if name in settings:
                    raise FormatError(f"{quoted(name)} is already set on line {settings[name][0]}")
                settings[name] = number, value
        number += statement[0].count("\n") + 1
    return settings


def _parsed(statement: str) -> dict[str, object]:
    """The statement as TOML or, failing that, as people type it."""
    if max(map(len, statement.split("\n"))) > LONGEST_LINE:
        raise FormatError(f"a line may be at most {LONGEST_LINE:,} characters long")
    line = strict = tidied(statement).translate(_PLAIN_QUOTES)
    if line.startswith("["):
        raise FormatError(f"a rule file has no tables; remove {quoted(line)}")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(statement, parse_float=_whole_or_text)
    if setting := _SETTING.fullmatch(line):
        bare = _BARE_VALUE.fullmatch(setting[3])
        strict = f'"{setting[2]}" = ' + (f'"{bare[1]}"' if bare else setting[3])
    try:
        return tomllib.loads(strict)
    except (ValueError, RecursionError):
        example = 'write one option a line, as in target = 250 or deck = "jokers"'
        raise FormatError(f"cannot read {quoted(line)}; {example}") from None


def _whole_or_text(text: str) -> int | str:
    """``1e3`` is a whole number. Other floats stay text, as a point may group thousands."""
    return int(float(text)) if "e" in text.lower() and float(text).is_integer() else text


def _option(name: str, written: object) -> object:
    if name not in DOMAINS:
        known = [*DOMAINS, "preset"]
        raise RulesError([f"there is no option {quoted(name)}; {suggestion(name, known)}"])
    value = _meant(DOMAINS[name], written) if isinstance(written, str) else written
    if problem := DOMAINS[name].problem(name, value):
        raise RulesError([problem])
    return value


def _meant(domain: Domain, text: str) -> object:
    if domain.choices:
        return _word(text)
    if not domain.numbers:
        return _SWITCHES.get(_word(text), text)
    # A comma groups thousands. A point may or may not, and is then refused.
    digits = tidied(text).replace("_", "")
    numbers = whole_numbers(digits)
    if len(numbers) == 1 or (numbers and "," in digits):
        return numbers[-1]
    return None if _word(text) == "none" else text


def _word(written: object) -> str:
    return re.sub(r"[ _-]+", "_", tidied(str(written)).lower())
