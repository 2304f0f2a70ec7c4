"""How many tricks a hand is worth, and so which cards to keep in the two-handed draw."""

from ...rules.bidding import (
    DISCARD,
    KEEP,
    NO_BID,
    is_blind_number,
    is_nil,
    partners_bid,
    tricks_bid,
)
from ...rules.bits import above, count, has, highest, lowest
from ...rules.deck import SAME_SUIT, SIDE_SUITS, TRUMPS
from ...rules.exchange import qualifies
from ...rules.options import CUTTHROAT, INDIVIDUAL, TWO_HANDED, UNSEEN, IntRules
from ...rules.seats import NOBODY, partner_of
from ...rules.state import HandState
from . import weights as w
from .cards import average_length, clamp_probability, relative_rank, usual_bid

# How far an opponent's bid may pass the usual one and be believed, as a multiple of that.
_MOST_BELIEVED = 2


def expected_tricks(rules: IntRules, state: HandState) -> float:
    """Estimate the hand's tricks from honours, long trumps, ruffs and the bids so far."""
    if rules.mode == TWO_HANDED:
        return _two_handed_tricks(rules, state)
    tricks, trumps = _trump_tricks(rules, state), count(state.hand & TRUMPS)
    spare_trumps, shortness = trumps - tricks, 0.0
    for suit in SIDE_SUITS:
        usual, held = average_length(rules, state.unseen, suit), count(state.hand & suit)
        tricks += _side_honours(rules, state, suit, usual)
        if usual - held > w.SHORT_FROM:
            shortness += usual - held - w.SHORT_FROM
        elif held > usual_bid(rules) + 1:  # Long cards win only if this hand has the last trumps.
            control = trumps + 1 - usual_bid(rules)
            tricks += w.LONG_SIDE_A_TRUMP * (held - usual_bid(rules) - 1) * control
    tricks += min(shortness * w.RUFF, max(spare_trumps, 0.0) * w.RUFF_A_TRUMP)
    if rules.mode == CUTTHROAT:
        tricks = tricks * w.THREE_SEAT_SCALE + w.THREE_SEAT_TRICKS
    else:
        tricks += w.ALONE_TRICKS if rules.mode == INDIVIDUAL else w.BASE_TRICKS
    return tricks + _adjustment_for_bids(rules, state)


def _side_honours(rules: IntRules, state: HandState, suit: int, usual: float) -> float:  # noqa: ARG001
    """Tricks from a side suit's honours, discounted if they are unguarded or may be ruffed."""
    holding, tricks = state.hand & suit, 0.0
    for place in range(min(count(holding), 3)):
        card = highest(holding)
        higher = count(state.unseen & suit & above(card))
        if higher > 2:
            break
        worth = (w.SIDE_TOP, w.SIDE_SECOND, w.SIDE_THIRD)[higher]
        if count(holding) <= higher:
            worth *= w.BARE_HONOUR
        cards_to_spare = usual - (place + higher + 1)
        tricks += worth * clamp_probability(w.UNRUFFED + w.UNRUFFED_A_CARD * cards_to_spare)
        holding ^= 1 << card
    return tricks


def _trump_tricks(rules: IntRules, state: HandState) -> float:
    holding = state.hand & TRUMPS
    length = count(holding)
    extra = length - average_length(rules, state.unseen, TRUMPS) - w.LONG_FROM
    tricks = max(extra, 0.0) * w.LONG_TRUMP
    while holding:
        card = highest(holding)
        higher = count(state.unseen & TRUMPS & above(card))
        if higher > 3 or count(holding) <= higher:
            tricks += w.TRUMP_SMALL + w.TRUMP_SMALL_HEIGHT * relative_rank(state.unseen, card)
        else:
            tricks += (1.0, w.TRUMP_SECOND, w.TRUMP_THIRD, w.TRUMP_FOURTH)[higher]
        holding ^= 1 << card
    return min(tricks, float(length))


def _adjustment_for_bids(rules: IntRules, state: HandState) -> float:
    """Tricks to add for the other bids: fewer after high bids, and more after a nil."""
    partner = partner_of(rules, state.turn)
    tricks, total, bidders = 0.0, 0, 0
    for seat in range(rules.seats):
        bid = state.bids[seat]
        if is_nil(bid):
            tricks += w.BESIDE_NIL if seat == partner else w.AGAINST_NIL
            if seat == partner and qualifies(rules, bid):
                tricks += w.PER_CARD_RECEIVED * rules.exchange_cards
        elif shows_strength(rules, state, seat):
            weight = w.PER_PARTNERS_TRICK if seat == partner else w.PER_OPPONENTS_TRICK
            extra = tricks_bid(bid) - usual_bid(rules)
            if seat != partner and extra > _MOST_BELIEVED * usual_bid(rules):
                extra = 0  # So high a bid is likelier to be reckless than true.
            tricks -= weight * extra
            total, bidders = total + extra, bidders + 1
    if partner != NOBODY and bidders == rules.seats - 1:  # The last bidder knows what is left.
        tricks += w.LAST_BIDDERS_TRICKS - w.PER_TRICK_BID_BEFORE_LAST * total
    return tricks


def shows_strength(rules: IntRules, state: HandState, seat: int) -> bool:
    """Whether the seat has bid, and its side's contract is not a blind one."""
    bid = state.bids[seat]
    return bid != NO_BID and not is_blind_number(max(bid, partners_bid(rules, state.bids, seat)))


def choose_draw(rules: IntRules, state: HandState) -> int:
    """Keep a card that is worth more than the average of those that may come next."""
    average = _cards_tricks(rules, state.unseen, state.unseen) / count(state.unseen)
    return KEEP if _cards_tricks(rules, 1 << state.drawn, state.unseen) > average else DISCARD


def _two_handed_tricks(rules: IntRules, state: HandState) -> float:
    """Estimate the hand's tricks from its cards, the trumps that are out and the other bid."""
    tricks = w.TWO_SEAT_TRICKS + _cards_tricks(rules, state.hand, state.unseen)
    tricks -= w.TWO_SEAT_A_TRUMP_OUT * count(state.unseen & TRUMPS)
    unknown_discards = count(state.unseen) - 2 * rules.hand_size
    if rules.draw_discard == UNSEEN:
        tricks += w.TWO_SEAT_AN_UNSEEN_DISCARD * unknown_discards
    elif unknown_discards > 0:  # With no draw, the other seat chose nothing.
        tricks += w.TWO_SEAT_UNDRAWN
    bid = state.bids[1 - state.turn]
    if bid != NO_BID:
        tricks -= w.TWO_SEAT_PER_OPPONENTS_TRICK * (tricks_bid(bid) - usual_bid(rules))
    return tricks


def _cards_tricks(rules: IntRules, cards: int, unseen: int) -> float:  # noqa: ARG001
    """What the cards add to a hand. Each unseen card above one takes a share of its worth."""
    tricks = 0.0
    while cards:
        card = lowest(cards)
        is_trump = has(TRUMPS, card)
        height = w.TWO_SEAT_TRUMP_HEIGHT if is_trump else w.TWO_SEAT_SIDE_HEIGHT
        for _ in range(count(unseen & SAME_SUIT[card] & above(card))):
            height *= w.TWO_SEAT_HEIGHT_KEPT
        tricks += height + w.TWO_SEAT_TRUMP if is_trump else height
        cards &= cards - 1
    return tricks
