"""What one seat knows."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs

from ..actions import Action, Choices
from ..arguments import as_count
from ..cards import CardSet, card_set
from ..kernel import bits, seats
from ..pretty import print_example
from .legal import action_choices
from .state import Game, table_of
from .table import Public, mask_of


@attrs.frozen(repr=False, weakref_slot=False)
class View(Public):
    """A game as one seat, or a spectator, knows it. It refers to nothing hidden.

    >>> game = deal(new_game("short", seed=7, dealer=3))
    >>> seen = view(game, 0)
    >>> seen.hand == game.hands[0], len(seen.unseen)
    (True, 39)
    """

    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    _hand: int | None
    _unseen: int
    _passed: int
    _received: int
    _legal: int

    @property
    def hand(self) -> CardSet | None:
        """The seat's cards; ``None`` while they are face down, and for a spectator."""
        return None if self._hand is None else card_set(self._hand)

    @property
    def unseen(self) -> CardSet:
        """The cards in hands that the seat cannot see, and those that others are passing."""
        return card_set(self._unseen)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        table = self._table
        finished = len(table.played) // table.options.seats
        sizes = [size - finished for size in table.setting.hand_sizes]
        for place in range(len(self._trick)):
            sizes[seats.seat_after(table.options, table.turn, place)] -= 1
        return tuple(sizes)

    @property
    def passed(self) -> CardSet:
        """The cards that the seat has passed in this hand's exchange."""
        return card_set(self._passed)

    @property
    def received(self) -> CardSet:
        """The cards that it has picked up."""
        return card_set(self._received)

    @property
    def legal_actions(self) -> Choices[Action]:
        """What :func:`apply` accepts from this seat: nothing while it is not on turn."""
        return action_choices(self._table, self._legal)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, ready for JSON, with cards, bids and actions as text."""
        return {
            "seat": self.seat,
            "rules": self.rules.to_dict(),
            "phase": self.phase,
            "turn": self.turn,
            "dealer": self.dealer,
            "hand": None if self.hand is None else _texts(self.hand),
            "unseen": _texts(self.unseen),
            "hand_sizes": list(self.hand_sizes),
            "face_down": list(self.face_down),
            "passed": _texts(self.passed),
            "received": _texts(self.received),
            "legal_actions": _texts(self.legal_actions),
            "bids": [bid and str(bid) for bid in self.bids],
            "contracts": list(self.contracts),
            "leader": self.leader,
            "trick": _texts(self.trick),
            "tricks": [trick.to_dict() for trick in self.tricks],
            "tricks_won": list(self.tricks_won),
            "spades_broken": self.spades_broken,
            "sheet": self.sheet.to_dict(),
            "is_over": self.is_over,
            "winning_side": self.winning_side,
        }

    def __str__(self) -> str:
        from ..display.diagrams import table_diagram

        return table_diagram(self)

    def _repr_svg_(self) -> str:
        from ..display.pictures import table_picture

        return table_picture(self)

    _repr_pretty_ = print_example

    def __repr__(self) -> str:
        from ..display.phrases import status

        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {viewer}: {status(self)}>"


def view(game: Game, seat: int | None) -> View:
    """What the seat knows of the game. ``None`` is a spectator, who sees no hand."""
    table = table_of(game)
    unplayed = table.live & ~mask_of(game._trick)
    if seat is None:
        return View(table, game._trick, None, None, unplayed, 0, 0, 0)

    seat = as_seat(game, seat)
    secrets = game._secrets
    legal = game._legal if seat == game.turn else 0
    if bits.has(table.setting.face_down, seat):
        return View(table, game._trick, seat, None, unplayed, 0, 0, legal)

    hand = secrets.hands[seat] & unplayed
    passed = secrets.passed[seat]
    unseen = unplayed & ~hand
    if passed and not secrets.received[seats.partner_of(table.options, seat)]:
        unseen &= ~passed
    return View(table, game._trick, seat, hand, unseen, passed, secrets.received[seat], legal)


def as_seat(game: Public, seat: int) -> int:
    """The number of a seat at this table."""
    return as_count(seat, "seat", 0, game._table.options.seats - 1)


def _texts(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]
