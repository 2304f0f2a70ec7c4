"""The attributes that ``Game`` and ``View`` share."""

from __future__ import annotations

from typing import Any, Literal, cast, get_args

import attrs

from ..rules import bidding, bits
from ..rules.options import IntRules
from ..rules.seats import NOBODY
from ..rules.state import NOT_CALLED, OVER, HandState, takes_calls
from ..support.arguments import texts
from ..support.extras import PrettyPrinted
from ..values.actions import Action, Choices, call_choices, card_choices, suit_choices
from ..values.bids import BIDS, Bid
from ..values.cards import CARDS, Card
from ..values.rules import Rules
from .log import Entry, Move, StartPosition
from .score_sheet import Ending, ScoreSheet

Phase = Literal["dealing", "bidding", "exchanging", "playing", "scoring", "over", "drawing"]
"""What a game is waiting for."""
PHASES: tuple[Phase, ...] = get_args(Phase)
EVERY_PHASE = (1 << len(PHASES)) - 1


@attrs.frozen(repr=False)
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """In the order played."""
    winner: int
    """The seat that took it."""

    @property
    def seats(self) -> tuple[int, ...]:
        """Who played each card."""
        return tuple((self.leader + place) % len(self.cards) for place in range(len(self.cards)))

    def to_dict(self) -> dict[str, Any]:
        """The trick, ready for JSON."""
        return {"leader": self.leader, "cards": texts(self.cards), "winner": self.winner}

    def __repr__(self) -> str:
        cards = " ".join(map(str, self.cards))
        return f"<Trick: {cards}, led by seat {self.leader}, won by seat {self.winner}>"


def trick_of(plays: tuple[Move, ...]) -> Trick:
    """The trick that these cards of the log made."""
    cards = [CARDS[play.number] for play in plays]
    return Trick(plays[0].seat, tuple(cards), plays[-1].trick_winner)


@attrs.define(unsafe_hash=True, repr=False, weakref_slot=False)
class Setup:
    """What stays the same through a hand. It is unfrozen only to be made quickly."""

    options: IntRules = attrs.field(eq=False)
    sheet: ScoreSheet
    position: StartPosition | None
    last_trick: Trick | None = attrs.field(eq=False)
    """The last trick that was finished before this hand."""


@attrs.frozen(repr=False, weakref_slot=False)
class PublicState(PrettyPrinted):
    """The attributes that a :class:`Game` and a :class:`View` share."""

    _setup: Setup
    _state: HandState = attrs.field(hash=False)
    """Never changed once it is here: a move changes a copy."""
    _log: tuple[Entry, ...]
    """This hand's entries. A view has only the cards played."""

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._setup.sheet.rules

    @property
    def sheet(self) -> ScoreSheet:
        """The hands scored so far."""
        return self._setup.sheet

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return PHASES[self._state.phase]

    @property
    def turn(self) -> int | None:
        """The seat that is to act, or ``None`` when no seat is."""
        turn = self._state.turn
        return None if turn == NOBODY else turn

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand or, between hands, deals the next."""
        return self._state.dealer

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        seats = range(self._setup.options.seats)
        return tuple(bits.has(self._state.face_down, seat) for seat in seats)

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """By seat. A bid is ``None`` until made, and in a hand that bids itself."""
        bids = self._state.bids[: self._setup.options.seats]
        return tuple(None if bid == bidding.NO_BID else BIDS[bid] for bid in bids)

    @property
    def contracts(self) -> tuple[int, ...]:
        """The sum of the numbers that each side has bid so far."""
        options, bids = self._setup.options, self._state.bids
        return tuple(bidding.contract_of(options, bids, side) for side in range(options.sides))

    @property
    def leader(self) -> int | None:
        """The seat that leads to this trick, or won the last; ``None`` until play begins."""
        leader = self._state.leader
        return None if leader == NOBODY else leader

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, in the order played."""
        plays = plays_of(self)
        return tuple(CARDS[play.number] for play in plays[len(plays) - self._state.played :])

    @property
    def winning_seat(self) -> int | None:
        """The seat whose card is winning the trick on the table; ``None`` if the table is empty."""
        winner = self._state.winner
        return None if winner == NOBODY else winner

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        plays, size = plays_of(self), self._setup.options.seats
        return tuple(trick_of(plays[end - size : end]) for end in range(size, len(plays) + 1, size))

    @property
    def last_trick(self) -> Trick | None:
        """The latest finished trick, which may be of an earlier hand; ``None`` before the first."""
        plays, size = plays_of(self), self._setup.options.seats
        end = len(plays) - self._state.played
        return trick_of(plays[end - size : end]) if end else self._setup.last_trick

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat."""
        return tuple(self._state.tricks_won[: self._setup.options.seats])

    @property
    def spades_broken(self) -> bool:
        """Whether a spade has been played in this hand."""
        return self._state.broken

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, in a win or a draw."""
        return self._state.phase == OVER

    @property
    def winning_side(self) -> int | None:
        """The side that has won, if one has."""
        return self.sheet.winning_side

    @property
    def ending(self) -> Ending | None:
        """Why the game ended, if it has."""
        return self.sheet.ending

    @property
    def conceded(self) -> int | None:
        """The side that conceded, if one did."""
        return self.sheet.conceded

    def __str__(self) -> str:
        from ..display.diagrams import table_diagram

        return table_diagram(cast("Any", self))

    def _repr_svg_(self) -> str:
        from ..display.diagrams import table_picture

        return table_picture(cast("Any", self))


def action_choices(state: HandState) -> Choices[Action]:
    """The legal moves as actions."""
    if state.legal & state.led:
        return suit_choices(state.legal)
    return call_choices(state.legal) if takes_calls(state.phase) else card_choices(state.legal)


def plays_of(public: PublicState) -> tuple[Move, ...]:
    """The cards played in this hand, which are the last moves of its log."""
    setup, log = public._setup, public._log
    if public._state.standings.time_called_at != NOT_CALLED:
        log = tuple(entry for entry in log if isinstance(entry, Move))
    cards = setup.position.cards if setup.position else setup.options.cards
    return log[len(log) - bits.count(cards ^ public._state.live) :]  # type: ignore[return-value]


def played_by(public: PublicState, seat: int | None) -> int:
    """The cards that the seat has played in this hand, as a mask."""
    return sum(1 << play.number for play in plays_of(public) if play.seat == seat)


def int_rules_of(public: PublicState) -> IntRules:
    """The rules as integers."""
    return public._setup.options


def state_of(public: PublicState) -> HandState:
    """The state of the hand, which in a view has the seat's cards. Do not change it."""
    return public._state


def position_of(public: PublicState) -> StartPosition | None:
    """Where the hand began, if that was part-way through."""
    return public._setup.position
