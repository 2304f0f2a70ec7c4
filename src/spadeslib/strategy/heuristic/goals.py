"""Decides whether the seat should take tricks, avoid them, or attack a nil."""

from ...rules.bidding import NO_BID, contract_of, is_nil, partners_bid, tricks_bid
from ...rules.bits import above, count, highest
from ...rules.deck import SPADES, TRUMPS, suit_cards
from ...rules.options import ALWAYS, IGNORED, NO_LIMIT, PARTNERSHIP, TO_CONTRACT, TOGETHER, Options
from ...rules.scoring import counted_tricks
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import HandState
from . import weights as w
from .cards import average_length, sure_trumps
from .stakes import bag_worth, is_on_last_set


def nil_stands(rules: Options, state: HandState, seat: int) -> bool:
    """Whether the seat has bid nil, and may still make it."""
    if seat == NOBODY or not is_nil(state.bids[seat]) or state.tricks_won[seat]:
        return False
    return not (_shares_nil(rules, state, seat) and state.tricks_won[partner_of(rules, seat)])


def _shares_nil(rules: Options, state: HandState, seat: int) -> bool:
    """Whether a nil of this seat's is won or lost with its partner's."""
    return rules.partner_nils == TOGETHER and is_nil(partners_bid(rules, state.bids, seat))


def nil_to_attack(rules: Options, state: HandState) -> int:
    """An opponent whose nil stands, if the seat's own contract leaves room to go after it."""
    side = side_of(rules, state.turn)
    for seat in range(rules.seats):
        if nil_stands(rules, state, seat) and side_of(rules, seat) != side:
            needed = tricks_needed(rules, state, side) - sure_trumps(state)
            # A seat that plays alone shares the gain with the others, and risks its own contract.
            slack = 0.0 if rules.mode == PARTNERSHIP else w.ATTACK_SLACK_ALONE
            has_room = count(state.hand) - needed > slack and not is_on_last_set(rules, state, side)
            if needed <= 0 or has_room:
                return seat
    return NOBODY


def tricks_needed(rules: Options, state: HandState, side: int) -> int:
    """How many more tricks the side's contract takes."""
    partner = partner_of(rules, side)
    return _shortfall(rules, state, side) + (
        0 if partner == NOBODY else _shortfall(rules, state, partner)
    )


def _likely_tricks(rules: Options, state: HandState) -> float:
    """What the seat will take without trying: top trumps, long ones and side winners."""
    sure = sure_trumps(state)
    trumps = count(state.hand & TRUMPS)
    longer = max(trumps - average_length(rules, state.unseen, TRUMPS), 0.0)
    tricks = sure + w.LIKELY_A_LONG_TRUMP * min(longer, trumps - sure)
    for suit in range(SPADES):
        masters = suit_cards(suit) & above(highest(state.unseen & suit_cards(suit)))
        tricks += w.LIKELY_A_MASTER * min(count(state.hand & masters), 2)
    return tricks


def _shortfall(rules: Options, state: HandState, seat: int) -> int:
    bid, won = state.bids[seat], state.tricks_won[seat]
    return -counted_tricks(rules, 0, won) if is_nil(bid) else tricks_bid(bid) - won


def _game_is_at_stake(rules: Options, state: HandState) -> bool:
    """Whether a trick may decide the game: by any side's last set, or by a Boston."""
    if rules.sets_to_lose == NO_LIMIT and rules.boston_wins != ALWAYS:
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


def wants_tricks(rules: Options, state: HandState) -> bool:
    """Whether tricks are needed for the contract, may set an opponent, or cost nothing."""
    if state.bids[state.turn] == NO_BID:  # The hand bids itself.
        return True
    side = side_of(rules, state.turn)
    left = count(state.hand)
    needed = tricks_needed(rules, state, side)
    if is_nil(state.bids[state.turn]) and rules.failed_nil_tricks != TO_CONTRACT:
        if needed > 0:
            return False  # They would be taken from the partner, and not count.
        if rules.failed_nil_tricks == IGNORED or _shares_nil(rules, state, state.turn):
            return True
    likely = _likely_tricks(rules, state)
    if 0 < needed <= left and needed + w.SURE_MARGIN > likely:
        return True
    if bag_worth(rules, state, side) >= 0.0 or _game_is_at_stake(rules, state):
        return True

    wanted = 0
    for other in range(rules.sides):
        theirs = tricks_needed(rules, state, other)
        if other != side and 0 < theirs <= left:
            wanted += theirs
    reach = w.SET_REACH if rules.mode == PARTNERSHIP else w.SET_REACH_ALONE
    reach += w.SET_REACH_A_TRICK_LEFT * left
    reach += w.SET_REACH_A_WINNER * (likely - max(needed, 0)) + w.SET_REACH_A_TRICK_OWED * wanted
    return wanted > 0 and left - wanted - max(needed, 0) < reach
