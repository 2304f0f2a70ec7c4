"""Runs the search on a view, compiled if it can be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..extras import has_fast
from ..game.conversions import mask_of
from ..game.internal import options_in
from ..game.views import View
from ..rules import bidding, bits, deck
from ..rules.seats import MOST_SEATS
from ..rules.state import BIDDING, EXCHANGING, HandState, Hidden
from ..strategy.players import HEURISTIC, Players, heuristic_move
from ..strategy.search import rollouts
from ..strategy.search.beliefs import Belief
from ..strategy.search.rollouts import Question
from .deductions import deduce
from .exchanges import exchanges
from .past_turns import Turn, past_turns
from .sampling import blank_ways


class Answer(NamedTuple):
    """The best move, and the sums of each move in each round."""

    best: int
    question: Question
    sums: Sequence[float]


def stand_in(state: HandState, move: int, favourite: int) -> int:
    """The move that is searched for this one: of cards in a row, one does for all."""
    if state.phase == BIDDING:
        return move
    between = state.unseen | (1 << state.best if state.played else 0)
    equals = (
        state.legal & deck.SAME_SUIT[move] & bits.above(bits.highest(between & bits.below(move)))
    )
    if higher := between & bits.above(move):
        equals &= bits.below(bits.lowest(higher))
    return favourite if bits.has(equals, favourite) else bits.lowest(equals)


def question_for(view: View, state: HandState, effort: int) -> Question:
    """What there is to decide."""
    favourite = heuristic_move(options_in(view), state, HEURISTIC)
    legal = (move for move in range(deck.PLACES) if bits.has(state.legal, move))
    question = Question(sum({1 << stand_in(state, m, favourite) for m in legal}), favourite, effort)
    question.contenders = question.moves
    question.passed[state.turn] = mask_of(options_in(view), view.passed)
    for swap in exchanges(view):
        if state.turn in (swap.bidder, swap.partner):
            partner = swap.other(state.turn)
            question.passed[partner] = mask_of(options_in(view), view.received)
            question.unseen_passes = 0 if swap.picked_up(partner) else swap.chosen(partner)
    return question


def answer(view: View, state: HandState, question: Question, key: int) -> Answer:
    """Search, drawing from the stream of this key."""
    bids, plays = past_turns(view)
    deduced = deduce(view, plays)
    deduced.unknown.key = key
    clues = [turn for turn in (*_bidding_clues(view, bids), *plays) if turn.state.turn != view.seat]
    belief = Belief(len(clues), [turn.move for turn in clues], deduced.known)
    rounds = rollouts.LEAST_ROUNDS + question.rollouts // (2 * rollouts.LAYOUTS_A_ROUND)
    if question.is_measuring:
        rounds = rollouts.MEASURED_ROUNDS
    sums = [0.0] * rollouts.place(question, rounds + 1, 0)

    search = rollouts.search
    if has_fast():
        from ..compiled.searches import search
    best = search(
        options_in(view),
        question,
        state,
        belief,
        [turn.state for turn in clues],
        deduced.unknown,
        blank_ways(deduced),
        sums,
        HandState(),
        Hidden(),
        Players(kinds=[HEURISTIC] * MOST_SEATS),
    )
    return Answer(best, question, sums)


def _bidding_clues(view: View, bids: Sequence[Turn]) -> Iterator[Turn]:
    """The bids that say something of the cards that a seat holds now."""
    swaps = exchanges(view)
    for state, bid in bids:
        swap = next((swap for swap in swaps if state.turn in (swap.bidder, swap.partner)), None)
        if swap is None or not swap.picked_up(swap.bidder):
            if bid != bidding.DOUBLE_NIL:
                yield Turn(state, bid)
        elif state.turn == swap.bidder:
            yield Turn(replace(state, phase=EXCHANGING), bid)
