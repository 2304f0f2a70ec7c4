"""Splitting a notation into its lines, and reading those that give the rules and the score."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from ..errors import FormatError, error_location
from ..game.dealing import new_game
from ..game.dict_reading import read_below
from ..game.game import Game
from ..game.score_sheet import RULINGS, ScoreSheet, Standing, one_each
from ..game.scoring import Scorer
from ..support.arguments import quoted, suggestion
from ..support.json_data import MOST_DIGITS, check_keys
from ..support.typed_text import decode_text, normalise_text
from ..values.bonuses import Bonus
from ..values.presets import PRESETS
from ..values.rules import Rules
from ..values.typed_options import normalise_name, parse_condition, read_option
from .notation import LINES, score_text

T = TypeVar("T")

_MOST_BYTES = 10_000_000
_NAMES = {name.lower().removesuffix("s"): name for name in LINES}
_HINTS = {
    "Rules": "; write a preset and any options, as in 'short, target=300'",
    "Score": "; write each side's points and bags, as in '120/3 95/0'",
    "Dealer": "; the seats are numbered clockwise from 0",
    "Hands": "; write each seat's as it was dealt, as in '- - KJ3.962.AK62.T74 -'",
}
_REPEATED, _CONTINUED = ("Bonus", "Earlier"), ("Hands", "Stock", "Draws", "Unseen", "Play")


class Line(NamedTuple):
    """A line's name, what follows it, and where that is."""

    name: str
    written: str = ""
    number: int = 0

    @property
    def text(self) -> str:
        """The text with plain spaces and dashes."""
        return normalise_text(self.written)

    @property
    def place(self) -> str:
        """``line 3 (Dealer)``, or the name alone of a line that was left out."""
        return f"line {self.number} ({self.name})" if self.number else self.name

    @contextmanager
    def located(self) -> Iterator[None]:
        """An error inside names this line, and says how such a line is written."""
        try:
            with error_location(self.place):
                yield
        except FormatError as error:
            hint = "" if error.problem.endswith("?") else _HINTS.get(self.name, "")
            raise FormatError(error.problem + hint, error.where) from None


class Lines:
    """The lines that are still to be read, by name."""

    def __init__(self, text: str | bytes) -> None:
        self._left: dict[str, list[Line]] = {}
        name = ""
        for number, written in enumerate(decode_text(text, "notation", _MOST_BYTES).split("\n"), 1):
            line = normalise_text(written := re.sub(r"^```\w*\s*$|```\s*$", "", written))
            if not line or line.startswith("#"):
                continue
            word, rest = re.split(r"\s*[:=]|\s|$", re.sub(r"^\W+", "", written), maxsplit=1)
            if found := _NAMES.get(word.lower().removesuffix("s")):
                new, others = Line(name := found, rest, number), self._left.setdefault(found, [])
                if others and name not in _REPEATED:
                    raise FormatError(f"this is already given in {others[0].place}", new.place)
                others.append(new)
            elif name in _CONTINUED and ":" not in line:
                self._left[name].append(Line(name, line, number))
            else:
                hint = suggestion(word, map(str.lower, LINES))
                raise FormatError(f"no line begins with {quoted(word)}; {hint}", f"line {number}")

    def __contains__(self, name: str) -> bool:
        return any(line.text for line in self._left.get(name, ()))

    def take_all(self, name: str) -> list[Line]:
        """The lines of this name that are not empty."""
        return [line for line in self._left.pop(name, ()) if line.text]

    def take(self, name: str) -> Line:
        """The line with any that continue it. It is empty if it was left out."""
        parts = self.take_all(name) or [Line(name)]
        return parts[0]._replace(written=" ".join(part.written for part in parts))

    def read(self, name: str, reader: Callable[[str], T]) -> T:
        """What the reader makes of the line's text."""
        with (line := self.take(name)).located():
            return reader(line.text)

    def refuse_the_rest(self, why: str) -> None:
        """Refuse any line that has not been read."""
        for name in list(self._left):
            for line in self.take_all(name):
                raise FormatError(why, line.place)


def words_of(text: str) -> list[str]:
    """The entries of a list, with or without commas. ``double nil`` and ``blind 6`` are one."""
    return re.findall(r"(?i)(?:double |blind )?[^ ,;]+", text)


def read_number(word: str) -> int:
    """A whole number."""
    if not re.fullmatch(rf"[+-]?\d{{1,{MOST_DIGITS}}}", word):
        raise FormatError(f"{quoted(word)} is not a number" if word else "a number is missing")
    return int(word)


def read_keywords(text: str) -> tuple[str, dict[str, str]]:
    """``short, target=300`` as what comes first, and the values by name."""
    first, *pairs = re.split(r"(?:, ?| |^)(?=[a-zA-Z][\w-]* ?=)", text)
    found: dict[str, str] = {}
    for written, _, value in (pair.partition("=") for pair in filter(None, pairs)):
        if (name := normalise_name(written)) in found:
            raise FormatError(f"{quoted(name)} is set twice")
        found[name] = value.strip(" ,")
    return first.strip(" ,"), found


def read_fields(text: str, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, str]:
    """The values by name, in a line that has nothing else."""
    first, given = read_keywords(text)
    if first:
        raise FormatError(f"{quoted(first)} needs a name, as in {required[0]}=...")
    return check_keys(given, "it", required, optional)


def read_setting(lines: Lines) -> Game:
    """The game before the deal."""
    rules = lines.read("Rules", _read_rules)
    for line in lines.take_all("Bonus"):
        with line.located():
            rules = rules.replace(bonuses=[*rules.bonuses, _read_bonus(line.written)])
    earlier = lines.take_all("Earlier")
    scorer = Scorer(lines.read("Start" if earlier else "Score", lambda t: _read_score(rules, t)))
    if "Time" in lines:
        lines.read("Time", lambda text: scorer.call_time(_read_time(text, len(earlier) + 1)))
    for line in earlier:
        with line.located():
            _add_row(scorer, line.text)
    if "Conceded" in lines:
        lines.read("Conceded", lambda text: scorer.concede(read_number(text)))
    sheet = scorer.sheet()
    if "Score" in lines:
        lines.read("Score", lambda text: _check_score(sheet, text))
    if "Dealer" not in lines:
        raise FormatError("the dealer is missing; add a line such as 'Dealer: 3'")
    return lines.read("Dealer", lambda text: new_game(start=sheet, dealer=read_number(text)))


def _read_rules(text: str) -> Rules:
    preset, written = read_keywords(text)
    options: dict[str, Any] = {name: read_option(name, value) for name, value in written.items()}
    return PRESETS[normalise_name(preset or "standard")].replace(**options)


def _read_bonus(written: str) -> Bonus:
    name, _, rest = written.partition(",")
    name = name.strip().strip("“”")
    if name.startswith('"'):
        with suppress(ValueError):
            name, end = json.JSONDecoder().raw_decode(written := written.lstrip())
            rest = written[end:]
    points, conditions = read_keywords(normalise_text(rest).lstrip(", "))
    if conditions.keys() & {"name", "points" if points else "name"}:
        raise FormatError("write the name and the points once, before the conditions")
    given = ({"points": points} if points else {}) | conditions
    return Bonus.from_dict(
        {key: parse_condition(key, given[key]) for key in given} | {"name": name}
    )


def _standings(text: str) -> Iterator[Standing]:
    if re.search(r"(?<![/\d])\d{1,3},\d{3}", text):
        raise FormatError("a comma may group thousands; leave it out")
    for word in words_of(re.sub(" ?/ ?", "/", text)):
        if len(parts := word.split("/")) > 4:
            raise FormatError(f"{quoted(word)} is not a side's points and bags, such as 120/3")
        yield Standing(*map(read_number, parts))


def _read_score(rules: Rules, text: str) -> ScoreSheet:
    return ScoreSheet(rules, one_each(_standings(text), "it", sides=rules.sides) if text else None)


def _check_score(sheet: ScoreSheet, text: str) -> None:
    if tuple(_standings(text)) != sheet.standings:
        raise FormatError(f"the earlier hands make it {score_text(sheet.standings)}")


def _read_time(text: str, this_hand: int) -> int:
    if not (found := re.fullmatch(r"(?i)called(?: at hand (\S+))?", text)):
        raise FormatError("write 'called' or, for an earlier hand, 'called at hand 2'")
    return read_below(this_hand + 1, read_number(found[1])) if found[1] else this_hand


def _add_row(scorer: Scorer, text: str) -> None:
    given: dict[str, Any] = {}
    for name, value in read_fields(text, ("bids", "tricks_won"), (*RULINGS, "bonuses")).items():
        read = str if name == "bids" else read_number
        entries = [list(map(read, re.split(r"\b\+", word))) for word in words_of(value)]
        given[name] = [each if each[1:] or name == "bonuses" else each[0] for each in entries]
    names = [bonus.name for bonus in scorer.rules.bonuses]
    sides = [one_each(side, "each side", bonuses=len(names)) for side in given.pop("bonuses", ())]
    earned = dict(zip(names, zip(*sides, strict=True), strict=False))
    try:
        scorer.check_and_add(**given, bonuses=earned)
    except TypeError:
        raise FormatError("a pair such as 3+4 is only for one side's bids or tricks") from None
