"""Whether a trick is worth taking, by the real score of each way that the hand may end."""

from math import ceil, floor

from ...rules.bidding import is_nil
from ...rules.ending import ends_game, sets_left
from ...rules.options import IntRules
from ...rules.scoring import score_side, total_points
from ...rules.seats import NOBODY, partner_of, side_of
from ...rules.state import NOT_DUE, HandState
from . import weights as w
from .contracts import bid_outcomes, leading_rival
from .stakes import bag_burden, is_last_hand, is_near_end, outcome_worth, set_worth

Tricks = tuple[int, int, int, int]
_Side = tuple[int, float]  # Its number, and the burden of each bag that it carries.
_MOST_BAGS = 4


def may_end_game(rules: IntRules, state: HandState) -> bool:
    """Whether the game ends if the bids are made, or if a side is set."""
    if not is_near_end(rules, state):
        return False
    for side in range(rules.sides):
        score = bid_outcomes(rules, state, side)
        if ends_game(rules, score.points + _MOST_BAGS) or ends_game(rules, score.points_if_failed):
            return True
    return is_last_hand(rules, state)


def trick_gain(rules: IntRules, state: HandState, share: float, bidder: int) -> float:
    """What the side gains by this trick, if it will take about ``share`` of the later ones.

    The trick would otherwise go to an opponent: to the nil ``bidder``, if that is not nobody.
    """
    rival = leading_rival(rules, state)
    us, them = _side(rules, state, side_of(rules, state.turn)), _side(rules, state, rival.side)
    taker, partner = rival.side, partner_of(rules, rival.side)
    if partner != NOBODY and is_nil(state.bids[taker]):
        taker = partner
    loser = taker if bidder == NOBODY else bidder
    # With more than two sides, the rival takes what it needs and the others take the rest.
    wanted = max(rival.contract - state.tricks_won[taker], 0)
    most = rules.hand_size if rules.sides == 2 else wanted
    won, later = state.tricks_won, state.tricks_left - 1
    spread = w.ENDING_SPREAD + w.ENDING_SPREAD_A_TRICK * later
    fewest, gain, taken = max(floor(share - spread) + 1, 0), 0.0, 0.0
    for ours in range(fewest, min(ceil(share + spread), later + 1)):
        tricks = _with_more((won[0], won[1], won[2], won[3]), state.turn, ours)
        tricks = _with_more(tricks, taker, min(later - ours, most))
        ducked = taken  # To duck now and take one more later comes to the same.
        if ours == fewest or bidder != NOBODY or rules.sides > 2:
            ducked = _ending_worth(rules, state, _with_more(tricks, loser, 1), us, them)
        taken = _ending_worth(rules, state, _with_more(tricks, state.turn, 1), us, them)
        gain += (spread - abs(ours - share)) * (taken - ducked)
    return gain


def ending_gain(rules: IntRules, state: HandState, one: Tricks, other: Tricks) -> float:
    """What the side gains if the seats end on the ``other`` tricks, and not on the ``one``."""
    us = _side(rules, state, side_of(rules, state.turn))
    them = _side(rules, state, leading_rival(rules, state).side)
    return _ending_worth(rules, state, other, us, them) - _ending_worth(rules, state, one, us, them)


def _side(rules: IntRules, state: HandState, side: int) -> _Side:
    return side, bag_burden(rules, state, side)


def _with_more(tricks: Tricks, seat: int, more: int) -> Tricks:
    return (
        tricks[0] + more * (seat == 0),
        tricks[1] + more * (seat == 1),
        tricks[2] + more * (seat == 2),
        tricks[3] + more * (seat == 3),
    )


def _ending_worth(
    rules: IntRules, state: HandState, tricks: Tricks, us: _Side, them: _Side
) -> float:
    ours, our_burden, our_fate = _standing(rules, state, tricks, us)
    theirs, their_burden, their_fate = _standing(rules, state, tricks, them)
    if our_fate != their_fate:
        return w.WHOLE_GAME if our_fate > their_fate else -w.WHOLE_GAME
    return outcome_worth(rules, state, ours, theirs, our_burden - their_burden, 1.0)


def _standing(
    rules: IntRules, state: HandState, tricks: Tricks, whose: _Side
) -> tuple[float, float, int]:
    """The side's points, its burden of bags and sets, and 1 if it has won outright or -1 if out."""
    side, each_bag = whose
    score = score_side(rules, state, tricks, side, 0, 0)
    burden = each_bag * score.bags + (set_worth(rules, state, side) if score.is_set else 0.0)
    is_out = sets_left(rules, state.standings, side) <= score.is_set
    fate = int(score.wins_by != NOT_DUE) - int(is_out)
    return float(state.standings.points[side] + total_points(score)), burden, fate
