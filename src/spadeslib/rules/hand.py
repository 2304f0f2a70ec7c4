"""The order of a hand: ``deal`` begins it, ``step`` makes each move, and ``settle`` ends it.

The public functions, the bulk loop, the search and the compiled engine all go through these.
"""

from collections.abc import Sequence

from .bidding import LOOK, NO_BID, dealt_face_down, legal_calls, next_bidder, partners_bid
from .bits import has
from .dealing import deal_cards
from .ending import judge
from .exchange import next_passer, pass_card
from .options import Options
from .scoring import score_side, total_points
from .seats import NOBODY, left_of
from .state import (
    BIDDING,
    DEALING,
    EXCHANGING,
    OVER,
    PLAYING,
    SCORING,
    HandState,
    Hidden,
    Standings,
)
from .tricks import add_to_trick, clear_trick, first_leader, legal_cards


def deal(rules: Options, state: HandState, hidden: Hidden, key: bytes) -> None:
    """Deal from a seed's key to the seats that have no cards yet, and begin the hand."""
    deal_cards(rules, state.dealer, hidden, key, state.standings.hands)
    begin_hand(rules, state, hidden)


def begin_hand(rules: Options, state: HandState, hidden: Hidden) -> None:
    """Begin a hand whose cards are dealt."""
    state.live = rules.cards
    state.tricks_left = rules.hand_size
    state.face_down = dealt_face_down(rules, state.standings.points)
    _next_turn(rules, state, hidden)


def step(rules: Options, state: HandState, hidden: Hidden, seat: int, move: int) -> None:
    """Make a legal move, and find the next seat and its moves. Only a look may be out of turn."""
    if state.phase == PLAYING:
        add_to_trick(state, seat, move)
        if state.played < rules.seats:
            state.turn = seat = left_of(rules, seat)
            state.legal = legal_cards(rules, state, hidden.hands[seat] & state.live)
        else:
            state.tricks_won[state.winner] += 1
            state.tricks_left -= 1
            await_lead(rules, state, hidden, state.winner)
        return
    if state.phase == EXCHANGING:
        pass_card(rules, state.passes, hidden, seat, move)
    else:
        state.face_down &= ~(1 << seat)
        if move != LOOK:
            state.bids[seat] = move
    _next_turn(rules, state, hidden)


def await_lead(rules: Options, state: HandState, hidden: Hidden, leader: int) -> None:
    """Give a seat the lead or, if no trick is left, wait for the hand to be settled."""
    clear_trick(state, leader)
    state.phase = PLAYING if state.tricks_left else SCORING
    state.turn = leader if state.tricks_left else NOBODY
    state.legal = legal_cards(rules, state, hidden.hands[leader] & state.live)


def settle(rules: Options, state: HandState, adjust: Sequence[int]) -> None:
    """Score the hand with each side's adjustment, judge the game, and pass the deal."""
    standings = state.standings
    for side in range(rules.sides):
        score = score_side(rules, state, side)
        standings.points[side] += total_points(score) + adjust[side]
        standings.bags[side] = score.bags
    standings.hands += 1
    judge(rules, standings)
    state.dealer = left_of(rules, state.dealer)
    clear_table(rules, state)


def clear_table(rules: Options, state: HandState) -> None:
    """Put the cards away, so that the game waits for a deal or is over."""
    state.phase = waiting_phase(state.standings)
    for seat in range(rules.seats):
        state.bids[seat] = NO_BID
        state.passes[seat] = state.tricks_won[seat] = state.voids[seat] = 0
    state.face_down = state.live = state.tricks_left = state.legal = 0
    state.broken = False
    state.turn = NOBODY
    clear_trick(state, NOBODY)


def waiting_phase(standings: Standings) -> int:
    """The phase while no cards are out."""
    return OVER if standings.is_over else DEALING


def show_seat(state: HandState, hidden: Hidden, seat: int) -> None:
    """Put in the state those of a seat's cards that it may see."""
    hand = 0 if has(state.face_down, seat) else hidden.hands[seat]
    show_cards(state, hand, hidden.passed[seat])


def show_cards(state: HandState, hand: int, passed: int) -> None:
    """Put in the state what remains of a hand, and of the cards passed from it."""
    state.hand = hand = hand & state.live
    state.unseen = unseen = state.live ^ hand
    state.given = passed & unseen


def _next_turn(rules: Options, state: HandState, hidden: Hidden) -> None:
    """Before the first lead: the bids come first, then the exchange, and then the play."""
    seat = next_bidder(rules, state.bids, state.dealer)
    if seat != NOBODY:
        state.phase, state.turn = BIDDING, seat
        partner_bid = partners_bid(rules, state.bids, seat)
        state.legal = legal_calls(
            rules, hidden.hands[seat], partner_bid, has(state.face_down, seat)
        )
        return
    seat = next_passer(rules, state.bids, state.passes, state.dealer)
    if seat != NOBODY:
        state.phase, state.turn = EXCHANGING, seat
        state.legal = hidden.hands[seat]
        return
    await_lead(rules, state, hidden, first_leader(rules, hidden.hands, state.dealer))
