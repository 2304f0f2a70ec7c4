"""Reading and writing rule files: TOML, with common mistakes accepted if they are unambiguous."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from ..errors import FormatError, RulesError
from ..support.arguments import quoted
from ..support.typed_text import decode_text, normalise_text
from ..values.bonus_sentences import range_in_words
from ..values.bonuses import Bonus, faults_of, keywords_of, title_of
from ..values.cards import CardSet
from ..values.presets import PRESETS, RulesLike, as_rules
from ..values.rules import DOMAINS, Rules
from ..values.typed_options import normalise_name, parse_condition, read_option
from .files import FileLike, file_contents, file_name

MOST_BYTES = 100_000
# This also bounds the depth of dotted keys, which take tomllib quadratic time.
LONGEST_LINE = 2_000

# For the options and then for each bonus: the line of each name, and under "" that of the header.
_Lines: TypeAlias = list[dict[str, int]]

_SETTING = re.compile(r"""(["']?)([A-Za-z][\w -]*)\1 ?= ?(.*)""")
_BARE_VALUE = re.compile(r"""([^"'#[{][^#]*?) ?(?:#.*)?""")
_BONUS_HEADER = re.compile(r"""(?i)\[\[? ?["']?bonus(es)?["']? ?\]\]? ?(#.*)?""")
_PLAIN_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_as_toml = partial(json.dumps, ensure_ascii=False)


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

    Names and choices may be in any case, with ``-``, ``_`` or spaces. ``None`` is ``"none"``. Each
    ``[[bonus]]`` table is a :class:`Bonus`, and if there are any they replace those of ``base``.

    >>> loads_rules('preset = "jokers"\nBag-Limit = "none"')
    Rules(deck='jokers', bag_limit=None)
    """
    rules, text = as_rules(base), decode_text(text, "rule file", MOST_BYTES)
    lines = _find_lines(text)
    options: dict[str, Any] = {}
    problems: list[str] = []
    for name, written in _by_name(_parse(text)).items():
        try:
            if name == "preset":
                rules = PRESETS[normalise_name(written)]
            elif name == "bonus":
                options["bonuses"] = _read_bonuses(written, lines)
            else:
                options[name] = read_option(name, written)
        except RulesError as error:
            problems += (_on_line(lines[0].get(name), problem) for problem in error.problems)
    try:
        rules = rules.replace(**options)
    except RulesError as error:
        problems += error.problems
    if problems:
        raise RulesError(problems)
    return rules


def dumps_rules(rules: RulesLike) -> str:
    """The rules as TOML: every option and bonus, with a comment on what it means.

    >>> loads_rules(dumps_rules(Rules(bag_limit=None)))
    Rules(bag_limit=None)
    """
    rules = as_rules(rules)
    blocks = (
        f"# {domain.meaning} ({domain})\n{name} = {_written(getattr(rules, name))}\n"
        for name, domain in DOMAINS.items()
    )
    return "\n".join([*blocks, *("".join(_bonus_lines(bonus)) for bonus in rules.bonuses)])


def _bonus_lines(bonus: Bonus) -> Iterator[str]:
    yield f"# {bonus}\n[[bonus]]\n"
    yield from (f"{name} = {_written(value)}\n" for name, value in keywords_of(bonus).items())


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        value = range_in_words(value)
    elif isinstance(value, CardSet):
        value = str(value)
    return _as_toml("none" if value is None else value)


def _find_lines(text: str) -> _Lines:
    """Where each name is set, which tomllib does not tell."""
    tables: _Lines = [{}]
    for number, written in enumerate(text.split("\n"), 1):
        line, place = _plain(written), f"line {number}"
        if len(written) > LONGEST_LINE:
            raise FormatError(f"a line may be at most {LONGEST_LINE:,} characters long", place)
        if _BONUS_HEADER.fullmatch(line):
            tables.append({"": number})
        elif re.fullmatch(r"\[[\w .[-]*\]+ ?(#.*)?", line):
            problem = f"a rule file has no tables but [[bonus]]; correct or remove {quoted(line)}"
            raise FormatError(problem, place)
        elif setting := _SETTING.fullmatch(line):
            name = _key(setting[2])
            if name == "name" and re.match(r"""[^"'#]+#\S""", setting[3]):
                raise FormatError("a # may begin a comment; put the name in quotes", place)
            if (first := tables[-1].setdefault(name, number)) != number:
                hint = "; begin each bonus with [[bonus]]" if tables[1:] else ""
                raise FormatError(f"{quoted(name)} is already set on line {first}{hint}", place)
    return tables


def _parse(text: str) -> dict[str, Any]:
    """Parse the text as TOML. If that fails, mend each line that is not, and try again."""
    parse, lines = partial(tomllib.loads, parse_float=_parse_float), text.split("\n")
    lines = ["[[bonus]]" if _BONUS_HEADER.fullmatch(_plain(line)) else line for line in lines]
    with suppress(ValueError, RecursionError):
        return parse("\n".join(lines))
    try:
        return parse("\n".join(map(_mended, lines)))
    except (ValueError, RecursionError) as error:
        # Python before 3.14 gives the line only in the message, and none for the end of the text.
        found = re.search(r"line (\d+)", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
    example = 'write one option a line, as in target = 250 or deck = "jokers"'
    if "[[bonus]]" in lines[:number]:
        example = 'write one condition a line, as in contract = "7 or more"'
    raise FormatError(
        f"cannot read {quoted(_plain(lines[number - 1]))}; {example}", f"line {number}"
    )


def _mended(written: str) -> str:
    line = _plain(written)
    with suppress(ValueError, RecursionError):
        tomllib.loads(written)
        return written
    if not (setting := _SETTING.fullmatch(line)):
        return line
    bare = _BARE_VALUE.fullmatch(setting[3])
    return f'"{setting[2]}" = {_as_toml(bare[1]) if bare else setting[3]}'


def _plain(line: str) -> str:
    return normalise_text(line).translate(_PLAIN_QUOTES)


def _parse_float(text: str) -> int | str:
    """``1e3`` is a whole number. Other floats stay text, as a point may group thousands."""
    return int(float(text)) if "e" in text.lower() and float(text).is_integer() else text


def _by_name(table: dict[str, Any]) -> dict[str, Any]:
    found = {}
    for key, value in table.items():
        if (name := _key(key)) in found:
            raise FormatError(f"{quoted(name)} is set twice")
        found[name] = value
    return found


def _key(written: str) -> str:
    return re.sub("^bonuses$", "bonus", normalise_name(written))


def _on_line(number: int | None, problem: str) -> str:
    return f"line {number}: {problem}" if number else problem


def _read_bonuses(written: Any, lines: _Lines) -> list[Bonus]:
    tables = [] if normalise_name(written) == "none" else written
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise RulesError(["write each bonus as a table that begins with the line [[bonus]]"])
    bonuses, problems = [], []
    for number, table in enumerate(map(_by_name, tables), 1):
        given = {name: parse_condition(name, value) for name, value in table.items()}
        places = lines[number] if number < len(lines) else {}
        for name, error in faults_of(given):
            fault = str(error)
            if name in DOMAINS or name == "preset":
                fault = f"{name} is an option; move it above the first [[bonus]]"
            problems.append(_on_line(places.get(name), f"{title_of(given)}: {fault}"))
        if not problems:
            bonuses.append(Bonus.from_dict(given))
    if problems:
        raise RulesError(problems)
    return bonuses
