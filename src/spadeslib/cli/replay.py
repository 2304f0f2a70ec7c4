"""``spadeslib replay``."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

import spadeslib as sp

from . import parameters as p
from .output import describe_draw


def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="A saved game.")],
    as_json: p.AsJson = False,
) -> None:
    """Check a record, and print its game hand by hand. Every card is shown."""
    game = sp.load(record)
    states = sp.replay(game)
    if as_json:
        events = [event.to_dict() for event in sp.events(states[0], game)]
        print(json.dumps({"events": events, "sheet": game.sheet.to_dict()}, indent=2))
        return
    if states[0].phase == "playing":
        print(states[0], end="\n\n")
    for before, after in pairwise(states):
        for line in _describe_step(before, after):
            print(line)
    print(game.sheet)


def _describe_step(before: sp.Game, after: sp.Game) -> Iterator[str]:
    if after.conceded is not None:
        yield f"side {after.conceded} concedes\n"
    elif before.phase == "dealing":
        yield f"{after}\n"
    elif before.phase == "drawing" and before.turn is not None:
        yield f"seat {before.turn} {describe_draw(before, after, before.turn)}"
        if after.phase != "drawing":
            yield f"\n{after}\n"
    elif before.phase == "bidding" and after.phase == "dealing":
        yield f"seat {before.turn} calls a misdeal\n"
    elif before.phase == "exchanging" and before.turn is not None:
        yield f"seat {before.turn} passes {before.hands[before.turn] - after.hands[before.turn]}"
    elif before.phase == "scoring":
        yield from (f"side {n}: {side}" for n, side in enumerate(after.sheet.rows[-1].sides))
        yield ""
    elif before.bids != after.bids and before.turn is not None:
        yield f"seat {before.turn} bids {after.bids[before.turn]}"
    elif before.phase == "playing" and not after.trick:
        trick = after.tricks[-1]
        cards = " ".join(map(str, trick.cards))
        number = sum(after.tricks_won)
        yield f"trick {number:2}: seat {trick.leader} leads {cards}, seat {trick.winner} wins"
