"""The log: each deal, move and scoring, in order. Events, records, replay and undo read it."""

from functools import cache
from typing import Any, NamedTuple, TypeAlias, cast

import attrs

from ..rules.deck import PLACES
from ..rules.hand import NO_RULING
from ..rules.seats import MOST_SEATS, NOBODY
from ..rules.state import PLAYING, Scoreboard, takes_calls
from ..values.actions import CALLS, Action
from ..values.cards import CARDS

_SEATS = range(MOST_SEATS)
POSITION_KEYS = ("tricks_won", "leader", "spades_broken")


def action_of(phase: int, number: int) -> Action:
    """The action that a move in this phase stands for."""
    return CALLS[number] if takes_calls(phase) else CARDS[number]


class StartPosition(NamedTuple):
    """The public facts of a hand that is set up part-way through."""

    cards: int
    """Those that are still to be played."""
    bids: tuple[int, ...]
    tricks_won: tuple[int, ...]
    leader: int
    broken: bool

    def to_dict(self) -> dict[str, Any]:
        """The keys that a position has both in a record and in a view's dictionary."""
        won = list(self.tricks_won)
        return {"tricks_won": won, "leader": self.leader, "spades_broken": self.broken}


class Deal(NamedTuple):
    """The cards that a hand began with."""

    hands: tuple[int, ...]
    position: StartPosition | None = None
    stock: tuple[int, ...] = ()
    """Where two seats draw their hands: top first, each card as a set of one."""


class Move(NamedTuple):
    """One seat's action."""

    phase: int
    seat: int
    number: int
    trick_winner: int
    """``NOBODY``, unless this card finished a trick."""

    @property
    def action(self) -> Action:
        """The move as a card, a bid or a call."""
        return action_of(self.phase, self.number)


class Scoring(NamedTuple):
    """The caller's rulings when the hand was scored, by side, under the keywords of ``score``."""

    adjust: tuple[int, ...] = NO_RULING
    forfeit_tricks: tuple[int, ...] = NO_RULING
    award_tricks: tuple[int, ...] = NO_RULING


class Concession(NamedTuple):
    """A side gave up the game."""

    side: int


class TimeCall(NamedTuple):
    """Time was called."""


Entry: TypeAlias = Deal | Move | Scoring | Concession | TimeCall


# There are few different moves, and sharing them saves time and memory.
shared_move = cache(Move)
# The log's entry for each card, as a tuple to append: by trick winner plus 1, seat and card.
PLAYS = [
    [[(shared_move(PLAYING, seat, card, winner),) for card in range(PLACES)] for seat in _SEATS]
    for winner in (NOBODY, *_SEATS)
]


@attrs.define(unsafe_hash=True)
class HandLog:
    """One hand's part of the log, and how the game stood before it.

    It is never changed, and is unfrozen only to be made quickly. A game keeps a flat tuple of
    these: a linked list would overflow the stack in ``pickle``.
    """

    dealer: int
    standings: Scoreboard = attrs.field(hash=False)
    entries: tuple[Entry, ...]

    @property
    def deal(self) -> Deal:
        """The first entry, unless the only one is a concession or a time call between hands."""
        return cast("Deal", self.entries[0])

    @property
    def moves(self) -> list[Move]:
        """The seats' actions."""
        return [entry for entry in self.entries if isinstance(entry, Move)]
