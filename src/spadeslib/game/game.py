"""The whole state of a game, hidden cards and all."""

from __future__ import annotations

from typing import Any

import attrs

from ..rules.hand import waiting_phase
from ..rules.state import DEALING, HandState, Hidden, copy_for_step
from ..support.arguments import wrong_type
from ..values.cards import CardSet, card_set
from .log import Entry, HandLog
from .public_state import Public, Setup, Trick
from .score_sheet import ScoreSheet

__all__ = ["Game"]


@attrs.define(unsafe_hash=True, repr=False, weakref_slot=False)
class Secrets:
    """What no view may refer to. Never changed, but quicker to make unfrozen."""

    seed: int
    past: tuple[HandLog, ...]
    """The log of the hands before this one."""
    hidden: Hidden = attrs.field(eq=False)
    """It follows from the log, and is never changed once it is here."""


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class Game(Public):
    """A game at one moment. :func:`new_game`, :func:`position` and :func:`loads` make one.

    It holds every hand, and ``print`` shows them. Give a player a :func:`view` instead.

    >>> deal(new_game(seed=7, dealer=3))
    <Game: hand 1, seat 0 to bid>
    """

    _secrets: Secrets

    def __init__(self) -> None:
        raise TypeError("a Game is made by new_game(), position() or loads()")

    @property
    def seed(self) -> int:
        """The seed of every deal. Whoever knows it can work out all the hands."""
        return self._secrets.seed

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat holds."""
        hands = self._secrets.hidden.hands[: self._setup.options.seats]
        return tuple(card_set(hand & self._state.live) for hand in hands)

    def __repr__(self) -> str:
        from ..display.text import status

        return f"<Game: {status(self)}>"


def writable(frozen: type) -> Any:
    """A subclass to fill in and then turn into the frozen class, which is several times faster."""
    methods = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"Writable{frozen.__name__}", (frozen,), {"__slots__": (), **methods})


WritableGame = writable(Game)


def draft_of(game: Game) -> Any:
    """A copy of a game that can be changed. No user may see it until it is frozen."""
    draft = WritableGame()
    draft._setup = game._setup
    draft._state = copy_for_step(game._state)
    draft._log = game._log
    draft._secrets = game._secrets
    return draft


def freeze(draft: Any) -> Game:
    """Turn a draft into a game."""
    draft.__class__ = Game
    return draft  # type: ignore[no-any-return]


def make_game(setup: Setup, state: HandState, log: tuple[Entry, ...], secrets: Secrets) -> Game:
    """A game with these parts."""
    draft = WritableGame()
    draft._setup = setup
    draft._state = state
    draft._log = log
    draft._secrets = secrets
    draft.__class__ = Game
    return draft  # type: ignore[no-any-return]


def between_hands(
    sheet: ScoreSheet, dealer: int, seed: int, past: tuple[HandLog, ...], last_trick: Trick | None
) -> Game:
    """The game with no cards out: waiting for a deal, or over."""
    setup = Setup(sheet._options, sheet, None, last_trick)
    state = copy_for_step(_EMPTY_TABLE)
    state.standings, state.dealer = sheet._standings, dealer
    state.phase = waiting_phase(state.standings)
    return make_game(setup, state, (), Secrets(seed, past, NO_CARDS))


NO_CARDS, _EMPTY_TABLE = Hidden(), HandState()


def checked_state(game: Game) -> HandState:
    """The state of a value that a caller gave as a game."""
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    return game._state


def hand_logs(game: Game) -> tuple[HandLog, ...]:
    """The log of each hand since the starting point, with the one in progress."""
    state, past = checked_state(game), game._secrets.past
    return (*past, HandLog(state.dealer, state.standings, game._log)) if game._log else past


def close_log(game: Game, last: Entry) -> tuple[HandLog, ...]:
    """The log of every hand, once this entry ends the one in progress."""
    state = game._state
    return (*game._secrets.past, HandLog(state.dealer, state.standings, (*game._log, last)))


def after_misdeal(game: Game, entries: tuple[Entry, ...]) -> Secrets:
    """The secrets once a misdeal has ended the hand that had these entries."""
    log = HandLog(game._state.dealer, game._state.standings, entries)
    return Secrets(game.seed, (*game._secrets.past, log), NO_CARDS)


def with_hidden(game: Game, hidden: Hidden) -> Game:
    """The game with its cards elsewhere. Its log no longer fits, so it serves only for a view."""
    return make_game(game._setup, game._state, game._log, Secrets(game.seed, (), hidden))


def hidden_of(game: Game) -> Hidden:
    """Where the cards are. Do not change it."""
    return game._secrets.hidden


def game_in_hand(
    before: Game, state: HandState, hidden: Hidden, entries: tuple[Entry, ...]
) -> Game:
    """The game that was waiting for a deal, once ``step`` has been run on it elsewhere."""
    if state.phase == DEALING:
        return make_game(before._setup, before._state, (), after_misdeal(before, entries))
    secrets = Secrets(before.seed, before._secrets.past, hidden)
    return make_game(before._setup, copy_for_step(state), entries, secrets)
