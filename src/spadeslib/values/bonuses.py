"""``Bonus``: a table's own scoring rule, and the ways in which people write its conditions."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, Self, TypeAlias

import attrs

from ..errors import OptionTypeError, RulesError, SpadesError
from ..rules import deck
from ..rules.bidding import MOST_TRICKS
from ..rules.options import ANY_TRICK, MOST_BONUSES, OPEN_END, IntBonus
from ..support.arguments import (
    as_boolean,
    as_count,
    as_integer,
    as_tuple,
    is_integer,
    is_missing,
    quoted,
    suggestion,
    wrong_type,
)
from ..support.extras import PrettyPrinted, PydanticField
from ..support.json_data import to_plain
from .cards import CardSet, CardsLike, card_mask

Range: TypeAlias = tuple[int | None, int | None]
CountLike: TypeAlias = int | Range | list[Any] | str | None

LONGEST_NAME, MOST_POINTS = 40, 10_000
# The conditions that are ranges in ``rules/``, in the order of their numbers there.
RANGES = (
    "contract", "made", "bags", "nils_made", "nils_failed", "bid_gap", "tricks", "lead",
    "first_tricks",
)  # fmt: skip
_OF_CARDS = ("takes", "wins_with")
_NUMBER = r"([+-]?\d{1,12})"
_WORDINGS: dict[str, Callable[..., Range]] = {
    rf"{_NUMBER}(?: to | ?- ?){_NUMBER}": lambda least, most: (least, most),
    rf"(?:exactly )?{_NUMBER}": lambda number: (number, number),
    rf"{_NUMBER}(?: or more| ?\+)|at least {_NUMBER}": lambda least: (least, None),
    rf"{_NUMBER} or (?:less|fewer)|at most {_NUMBER}": lambda most: (None, most),
}
_A_COUNT = "a number, a pair of the least and the most, or text such as '3 or more' or '2 to 4'"


def _as_range(value: CountLike, name: str = "lead") -> Range | None:
    if value is None:
        return None
    ends: Any = (value, value) if is_integer(value) else value
    if isinstance(value, str):
        ends = _read_range(value, name)
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise wrong_type(name, _A_COUNT, value)
    lowest = 1 - OPEN_END if name == "lead" else 0
    least, most = (n if n is None else as_count(n, name, lowest, OPEN_END - 1) for n in ends)
    if least is None and most is None:
        raise SpadesError(f"{name} needs a least or a most")
    if least is not None and most is not None and least > most:
        raise SpadesError(f"{name} cannot run from {least} down to {most}; put the least first")
    return least, most


def _read_range(text: str, name: str) -> Any:
    words = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
    for wording, ends in _WORDINGS.items():
        if found := re.fullmatch(wording, words):
            return ends(*map(int, filter(None, found.groups())))
    raise SpadesError(f"{name} cannot be {quoted(text)}; it takes {_A_COUNT}")


def _as_made(value: bool | None) -> bool | None:
    if isinstance(value, str):
        raise wrong_type("made", "true or false", value)
    return None if value is None else as_boolean(value, "made")


def _as_trick(value: int | str | None) -> int | Literal["last"] | None:
    if isinstance(value, str) and value.strip().lower() == "last":
        return "last"
    if isinstance(value, str):
        raise SpadesError(f"trick cannot be {quoted(value)}; it takes a number from 1, or 'last'")
    return None if value is None else as_count(value, "trick", 1, MOST_TRICKS)


def _as_cards(value: CardsLike | None, name: str = "each of takes and wins_with") -> CardSet | None:
    try:
        cards = None if value is None else CardSet(value)
    except (SpadesError, TypeError) as error:
        raise type(error)(f"{name} is a list of cards, such as 'QS' or 'AS AH': {error}") from None
    if cards is not None and not cards:
        raise SpadesError(f"{name} needs at least one card")
    return cards


def _as_name(name: str) -> str:
    if not isinstance(name, str):
        raise wrong_type("name", "text", name)
    if all(unicodedata.category(letter)[0] in "CZ" for letter in name) or len(name) > LONGEST_NAME:
        raise SpadesError(f"name must have 1 to {LONGEST_NAME} characters, and not only spaces")
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise SpadesError("name must be one line of text, with no control characters")
    return str.__str__(name)


def _as_points(points: int) -> int:
    if not as_integer(points, "points"):
        raise SpadesError("points cannot be 0")
    return as_count(points, "points", -MOST_POINTS, MOST_POINTS)


@attrs.frozen(repr=False)
class Bonus(PrettyPrinted, PydanticField):
    """Points that a side wins, or loses, for a hand that meets all the conditions given.

    :doc:`The rules </rules>` explain each condition. A count is given as a number, a pair or text
    such as ``"8 or more"``, and is kept as the pair ``(least, most)``. ``str`` gives a sentence.

    >>> print(Bonus("Sandbagger", -50, bags="3 or more"))
    Sandbagger: a side loses 50 points if it takes 3 or more bags in the hand.
    """

    name: str = attrs.field(converter=_as_name)
    points: int = attrs.field(converter=_as_points)
    contract: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    made: bool | None = attrs.field(default=None, kw_only=True, converter=_as_made)
    bags: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    nils_made: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    nils_failed: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    bid_gap: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    tricks: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    lead: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    first_tricks: Range | None = attrs.field(default=None, kw_only=True, converter=_as_range)
    trick: int | Literal["last"] | None = attrs.field(
        default=None, kw_only=True, converter=_as_trick
    )
    takes: CardSet | None = attrs.field(default=None, kw_only=True, converter=_as_cards)
    wins_with: CardSet | None = attrs.field(default=None, kw_only=True, converter=_as_cards)

    def __new__(cls, /, *given: object, **keywords: object) -> Self:
        """Report every mistake with the bonus's name, which ``__init__`` could not."""
        _check(dict(zip(("name", "points"), given, strict=False)) | keywords)
        return super().__new__(cls)

    def to_dict(self) -> dict[str, Any]:
        """The name, the points and the conditions that are given, ready for JSON."""
        return {key: to_plain(value) for key, value in keywords_of(self).items()}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Bonus":
        """The inverse of :meth:`to_dict`."""
        if not isinstance(data, Mapping):
            raise OptionTypeError([f"a bonus must be a Bonus or a dictionary, not {quoted(data)}"])
        _check(data)
        return Bonus(**data)

    def __reduce__(self) -> tuple[object, ...]:
        return Bonus.from_dict, (self.to_dict(),)

    def __str__(self) -> str:
        from .bonus_sentences import sentence

        return f"{self.name}: {sentence(self)}"

    def __repr__(self) -> str:
        _, _, *conditions = (
            f"{key}={str(value) if isinstance(value, CardSet) else value!r}"
            for key, value in keywords_of(self).items()
        )
        return f"Bonus({self.name!r}, {self.points}, {', '.join(conditions)})"


_READERS: dict[str, Callable[[Any], object]] = {
    "name": _as_name,
    "points": _as_points,
    **{name: partial(_as_range, name=name) for name in RANGES},
    "made": _as_made,
    "trick": _as_trick,
    **{name: partial(_as_cards, name=name) for name in _OF_CARDS},
}
CONDITIONS = tuple(_READERS)[2:]
# Players' words, whose nearest name by spelling is the wrong condition.
_OTHER_NAMES = {"bid": "contract", "set": "made", "last_trick": "trick", "first_trick": "trick"}


def faults_of(given: Mapping[str, object]) -> Iterator[tuple[str, Exception]]:
    """Each mistake in a bonus's keywords, after the keyword at fault if there is one."""
    for key, value in given.items():
        try:
            if key not in _READERS:
                hint = suggestion(_OTHER_NAMES.get(key, key), _READERS)
                raise SpadesError(f"there is no condition {quoted(key)}; {hint}")
            if key not in _OF_CARDS or not isinstance(value, Iterator):  # A check would use it up.
                _READERS[key](value)
        except (SpadesError, TypeError) as error:
            yield key, error
    for key, wanted in ("name", "a name"), ("points", "its points"):
        if key not in given:
            yield "", TypeError(f"it needs {wanted}")
    conditions = {key for key, value in given.items() if value is not None} - {"name", "points"}
    if not conditions:
        yield "", SpadesError(f"it needs a condition; {suggestion('', CONDITIONS)}")
    if conditions.issuperset(_OF_CARDS):
        yield "wins_with", SpadesError("takes and wins_with cannot go together; make two bonuses")


def title_of(given: Mapping[str, object]) -> str:
    """What an error calls the bonus that has these keywords."""
    return f"bonus {quoted(given['name'])}" if isinstance(given.get("name"), str) else "a bonus"


def _check(given: Mapping[str, object]) -> None:
    if errors := [error for _, error in faults_of(given)]:
        kind = OptionTypeError if any(isinstance(e, TypeError) for e in errors) else RulesError
        raise kind(f"{title_of(given)}: {error}" for error in errors)


def keywords_of(bonus: Bonus) -> dict[str, Any]:
    """The arguments that make the bonus. A count of one number is that number."""
    given = {key: value for key in _READERS if (value := getattr(bonus, key)) is not None}
    return {k: v[0] if isinstance(v, tuple) and v[0] == v[1] else v for k, v in given.items()}


def name_key(name: str) -> str:
    """The same for names that are alike: those that differ only in case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def as_bonuses(value: Iterable[Bonus]) -> tuple[Bonus, ...]:
    """The bonuses of some rules. Each may be its dictionary, and a data frame's gap is none."""
    if is_missing(value):
        return ()
    try:
        given: tuple[Any, ...] = as_tuple(value, "bonuses")
    except TypeError as error:
        raise OptionTypeError([str(error)]) from None
    if len(given) > MOST_BONUSES:
        raise RulesError([f"the rules may have at most {MOST_BONUSES} bonuses, not {len(given)}"])
    bonuses = tuple(each if isinstance(each, Bonus) else Bonus.from_dict(each) for each in given)
    keys = [name_key(bonus.name) for bonus in bonuses]
    for place, bonus in enumerate(bonuses):
        if keys[place] in keys[:place]:
            raise RulesError([f"two bonuses are named {quoted(bonus.name)}; rename one"])
    return bonuses


def int_bonus(bonus: Bonus, kind_of_deck: int, hand_size: int) -> IntBonus:
    """The bonus in the form that ``rules/`` reads."""
    takes, wins_with = (
        deck.promoted(kind_of_deck, card_mask(cards or ()))
        for cards in (bonus.takes, bonus.wins_with)
    )
    trick = hand_size if bonus.trick == "last" else bonus.trick or ANY_TRICK
    found = IntBonus(bonus.points, trick, takes, wins_with)
    for kind, name in enumerate(RANGES):
        if (ends := getattr(bonus, name)) is not None:
            least, most = (int(ends), int(ends)) if name == "made" else ends
            found.ranges |= 1 << kind
            found.least[kind] = -OPEN_END if least is None else least
            found.most[kind] = OPEN_END if most is None else most
    return found
