"""Which bids may be made, and in what order.

A call is a move other than a card. A bid of n is the number n, and a set of calls is a mask.
"""

from collections.abc import Sequence

from .bits import below, count, has
from .deck import ABOVE_TEN, TRUMPS
from .options import (
    BARRED,
    BY_SIDE,
    FREE,
    MIRROR,
    NO_LIMIT,
    NO_MISDEAL,
    PARTNERSHIP,
    SUICIDE,
    TWO_HANDED,
    WHIZ,
    WITHOUT_SPADES_OR_FACES,
    IntRules,
)
from .seats import NOBODY, partner_of, side_of

NO_BID = -1
NIL = 0
MOST_TRICKS = 18
DOUBLE_NIL = 19
LOOK = 20
ZERO = 21  # Blind n is ZERO + n.
MISDEAL, KEEP, DISCARD = 40, 41, 42

EITHER_NIL = 1 << NIL | 1 << DOUBLE_NIL
NUMBERS = below(DOUBLE_NIL) & ~EITHER_NIL
BLIND_NUMBERS = NUMBERS << ZERO

_NO_TRICKS = EITHER_NIL | 1 << ZERO
_NILS, _BY_SPADES = (NIL, DOUBLE_NIL), (MIRROR, WHIZ)
# The steps from the dealer to each bidder, when partners bid one after the other.
_BY_SIDE = (1, 3, 2, 0)


def is_nil(bid: int) -> bool:
    """Whether the bid is nil of either kind."""
    return bid in _NILS


def is_blind_number(bid: int) -> bool:
    """Whether the bid is a number that was bid unseen."""
    return bid > ZERO


def tricks_bid(bid: int) -> int:
    """What the bid adds to the contract."""
    return bid if NIL < bid < DOUBLE_NIL else bid - ZERO if bid > ZERO else 0


def contract_of(rules: IntRules, bids: Sequence[int], side: int) -> int:
    """The sum of the numbers that the side has bid."""
    return tricks_bid(bids[side]) + tricks_bid(partners_bid(rules, bids, side))


def partners_bid(rules: IntRules, bids: Sequence[int], seat: int) -> int:
    """The bid of the seat's partner, if it has one who has bid."""
    partner = partner_of(rules, seat)
    return NO_BID if partner == NOBODY else bids[partner]


def bidder_at(rules: IntRules, dealer: int, place: int) -> int:
    """The seat that bids after so many others."""
    by_side = rules.bid_order == BY_SIDE and rules.mode == PARTNERSHIP
    seat = dealer + (_BY_SIDE[place] if by_side else place + 1)
    return seat if seat < rules.seats else seat - rules.seats


def next_bidder(rules: IntRules, bids: Sequence[int], dealer: int) -> int:
    """Who is to bid; nobody when all have."""
    made = 0
    for seat in range(rules.seats):
        made += bids[seat] != NO_BID
    return bidder_at(rules, dealer, made) if made < rules.seats else NOBODY


def bids_by_spades(rules: IntRules) -> bool:
    """Whether a number bid must be the number of spades held."""
    return rules.bidding in _BY_SPADES


def double_nil_on_offer(rules: IntRules, points: Sequence[int], side: int) -> bool:
    """Whether the side may bid double nil on this hand."""
    is_allowed = rules.nil and rules.double_nil and not bids_by_spades(rules)
    return is_allowed and _may_bid_unseen(rules, points, side, rules.double_nil_deficit)


def blind_number_on_offer(rules: IntRules, points: Sequence[int], side: int) -> bool:
    """Whether the side may bid a blind number on this hand."""
    is_allowed = rules.blind_bid_min != NO_LIMIT and rules.bidding == FREE
    return is_allowed and _may_bid_unseen(rules, points, side, rules.blind_bid_deficit)


def unseen_bids(rules: IntRules, points: Sequence[int], side: int) -> int:
    """The bids on offer to a side that has not seen its cards, whatever the partner bids."""
    bids = 1 << DOUBLE_NIL if double_nil_on_offer(rules, points, side) else 0
    if blind_number_on_offer(rules, points, side):
        least, most = max(rules.blind_bid_min, rules.min_team_bid), _team_ceiling(rules)
        bids |= (_bids_between(least, min(most, rules.hand_size)) & NUMBERS) << ZERO
    return bids


def possible_unseen_bids(rules: IntRules) -> int:
    """The unseen bids that the rules have at all: those on offer to a side that is far behind."""
    return unseen_bids(rules, (-max(rules.double_nil_deficit, rules.blind_bid_deficit), 0, 0, 0), 0)


def dealt_face_down(rules: IntRules, points: Sequence[int]) -> int:
    """The seats whose sides are offered double nil or a blind number, as a mask."""
    seats = 0
    for side in range(rules.sides):
        if double_nil_on_offer(rules, points, side) or blind_number_on_offer(rules, points, side):
            for seat in range(side, rules.seats, rules.sides):
                seats |= 1 << seat
    return seats


def legal_calls(
    rules: IntRules,
    points: Sequence[int],
    bids: Sequence[int],
    face_down: int,
    seat: int,
    hand: int,
) -> int:
    """What the seat on turn may do: look or bid unseen while face down, and otherwise bid."""
    partner_bid = partners_bid(rules, bids, seat)
    if face_down and has(face_down, seat):
        partner = partner_of(rules, seat)
        offered = unseen_bids(rules, points, side_of(rules, seat))
        if partner != NOBODY and not has(face_down, partner):
            offered &= ~BLIND_NUMBERS
        calls = 1 << LOOK | offered & bids_for_pair(rules, partner_bid)
    else:
        calls = _seen_bids(rules, partner_bid, hand)
        calls |= 1 << MISDEAL if may_call_misdeal(rules, hand) else 0
    return calls & ~barred_bids(rules, bids, seat, hand)


def barred_bids(rules: IntRules, bids: Sequence[int], seat: int, hand: int) -> int:
    """The bids with which the seat would make an exact total, if it is last and has any other.

    Where a seat may be face down, the hand makes no difference, so this gives nothing away.
    """
    if rules.exact_total != BARRED:
        return 0
    short = rules.hand_size
    for other in range(rules.seats):
        if other != seat:
            if bids[other] == NO_BID:
                return 0
            short -= tricks_bid(bids[other])
    exact = 0 if short < 0 else _NO_TRICKS if short == 0 else (1 | 1 << ZERO) << short
    return exact if _seen_bids(rules, partners_bid(rules, bids, seat), hand) & ~exact else 0


def throwing_bids(rules: IntRules, bids: Sequence[int], seat: int) -> int:
    """The bids with which the seat would have the hand thrown in, if it is last."""
    if rules.min_table_bid == NO_LIMIT:
        return 0
    short = rules.min_table_bid
    for other in range(rules.seats):
        if other != seat:
            if bids[other] == NO_BID or is_nil(bids[other]) or is_blind_number(bids[other]):
                return 0
            short -= tricks_bid(bids[other])
    return below(short) & NUMBERS | 1 << ZERO if short > 0 else 0


def is_thrown_in(rules: IntRules, bids: Sequence[int]) -> bool:
    """Whether all have bid, and the hand is scored without play."""
    if rules.min_table_bid == NO_LIMIT or bids[0] == NO_BID:
        return False
    return has(throwing_bids(rules, bids, 0), bids[0])


def may_call_misdeal(rules: IntRules, hand: int) -> bool:
    """Whether a hand is poor enough to ask for a new deal."""
    if rules.misdeal == NO_MISDEAL or rules.mode == TWO_HANDED:
        return False
    return not hand & TRUMPS or (rules.misdeal == WITHOUT_SPADES_OR_FACES and not hand & ABOVE_TEN)


def any_bid(rules: IntRules) -> int:
    """Every number up to the hand size, with nil and zero if the rules have them."""
    bids = (2 << rules.hand_size) - 2
    if rules.zero_bid and not bids_by_spades(rules):
        bids |= 1 << ZERO
    return bids | 1 << NIL if rules.nil else bids


def bids_for_pair(rules: IntRules, partner_bid: int) -> int:
    """The bids that keep a partnership within the rules, or leave the partner a way to."""
    if is_blind_number(partner_bid):
        return 1 << ZERO
    if partner_bid != NO_BID:
        return _completing_pair(rules, partner_bid)
    if rules.bidding == SUICIDE:
        return EITHER_NIL | _completing_pair(rules, NIL)
    # The partner can always supply the minimum alone, but may have to add at least 1.
    least_added = 0 if rules.nil or rules.zero_bid else 1
    return _bids_between(0, _team_ceiling(rules) - least_added) | BLIND_NUMBERS


def could_be_spade_counts(rules: IntRules, bids: Sequence[int]) -> bool:
    """Whether some deal gives these bids, where numbers must count spades."""
    unbid = count(rules.cards & TRUMPS)
    room = 0
    for seat in range(rules.seats):
        unbid -= tricks_bid(bids[seat])
        if bids[seat] == NIL and rules.bidding == WHIZ:
            room += rules.hand_size
    return not bids_by_spades(rules) or 0 <= unbid <= room


def _seen_bids(rules: IntRules, partner_bid: int, hand: int) -> int:
    """The bids open to a seat that has seen its cards."""
    bids = bids_for_pair(rules, partner_bid)
    if is_blind_number(partner_bid):
        return bids
    if not bids_by_spades(rules):
        return bids & any_bid(rules)
    spades = 1 << count(hand & TRUMPS)
    return bids & (spades | 1 << NIL if rules.bidding == WHIZ else spades)


def _may_bid_unseen(rules: IntRules, points: Sequence[int], side: int, deficit: int) -> bool:
    """Whether the side trails by the deficit. Two-handed players see their cards as they draw."""
    if rules.mode == TWO_HANDED:
        return False
    for other in range(rules.sides):  # With no deficit, the side's own points meet it.
        if points[other] - points[side] >= deficit:
            return True
    return False


def _completing_pair(rules: IntRules, first_bid: int) -> int:
    tricks = tricks_bid(first_bid)
    bids = _bids_between(rules.min_team_bid - tricks, _team_ceiling(rules) - tricks)
    if rules.bidding == SUICIDE:
        bids &= ~EITHER_NIL if is_nil(first_bid) else EITHER_NIL
    return bids


def _team_ceiling(rules: IntRules) -> int:
    return 2 * MOST_TRICKS if rules.max_team_bid == NO_LIMIT else rules.max_team_bid


def _bids_between(least: int, most: int) -> int:
    """The bids that add from ``least`` to ``most`` tricks to a contract."""
    bids = (2 << (most if most < MOST_TRICKS else MOST_TRICKS)) - 1
    return bids >> least << least if least > 0 else bids | _NO_TRICKS
