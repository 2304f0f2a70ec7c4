"""What the seat is playing for."""

from ..bidding import is_nil
from ..bits import above, count, highest
from ..deck import SPADES, TRUMPS, suit_cards
from ..options import IGNORED, PARTNERSHIP, TO_CONTRACT, Options
from ..scoring import counted_tricks
from ..seats import NOBODY, partner_of, side_of
from ..sight import Sight
from . import weights as w
from .cards import sure_trumps, usual_length
from .stakes import bag_worth


def nil_stands(sight: Sight, seat: int) -> bool:
    """Whether the seat has bid nil and taken no trick."""
    return seat != NOBODY and is_nil(sight.bids[seat]) and sight.tricks_won[seat] == 0


def nil_to_attack(rules: Options, sight: Sight) -> int:
    """An opponent whose nil stands, if the seat's own contract leaves room to go after it."""
    side = side_of(rules, sight.seat)
    for seat in range(rules.seats):
        if nil_stands(sight, seat) and side_of(rules, seat) != side:
            needed = tricks_needed(rules, sight, side) - sure_trumps(sight)
            # A seat that plays alone shares the gain with the others, and risks its own contract.
            slack = 0.0 if rules.mode == PARTNERSHIP else w.ATTACK_SLACK_ALONE
            if needed <= 0 or count(sight.hand) - needed > slack:
                return seat
    return NOBODY


def tricks_needed(rules: Options, sight: Sight, side: int) -> int:
    """How many more tricks the side's contract takes."""
    partner = partner_of(rules, side)
    return _shortfall(rules, sight, side) + (
        0 if partner == NOBODY else _shortfall(rules, sight, partner)
    )


def _likely_tricks(rules: Options, sight: Sight) -> float:
    """What the seat will take without trying: top trumps, long ones and side winners."""
    sure = sure_trumps(sight)
    trumps = count(sight.hand & TRUMPS)
    longer = max(trumps - usual_length(rules, sight.unseen, TRUMPS), 0.0)
    tricks = sure + w.LIKELY_A_LONG_TRUMP * min(longer, trumps - sure)
    for suit in range(SPADES):
        masters = suit_cards(suit) & above(highest(sight.unseen & suit_cards(suit)))
        tricks += w.LIKELY_A_MASTER * min(count(sight.hand & masters), 2)
    return tricks


def _shortfall(rules: Options, sight: Sight, seat: int) -> int:
    bid, won = sight.bids[seat], sight.tricks_won[seat]
    return -counted_tricks(rules, 0, won) if is_nil(bid) else bid - won


def wants_tricks(rules: Options, sight: Sight) -> bool:
    """Whether tricks are needed for the contract, may set an opponent, or cost nothing."""
    side = side_of(rules, sight.seat)
    left = count(sight.hand)
    needed = tricks_needed(rules, sight, side)
    if is_nil(sight.bids[sight.seat]) and rules.failed_nil_tricks != TO_CONTRACT:
        if needed > 0:
            return False  # They would be taken from the partner, and not count.
        if rules.failed_nil_tricks == IGNORED:
            return True
    likely = _likely_tricks(rules, sight)
    if 0 < needed <= left and needed + w.SURE_MARGIN > likely:
        return True
    if bag_worth(rules, sight, side) >= 0.0:
        return True

    wanted = 0
    for other in range(rules.sides):
        theirs = tricks_needed(rules, sight, other)
        if other != side and 0 < theirs <= left:
            wanted += theirs
    reach = w.SET_REACH if rules.mode == PARTNERSHIP else w.SET_REACH_ALONE
    reach += w.SET_REACH_A_TRICK_LEFT * left
    reach += w.SET_REACH_A_WINNER * (likely - max(needed, 0)) + w.SET_REACH_A_TRICK_OWED * wanted
    return wanted > 0 and left - wanted - max(needed, 0) < reach
