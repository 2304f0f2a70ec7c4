"""What can be bid at all in a game that starts from no score."""

from ..rules import bidding
from ..variants.options import Rules, options_of


def hands_bid(rules: Rules, hands: int) -> int:
    """How many of a game's first hands have bids."""
    return hands - (rules.first_hand == "bids_itself")


def possible_unseen_bids(rules: Rules) -> int:
    """Double nil and the blind numbers, as a mask of those open to a side that is far behind."""
    lead = max(rules.double_nil_deficit, rules.blind_bid_deficit)
    return bidding.unseen_bids(options_of(rules), [0, *[lead] * (rules.sides - 1)], 0)
