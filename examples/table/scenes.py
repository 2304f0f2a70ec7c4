"""What a browser is sent. Of the game that is one seat's view, and the public events."""

from collections.abc import Collection, Iterable
from typing import Any

import spadeslib as sp

from .requests import Message
from .tables import Table

_ROBOTS = ("Robot South", "Robot West", "Robot North", "Robot East")


def scene(table: Table, seat: int | None, present: Collection[int | None]) -> Message:
    """The table as one seat, or a spectator, sees it."""
    view = sp.view(table.game, seat)
    rules = view.rules
    message: Message = {
        "type": "scene",
        **listing(table),
        "is_practice": table.is_practice,
        "is_quick": table.is_quick,
        "moves": 0 if seat is None else table.person(seat).moves,
        "seats": [_seat(table, other, other in present) for other in range(rules.seats)],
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
        "is_public": table.is_public,
        "has_started": table.has_started,
        "names": [person and person.name for person in table.seats],
    }


def _seat(table: Table, seat: int, is_present: bool) -> Message:
    person, is_robot = table.seats[seat], table.is_robot(seat)
    return {
        "name": person.name if person else _ROBOTS[seat] if is_robot else None,
        "side": table.game.rules.side_of(seat),
        "is_robot": is_robot,
        "is_host": bool(person and person.is_host),
        "is_away": bool(person and not is_present),
    }


def _faces(rules: sp.Rules, cards: Iterable[sp.Card]) -> list[dict[str, Any]]:
    return [{"card": str(card), "suit": rules.suit_of(card)} for card in rules.ranked(cards)]
