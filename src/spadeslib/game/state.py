"""The whole state of a game, hidden cards and all."""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from ..actions import Action
from ..arguments import wrong_type
from ..cards import CardSet, card_set
from ..pretty import print_example
from .sheets import Progress
from .table import Opening, Public, Table, mask_of


class Move(NamedTuple):
    """An action and the seat that took it."""

    seat: int
    action: Action


class HandLog(NamedTuple):
    """Enough of a hand to play it again."""

    before: Progress
    dealer: int
    dealt: tuple[int, ...]
    opening: Opening | None
    bids: tuple[int, ...]
    calls: tuple[Move, ...]
    plays: tuple[int, ...]
    leaders: tuple[int, ...]
    adjust: tuple[int, ...] | None
    """``None`` while the hand is not yet scored."""


class Secrets(NamedTuple):
    """What no view may refer to. Nothing here changes once play has begun."""

    seed: int
    past: tuple[HandLog, ...]
    """Flat, since a linked history overflows the stack in ``pickle``, ``hash`` and ``==``."""
    dealt: tuple[int, ...]
    calls: tuple[Move, ...]
    """This hand's looks, bids and passes."""
    hands: tuple[int, ...]
    """The cards held before the first lead."""
    passed: tuple[int, ...]
    received: tuple[int, ...]


def fresh_secrets(seed: int, past: tuple[HandLog, ...], hands: tuple[int, ...]) -> Secrets:
    """The secrets of a hand in which nothing has happened yet."""
    nothing = (0,) * len(hands)
    return Secrets(seed, past, hands, (), hands, nothing, nothing)


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Game(Public):
    """A game at one moment. :func:`new_game`, :func:`position` and :func:`loads` make one.

    It holds every hand, and ``print`` shows them. Give a player a :func:`view` instead.

    >>> deal(new_game(seed=7, dealer=3))
    <Game: hand 1, seat 0 to bid>
    """

    _secrets: Secrets
    _legal: int

    def __init__(self) -> None:
        raise TypeError("a Game is made by new_game(), position() or loads()")

    @property
    def seed(self) -> int:
        """The seed of every deal. Whoever knows it can work out all the hands."""
        return self._secrets.seed

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        return tuple(map(card_set, held_cards(self)))

    def __str__(self) -> str:
        from ..display.diagrams import table_diagram

        return table_diagram(self)

    def _repr_svg_(self) -> str:
        from ..display.pictures import table_picture

        return table_picture(self)

    _repr_pretty_ = print_example

    def __repr__(self) -> str:
        from ..display.phrases import status

        return f"<Game: {status(self)}>"


class _Draft(Game):
    """A game being filled in, several times faster than a frozen class can be."""

    __slots__ = ()
    __init__ = object.__init__
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__


def game_at(table: Table, trick: tuple[int, ...], secrets: Secrets, legal: int) -> Game:
    """The one constructor of a game. ``legal`` is the mask of what the seat on turn may do."""
    game: Any = _Draft()
    game._table = table
    game._trick = trick
    game._secrets = secrets
    game._legal = legal
    game.__class__ = Game
    return game  # type: ignore[no-any-return]


def table_of(game: Game) -> Table:
    """The table of a value that a caller gave as a game."""
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    return game._table


def held_cards(game: Game) -> list[int]:
    """The mask of each seat's cards."""
    unplayed = game._table.live & ~mask_of(game._trick)
    return [hand & unplayed for hand in game._secrets.hands]


def hand_log(game: Game, adjust: tuple[int, ...] | None) -> HandLog:
    """The log of the hand in progress."""
    table, secrets = game._table, game._secrets
    setting = table.setting
    return HandLog(
        before=setting.sheet._progress,
        dealer=setting.dealer,
        dealt=secrets.dealt,
        opening=setting.opening,
        bids=setting.bids,
        calls=secrets.calls,
        plays=table.played + game._trick,
        leaders=table.leaders,
        adjust=adjust,
    )
