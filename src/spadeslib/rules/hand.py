"""The order of a hand: ``deal`` begins it, ``step`` makes each move, and ``settle`` ends it.

The public functions, the bulk loop, the search and the compiled engine all go through these.
"""

from collections.abc import Sequence

from .bidding import (
    DISCARD,
    KEEP,
    LOOK,
    MISDEAL,
    NO_BID,
    dealt_face_down,
    is_thrown_in,
    legal_calls,
    next_bidder,
)
from .bits import has, highest
from .bonuses import bonus_points, note_trick
from .dealing import deal_cards, draw_cards, next_drawer, top_of_stock
from .deck import NO_CARD
from .ending import count_set, end_game, judge
from .exchange import has_picked_up, next_passer, pass_card
from .options import NEXT_DEALER, IntRules
from .scoring import Score, bids_itself, total_points
from .seats import MOST_SEATS, NOBODY, left_of
from .state import (
    BIDDING,
    DEALING,
    DRAWING,
    EXCHANGING,
    NOT_DUE,
    OVER,
    PLAYING,
    SCORING,
    HandState,
    Hidden,
    Scoreboard,
)
from .tricks import add_to_trick, clear_trick, first_leader, legal_cards

# For each side: no points added, or no tricks forfeited or awarded.
NO_RULING = (0,) * MOST_SEATS


def deal(rules: IntRules, state: HandState, hidden: Hidden, key: bytes, misdeals: int) -> None:
    """Deal from a seed's key to the seats that have no cards yet, and begin the hand.

    ``misdeals`` counts those since the last hand was scored, so that each gets cards of its own.
    """
    number = state.standings.hands + (misdeals << 32)
    begin_hand(rules, state, hidden, deal_cards(rules, state.dealer, hidden, key, number))


def begin_hand(rules: IntRules, state: HandState, hidden: Hidden, draws: int) -> None:
    """Begin a hand whose cards are dealt, or lie in the stock for so many draws."""
    state.live = state.live_before_trick = rules.cards
    state.tricks_left = rules.hand_size
    state.draws_left = draws
    if not bids_itself(rules, state.standings):
        state.face_down = dealt_face_down(rules, state.standings.points)
    _next_turn(rules, state, hidden)


def step(rules: IntRules, state: HandState, hidden: Hidden, seat: int, move: int) -> int:
    """Make a legal move, and find the next seat and its moves. Only a look may be out of turn.

    The result is the seat that took a trick by the move, or nobody.
    """
    if state.phase == PLAYING:
        add_to_trick(state, seat, move)
        if state.played < rules.seats:
            state.turn = seat = left_of(rules, seat)
            state.legal = legal_cards(rules, state, hidden.hands[seat] & state.live)
            return NOBODY
        winner = state.winner
        state.tricks_won[winner] += 1
        state.tricks_left -= 1
        if rules.bonus_count:
            note_trick(rules, state)
        await_lead(rules, state, hidden, winner)
        return winner
    if state.phase == DRAWING:
        draw_cards(rules, hidden, seat, state.draws_left, move)
        state.draws_left -= 1
    elif state.phase == EXCHANGING:
        pass_card(rules, state.passes, hidden, seat, move)
    elif move == MISDEAL:
        if rules.misdeal_dealer == NEXT_DEALER:
            state.dealer = left_of(rules, state.dealer)
        clear_table(rules, state)
        return NOBODY
    else:
        state.face_down &= ~(1 << seat)
        if move != LOOK:
            state.bids[seat] = move
    _next_turn(rules, state, hidden)
    return NOBODY


def await_lead(rules: IntRules, state: HandState, hidden: Hidden, leader: int) -> None:
    """Give a seat the lead or, if no trick is left, wait for the hand to be settled."""
    clear_trick(state, leader)
    state.phase, state.turn = (PLAYING, leader) if state.tricks_left else (SCORING, NOBODY)
    state.legal = legal_cards(rules, state, hidden.hands[leader] & state.live)


def settle(
    rules: IntRules,
    state: HandState,
    scores: Sequence[Score],
    earned: Sequence[int],
    adjust: Sequence[int],
) -> None:
    """Add the scores, the bonuses earned and any adjustments to the standings; pass the deal."""
    standings, winner = state.standings, NOBODY
    for side in range(rules.sides):
        score = scores[side]
        standings.points[side] += (
            total_points(score) + bonus_points(rules, earned[side]) + adjust[side]
        )
        standings.bags[side] = score.bags
        count_set(rules, standings, side, score.is_set)
        winner = winner if score.wins_by == NOT_DUE else side
    standings.hands += 1
    if winner == NOBODY:
        judge(rules, standings)
    else:
        end_game(standings, scores[winner].wins_by, winner)
    state.dealer = left_of(rules, state.dealer)
    clear_table(rules, state)


def clear_table(rules: IntRules, state: HandState) -> None:
    """Put the cards away, so that the game waits for a deal or is over."""
    state.phase = waiting_phase(state.standings)
    for seat in range(rules.seats):
        state.bids[seat] = NO_BID
        state.passes[seat] = state.tricks_won[seat] = state.voids[seat] = state.feats[seat] = 0
    state.face_down = state.live = state.tricks_left = state.legal = 0
    state.live_before_trick = state.first_tricks = 0
    state.broken = False
    state.turn = state.first_taker = NOBODY
    clear_trick(state, NOBODY)


def waiting_phase(standings: Scoreboard) -> int:
    """The phase while no cards are out."""
    return OVER if standings.is_over else DEALING


def show_seat(state: HandState, hidden: Hidden, seat: int) -> None:
    """Put in the state those of a seat's cards that it may see."""
    hand = 0 if state.face_down and has(state.face_down, seat) else hidden.hands[seat]
    show_cards(state, hand, hidden.passed[seat])
    state.drawn = NO_CARD
    if hidden.discarded[seat]:
        state.unseen &= ~hidden.discarded[seat]
    if state.phase == DRAWING and seat == state.turn:
        top = hidden.stock[top_of_stock(state.draws_left)]
        state.drawn = highest(top)
        state.unseen &= ~top


def show_cards(state: HandState, hand: int, passed: int) -> None:
    """Put in the state what remains of a hand, and of the cards passed from it."""
    state.hand = hand = hand & state.live
    state.unseen = unseen = state.live ^ hand
    state.given = passed & unseen


def cards_held(rules: IntRules, state: HandState, seat: int) -> int:
    """How many cards a seat holds, which everyone knows."""
    if state.phase == DRAWING:
        return rules.hand_size - (state.draws_left + (seat == state.dealer)) // 2
    if state.phase == EXCHANGING:
        picked_up = rules.exchange_cards * has_picked_up(rules, state.passes, seat)
        return rules.hand_size - state.passes[seat] + picked_up
    return state.tricks_left - ((seat - state.leader) % rules.seats < state.played)


def _next_turn(rules: IntRules, state: HandState, hidden: Hidden) -> None:
    """Before the first lead come the draw, the bids and the exchange, in that order."""
    if state.draws_left:
        state.phase, state.turn = DRAWING, next_drawer(state.dealer, state.draws_left)
        state.legal = 1 << KEEP | 1 << DISCARD
        return
    seat = next_bidder(rules, state.bids, state.dealer)
    if seat != NOBODY and not bids_itself(rules, state.standings):
        state.phase, state.turn = BIDDING, seat
        points, hand = state.standings.points, hidden.hands[seat]
        state.legal = legal_calls(rules, points, state.bids, state.face_down, seat, hand)
        return
    if is_thrown_in(rules, state.bids):
        state.phase, state.turn, state.legal = SCORING, NOBODY, 0
        return
    seat = next_passer(rules, state.bids, state.passes, state.dealer)
    if seat != NOBODY:
        state.phase, state.turn = EXCHANGING, seat
        state.legal = hidden.hands[seat]
        return
    await_lead(rules, state, hidden, first_leader(rules, hidden.hands, state.dealer))
