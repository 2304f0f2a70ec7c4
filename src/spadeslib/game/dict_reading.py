"""Reading the dictionaries that ``to_dict`` writes: events, sheets and the parts of a view."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, get_args

import attrs

from ..errors import FormatError, SpadesError
from ..rules.seats import MOST_SEATS
from ..support.arguments import counted, quoted, suggestion
from ..support.json_checks import check_keys, check_type
from ..values.bids import Bid
from ..values.cards import Card
from ..values.rules import Rules
from . import events
from .dealing import new_game
from .public_state import Trick
from .score_sheet import Row, ScoreSheet, SideScore, Standing
from .scoring import Scorer, concede


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Make any error inside a ``FormatError`` at a path of keys, such as ``rows[2].bids``."""
    try:
        yield
    except FormatError as error:
        path = f"{key}.{error.where}".rstrip(".").replace(".[", "[")
        raise FormatError(error.problem, path) from None
    except SpadesError as error:
        raise FormatError(str(error), key) from None


def read_key(data: dict[str, Any], key: str, reader: Callable[[Any], Any]) -> Any:
    """What the reader makes of a key's value."""
    with at_key(key):
        if key not in data:
            raise FormatError("the key is missing")
        return reader(data[key])


def check_same(given: object, rebuilt: object, skipped: Collection[str] = ()) -> None:
    """Refuse the first part of the given JSON that differs from what was rebuilt from it."""
    if isinstance(rebuilt, dict):
        found = check_keys(given, "it", rebuilt)
        for key, value in rebuilt.items():
            if key not in skipped:
                with at_key(key):
                    check_same(found[key], value)
    elif isinstance(rebuilt, list):
        entries = check_type(given, list, "it")
        if len(entries) != len(rebuilt):
            raise FormatError(
                f"the other keys imply a length of {len(rebuilt)}, not {len(entries)}"
            )
        for index, (entry, value) in enumerate(zip(entries, rebuilt, strict=True)):
            with at_key(f"[{index}]"):
                check_same(entry, value)
    elif type(given) is not type(rebuilt) or given != rebuilt:
        raise FormatError(f"the other keys imply {quoted(rebuilt)}, not {quoted(given)}")


def optional(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A reader that also takes ``None``."""
    return lambda value: None if value is None else reader(value)


def each(reader: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    """A reader of a list, from the reader of one entry."""

    def read_list(value: object) -> tuple[Any, ...]:
        entries = {f"[{n}]": entry for n, entry in enumerate(check_type(value, list, "it"))}
        return tuple(read_key(entries, key, reader) for key in entries)

    return read_list


def read_integer(value: object) -> int:
    """A whole number."""
    return check_type(value, int, "it")


def read_boolean(value: object) -> bool:
    """True or false."""
    return check_type(value, bool, "it")


def read_seat(value: object, seats: int = MOST_SEATS) -> int:
    """The number of a seat or a side."""
    number = read_integer(value)
    if not 0 <= number < seats:
        raise FormatError(f"it must be from 0 to {seats - 1}, not {quoted(number)}")
    return number


def read_card(value: object) -> Card:
    """A card, from its text."""
    return Card.parse(check_type(value, str, "a card"))


def read_bid(value: object) -> Bid:
    """A bid, from its text."""
    return Bid.parse(check_type(value, str, "a bid"))


def read_trick(value: object) -> Trick:
    """A finished trick, as far as it can be checked without the rules."""
    data = check_keys(value, "a trick", ("leader", "cards", "winner"))
    cards = read_key(data, "cards", each(read_card))
    if not 2 <= len(set(cards)) == len(cards) <= MOST_SEATS:
        raise FormatError("a trick has a different card from each seat", "cards")
    seat = partial(read_seat, seats=len(cards))
    return Trick(read_key(data, "leader", seat), cards, read_key(data, "winner", seat))


def read_sheet(rules: Rules, value: object) -> ScoreSheet:
    """A sheet, by scoring its rows again."""
    data = check_type(value, dict, "it")
    start = read_key(data, "start", each(_read_standing))
    with at_key("start"):
        scorer = Scorer(ScoreSheet(rules, start))
    read_key(data, "rows", each(partial(_score_row, scorer)))
    sheet = scorer.sheet()
    if "conceded" in data:
        with at_key("conceded"):
            sheet = concede(new_game(seed=0, start=sheet), read_integer(data["conceded"])).sheet
    check_same(data, sheet.to_dict(), skipped=["rows"])
    return sheet


def read_event(value: object) -> events.AnyEvent:
    """An event, as far as it can be checked without the rules."""
    data = check_type(value, dict, "an event")
    kind = read_key(data, "kind", _read_kind)
    names = attrs.fields_dict(kind)
    check_keys(data, "the event", ("kind", *names))
    event: events.AnyEvent = kind(
        **{name: read_key(data, name, _EVENT_FIELDS[name]) for name in names}
    )
    if isinstance(event, events.TrickWon) and event.seat != event.trick.winner:
        raise FormatError(f"the trick's winner is seat {event.trick.winner}", "seat")
    check_same(data, event.to_dict())
    return event


def _score_row(scorer: Scorer, value: object) -> None:
    row = _read_row(value)
    adjust = [side.adjustment_points for side in row.sides]
    forfeits = [side.forfeited_tricks for side in row.sides]
    check_same(value, scorer.check_and_add(row.bids, row.tricks_won, adjust, forfeits).to_dict())


def _read_kind(value: object) -> type:
    kind = check_type(value, str, "it")
    if kind not in _EVENT_KINDS:
        raise FormatError(f"there is no event {quoted(kind)}; {suggestion(kind, _EVENT_KINDS)}")
    return _EVENT_KINDS[kind]


def _read_standing(value: object) -> Standing:
    data = check_keys(value, "a standing", ("points", "bags"), ("sets",))
    return Standing(**{key: read_key(data, key, read_integer) for key in data})


def _read_row(value: object) -> Row:
    data = check_keys(value, "a row", ("bids", "tricks_won", "sides"))
    sides = read_key(data, "sides", each(_read_side))
    if not 2 <= len(sides) <= MOST_SEATS:
        raise FormatError(f"no game has {counted(len(sides), 'side')}", "sides")
    bids = read_key(data, "bids", each(read_bid))
    tricks_won = read_key(data, "tricks_won", each(read_integer))
    for key in ("bids", "tricks_won"):
        if len(data[key]) not in (len(sides), MOST_SEATS if len(sides) == 2 else len(sides)):
            raise FormatError("it needs an entry for each seat or for each side", key)
    if min(tricks_won) < 0:
        raise FormatError("the tricks won must be 0 or more each", "tricks_won")
    return Row(bids, tricks_won, sides)


def _read_side(value: object) -> SideScore:
    required = [name for name in attrs.fields_dict(SideScore) if name != "forfeited_tricks"]
    data = check_keys(value, "a side", required, ("forfeited_tricks",))
    readers = {"is_set": read_boolean, "standing": _read_standing}
    fields = {key: read_key(data, key, readers.get(key, read_integer)) for key in data}
    with at_key("total"):
        check_same(data["total"], sum(data[key] for key in data if key.endswith("_points")))
    return SideScore(**fields)


_EVENT_KINDS: dict[str, type] = {kind.kind: kind for kind in get_args(events.AnyEvent)}
_EVENT_FIELDS: dict[str, Callable[[Any], Any]] = {
    "seat": read_seat,
    "dealer": read_seat,
    "side": read_seat,
    "winning_side": optional(read_seat),
    "kept": read_boolean,
    "bid": read_bid,
    "card": read_card,
    "trick": read_trick,
    "row": _read_row,
}
