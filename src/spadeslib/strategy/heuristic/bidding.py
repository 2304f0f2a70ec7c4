"""Looking and bidding: each bid is weighed by what the side can expect of it."""

from math import inf

from ...rules.bidding import (
    BLIND_NUMBERS,
    DOUBLE_NIL,
    LOOK,
    MISDEAL,
    NIL,
    NO_BID,
    NUMBERS,
    ZERO,
    is_nil,
    partners_bid,
    throwing_bids,
    tricks_bid,
)
from ...rules.bits import above, below, has, highest, lowest, prefer
from ...rules.ending import limits_sets
from ...rules.options import NO_LIMIT, PARTNERSHIP, SUICIDE, TOGETHER, TWO_HANDED, IntRules
from ...rules.scoring import made_value, nil_stake
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import HandState
from . import weights as w
from .cards import certain_tricks, usual_bid
from .contracts import Outlook, Stakes, contract_worth, leading_rival, stakes_of, thrown_in_worth
from .habits import (
    OWN_JUDGEMENT,
    IntStyle,
    counting_error,
    deficit,
    habitual_bid,
    is_far_ahead,
    loses_on_purpose,
)
from .nil_risk import has_cover, nil_chance
from .trick_count import expected_tricks, shows_strength

# How often this bot makes a double nil: by the cards exchanged, and with nobody to cover it.
_DOUBLE_NIL_CHANCE = (0.2, 0.53, 0.76, 0.9, 0.95, 0.98, 0.99)
_LONE_DOUBLE_NIL_CHANCE = 0.04
_FAR_BEHIND, _TOO_FAR_TO_CATCH = 200, 50
# How often a nil that this bot chooses is made, and the least chance that beats a new deal.
_USUAL_NIL_CHANCE, _NIL_WORTH_KEEPING = 0.75, 0.6
# From this contract up, some rules give a prize that is worth stretching for.
_PRIZE_CONTRACT = 10


def choose_call(rules: IntRules, state: HandState, style: IntStyle) -> int:
    """The look, bid or misdeal that is worth most, or that the style prefers."""
    if has(state.legal, LOOK):
        return _unseen_bid_or_look(rules, state, style)
    tricks = expected_tricks(rules, state) + counting_error(state, style)
    bid = _best_bid(rules, state, style, tricks)
    if has(state.legal, MISDEAL) and _is_poor(rules, state, bid, tricks):
        return MISDEAL
    return habitual_bid(rules, state, style, bid)


def _unseen_bid_or_look(rules: IntRules, state: HandState, style: IntStyle) -> int:
    if loses_on_purpose(rules, state, style):
        return LOOK
    blind_bids, behind = state.legal & BLIND_NUMBERS, max(deficit(rules, state), 0)
    if blind_bids and OWN_JUDGEMENT < style.blind_from <= behind:
        return _best_blind_number(rules, state, style, -inf)
    if has(state.legal, DOUBLE_NIL):
        # One to a side, since two double nils exchange nothing.
        is_first = partners_bid(rules, state.bids, state.turn) != DOUBLE_NIL
        if is_first and OWN_JUDGEMENT < style.double_nil_from <= behind:
            return DOUBLE_NIL
        if style.double_nil_from == OWN_JUDGEMENT and _double_nil_pays(rules, state, style):
            return DOUBLE_NIL
    if blind_bids and style.blind_from == OWN_JUDGEMENT:
        return _best_blind_number(rules, state, style, _worth_of_looking(rules, state, style))
    return LOOK


def _best_bid(rules: IntRules, state: HandState, style: IntStyle, tricks: float) -> int:
    stakes, sure = stakes_of(rules, state, style), certain_tricks(state)
    tricks = max(tricks, float(sure))
    is_closing = stakes.rival.side != NOBODY
    partners, hope = _partners_tricks(rules, state), _number_outlook(rules, state, tricks)
    may_stretch = is_closing or partners + tricks + 3.0 > _PRIZE_CONTRACT
    throwing = state.legal & throwing_bids(rules, state.bids, state.turn)
    playing, stretch = state.legal ^ throwing, int(tricks + (3.0 if may_stretch else 1.0))
    numbers = _sensible_numbers(rules, state, playing, sure, stretch)
    choice, most = lowest(state.legal), -inf
    while numbers:
        bid = highest(numbers)
        contract = min(bid + partners, rules.hand_size)
        worth = contract_worth(rules, state, stakes, hope, contract, False)
        if worth > most or (worth == most and bid >= tricks - 0.5):
            choice, most = bid, worth
        elif bid < tricks - is_closing:
            break  # A lower bid would only give up more.
        numbers ^= 1 << bid
    if has(playing, ZERO) and (not sure or most == -inf):
        worth = contract_worth(rules, state, stakes, hope, partners, False)
        if worth > most:
            choice, most = ZERO, worth
    if throwing:  # Whatever the cards, each of these is made, so the highest is the best.
        bid = highest(prefer(throwing, NUMBERS))
        worth = thrown_in_worth(rules, state, stakes, hope, partners + tricks_bid(bid))
        if worth > most or worth == most > 0.0:  # A game that looks lost is played out.
            choice, most = bid, worth
    if has(state.legal, NIL):
        chance = nil_chance(rules, state)
        if most == -inf or chance > 0.0 or style.nil_bonus > 0:
            worth = _nil_worth(rules, state, stakes, NIL, chance) + style.nil_bonus
            return NIL if worth + _nil_bias(rules, state, stakes) > most else choice
    return choice


def _sensible_numbers(rules: IntRules, state: HandState, bids: int, sure: int, stretch: int) -> int:
    """The numbers from the sure tricks up to a stretch, that keep the side within the tricks."""
    room = rules.hand_size - tricks_bid(partners_bid(rules, state.bids, state.turn))
    is_first = rules.mode == PARTNERSHIP and state.bids[partner_of(rules, state.turn)] == NO_BID
    if is_first and not (rules.nil or rules.zero_bid):
        room -= 1  # The partner must bid at least that.
    legal = bids & NUMBERS
    numbers = legal & below(room + 1)
    if not numbers:
        return 0 if bids & (1 << NIL | 1 << ZERO) else legal & -legal
    numbers = prefer(numbers, above(min(sure, room) - 1))
    return numbers & below(max(stretch, lowest(numbers)) + 1)


def _partners_tricks(rules: IntRules, state: HandState) -> int:
    """What the partner adds to the contract, or is likely to."""
    bid = partners_bid(rules, state.bids, state.turn)
    if bid == NO_BID and rules.mode == PARTNERSHIP and rules.bidding != SUICIDE:
        return usual_bid(rules)
    return tricks_bid(bid)


def _number_outlook(rules: IntRules, state: HandState, tricks: float) -> Outlook:
    """What the side can expect, if this seat bids a number and has ``tricks``."""
    if rules.mode != PARTNERSHIP:
        spread = w.TWO_SEAT_SPREAD if rules.mode == TWO_HANDED else w.SPREAD_ALONE
        return Outlook(tricks, spread, 1.0, 0.0, 0.0)
    bid = partners_bid(rules, state.bids, state.turn)
    if is_nil(bid) or (bid == NO_BID and rules.bidding == SUICIDE):
        stake = float(nil_stake(rules, bid))
        chance = w.FORCED_NIL_CHANCE if bid == NO_BID else _USUAL_NIL_CHANCE
        if rules.bidding == SUICIDE:  # The partner's nil may be a poor one.
            tricks += w.UNBID_SUICIDE_MARGIN if bid == NO_BID else w.SUICIDE_MARGIN
        return Outlook(tricks, w.SPREAD_BESIDE_NIL, chance, stake, -stake)
    tricks += w.UNBID_PARTNERS_MARGIN if bid == NO_BID else w.PARTNERS_MARGIN
    if rules.bag_limit == NO_LIMIT:  # Neither partner will duck a trick.
        fears_set = bid != NO_BID and limits_sets(rules)
        tricks += w.FREE_BAGS_WARY_MARGIN if fears_set else w.FREE_BAGS_MARGIN
    return Outlook(tricks + _partners_tricks(rules, state), w.SPREAD, 1.0, 0.0, 0.0)


def _nil_worth(rules: IntRules, state: HandState, stakes: Stakes, bid: int, chance: float) -> float:
    won = float(nil_stake(rules, bid))
    lost = -won
    partner_bid = partners_bid(rules, state.bids, state.turn)
    contract = tricks_bid(partner_bid)
    if is_nil(partner_bid):
        stake = nil_stake(rules, partner_bid)
        if rules.partner_nils == TOGETHER:
            chance, won, lost = chance * _USUAL_NIL_CHANCE, won + stake, lost - stake
        else:
            won, lost = won + 0.5 * stake, lost + 0.5 * stake
    elif partner_bid == NO_BID and rules.mode == PARTNERSHIP:
        contract = usual_bid(rules)
    margin = w.UNBID_COVERS_MARGIN if partner_bid == NO_BID else w.COVERS_MARGIN
    hope = Outlook(contract + margin if contract else 0.0, w.SPREAD, chance, won, lost)
    return contract_worth(rules, state, stakes, hope, contract, False)


def _nil_bias(rules: IntRules, state: HandState, stakes: Stakes) -> float:
    """Points to add to a nil's worth for its effect on the opponents, or on a partner's nil."""
    if rules.mode != PARTNERSHIP:
        return w.NIL_BIAS_ALONE
    if has_cover(rules, state):
        if is_far_ahead(rules, state):
            return 0.0
        bias = w.NIL_BIAS if stakes.rival.side == NOBODY else w.CLOSING_NIL_BIAS
        bias += w.SUICIDE_NIL_BIAS if rules.bidding == SUICIDE else 0.0
        return bias * min(rules.nil_value, 100) / 100
    return -0.5 * nil_stake(rules, partners_bid(rules, state.bids, state.turn))


def _is_poor(rules: IntRules, state: HandState, bid: int, tricks: float) -> bool:
    """Whether the side has neither a good nil nor its share of the tricks."""
    if bid == NIL and nil_chance(rules, state) > _NIL_WORTH_KEEPING:
        return False
    if rules.mode == PARTNERSHIP:
        partner = partner_of(rules, state.turn)
        is_known = shows_strength(rules, state, partner)
        tricks += tricks_bid(state.bids[partner]) if is_known else usual_bid(rules)
    return tricks < rules.hand_size / rules.sides


def _double_nil_pays(rules: IntRules, state: HandState, style: IntStyle) -> bool:
    # With a large exchange it would pay on every hand. Like a club player, this bot keeps it for
    # when it is far behind or about to lose, unless the rules have a deficit of their own.
    ours = state.standings.points[side_of(rules, state.turn)]
    usual, rivals = usual_bid(rules), leading_rival(rules, state).points
    behind = rivals - ours - made_value(rules, 2 * usual if rules.mode == PARTNERSHIP else usual)
    is_pressed = behind >= _FAR_BEHIND or (behind >= _TOO_FAR_TO_CATCH and rivals >= rules.target)
    if not (is_pressed or rules.double_nil_deficit):
        return False
    covered, stakes = has_cover(rules, state), stakes_of(rules, state, style)
    chance = _DOUBLE_NIL_CHANCE[rules.exchange_cards] if covered else _LONE_DOUBLE_NIL_CHANCE
    hope, contract = _number_outlook(rules, state, usual + 0.5), _partners_tricks(rules, state)
    after_looking = contract_worth(rules, state, stakes, hope, contract + usual, False)
    return _nil_worth(rules, state, stakes, DOUBLE_NIL, chance) > after_looking


def _worth_of_looking(rules: IntRules, state: HandState, style: IntStyle) -> float:
    usual = max(int(_unseen_tricks(rules, state)), rules.min_team_bid, 1)
    seen = Outlook(usual + w.SEEN_MARGIN, w.SPREAD_SEEN, 1.0, 0.0, 0.0)
    stakes = stakes_of(rules, state, style)
    return contract_worth(rules, state, stakes, seen, usual, False) + w.LOOKING_GAIN


def _best_blind_number(rules: IntRules, state: HandState, style: IntStyle, most: float) -> int:
    """The blind number that is worth most, or a look if none is worth more than ``most``."""
    choice, tricks, stakes = LOOK, _unseen_tricks(rules, state), stakes_of(rules, state, style)
    bids, unseen = state.legal & BLIND_NUMBERS, Outlook(tricks, w.SPREAD_BLIND, 1.0, 0.0, 0.0)
    while bids:
        worth = contract_worth(rules, state, stakes, unseen, tricks_bid(lowest(bids)), True)
        if worth > most:
            choice, most = lowest(bids), worth
        bids &= bids - 1
    return choice


def _unseen_tricks(rules: IntRules, state: HandState) -> float:
    """The side's share of the tricks that the bids so far leave."""
    tricks, seats = float(rules.hand_size), rules.seats
    for seat in range(rules.seats):
        if shows_strength(rules, state, seat):
            tricks -= tricks_bid(state.bids[seat]) + w.TRICKS_OVER_BID
            seats -= 1
    return tricks * (rules.seats // rules.sides) / seats
