"""Reading and writing rule files: TOML, with common mistakes accepted if they are unambiguous."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

from ..errors import FormatError, RulesError, error_location
from ..support.arguments import quoted, suggestion
from ..values.domains import Domain
from ..values.presets import PRESETS, RulesLike, as_rules
from ..values.rules import DOMAINS, Rules
from .files import FileLike, decode_text, file_contents, file_name, normalise_text, parse_integers

MOST_BYTES = 100_000
# This also bounds the depth of dotted keys, which take tomllib quadratic time.
LONGEST_LINE = 2_000

# A line, or the several lines of a string in triple quotes.
_STATEMENT = re.compile(r"""^(?:[^\n#=]*=[ \t]*("{3}|'{3})(?s:.*?)\1)?.*""", re.MULTILINE)
_SETTING = re.compile(r"""(["']?)([A-Za-z][\w -]*)\1 ?= ?(.*)""")
_BARE_VALUE = re.compile(r"([\w+-][\w ,.+-]*?) ?(?:#.*)?")
_TWO_NUMBERS = re.compile(r"([+-]?[1-9]\d\d?)[,. ]([1-9]\d\d)(?:\.0+)?")
_PLAIN_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def load_rules(path: FileLike) -> Rules:
    """Read rules from a path or an open file, as :func:`loads_rules` reads its text.

    A file with nothing in it is refused, since that is what a failed save leaves.
    """
    with file_contents(path, MOST_BYTES) as data:
        text = decode_text(data, "rule file", MOST_BYTES)
        if not normalise_text(text):
            raise FormatError('the file is empty; for the default rules, write preset = "standard"')
        try:
            return loads_rules(text)
        except RulesError as error:
            name = file_name(path)
            raise RulesError(f"{name}, {p}" if name else p for p in error.problems) from None


def loads_rules(text: str | bytes, *, base: RulesLike = "standard") -> Rules:
    r"""Read rules from TOML: options, and perhaps a ``preset`` to start from instead of ``base``.

    Names and choices may be in any case, with ``-``, ``_`` or spaces. ``None`` is ``"none"``.

    >>> loads_rules('preset = "jokers"\nBag-Limit = "none"')
    Rules(deck='jokers', bag_limit=None)
    """
    rules = as_rules(base)
    options: dict[str, Any] = {}
    problems = []
    for name, (line, written) in _read_settings(decode_text(text, "rule file", MOST_BYTES)).items():
        try:
            if name == "preset":
                rules = PRESETS[_normalise_name(written)]
            else:
                options[name] = _read_option(name, written)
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


def _read_settings(text: str) -> dict[str, tuple[int, object]]:
    """Each name that is set, with its line and value."""
    settings: dict[str, tuple[int, object]] = {}
    number = 1
    for statement in _STATEMENT.finditer(text):
        with error_location(f"line {number}"):
            for key, value in _parse_statement(statement[0]).items():
                name = _normalise_name(key)
                if name in settings:
                    raise FormatError(f"{quoted(name)} is already set on line {settings[name][0]}")
                settings[name] = number, value
        number += statement[0].count("\n") + 1
    return settings


def _parse_statement(statement: str) -> dict[str, object]:
    """Parse a statement as TOML. If that fails, fix its quotes and spacing and try again."""
    if max(map(len, statement.split("\n"))) > LONGEST_LINE:
        raise FormatError(f"a line may be at most {LONGEST_LINE:,} characters long")
    line = strict = normalise_text(statement).translate(_PLAIN_QUOTES)
    if line.startswith("["):
        raise FormatError(f"a rule file has no tables; remove {quoted(line)}")
    with suppress(ValueError, RecursionError):
        return tomllib.loads(statement, parse_float=_parse_float)
    if setting := _SETTING.fullmatch(line):
        bare = _BARE_VALUE.fullmatch(setting[3])
        strict = f'"{setting[2]}" = ' + (f'"{bare[1]}"' if bare else setting[3])
    try:
        return tomllib.loads(strict)
    except (ValueError, RecursionError):
        example = 'write one option a line, as in target = 250 or deck = "jokers"'
        raise FormatError(f"cannot read {quoted(line)}; {example}") from None


def _parse_float(text: str) -> int | str:
    """``1e3`` is a whole number. Other floats stay text, as a point may group thousands."""
    return int(float(text)) if "e" in text.lower() and float(text).is_integer() else text


def _read_option(name: str, written: object) -> object:
    if name not in DOMAINS:
        known = [*DOMAINS, "preset"]
        raise RulesError([f"there is no option {quoted(name)}; {suggestion(name, known)}"])
    value = _parse_value(DOMAINS[name], written) if isinstance(written, str) else written
    if problem := DOMAINS[name].problem(name, value):
        raise RulesError([problem])
    return value


def _parse_value(domain: Domain, text: str) -> object:
    if domain.choices:
        return _normalise_name(text)
    if not domain.numbers:
        return _SWITCHES.get(_normalise_name(text), text)
    # A comma groups thousands. A point may or may not, and is then refused.
    digits = normalise_text(text).replace("_", "")
    if two := _TWO_NUMBERS.fullmatch(digits):
        one = two[1] + two[2]
        raise RulesError([f"{quoted(text)} may be a list; write one number, such as {one}"])
    numbers = parse_integers(digits)
    if len(numbers) == 1 or (numbers and "," in digits):
        return numbers[-1]
    return None if _normalise_name(text) == "none" else text


def _normalise_name(written: object) -> str:
    return re.sub(r"[ _-]+", "_", normalise_text(str(written)).lower())
