"""The built-in players, and the move that each makes."""

from dataclasses import dataclass, field

from ..rules.bits import count, highest, nth_lowest
from ..rules.hand import show_seat
from ..rules.options import IntRules
from ..rules.seats import MOST_SEATS
from ..rules.seeds import draw
from ..rules.state import BIDDING, DRAWING, PLAYING, HandState, Hidden, list_field
from .heuristic.bidding import choose_call
from .heuristic.habits import FULL_SKILL, IntStyle, forget_cards
from .heuristic.play import choose_card, choose_pass
from .heuristic.trick_count import choose_draw

RANDOM, HEURISTIC = IntStyle(is_random=True), IntStyle()


def styles_field() -> list[IntStyle]:
    """A field that holds a style for each seat."""
    return field(default_factory=lambda: [IntStyle() for _ in range(MOST_SEATS)])


@dataclass(slots=True)
class Players:
    """By seat: the player's style, and its place in its stream of random numbers."""

    styles: list[IntStyle] = styles_field()
    keys: list[int] = list_field()
    counters: list[int] = list_field()


def choose_move(rules: IntRules, state: HandState, hidden: Hidden, players: Players) -> int:
    """The move of the player on turn, who is shown its own cards and no others."""
    seat = state.turn
    style = players.styles[seat]
    if not style.is_random:
        return ask_heuristic(rules, state, hidden, style)
    drawn = draw(players.keys[seat], players.counters[seat])
    players.counters[seat] += 1
    return random_move(state.legal, drawn)


def ask_heuristic(rules: IntRules, state: HandState, hidden: Hidden, style: IntStyle) -> int:
    """Show the seat on turn its cards and give its move, unless it has only one."""
    if count(state.legal) == 1:
        return highest(state.legal)
    show_seat(state, hidden, state.turn)
    return heuristic_move(rules, state, style)


def random_move(legal: int, drawn: int) -> int:
    """Each legal move with the same chance, from 32 random bits."""
    return nth_lowest(legal, drawn * count(legal) >> 32)


def heuristic_move(rules: IntRules, state: HandState, style: IntStyle) -> int:
    """The heuristic's move. Below full skill, this changes ``state.unseen``."""
    if state.legal & (state.legal - 1) == 0:
        return highest(state.legal)
    if state.phase == PLAYING:
        if style.skill < FULL_SKILL:
            forget_cards(rules, state, style)
        return choose_card(rules, state, style)
    if state.phase == BIDDING:
        return choose_call(rules, state, style)
    return choose_draw(rules, state) if state.phase == DRAWING else choose_pass(rules, state)
