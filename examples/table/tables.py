"""A table as an immutable value: who sits where, and the game between them."""

from __future__ import annotations

import hashlib
import secrets
from typing import Any

import attrs

import spadeslib as sp

from .requests import RefusedError

UNPLAYED_MODES = ("two_handed",)  # The page cannot show the draw.
REMARKS_KEPT = 50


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

    def after_sitting(self, seat: int, name: str, token: str) -> Table:
        """The table once a person has taken a seat, or moved to it."""
        if self.has_started:  # Or one person could see hand after hand.
            raise RefusedError("The game has started, so the seats are settled.")
        if not 0 <= seat < len(self.seats) or self.seats[seat]:
            raise RefusedError("That seat is not free.")
        old = self.seat_of(token)
        if old is not None:
            return self.with_seat(old, None).with_seat(seat, self.seats[old])
        person = Person(name=name, token_hash=hashed(token), is_host=not any(self.seats))
        return self.with_seat(seat, person)

    def after_leaving(self, seat: int) -> Table:
        """The table without a person. If they were its host, the next person is."""
        table = self.with_seat(seat, None)
        heir = next((other for other, person in enumerate(table.seats) if person), None)
        if heir is None or not self.person(seat).is_host:
            return table
        return table.with_seat(heir, attrs.evolve(table.person(heir), is_host=True))

    def after_starting(self, seat: int) -> Table:
        """The table with its first hand dealt: by the learner in practice, or else to the host."""
        if self.has_started or not self.person(seat).is_host:
            raise RefusedError("Only the host can start the game, and only once.")
        dealer = seat if self.is_practice else (seat - 1) % len(self.seats)
        game = sp.new_game(self.game.rules, seed=self.game.seed, dealer=dealer)
        return attrs.evolve(self, game=sp.advance(game))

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
    rules = sp.PRESETS[preset]
    if (mode or rules.mode) in UNPLAYED_MODES:
        raise RefusedError("This table needs three or four seats. Choose other rules.")
    if mode is not None and mode != rules.mode:
        # The limits on a partnership's bid go with the partnership.
        changes: Any = {"mode": mode, "min_team_bid": 0}
        rules = rules.replace(**changes)
    game = sp.new_game(rules)
    return Table(
        id=new_token(), preset=preset, game=game, seats=(None,) * rules.seats, **kind, chat=()
    )


def new_token() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    """What is stored in a token's place."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
