"""Plays games in bulk. A table plays on until its game ends, or until the caller must decide."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ..rules.bidding import LOOK
from ..rules.bits import has
from ..rules.bonuses import earned_in_play
from ..rules.exchange import dealt_hand
from ..rules.hand import NO_RULING, clear_table, deal, show_seat, step
from ..rules.options import IntRules
from ..rules.scoring import Score, score_sides
from ..rules.seats import NOBODY
from ..rules.seeds import FOR_SEATS, block, first_dealer, game_seed, seed_key
from ..rules.state import BIDDING, SCORING, HandState, Hidden, Scoreboard, copy_into, list_field
from ..strategy.heuristic.habits import IntStyle
from ..strategy.players import Players, choose_move, styles_field
from .counts import count_ending, settle_and_count, unrotated

# What a table is waiting for.
NEW_GAME, NOT_WAITING, MOVE, RULING, FINISHED = range(5)
# How much of a new game's state the caller has put in its table.
NOTHING_GIVEN, STANDINGS_GIVEN, ALL_GIVEN = range(3)
# Four looks, four bids, two exchanges of six cards each way, and the play.
MOST_MOVES = 4 + 4 + 24 + 52

Numbers: TypeAlias = Any


@dataclass(slots=True)
class BatchPlan:
    """How the games are played. The lists are by the seat that each player was given for."""

    rotations: int = 1
    abandon_after: int = 1
    styles: list[IntStyle] = styles_field()
    asked: list[int] = list_field()
    """The phases in which the caller makes the seat's moves, as a mask."""
    looks_first: list[int] = list_field()
    """Whether the seat looks at its cards before the caller is asked for a bid."""
    asks_rulings: bool = False
    """Whether a table waits at the end of each hand, and after each misdeal."""
    no_score: Scoreboard = field(default_factory=Scoreboard)
    """What a new game's standings are copied from."""


@dataclass(slots=True)
class Table:
    """One game in progress. The caller sets ``number``, and gives the answers that it waits for."""

    number: int = 0
    status: int = NEW_GAME
    asks: int = NOBODY
    """If it waits for a move, the seat that the player on turn was given for."""
    answer: int = 0
    """The move that the caller chose."""
    adjust: list[int] = list_field()
    """The points that the caller adds to the hand, by side."""
    given: int = NOTHING_GIVEN

    seed: int = 0
    rotation: int = 0
    asked: list[int] = list_field()
    looks_first: list[int] = list_field()
    first_dealer: int = 0
    first_hand: int = 0
    """How many hands had been scored when the table began."""
    misdeals: int = 0
    """How many there have been since a hand was last scored."""
    state: HandState = field(default_factory=HandState)
    hidden: Hidden = field(default_factory=Hidden)
    players: Players = field(default_factory=Players)
    moved: int = 0
    """How many moves this hand has had."""
    moves: list[int] = list_field(MOST_MOVES, dtype="int16")
    last_trick: list[int] = list_field()
    """The last moves of the latest hand that was played out; zeros if there is none."""


@dataclass(slots=True)
class HandResult:
    """A scored hand. The bonuses earned and the adjustments are by side, and the rest by seat."""

    bids: list[int] = list_field()
    tricks_won: list[int] = list_field()
    dealt: list[int] = list_field()
    earned: list[int] = list_field()
    adjust: list[int] = list_field()
    dealer: int = 0


def pack_move(phase: int, seat: int, number: int, winner: int) -> int:
    """The four fields of a move in a game's log, as one number."""
    return number | seat << 6 | phase << 8 | winner + 1 << 11


def unpack_move(packed: Numbers) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    """The phase, seat, number and trick winner of a move, or of an array of moves."""
    return packed >> 8 & 7, packed >> 6 & 3, packed & 63, (packed >> 11) - 1


def play_tables(
    rules: IntRules,
    plan: BatchPlan,
    key: bytes,
    chosen: Sequence[int],
    tables: Sequence[Table],
    rows: Sequence[MutableSequence[int]],
    leaders: Sequence[MutableSequence[int]],
    results: Sequence[Sequence[HandResult]],
) -> None:
    """Play on at the chosen tables, taking the answer that each was waiting for.

    Each table has a row of counts, and a scratch buffer in ``leaders``. ``results`` is by hand and
    then by table, or is empty if the hands are not to be kept.
    """
    for index in chosen:
        table = tables[index]
        if table.status == NEW_GAME:
            _begin_game(rules, plan, key, table)
        game_key, has_key = key, False  # It costs a hash, so it is made only for a deal.
        while _play_moves(rules, plan, table):
            if table.state.phase == SCORING:  # Otherwise it is a new game, or was a misdeal.
                hand = table.state.standings.hands - table.first_hand
                scores = score_sides(rules, table.state, NO_RULING, NO_RULING)
                earned = earned_in_play(rules, table.state, scores)
                if len(results):
                    _keep_result(rules, table, earned, results[hand][index])
                leaders[index][hand] = _score_hand(rules, table, scores, earned, rows[index])
            if _finish_game(rules, plan, table, rows[index], leaders[index]):
                break
            if not has_key:
                game_key, has_key = seed_key(table.seed), True
            _deal(rules, table, game_key)


def _score_hand(
    rules: IntRules,
    table: Table,
    scores: Sequence[Score],
    earned: Sequence[int],
    row: MutableSequence[int],
) -> int:
    """Settle the hand and count it. The result is the sole leader after it."""
    if not table.state.tricks_left:
        for place in range(rules.seats):
            table.last_trick[place] = table.moves[table.moved - rules.seats + place]
    table.misdeals = 0
    return settle_and_count(rules, row, table.rotation, table.state, scores, earned, table.adjust)


def _finish_game(
    rules: IntRules, plan: BatchPlan, table: Table, row: MutableSequence[int], leads: Sequence[int]
) -> bool:
    """Count the game if it is over or is to be abandoned, and say whether it was."""
    standings = table.state.standings
    hands = standings.hands - table.first_hand
    if standings.is_over or hands == plan.abandon_after:
        count_ending(rules, row, table.rotation, table.first_dealer, standings, hands, leads)
        table.status = FINISHED
    return table.status == FINISHED


def _play_moves(rules: IntRules, plan: BatchPlan, table: Table) -> bool:
    """Play the hand on, and say whether it has ended and needs nothing more from the caller."""
    state, hidden = table.state, table.hidden
    is_answered = table.status == MOVE
    has_ended = state.turn == NOBODY
    while state.turn != NOBODY:
        seat = state.turn
        if not has(table.asked[seat], state.phase):
            move = choose_move(rules, state, hidden, table.players)
        elif table.looks_first[seat] and state.phase == BIDDING and has(state.legal, LOOK):
            move = LOOK
        elif is_answered:
            move, is_answered = table.answer, False
        else:
            show_seat(state, hidden, seat)
            table.status, table.asks = MOVE, unrotated(seat, table.rotation, rules.seats)
            return False
        phase = state.phase
        winner = step(rules, state, hidden, seat, move)
        table.moves[table.moved] = pack_move(phase, seat, move, winner)
        table.moved += 1
    must_wait = plan.asks_rulings and not has_ended
    table.status, table.asks = RULING if must_wait else NOT_WAITING, NOBODY
    return not must_wait


def _begin_game(rules: IntRules, plan: BatchPlan, key: bytes, table: Table) -> None:
    deals, table.rotation = divmod(table.number, plan.rotations)
    table.seed = game_seed(key, deals)
    game_key = seed_key(table.seed)
    state, players, words = table.state, table.players, block(game_key, FOR_SEATS, 0)
    for seat in range(rules.seats):
        given = unrotated(seat, table.rotation, rules.seats)
        table.asked[seat], table.looks_first[seat] = plan.asked[given], plan.looks_first[given]
        copy_into(players.styles[seat], plan.styles[given])
        players.keys[seat] = words[seat]
        players.counters[seat] = table.last_trick[seat] = 0
    if table.given == NOTHING_GIVEN:
        copy_into(state.standings, plan.no_score)
    table.first_hand = state.standings.hands
    if table.given != ALL_GIVEN:
        table.misdeals = 0
        state.dealer = (first_dealer(game_key, rules.seats) + table.first_hand) % rules.seats
        clear_table(rules, state)
    table.first_dealer = state.dealer


def _deal(rules: IntRules, table: Table, key: bytes) -> None:
    hidden = table.hidden
    for seat in range(rules.seats):
        hidden.hands[seat] = hidden.discarded[seat] = 0
        hidden.passed[seat] = hidden.received[seat] = 0
    deal(rules, table.state, hidden, key, table.misdeals)
    table.moved = 0
    table.misdeals += 1  # Scoring the hand resets this, so it counts only the misdeals.


def _keep_result(rules: IntRules, table: Table, earned: Sequence[int], result: HandResult) -> None:
    result.dealer = table.state.dealer
    for seat in range(rules.seats):
        result.bids[seat] = table.state.bids[seat]
        result.tricks_won[seat] = table.state.tricks_won[seat]
        result.dealt[seat] = dealt_hand(table.hidden, seat)
        result.earned[seat], result.adjust[seat] = earned[seat], table.adjust[seat]
