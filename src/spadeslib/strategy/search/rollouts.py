"""Trying each move on the same guessed layouts, either to choose one or to measure them all.

Choosing drops the moves that fall clearly behind, so its sums flatter the move that is left.
Measuring drops none, and gives each round a chain of its own, so its rounds are fair samples.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass

from ...rules.bidding import is_nil
from ...rules.bits import count, lowest
from ...rules.hand import settle, step
from ...rules.options import Options
from ...rules.scoring import score_side
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import HandState, Hidden, copy_into, list_field
from ..bulk import NO_ADJUSTMENT, finish_hand
from ..heuristic.nil_risk import riskiest
from ..heuristic.stakes import bag_worth
from ..players import Players
from .beliefs import Belief, next_layout, restart
from .layouts import Unknown, count_ways

# What is summed for each move over each round's layouts.
POINTS, SUCCESSES, TRICKS = range(3)
MEASURES = 3
LAYOUTS_A_ROUND = 12
LEAST_ROUNDS = 4
MEASURED_ROUNDS = 20
# In measuring, a move that was dropped is tried on one layout in so many.
THINNING = 4
GAME_POINTS = 200.0

_SWAPS, _FIRST_SWAPS = 8, 200
_CLEARLY = 2.5
# No move is dropped before this share of the effort is spent, so more effort makes luck rarer.
_PATIENCE = 0.25


@dataclass(slots=True)
class Question:
    """The moves to be tried, and the effort to spend."""

    moves: int = 0
    favourite: int = 0
    """The heuristic's move, which wins a tie."""
    rollouts: int = 0
    passed: list[int] = list_field()
    """By seat, as far as the seat on turn knows."""
    unseen_passes: int = 0
    """How many cards its partner has put down for it, face down."""
    contenders: int = 0
    """The moves that choosing has not dropped."""
    is_measuring: bool = False
    layouts: int = LAYOUTS_A_ROUND
    """In each round."""


def search(
    rules: Options,
    question: Question,
    root: HandState,
    belief: Belief,
    turns: Sequence[HandState],
    unknown: Unknown,
    ways: MutableSequence[float],
    sums: MutableSequence[float],
    state: HandState,
    hidden: Hidden,
    players: Players,
) -> int:
    """The best move. The last three arguments are scratch buffers, with heuristic players."""
    count_ways(unknown, ways)
    best, is_done = question.favourite, False
    rounds = spent = 0
    review = LEAST_ROUNDS
    while not is_done:
        is_new_chain = question.is_measuring or rounds == 0
        if is_new_chain:
            restart(belief)
        for layout in range(question.layouts):
            swaps = _FIRST_SWAPS if is_new_chain and layout == 0 else _SWAPS
            next_layout(rules, belief, turns, unknown, ways, swaps)
            tries_all = question.is_measuring and (layout + 1) % THINNING == 0
            moves = question.moves if tries_all else question.contenders
            spent += count(moves)
            while moves:
                move = lowest(moves)
                _set_up(rules, question, root, belief, state, hidden)
                step(rules, state, hidden, root.turn, move)
                finish_hand(rules, state, hidden, players)
                _measure(rules, root, state, sums, place(question, rounds, move))
                moves &= moves - 1
        rounds += 1
        if question.is_measuring:
            is_done = rounds == MEASURED_ROUNDS
        elif rounds >= LEAST_ROUNDS and (rounds >= review or spent >= question.rollouts):
            # Each review reads all the rounds and gives luck a chance, so they grow further apart.
            review = rounds + 1 + rounds // 8
            best = _leader(question, sums, question.contenders, rounds)
            if spent >= _PATIENCE * question.rollouts or count(question.moves) == 1:
                question.contenders = _contenders(question, sums, question.contenders, best, rounds)
                is_done = count(question.contenders) == 1 or spent >= question.rollouts
    return best


def place(question: Question, round_number: int, move: int) -> int:
    """Where a move's sums for a round begin."""
    earlier_moves = count(question.moves & (1 << move) - 1)
    return MEASURES * (round_number * count(question.moves) + earlier_moves)


def _set_up(
    rules: Options,
    question: Question,
    root: HandState,
    belief: Belief,
    state: HandState,
    hidden: Hidden,
) -> None:
    copy_into(state, root)
    for seat in range(rules.seats):
        hidden.hands[seat] = belief.hands[seat]
        hidden.passed[seat] = question.passed[seat]
    hidden.hands[root.turn] |= root.hand
    for _ in range(question.unseen_passes):
        partner = partner_of(rules, root.turn)
        hand = hidden.hands[partner]
        card = 1 << riskiest(rules, hand, root.live & ~hand, hand)
        hidden.hands[partner] -= card
        hidden.passed[partner] += card


def _measure(
    rules: Options, root: HandState, end: HandState, sums: MutableSequence[float], at: int
) -> None:
    """Add the lead gained, with carried bags at their cost and the game at its worth."""
    ours, tricks = side_of(rules, root.turn), end.tricks_won[root.turn]
    is_made = (
        tricks == 0 if is_nil(end.bids[root.turn]) else not score_side(rules, end, ours).is_set
    )
    settle(rules, end, NO_ADJUSTMENT)
    before, after, lead = root.standings, end.standings, 0.0
    for side in range(rules.sides):
        gain = after.points[side] - before.points[side] - _bag_debt(rules, root, side)
        if not after.is_over:
            gain += _bag_debt(rules, end, side)
        lead += gain if side == ours else -gain / (rules.sides - 1)
    if after.winner != NOBODY:
        lead += GAME_POINTS if after.winner == ours else -GAME_POINTS
    sums[at + POINTS] += lead
    sums[at + SUCCESSES] += is_made
    sums[at + TRICKS] += tricks


def _bag_debt(rules: Options, state: HandState, side: int) -> float:
    """What the bags that a side carries will cost it, as a negative number."""
    share = min(bag_worth(rules, state, side) - rules.bag_value, 0.0)
    return max(share, -rules.bag_penalty / max(rules.bag_limit, 1)) * state.standings.bags[side]


def _leader(question: Question, sums: Sequence[float], alive: int, rounds: int) -> int:
    best, most = question.favourite, -1e18
    while alive:
        move, total = lowest(alive), 0.0
        for number in range(rounds):
            total += sums[place(question, number, move) + POINTS]
        if total > most or (total == most and move == question.favourite):
            best, most = move, total
        alive &= alive - 1
    return best


def _contenders(
    question: Question, sums: Sequence[float], alive: int, best: int, rounds: int
) -> int:
    """The moves that trail the best by less than chance can explain."""
    moves = alive & ~(1 << best)
    while moves:
        move = lowest(moves)
        total = squares = 0.0
        for number in range(rounds):
            gap = sums[place(question, number, best)] - sums[place(question, number, move)]
            total += gap
            squares += gap * gap
        variance = (squares - total * total / rounds) * rounds / (rounds - 1)
        # A variance from few rounds is itself uncertain, so early on the gap must be wider.
        if total > 0.0 and total * total > _CLEARLY * _CLEARLY * (1.0 + 8.0 / rounds) * variance:
            alive ^= 1 << move
        moves &= moves - 1
    return alive
