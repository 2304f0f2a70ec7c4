"""What a browser is sent. Of the game that is one seat's view, and the public events."""

from collections.abc import Collection

import spadeslib as sp

from .requests import Message
from .tables import Table, hashed


def scene(
    table: Table, token: str, present: Collection[int | None], overdue: Collection[int]
) -> Message:
    """The table as a token's holder, or a spectator, sees it."""
    seat = table.seat_of(token)
    view = sp.view(table.game, None if seat is None or table.person(seat).is_waiting else seat)
    rules = view.rules
    message: Message = {
        "type": "scene",
        **listing(table),
        "seat": seat,
        "is_quick": table.is_quick,
        "moves": 0 if seat is None else table.person(seat).moves,
        "remarks": 0 if seat is None else table.person(seat).remarks,
        "why_unseated": dict(table.unseated).get(hashed(token), ""),
        "may_claim": sp.can_claim(view) and len(view.hand or ()) > 1,
        "may_start": seat is not None and table.may_start(seat, overdue),
        "seats": [
            _seat(table, other, other in present)
            | {
                "may_sit": table.may_sit(other, token),
                "may_replace": seat not in (None, other) and table.may_replace(other, overdue),
            }
            for other in range(rules.seats)
        ],
        "chat": table.chat,
        "view": view.to_dict(),
        "items": [list(map(str, row.sides)) for row in view.sheet.rows],
        "hand": [
            {"card": str(card), "why_not": sp.why_not(view, card)}
            for card in rules.ranked(view.hand or ())
        ],
    }
    if view.discards and view.leader is None and not view.bids[seat or 0]:
        change = sp.events(sp.undo(table.game, seat=seat), table.game, seat=seat)[1]
        message["discarded"] = change.to_dict()["lost"]
    if table.shows_cards:
        message["open_hands"] = [list(map(str, rules.ranked(hand))) for hand in table.game.hands]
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
        "level": table.level,
        "points": [standing.points for standing in table.game.sheet.standings],
        "is_over": table.game.is_over,
        "result": table.result,
    }


def _seat(table: Table, seat: int, is_present: bool) -> Message:
    person, is_robot = table.seats[seat], table.is_robot(seat)
    return {
        "name": table.names[seat] if person or is_robot else None,
        "pad_name": table.pad_name(seat),
        "side": table.game.rules.side_of(seat),
        "is_robot": is_robot,
        "is_host": bool(person and person.is_host),
        "concedes": bool(person and person.concedes),
        "is_away": bool(person and not is_present),
    }
