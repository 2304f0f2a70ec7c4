"""Writing a game as a record."""

import json
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import attrs

from ..bids import BIDS
from ..cards import CARDS, Card, card_set
from ..errors import SpadesError
from ..game.history import hand_logs
from ..game.sheets import Row
from ..game.state import Game, HandLog

FORMAT = 1
MOST_BYTES = 100_000_000
MOST_DIGITS = 4_000

_WIDTH = 100


def dumps(game: Game) -> str:
    """The game, in any phase, as a JSON record. It holds the seed and every hand: keep it private.

    >>> game = bid(deal(new_game(seed=7)), 4)
    >>> loads(dumps(game)) == game
    True
    """
    logs = hand_logs(game)
    sheet = game.sheet
    numbers = [game.seed, *(number for side in sheet.start for number in attrs.astuple(side))]
    numbers += [points for row in sheet.rows for points in (*row._points, *row._adjust)]
    if max(map(abs, numbers)) >= 10**MOST_DIGITS:
        raise SpadesError(f"a record cannot hold a seed or score of over {MOST_DIGITS:,} digits")

    earlier = len(sheet.rows) - len(game._secrets.past)
    start: dict[str, Any] = {
        "dealer": logs[0].dealer if logs else game.dealer,
        "standings": [attrs.asdict(standing) for standing in sheet.start],
    }
    if earlier:
        start["rows"] = [_tally(row) | _score(row) for row in sheet.rows[:earlier]]
    hands = [_hand(log) | _score(row) for log, row in zip_longest(logs, sheet.rows[earlier:])]
    record = {
        "format": FORMAT,
        "rules": game.rules.to_dict(),
        "seed": str(game.seed),
        "start": start,
        "hands": hands,
    }
    text = _laid_out(record, "") + "\n"
    if len(text) > MOST_BYTES:
        raise SpadesError(f"the record would be over {MOST_BYTES:,} bytes, too long to be read")
    return text


def _hand(log: HandLog) -> dict[str, Any]:
    size = len(log.dealt)
    hand: dict[str, Any] = {"dealer": log.dealer, "deal": [str(card_set(m)) for m in log.dealt]}
    if log.opening:
        hand["position"] = {
            "bids": _texts(BIDS[bid] for bid in log.bids),
            "tricks_won": log.opening.tricks_won,
            "leader": log.leaders[0],
            "spades_broken": log.opening.broken,
        }
    hand["bidding"], hand["exchange"] = [], []
    for seat, action in log.calls:
        hand["exchange" if isinstance(action, Card) else "bidding"].append([seat, str(action)])
    cards = _texts(CARDS[card] for card in log.plays)
    hand["tricks"] = [
        {"leader": log.leaders[first // size], "cards": cards[first : first + size]}
        for first in range(0, len(cards), size)
    ]
    return hand


def _tally(row: Row) -> dict[str, Any]:
    return {"bids": _texts(row.bids), "tricks_won": row.tricks_won}


def _score(row: Row | None) -> dict[str, Any]:
    if row is None:
        return {}
    adjust = {"adjust": row._adjust} if any(row._adjust) else {}
    return adjust | {"standings": [attrs.asdict(side.standing) for side in row.sides]}


def _texts(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


def _laid_out(value: object, margin: str) -> str:
    """JSON in which whatever fits on a line stays on one."""
    line = json.dumps(value)
    if len(line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    inner = margin + "  "
    if isinstance(value, dict):
        items = [f'"{key}": {_laid_out(item, inner)}' for key, item in value.items()]
    else:
        items = [_laid_out(item, inner) for item in value]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{line[-1]}"
