"""Chooses the card to play, or to pass in the exchange."""

from ...rules.bidding import NO_BID
from ...rules.bits import has, highest, lowest, prefer
from ...rules.deck import NO_CARD, NOT_LED, TRUMPS
from ...rules.exchange import qualifies
from ...rules.options import PARTNERSHIP, IntRules
from ...rules.seats import NOBODY
from ...rules.state import HandState
from ...rules.tricks import BEATING
from .cards import in_sequence
from .goals import LAST_TRICKS, attacks_nil, has_enough_after, standing_nils, wants_tricks
from .habits import FULL_SKILL, IntStyle, loses_on_purpose
from .last_tricks import checked_card
from .nil_play import (
    attacking_lead,
    can_catch,
    can_wait_for_tricks,
    cover,
    covering_lead,
    play_under,
    spare_card,
    unload,
)
from .nil_risk import riskiest
from .trick_play import avoid_bag, duck, follow_for_tricks, lead_for_tricks, low_lead


def choose_card(rules: IntRules, state: HandState, style: IntStyle) -> int:
    """The card of the rules of thumb, which at full skill is checked in the last tricks."""
    if in_sequence(state, highest(state.legal)) == state.legal:
        return lowest(state.legal)
    tries = not loses_on_purpose(rules, state, style)
    nils = standing_nils(rules, state) if tries else 0
    card = _usual_card(rules, state, style, nils, tries)
    if state.tricks_left > LAST_TRICKS or not tries or style.skill < FULL_SKILL:
        return card
    return card if state.bids[0] == NO_BID else checked_card(rules, state, nils, card)


def _usual_card(rules: IntRules, state: HandState, style: IntStyle, nils: int, tries: bool) -> int:
    """Priorities: its own nil, its partner's, an opponent's, and then the contract."""
    is_lead, partner, bidder = state.led == NOT_LED, state.turn ^ 2, NOBODY
    is_covering = attacks = False
    if nils:
        if has(nils, state.turn):
            return low_lead(rules, state, state.legal) if is_lead else duck(rules, state)
        is_covering = rules.mode == PARTNERSHIP and has(nils, partner)
        if is_covering:
            nils ^= 1 << partner
            card = NO_CARD if is_lead else cover(rules, state, partner)
            if card != NO_CARD:
                return card
        bidder = state.winner if not is_lead and has(nils, state.winner) else lowest(nils)
        attacks = bidder != NOBODY and attacks_nil(rules, state, bidder)
        if attacks and not is_lead and can_catch(rules, state, bidder):
            return play_under(rules, state, bidder)
        if attacks and is_lead and not is_covering:
            return attacking_lead(rules, state, bidder)

    wants = tries and wants_tricks(rules, state, style)
    if is_covering and is_lead:
        return covering_lead(rules, state, wants)
    if is_covering and (not wants or can_wait_for_tricks(rules, state)):
        return spare_card(rules, state, partner)
    card = _play_for_contract(rules, state, style, wants)
    return unload(rules, state, bidder, card) if attacks and not is_covering else card


def _play_for_contract(rules: IntRules, state: HandState, style: IntStyle, wants: bool) -> int:
    if state.led == NOT_LED:
        return lead_for_tricks(rules, state) if wants else low_lead(rules, state, state.legal)
    if not wants:
        return avoid_bag(rules, state)
    card, top = follow_for_tricks(rules, state), highest(state.legal)
    # The last trick that the side needs is taken with a card that would win a bag later.
    is_taken = state.played == rules.seats - 1 and has(BEATING[state.best], card)
    return top if is_taken and card != top and has_enough_after(rules, state, style) else card


def choose_pass(rules: IntRules, state: HandState) -> int:
    """The nil bidder passes its riskiest cards, and the partner returns low side-suit cards."""
    if qualifies(rules, state.bids[state.turn]):
        return riskiest(rules, state.hand, state.unseen, state.hand)
    return low_lead(rules, state, prefer(state.hand, ~TRUMPS))
