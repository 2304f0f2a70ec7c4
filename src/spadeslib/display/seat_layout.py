"""What the text diagram and the SVG show at each seat of a game or a view."""

from collections.abc import Sequence
from typing import NamedTuple

from ..arguments import counted
from ..cards import Card, CardSet
from ..game.game import Game
from ..game.views import View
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
        )
        for seat, hand in enumerate(hands)
    ]
    return found[bottom:] + found[:bottom]


def headline(state: Game | View) -> str:
    """``Hand 2, seat 1 to play, spades broken``."""
    return status(state).capitalize() + (", spades broken" if state.spades_broken else "")


def score_line(state: Game | View) -> str:
    """``Side 0: 62 (2 bags)   Side 1: 41 (1 bag)``."""
    return "   ".join(
        f"Side {side}: {standing.points} ({counted(standing.bags, 'bag')})"
        for side, standing in enumerate(state.sheet.standings)
    )


def _progress(state: Game | View, seat: int) -> str:
    bid = state.bids[seat]
    if bid is None:
        return "has not looked" if state.face_down[seat] else ""
    return f"bid {bid}" + ("" if state.leader is None else f", won {state.tricks_won[seat]}")
