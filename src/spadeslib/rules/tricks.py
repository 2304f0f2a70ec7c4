"""Which cards may be played, and which one wins."""

from collections.abc import Sequence

from .bits import above, below, has, lowest, prefer
from .deck import ALL_CLUBS, NO_CARD, NOT_LED, PLACES, SAME_SUIT, SPADE_TWO, TRUMPS
from .options import ANY_CARD, ANY_TIME, LOWEST_CLUB, IntRules
from .seats import NOBODY, left_of
from .state import HandState

# By card: those that take the trick from it, which are the higher ones of its suit, and trumps.
BEATING = tuple(above(card) & (SAME_SUIT[card] | TRUMPS) for card in range(PLACES))
_NOT_TRUMPS = below(SPADE_TWO)


def first_leader(rules: IntRules, hands: Sequence[int], dealer: int) -> int:
    """Who leads to the first trick."""
    if rules.first_trick == LOWEST_CLUB:
        for seat in range(rules.seats):
            if has(hands[seat], lowest(rules.cards)):
                return seat
    return left_of(rules, dealer)


def clear_trick(state: HandState, leader: int) -> None:
    """Take the last trick off the table."""
    state.leader = leader
    state.played = 0
    state.led = NOT_LED
    state.best = NO_CARD
    state.winner = NOBODY


def add_to_trick(state: HandState, seat: int, card: int) -> None:
    """Put a card on the table, and note who is winning and any failure to follow suit."""
    single = 1 << card
    state.live ^= single
    state.broken |= card >= SPADE_TWO
    if state.played == 0:
        state.led, state.best, state.winner = SAME_SUIT[card], card, seat
    else:
        # These are written without ``if``, so that compiled code has no branch to mispredict.
        state.voids[seat] |= 0 if single & state.led else state.led
        takes_over = single & BEATING[state.best]
        state.best = card if takes_over else state.best
        state.winner = seat if takes_over else state.winner
    state.played += 1


def legal_cards(rules: IntRules, state: HandState, hand: int) -> int:
    """The cards that the hand may play to the trick, or lead."""
    cards = hand & state.led or hand  # Those of the suit led, or all if there are none.
    if rules.first_trick != ANY_CARD and is_first_trick(rules, state):
        must_play_club = rules.first_trick == LOWEST_CLUB and hand & ALL_CLUBS != 0
        return 1 << lowest(hand) if must_play_club else prefer(cards, _NOT_TRUMPS)
    if state.led or state.broken or rules.spade_lead == ANY_TIME:
        return cards
    return prefer(cards, _NOT_TRUMPS)


def is_first_trick(rules: IntRules, state: HandState) -> bool:
    """Whether no trick of the hand is finished."""
    return state.tricks_left == rules.hand_size
