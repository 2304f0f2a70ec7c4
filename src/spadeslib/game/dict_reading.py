"""Reading the dictionaries that ``to_dict`` writes for standings, tricks, rows and sheets."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import attrs

from ..errors import FormatError
from ..rules.deck import PLACES
from ..rules.seats import MOST_SEATS
from ..support.arguments import counted, quoted
from ..support.json_data import (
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
    OF_BONUSES,
    Row,
    ScoreSheet,
    SideScore,
    Standing,
    bonuses_of,
    flattened,
    rulings_of,
)
from .scoring import Scorer

_read_number = partial(read_key, reader=read_integer)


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


def read_standing(value: object, read_number: Callable[..., int] = _read_number) -> Standing:
    """A side's standing. A record names a faulty number in the message, and not as the place."""
    data = check_keys(value, "a standing", ("points", "bags"), attrs.fields_dict(Standing))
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


def read_sheet(rules: Rules, lacking: Collection[str], value: object) -> ScoreSheet:
    """A sheet, by scoring its rows again. It need not have the ``lacking`` keys."""
    data = check_type(value, dict, "it")
    start = read_key(data, "start", lambda start: ScoreSheet(rules, each(read_standing)(start)))
    sheet = score_rows(start, data, _score_row)
    check_same(data, sheet.to_dict(), skipped=set(lacking) - data.keys())
    return sheet


def score_rows(
    start: ScoreSheet, data: dict[str, Any], score_row: Callable[[Scorer, object], None]
) -> ScoreSheet:
    """The sheet after any ``rows``, ``time_called_at`` and ``conceded`` of a view or a record."""
    scorer, rows = Scorer(start), check_type(data.get("rows", []), list, "rows")
    if "time_called_at" in data:
        scorer.call_time(read_key(data, "time_called_at", partial(read_below, len(rows) + 2)))
    for row in rows:
        score_row(scorer, row)
    if "conceded" in data:
        read_key(data, "conceded", lambda side: scorer.concede(read_integer(side)))
    return scorer.sheet()


def _score_row(scorer: Scorer, value: object) -> None:
    with at_key(f"rows[{len(scorer.rows)}]"):
        row = read_row(value)
        keywords = rulings_of(row) | bonuses_of(scorer.rules, row)
        scorer.check_and_add(row.bids, row.tricks_won, **keywords)


def _read_side(value: object) -> SideScore:
    names = attrs.fields_dict(SideScore)
    required = [name for name in names if name not in LEFT_OUT_AT_ZERO + OF_BONUSES]
    data = check_keys(value, "a side", required, names)
    readers: dict[str, Any] = {"is_set": read_boolean, "standing": read_standing}
    readers["bonuses"] = each(partial(read_below, PLACES))
    fields = {key: read_key(data, key, readers.get(key, read_integer)) for key in data}
    with at_key("total"):
        check_same(data["total"], sum(data[key] for key in data if key.endswith("_points")))
    return SideScore(**fields)
