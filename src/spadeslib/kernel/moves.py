"""A hand that is changed in place, move by move: for simulation and search, which keep no past."""

from dataclasses import dataclass

from .bidding import LOOK, NO_BID, dealt_face_down, legal_calls, partners_bid
from .bits import has
from .deck import NOT_LED, SAME_SUIT
from .exchange import next_passer, pass_card
from .options import Options
from .seats import NOBODY, left_of
from .sight import (
    BIDDING,
    EXCHANGING,
    PLAYED_OUT,
    PLAYING,
    Sight,
    note_void,
    numbers,
    show_hand,
)
from .tricks import BEATING, breaks_spades, first_leader, legal_cards


@dataclass(slots=True)
class Hidden:
    """Where the cards are, by seat. No bot's decision is given this."""

    hands: list[int] = numbers()
    passed: list[int] = numbers()
    received: list[int] = numbers()


def begin_hand(rules: Options, sight: Sight, hidden: Hidden) -> None:
    """Open the bidding on the cards that have just been dealt."""
    for seat in range(rules.seats):
        sight.bids[seat] = NO_BID
        sight.tricks_won[seat] = sight.voids[seat] = 0
        hidden.passed[seat] = hidden.received[seat] = 0
    sight.face_down = dealt_face_down(rules, sight.points)
    sight.live = rules.cards
    sight.led = NOT_LED
    sight.passes = sight.played = 0
    sight.broken = False
    sight.first_trick = True
    _await_call(rules, sight, hidden, left_of(rules, sight.dealer))


def make_move(rules: Options, sight: Sight, hidden: Hidden, move: int) -> None:
    """Make a legal move for the seat on turn, and show the next seat its cards."""
    if sight.phase == PLAYING:
        _play(rules, sight, hidden, move)
        return
    seat = sight.seat
    if sight.phase == BIDDING:
        sight.face_down &= ~(1 << seat)
        if move != LOOK:
            sight.bids[seat] = move
            seat = left_of(rules, seat)
        if sight.bids[seat] == NO_BID:
            _await_call(rules, sight, hidden, seat)
            return
    else:
        pass_card(rules, seat, move, sight.passes, hidden.hands, hidden.passed, hidden.received)
        sight.passes += 1
    _await_pass(rules, sight, hidden)


def _await_call(rules: Options, sight: Sight, hidden: Hidden, seat: int) -> None:
    face_down = has(sight.face_down, seat)
    sight.phase = BIDDING
    sight.seat = seat
    show_hand(sight, 0 if face_down else hidden.hands[seat], 0)
    sight.legal = legal_calls(rules, sight.hand, partners_bid(rules, sight.bids, seat), face_down)


def _await_pass(rules: Options, sight: Sight, hidden: Hidden) -> None:
    seat = next_passer(rules, sight.bids, sight.dealer, sight.passes)
    if seat == NOBODY:
        _await_card(rules, sight, hidden, first_leader(rules, hidden.hands, sight.dealer))
        return
    sight.phase = EXCHANGING
    sight.seat = seat
    show_hand(sight, hidden.hands[seat], hidden.passed[seat])
    sight.legal = sight.hand


def _await_card(rules: Options, sight: Sight, hidden: Hidden, seat: int) -> None:
    sight.phase = PLAYING if sight.live else PLAYED_OUT
    sight.seat = seat
    show_hand(sight, hidden.hands[seat] & sight.live, hidden.passed[seat])
    sight.legal = legal_cards(rules, sight.hand, sight.led, sight.broken, sight.first_trick)


def _play(rules: Options, sight: Sight, hidden: Hidden, card: int) -> None:
    seat = sight.seat
    sight.live ^= 1 << card
    sight.broken |= breaks_spades(1 << card)
    if sight.played == 0:
        sight.led = SAME_SUIT[card]
        sight.best = card
        sight.winner = seat
    else:
        note_void(sight.voids, seat, sight.led, card)
        takes_over = has(BEATING[sight.best], card)
        sight.best = card if takes_over else sight.best
        sight.winner = seat if takes_over else sight.winner
    sight.played += 1
    seat = left_of(rules, seat)
    if sight.played == rules.seats:
        seat = sight.winner
        sight.tricks_won[seat] += 1
        sight.played = 0
        sight.led = NOT_LED
        sight.first_trick = False
    _await_card(rules, sight, hidden, seat)
