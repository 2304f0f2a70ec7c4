"""What a contract is worth before it is played: in points or, near the end, in games won."""

from typing import NamedTuple

from ...rules.bidding import NO_BID, contract_of, is_blind_number, is_nil, tricks_bid
from ...rules.ending import ends_game
from ...rules.options import NO_LIMIT, NOTHING, PARTNERSHIP, WHEN_BID, IntRules
from ...rules.scoring import contract_value, made_value, nil_stake, set_cost
from ...rules.seats import NOBODY, side_of
from ...rules.state import HandState
from . import weights as w
from .cards import clamp_probability, usual_bid
from .habits import IntStyle, own_bag_worth
from .stakes import (
    bag_burden,
    bag_worth,
    is_last_hand,
    is_near_end,
    is_on_last_set,
    outcome_worth,
    set_worth,
)


class Outcomes(NamedTuple):
    """A side's score if it makes what it has bid, or is likely to bid."""

    side: int
    contract: int
    nils: int
    points: int
    """After the hand."""
    points_if_failed: int
    """If it loses its nil or, having none, its contract."""


class Stakes(NamedTuple):
    """The worth of a bag and, only near the end of the game, the leading other side."""

    bag: float
    rival: Outcomes
    burden: float
    """What the bags that both sides carry will add to the lead over that rival."""


class Outlook(NamedTuple):
    """The tricks that a side expects, give or take ``spread``, and its nils' chance and stakes."""

    tricks: float
    spread: float
    nil_chance: float
    nil_won: float
    nil_lost: float


_NO_RIVAL = Outcomes(NOBODY, 0, 0, 0, 0)
# How far our bid may move our points, and how far the rival's may pass what its bids show.
_OUR_REACH, _THEIR_REACH = 110, 15


def stakes_of(rules: IntRules, state: HandState, style: IntStyle) -> Stakes:
    """The stakes for the seat on turn."""
    side = side_of(rules, state.turn)
    bag = own_bag_worth(rules, state, style)
    if is_near_end(rules, state):
        rival, points = leading_rival(rules, state), state.standings.points[side]
        best = max(points + _OUR_REACH, rival.points + _THEIR_REACH)
        worst = min(points - _OUR_REACH, rival.points_if_failed)
        if ends_game(rules, best) or ends_game(rules, worst) or is_last_hand(rules, state):
            ours = bag_burden(rules, state, side) * state.standings.bags[side]
            theirs = bag_burden(rules, state, rival.side) * state.standings.bags[rival.side]
            return Stakes(bag, rival, ours - theirs)
    return Stakes(bag, _NO_RIVAL, 0.0)


def leading_rival(rules: IntRules, state: HandState) -> Outcomes:
    """Of the sides that are not on turn, the one that will have most points."""
    rival = _NO_RIVAL
    for side in range(rules.sides):
        if side != side_of(rules, state.turn):
            other = bid_outcomes(rules, state, side)
            if rival.side == NOBODY or other.points > rival.points:
                rival = other
    return rival


def bid_outcomes(rules: IntRules, state: HandState, side: int) -> Outcomes:
    """Where the bids so far would leave a side."""
    contract = nils = 0
    seat, is_blind = side, False
    while seat < rules.seats and not is_blind:
        bid = state.bids[seat]
        if is_blind_number(bid):
            contract, is_blind = tricks_bid(bid), True
        elif is_nil(bid):
            nils += nil_stake(rules, bid)
        else:
            contract += usual_bid(rules) if bid == NO_BID else tricks_bid(bid)
        seat += rules.sides
    points = state.standings.points[side]
    made = points + contract_value(rules, contract, False, is_blind)
    failed = made - nils if nils else points + contract_value(rules, contract, True, is_blind)
    return Outcomes(side, contract, nils, made + nils, failed)


def chance_to_make(rules: IntRules, contract: int, tricks: float, spread: float) -> float:
    """The chance of a contract, for a side that takes ``tricks``, give or take ``spread``."""
    if not 0 < contract <= rules.hand_size:
        return 0.0 if contract > 0 else 1.0
    rising = clamp_probability(0.5 + (tricks - contract + 0.5) / (2.0 * spread))
    return rising * rising * (3.0 - 2.0 * rising)


def contract_worth(
    rules: IntRules, state: HandState, stakes: Stakes, hope: Outlook, contract: int, is_blind: bool
) -> float:
    """What the side can expect of a contract, with its nils and its bags."""
    if stakes.rival.side != NOBODY:
        return _closing_worth(rules, state, stakes, hope, contract, is_blind)
    made = contract_value(rules, contract, False, is_blind)
    missed = contract_value(rules, contract, True, is_blind)
    chance = chance_to_make(rules, contract, hope.tricks, hope.spread)
    spare = max(hope.tricks - contract, 0.0)
    if stakes.bag < 0.0 and not is_blind:
        spare *= w.COSTLY_BAGS if rules.mode == PARTNERSHIP else w.COSTLY_BAGS_ALONE
    gain = made + stakes.bag * (w.USUAL_BAGS + spare)
    if contract == rules.hand_size and rules.boston_wins == WHEN_BID:
        gain += w.WHOLE_GAME
    loss = missed + set_worth(rules, state, side_of(rules, state.turn))
    nils = hope.nil_lost + hope.nil_chance * (hope.nil_won - hope.nil_lost)
    return nils + loss + chance * (gain - loss)


def thrown_in_worth(
    rules: IntRules, state: HandState, stakes: Stakes, hope: Outlook, contract: int
) -> float:
    """What a contract is worth unplayed, less what the other sides gain by not playing."""
    ours, is_void = side_of(rules, state.turn), rules.thrown_in_score == NOTHING
    made, points = 0 if is_void else made_value(rules, contract), state.standings.points
    if stakes.rival.side != NOBODY:
        rivals = points[stakes.rival.side] if is_void else stakes.rival.points
        return outcome_worth(rules, state, points[ours] + made, rivals, stakes.burden, 1.0)
    spare, spared = rules.hand_size - hope.tricks, 0.0
    for seat in range(rules.seats):
        spare -= 0 if side_of(rules, seat) == ours else tricks_bid(state.bids[seat])
    spare /= rules.sides - 1
    for side in range(rules.sides):
        if side != ours:
            theirs = contract_of(rules, state.bids, side)
            makes = chance_to_make(rules, theirs, theirs + spare, hope.spread)
            swing = made_value(rules, theirs) + set_cost(rules, theirs)
            spared += (1.0 - makes) * (swing - set_worth(rules, state, side))
            spared -= makes * max(spare, 0.0) * bag_worth(rules, state, side)
            spared -= made_value(rules, theirs) if is_void else 0
    return made - spared / (rules.sides - 1) + w.THROWN_IN_BIAS


def _closing_worth(
    rules: IntRules, state: HandState, stakes: Stakes, hope: Outlook, contract: int, is_blind: bool
) -> float:
    """Weigh the ways that the hand can go: set, made, made with a penalty, or the rival fails."""
    side, standings = side_of(rules, state.turn), state.standings
    rival, burden = stakes.rival, stakes.burden
    made = contract_value(rules, contract, False, is_blind)
    missed = contract_value(rules, contract, True, is_blind)
    tricks, spread = hope.tricks + w.CLOSING_TRICKS, hope.spread
    spread *= w.CLOSING_SPREAD if rules.mode == PARTNERSHIP else w.CLOSING_SPREAD_ALONE
    makes = chance_to_make(rules, contract, tricks, spread)
    rival_fails = w.RIVAL_FAILS
    if rules.sides == 2 and not rival.nils:
        to_set = max(rules.hand_size + 1 - rival.contract, contract)
        rival_fails = min(chance_to_make(rules, to_set, tricks, spread) / max(makes, 0.01), 1.0)
    bags = max(tricks - contract, 0.0) + w.CLOSING_BAGS
    their_bags = max(rules.hand_size - rival.contract - contract - bags, 0.0) / (rules.sides - 1)
    each_bag, carried = bag_burden(rules, state, side), standings.bags[side]
    theirs = rival.points + their_bags * rules.bag_value
    overflows = 0.0
    if rules.bag_limit != NO_LIMIT:
        to_overflow = contract + rules.bag_limit - carried
        overflows = chance_to_make(rules, to_overflow, tricks, spread) / max(makes, 0.01)
    doubt = w.CLOSE_FINISH
    for seat in range(rules.seats):
        doubt += w.DOUBT_AN_UNBID_SEAT if state.bids[seat] == NO_BID and seat != state.turn else 0.0

    total = 0.0
    for nil_chance, nils in (hope.nil_chance, hope.nil_won), (1.0 - hope.nil_chance, hope.nil_lost):
        if nil_chance == 0.0:
            continue
        points = standings.points[side] + nils
        if_set = -w.WHOLE_GAME
        if not is_on_last_set(rules, state, side):
            after_set = burden + set_worth(rules, state, side)
            if_set = outcome_worth(rules, state, points + missed, theirs, after_set, doubt)
        ours, after_bags = points + made + bags * rules.bag_value, burden + each_bag * bags
        if_made = outcome_worth(rules, state, ours, theirs, after_bags, doubt)
        if_failed = outcome_worth(rules, state, ours, rival.points_if_failed, after_bags, doubt)
        if_made += rival_fails * (if_failed - if_made)
        if overflows:
            cleared = burden - each_bag * carried
            if_over = outcome_worth(rules, state, ours - rules.bag_penalty, theirs, cleared, doubt)
            if_made += overflows * (if_over - if_made)
        if contract == rules.hand_size and rules.boston_wins == WHEN_BID:
            if_made = w.WHOLE_GAME
        total += nil_chance * (if_set + makes * (if_made - if_set))
    return total
