"""What points and bags are worth, with the end of the game in mind."""

from ...rules.bidding import NO_BID, is_nil
from ...rules.ending import ends_game
from ...rules.options import NO_LIMIT, Options
from ...rules.scoring import made_value, nil_stake
from ...rules.seats import side_of
from ...rules.state import HandState
from . import weights as w
from .cards import clamp_probability
from .trick_count import usual_bid

# Roughly how many points a side scores for each bag that it takes.
_POINTS_A_BAG = 45.0


def bag_worth(rules: Options, state: HandState, side: int) -> float:
    """A bag's points, less its part of a penalty that may fall before the game ends."""
    if rules.bag_limit == NO_LIMIT:
        return float(rules.bag_value)
    room = rules.bag_limit - state.standings.bags[side]
    points_to_go = rules.target - max(
        state.standings.points[side], state.standings.points[0], state.standings.points[1]
    )
    bags_to_come = 2.0 + max(points_to_go, 0) / _POINTS_A_BAG
    threat = min(bags_to_come / room, 1.0) * (w.FAR_BAG + w.NEAR_BAG / room)
    return rules.bag_value - threat * rules.bag_penalty / rules.bag_limit


def expected_rival_points(rules: Options, state: HandState) -> float:
    """The best other side's points after this hand, if it makes what it bids or is likely to."""
    best = -1e18
    for side in range(rules.sides):
        if side != side_of(rules, state.turn):
            contract = nils = 0
            for seat in range(side, rules.seats, rules.sides):
                bid = state.bids[seat]
                if is_nil(bid):
                    nils += nil_stake(rules, bid)
                else:
                    contract += usual_bid(rules) if bid == NO_BID else bid
            best = max(
                best, float(state.standings.points[side] + nils + made_value(rules, contract))
            )
    return best


def gain_worth(rules: Options, state: HandState, gain: float, rivals: float) -> float:
    """What a gain of points is worth: more if it wins the game, and less if it loses it."""
    ours = state.standings.points[side_of(rules, state.turn)] + gain
    last_hand = state.standings.is_due or state.standings.hands + 1 == rules.max_hands
    if not (last_hand or ends_game(rules, ours) or ends_game(rules, rivals)):
        return gain
    chance = clamp_probability(0.5 + (ours - rivals) / w.CLOSE_FINISH)
    return gain + w.WINNING * (2.0 * chance - 1.0)
