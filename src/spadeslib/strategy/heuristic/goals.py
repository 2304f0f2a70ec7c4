"""Decides whether the seat should take tricks, avoid them, or attack a nil."""

from ...rules.bidding import EITHER_NIL, NO_BID, contract_of, is_nil, partners_bid, tricks_bid
from ...rules.bits import above, count, has, highest
from ...rules.deck import SIDE_SUITS, TRUMPS
from ...rules.ending import limits_sets
from ...rules.options import ALWAYS, IGNORED, PARTNERSHIP, TO_CONTRACT, TOGETHER, IntRules
from ...rules.scoring import counted_tricks
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import HandState
from . import weights as w
from .cards import average_length, clamp, sure_trumps
from .endings import may_end_game, trick_gain
from .habits import IntStyle, is_far_ahead, own_bag_worth
from .stakes import is_near_end, is_on_last_set

# With more tricks left than this, a contract that is short is played for whatever the score.
LAST_TRICKS = 3
# With more left than this, the hand can end in too many ways to be worth scoring them.
_FORESEEN_TRICKS = 6


def nil_bidders(rules: IntRules, state: HandState) -> int:
    """The seats that have bid nil, as a mask."""
    # The first two seats and the last two are all of them, which saves a loop.
    bids, last = state.bids, rules.seats - 1
    if bids[0] == NO_BID:  # The hand bids itself.
        return 0
    nils = (EITHER_NIL >> bids[0] & 1) | (EITHER_NIL >> bids[1] & 1) << 1
    nils |= (EITHER_NIL >> bids[last - 1] & 1) << last - 1
    return nils | (EITHER_NIL >> bids[last] & 1) << last


def standing_nils(rules: IntRules, state: HandState) -> int:
    """The seats that have bid nil and may still make it, as a mask."""
    nils = left = nil_bidders(rules, state)
    while left:
        seat = highest(left)
        left ^= 1 << seat
        if state.tricks_won[seat]:
            nils &= ~(1 << seat | (1 << (seat ^ 2) if _shares_nil(rules, state, seat) else 0))
    return nils


def _shares_nil(rules: IntRules, state: HandState, seat: int) -> bool:
    """Whether a nil of this seat's is won or lost with its partner's."""
    return rules.partner_nils == TOGETHER and is_nil(partners_bid(rules, state.bids, seat))


def attacks_nil(rules: IntRules, state: HandState, bidder: int) -> bool:
    """Whether to go after an opponent's nil: always, unless that may lose the game."""
    side = side_of(rules, state.turn)
    needed = tricks_needed(rules, state, side)
    if needed > 0 and is_on_last_set(rules, state, side):
        return needed <= sure_trumps(state)
    if state.winner == bidder and state.played == rules.seats - 1 and may_end_game(rules, state):
        return trick_gain(rules, state, _later_share(rules, state, needed), bidder) <= 0.0
    return True


def tricks_needed(rules: IntRules, state: HandState, seat: int) -> int:
    """How many more tricks the seat's side needs. A side's number is also one of its seats."""
    needed = _shortfall(rules, state, seat)
    return needed + _shortfall(rules, state, seat ^ 2) if rules.mode == PARTNERSHIP else needed


def _shortfall(rules: IntRules, state: HandState, seat: int) -> int:
    bid, won = state.bids[seat], state.tricks_won[seat]
    return -counted_tricks(rules, 0, won) if has(EITHER_NIL, bid) else tricks_bid(bid) - won


def wants_tricks(rules: IntRules, state: HandState, style: IntStyle) -> bool:
    """Whether tricks are needed for the contract, may set an opponent, or cost nothing."""
    if state.bids[state.turn] == NO_BID:  # The hand bids itself.
        return True
    needed, left = tricks_needed(rules, state, state.turn), state.tricks_left
    if has(EITHER_NIL, state.bids[state.turn]) and rules.failed_nil_tricks != TO_CONTRACT:
        if needed > 0:
            return False  # They would be taken from the partner, and not count.
        if rules.failed_nil_tricks == IGNORED or _shares_nil(rules, state, state.turn):
            return True
    is_short = _is_short(rules, state, needed)
    if is_short and left > LAST_TRICKS:
        return True
    if left <= _FORESEEN_TRICKS and may_end_game(rules, state):
        gain = trick_gain(rules, state, _later_share(rules, state, needed), NOBODY)
        if gain != 0.0:
            return gain > 0.0
    return is_short or _wants_overtricks(rules, state, style, needed, left)


def has_enough_after(rules: IntRules, state: HandState, style: IntStyle) -> bool:
    """Whether the side will want no more tricks, once it has this one."""
    if state.bids[state.turn] == NO_BID:
        return False
    needed = tricks_needed(rules, state, state.turn) - 1
    if needed > 0 or is_near_end(rules, state) or standing_nils(rules, state):
        return False
    return not _wants_overtricks(rules, state, style, needed, state.tricks_left - 1)


def _is_short(rules: IntRules, state: HandState, needed: int) -> bool:
    """Whether the contract can be made, and needs more than the seat will take without trying."""
    if not 0 < needed <= state.tricks_left:
        return False
    if needed > count(state.hand & TRUMPS):
        return True
    return needed + w.SURE_MARGIN > _likely_tricks(rules, state)


def _wants_overtricks(
    rules: IntRules, state: HandState, style: IntStyle, needed: int, left: int
) -> bool:
    """Whether they cost nothing, or may set an opponent."""
    bag = own_bag_worth(rules, state, style)
    if bag >= 0.0 or _game_is_at_stake(rules, state):
        return True
    wanted = opponents_need(rules, state, left)
    if not wanted or is_far_ahead(rules, state):
        return False
    reach = w.SET_REACH if rules.mode == PARTNERSHIP else w.SET_REACH_ALONE
    reach += w.SET_REACH_A_TRICK_LEFT * left + w.SET_REACH_A_TRICK_OWED * wanted
    reach += w.SET_REACH_A_WINNER * (_likely_tricks(rules, state) - max(needed, 0))
    reach += w.SET_REACH_A_BAG_POINT * max(bag, -20.0)
    partner = partner_of(rules, state.turn)
    if partner != NOBODY:
        reach += w.SET_REACH_A_PARTNERS_TRICK * max(_shortfall(rules, state, partner), 0)
    return left - wanted - max(needed, 0) < reach


def opponents_need(rules: IntRules, state: HandState, left: int) -> int:
    """The tricks that the other sides need, for contracts that can still be made."""
    if rules.sides == 2:
        theirs = tricks_needed(rules, state, state.turn ^ 1)
        return theirs if 0 < theirs <= left else 0
    wanted = 0
    for other in range(rules.sides):
        if other != side_of(rules, state.turn):
            theirs = tricks_needed(rules, state, other)
            wanted += theirs if 0 < theirs <= left else 0
    return wanted


def _likely_tricks(rules: IntRules, state: HandState) -> float:
    """What the seat will take without trying: top trumps, long ones and side winners."""
    sure = sure_trumps(state)
    trumps = count(state.hand & TRUMPS)
    longer = clamp(trumps - average_length(rules, state.unseen, TRUMPS), 0.0, float(trumps - sure))
    masters = 0
    for suit in SIDE_SUITS:
        masters |= suit & above(highest(state.unseen & suit))
    tricks = sure + w.LIKELY_A_LONG_TRUMP * longer + w.LIKELY_A_TRUMP * (trumps - sure)
    return tricks + w.LIKELY_A_MASTER * count(state.hand & masters)


def _later_share(rules: IntRules, state: HandState, needed: int) -> float:
    """About how many of the tricks after this one the side will take."""
    left = state.tricks_left
    spare = left - max(needed, 0) - opponents_need(rules, state, left)
    share = max(needed, 0) + spare / rules.sides + w.LATER_SHARE
    share += w.LATER_SHARE_A_WINNER * (_likely_tricks(rules, state) - w.USUAL_WINNERS * left)
    return min(max(share, sure_trumps(state) - 1.0, 0.0), left - 1.0)


def _game_is_at_stake(rules: IntRules, state: HandState) -> bool:
    """Whether a trick may decide the game: by any side's last set, or by a Boston."""
    if not limits_sets(rules) and rules.boston_wins != ALWAYS:
        return False
    played = rules.hand_size - state.tricks_left
    for side in range(rules.sides):
        needed = tricks_needed(rules, state, side)
        if is_on_last_set(rules, state, side) and 0 < needed <= state.tricks_left:
            return True
        taken = contract_of(rules, state.bids, side) - needed
        if rules.boston_wins == ALWAYS and taken == played > 0:
            return True
    return False
