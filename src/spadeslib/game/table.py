"""What everyone at the table knows."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import attrs

from ..bids import BIDS, Bid
from ..cards import CARDS, Card
from ..kernel import bidding, bits, seats, tricks
from ..kernel.deck import SINGLES
from ..kernel.options import Options
from ..rules.options import Rules
from .sheets import ScoreSheet

Phase = Literal["dealing", "bidding", "exchanging", "playing", "scoring", "over"]
"""What a game is waiting for."""


@attrs.frozen(repr=False)
class Trick:
    """A finished trick."""

    leader: int
    """The seat that led."""
    cards: tuple[Card, ...]
    """In the order played."""
    winner: int
    """The seat that took it."""

    def to_dict(self) -> dict[str, Any]:
        """The trick, ready for JSON."""
        return {"leader": self.leader, "cards": list(map(str, self.cards)), "winner": self.winner}

    def __repr__(self) -> str:
        cards = " ".join(map(str, self.cards))
        return f"<Trick: {cards}, led by seat {self.leader}, won by seat {self.winner}>"


class Opening(NamedTuple):
    """How a hand stood where a position takes it up."""

    tricks_won: tuple[int, ...]
    broken: bool


class Setting(NamedTuple):
    """The public facts that are settled before the first lead."""

    sheet: ScoreSheet
    dealer: int
    face_down: int
    bids: tuple[int, ...]
    passes: int
    hand_sizes: tuple[int, ...]
    opening: Opening | None


@attrs.define(unsafe_hash=True, weakref_slot=False, repr=False)
class Table:
    """The public facts as they stood when this trick began, in the kernel's terms.

    It is never changed. It is not frozen only because that would treble the cost of making one.
    """

    options: Options
    setting: Setting
    phase: Phase
    turn: int
    live: int
    """The cards dealt and not yet in a finished trick."""
    played: tuple[int, ...]
    leaders: tuple[int, ...]
    """Who led each trick, and who leads the next: so each trick's winner follows its leader."""
    broken: bool
    first_trick: bool

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat."""
        opening = self.setting.opening
        won = list(opening.tricks_won) if opening else [0] * self.options.seats
        for winner in self.leaders[1:]:
            won[winner] += 1
        return tuple(won)


def before_play(options: Options, setting: Setting, phase: Phase, turn: int, live: int) -> Table:
    """The table when no card has been played."""
    return Table(options, setting, phase, turn, live, (), (), False, True)


@attrs.frozen(repr=False, weakref_slot=False)
class Public:
    """The attributes that a :class:`Game` and a :class:`View` share."""

    # Little is stored and much derived, because a state is made for every card played.
    _table: Table
    _trick: tuple[int, ...]

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._table.setting.sheet.rules

    @property
    def sheet(self) -> ScoreSheet:
        """The hands scored so far."""
        return self._table.setting.sheet

    if TYPE_CHECKING:

        @property
        def phase(self) -> Phase:
            """What the game is waiting for."""

    else:
        # Every loop asks for this, and a getter written in C takes half the time.
        phase = property(attrgetter("_table.phase"), doc="What the game is waiting for.")

    @property
    def turn(self) -> int | None:
        """The seat that is to act, or ``None`` when no seat is."""
        return None if self._table.turn == seats.NOBODY else seat_on_turn(self)

    @property
    def dealer(self) -> int:
        """The seat that dealt this hand or, between hands, deals the next."""
        return self._table.setting.dealer

    @property
    def face_down(self) -> tuple[bool, ...]:
        """Whether each seat has yet to see its cards."""
        face_down = self._table.setting.face_down
        return tuple(bits.has(face_down, seat) for seat in range(self._table.options.seats))

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """By seat, and ``None`` until made."""
        bids = self._table.setting.bids
        return tuple(None if bid == bidding.NO_BID else BIDS[bid] for bid in bids)

    @property
    def contracts(self) -> tuple[int, ...]:
        """The sum of the numbers that each side has bid so far."""
        options, bids = self._table.options, self._table.setting.bids
        return tuple(bidding.contract_of(options, bids, side) for side in range(options.sides))

    @property
    def leader(self) -> int | None:
        """The seat that leads to this trick, or won the last; ``None`` until play begins."""
        return self._table.leaders[-1] if self._table.leaders else None

    @property
    def trick(self) -> tuple[Card, ...]:
        """The cards on the table, in the order played."""
        return tuple(CARDS[card] for card in self._trick)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """This hand's finished tricks."""
        table = self._table
        size = table.options.seats
        cards = tuple(CARDS[card] for card in table.played)
        return tuple(
            Trick(table.leaders[n], cards[n * size : (n + 1) * size], winner)
            for n, winner in enumerate(table.leaders[1:])
        )

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat."""
        return self._table.tricks_won

    @property
    def spades_broken(self) -> bool:
        """Whether a spade has been played in this hand."""
        return self._table.broken or tricks.breaks_spades(mask_of(self._trick))

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, in a win or a draw."""
        return self._table.phase == "over"

    @property
    def winning_side(self) -> int | None:
        """The side that has won, if one has."""
        return self.sheet.winning_side


def seat_on_turn(state: Public) -> int:
    """The seat that is to act, in a phase that has one."""
    return seats.seat_after(state._table.options, state._table.turn, len(state._trick))


def mask_of(cards: tuple[int, ...]) -> int:
    """The cards as a set."""
    mask = 0
    for card in cards:
        mask |= SINGLES[card]
    return mask
