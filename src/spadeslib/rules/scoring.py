"""What a side scores for a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from .bidding import DOUBLE_NIL, NO_BID, contract_of, is_blind_number, is_nil, is_thrown_in
from .options import (
    ALWAYS,
    AS_BAGS,
    BIDS_ITSELF,
    DOUBLE_LOSS,
    NO_LIMIT,
    NOTHING,
    RESET,
    TO_CONTRACT,
    TOGETHER,
    WHEN_BID,
    IntRules,
)
from .state import BOSTON, FIRST_HAND, NOT_DUE, HandState, Scoreboard

TRICK_VALUE = 10


class Score(NamedTuple):
    """One side's hand, item by item."""

    contract: int
    is_set: bool
    new_bags: int
    penalties: int
    bags: int
    nil_points: int
    contract_points: int
    bag_points: int
    penalty_points: int
    boston_points: int
    wins_by: int
    """The ending by which the hand wins the game whatever the points, or ``NOT_DUE``."""


def bids_itself(rules: IntRules, standings: Scoreboard) -> bool:
    """Whether the next hand is played without bids."""
    if rules.first_hand != BIDS_ITSELF or standings.hands:
        return False
    for side in range(rules.sides):
        sets = standings.sets[side] + standings.sets_in_a_row[side]
        if standings.points[side] or standings.bags[side] or sets:
            return False
    return True


def lead_of(rules: IntRules, standings: Scoreboard, side: int) -> int:
    """The side's points, less those of the best other side."""
    best = standings.points[0 if side else 1]
    for other in range(1, rules.sides):
        best = best if other == side else max(best, standings.points[other])
    return standings.points[side] - best


def score_sides(
    rules: IntRules, state: HandState, forfeited: Sequence[int], awarded: Sequence[int]
) -> Sequence[Score]:
    """Score a finished hand, by side. Compiled code needs a tuple of one length, so it has four."""
    won = state.tricks_won
    first = score_side(rules, state, won, 0, forfeited[0], awarded[0])
    second = score_side(rules, state, won, 1, forfeited[1], awarded[1])
    third = score_side(rules, state, won, 2, forfeited[2], awarded[2]) if rules.sides > 2 else first
    fourth = (
        score_side(rules, state, won, 3, forfeited[3], awarded[3]) if rules.sides > 3 else first
    )
    return first, second, third, fourth


def score_side(
    rules: IntRules,
    state: HandState,
    tricks_won: Sequence[int],
    side: int,
    forfeited: int,
    awarded: int,
) -> Score:
    """What the side scores if the seats end on these tricks. If nobody bid, the hand bid itself."""
    bids = state.bids
    nil_points = stakes = nils = number_tricks = nil_tricks = 0
    is_blind = False
    for seat in range(side, rules.seats, rules.sides):
        if is_nil(bids[seat]):
            stake = nil_stake(rules, bids[seat])
            nil_points += -stake if tricks_won[seat] else stake
            stakes, nils, nil_tricks = stakes + stake, nils + 1, nil_tricks + tricks_won[seat]
        else:
            number_tricks += tricks_won[seat]
            is_blind |= is_blind_number(bids[seat])
    if nils == 2 and nil_tricks and rules.partner_nils == TOGETHER:
        nil_points, nil_tricks = -stakes, 0

    contract, is_unplayed = contract_of(rules, bids, side), is_thrown_in(rules, bids)
    number_tricks = contract if is_unplayed else number_tricks
    counted = counted_tricks(rules, number_tricks, nil_tricks)
    if forfeited or awarded:
        counted = min(max(counted - forfeited, 0) + awarded, rules.hand_size)
    is_set = counted < contract
    if bids[side] == NO_BID:
        contract, contract_points, new_bags = number_tricks, TRICK_VALUE * counted, 0
    else:
        contract_points = contract_value(rules, contract, is_set, is_blind)
        new_bags = 0 if is_set else counted - contract
        new_bags += nil_tricks if rules.failed_nil_tricks == AS_BAGS else 0
    penalties, bags = bag_penalties(rules, state.standings.bags[side] + new_bags)
    if is_unplayed and rules.thrown_in_score == NOTHING:
        return Score(contract, is_set, new_bags, 0, bags, 0, 0, 0, 0, 0, NOT_DUE)

    is_boston = number_tricks == rules.hand_size and forfeited == 0
    is_bid = contract == rules.hand_size and bids[side] != NO_BID
    wins_by = NOT_DUE
    if is_boston and (rules.boston_wins == ALWAYS or (rules.boston_wins == WHEN_BID and is_bid)):
        wins_by = BOSTON
    elif bids[side] == NO_BID and number_tricks >= first_hand_winning_tricks(rules):
        wins_by = FIRST_HAND
    return Score(
        contract, is_set, new_bags, penalties, bags, nil_points, contract_points,
        new_bags * rules.bag_value,
        -penalties * rules.bag_penalty,
        rules.boston_bonus if is_boston else 0,
        wins_by,
    )  # fmt: skip


def first_hand_winning_tricks(rules: IntRules) -> int:
    """The tricks that leave the other side too few in a hand that bids itself.

    Where no such rule applies, it is more than a hand has.
    """
    return rules.hand_size + 1 - (rules.first_hand_min_tricks if rules.sides == 2 else 0)


def total_points(score: Score) -> int:
    """The sum of the items."""
    return (
        score.nil_points
        + score.contract_points
        + score.bag_points
        + score.penalty_points
        + score.boston_points
    )


def nil_stake(rules: IntRules, bid: int) -> int:
    """What a nil of either kind wins or loses."""
    return rules.double_nil_value if bid == DOUBLE_NIL else rules.nil_value


def counted_tricks(rules: IntRules, number_tricks: int, nil_tricks: int) -> int:
    """The tricks that count toward the contract."""
    return number_tricks + nil_tricks if rules.failed_nil_tricks == TO_CONTRACT else number_tricks


def contract_value(rules: IntRules, contract: int, is_set: bool, is_blind: bool) -> int:
    """The points that a contract wins or, as a negative number, loses."""
    value = -set_cost(rules, contract) if is_set else made_value(rules, contract)
    is_doubled = is_blind and (not is_set or rules.blind_bid_loss == DOUBLE_LOSS)
    return 2 * value if is_doubled else value


def made_value(rules: IntRules, contract: int) -> int:
    """What a contract that is not blind scores when it is made."""
    if contract >= rules.hand_size and rules.boston_bid_value != NO_LIMIT:
        return rules.boston_bid_value
    if contract >= 10 and rules.ten_value != NO_LIMIT:
        return rules.ten_value
    return 200 if contract >= 10 and rules.ten_for_200 else TRICK_VALUE * contract


def set_cost(rules: IntRules, contract: int) -> int:
    """What a contract that is not blind loses when it is missed."""
    if contract >= rules.hand_size and rules.boston_bid_value != NO_LIMIT:
        return rules.boston_bid_value
    if contract >= 10 and rules.ten_penalty != NO_LIMIT:
        return rules.ten_penalty
    return rules.set_penalty * contract


def bag_penalties(rules: IntRules, bags: int) -> tuple[int, int]:
    """How many penalties a count of bags brings, and the count that remains."""
    if rules.bag_limit == NO_LIMIT or bags < rules.bag_limit:
        return 0, bags
    return (1, 0) if rules.bag_overflow == RESET else divmod(bags, rules.bag_limit)
