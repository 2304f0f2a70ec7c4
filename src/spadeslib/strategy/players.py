"""The built-in players, and the move that each makes."""

from dataclasses import dataclass

from ..rules.bidding import BLIND_NUMBERS, DOUBLE_NIL, LOOK, NIL, NUMBERS, partners_bid
from ..rules.bits import count, has, highest, lowest, nth_lowest
from ..rules.hand import show_seat, step
from ..rules.options import IntRules
from ..rules.seats import NOBODY
from ..rules.seeds import draw
from ..rules.state import BIDDING, DRAWING, PLAYING, HandState, Hidden, list_field
from .heuristic.bidding import choose_call
from .heuristic.play import choose_card, choose_pass
from .heuristic.trick_count import choose_draw

RANDOM, HEURISTIC = range(2)
# These have a fixed way of bidding, and otherwise do as the heuristic does.
ALWAYS_NIL, ALWAYS_DOUBLE_NIL, ALWAYS_LOWEST, ALWAYS_HIGHEST, ALWAYS_BLIND = range(2, 7)


@dataclass(slots=True)
class Players:
    """By seat: the kind of player, and its place in its stream of random numbers."""

    kinds: list[int] = list_field()
    keys: list[int] = list_field()
    counters: list[int] = list_field()


def choose_move(rules: IntRules, state: HandState, hidden: Hidden, players: Players) -> int:
    """The move of the player on turn, who is shown its own cards and no others."""
    seat = state.turn
    if players.kinds[seat] != RANDOM:
        return ask_heuristic(rules, state, hidden, players.kinds[seat])
    drawn = draw(players.keys[seat], players.counters[seat])
    players.counters[seat] += 1
    return random_move(state.legal, drawn)


def finish_hand(rules: IntRules, state: HandState, hidden: Hidden, players: Players) -> None:
    """Let the players move until no seat is on turn."""
    while state.turn != NOBODY:
        step(rules, state, hidden, state.turn, choose_move(rules, state, hidden, players))


def ask_heuristic(rules: IntRules, state: HandState, hidden: Hidden, kind: int) -> int:
    """Show the seat on turn its cards and give its move, unless it has only one."""
    if count(state.legal) == 1:
        return highest(state.legal)
    show_seat(state, hidden, state.turn)
    return heuristic_move(rules, state, kind)


def random_move(legal: int, drawn: int) -> int:
    """Each legal move with the same chance, from 32 random bits."""
    return nth_lowest(legal, drawn * count(legal) >> 32)


def heuristic_move(rules: IntRules, state: HandState, kind: int) -> int:
    """The move of any kind of player but the random one."""
    if state.phase == PLAYING:
        return choose_card(rules, state)
    if state.phase == DRAWING:
        return choose_draw(rules, state)
    if state.phase != BIDDING:
        return choose_pass(rules, state)
    if kind == ALWAYS_NIL and state.legal & (1 << NIL | 1 << LOOK):
        return LOOK if has(state.legal, LOOK) else NIL
    # One to a side, since two double nils exchange nothing.
    is_first = partners_bid(rules, state.bids, state.turn) != DOUBLE_NIL
    if kind == ALWAYS_DOUBLE_NIL and has(state.legal, DOUBLE_NIL) and is_first:
        return DOUBLE_NIL
    if kind == ALWAYS_LOWEST and state.legal & NUMBERS:
        return lowest(state.legal & NUMBERS)
    if kind == ALWAYS_HIGHEST and state.legal & NUMBERS:
        return highest(state.legal & NUMBERS)
    if kind == ALWAYS_BLIND and state.legal & BLIND_NUMBERS:
        return lowest(state.legal & BLIND_NUMBERS)
    call = choose_call(rules, state)
    has_own_number = kind in (ALWAYS_LOWEST, ALWAYS_HIGHEST)
    return LOOK if has_own_number and has(BLIND_NUMBERS, call) else call
