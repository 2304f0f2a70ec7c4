"""Card play: a nil comes first, the partner's next, then an opponent's, and then the contract."""

from ..bits import highest
from ..deck import NO_CARD, NOT_LED
from ..options import Options
from ..seats import NOBODY, partner_of
from ..sight import Sight
from .aims import nil_stands, nil_to_attack, wants_tricks
from .following import can_catch, cover, discard, duck, follow_for_tricks
from .leads import attacking_lead, covering_lead, lead_for_tricks, low_lead


def choose_card(rules: Options, sight: Sight) -> int:
    """The card to lead or follow with."""
    if sight.legal & (sight.legal - 1) == 0:
        return highest(sight.legal)
    is_lead = sight.led == NOT_LED
    if not nil_stands(sight, sight.seat):
        partner = partner_of(rules, sight.seat)
        covering = nil_stands(sight, partner)
        if covering:
            card = covering_lead(rules, sight) if is_lead else cover(rules, sight, partner)
            if card != NO_CARD:
                return card
        bidder = nil_to_attack(rules, sight)
        if bidder != NOBODY and (is_lead or can_catch(rules, sight, bidder)):
            if is_lead:
                return attacking_lead(rules, sight, bidder)
        elif wants_tricks(rules, sight):
            return lead_for_tricks(rules, sight) if is_lead else follow_for_tricks(rules, sight)
        elif covering:
            return discard(rules, sight, sight.legal)  # The high cards are kept for covering.
    return low_lead(rules, sight, sight.legal) if is_lead else duck(rules, sight)
