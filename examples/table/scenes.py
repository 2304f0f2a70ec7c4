"""What a browser is sent. Of the game that is one seat's view, and the public events."""

from collections.abc import Collection, Iterable
from typing import Any

import spadeslib as sp

from .requests import Message
from .tables import Table

_DIRECTIONS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
}


def scene(table: Table, token: str, present: Collection[int | None], is_overdue: bool) -> Message:
    """The table as a token's holder, or a spectator, sees it."""
    seat = table.seat_of(token)
    view = sp.view(table.game, seat)
    rules = view.rules
    message: Message = {
        "type": "scene",
        **listing(table),
        "is_quick": table.is_quick,
        "moves": 0 if seat is None else table.person(seat).moves,
        "may_start": seat is not None and table.may_start(seat, present, is_overdue),
        "seats": [
            _seat(table, other, other in present)
            | {
                "may_sit": table.may_sit(other, token),
                "may_replace": seat not in (None, other)
                and table.may_replace(other, present, is_overdue),
            }
            for other in range(rules.seats)
        ],
        "suit_led": rules.suit_of(view.trick[0]) if view.trick else None,
        "chat": table.chat,
        "view": view.to_dict(),
        "hand": [
            face | {"why_not": sp.why_not(view, face["card"])}
            for face in _faces(rules, view.hand or ())
        ],
    }
    if table.shows_cards:
        message["open_hands"] = [_faces(rules, hand) for hand in table.game.hands]
    return message


def listing(table: Table) -> Message:
    """What the lobby says of a table."""
    return {
        "id": table.id,
        "preset": table.preset,
        "mode": table.game.rules.mode,
        "is_practice": table.is_practice,
        "is_public": table.is_public,
        "has_started": table.has_started,
        "has_room": any(table.may_sit(seat, "") for seat in range(len(table.seats))),
        "names": [person and person.name for person in table.seats],
    }


def _seat(table: Table, seat: int, is_present: bool) -> Message:
    person, is_robot = table.seats[seat], table.is_robot(seat)
    robot = f"Robot {_DIRECTIONS[len(table.seats)][seat]}" if is_robot else None
    played = [gone.name for gone in table.departures if gone.seat == seat]
    played += [person.name] if person else []
    return {
        "name": person.name if person else robot,
        "pad_name": " / ".join(dict.fromkeys(played)) or robot,
        "side": table.game.rules.side_of(seat),
        "is_robot": is_robot,
        "is_host": bool(person and person.is_host),
        "is_away": bool(person and not is_present),
    }


def _faces(rules: sp.Rules, cards: Iterable[sp.Card]) -> list[dict[str, Any]]:
    return [{"card": str(card), "suit": rules.suit_of(card)} for card in rules.ranked(cards)]
