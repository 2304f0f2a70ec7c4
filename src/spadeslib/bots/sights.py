"""From a view to the kernel's terms, and from the kernel's move back to an action."""

from collections.abc import MutableSequence
from functools import lru_cache

from ..actions import Action
from ..arguments import expect
from ..cards import CARDS
from ..errors import IllegalActionError
from ..game.legal import CALLS
from ..game.table import mask_of, seat_on_turn
from ..game.views import View
from ..kernel import deck, tricks
from ..kernel.sight import BIDDING, EXCHANGING, PLAYING, Sight, note_void, show_hand

# No choice turns on a score beyond this, and the compiled kernel cannot hold every int.
_FAR = 10**9
_PHASES = {"bidding": BIDDING, "exchanging": EXCHANGING, "playing": PLAYING}


def legal_moves(view: View) -> int:
    """The mask of what the seat may do, which must be something."""
    expect(view, View, "view")
    if not view._legal:
        if view.turn is None:
            raise IllegalActionError("wrong_phase", f"no seat is to act in the {view.phase} phase")
        raise IllegalActionError("not_your_turn", f"it is seat {view.turn}'s turn")
    return view._legal


def action_of(view: View, move: int) -> Action:
    """The action that the kernel's move stands for."""
    return CALLS[move] if view._table.phase == "bidding" else CARDS[move]


def scored_sight(view: View) -> Sight:
    """A sight with what holds for the whole hand: the dealer and the score."""
    setting = view._table.setting
    progress = setting.sheet._progress
    return Sight(
        dealer=setting.dealer,
        points=list(_within_reach(progress.points)),
        bags=list(_within_reach(progress.bags)),
        hands=progress.hands,
        is_due=progress.verdict.is_due,
    )


def sight_of(view: View) -> Sight:
    """What the seat on turn knows."""
    legal = legal_moves(view)
    table, trick = view._table, view._trick
    sight = scored_sight(view)
    sight.phase, sight.seat, sight.legal = _PHASES[table.phase], seat_on_turn(view), legal
    sight.face_down, sight.passes = table.setting.face_down, table.setting.passes
    sight.live = table.live & ~mask_of(trick)
    sight.broken, sight.first_trick = view.spades_broken, table.first_trick
    sight.bids, sight.tricks_won = list(table.setting.bids), list(table.tricks_won)
    sight.voids = list(_voids(table.options.seats, table.played, table.leaders[:-1]))
    show_hand(sight, view._hand or 0, view._passed)
    if trick:
        _note_voids(sight.voids, table.turn, trick)
        sight.led = deck.SAME_SUIT[trick[0]]
        sight.winner = tricks.trick_winner(table.options, table.turn, trick)
        sight.best = trick[(sight.winner - table.turn) % table.options.seats]
        sight.played = len(trick)
    return sight


@lru_cache(maxsize=64)
def _within_reach(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(max(-_FAR, min(number, _FAR)) for number in numbers)


@lru_cache(maxsize=64)
def _voids(size: int, played: tuple[int, ...], leaders: tuple[int, ...]) -> tuple[int, ...]:
    if not played:
        return (0,) * size
    voids = list(_voids(size, played[:-size], leaders[:-1]))
    _note_voids(voids, leaders[-1], played[-size:])
    return tuple(voids)


def _note_voids(voids: MutableSequence[int], leader: int, trick: tuple[int, ...]) -> None:
    led = deck.SAME_SUIT[trick[0]]
    for place in range(1, len(trick)):
        note_void(voids, (leader + place) % len(voids), led, trick[place])
