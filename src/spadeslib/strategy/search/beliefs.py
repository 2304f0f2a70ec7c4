"""Which layouts are likely, given how the others have bid and played.

The layouts come from a Metropolis chain. It proposes a fresh layout and then swaps of two cards,
and accepts each by how well a sensible player holding those cards would explain what was done.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field

from ...inference.layouts import SPARE, UnseenCards, count_ways, next_random, sample_layout
from ...rules.bidding import MISDEAL, is_nil, legal_calls, tricks_bid
from ...rules.bits import count, has, lowest
from ...rules.deck import TRUMPS
from ...rules.hand import show_cards
from ...rules.options import IntRules
from ...rules.seats import MOST_SEATS
from ...rules.state import BIDDING, DRAWING, EXCHANGING, HandState, list_field
from ...rules.tricks import legal_cards
from ..heuristic.habits import IntStyle
from ..heuristic.nil_risk import nil_chance
from ..players import heuristic_move

MOST_CLUES = 64
# The steps of a chain before its first layout is used.
FIRST_SWAPS = 200

# The likelihood of a move, relative to 1 for the heuristic's own. None is 0, as players differ.
_BID_OFF_BY_ONE, _OTHER_BID, _OTHER_CARD = 0.4, 0.05, 0.4
_UNSAFE_AFTER_EXCHANGE = 0.03
# The odds that a poor card was kept in the draw, relative to those for a good one.
_POOR_CARD_KEPT = 0.15
_GOOD_CARDS = TRUMPS | 3 << 11 | 3 << 24 | 3 << 37  # With the other aces and kings.


@dataclass(slots=True)
class Belief:
    """A layout in the chain, and the moves that it is judged by."""

    clues: int = 0
    moves: list[int] = list_field(MOST_CLUES)
    """What was done at each of the earlier turns."""
    known: list[int] = list_field()
    """By seat: the cards that it is seen to hold, or to have played."""
    has_discards: bool = False
    """Whether the spare cards that are not in the stock were seen by the other seat."""
    style: IntStyle = field(default_factory=IntStyle)
    """How the others are expected to move."""
    hands: list[int] = list_field()
    """By seat: the unseen cards that it holds in this layout."""
    proposed: list[int] = list_field()
    fits: list[float] = field(default_factory=lambda: [0.0] * MOST_SEATS)
    proposed_fits: list[float] = field(default_factory=lambda: [0.0] * MOST_SEATS)


def guess_layout(
    rules: IntRules,
    belief: Belief,
    turns: Sequence[HandState],
    unknown: UnseenCards,
    ways: MutableSequence[float],
) -> None:
    """Give a new belief one layout, from a chain of its own."""
    count_ways(unknown, ways)
    next_layout(rules, belief, turns, unknown, ways, FIRST_SWAPS)


def restart_chain(belief: Belief) -> None:
    """Forget the layout, so that the next one begins a chain that is independent of this one."""
    for seat in range(MOST_SEATS):
        belief.hands[seat] = 0
        belief.fits[seat] = 0.0


def next_layout(
    rules: IntRules,
    belief: Belief,
    turns: Sequence[HandState],
    unknown: UnseenCards,
    ways: Sequence[float],
    swaps: int,
) -> None:
    """Advance the chain. After a restart every likelihood is 0, so the fresh layout is accepted."""
    for step in range(swaps + 1 if belief.clues and unknown.cards else 1):
        if step == 0:
            sample_layout(unknown, ways, belief.proposed)
        elif not _propose_swap(belief, unknown):
            continue
        _try_proposal(rules, belief, turns, next_random(unknown))


def _propose_swap(belief: Belief, unknown: UnseenCards) -> bool:
    size = count(unknown.cards)
    pair = 1 << unknown.highest_first[int(next_random(unknown) * size)]
    pair |= 1 << unknown.highest_first[int(next_random(unknown) * size)]
    if count(pair) < 2 or (unknown.trumps_are_counted and count(pair & TRUMPS) == 1):
        return False
    for seat in range(MOST_SEATS):
        hand = belief.hands[seat]
        belief.proposed[seat] = hand ^ pair if hand & pair else hand
        if hand & pair == pair or belief.proposed[seat] & ~unknown.possible[seat]:
            return False
    return True


def _try_proposal(rules: IntRules, belief: Belief, turns: Sequence[HandState], draw: float) -> None:
    """Accept the proposed layout if its likelihood is at least ``draw`` times the present one."""
    needed, changed = draw, 0
    for seat in range(MOST_SEATS):
        belief.proposed_fits[seat] = 1.0
        if belief.proposed[seat] != belief.hands[seat]:
            changed |= 1 << seat
            needed *= belief.fits[seat]

    fit = 1.0
    for clue in range(belief.clues):
        seat = turns[clue].turn
        if has(changed, seat):
            hand = belief.known[seat] | belief.proposed[seat]
            likelihood = _likelihood(rules, belief, turns[clue], hand, belief.moves[clue])
            belief.proposed_fits[seat] *= likelihood
            fit *= likelihood
            if fit < needed:
                return
    while changed:
        seat = lowest(changed)
        belief.hands[seat] = belief.proposed[seat]
        belief.fits[seat] = belief.proposed_fits[seat]
        changed &= changed - 1


def _likelihood(rules: IntRules, belief: Belief, state: HandState, cards: int, move: int) -> float:
    if state.phase == DRAWING:  # The clue is only that this seat chose its cards.
        likelihood = 1.0
        for _ in range(count(cards & ~_GOOD_CARDS)):
            likelihood *= _POOR_CARD_KEPT
        return likelihood
    show_cards(state, cards, 0)
    state.unseen &= ~belief.proposed[SPARE] if belief.has_discards else -1
    if state.phase == EXCHANGING:  # The clue is only that this nil bidder has had its exchange.
        return max(nil_chance(rules, state), _UNSAFE_AFTER_EXCHANGE)
    if state.phase != BIDDING:
        state.legal = legal_cards(rules, state, state.hand)
        return 1.0 if heuristic_move(rules, state, belief.style) == move else _OTHER_CARD
    state.legal = legal_calls(rules, state.standings.points, state.bids, 0, state.turn, state.hand)
    expected = heuristic_move(rules, state, belief.style)
    if expected == move:
        return 1.0
    are_numbers = not (is_nil(expected) or is_nil(move) or expected == MISDEAL)
    is_near = are_numbers and abs(tricks_bid(expected) - tricks_bid(move)) == 1
    return _BID_OFF_BY_ONE if is_near else _OTHER_BID
