"""The whole state of a game, hidden cards and all."""

from __future__ import annotations

from dataclasses import replace

import attrs

from ..rules.hand import waiting_phase
from ..rules.state import DEALING, NOT_CALLED, HandState, Hidden, Scoreboard, copy_for_step
from ..support.arguments import expect, wrong_type
from ..values.cards import CardSet, card_set
from .log import Entry, HandLog, TimeCall
from .public_state import PublicState, Setup, Trick
from .score_sheet import ScoreSheet

_NO_CARDS, _EMPTY_TABLE = Hidden(), HandState()
_new = object.__new__


@attrs.define(unsafe_hash=True, repr=False, weakref_slot=False)
class Secrets:
    """The private part of a game. It is never changed; it is unfrozen only to be made quickly."""

    seed: int
    past: tuple[HandLog, ...]
    """The log of the hands before this one."""
    hidden: Hidden = attrs.field(eq=False)
    """It follows from the log, and is never changed once it is here."""


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Game(PublicState):
    """A game at one moment. :func:`new_game`, :func:`position` and :func:`loads` make one.

    It holds every hand, and ``print`` shows them. Give a player a :func:`view` instead.

    >>> deal(new_game(seed=7, dealer=3))
    <Game: hand 1, seat 0 to bid>
    """

    _secrets: Secrets

    def __init__(self) -> None:
        raise TypeError("a Game is made by new_game(), position(), loads() or Game.parse()")

    @property
    def seed(self) -> int:
        """The seed of every deal. Whoever knows it can work out all the hands."""
        return self._secrets.seed

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        hands = self._secrets.hidden.hands[: self._setup.options.seats]
        return tuple(card_set(hand & self._state.live) for hand in hands)

    @staticmethod
    def parse(text: str | bytes) -> Game:
        """The game that a :func:`notation` with every hand gives. Its later deals are random."""
        from ..display.notation_reading import parse_game

        return parse_game(text)

    def __repr__(self) -> str:
        from ..display.text import status

        return f"<Game: {status(self)}>"


def make_game(setup: Setup, state: HandState, log: tuple[Entry, ...], secrets: Secrets) -> Game:
    """A game with these parts."""
    game = _new(Game)
    game.__attrs_init__(setup, state, log, secrets)
    return game


def with_moves(game: Game, state: HandState, hidden: Hidden, log: tuple[Entry, ...]) -> Game:
    """The game once ``step`` has led to this state, with the hand's whole log."""
    secrets = game._secrets
    if state.phase == DEALING:  # A misdeal has ended the hand.
        log, secrets = (), Secrets(secrets.seed, logs_with(game, log), _NO_CARDS)
    elif hidden is not secrets.hidden:
        secrets = Secrets(secrets.seed, secrets.past, hidden)
    after = _new(Game)  # As ``make_game`` does, which would cost a call for every card.
    after.__attrs_init__(game._setup, state, log, secrets)
    return after


def between_hands(
    sheet: ScoreSheet, dealer: int, seed: int, past: tuple[HandLog, ...], last_trick: Trick | None
) -> Game:
    """The game with no cards out: waiting for a deal, or over."""
    setup = Setup(sheet._options, sheet, None, last_trick)
    state = empty_table(sheet._standings, dealer)
    return make_game(setup, state, (), Secrets(seed, past, _NO_CARDS))


def empty_table(standings: Scoreboard, dealer: int) -> HandState:
    """A new state with no cards out."""
    state = copy_for_step(_EMPTY_TABLE)
    state.standings, state.dealer, state.phase = standings, dealer, waiting_phase(standings)
    return state


def checked_state(game: Game) -> HandState:
    """The state of a value that a caller gave as a game."""
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    return game._state


def hand_logs(game: Game, first: int = 0) -> tuple[HandLog, ...]:
    """The log of each hand from the ``first`` since the starting point, to the one in progress."""
    expect(game, Game, "game")
    return logs_with(game, game._log, first) if game._log else game._secrets.past[first:]


def logs_with(game: Game, entries: tuple[Entry, ...], first: int = 0) -> tuple[HandLog, ...]:
    """The logs of the earlier hands from the ``first``, and of this one with these entries."""
    dealer, standings = game._state.dealer, game._state.standings
    if standings.time_called_at > standings.hands and TimeCall() in entries:
        standings = replace(standings, time_called_at=NOT_CALLED)  # As it was before the hand.
    return (*game._secrets.past[first:], HandLog(dealer, standings, entries))


def with_hidden(game: Game, hidden: Hidden) -> Game:
    """The game with its cards elsewhere. Its log no longer fits, so it serves only for a view."""
    return make_game(game._setup, game._state, game._log, Secrets(game.seed, (), hidden))


def with_seed(game: Game, seed: int) -> Game:
    """The game with other deals to come."""
    return make_game(game._setup, game._state, game._log, attrs.evolve(game._secrets, seed=seed))


def hidden_of(game: Game) -> Hidden:
    """Where the cards are. Do not change it."""
    return game._secrets.hidden
