"""Trying each move on the same guessed layouts, either to choose one or to measure them all.

Choosing drops the moves that fall clearly behind, so its sums overrate the move that is left.
Measuring drops none, and gives each round a chain of its own, so its rounds are fair samples.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from math import inf

from ...inference.layouts import SPARE, UnseenCards, count_ways, next_random
from ...rules.bidding import is_nil, tricks_bid
from ...rules.bits import count, lowest, nth_lowest
from ...rules.bonuses import earned_in_play
from ...rules.dealing import DRAWS, top_of_stock
from ...rules.ending import sets_left
from ...rules.hand import NO_RULING, begin_hand, settle, step
from ...rules.options import IntRules
from ...rules.scoring import TRICK_VALUE, score_sides
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import DEALING, DRAWING, SCORING, HandState, Hidden, copy_into, list_field
from ..heuristic.nil_risk import riskiest
from ..heuristic.stakes import bag_burden, bag_worth, is_near_end, lead_worth, set_worth
from ..heuristic.weights import WHOLE_GAME
from ..players import Players, choose_move
from .beliefs import FIRST_SWAPS, Belief, next_layout, restart_chain

# What is summed for each move over each round's layouts.
POINTS, SUCCESSES, TRICKS = range(3)
MEASURES = 3
LAYOUTS_A_ROUND = 12
LEAST_ROUNDS = 4
# In measuring, a move that was dropped is tried on one layout in this many.
THINNING = 4

_SWAPS = 8
_Z_SCORE = 2.5
# No move is dropped before this share of the rollouts, so more rollouts mean fewer wrong drops.
SHARE_BEFORE_DROPPING = 0.25
# How far an opponent is supposed to bid from its count, and how often to take every trick it can.
_MOST_OVERBID, _IGNORES_BAGS = 0.7, 0.5


@dataclass(slots=True)
class SearchRequest:
    """The moves to try, and how many rollouts to play."""

    moves: int = 0
    favourite: int = 0
    """The heuristic's move, which wins a tie."""
    rollouts: int = 0
    passed: list[int] = list_field()
    """By seat, as far as the seat on turn knows."""
    unseen_passes: int = 0
    """How many cards its partner has put down for it, face down."""
    discards: int = 0
    """Its own, in the two-handed draw."""
    contenders: int = 0
    """The moves that choosing has not dropped."""
    measured_rounds: int = 0
    """How many rounds to measure the moves in, or 0 to choose one."""
    layouts: int = LAYOUTS_A_ROUND
    """In each round."""


def search(
    rules: IntRules,
    request: SearchRequest,
    root: HandState,
    belief: Belief,
    turns: Sequence[HandState],
    unknown: UnseenCards,
    ways: MutableSequence[float],
    sums: MutableSequence[float],
    state: HandState,
    hidden: Hidden,
    players: Players,
) -> int:
    """The best move. The last three arguments are scratch buffers, with heuristic players."""
    count_ways(unknown, ways)
    best, is_done, is_measuring = request.favourite, False, request.measured_rounds > 0
    rounds = spent = 0
    review = LEAST_ROUNDS
    while not is_done:
        is_new_chain = is_measuring or rounds == 0
        if is_new_chain:
            restart_chain(belief)
        for layout in range(request.layouts):
            swaps = FIRST_SWAPS if is_new_chain and layout == 0 else _SWAPS
            next_layout(rules, belief, turns, unknown, ways, swaps)
            spare = belief.hands[SPARE] if belief.has_discards else 0
            others_discards = _fill_stock(root, hidden, unknown, spare)
            _guess_styles(rules, root, players, unknown)
            tries_all = is_measuring and (layout + 1) % THINNING == 0
            moves = request.moves if tries_all else request.contenders
            spent += count(moves)
            while moves:
                move = lowest(moves)
                _set_up(rules, request, root, belief, others_discards, state, hidden)
                step(rules, state, hidden, root.turn, move)
                _play_to_scoring(rules, state, hidden, players, unknown)
                _measure(rules, root, state, sums, sums_index(request, rounds, move))
                moves &= moves - 1
        rounds += 1
        if is_measuring:
            is_done = rounds == request.measured_rounds
        elif rounds >= LEAST_ROUNDS and (rounds >= review or spent >= request.rollouts):
            # Each review reads all rounds and may drop a move wrongly, so they get rarer.
            review = rounds + 1 + rounds // 8
            best = _best_move(request, sums, rounds)
            if spent >= SHARE_BEFORE_DROPPING * request.rollouts or count(request.moves) == 1:
                _drop_trailing(request, sums, best, rounds)
                is_done = count(request.contenders) == 1 or spent >= request.rollouts
    return best


def sums_index(request: SearchRequest, round_number: int, move: int) -> int:
    """Where a move's sums for a round begin."""
    earlier_moves = count(request.moves & (1 << move) - 1)
    return MEASURES * (round_number * count(request.moves) + earlier_moves)


def _fill_stock(root: HandState, hidden: Hidden, unknown: UnseenCards, spare: int) -> int:
    """Put spare cards at random under the one that is shown, and return those left over."""
    if root.draws_left:
        top = top_of_stock(root.draws_left)
        hidden.stock[top] = 1 << root.drawn
        for place in range(top + 1, 2 * DRAWS):
            hidden.stock[place] = _random_card(unknown, spare)
            spare -= hidden.stock[place]
    return spare


def _deal_again(rules: IntRules, state: HandState, hidden: Hidden, unknown: UnseenCards) -> None:
    """Begin the hand that follows a misdeal."""
    cards = rules.cards
    for seat in range(rules.seats):
        hidden.hands[seat] = 0
        for _ in range(rules.hand_size):
            hidden.hands[seat] |= _random_card(unknown, cards & ~hidden.hands[seat])
        cards -= hidden.hands[seat]
    begin_hand(rules, state, hidden, 0)


def _random_card(unknown: UnseenCards, cards: int) -> int:
    return 1 << nth_lowest(cards, int(next_random(unknown) * count(cards)))


def _guess_styles(rules: IntRules, root: HandState, players: Players, unknown: UnseenCards) -> None:
    """Vary the opponents. Against the heuristic alone, the search would count on them to duck."""
    for seat in range(rules.seats):
        style, side = players.styles[seat], side_of(rules, seat)
        if side != side_of(rules, root.turn):
            style.overbid = _MOST_OVERBID * (2.0 * next_random(unknown) - 1.0)
            no_fear = min(int(bag_worth(rules, root, side)) - 1, 0)
            style.bag_fear = no_fear if next_random(unknown) < _IGNORES_BAGS else 0


def _set_up(
    rules: IntRules,
    request: SearchRequest,
    root: HandState,
    belief: Belief,
    others_discards: int,
    state: HandState,
    hidden: Hidden,
) -> None:
    copy_into(state, root)
    for seat in range(rules.seats):
        hidden.hands[seat] = belief.hands[seat]
        hidden.passed[seat] = request.passed[seat]
        hidden.discarded[seat] = request.discards if seat == root.turn else others_discards
    hidden.hands[root.turn] |= root.hand
    for _ in range(request.unseen_passes):
        partner = partner_of(rules, root.turn)
        hand = hidden.hands[partner]
        card = 1 << riskiest(rules, hand, root.live & ~hand, hand)
        hidden.hands[partner] -= card
        hidden.passed[partner] += card


def _play_to_scoring(
    rules: IntRules, state: HandState, hidden: Hidden, players: Players, unknown: UnseenCards
) -> None:
    """Finish the hand or, after a misdeal, the one that is dealt in its place."""
    while state.phase != SCORING:
        if state.phase == DEALING:
            _deal_again(rules, state, hidden, unknown)
        step(rules, state, hidden, state.turn, choose_move(rules, state, hidden, players))


def _measure(
    rules: IntRules, root: HandState, end: HandState, sums: MutableSequence[float], at: int
) -> None:
    """Add a rollout to the sums. Its points allow for bags, sets and the end of the game."""
    ours, tricks = side_of(rules, root.turn), end.tricks_won[root.turn]
    tricks = tricks_bid(end.bids[root.turn]) if end.tricks_left else tricks  # Thrown in.
    scores = score_sides(rules, end, NO_RULING, NO_RULING)
    is_made = tricks == 0 if is_nil(end.bids[root.turn]) else not scores[ours].is_set
    settle(rules, end, scores, earned_in_play(rules, end, scores), NO_RULING)
    # In the draw, tricks count and not the score. The heuristic's later bid would often be the same
    # with a better card, and the trick that the card wins would then look like a bag.
    margin = TRICK_VALUE * (2.0 * tricks - rules.hand_size)
    sums[at + POINTS] += margin if root.phase == DRAWING else hand_gain(rules, root, end, ours)
    sums[at + SUCCESSES] += is_made
    sums[at + TRICKS] += tricks


def hand_gain(rules: IntRules, root: HandState, end: HandState, ours: int) -> float:
    """What the hand added to the side's lead or, near the end, to its chance of winning."""
    is_closing, winner = is_near_end(rules, root), end.standings.winner
    before, after = _lead(rules, root, root, ours), _lead(rules, root, end, ours)
    won = 0.0 if winner == NOBODY else WHOLE_GAME if winner == ours else -WHOLE_GAME
    if not is_closing:
        return after - before + won
    return (won if end.standings.is_over else lead_worth(after)) - lead_worth(before)


def _lead(rules: IntRules, root: HandState, state: HandState, ours: int) -> float:
    """The side's lead over the others' mean, with what bags and new sets will cost."""
    standings, lead = state.standings, 0.0
    for side in range(rules.sides):
        points = float(standings.points[side])
        if not standings.is_over:
            points += bag_burden(rules, state, side) * standings.bags[side]
            if sets_left(rules, standings, side) < sets_left(rules, root.standings, side):
                points += set_worth(rules, root, side)
        lead += points if side == ours else -points / (rules.sides - 1)
    return lead


def _best_move(request: SearchRequest, sums: Sequence[float], rounds: int) -> int:
    best, most, moves = request.favourite, -inf, request.contenders
    while moves:
        move, total = lowest(moves), 0.0
        for number in range(rounds):
            total += sums[sums_index(request, number, move) + POINTS]
        if total > most or (total == most and move == request.favourite):
            best, most = move, total
        moves &= moves - 1
    return best


def _drop_trailing(request: SearchRequest, sums: Sequence[float], best: int, rounds: int) -> None:
    """Drop the contenders that trail the best by more than chance can explain."""
    moves = request.contenders & ~(1 << best)
    while moves:
        move = lowest(moves)
        total = squares = 0.0
        for number in range(rounds):
            gap = sums[sums_index(request, number, best)] - sums[sums_index(request, number, move)]
            total += gap
            squares += gap * gap
        variance = (squares - total * total / rounds) * rounds / (rounds - 1)
        # A variance from few rounds is itself uncertain, so early on the gap must be wider.
        if total > 0.0 and total * total > _Z_SCORE * _Z_SCORE * (1.0 + 8.0 / rounds) * variance:
            request.contenders ^= 1 << move
        moves &= moves - 1
