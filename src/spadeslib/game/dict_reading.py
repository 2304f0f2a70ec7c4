"""Reading the dictionaries that ``to_dict`` writes for standings, tricks, rows and sheets."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

import attrs

from ..errors import FormatError
from ..rules.seats import MOST_SEATS
from ..support.arguments import counted, quoted
from ..support.json_data import (
    DERIVED,
    at_key,
    check_keys,
    check_same,
    check_type,
    each,
    read_boolean,
    read_integer,
    read_key,
)
from ..values.bids import Bid
from ..values.cards import Card
from ..values.rules import Rules
from .public_state import Trick
from .score_sheet import (
    LEFT_OUT_AT_ZERO,
    Row,
    ScoreSheet,
    SideScore,
    Standing,
    flattened,
    rulings_of,
)
from .scoring import Scorer

# The keys that each release added, oldest first. A key is named after the key that holds its
# dictionary, at any depth, as in "sheet.start" or "sides.total". At the top, that is "view" or an
# event's kind. A key that is written only when it applies, and an option, need no entry.
ADDED_KEYS = {
    "0.2.0": (
        "view.ranked_hand", "view.drawn", "view.discards", "view.legal_plays", "view.legal_bids",
        "view.last_trick", "view.position", "view.conceded",
    ),
    "0.3.0": ("view.ending", "sheet.ending", "view.winning_seat"),
}  # fmt: skip
_MOST_DEPTH = 10

_read_number = partial(read_key, reader=read_integer)


def with_added_keys(data: dict[str, Any], name: str) -> dict[str, Any]:
    """A copy with ``DERIVED`` for each key that is newer than the release that wrote it.

    That is the latest release of which it has any key, so a key that was lost is still missed.
    """
    held = defaultdict[object, list[dict[str, Any]]](list)

    def copied(value: Any, name: object, depth: int) -> Any:
        if depth and isinstance(value, Mapping):
            value = {key: copied(entry, key, depth - 1) for key, entry in value.items()}
            held[name].append(value)
        elif depth and isinstance(value, list):
            value = [copied(entry, name, depth - 1) for entry in value]
        return value

    filled: dict[str, Any] = copied(data, name, _MOST_DEPTH)
    for added in reversed(ADDED_KEYS.values()):
        paths = [path.split(".") for path in added]
        places = [(holder, key) for name, key in paths for holder in held[name]]
        if any(key in holder for holder, key in places):
            break
        for holder, key in places:
            holder[key] = DERIVED
    return filled


def read_seat(value: object, seats: int = MOST_SEATS) -> int:
    """The number of a seat or a side."""
    return read_below(seats, value)


def read_below(limit: int, value: object) -> int:
    """A whole number from 0 up to, but not including, the limit."""
    number = read_integer(value)
    if not 0 <= number < limit:
        raise FormatError(f"it must be from 0 to {limit - 1}, not {quoted(number)}")
    return number


def read_card(value: object) -> Card:
    """A card, from its text."""
    return Card.parse(check_type(value, str, "a card"))


def read_bid(value: object) -> Bid:
    """A bid, from its text."""
    return Bid.parse(check_type(value, str, "a bid"))


def or_pair(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A reader of an entry in a row's bids or tricks, which may be two partners'."""

    def read(value: object) -> Any:
        is_pair = isinstance(value, list) and len(value) == 2
        return each(reader)(value) if is_pair else reader(value)

    return read


def read_trick(value: object) -> Trick:
    """A finished trick, as far as it can be checked without the rules."""
    data = check_keys(value, "a trick", ("leader", "cards", "winner"))
    cards = read_key(data, "cards", each(read_card))
    if not 2 <= len(set(cards)) == len(cards) <= MOST_SEATS:
        raise FormatError("a trick has a different card from each seat", "cards")
    seat = partial(read_seat, seats=len(cards))
    return Trick(read_key(data, "leader", seat), cards, read_key(data, "winner", seat))


def read_standing(
    value: object,
    read_number: Callable[[dict[str, Any], str], int] = _read_number,
    required: Collection[str] = ("points", "bags"),
) -> Standing:
    """A side's standing. Records and pydantic each have their own way to read a key's number."""
    data = check_keys(value, "a standing", required, attrs.fields_dict(Standing))
    return Standing(**{key: read_number(data, key) for key in data})


def read_row(value: object) -> Row:
    """A row, as far as it can be checked without the rules."""
    data = check_keys(value, "a row", ("bids", "tricks_won", "sides"))
    sides = read_key(data, "sides", each(_read_side))
    if not 2 <= len(sides) <= MOST_SEATS:
        raise FormatError(f"no game has {counted(len(sides), 'side')}", "sides")
    bids = read_key(data, "bids", each(or_pair(read_bid)))
    tricks_won = read_key(data, "tricks_won", each(or_pair(read_integer)))
    for key in ("bids", "tricks_won"):
        if len(data[key]) not in (len(sides), MOST_SEATS if len(sides) == 2 else len(sides)):
            raise FormatError("it needs an entry for each seat or for each side", key)
    if min(flattened(tricks_won)) < 0:
        raise FormatError("the tricks won must be 0 or more each", "tricks_won")
    return Row(bids, tricks_won, sides)


def read_sheet(rules: Rules, value: object) -> ScoreSheet:
    """A sheet, by scoring its rows again."""
    data = check_type(value, dict, "it")
    start = read_key(data, "start", each(read_standing))
    with at_key("start"):
        scorer = Scorer(ScoreSheet(rules, start))
    read_time(scorer, data)
    read_key(data, "rows", each(partial(_score_row, scorer)))
    if "conceded" in data:
        read_key(data, "conceded", lambda side: scorer.concede(read_integer(side)))
    sheet = scorer.sheet()
    check_same(data, sheet.to_dict(), skipped=["rows"])
    return sheet


def read_time(scorer: Scorer, data: dict[str, Any]) -> None:
    """Call time as a sheet's ``time_called_at`` says, if it has one, before its rows are scored."""
    if "time_called_at" in data:
        rows = check_type(data.get("rows", []), list, "rows")
        scorer.call_time(read_key(data, "time_called_at", partial(read_below, len(rows) + 2)))


def _score_row(scorer: Scorer, value: object) -> None:
    row = read_row(value)
    check_same(value, scorer.check_and_add(row.bids, row.tricks_won, **rulings_of(row)).to_dict())


def _read_side(value: object) -> SideScore:
    required = [name for name in attrs.fields_dict(SideScore) if name not in LEFT_OUT_AT_ZERO]
    data = check_keys(value, "a side", required, attrs.fields_dict(SideScore))
    readers: dict[str, Any] = {"is_set": read_boolean, "standing": read_standing}
    fields = {key: read_key(data, key, readers.get(key, read_integer)) for key in data}
    with at_key("total"):
        check_same(data["total"], sum(data[key] for key in data if key.endswith("_points")))
    return SideScore(**fields)
