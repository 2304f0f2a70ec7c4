"""The play around another seat's nil: covering a partner's, and setting an opponent's."""

from math import inf

from ...rules.bits import count, has, highest, lowest, prefer
from ...rules.deck import ALL_SUITS, NO_CARD, SIDE_SUITS, TRUMPS
from ...rules.options import IntRules
from ...rules.seats import NOBODY, left_of, partner_of
from ...rules.state import HandState
from ...rules.tricks import BEATING
from . import weights as w
from .cards import (
    can_ruff,
    cheapest_equal,
    is_yet_to_play,
    opponent_can_ruff,
    relative_rank,
    threats,
)
from .goals import tricks_needed
from .trick_play import discard


def covering_lead(rules: IntRules, state: HandState, wants: bool) -> int:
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
            if appeal > most:
                choice, most = card, appeal
    return choice


def cover(rules: IntRules, state: HandState, partner: int) -> int:
    """The card that protects a nil partner, or none if it is in no danger from this trick."""
    winners = state.legal & BEATING[state.best]
    if not winners:
        return NO_CARD
    if state.winner == partner:
        return lowest(winners)
    if not is_yet_to_play(rules, state, partner) or state.voids[partner] & state.led:
        return NO_CARD
    return cheapest_equal(state, winners) if winners & state.led else lowest(winners)


def can_wait_for_tricks(rules: IntRules, state: HandState) -> bool:
    """Whether the contract needs under half of the later tricks, which covering should bring."""
    needed = tricks_needed(rules, state, state.turn)
    return 0 < 2 * needed < state.tricks_left - 1


def spare_card(rules: IntRules, state: HandState, partner: int) -> int:
    """A card that loses if it can, and keeps the high ones that the nil may still need."""
    cards = prefer(state.legal, ~BEATING[state.best])
    useless = cards & state.voids[partner] & ~TRUMPS & ~BEATING[state.best]
    return highest(useless) if useless else discard(rules, state, cards)


def attacking_lead(rules: IntRules, state: HandState, bidder: int) -> int:
    """A card that the nil may have to beat, in a suit where its partner may not cover."""
    choice, most = NO_CARD, -inf
    coverer, partner = partner_of(rules, bidder), partner_of(rules, state.turn)
    is_next = bidder == left_of(rules, state.turn)
    for suit in ALL_SUITS:
        holding = state.legal & suit
        if holding:
            card, out = lowest(holding), count(state.unseen & suit)
            height = relative_rank(state.unseen, card)
            appeal = w.ATTACK_LEAD_A_CARD_HELD * count(holding) + w.ATTACK_LEAD_A_CARD_OUT * out
            appeal -= height * (w.ATTACK_LEAD_HEIGHT + height)
            # A middling card draws the nil's low ones, and keeps the lowest for when they are gone.
            rest = holding & (holding - 1)
            limit = w.ATTACK_MIDDLING * out / (out + w.ATTACK_FEW_OUT)
            if rest and not is_next and relative_rank(state.unseen, lowest(rest)) < limit:
                card = lowest(rest)
            if state.voids[bidder] & suit or not out:
                appeal += w.ATTACK_LEAD_TO_VOID
            elif suit == TRUMPS:
                appeal += w.ATTACK_LEAD_TRUMP + w.ATTACK_LEAD_TRUMP_A_CARD_OUT * out
            elif can_ruff(state, coverer, suit):
                appeal += w.ATTACK_LEAD_TO_RUFF if is_next else w.ATTACK_LEAD_THROUGH_RUFF
            elif coverer != NOBODY and state.voids[coverer] & suit:
                appeal += w.ATTACK_LEAD_UNCOVERED
            if partner != NOBODY and state.voids[partner] & suit:
                appeal += w.ATTACK_LEAD_TO_PARTNERS_VOID
            if out <= 2:
                appeal += w.ATTACK_LEAD_SPENT_SUIT
            if appeal > most:
                choice, most = card, appeal
    return choice


def can_catch(rules: IntRules, state: HandState, bidder: int) -> bool:
    """Whether an opponent's nil is winning this trick, or may be made to, despite any cover."""
    height = relative_rank(state.unseen, state.best)
    coverer = partner_of(rules, bidder)
    is_covered = is_yet_to_play(rules, state, coverer)
    if state.winner == bidder:
        if is_covered and can_ruff(state, coverer, state.led):
            return False
        return not is_covered or height > w.ATTACK_COVERED_ABOVE
    if is_covered or not is_yet_to_play(rules, state, bidder) or state.voids[bidder] & state.led:
        return False
    return has(state.led, state.best) and height < w.ATTACK_BELOW


def play_under(rules: IntRules, state: HandState, bidder: int) -> int:
    """The highest card that leaves the trick to the nil or, if there is none, that may yet."""
    losers = state.legal & ~BEATING[state.best]
    if losers:
        return highest(losers) if losers & state.led else _discard(rules, state, bidder, losers)
    return highest(state.legal) if state.winner == bidder else lowest(state.legal)


def unload(rules: IntRules, state: HandState, bidder: int, usual: int) -> int:
    """The nil is safe in this trick, so play higher than ``usual`` and keep the low cards."""
    winners = state.legal & BEATING[state.best]
    losers = state.legal ^ winners
    needed = tricks_needed(rules, state, state.turn)
    is_pressed = needed > w.UNLOAD_NEED + w.UNLOAD_NEED_A_TRICK_LEFT * state.tricks_left
    if not state.legal & state.led:
        if has(winners, usual):
            return usual if needed > w.UNLOAD_TRUMP_NEED else highest(winners)
        return _discard(rules, state, bidder, losers)
    if is_pressed or state.voids[bidder] & state.led:
        return usual
    if has(winners, usual):
        return highest(winners)
    card = highest(losers)
    if needed > 0 and not winners and threats(state, card) <= 1 and losers != 1 << card:
        return highest(losers ^ 1 << card)  # The honour may yet win a trick for the contract.
    # Winning keeps the last low card, and gains the lead.
    keeps = count(losers) == 1 and relative_rank(state.unseen, card) < w.UNLOAD_KEEP_LAST_BELOW
    return highest(winners) if winners and keeps else card


def _discard(rules: IntRules, state: HandState, bidder: int, cards: int) -> int:
    """The top of the suit in which this seat is likeliest to have to overtake the nil."""
    cards = prefer(cards, ~TRUMPS)
    choice, most = highest(cards), -inf
    is_short = tricks_needed(rules, state, state.turn) > 0
    for suit in SIDE_SUITS:
        holding = cards & suit
        if holding:
            card = highest(holding)
            urgency = relative_rank(state.unseen, lowest(holding))
            urgency += w.UNLOAD_HEIGHT * relative_rank(state.unseen, card)
            urgency += w.UNLOAD_A_CARD_HELD * count(holding)
            urgency += w.UNLOAD_A_CARD_OUT * count(state.unseen & suit)
            if state.voids[bidder] & suit:
                urgency += w.UNLOAD_NILS_VOID
            if is_short and threats(state, card) == 0:
                urgency += w.UNLOAD_MASTER
            if urgency > most:
                choice, most = card, urgency
    return choice
