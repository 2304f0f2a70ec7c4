"""The players that the kernel can seat, and the move that each makes."""

from dataclasses import dataclass

from .bidding import DOUBLE_NIL, LOOK, NIL, NUMBERS, partners_bid
from .bits import count, has, highest, lowest, nth_lowest
from .chance import draw, pick
from .heuristic.calls import choose_call
from .heuristic.passing import choose_pass
from .heuristic.play import choose_card
from .options import Options
from .sight import BIDDING, PLAYING, Sight, numbers

# The last four have a fixed way of bidding, and otherwise do as the heuristic does.
RANDOM, HEURISTIC, ALWAYS_NIL, ALWAYS_DOUBLE_NIL, ALWAYS_LOWEST, ALWAYS_HIGHEST = range(6)


@dataclass(slots=True)
class Players:
    """By seat: the kind of player, and its place in its stream of random numbers."""

    kinds: list[int] = numbers()
    keys: list[int] = numbers()
    counters: list[int] = numbers()


def choose_move(rules: Options, sight: Sight, players: Players) -> int:
    """The move of the player on turn."""
    seat = sight.seat
    if players.kinds[seat] != RANDOM:
        return considered_move(rules, sight, players.kinds[seat])
    drawn = draw(players.keys[seat], players.counters[seat])
    players.counters[seat] += 1
    return random_move(sight.legal, drawn)


def random_move(legal: int, drawn: int) -> int:
    """Each legal move with the same chance."""
    return nth_lowest(legal, pick(drawn, count(legal)))


def considered_move(rules: Options, sight: Sight, kind: int) -> int:
    """The move of any kind of player but the random one."""
    if sight.phase == PLAYING:
        return choose_card(rules, sight)
    if sight.phase != BIDDING:
        return choose_pass(rules, sight)
    if kind == ALWAYS_NIL and sight.legal & (1 << NIL | 1 << LOOK):
        return LOOK if has(sight.legal, LOOK) else NIL
    # One to a side, since two double nils exchange nothing.
    is_first = partners_bid(rules, sight.bids, sight.seat) != DOUBLE_NIL
    if kind == ALWAYS_DOUBLE_NIL and has(sight.legal, DOUBLE_NIL) and is_first:
        return DOUBLE_NIL
    if kind == ALWAYS_LOWEST and sight.legal & NUMBERS:
        return lowest(sight.legal & NUMBERS)
    if kind == ALWAYS_HIGHEST and sight.legal & NUMBERS:
        return highest(sight.legal & NUMBERS)
    return choose_call(rules, sight)
