"""What the text diagram and the SVG show at each seat of a game or a view."""

from collections.abc import Sequence
from typing import NamedTuple

from ..arguments import counted
from ..cards import Card, CardSet
from ..game.game import Game
from ..game.internal import state_of
from ..game.views import View, view
from .phrases import status


class SeatLayout(NamedTuple):
    """One seat's part of the table."""

    name: str
    progress: str
    cards: tuple[Card, ...] | None
    """Highest trump first; ``None`` if they are hidden."""
    size: int
    played: Card | None
    on_turn: bool
    discards: tuple[Card, ...]
    """Those of the two-handed draw, unless they are hidden."""


class StockLayout(NamedTuple):
    """The middle of the table while two seats draw."""

    size: int
    drawn: Card | None
    """The top card, unless it is hidden."""


def lay_out_seats(state: Game | View) -> list[SeatLayout]:
    """The seats clockwise, from the one that is drawn at the bottom: the viewer's, or seat 0."""
    seats = range(state.rules.seats)
    hands: Sequence[CardSet | None]
    if isinstance(state, Game):
        hands = state.hands
        sizes = tuple(map(len, state.hands))
        bottom = 0
    else:
        hands = [state.hand if seat == state.seat else None for seat in seats]
        sizes = state.hand_sizes
        bottom = state.seat or 0

    played = {((state.leader or 0) + n) % len(seats): card for n, card in enumerate(state.trick)}
    found = [
        SeatLayout(
            name=f"Seat {seat}{' (dealer)' if seat == state.dealer else ''}",
            progress=_progress(state, seat),
            cards=None if hand is None else state.rules.ranked(hand),
            size=sizes[seat],
            played=played.get(seat),
            on_turn=seat == state.turn,
            discards=() if hand is None else state.rules.ranked(_view_of(state, seat).discards),
        )
        for seat, hand in enumerate(hands)
    ]
    return found[bottom:] + found[:bottom]


def lay_out_stock(state: Game | View) -> StockLayout | None:
    """The stock, while there is one. Its order is never shown."""
    if state.phase != "drawing":
        return None
    return StockLayout(2 * state_of(state).draws_left, _view_of(state, state.turn).drawn)


def headline(state: Game | View) -> str:
    """``Hand 2, seat 1 to play, spades broken``."""
    return status(state).capitalize() + (", spades broken" if state.spades_broken else "")


def score_line(state: Game | View) -> str:
    """``Side 0: 62 (2 bags)   Side 1: 41 (1 bag)``."""
    sides = []
    for side, standing in enumerate(state.sheet.standings):
        sets = f", {counted(standing.sets, 'set')}" if state.rules.sets_to_lose else ""
        sides.append(f"Side {side}: {standing.points} ({counted(standing.bags, 'bag')}{sets})")
    return "   ".join(sides)


def _view_of(state: Game | View, seat: int | None) -> View:
    """A game shows what any seat knows, and a view no more than itself."""
    return view(state, seat) if isinstance(state, Game) else state


def _progress(state: Game | View, seat: int) -> str:
    bid = state.bids[seat]
    if state.face_down[seat]:
        return "has not looked"
    won = "" if state.leader is None else f"won {state.tricks_won[seat]}"
    return ", ".join(filter(None, (f"bid {bid}" if bid else "", won)))
