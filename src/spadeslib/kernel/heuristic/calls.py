"""Looking and bidding."""

from ..bidding import DOUBLE_NIL, LOOK, NIL, is_nil, partners_bid
from ..bits import above, below, count, has, highest, lowest
from ..deck import SPADES, TRUMPS, suit_cards
from ..options import Options
from ..sight import Sight


def choose_call(rules: Options, sight: Sight) -> int:
    """Look, then bid nil on a safe hand, or else the legal number nearest the hand's worth."""
    if has(sight.legal, LOOK):
        return LOOK
    numbers = sight.legal & below(DOUBLE_NIL) & ~(1 << NIL)
    covered = not is_nil(partners_bid(rules, sight.bids, sight.seat))
    if has(sight.legal, NIL) and (not numbers or (covered and is_safe_nil(rules, sight.hand))):
        return NIL
    return min(max(expected_tricks(rules, sight.hand), lowest(numbers)), highest(numbers))


def expected_tricks(rules: Options, hand: int) -> int:
    """Guarded honours, and long trumps."""
    tricks = max(count(hand & TRUMPS) - count(rules.cards & TRUMPS) // rules.seats, 0)
    for suit in range(SPADES + 1):
        holding = hand & suit_cards(suit)
        honours = rules.cards & suit_cards(suit)
        for guards in range(3 if suit == SPADES else 2):
            if has(holding, highest(honours)) and count(holding) > guards:
                tricks += 1
            honours -= 1 << highest(honours)
    return tricks


def is_safe_nil(rules: Options, hand: int) -> bool:
    """Whether trumps are few and each suit's lowest cards are low."""
    for suit in range(SPADES + 1):
        holding = hand & suit_cards(suit)
        for higher_needed in (7, 5, 3):
            others = rules.cards & suit_cards(suit) & above(lowest(holding))
            if holding and count(others) < higher_needed:
                return False
            holding &= holding - 1
    return count(hand & TRUMPS) <= 3
