"""Options and conditions as people type them, in a rule file or in the notation of a hand."""

import re
from contextlib import suppress

from ..errors import RulesError
from ..support.arguments import quoted, suggestion
from ..support.typed_text import normalise_text, parse_integers
from .bonuses import RANGES
from .domains import Domain
from .rules import DOMAINS

_TWO_NUMBERS = re.compile(r"([+-]?[1-9]\d\d?)[,. ]([1-9]\d\d)(?:\.0+)?")
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


def read_option(name: str, written: object) -> object:
    """The value of an option, checked."""
    if name not in DOMAINS:
        hint = suggestion(name, [each for each in (*DOMAINS, "preset", "bonus") if each != name])
        if name in ("name", "points"):
            hint = "begin each bonus with [[bonus]]; the points that end the game are the target"
        raise RulesError([f"there is no option {quoted(name)}; {hint}"])
    value = _parse_value(DOMAINS[name], written) if isinstance(written, str) else written
    if problem := DOMAINS[name].problem(name, value):
        raise RulesError([problem])
    return value


def read_switch(name: str, text: str) -> bool:
    """True or false, on or off, yes or no."""
    if (word := normalise_name(text)) not in _SWITCHES:
        raise RulesError([f"{name} cannot be {quoted(text)}; it takes true or false"])
    return _SWITCHES[word]


def parse_condition(name: str, written: object) -> object:
    """The value of a keyword of ``Bonus``, which has still to check it."""
    if name in RANGES and isinstance(written, list):
        return [None if normalise_name(end) == "none" else end for end in written]
    if not isinstance(written, str) or name not in (*RANGES, "points", "trick"):
        return written
    if name == "made":
        return _SWITCHES.get(normalise_name(written), written)
    with suppress(RulesError):
        return written if (number := _parse_number(written)) is None else number
    return written


def _parse_value(domain: Domain, text: str) -> object:
    if domain.choices:
        return normalise_name(text)
    if not domain.numbers:
        return _SWITCHES.get(normalise_name(text), text)
    number = _parse_number(text)
    return text if number is None and normalise_name(text) != "none" else number


def _parse_number(text: str) -> int | None:
    """A comma groups thousands. A point may or may not, and the text is then no number."""
    digits = normalise_text(text).replace("_", "")
    if two := _TWO_NUMBERS.fullmatch(digits):
        one = two[1] + two[2]
        raise RulesError([f"{quoted(text)} may be a list; write one number, such as {one}"])
    numbers = parse_integers(digits)
    return numbers[-1] if len(numbers) == 1 or (numbers and "," in digits) else None


def normalise_name(written: object) -> str:
    """``Bag-Limit`` as ``bag_limit``."""
    return re.sub(r"[ _-]+", "_", normalise_text(str(written)).lower())
