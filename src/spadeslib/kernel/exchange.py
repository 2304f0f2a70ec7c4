"""The exchange between a nil bidder and the partner."""

from collections.abc import MutableSequence, Sequence

from .bidding import DOUBLE_NIL, NIL, partners_bid
from .options import AFTER_ANY_NIL, PARTNERSHIP, Options
from .seats import NOBODY, left_of, partner_of


def qualifies(rules: Options, bid: int) -> bool:
    """Whether the bid earns an exchange."""
    return bid == DOUBLE_NIL or (bid == NIL and rules.exchange_after == AFTER_ANY_NIL)


def opens_exchange(rules: Options, bids: Sequence[int], seat: int) -> bool:
    """Whether the seat, and not its partner too, has made a qualifying bid."""
    return qualifies(rules, bids[seat]) and not qualifies(rules, partners_bid(rules, bids, seat))


def next_passer(rules: Options, bids: Sequence[int], dealer: int, passes: int) -> int:
    """Who chooses a card once ``passes`` have been chosen; nobody when the exchange is done."""
    if rules.mode != PARTNERSHIP or rules.exchange_cards == 0:
        return NOBODY
    seat = dealer
    for _ in range(rules.seats):
        seat = left_of(rules, seat)
        if opens_exchange(rules, bids, seat):
            if passes < rules.exchange_cards:
                return seat
            if passes < 2 * rules.exchange_cards:
                return partner_of(rules, seat)
            passes -= 2 * rules.exchange_cards
    return NOBODY


def pass_card(
    rules: Options,
    seat: int,
    card: int,
    passes: int,
    hands: MutableSequence[int],
    passed: MutableSequence[int],
    received: MutableSequence[int],
) -> None:
    """Put the card down after ``passes`` others, and let the partners pick up what is due."""
    hands[seat] -= 1 << card
    passed[seat] += 1 << card
    if (passes + 1) % rules.exchange_cards:
        return
    partner = partner_of(rules, seat)
    passing_back = passed[partner] != 0
    if passing_back or not rules.exchange_blind:
        received[partner] = passed[seat]
        hands[partner] += passed[seat]
    if passing_back and rules.exchange_blind:
        received[seat] = passed[partner]
        hands[seat] += passed[partner]
