"""Which of a table's own bonuses a side earns in a hand.

How often it earns each is packed into one integer, with ``_BITS`` bits for a bonus.
"""

from collections.abc import Sequence

from .bidding import NO_BID, NUMBERS, is_nil, is_thrown_in, partners_bid
from .bits import count, has, lowest
from .options import (
    ANY_TRICK,
    BAGS,
    BID_GAP,
    CONTRACT,
    FIRST_TRICKS,
    LEAD,
    MADE,
    NILS_MADE,
    OPEN_END,
    TRICKS,
    IntBonus,
    IntRules,
)
from .scoring import Score, lead_of
from .seats import NOBODY, side_of
from .state import HandState

NOTHING_EARNED: Sequence[int] = (0, 0, 0, 0)
_BITS = 6
# The value of a condition that does not apply, which lies in no range.
_NEVER = -OPEN_END - 1


def times_earned(earned: int, number: int) -> int:
    """How often the bonus of this number is among those earned."""
    return earned >> _BITS * number & (1 << _BITS) - 1


def packed(times: int, number: int) -> int:
    """What to add to those earned, for so many of the bonus of this number."""
    return times << _BITS * number


def bonus_points(rules: IntRules, earned: int) -> int:
    """What the bonuses are worth together."""
    points = 0
    for number in range(rules.bonus_count):
        points += times_earned(earned, number) * rules.bonuses[number].points
    return points


def note_trick(rules: IntRules, state: HandState) -> None:
    """Keep what the bonuses need to know of the trick that has just been won."""
    side, trick = side_of(rules, state.winner), rules.hand_size - state.tricks_left
    if trick == 1:
        state.first_taker = side
    if state.first_tricks == trick - 1 and side == state.first_taker:
        state.first_tricks = trick
    cards, state.live_before_trick = state.live_before_trick ^ state.live, state.live
    for number in range(rules.bonus_count):
        bonus = rules.bonuses[number]
        if bonus.trick == ANY_TRICK or bonus.trick == trick:
            times = count(cards & bonus.takes) + (bonus.wins_with >> state.best & 1)
            times += bonus.trick == trick and not bonus.takes | bonus.wins_with
            state.feats[side] += packed(times, number)


def earned_in_play(rules: IntRules, state: HandState, scores: Sequence[Score]) -> Sequence[int]:
    """The bonuses that each side earns in a finished hand. It has four, as ``score_sides`` has."""
    if not rules.bonus_count:
        return NOTHING_EARNED
    return (
        _earned_by(rules, state, 0, scores[0]),
        _earned_by(rules, state, 1, scores[1]),
        _earned_by(rules, state, 2, scores[2]) if rules.sides > 2 else 0,
        _earned_by(rules, state, 3, scores[3]) if rules.sides > 3 else 0,
    )


def _earned_by(rules: IntRules, state: HandState, side: int, score: Score) -> int:
    earned = 0
    for number in range(rules.bonus_count):
        bonus = rules.bonuses[number]
        is_of_tricks = bonus.trick | bonus.takes | bonus.wins_with
        times = times_earned(state.feats[side], number) if is_of_tricks else 1
        if times and meets(rules, state, side, score, bonus, bonus.ranges):
            earned += packed(times, number)
    return earned


def meets(
    rules: IntRules, state: HandState, side: int, score: Score, bonus: IntBonus, ranges: int
) -> bool:
    """Whether the hand was played, and the side is within these of the bonus's ranges."""
    while ranges:
        kind = lowest(ranges)
        if not bonus.least[kind] <= _value(rules, state, side, score, kind) <= bonus.most[kind]:
            return False
        ranges &= ranges - 1
    return not is_thrown_in(rules, state.bids)


def _value(rules: IntRules, state: HandState, side: int, score: Score, kind: int) -> int:
    if kind == LEAD:
        return max(-OPEN_END, min(lead_of(rules, state.standings, side), OPEN_END))
    if kind == FIRST_TRICKS:
        if state.first_taker == NOBODY:  # The game began in mid-hand.
            return _NEVER
        return state.first_tricks if side == state.first_taker else 0
    if kind == TRICKS:
        tricks = 0
        for seat in range(side, rules.seats, rules.sides):
            tricks += state.tricks_won[seat]
        return tricks
    if state.bids[side] == NO_BID:  # The hand bids itself.
        return _NEVER
    return _value_of_bids(rules, state, side, score, kind)


def _value_of_bids(rules: IntRules, state: HandState, side: int, score: Score, kind: int) -> int:
    if kind == CONTRACT:
        return score.contract
    if kind == MADE:
        return int(not score.is_set)
    if kind == BAGS:
        return score.new_bags
    if kind == BID_GAP:
        bid, partners = state.bids[side], partners_bid(rules, state.bids, side)
        are_numbers = partners != NO_BID and has(NUMBERS, bid) & has(NUMBERS, partners)
        return abs(bid - partners) if are_numbers else _NEVER
    nils = 0
    for seat in range(side, rules.seats, rules.sides):
        nils += is_nil(state.bids[seat]) and (state.tricks_won[seat] == 0) == (kind == NILS_MADE)
    return nils
