"""A table as an immutable value: who sits where, and the game between them."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Collection
from itertools import chain, count
from typing import Any

import attrs

import spadeslib as sp

from .menu import outcome, table_rules
from .requests import LONGEST_NAME, Message, RefusedError

REMARKS_KEPT = 50
DEPARTURES_KEPT = 50
_DIRECTIONS = {2: "South North", 3: "South West East", 4: "South West North East"}


@attrs.frozen(kw_only=True)
class Person:
    """Whoever holds a seat's token. Only its hash is kept."""

    name: str
    token_hash: str
    is_host: bool = False
    is_replaced: bool = False
    """Whether a robot plays for them until they come back."""
    is_waiting: bool = False
    """Whether they sat down after the deal. Until the next they see no cards, and a robot plays."""
    concedes: bool = False
    """Whether they have offered, in this hand, to give up the game."""
    moves: int = 0
    """How many they have made. A move must quote this, so a repeated one is told from a new one."""
    remarks: int = 0
    """The least number that a new line of chat may carry, so that a repeated one is left out."""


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
    unseated: tuple[tuple[str, str], ...] = ()
    """The token's hash of each who lost a seat, and what to tell them."""
    former: tuple[tuple[str, str], ...] = ()
    """Likewise, and their name, which nobody else is then given."""
    level: str | None = None
    """The robots', if it is not the server's own."""
    result: Message | None = None
    """How the latest finished game ended, with the names that the seats had then."""

    @shows_cards.validator
    def _only_in_practice(self, _attribute: object, shows_cards: bool) -> None:
        if shows_cards and not self.is_practice:
            raise RefusedError("Only a practice table can show all hands.")

    @property
    def has_started(self) -> bool:
        """Whether the first hand has been dealt."""
        return self.game.phase != "dealing"

    @property
    def names(self) -> list[str]:
        """Who is at each seat now."""
        return [each.name if each else self.robot_name(n) for n, each in enumerate(self.seats)]

    def seat_of(self, token: str) -> int | None:
        """The seat that a token holds."""
        hashes = [person and person.token_hash for person in self.seats]
        wanted = hashed(token)
        return hashes.index(wanted) if wanted in hashes else None

    def is_robot(self, seat: int) -> bool:
        """Whether a robot plays the seat."""
        person = self.seats[seat]
        return self.has_started and (person is None or person.is_replaced or person.is_waiting)

    def person(self, seat: int) -> Person:
        """The person at a seat."""
        person = self.seats[seat] if 0 <= seat < len(self.seats) else None
        if person is None:
            raise RefusedError("Nobody is sitting there.")
        return person

    def robot_name(self, seat: int) -> str:
        """What a robot is called at the seat."""
        return f"Robot {_DIRECTIONS[len(self.seats)].split()[seat]}"

    def pad_name(self, seat: int) -> str | None:
        """Those who have played the seat in this game."""
        if self.game.is_over and self.result:
            return str(self.result["names"][seat])
        names = dict.fromkeys(gone.name for gone in self.departures if gone.seat == seat)
        if (person := self.seats[seat]) and not person.is_waiting:
            names[person.name] = None
        return " / ".join(names) or (self.robot_name(seat) if self.has_started else None)

    def with_game(self, game: sp.Game) -> Table:
        """The table with its game moved on. If that ends it, the result is written down."""
        if not game.is_over:
            return attrs.evolve(self, game=game)
        names = [self.pad_name(seat) or "" for seat in range(len(self.seats))]
        return attrs.evolve(self, game=game, result=outcome(game, names))

    def with_everyone_dealt_in(self) -> Table:
        """The table once there is no hand to wait for."""
        seats = (p and attrs.evolve(p, is_waiting=False, concedes=False) for p in self.seats)
        return attrs.evolve(self, seats=tuple(seats))

    def with_seat(self, seat: int, person: Person | None) -> Table:
        """The table with one seat changed."""
        return attrs.evolve(self, seats=(*self.seats[:seat], person, *self.seats[seat + 1 :]))

    def with_robot(self, seat: int, is_replaced: bool) -> Table:
        """The table with a robot playing for a person, or no longer."""
        return self.with_seat(seat, attrs.evolve(self.person(seat), is_replaced=is_replaced))

    def may_sit(self, seat: int, token: str) -> bool:
        """Whether the seat is open to a token's holder. Nobody changes seats during a game."""
        if not 0 <= seat < len(self.seats):
            return False
        person = self.seats[seat]
        if not self.has_started:
            return person is None
        return (person is None or person.is_replaced) and self.seat_of(token) in (None, seat)

    def may_start(self, seat: int, overdue: Collection[int]) -> bool:
        """The host starts the game. Once the host is overdue, anyone seated may."""
        return not self.has_started and any(self.person(n).is_host for n in (seat, *overdue))

    def may_replace(self, seat: int, overdue: Collection[int]) -> bool:
        """Whether the others may go on without a person. A host is never put out of a seat."""
        person = self.seats[seat]
        if person is None or person.is_replaced or self.game.is_over:
            return False
        return seat in overdue and (self.has_started or not person.is_host)

    def after_sitting(self, seat: int, name: str, token: str) -> Table:
        """The table once a person has taken a seat, moved to it, or taken it back from a robot.

        Only someone who left that seat in this hand is given its cards.
        """
        old = self.seat_of(token)
        if old is not None:
            moved = self.with_seat(old, None).with_seat(seat, self.seats[old])
            return moved.with_robot(seat, False)
        others = (name for owner, name in self.former if owner != hashed(token))
        taken = {*self.names, *others, *map(self.robot_name, range(len(self.seats)))}
        spares = (f"{name[: LONGEST_NAME - 3]} {number}" for number in count(2))
        name = next(each for each in chain([name], spares) if each not in taken)
        table = self.after_leaving(seat, f"Your seat went to {name}.") if self.seats[seat] else self
        held = {(gone.token_hash, gone.seat, gone.hand) for gone in self.departures}
        is_back = (hashed(token), seat, len(self.game.sheet.rows)) in held
        person = Person(
            name=name,
            token_hash=hashed(token),
            is_host=not any(table.seats),
            is_waiting=self.game.turn is not None and not is_back,
        )
        return table.with_seat(seat, person)

    def after_leaving(self, seat: int, why: str = "") -> Table:
        """The table without a person. If they were its host, the next person is."""
        person, table = self.person(seat), self.with_seat(seat, None)
        unseated = (*self.unseated, (person.token_hash, why))[-DEPARTURES_KEPT:]
        former = (*self.former, (person.token_hash, person.name))[-DEPARTURES_KEPT:]
        table = attrs.evolve(table, unseated=unseated, former=former)
        if self.has_started and not person.is_waiting:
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

    def after_conceding(self, seat: int, concedes: bool) -> Table:
        """The table once a seat has given up the game, or offered to if a person is its partner."""
        if self.game.turn is None or self.game.rules.sides > 2:  # It would end the others' too.
            raise RefusedError("Only a game in play between two sides can be conceded.")
        partner = self.game.rules.partner_of(seat)
        agrees = partner is None or self.is_robot(partner) or self.person(partner).concedes
        if not (concedes and agrees):
            return self.with_seat(seat, attrs.evolve(self.person(seat), concedes=concedes))
        game = sp.concede(self.game, self.game.rules.side_of(seat))
        return self.with_game(game).with_everyone_dealt_in()

    def after_move(self, seat: int, move: str) -> Table:
        """The table after an action, a claim, or the cards of an exchange."""
        if move == str(sp.LOOK):
            game = sp.look(self.game, seat=seat)
        elif move == "claim":
            game = sp.claim(self.game, seat=seat)
        elif " " in move and self.game.phase == "exchanging":
            game = sp.pass_cards(self.game, move, seat=seat)
        else:
            game = sp.apply(self.game, move, seat=seat)
        table, person = self.with_game(sp.advance(game)), self.seats[seat]
        table = table.with_seat(seat, person and attrs.evolve(person, moves=person.moves + 1))
        return table.with_everyone_dealt_in() if game.turn is None else table

    def after_remark(self, seat: int, text: str, number: int) -> Table:
        """The table with one more line of chat."""
        person = self.person(seat)
        table = self.with_seat(seat, attrs.evolve(person, remarks=number + 1))
        return attrs.evolve(table, chat=(*self.chat, (person.name, text))[-REMARKS_KEPT:])


def new_table(preset: str, mode: str | None, **kind: Any) -> Table:
    """An empty table. Its id cannot be guessed, so the link is the invitation."""
    game = sp.new_game(table_rules(sp.PRESETS[preset], mode))
    return Table(id=new_token(), preset=preset, game=game, seats=(None,) * game.rules.seats, **kind)


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    """What is stored in a token's place."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
