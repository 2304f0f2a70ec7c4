"""``SearchBot``, and running the search on a view, compiled if numba is installed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import attrs

from ..actions import Action
from ..arguments import as_count
from ..extras import has_numba
from ..game.conversions import action_of, mask_of
from ..game.internal import options_in
from ..game.views import View
from ..rules import bidding, bits, deck
from ..rules.seats import MOST_SEATS
from ..rules.state import DRAWING, EXCHANGING, HandState, Hidden, takes_calls
from ..strategy.players import HEURISTIC, Players, heuristic_move
from ..strategy.search import rollouts
from ..strategy.search.beliefs import Belief
from ..strategy.search.rollouts import SearchRequest
from .built_in import state_on_turn
from .deductions import deduce
from .exchanges import exchanges
from .past_turns import Turn, past_turns
from .sampling import has_draw, initial_ways

ROLLOUTS = 2_000
_MOST_ROLLOUTS = 10_000_000


class SearchResult(NamedTuple):
    """The best move, and the sums of each move in each round."""

    best: int
    request: SearchRequest
    sums: Sequence[float]


def equivalent_move(state: HandState, move: int, favourite: int) -> int:
    """The move to search in place of this one. Cards in sequence are equivalent."""
    if takes_calls(state.phase):
        return move
    between = state.unseen | (1 << state.best if state.played else 0)
    equals = (
        state.legal & deck.SAME_SUIT[move] & bits.above(bits.highest(between & bits.below(move)))
    )
    if higher := between & bits.above(move):
        equals &= bits.below(bits.lowest(higher))
    return favourite if bits.has(equals, favourite) else bits.lowest(equals)


def make_request(view: View, state: HandState, effort: int) -> SearchRequest:
    """Build the search's request: the distinct legal moves, and the cards that the seat gave up."""
    favourite = heuristic_move(options_in(view), state, HEURISTIC)
    legal = (move for move in range(deck.PLACES) if bits.has(state.legal, move))
    moves = sum({1 << equivalent_move(state, move, favourite) for move in legal})
    request = SearchRequest(moves, favourite, effort, contenders=moves)
    request.discards = mask_of(options_in(view), view.discards)
    request.passed[state.turn] = mask_of(options_in(view), view.passed)
    for swap in exchanges(view):
        if state.turn in (swap.bidder, swap.partner):
            partner = swap.other(state.turn)
            request.passed[partner] = mask_of(options_in(view), view.received)
            request.unseen_passes = 0 if swap.picked_up(partner) else swap.chosen(partner)
    return request


def run_search(view: View, state: HandState, request: SearchRequest, key: int) -> SearchResult:
    """Run the search. ``key`` seeds its random numbers."""
    bids, plays = past_turns(view)
    deduced = deduce(view, plays)
    deduced.unknown.key = key
    clues = [turn for turn in (*_bidding_clues(view, bids), *plays) if turn.state.turn != view.seat]
    if is_drawn := has_draw(view):
        clues.append(Turn(replace(state, phase=DRAWING, turn=1 - state.turn), bidding.KEEP))
    belief = Belief(len(clues), [turn.move for turn in clues], deduced.known, is_drawn)
    rounds = rollouts.LEAST_ROUNDS + request.rollouts // (2 * rollouts.LAYOUTS_A_ROUND)
    if request.is_measuring:
        rounds = rollouts.MEASURED_ROUNDS
    sums = [0.0] * rollouts.sums_index(request, rounds + 1, 0)

    search = rollouts.search
    if has_numba():
        from ..compiled.search import search
    rules, turns, ways = options_in(view), [turn.state for turn in clues], initial_ways(deduced)
    scratch = HandState(), Hidden(), Players(kinds=[HEURISTIC] * MOST_SEATS)
    best = search(rules, request, state, belief, turns, deduced.unknown, ways, sums, *scratch)
    return SearchResult(best, request, sums)


def _bidding_clues(view: View, bids: Sequence[Turn]) -> Iterator[Turn]:
    """The bids that are evidence of the cards that a seat holds now."""
    swaps = exchanges(view)
    for state, bid in bids:
        swap = next((swap for swap in swaps if state.turn in (swap.bidder, swap.partner)), None)
        if swap is None or not swap.picked_up(swap.bidder):
            if bid != bidding.DOUBLE_NIL and not bidding.is_blind_number(bid):
                yield Turn(state, bid)
        elif state.turn == swap.bidder:
            yield Turn(replace(state, phase=EXCHANGING), bid)


def as_rollouts(rollouts: int) -> int:
    """Check a number of rollouts."""
    return as_count(rollouts, "rollouts", 1, _MOST_ROLLOUTS)


@attrs.frozen(kw_only=True)
class SearchBot:
    """Guesses the hidden cards many times, and plays each guess out. Also named ``"search"``.

    It takes the action that :func:`~spadeslib.advise` puts first. Without the ``fast`` extra it
    makes the same choices, but takes seconds for each.
    """

    rollouts: int = attrs.field(default=ROLLOUTS, converter=as_rollouts)
    """About how many hands it plays out for a decision.

    Once a quarter of them are played, it stops as soon as one move is clear.
    """

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        request = make_request(view, state, self.rollouts)
        key = rng.getrandbits(32)
        if bits.count(request.moves) == 1:
            return action_of(state.phase, request.favourite)
        return action_of(state.phase, run_search(view, state, request, key).best)
