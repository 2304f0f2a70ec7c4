"""What points and bags are worth, with the end of the game in mind."""

from ..bidding import NO_BID, is_nil
from ..ending import ends_game
from ..options import NO_LIMIT, Options
from ..scoring import made_value, nil_stake
from ..seats import side_of
from ..sight import Sight
from . import weights as w
from .cards import between_0_and_1
from .trick_count import usual_bid

# What a side scores in a hand, more or less, and the bags that it takes meanwhile.
_POINTS_A_BAG = 45.0


def bag_worth(rules: Options, sight: Sight, side: int) -> float:
    """A bag's points, less its part of a penalty that may fall before the game ends."""
    if rules.bag_limit == NO_LIMIT:
        return float(rules.bag_value)
    room = rules.bag_limit - sight.bags[side]
    points_to_go = rules.target - max(sight.points[side], sight.points[0], sight.points[1])
    bags_to_come = 2.0 + max(points_to_go, 0) / _POINTS_A_BAG
    threat = min(bags_to_come / room, 1.0) * (w.FAR_BAG + w.NEAR_BAG / room)
    return rules.bag_value - threat * rules.bag_penalty / rules.bag_limit


def rivals_prospect(rules: Options, sight: Sight) -> float:
    """The best other side's points after this hand, if it makes what it bids or is likely to."""
    best = -1e18
    for side in range(rules.sides):
        if side != side_of(rules, sight.seat):
            contract = nils = 0
            for seat in range(side, rules.seats, rules.sides):
                bid = sight.bids[seat]
                if is_nil(bid):
                    nils += nil_stake(rules, bid)
                else:
                    contract += usual_bid(rules) if bid == NO_BID else bid
            best = max(best, float(sight.points[side] + nils + made_value(rules, contract)))
    return best


def outlook(rules: Options, sight: Sight, gain: float, rivals: float) -> float:
    """What a gain of points is worth: more if it wins the game, and less if it loses it."""
    ours = sight.points[side_of(rules, sight.seat)] + gain
    last_hand = sight.is_due or sight.hands + 1 == rules.max_hands
    if not (last_hand or ends_game(rules, ours) or ends_game(rules, rivals)):
        return gain
    return gain + w.WINNING * (2.0 * between_0_and_1(0.5 + (ours - rivals) / w.CLOSE_FINISH) - 1.0)
