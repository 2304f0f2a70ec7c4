"""How a style changes what the heuristic sees and bids. ``bots/styles.py`` explains each habit."""

from dataclasses import dataclass

from ...rules.bidding import NO_BID, NUMBERS, ZERO, is_nil, partners_bid, tricks_bid
from ...rules.bits import below, highest, lowest
from ...rules.deck import ALL_SUITS
from ...rules.options import PARTNERSHIP, SUICIDE, IntRules
from ...rules.scoring import lead_of
from ...rules.seats import side_of
from ...rules.seeds import draw
from ...rules.state import HandState
from .stakes import bag_worth, is_near_end

FULL_SKILL = 100
# As a deficit this is never reached, and as a bonus it outweighs any stake.
MOST_POINTS = 1_000_000
# Stands for None in a deficit.
OWN_JUDGEMENT = -1
# With no skill: the most tricks that a count is out by, and the lowest ranks that are forgotten.
_MOST_MISCOUNT, _RANKS_FORGOTTEN = 3.75, 12


@dataclass(slots=True)
class IntStyle:
    """A ``Style`` as numbers, which is how compiled code reads it; or the random player."""

    overbid: float = 0.0
    least_contract: int = 0
    most_contract: int = 0
    reach: int = 0
    nil_bonus: int = 0
    double_nil_from: int = OWN_JUDGEMENT
    blind_from: int = OWN_JUDGEMENT
    lose_until: int = 0
    bag_fear: int = 0
    skill: int = FULL_SKILL
    is_random: bool = False


def deficit(rules: IntRules, state: HandState) -> int:
    """How far the side on turn trails the best other side. A lead is negative."""
    return -lead_of(rules, state.standings, side_of(rules, state.turn))


def is_far_ahead(rules: IntRules, state: HandState) -> bool:
    """Whether the side need only reach the target, and gains nothing from its opponents' losses."""
    return deficit(rules, state) < -rules.target


def loses_on_purpose(rules: IntRules, state: HandState, style: IntStyle) -> bool:
    """Whether the side gives this hand away. It keeps a lead, and never gives the game away."""
    if not style.lose_until or is_near_end(rules, state):
        return False
    return 0 <= deficit(rules, state) < style.lose_until


def own_bag_worth(rules: IntRules, state: HandState, style: IntStyle) -> float:
    """What the seat on turn takes a bag to be worth. With less skill it overlooks the penalty."""
    penalty = rules.bag_value - bag_worth(rules, state, side_of(rules, state.turn))
    heed = style.skill * style.skill * (1.0 / (FULL_SKILL * FULL_SKILL))
    return rules.bag_value - style.bag_fear - penalty * heed


def counting_error(state: HandState, style: IntStyle) -> float:
    """Tricks to add to the count: a part of a trick of overbidding, and any miscount."""
    error = style.overbid - int(style.overbid)
    if style.skill == FULL_SKILL:
        return error
    # The cards stand in for a random number, so that the same view gets the same answer.
    slip = (draw(state.hand, 0) - draw(state.hand, 1)) / 4294967296.0
    return error + slip * _MOST_MISCOUNT * (FULL_SKILL - style.skill) / FULL_SKILL


def habitual_bid(rules: IntRules, state: HandState, style: IntStyle, bid: int) -> int:
    """The bid that the style makes, where the heuristic would make this one."""
    numbers, is_losing = state.legal & NUMBERS, loses_on_purpose(rules, state, style)
    if not numbers or (is_nil(bid) and not is_losing and style.nil_bonus > -MOST_POINTS):
        return bid
    number = tricks_bid(bid) + int(style.overbid) + is_losing
    if style.reach:
        number = _steered(rules, state, style, max(number, int(bid != ZERO)))
    if number <= 0 and bid == ZERO:
        return bid
    within = numbers & below(max(number, 0) + 1)
    return highest(within) if within else lowest(numbers)


def _steered(rules: IntRules, state: HandState, style: IntStyle, number: int) -> int:
    """The nearest number that puts the contract in the style's range, if that is within reach."""
    partners = partners_bid(rules, state.bids, state.turn)
    least, most = style.least_contract, style.most_contract
    if partners == NO_BID and rules.mode == PARTNERSHIP and rules.bidding != SUICIDE:
        least, most = 0, most - 1  # The partner will complete the contract.
    wanted = min(max(number, least - tricks_bid(partners)), most - tricks_bid(partners))
    return wanted if wanted > 0 and abs(wanted - number) <= style.reach else number


def forget_cards(rules: IntRules, state: HandState, style: IntStyle) -> None:
    """Count the lower cards that were played as unseen. Everyone remembers the aces."""
    ranks = _RANKS_FORGOTTEN * (FULL_SKILL - style.skill) // FULL_SKILL
    forgotten = 0
    for suit in ALL_SUITS:
        forgotten |= suit & below(lowest(suit) + ranks)
    if state.played:
        forgotten &= ~(1 << state.best)
    state.unseen |= forgotten & rules.cards & ~state.live
