"""A table as an immutable value: who sits where, and the game between them."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Collection

import attrs

import spadeslib as sp

from .menu import table_rules
from .requests import RefusedError

REMARKS_KEPT = 50
DEPARTURES_KEPT = 50


@attrs.frozen(kw_only=True)
class Person:
    """Whoever holds a seat's token. Only its hash is kept."""

    name: str
    token_hash: str
    is_host: bool = False
    is_replaced: bool = False
    """Whether a robot plays for them until they come back."""
    moves: int = 0
    """How many they have made. A move must quote this, so a repeated one is told from a new one."""


@attrs.frozen(kw_only=True)
class Departure:
    """Someone who gave up a seat during this game."""

    name: str
    token_hash: str
    seat: int
    hand: int
    """How many hands had been scored."""


@attrs.frozen(kw_only=True)
class Table:
    """A seat with no person is a robot's once the game has started."""

    id: str
    preset: str
    game: sp.Game
    """Until the start it is waiting for its first deal."""
    seats: tuple[Person | None, ...]
    is_public: bool = False
    is_practice: bool = False
    is_quick: bool = False
    shows_cards: bool = attrs.field(default=False)
    chat: tuple[tuple[str, str], ...] = ()
    departures: tuple[Departure, ...] = ()

    @shows_cards.validator
    def _only_in_practice(self, _attribute: object, shows_cards: bool) -> None:
        if shows_cards and not self.is_practice:
            raise RefusedError("Only a practice table can show all hands.")

    @property
    def has_started(self) -> bool:
        """Whether the first hand has been dealt."""
        return self.game.phase != "dealing"

    def seat_of(self, token: str) -> int | None:
        """The seat that a token holds."""
        hashes = [person and person.token_hash for person in self.seats]
        wanted = hashed(token)
        return hashes.index(wanted) if wanted in hashes else None

    def is_robot(self, seat: int) -> bool:
        """Whether a robot plays the seat."""
        person = self.seats[seat]
        return self.has_started and (person is None or person.is_replaced)

    def person(self, seat: int) -> Person:
        """The person at a seat."""
        person = self.seats[seat] if 0 <= seat < len(self.seats) else None
        if person is None:
            raise RefusedError("Nobody is sitting there.")
        return person

    def with_seat(self, seat: int, person: Person | None) -> Table:
        """The table with one seat changed."""
        return attrs.evolve(self, seats=(*self.seats[:seat], person, *self.seats[seat + 1 :]))

    def with_robot(self, seat: int, is_replaced: bool) -> Table:
        """The table with a robot playing for a person, or no longer."""
        return self.with_seat(seat, attrs.evolve(self.person(seat), is_replaced=is_replaced))

    def may_sit(self, seat: int, token: str) -> bool:
        """Whether the seat is open to a token's holder, who must not see a second hand."""
        if not 0 <= seat < len(self.seats):
            return False
        if not self.has_started:
            return self.seats[seat] is None
        if not self.is_robot(seat) or self.seat_of(token) not in (None, seat):
            return False
        now = hashed(token), len(self.game.sheet.rows)
        held = {gone.seat for gone in self.departures if (gone.token_hash, gone.hand) == now}
        return held <= {seat} or self.game.is_over

    def may_start(self, seat: int, present: Collection[int | None], is_overdue: bool) -> bool:
        """The host starts the game. Once the host has been away too long, anyone seated may."""
        if self.has_started:
            return False
        is_host_here = any(self.person(other).is_host for other in present if other is not None)
        return self.person(seat).is_host or (is_overdue and not is_host_here)

    def may_replace(self, seat: int, present: Collection[int | None], is_overdue: bool) -> bool:
        """Whether the others may go on without a person. A host is never put out of a seat."""
        person = self.seats[seat]
        if person is None or person.is_replaced or self.game.is_over:
            return False
        if not self.has_started:
            return seat not in present and not person.is_host
        return seat not in present or (is_overdue and seat == self.game.turn)

    def after_sitting(self, seat: int, name: str, token: str) -> Table:
        """The table once a person has taken a seat, moved to it, or taken it back from a robot."""
        old = self.seat_of(token)
        if old is not None:
            moved = self.with_seat(old, None).with_seat(seat, self.seats[old])
            return moved.with_robot(seat, False)
        table = self.after_leaving(seat) if self.seats[seat] else self
        person = Person(name=name, token_hash=hashed(token), is_host=not any(table.seats))
        return table.with_seat(seat, person)

    def after_leaving(self, seat: int) -> Table:
        """The table without a person. If they were its host, the next person is."""
        person, table = self.person(seat), self.with_seat(seat, None)
        if self.has_started:
            hand = len(self.game.sheet.rows)
            gone = Departure(name=person.name, token_hash=person.token_hash, seat=seat, hand=hand)
            table = attrs.evolve(table, departures=(*self.departures, gone)[-DEPARTURES_KEPT:])
        heir = next((other for other, sitter in enumerate(table.seats) if sitter), None)
        if heir is None or not person.is_host:
            return table
        return table.with_seat(heir, attrs.evolve(table.person(heir), is_host=True))

    def after_dealing(self, seat: int) -> Table:
        """The table with a new game: dealt by the learner in practice, or else to this seat."""
        dealer = seat if self.is_practice else (seat - 1) % len(self.seats)
        game = sp.new_game(table_rules(self.game.rules), dealer=dealer)
        return attrs.evolve(self, game=sp.advance(game), departures=())

    def after_conceding(self, seat: int) -> Table:
        """The table once a seat has given up the game for its side."""
        if not self.has_started:
            raise RefusedError("The game has not started.")
        return attrs.evolve(self, game=sp.concede(self.game, self.game.rules.side_of(seat)))

    def after_move(self, seat: int, move: str) -> Table:
        """The table after an action, or after the cards of an exchange."""
        if move == str(sp.LOOK):
            game = sp.look(self.game, seat=seat)
        elif " " in move and self.game.phase == "exchanging":
            game = sp.pass_cards(self.game, move, seat=seat)
        else:
            game = sp.apply(self.game, move, seat=seat)
        table, person = attrs.evolve(self, game=sp.advance(game)), self.seats[seat]
        return table.with_seat(seat, person and attrs.evolve(person, moves=person.moves + 1))

    def after_remark(self, seat: int, text: str) -> Table:
        """The table with one more line of chat."""
        chat = (*self.chat, (self.person(seat).name, text))
        return attrs.evolve(self, chat=chat[-REMARKS_KEPT:])


def new_table(preset: str, mode: str | None, **kind: bool) -> Table:
    """An empty table. Its id cannot be guessed, so the link is the invitation."""
    game = sp.new_game(table_rules(sp.PRESETS[preset], mode))
    seats = (None,) * game.rules.seats
    return Table(
        id=new_token(), preset=preset, game=game, seats=seats, **kind, chat=(), departures=()
    )


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    """What is stored in a token's place."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
