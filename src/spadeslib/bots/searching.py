"""Putting a view to the kernel's search, compiled if it can be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..extras import has_fast
from ..game.views import View
from ..kernel import bidding, bits, deck
from ..kernel.moves import Hidden
from ..kernel.players import HEURISTIC, Players, considered_move
from ..kernel.search import rollouts
from ..kernel.search.beliefs import Belief
from ..kernel.search.rollouts import Question
from ..kernel.sight import BIDDING, EXCHANGING, MOST_SEATS, Sight
from .deductions import deduce
from .exchanges import exchanges
from .recollection import Turn, bidding_turns, playing_turns
from .sampling import blank_ways


class Answer(NamedTuple):
    """The best move, and the sums of each move in each round."""

    best: int
    question: Question
    sums: Sequence[float]


def stand_in(sight: Sight, move: int, favourite: int) -> int:
    """The move that is searched for this one: of cards in a row, one does for all."""
    if sight.phase == BIDDING:
        return move
    between = sight.unseen | (1 << sight.best if sight.played else 0)
    equals = (
        sight.legal & deck.SAME_SUIT[move] & bits.above(bits.highest(between & bits.below(move)))
    )
    if higher := between & bits.above(move):
        equals &= bits.below(bits.lowest(higher))
    return favourite if bits.has(equals, favourite) else bits.lowest(equals)


def question_for(view: View, sight: Sight, effort: int) -> Question:
    """What there is to decide."""
    favourite = considered_move(view._table.options, sight, HEURISTIC)
    legal = (move for move in range(deck.PLACES) if bits.has(sight.legal, move))
    question = Question(sum({1 << stand_in(sight, m, favourite) for m in legal}), favourite, effort)
    question.contenders = question.moves
    question.passed[sight.seat] = view._passed
    for swap in exchanges(view):
        if sight.seat in (swap.bidder, swap.partner):
            partner = swap.other(sight.seat)
            question.passed[partner] = view._received
            question.unseen_passes = 0 if swap.picked_up(partner) else swap.chosen(partner)
    return question


def answer(view: View, sight: Sight, question: Question, key: int) -> Answer:
    """Search, drawing from the stream of this key."""
    plays = list(playing_turns(view))
    deduced = deduce(view, plays)
    deduced.unknown.key = key
    clues = [turn for turn in (*_bidding_clues(view), *plays) if turn.sight.seat != view.seat]
    belief = Belief(len(clues), [turn.move for turn in clues], deduced.known)
    rounds = rollouts.LEAST_ROUNDS + question.rollouts // (2 * rollouts.LAYOUTS_A_ROUND)
    if question.is_measuring:
        rounds = rollouts.MEASURED_ROUNDS
    sums = [0.0] * rollouts.place(question, rounds + 1, 0)

    search = rollouts.search
    if has_fast():
        from ..compiled.searches import search
    best = search(
        view._table.options,
        question,
        sight,
        belief,
        [turn.sight for turn in clues],
        deduced.unknown,
        blank_ways(deduced),
        sums,
        Sight(),
        Hidden(),
        Players(kinds=[HEURISTIC] * MOST_SEATS),
    )
    return Answer(best, question, sums)


def _bidding_clues(view: View) -> Iterator[Turn]:
    """The bids that say something of the cards that a seat holds now."""
    swaps = exchanges(view)
    for sight, bid in bidding_turns(view):
        swap = next((swap for swap in swaps if sight.seat in (swap.bidder, swap.partner)), None)
        if swap is None or not swap.picked_up(swap.bidder):
            if bid != bidding.DOUBLE_NIL:
                yield Turn(sight, bid)
        elif sight.seat == swap.bidder:
            yield Turn(replace(sight, phase=EXCHANGING), bid)
