"""What happened between two states, as public facts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise
from typing import Any

import attrs

from ..actions import Look
from ..arguments import expect
from ..bids import Bid
from ..cards import Card
from ..errors import SpadesError
from ..kernel import bidding
from .history import states_from
from .sheets import Row
from .state import Game
from .table import Trick, seat_on_turn


@attrs.frozen
class Event:
    """Something that everyone at the table saw. ``str`` puts it in words."""

    @property
    def kind(self) -> str:
        """The class's name in snake case, such as ``"card_played"``."""
        return re.sub(r"\B([A-Z])", r"_\1", type(self).__name__).lower()

    def to_dict(self) -> dict[str, Any]:
        """The event with its ``kind``, ready for JSON."""
        fields = attrs.asdict(self, recurse=False)
        return {"kind": self.kind} | {name: _plain(value) for name, value in fields.items()}

    def __str__(self) -> str:
        from ..display.phrases import sentence

        return sentence(self)


@attrs.frozen
class HandDealt(Event):
    """The dealer dealt a hand."""

    dealer: int


@attrs.frozen
class Looked(Event):
    """A seat turned its cards face up."""

    seat: int


@attrs.frozen
class BidMade(Event):
    """A seat bid."""

    seat: int
    bid: Bid


@attrs.frozen
class CardPassed(Event):
    """A seat chose a card to pass. Which one is private."""

    seat: int


@attrs.frozen
class CardPlayed(Event):
    """A seat played a card."""

    seat: int
    card: Card


@attrs.frozen
class SpadesBroken(Event):
    """A seat played the hand's first spade."""

    seat: int


@attrs.frozen
class TrickWon(Event):
    """A seat took a trick."""

    seat: int
    trick: Trick


@attrs.frozen
class NilFailed(Event):
    """A seat that bid nil or double nil took its first trick."""

    seat: int


@attrs.frozen
class HandScored(Event):
    """A row was added to the sheet."""

    row: Row


@attrs.frozen
class GameOver(Event):
    """The game ended; in a draw, with no winning side."""

    winning_side: int | None


def events(before: Game, after: Game) -> tuple[Event, ...]:
    """What happened on the way from one state to a later one of the same game.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> events(game, bid(game, 4))
    (Looked(seat=0), BidMade(seat=0, bid=Bid(4)))
    """
    expect(before, Game, "before")
    expect(after, Game, "after")
    first_hand = min(len(before._secrets.past), len(after._secrets.past))
    states = list(dropwhile(lambda state: state != before, states_from(after, first_hand)))
    if not states:
        raise SpadesError("events needs a state and a later one that was reached from it")
    return tuple(event for step in pairwise(states) for event in _step_events(*step))


def _step_events(before: Game, after: Game) -> Iterator[Event]:
    if before.phase == "dealing":
        yield HandDealt(after.dealer)
    elif before.phase == "playing":
        yield from _card_events(before, after)
    elif before.phase == "scoring":
        yield HandScored(after.sheet.rows[-1])
        if after.is_over:
            yield GameOver(after.winning_side)
    else:
        seat, action = after._secrets.calls[-1]
        if isinstance(action, Bid):
            yield BidMade(seat, action)
        else:
            yield Looked(seat) if isinstance(action, Look) else CardPassed(seat)


def _card_events(before: Game, after: Game) -> Iterator[Event]:
    seat = seat_on_turn(before)
    yield CardPlayed(seat, (after.trick or after.tricks[-1].cards)[-1])
    if after.spades_broken and not before.spades_broken:
        yield SpadesBroken(seat)
    if not after.trick:
        trick = after.tricks[-1]
        yield TrickWon(trick.winner, trick)
        bid = after._table.setting.bids[trick.winner]
        if bidding.is_nil(bid) and after.tricks_won[trick.winner] == 1:
            yield NilFailed(trick.winner)


def _plain(value: object) -> object:
    if isinstance(value, Row | Trick):
        return value.to_dict()
    return str(value) if isinstance(value, Card | Bid) else value
