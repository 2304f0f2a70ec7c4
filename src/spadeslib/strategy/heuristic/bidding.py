"""Looking and bidding: each bid is weighed by the points that it can expect."""

from ...rules import bidding
from ...rules.bidding import DOUBLE_NIL, LOOK, NIL, NO_BID, is_nil, partners_bid, tricks_bid
from ...rules.bits import has, highest, lowest
from ...rules.options import PARTNERSHIP, SUICIDE, Options
from ...rules.scoring import made_value, nil_stake
from ...rules.seats import side_of
from ...rules.state import HandState
from . import weights as w
from .cards import clamp_probability
from .nil_risk import has_cover, nil_chance
from .stakes import bag_worth, expected_rival_points, gain_worth
from .trick_count import expected_tricks, usual_bid

# How often this bot makes a double nil: by the cards exchanged, and with nobody to cover it.
_DOUBLE_NIL_CHANCE = (0.24, 0.6, 0.82, 0.93, 0.97, 0.99, 0.99)
_LONE_DOUBLE_NIL_CHANCE = 0.04
_FAR_BEHIND, _TOO_FAR_TO_CATCH = 200, 50


def choose_call(rules: Options, state: HandState) -> int:
    """The look or bid that is worth most."""
    if state.legal & (state.legal - 1) == 0:
        return highest(state.legal)
    rivals = expected_rival_points(rules, state)
    bag = bag_worth(rules, state, side_of(rules, state.turn))
    if has(state.legal, LOOK):
        return (
            DOUBLE_NIL
            if has(state.legal, DOUBLE_NIL) and _double_nil_pays(rules, state, rivals, bag)
            else LOOK
        )

    choice, most = lowest(state.legal), -1e18
    if has(state.legal, NIL):
        most = _nil_worth(rules, state, NIL, nil_chance(rules, state), rivals, bag)
        most += _nil_bias(rules, state)
    numbers = state.legal & bidding.NUMBERS
    tricks = expected_tricks(rules, state)
    while numbers:
        bid = lowest(numbers)
        worth = _bid_worth(rules, state, bid, tricks, 0.0, rivals, bag)
        if worth > most:
            choice, most = bid, worth
        # Beyond this a bid cannot be made, and the higher it is the more it loses.
        numbers = 0 if bid > tricks + 2.0 else numbers & (numbers - 1)
    return choice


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
    made = _bid_worth(rules, state, NIL, 0.0, stake, rivals, bag)
    failed = _bid_worth(rules, state, NIL, 0.0, -stake, rivals, bag)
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
    contract, spread = bid, w.SPREAD_ALONE
    if rules.bidding == SUICIDE and partner_bid == NO_BID and bid != NIL:
        nils += rules.nil_value * (2.0 * w.FORCED_NIL_CHANCE - 1.0)
    elif is_nil(partner_bid):
        nils += 0.5 * nil_stake(rules, partner_bid)
    elif rules.mode == PARTNERSHIP:
        has_bid = partner_bid != NO_BID
        partners = tricks_bid(partner_bid) if has_bid else usual_bid(rules)
        contract, spread = bid + partners, w.SPREAD
        tricks += partners + (w.PARTNERS_MARGIN if has_bid else w.UNBID_PARTNERS_MARGIN)

    margin = tricks - contract
    rising = clamp_probability(0.5 + (margin + 0.5) / (2.0 * spread))
    chance = rising * rising * (3.0 - 2.0 * rising) if contract else 1.0
    bags = w.USUAL_BAGS + max(margin, 0.0) * (w.COSTLY_BAGS if bag < 0.0 else 1.0)
    made = gain_worth(rules, state, nils + made_value(rules, contract), rivals) + bag * bags
    missed = gain_worth(rules, state, nils - rules.set_penalty * contract, rivals)
    return chance * made + (1.0 - chance) * missed
