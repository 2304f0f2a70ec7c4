"""Chooses the card to play, or to pass in the exchange."""

from ...rules.bits import highest, prefer
from ...rules.deck import NO_CARD, NOT_LED, TRUMPS
from ...rules.exchange import qualifies
from ...rules.options import Options
from ...rules.seats import NOBODY, partner_of
from ...rules.state import HandState
from .following import can_catch, cover, discard, duck, follow_for_tricks
from .goals import nil_stands, nil_to_attack, wants_tricks
from .leading import attacking_lead, covering_lead, lead_for_tricks, low_lead
from .nil_risk import riskiest


def choose_card(rules: Options, state: HandState) -> int:
    """Priorities: its own nil, its partner's, an opponent's, and then the contract."""
    if state.legal & (state.legal - 1) == 0:
        return highest(state.legal)
    is_lead = state.led == NOT_LED
    if not nil_stands(rules, state, state.turn):
        partner = partner_of(rules, state.turn)
        covering = nil_stands(rules, state, partner)
        if covering:
            card = covering_lead(rules, state) if is_lead else cover(rules, state, partner)
            if card != NO_CARD:
                return card
        bidder = nil_to_attack(rules, state)
        if bidder != NOBODY and (is_lead or can_catch(rules, state, bidder)):
            if is_lead:
                return attacking_lead(rules, state, bidder)
        elif wants_tricks(rules, state):
            return lead_for_tricks(rules, state) if is_lead else follow_for_tricks(rules, state)
        elif covering:
            return discard(rules, state, state.legal)  # The high cards are kept for covering.
    return low_lead(rules, state, state.legal) if is_lead else duck(rules, state)


def choose_pass(rules: Options, state: HandState) -> int:
    """The nil bidder passes its riskiest cards, and the partner returns low side-suit cards."""
    if qualifies(rules, state.bids[state.turn]):
        return riskiest(rules, state.hand, state.unseen, state.hand)
    return low_lead(rules, state, prefer(state.hand, ~TRUMPS))
