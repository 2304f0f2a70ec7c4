"""Writing a game as a record."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

from ..arguments import wrong_type
from ..bids import BIDS
from ..cards import card_set
from ..errors import FormatError, SpadesError
from ..game.game import Game, hand_logs
from ..game.log import Concession, Deal, HandLog, Scoring
from ..game.score_sheet import Row
from ..rules.bidding import NO_BID
from ..rules.state import BIDDING, DRAWING, EXCHANGING, PLAYING
from .atomic_files import atomic_write
from .decoding import FileLike

__all__ = ["dump", "dumps"]

FORMAT = 2
MOST_BYTES = 100_000_000
MOST_DIGITS = 4_000

_WIDTH = 100


def dump(game: Game, file: FileLike, *, meta: Mapping[str, Any] | None = None) -> None:
    """Write the record that :func:`dumps` gives to a path, or to an open text or binary file.

    The file at a path is replaced only once the new one is complete.
    """
    record = dumps(game, meta=meta)
    if isinstance(file, str | os.PathLike):
        with atomic_write(Path(file)) as draft:
            draft.write(record)
        return
    if not hasattr(file, "write"):
        raise wrong_type("file", "a file's path or an open file", file)
    opened: Any = file
    try:
        opened.write(record)
    except TypeError:  # No class or attribute marks every binary file.
        opened.write(record.encode())


def dumps(game: Game, *, meta: Mapping[str, Any] | None = None) -> str:
    """The game, in any phase, as a JSON record. It holds the seed and every hand: keep it private.

    ``meta`` is any JSON object, such as the players' names. :func:`loads` ignores it.

    >>> game = bid(deal(new_game(seed=7)), 4)
    >>> loads(dumps(game)) == game
    True
    """
    logs = hand_logs(game)
    sheet = game.sheet
    numbers = [game.seed, *(number for side in sheet.start for number in attrs.astuple(side))]
    for side in (side for row in sheet.rows for side in row.sides):
        numbers += [side.standing.points, side.adjustment_points]
    if max(map(abs, numbers)) >= 10**MOST_DIGITS:
        raise SpadesError(f"a record cannot hold a seed or score of over {MOST_DIGITS:,} digits")

    earlier = logs[0].standings.hands if logs else len(sheet.rows)
    start: dict[str, Any] = {
        "dealer": logs[0].dealer if logs else game.dealer,
        "standings": [standing.to_dict() for standing in sheet.start],
    }
    if earlier:
        start["rows"] = [_tally(row) | _score(row) for row in sheet.rows[:earlier]]
    hands = [_hand(log, sheet.rows) for log in logs if isinstance(log.entries[0], Deal)]
    record: dict[str, Any] = {
        "format": FORMAT,
        **({} if meta is None else {"meta": _plain_meta(meta)}),
        "rules": game.rules.to_dict(),
        "seed": str(game.seed),
        "start": start,
        "hands": hands,
    }
    if game.conceded is not None:
        # With no concession in its log, the game began from a sheet that had one.
        is_logged = logs and isinstance(logs[-1].entries[-1], Concession)
        (record if is_logged else start)["conceded"] = game.conceded
    text = _format_json(record, "") + "\n"
    if len(text) > MOST_BYTES:
        raise SpadesError(f"the record would be over {MOST_BYTES:,} bytes, too long to be read")
    return text


def to_json(value: Mapping[str, Any], name: str) -> str:
    """A caller's mapping as JSON text."""
    try:
        return json.dumps(dict(value), allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise FormatError(f"{name} must hold only what JSON can: {error}") from None


def _plain_meta(meta: Mapping[str, Any]) -> object:
    """The object as it will be read back, with every key as text."""
    if not isinstance(meta, Mapping):
        raise wrong_type("meta", "a dict", meta)
    return json.loads(to_json(meta, "meta"), object_pairs_hook=_distinct_keys)


def _distinct_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(dict(pairs)) < len(pairs):
        raise FormatError("meta has two keys that are the same as text, such as 1 and '1'")
    return dict(pairs)


def _hand(log: HandLog, rows: tuple[Row, ...]) -> dict[str, Any]:
    hands, position, stock = log.deal
    hand: dict[str, Any] = {"dealer": log.dealer}
    if stock:
        hand |= {"stock": " ".join(_texts(map(card_set, stock))), "draws": _calls(log, DRAWING)}
    else:
        hand["deal"] = _texts(map(card_set, hands))
    if position:
        hand["position"] = {
            "bids": None if NO_BID in position.bids else _texts(BIDS[n] for n in position.bids),
            "tricks_won": position.tricks_won,
            "leader": position.leader,
            "spades_broken": position.broken,
        }
    hand |= {"bidding": _calls(log, BIDDING), "exchange": _calls(log, EXCHANGING)}
    plays = [move for move in log.moves if move.phase == PLAYING]
    tricks = (plays[first : first + len(hands)] for first in range(0, len(plays), len(hands)))
    hand["tricks"] = [
        {"leader": trick[0].seat, "cards": _texts(play.action for play in trick)}
        for trick in tricks
    ]
    is_scored = isinstance(log.entries[-1], Scoring)
    return hand | _score(rows[log.standings.hands]) if is_scored else hand


def _calls(log: HandLog, phase: int) -> list[list[object]]:
    return [[move.seat, str(move.action)] for move in log.moves if move.phase == phase]


def _tally(row: Row) -> dict[str, Any]:
    return {"bids": _texts(row.bids), "tricks_won": row.tricks_won}


def _score(row: Row) -> dict[str, Any]:
    return rulings_of(row) | {"standings": [side.standing.to_dict() for side in row.sides]}


def rulings_of(row: Row) -> dict[str, Any]:
    """The arguments that ``score`` was given for this row, leaving out any that is all zeros."""
    rulings = {
        "adjust": [side.adjustment_points for side in row.sides],
        "forfeit_tricks": [side.forfeited_tricks for side in row.sides],
    }
    return {name: by_side for name, by_side in rulings.items() if any(by_side)}


def _texts(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


def _format_json(value: object, margin: str) -> str:
    """Indent JSON, keeping each short value on one line."""
    line = json.dumps(value)
    if len(line) <= _WIDTH or len(margin) > _WIDTH or not isinstance(value, dict | list):
        return line
    inner = margin + "  "
    if isinstance(value, dict):
        items = [f"{json.dumps(key)}: {_format_json(item, inner)}" for key, item in value.items()]
    else:
        items = [_format_json(item, inner) for item in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{line[-1]}"
