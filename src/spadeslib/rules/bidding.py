"""Which bids may be made. A number stands for itself, and a set of bids is a mask."""

from collections.abc import Sequence

from .bits import below, count
from .deck import TRUMPS
from .options import MIRROR, NO_LIMIT, SUICIDE, WHIZ, Options
from .seats import NOBODY, partner_of, side_of

NO_BID = -1
NIL = 0
MOST_TRICKS = 18
DOUBLE_NIL = 19
LOOK = 20

EITHER_NIL = 1 << NIL | 1 << DOUBLE_NIL
NUMBERS = below(DOUBLE_NIL) & ~EITHER_NIL


def is_nil(bid: int) -> bool:
    """Whether the bid is nil of either kind."""
    return bid in (NIL, DOUBLE_NIL)


def tricks_bid(bid: int) -> int:
    """What the bid adds to the contract."""
    return bid if NIL < bid < DOUBLE_NIL else 0


def contract_of(rules: Options, bids: Sequence[int], side: int) -> int:
    """The sum of the numbers that the side has bid."""
    return tricks_bid(bids[side]) + tricks_bid(partners_bid(rules, bids, side))


def partners_bid(rules: Options, bids: Sequence[int], seat: int) -> int:
    """The bid of the seat's partner, if it has one who has bid."""
    partner = partner_of(rules, seat)
    return NO_BID if partner == NOBODY else bids[partner]


def bidder_at(rules: Options, dealer: int, place: int) -> int:
    """The seat that bids after so many others."""
    seat = dealer + 1 + place
    return seat if seat < rules.seats else seat - rules.seats


def next_bidder(rules: Options, bids: Sequence[int], dealer: int) -> int:
    """Who is to bid; nobody when all have."""
    for place in range(rules.seats):
        seat = bidder_at(rules, dealer, place)
        if bids[seat] == NO_BID:
            return seat
    return NOBODY


def bids_by_spades(rules: Options) -> bool:
    """Whether a number bid must be the number of spades held."""
    return rules.bidding in (MIRROR, WHIZ)


def double_nil_on_offer(rules: Options, points: Sequence[int], side: int) -> bool:
    """Whether the side's cards are dealt face down."""
    if not (rules.nil and rules.double_nil) or bids_by_spades(rules):
        return False
    if rules.double_nil_deficit == 0:
        return True
    for other in range(rules.sides):
        if points[other] - points[side] >= rules.double_nil_deficit:
            return True
    return False


def dealt_face_down(rules: Options, points: Sequence[int]) -> int:
    """The seats that may bid double nil, as a mask."""
    seats = 0
    for seat in range(rules.seats):
        if double_nil_on_offer(rules, points, side_of(rules, seat)):
            seats |= 1 << seat
    return seats


def legal_calls(rules: Options, hand: int, partner_bid: int, face_down: bool) -> int:
    """What the seat on turn may do: look or bid double nil while face down, and otherwise bid."""
    if face_down:
        return 1 << LOOK | (1 << DOUBLE_NIL & bids_for_pair(rules, partner_bid))
    return bids_for_hand(rules, hand) & bids_for_pair(rules, partner_bid)


def any_bid(rules: Options) -> int:
    """Every number up to the hand size, and nil if it is on."""
    numbers = below(rules.hand_size + 1) & NUMBERS
    return numbers | 1 << NIL if rules.nil else numbers


def bids_for_hand(rules: Options, hand: int) -> int:
    """The bids open to a seat that has seen its cards, whatever its partner bids."""
    if not bids_by_spades(rules):
        return any_bid(rules)
    spades = 1 << count(hand & TRUMPS)
    return spades | 1 << NIL if rules.bidding == WHIZ else spades


def bids_for_pair(rules: Options, partner_bid: int) -> int:
    """The bids that keep a partnership within the rules, or leave the partner a way to."""
    if partner_bid != NO_BID:
        return _completing_pair(rules, partner_bid)
    if rules.bidding == SUICIDE:
        return EITHER_NIL | _completing_pair(rules, NIL)
    # The partner can always supply the minimum alone, but without nil must add at least 1.
    return _bids_between(0, _team_ceiling(rules) - (0 if rules.nil else 1))


def could_be_spade_counts(rules: Options, bids: Sequence[int]) -> bool:
    """Whether some deal gives these bids, where numbers must count spades."""
    unbid = count(rules.cards & TRUMPS)
    room = 0
    for seat in range(rules.seats):
        unbid -= tricks_bid(bids[seat])
        if bids[seat] == NIL and rules.bidding == WHIZ:
            room += rules.hand_size
    return not bids_by_spades(rules) or 0 <= unbid <= room


def _completing_pair(rules: Options, first_bid: int) -> int:
    tricks = tricks_bid(first_bid)
    bids = _bids_between(rules.min_team_bid - tricks, _team_ceiling(rules) - tricks)
    if rules.bidding == SUICIDE:
        bids &= ~EITHER_NIL if is_nil(first_bid) else EITHER_NIL
    return bids


def _team_ceiling(rules: Options) -> int:
    return 2 * MOST_TRICKS if rules.max_team_bid == NO_LIMIT else rules.max_team_bid


def _bids_between(least: int, most: int) -> int:
    """The bids that add from ``least`` to ``most`` tricks to a contract."""
    bids = below(min(most, MOST_TRICKS) + 1)
    return bids & ~below(least) if least > 0 else bids | EITHER_NIL
