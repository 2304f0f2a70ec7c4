"""What points, bags, sets and contracts are worth, with the end of the game in mind."""

from ...rules.bidding import NO_BID, is_blind_number, is_nil, tricks_bid
from ...rules.ending import ends_game
from ...rules.options import NO_LIMIT, WHEN_BID, Options
from ...rules.scoring import contract_value, nil_stake
from ...rules.seats import side_of
from ...rules.state import HandState
from . import weights as w
from .cards import clamp_probability, usual_bid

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


def set_worth(rules: Options, state: HandState, side: int) -> float:
    """What a set is worth beyond its points: the nearer it brings the side to losing, the less."""
    if rules.sets_to_lose == NO_LIMIT:
        return 0.0
    left = max(rules.sets_to_lose - state.standings.sets[side], 1)
    return -w.WHOLE_GAME / (left * left * left)


def is_on_last_set(rules: Options, state: HandState, side: int) -> bool:
    """Whether one more set puts the side out."""
    return state.standings.sets[side] + 1 == rules.sets_to_lose


def chance_to_make(rules: Options, contract: int, tricks: float, spread: float) -> float:
    """The chance of a contract, for a side that takes ``tricks``, give or take ``spread``."""
    if not 0 < contract <= rules.hand_size:
        return 0.0 if contract else 1.0
    rising = clamp_probability(0.5 + (tricks - contract + 0.5) / (2.0 * spread))
    return rising * rising * (3.0 - 2.0 * rising)


def contract_worth(
    rules: Options,
    state: HandState,
    contract: int,
    is_blind: bool,
    chance: float,
    nils: float,
    rivals: float,
    bags: float,
) -> float:
    """What the side can expect of a contract and ``nils``. Its ``bags`` count if it is made."""
    made = gain_worth(rules, state, nils + contract_value(rules, contract, False, is_blind), rivals)
    if contract == rules.hand_size and rules.boston_wins == WHEN_BID:
        made += w.WHOLE_GAME
    loss = contract_value(rules, contract, True, is_blind)
    missed = gain_worth(rules, state, nils + loss, rivals)
    missed += set_worth(rules, state, side_of(rules, state.turn))
    return chance * (made + bags) + (1.0 - chance) * missed


def expected_rival_points(rules: Options, state: HandState) -> float:
    """The best other side's points after this hand, if it makes what it bids or is likely to."""
    best = -1e18
    for side in range(rules.sides):
        if side != side_of(rules, state.turn):
            contract = nils = 0
            is_blind = False
            for seat in range(side, rules.seats, rules.sides):
                bid = state.bids[seat]
                if is_blind_number(bid):
                    contract, is_blind = tricks_bid(bid), True
                    break
                if is_nil(bid):
                    nils += nil_stake(rules, bid)
                else:
                    contract += usual_bid(rules) if bid == NO_BID else tricks_bid(bid)
            gain = nils + contract_value(rules, contract, False, is_blind)
            best = max(best, float(state.standings.points[side] + gain))
    return best


def gain_worth(rules: Options, state: HandState, gain: float, rivals: float) -> float:
    """What a gain of points is worth: more if it wins the game, and less if it loses it."""
    ours = state.standings.points[side_of(rules, state.turn)] + gain
    last_hand = state.standings.is_due or state.standings.hands + 1 == rules.max_hands
    if not (last_hand or ends_game(rules, ours) or ends_game(rules, rivals)):
        return gain
    chance = clamp_probability(0.5 + (ours - rivals) / w.CLOSE_FINISH)
    return gain + w.WINNING * (2.0 * chance - 1.0)
