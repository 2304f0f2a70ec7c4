"""The exchange."""

from ..bits import prefer
from ..deck import TRUMPS
from ..exchange import qualifies
from ..options import Options
from ..sight import Sight
from .leads import low_lead
from .nil_risk import riskiest


def choose_pass(rules: Options, sight: Sight) -> int:
    """The nil bidder sheds its dangers, and the partner returns low cards of the side suits."""
    if qualifies(rules, sight.bids[sight.seat]):
        return riskiest(rules, sight.hand, sight.unseen, sight.hand)
    return low_lead(rules, sight, prefer(sight.hand, ~TRUMPS))
