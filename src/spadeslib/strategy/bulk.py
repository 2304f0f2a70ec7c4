"""Whole games between the built-in players, counted but not kept."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass

from ..rules.ending import sole_leader
from ..rules.hand import clear_table, deal, settle, show_seat, step
from ..rules.options import Options
from ..rules.seats import MOST_SEATS, NOBODY
from ..rules.seeds import FOR_SEATS, block, first_dealer, game_seed, seed_key
from ..rules.state import DEALING, HandState, Hidden, list_field
from .counts import count_ending, count_hand, unrotated
from .players import Players, choose_move

# A hand takes this many places in a game's results: its bids by seat, and then its tricks.
RESULT_WIDTH = 2 * MOST_SEATS
# For each side: no points added, or no tricks forfeited.
NO_RULING = (0,) * MOST_SEATS


@dataclass(slots=True)
class BatchPlan:
    """Which games to play."""

    first_game: int = 0
    rotations: int = 1
    abandon_after: int = 1
    kinds: list[int] = list_field()
    """The player given for each seat."""


def finish_hand(rules: Options, state: HandState, hidden: Hidden, players: Players) -> None:
    """Let the players move until no seat is on turn."""
    while state.turn != NOBODY:
        show_seat(state, hidden, state.turn)
        step(rules, state, hidden, state.turn, choose_move(rules, state, players))


def play_games(
    rules: Options,
    plan: BatchPlan,
    key: bytes,
    rows: Sequence[MutableSequence[int]],
    results: MutableSequence[int],
    state: HandState,
    hidden: Hidden,
    players: Players,
    leaders: MutableSequence[int],
) -> None:
    """Fill each row with one game's counts, and ``results`` with the last game's hands.

    The arguments after ``results`` are scratch buffers.
    """
    standings = state.standings
    for index in range(len(rows)):
        deals, rotation = divmod(plan.first_game + index, plan.rotations)
        game_key = seed_key(game_seed(key, deals))
        _begin_game(rules, plan, game_key, rotation, state, players)
        dealer = state.dealer
        while not standings.is_over and standings.hands < plan.abandon_after:
            misdeals = 0
            while state.phase == DEALING:
                _collect_cards(rules, hidden)
                deal(rules, state, hidden, game_key, misdeals)
                finish_hand(rules, state, hidden, players)
                misdeals += 1
            for seat in range(rules.seats):
                results[RESULT_WIDTH * standings.hands + seat] = state.bids[seat]
                results[RESULT_WIDTH * standings.hands + MOST_SEATS + seat] = state.tricks_won[seat]
            count_hand(rules, rows[index], rotation, state)
            settle(rules, state, NO_RULING, NO_RULING)
            leaders[standings.hands - 1] = sole_leader(rules, standings)
        count_ending(rules, rows[index], rotation, dealer, standings, leaders)


def _collect_cards(rules: Options, hidden: Hidden) -> None:
    for seat in range(rules.seats):
        hidden.hands[seat] = hidden.discarded[seat] = 0
        hidden.passed[seat] = hidden.received[seat] = 0


def _begin_game(
    rules: Options, plan: BatchPlan, key: bytes, rotation: int, state: HandState, players: Players
) -> None:
    standings, words = state.standings, block(key, FOR_SEATS, 0)
    for seat in range(rules.seats):
        players.kinds[seat] = plan.kinds[unrotated(seat, rotation, rules.seats)]
        players.keys[seat] = words[seat]
        players.counters[seat] = 0
        standings.points[seat] = standings.bags[seat] = standings.sets[seat] = 0
    standings.hands = 0
    standings.is_due = standings.is_over = False
    state.dealer = first_dealer(key, rules.seats)
    clear_table(rules, state)
