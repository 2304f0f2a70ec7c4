"""What points, bags, sets and the end of the game are worth. Bidding, play and search share it."""

from math import sqrt

from ...rules.ending import ends_game, limits_sets, sets_left
from ...rules.options import NO_LIMIT, IntRules
from ...rules.state import NOT_CALLED, NOT_DUE, HandState
from . import weights as w
from .cards import clamp, clamp_probability

# Roughly how many points a side scores for each bag that it takes.
_POINTS_A_BAG = 45.0
_GOOD_HAND, _BAD_HAND = 150, -70


def is_last_hand(rules: IntRules, state: HandState) -> bool:
    """Whether the game goes to the leader after this hand, whatever the points."""
    standings = state.standings
    is_due = standings.ending != NOT_DUE or standings.time_called_at != NOT_CALLED
    return is_due or standings.hands + 1 == rules.max_hands


def is_near_end(rules: IntRules, state: HandState) -> bool:
    """Whether a good hand or a bad one would end the game. Until then, points are what count."""
    least, most = _least_and_most_points(rules, state)
    if ends_game(rules, most + _GOOD_HAND) or ends_game(rules, least + _BAD_HAND):
        return True
    return is_last_hand(rules, state)


def _least_and_most_points(rules: IntRules, state: HandState) -> tuple[int, int]:
    points = state.standings.points
    least, most = (points[0], points[1]) if points[0] < points[1] else (points[1], points[0])
    for side in range(2, rules.sides):
        least, most = min(least, points[side]), max(most, points[side])
    return least, most


def outcome_worth(
    rules: IntRules, state: HandState, ours: float, theirs: float, burden: float, doubt: float
) -> float:
    """What it is worth to end this hand on these points: the game, or else a lead in it.

    ``burden`` is what bags and sets will add to the lead if the game goes on. The points may be
    wrong by ``doubt``.
    """
    if ends_game(rules, ours) or ends_game(rules, theirs) or is_last_hand(rules, state):
        return w.WHOLE_GAME * clamp((ours - theirs) / doubt, -1.0, 1.0)
    return lead_worth(ours - theirs + burden)


def lead_worth(lead: float) -> float:
    """What a lead is worth: less for each further point, and never as much as a game won."""
    return w.WHOLE_GAME * lead / sqrt(lead * lead + w.GOOD_LEAD * w.GOOD_LEAD)


def bag_worth(rules: IntRules, state: HandState, side: int) -> float:
    """A bag's points, less its part of a penalty that may fall before the game ends."""
    if rules.bag_limit == NO_LIMIT:
        return float(rules.bag_value)
    nearness = 1.0 / (rules.bag_limit - state.standings.bags[side])
    points_to_go = rules.target - _least_and_most_points(rules, state)[1]
    bags_to_come = w.BAGS_TO_COME + max(points_to_go, 0) * (1.0 / _POINTS_A_BAG)
    threat = clamp_probability(bags_to_come * nearness) * (w.FAR_BAG + w.NEAR_BAG * nearness)
    return rules.bag_value - threat * rules.bag_penalty / rules.bag_limit


def bag_burden(rules: IntRules, state: HandState, side: int) -> float:
    """What each bag that the side carries will cost it later, as a negative number."""
    if rules.bag_limit == NO_LIMIT:
        return 0.0
    share = bag_worth(rules, state, side) - rules.bag_value
    return clamp(share, -rules.bag_penalty / rules.bag_limit, 0.0)


def set_worth(rules: IntRules, state: HandState, side: int) -> float:
    """The cost of a set beyond its points, as a negative number. It grows with each set."""
    if not limits_sets(rules):
        return 0.0
    left = max(sets_left(rules, state.standings, side), 1)
    return -w.WHOLE_GAME / (left * left * left)


def is_on_last_set(rules: IntRules, state: HandState, side: int) -> bool:
    """Whether one more set puts the side out."""
    return sets_left(rules, state.standings, side) == 1
