"""The state of a hand: what one seat may know, where the cards are, and the score."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .bidding import NO_BID
from .deck import NO_CARD, NOT_LED, PLACES
from .seats import MOST_SEATS, NOBODY

DEALING, BIDDING, EXCHANGING, PLAYING, SCORING, OVER, DRAWING = range(7)
_CALLING_PHASES = BIDDING, DRAWING
# Why a game ends. Where several apply, the lowest is the reason.
CONCEDED, BOSTON, FIRST_HAND, SETS, TARGET, LOSING_SCORE, TIME, MAX_HANDS, NOT_DUE = range(9)
NOT_CALLED = -1
_new = object.__new__


def list_field(length: int = MOST_SEATS, value: int = 0, dtype: str = "int64") -> list[int]:
    """A field that holds a list: by default, a zero for each seat or side."""
    return field(default_factory=([value] * length).copy, metadata={"dtype": dtype})


@dataclass(slots=True)
class Scoreboard:
    """The score after the earlier hands, and whether it ends the game. The lists are by side."""

    points: list[int] = list_field()
    bags: list[int] = list_field()
    sets: list[int] = list_field()
    sets_in_a_row: list[int] = list_field()
    hands: int = 0
    """How many hands have been scored."""
    time_called_at: int = NOT_CALLED
    """The number of the hand in which, or after which, time was called."""
    ending: int = NOT_DUE
    """Why the game is over, or is due to end as soon as one side leads alone."""
    is_over: bool = False
    winner: int = NOBODY
    conceded: int = NOBODY


@dataclass(slots=True)
class HandState:
    """The public facts of a hand, and at most one seat's cards. A built-in bot reads only this.

    The lists are by seat.
    """

    standings: Scoreboard = field(default_factory=Scoreboard)
    phase: int = DEALING
    dealer: int = 0
    turn: int = NOBODY
    draws_left: int = 0
    """How many draws the two seats together have still to make, in a two-handed game."""
    face_down: int = 0
    bids: list[int] = list_field(value=NO_BID)
    passes: list[int] = list_field()
    """How many cards each seat has chosen in the exchange."""

    live: int = 0
    """Every card that has not been played, including any that no seat holds."""
    tricks_left: int = 0
    """How many tricks are still to be won, counting the one in progress."""
    tricks_won: list[int] = list_field()
    voids: list[int] = list_field()
    """Every card of the suits that the seat has failed to follow."""
    broken: bool = False

    leader: int = NOBODY
    played: int = 0
    """How many cards are in the trick."""
    led: int = NOT_LED
    """Every card of the suit led."""
    best: int = NO_CARD
    """The card that is winning the trick."""
    winner: int = NOBODY
    """The seat that played it."""

    live_before_trick: int = 0
    """This and the next three follow the play only if the rules have bonuses."""
    feats: list[int] = list_field()
    """By side: how often it has met each bonus's ``trick``, ``takes`` and ``wins_with``."""
    first_taker: int = NOBODY
    """The side that won the first trick."""
    first_tricks: int = 0
    """How many it won in a row."""

    legal: int = 0
    """The moves of the seat on turn. The view of any other has none."""
    hand: int = 0
    """``show_seat`` fills in this and the next three. It is empty while face down."""
    unseen: int = 0
    given: int = 0
    """The unseen cards that the seat passed to its partner."""
    drawn: int = NO_CARD
    """The top card of the stock, if it is the seat's turn to draw."""


@dataclass(slots=True)
class Hidden:
    """Where the cards are. No view and no bot is given this."""

    hands: list[int] = list_field()
    """By seat, with the cards that it has played: ``HandState.live`` tells which remain."""
    passed: list[int] = list_field()
    received: list[int] = list_field()
    discarded: list[int] = list_field()
    """Only those that the seat saw."""
    stock: list[int] = list_field(PLACES)
    """The shuffled cards, top first, each as a set of one."""
    words: list[int] = list_field(8)
    """A scratch buffer for the shuffle."""


def takes_calls(phase: int) -> bool:
    """Whether the moves of a phase are calls and not cards."""
    return phase in _CALLING_PHASES


def fill(target: list[int], values: Sequence[int]) -> None:
    """Overwrite a list with as many values."""
    target[:] = values


def copy_into(target: Any, source: Any) -> None:
    """Give the target structure the source's values, sharing nothing."""
    for name in source.__slots__:
        value = getattr(source, name)
        if type(value) is Scoreboard:
            copy_into(getattr(target, name), value)
        else:
            setattr(target, name, value[:] if type(value) is list else value)


def copy_scoreboard(old: Scoreboard) -> Scoreboard:
    """A copy that shares nothing. Compiled code cannot call it."""
    return Scoreboard(
        old.points[:], old.bags[:], old.sets[:], old.sets_in_a_row[:],
        old.hands, old.time_called_at, old.ending, old.is_over, old.winner, old.conceded,
    )  # fmt: skip


def copy_hidden(old: Hidden) -> Hidden:
    """A copy that shares only what ``step`` will not change. Compiled code cannot call it."""
    return Hidden(
        old.hands[:], old.passed[:], old.received[:], old.discarded[:], old.stock, old.words
    )


def copy_for_step(state: HandState) -> HandState:
    """A copy with no seat's cards, which shares only what ``step`` will not change.

    Compiled code cannot call it. It runs for every card of a ``Game``, and naming each field is
    five times faster than a loop.
    """
    new = _new(HandState)
    new.standings = state.standings
    new.phase = state.phase
    new.dealer = state.dealer
    new.turn = state.turn
    new.draws_left = state.draws_left
    new.face_down = state.face_down
    if state.phase == PLAYING:
        new.bids, new.passes = state.bids, state.passes
    else:
        new.bids, new.passes = state.bids[:], state.passes[:]
    new.live = state.live
    new.tricks_left = state.tricks_left
    new.tricks_won = state.tricks_won.copy()
    new.voids = state.voids.copy()
    new.broken = state.broken
    new.leader = state.leader
    new.played = state.played
    new.led = state.led
    new.best = state.best
    new.winner = state.winner
    new.live_before_trick = state.live_before_trick
    new.feats = state.feats.copy()
    new.first_taker = state.first_taker
    new.first_tricks = state.first_tricks
    new.legal = state.legal
    new.hand = new.unseen = new.given = 0
    new.drawn = NO_CARD
    return new
