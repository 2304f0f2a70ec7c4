"""``events``: what happened between two states, and a class for each kind."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal, TypeAlias, get_args

import attrs

from ..errors import FormatError, SpadesError
from ..rules import bidding, bits
from ..rules.deck import TRUMPS
from ..rules.seats import MOST_SEATS, NOBODY
from ..rules.state import BIDDING, DRAWING, EXCHANGING
from ..support.arguments import expect, quoted, suggestion
from ..support.json_data import (
    check_keys,
    check_same,
    check_type,
    each,
    optional,
    read_boolean,
    read_key,
    to_plain_dict,
)
from ..values.bids import BIDS, Bid
from ..values.cards import CARDS, Card, CardSet
from .dict_reading import read_bid, read_card, read_row, read_seat, read_trick
from .game import Game, hand_logs
from .history import before_hand, redo
from .log import Concession, Deal, Entry, HandLog, Move, TimeCall
from .public_state import Trick, plays_of, trick_of
from .score_sheet import Row
from .views import View, view


@attrs.frozen
class Event:
    """Something that happened. Everyone saw it, unless it is a :class:`HandChanged`.

    ``str`` puts it in words.
    """

    @property
    def kind(self) -> str:
        """The class's name in snake case, such as ``"card_played"``."""
        return re.sub(r"\B([A-Z])", r"_\1", type(self).__name__).lower()

    def to_dict(self) -> dict[str, Any]:
        """The event with its ``kind``, ready for JSON."""
        return {"kind": self.kind} | to_plain_dict(self)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> AnyEvent:
        """The event that :meth:`to_dict` gave this dictionary for, or a :class:`FormatError`.

        >>> Event.from_dict({"kind": "bid_made", "seat": 0, "bid": "nil"})
        BidMade(seat=0, bid=NIL)
        """
        data = check_type(data, dict, "an event")
        kind = read_key(data, "kind", _read_kind)
        names = attrs.fields_dict(kind)
        check_keys(data, "the event", ("kind", *names))
        event: AnyEvent = kind(**{name: read_key(data, name, _READERS[name]) for name in names})
        if isinstance(event, TrickWon) and event.seat != event.trick.winner:
            raise FormatError(f"the trick's winner is seat {event.trick.winner}", "seat")
        check_same(data, event.to_dict())
        return event

    def __str__(self) -> str:
        from ..display.text import sentence

        return sentence(self)


@attrs.frozen
class HandDealt(Event):
    """The dealer dealt a hand."""

    kind: ClassVar[Literal["hand_dealt"]] = "hand_dealt"
    dealer: int


@attrs.frozen
class CardDrawn(Event):
    """A seat drew from the stock. Which cards it saw is private."""

    kind: ClassVar[Literal["card_drawn"]] = "card_drawn"
    seat: int
    kept: bool
    """Whether it kept the card that it was shown."""


@attrs.frozen
class MisdealCalled(Event):
    """A seat asked for a new deal."""

    kind: ClassVar[Literal["misdeal_called"]] = "misdeal_called"
    seat: int


@attrs.frozen
class Looked(Event):
    """A seat turned its cards face up."""

    kind: ClassVar[Literal["looked"]] = "looked"
    seat: int


@attrs.frozen
class BidMade(Event):
    """A seat bid."""

    kind: ClassVar[Literal["bid_made"]] = "bid_made"
    seat: int
    bid: Bid


@attrs.frozen
class CardPassed(Event):
    """A seat chose a card to pass. Which one is private."""

    kind: ClassVar[Literal["card_passed"]] = "card_passed"
    seat: int


@attrs.frozen
class CardPlayed(Event):
    """A seat played a card."""

    kind: ClassVar[Literal["card_played"]] = "card_played"
    seat: int
    card: Card


@attrs.frozen
class SpadesBroken(Event):
    """A seat played the hand's first spade."""

    kind: ClassVar[Literal["spades_broken"]] = "spades_broken"
    seat: int


@attrs.frozen
class TrickWon(Event):
    """A seat took a trick."""

    kind: ClassVar[Literal["trick_won"]] = "trick_won"
    seat: int
    trick: Trick


@attrs.frozen
class NilFailed(Event):
    """A seat that bid nil or double nil took its first trick."""

    kind: ClassVar[Literal["nil_failed"]] = "nil_failed"
    seat: int


@attrs.frozen
class HandScored(Event):
    """A row was added to the sheet."""

    kind: ClassVar[Literal["hand_scored"]] = "hand_scored"
    row: Row


@attrs.frozen
class Conceded(Event):
    """A side gave up the game."""

    kind: ClassVar[Literal["conceded"]] = "conceded"
    side: int


@attrs.frozen
class TimeCalled(Event):
    """Time was called."""

    kind: ClassVar[Literal["time_called"]] = "time_called"


@attrs.frozen
class HandThrownIn(Event):
    """The bids totalled less than ``min_table_bid``, so the hand is scored without play."""

    kind: ClassVar[Literal["hand_thrown_in"]] = "hand_thrown_in"


@attrs.frozen
class GameOver(Event):
    """The game ended; in a draw, with no winning side."""

    kind: ClassVar[Literal["game_over"]] = "game_over"
    winning_side: int | None


@attrs.frozen
class HandChanged(Event):
    """A seat's cards changed, other than by a play. It is private: send it to that seat alone."""

    kind: ClassVar[Literal["hand_changed"]] = "hand_changed"
    seat: int
    gained: CardSet
    """Those that it can now see in its hand, be they dealt, turned up, picked up or drawn."""
    lost: CardSet
    """Those that it passed, saw discarded in the draw, or still held when the hand ended."""


AnyEvent: TypeAlias = (
    HandDealt | CardDrawn | MisdealCalled | Looked | BidMade | CardPassed | CardPlayed
    | SpadesBroken | TrickWon | NilFailed | HandScored | Conceded | GameOver | TimeCalled
    | HandThrownIn | HandChanged
)  # fmt: skip
"""One of the event classes. A type checker tells them apart by class or by ``kind``."""

_KINDS: dict[str, type] = {kind.kind: kind for kind in get_args(AnyEvent)}
_READERS: dict[str, Callable[[Any], Any]] = {
    "seat": read_seat,
    "dealer": read_seat,
    "side": read_seat,
    "winning_side": optional(read_seat),
    "kept": read_boolean,
    "bid": read_bid,
    "card": read_card,
    "gained": lambda cards: CardSet(each(read_card)(cards)),
    "lost": lambda cards: CardSet(each(read_card)(cards)),
    "trick": read_trick,
    "row": read_row,
}


def events(before: Game, after: Game, *, seat: int | None = None) -> tuple[AnyEvent, ...]:
    """What happened on the way from one state to a later one of the same game.

    All the events are public, unless a ``seat`` is given, which adds its :class:`HandChanged`.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> events(game, bid(game, 4))
    (Looked(seat=0), BidMade(seat=0, bid=Bid(4)))
    """
    expect(before, Game, "before")
    expect(after, Game, "after")
    hand, seen = len(before._secrets.past), len(before._log)
    logs = hand_logs(after, hand)
    entries = logs[0].entries if logs else ()
    # States of one hand share these, which saves comparing all the earlier hands at every move.
    shares_past = before._setup is after._setup and before._secrets.past is after._secrets.past
    if (
        not (shares_past or before_hand(before, hand) == before_hand(after, hand))
        or entries[:seen] != before._log
        or any(isinstance(entry, Deal) and entry.position for entry in entries[seen:])
    ):
        raise SpadesError("events needs a state and a later one that was reached from it")
    found: list[AnyEvent] = []
    state, known = before, None if seat is None else view(before, seat)
    for log in logs:
        for index in range(seen if log is logs[0] else 0, len(log.entries)):
            found += _entry_events(after, log, index)
            if known is not None:
                state = redo(state, log.entries[index])
                known, knew = view(state, seat), known
                found += _hand_change(knew, known)
    if after.is_over and not before.is_over:
        found.append(GameOver(after.winning_side))
    return tuple(found)


def _hand_change(before: View, after: View) -> list[HandChanged]:
    old, new = before.hand or CardSet(), after.hand or CardSet()
    played = [CARDS[play.number] for play in plays_of(after)[-1:]]
    lost = (old - new - played) | (after.discards - before.discards)
    return [HandChanged(after.seat or 0, new - old, lost)] if lost or new - old else []


def _entry_events(game: Game, log: HandLog, index: int) -> Iterator[AnyEvent]:
    entry = log.entries[index]
    if isinstance(entry, Deal):
        yield HandDealt(log.dealer)
    elif isinstance(entry, Concession):
        yield Conceded(entry.side)
    elif isinstance(entry, TimeCall):
        yield TimeCalled()
    elif not isinstance(entry, Move):
        yield HandScored(game.sheet.rows[log.standings.hands])
    elif entry.phase == DRAWING:
        yield CardDrawn(entry.seat, entry.number == bidding.KEEP)
    elif entry.phase == BIDDING and entry.number == bidding.MISDEAL:
        yield MisdealCalled(entry.seat)
    elif entry.phase == BIDDING and entry.number == bidding.LOOK:
        yield Looked(entry.seat)
    elif entry.phase == BIDDING:
        yield BidMade(entry.seat, BIDS[entry.number])
        if bidding.is_thrown_in(game._setup.options, _bids_in(log.entries[: index + 1])):
            yield HandThrownIn()
    elif entry.phase == EXCHANGING:
        yield CardPassed(entry.seat)
    else:
        yield from _card_events(log.deal, log.entries[:index], entry)


def _bids_in(entries: Iterable[Entry]) -> list[int]:
    bids = [bidding.NO_BID] * MOST_SEATS
    for entry in entries:
        if isinstance(entry, Move) and entry.phase == BIDDING and entry.number != bidding.LOOK:
            bids[entry.seat] = entry.number
    return bids


def _card_events(dealt: Deal, earlier: tuple[Entry, ...], move: Move) -> Iterator[AnyEvent]:
    position, winner = dealt.position, move.trick_winner
    plays = [play for play in earlier if isinstance(play, Move) and play.phase == move.phase]
    yield CardPlayed(move.seat, CARDS[move.number])
    was_broken = any(bits.has(TRUMPS, play.number) for play in plays)
    if bits.has(TRUMPS, move.number) and not (was_broken or (position and position.broken)):
        yield SpadesBroken(move.seat)
    if winner != NOBODY:
        yield TrickWon(winner, trick_of((*plays, move)[-len(dealt.hands) :]))
        bid = (position.bids if position else _bids_in(earlier))[winner]
        won = position and position.tricks_won[winner]
        if bidding.is_nil(bid) and not won and all(play.trick_winner != winner for play in plays):
            yield NilFailed(winner)


def _read_kind(value: object) -> type:
    kind = check_type(value, str, "it")
    if kind not in _KINDS:
        raise FormatError(f"there is no event {quoted(kind)}; {suggestion(kind, _KINDS)}")
    return _KINDS[kind]
