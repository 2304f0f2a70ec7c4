"""Protecting a partner's nil, without taking more bags than that needs."""

from math import inf

from ...rules.bits import count, highest, lowest, prefer
from ...rules.deck import ALL_SUITS, NO_CARD, TRUMPS
from ...rules.options import Options
from ...rules.seats import partner_of, side_of
from ...rules.state import HandState
from ...rules.tricks import BEATING
from . import weights as w
from .cards import cheapest_equal, is_yet_to_play, opponent_can_ruff, relative_rank, threats
from .following import discard
from .goals import tricks_needed


def covering_lead(rules: Options, state: HandState, wants: bool) -> int:
    """A high card, or one of a suit on which the nil partner can discard."""
    choice, most = NO_CARD, -inf
    voids = state.voids[partner_of(rules, state.turn)]
    for suit in ALL_SUITS:
        holding = state.legal & suit
        if holding:
            card = highest(holding)
            appeal = relative_rank(state.unseen, card) + w.COVER_LEAD_A_CARD_HELD * count(holding)
            if suit == TRUMPS:
                appeal += w.COVER_LEAD_TRUMP if wants else w.COVER_LEAD_TRUMP_FOR_A_BAG
            elif opponent_can_ruff(rules, state, suit):
                appeal += w.COVER_LEAD_TO_RUFF
            appeal += w.COVER_LEAD_A_CARD_OUT * count(state.unseen & suit)
            is_master = threats(state, card) == 0
            if is_master:
                appeal += w.COVER_LEAD_MASTER if wants else w.COVER_LEAD_MASTER_FOR_A_BAG
            if voids & suit or not state.unseen & suit:
                appeal += w.COVER_LEAD_TO_NO_TRUMPS if suit == TRUMPS else w.COVER_LEAD_TO_VOID
                card = card if is_master and wants else lowest(holding)
            elif not wants:
                card = _high_enough(state, holding, w.COVER_LEAD_HEIGHT)
            if appeal > most:
                choice, most = card, appeal
    return choice


def cover(rules: Options, state: HandState, partner: int) -> int:
    """The card that protects a nil partner, or none if it is in no danger from this trick."""
    winners = state.legal & BEATING[state.best]
    if not winners:
        return NO_CARD
    if state.winner == partner:
        return lowest(winners)
    if not is_yet_to_play(rules, state, partner) or state.voids[partner] & state.led:
        return NO_CARD
    tall = relative_rank(state.unseen, state.best)
    tall += w.COVERED_A_CARD_OUT * count(state.unseen & state.led)  # It may have a lower one.
    if not winners & state.led:
        return lowest(winners) if tall < w.COVER_RUFF_BELOW else NO_CARD
    return cheapest_equal(state, winners) if tall < w.COVERED_ABOVE else NO_CARD


def can_wait_for_tricks(rules: Options, state: HandState) -> bool:
    """Whether the contract needs under half of the later tricks, which covering should bring."""
    needed = tricks_needed(rules, state, side_of(rules, state.turn))
    return 0 < 2 * needed < state.tricks_left - 1


def spare_card(rules: Options, state: HandState, partner: int) -> int:
    """A card that loses if it can, and keeps the high ones that the nil may still need."""
    cards = prefer(state.legal, ~BEATING[state.best])
    useless = cards & state.voids[partner] & ~TRUMPS & ~BEATING[state.best]
    return highest(useless) if useless else discard(rules, state, cards)


def _high_enough(state: HandState, cards: int, height: float) -> int:
    """Of some cards of one suit, the lowest that reaches a relative rank, or else the highest."""
    while cards & (cards - 1) and relative_rank(state.unseen, lowest(cards)) < height:
        cards &= cards - 1
    return lowest(cards)
