"""The exchange."""

from ...rules.bits import prefer
from ...rules.deck import TRUMPS
from ...rules.exchange import qualifies
from ...rules.options import Options
from ...rules.state import HandState
from .leading import low_lead
from .nil_risk import riskiest


def choose_pass(rules: Options, state: HandState) -> int:
    """The nil bidder sheds its dangers, and the partner returns low cards of the side suits."""
    if qualifies(rules, state.bids[state.turn]):
        return riskiest(rules, state.hand, state.unseen, state.hand)
    return low_lead(rules, state, prefer(state.hand, ~TRUMPS))
