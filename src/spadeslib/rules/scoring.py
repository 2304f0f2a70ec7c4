"""What a side scores for a hand."""

from typing import NamedTuple

from .bidding import DOUBLE_NIL, contract_of, is_nil
from .options import AS_BAGS, NO_LIMIT, TO_CONTRACT, Options
from .state import HandState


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


def score_side(rules: Options, state: HandState, side: int) -> Score:
    """Score a finished hand for one side."""
    bids, tricks_won, bags = state.bids, state.tricks_won, state.standings.bags[side]
    nil_points = number_tricks = nil_tricks = 0
    for seat in range(side, rules.seats, rules.sides):
        if is_nil(bids[seat]):
            stake = nil_stake(rules, bids[seat])
            nil_points += -stake if tricks_won[seat] else stake
            nil_tricks += tricks_won[seat]
        else:
            number_tricks += tricks_won[seat]

    contract = contract_of(rules, bids, side)
    counted = counted_tricks(rules, number_tricks, nil_tricks)
    is_set = counted < contract
    new_bags = max(counted - contract, 0)
    if rules.failed_nil_tricks == AS_BAGS:
        new_bags += nil_tricks
    penalties = bag_penalties(rules, bags + new_bags)
    bags += new_bags - penalties * rules.bag_limit

    contract_points = -rules.set_penalty * contract if is_set else made_value(rules, contract)
    bag_points = new_bags * rules.bag_value
    penalty_points = -penalties * rules.bag_penalty
    boston_points = rules.boston_bonus if number_tricks == rules.hand_size else 0
    return Score(
        contract, is_set, new_bags, penalties, bags,
        nil_points, contract_points, bag_points, penalty_points, boston_points,
    )  # fmt: skip


def total_points(score: Score) -> int:
    """The sum of the items."""
    return (
        score.nil_points
        + score.contract_points
        + score.bag_points
        + score.penalty_points
        + score.boston_points
    )


def nil_stake(rules: Options, bid: int) -> int:
    """What a nil of either kind wins or loses."""
    return rules.double_nil_value if bid == DOUBLE_NIL else rules.nil_value


def counted_tricks(rules: Options, number_tricks: int, nil_tricks: int) -> int:
    """The tricks that count toward the contract."""
    return number_tricks + nil_tricks if rules.failed_nil_tricks == TO_CONTRACT else number_tricks


def made_value(rules: Options, contract: int) -> int:
    """What a contract scores when it is made."""
    return 200 if rules.ten_for_200 and contract >= 10 else 10 * contract


def bag_penalties(rules: Options, bags: int) -> int:
    """How many times a count of bags reaches the limit."""
    return 0 if rules.bag_limit == NO_LIMIT else bags // rules.bag_limit
