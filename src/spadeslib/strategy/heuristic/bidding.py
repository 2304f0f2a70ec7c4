"""Looking and bidding: each bid is weighed by the points that it can expect."""

from ...rules import bidding
from ...rules.bidding import (
    DOUBLE_NIL,
    LOOK,
    MISDEAL,
    NIL,
    NO_BID,
    ZERO,
    is_nil,
    partners_bid,
    tricks_bid,
)
from ...rules.bits import has, highest, lowest
from ...rules.options import PARTNERSHIP, SUICIDE, TOGETHER, TWO_HANDED, Options
from ...rules.scoring import made_value, nil_stake
from ...rules.seats import partner_of, side_of
from ...rules.state import HandState
from . import weights as w
from .blind import blind_number_or_look
from .cards import usual_bid
from .nil_risk import has_cover, nil_chance
from .stakes import bag_worth, chance_to_make, contract_worth, expected_rival_points
from .trick_count import expected_tricks, shows_strength

# How often this bot makes a double nil: by the cards exchanged, and with nobody to cover it.
_DOUBLE_NIL_CHANCE = (0.24, 0.6, 0.82, 0.93, 0.97, 0.99, 0.99)
_LONE_DOUBLE_NIL_CHANCE = 0.04
_FAR_BEHIND, _TOO_FAR_TO_CATCH = 200, 50
# How often a nil that this bot chooses is made, and the least chance that beats a new deal.
_USUAL_NIL_CHANCE, _NIL_WORTH_KEEPING = 0.75, 0.6


def choose_call(rules: Options, state: HandState) -> int:
    """The look, bid or misdeal that is worth most."""
    if state.legal & (state.legal - 1) == 0:
        return highest(state.legal)
    rivals = expected_rival_points(rules, state)
    bag = bag_worth(rules, state, side_of(rules, state.turn))
    if has(state.legal, LOOK):
        if has(state.legal, DOUBLE_NIL) and _double_nil_pays(rules, state, rivals, bag):
            return DOUBLE_NIL
        may_bid_blind = state.legal & bidding.BLIND_NUMBERS
        return blind_number_or_look(rules, state, rivals, bag) if may_bid_blind else LOOK
    tricks = expected_tricks(rules, state)
    bid = _best_bid(rules, state, tricks, rivals, bag)
    return MISDEAL if has(state.legal, MISDEAL) and _is_poor(rules, state, bid, tricks) else bid


def _best_bid(rules: Options, state: HandState, tricks: float, rivals: float, bag: float) -> int:
    choice, most = lowest(state.legal), -1e18
    if has(state.legal, NIL):
        most = _nil_worth(rules, state, NIL, nil_chance(rules, state), rivals, bag)
        most += _nil_bias(rules, state)
    if has(state.legal, ZERO):
        worth = _bid_worth(rules, state, ZERO, tricks, 0.0, rivals, bag)
        if worth > most:
            choice, most = ZERO, worth
    numbers = state.legal & bidding.NUMBERS
    while numbers:
        bid = lowest(numbers)
        worth = _bid_worth(rules, state, bid, tricks, 0.0, rivals, bag)
        if worth > most:
            choice, most = bid, worth
        # Beyond this a bid cannot be made, and the higher it is the more it loses.
        numbers = 0 if bid > tricks + 2.0 else numbers & (numbers - 1)
    return choice


def _is_poor(rules: Options, state: HandState, bid: int, tricks: float) -> bool:
    """Whether the side has neither a good nil nor its share of the tricks."""
    if bid == NIL and nil_chance(rules, state) > _NIL_WORTH_KEEPING:
        return False
    if rules.mode == PARTNERSHIP:
        partner = partner_of(rules, state.turn)
        is_known = shows_strength(rules, state, partner)
        tricks += tricks_bid(state.bids[partner]) if is_known else usual_bid(rules)
    return tricks < rules.hand_size / rules.sides


def _nil_bias(rules: Options, state: HandState) -> float:
    """Points to add to a nil's worth for its effect on the opponents, or on a partner's nil."""
    if rules.mode != PARTNERSHIP:
        return w.NIL_BIAS_ALONE
    if has_cover(rules, state):
        return w.NIL_BIAS * min(rules.nil_value, 100) / 100
    return -0.5 * nil_stake(rules, partners_bid(rules, state.bids, state.turn))


def _double_nil_pays(rules: Options, state: HandState, rivals: float, bag: float) -> bool:
    # With a large exchange it would pay on every hand. Like a club player, this bot keeps it for
    # when it is far behind or about to lose, unless the rules have a deficit of their own.
    ours = state.standings.points[side_of(rules, state.turn)]
    usual = usual_bid(rules)
    behind = rivals - ours - made_value(rules, usual * rules.seats // rules.sides)
    is_pressed = behind >= _FAR_BEHIND or (behind >= _TOO_FAR_TO_CATCH and rivals >= rules.target)
    if not (is_pressed or rules.double_nil_deficit):
        return False
    covered = has_cover(rules, state)
    chance = _DOUBLE_NIL_CHANCE[rules.exchange_cards] if covered else _LONE_DOUBLE_NIL_CHANCE
    after_looking = _bid_worth(rules, state, usual, usual + 0.5, 0.0, rivals, bag)
    return _nil_worth(rules, state, DOUBLE_NIL, chance, rivals, bag) > after_looking


def _nil_worth(
    rules: Options, state: HandState, bid: int, chance: float, rivals: float, bag: float
) -> float:
    stake = float(nil_stake(rules, bid))
    won, lost = stake, -stake
    partner_bid = partners_bid(rules, state.bids, state.turn)
    if rules.partner_nils == TOGETHER and is_nil(partner_bid):
        # Both are won or both lost, and ``_bid_worth`` adds half of the partner's stake.
        chance *= _USUAL_NIL_CHANCE
        won += 0.5 * nil_stake(rules, partner_bid)
        lost -= 1.5 * nil_stake(rules, partner_bid)
    made = _bid_worth(rules, state, NIL, 0.0, won, rivals, bag)
    failed = _bid_worth(rules, state, NIL, 0.0, lost, rivals, bag)
    return chance * made + (1.0 - chance) * failed


def _bid_worth(
    rules: Options,
    state: HandState,
    bid: int,
    tricks: float,
    nils: float,
    rivals: float,
    bag: float,
) -> float:
    """What the side can expect of its contract and ``nils``, if this seat has ``tricks``."""
    partner_bid = partners_bid(rules, state.bids, state.turn)
    contract = tricks_bid(bid)
    spread = w.TWO_SEAT_SPREAD if rules.mode == TWO_HANDED else w.SPREAD_ALONE
    if rules.bidding == SUICIDE and partner_bid == NO_BID and bid != NIL:
        nils += rules.nil_value * (2.0 * w.FORCED_NIL_CHANCE - 1.0)
    elif is_nil(partner_bid):
        nils += 0.5 * nil_stake(rules, partner_bid)
    elif rules.mode == PARTNERSHIP:
        has_bid = partner_bid != NO_BID
        partners = tricks_bid(partner_bid) if has_bid else usual_bid(rules)
        contract, spread = contract + partners, w.SPREAD
        tricks += partners + (w.PARTNERS_MARGIN if has_bid else w.UNBID_PARTNERS_MARGIN)

    chance = chance_to_make(rules, contract, tricks, spread)
    bags = w.USUAL_BAGS + max(tricks - contract, 0.0) * (w.COSTLY_BAGS if bag < 0.0 else 1.0)
    return contract_worth(rules, state, contract, False, chance, nils, rivals, bag * bags)
