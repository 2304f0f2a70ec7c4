"""The exchange between a nil bidder and the partner. ``passes`` counts each seat's cards."""

from collections.abc import MutableSequence, Sequence

from .bidding import DOUBLE_NIL, NIL, bidder_at, partners_bid
from .options import AFTER_ANY_NIL, PARTNERSHIP, IntRules
from .seats import NOBODY, partner_of
from .state import HandState, Hidden


def qualifies(rules: IntRules, bid: int) -> bool:
    """Whether the bid earns an exchange."""
    return bid == DOUBLE_NIL or (bid == NIL and rules.exchange_after == AFTER_ANY_NIL)


def opens_exchange(rules: IntRules, bids: Sequence[int], seat: int) -> bool:
    """Whether the seat's bid earns an exchange. If both partners qualify, there is none."""
    return qualifies(rules, bids[seat]) and not qualifies(rules, partners_bid(rules, bids, seat))


def next_passer(rules: IntRules, bids: Sequence[int], passes: Sequence[int], dealer: int) -> int:
    """Who chooses the next card; nobody when the exchange is done."""
    may_qualify = rules.double_nil or rules.exchange_after == AFTER_ANY_NIL
    if rules.mode != PARTNERSHIP or not may_qualify:
        return NOBODY
    for place in range(rules.seats):
        seat = bidder_at(rules, dealer, place)
        if opens_exchange(rules, bids, seat):
            if passes[seat] < rules.exchange_cards:
                return seat
            if passes[partner_of(rules, seat)] < rules.exchange_cards:
                return partner_of(rules, seat)
    return NOBODY


def has_picked_up(rules: IntRules, passes: Sequence[int], seat: int) -> bool:
    """Whether the cards that the seat's partner chose are in the seat's hand."""
    size = rules.exchange_cards
    is_sent = rules.mode == PARTNERSHIP and 0 < size == passes[partner_of(rules, seat)]
    return is_sent and (passes[seat] == size or not rules.exchange_blind)


def pass_card(
    rules: IntRules, passes: MutableSequence[int], hidden: Hidden, seat: int, card: int
) -> None:
    """Put a card down, and let the partners pick up what is due."""
    hidden.hands[seat] -= 1 << card
    hidden.passed[seat] += 1 << card
    passes[seat] += 1
    partner = partner_of(rules, seat)
    if has_picked_up(rules, passes, partner):
        _pick_up(hidden, partner, seat)
        if rules.exchange_blind:
            _pick_up(hidden, seat, partner)


def unseen_cards(rules: IntRules, state: HandState, seat: int, passed: int) -> int:
    """The cards that a seat cannot see. It can see those that it has put down, until they go."""
    is_delivered = has_picked_up(rules, state.passes, partner_of(rules, seat))
    return state.unseen if is_delivered else state.unseen & ~passed


def dealt_hand(hidden: Hidden, seat: int) -> int:
    """The cards that the seat held before any exchange."""
    return hidden.hands[seat] + hidden.passed[seat] - hidden.received[seat]


def _pick_up(hidden: Hidden, taker: int, giver: int) -> None:
    hidden.received[taker] = hidden.passed[giver]
    hidden.hands[taker] += hidden.passed[giver]
