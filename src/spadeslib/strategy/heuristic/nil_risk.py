"""Estimates the chance that a nil succeeds, and finds its riskiest cards."""

from math import inf

from ...rules.bidding import NIL, NO_BID, is_nil, partners_bid, tricks_bid
from ...rules.bits import above, below, count, highest, lowest
from ...rules.deck import ALL_CLUBS, ALL_SUITS, NO_CARD, SIDE_SUITS, TRUMPS
from ...rules.exchange import qualifies
from ...rules.options import LOWEST_CLUB, PARTNERSHIP, TWO_HANDED, IntRules
from ...rules.seats import MOST_SEATS
from ...rules.state import BIDDING, HandState
from . import weights as w
from .cards import average_length, clamp_probability, relative_rank, usual_bid

_TIE_BREAK = 0.02


def has_cover(rules: IntRules, state: HandState) -> bool:
    """Whether the seat has a partner who is free to cover its nil."""
    return rules.mode == PARTNERSHIP and not is_nil(partners_bid(rules, state.bids, state.turn))


def nil_chance(rules: IntRules, state: HandState) -> float:
    """The chance of taking no trick, after any exchange that is still to come."""
    hand = state.hand
    partner_bid, covered = partners_bid(rules, state.bids, state.turn), has_cover(rules, state)
    exposure = w.THREE_SEAT_RISK if rules.seats < MOST_SEATS else w.UNCOVERED_RISK
    if covered:
        strength = 0 if partner_bid == NO_BID else tricks_bid(partner_bid) - usual_bid(rules)
        exposure = w.UNBID_COVER_RISK if partner_bid == NO_BID else 1.0
        exposure -= w.PARTNERS_TRICK_RELIEF * strength
        for opponent in (state.turn ^ 1, state.turn ^ 3):
            bid = state.bids[opponent]
            if bid != NO_BID:  # One who needs many tricks cannot play under the nil.
                exposure -= w.OPPONENTS_TRICK_RELIEF * (tricks_bid(bid) - usual_bid(rules))
        exposure = max(exposure, 0.2)
    if covered and state.phase == BIDDING and qualifies(rules, NIL):
        for _ in range(rules.exchange_cards):
            hand ^= 1 << riskiest(rules, hand, state.unseen, hand)
            exposure *= 1.0 - w.RETURNED_CARD_RELIEF
    risk = _trump_risk(rules, hand & TRUMPS, state.unseen)
    if risk >= 1.0 or risk * exposure >= 1.0:
        return 0.0
    chance = 1.0 - risk * exposure
    if rules.first_trick == LOWEST_CLUB and hand & ALL_CLUBS:
        chance *= 1.0 - _first_trick_risk(rules, lowest(hand), state.unseen)
    # A short suit lets high cards be thrown away.
    relief, usual_length = 1.0, 3 if rules.mode == TWO_HANDED else usual_bid(rules)
    for suit in SIDE_SUITS:
        relief -= w.SHORT_RELIEF * max(usual_length - 1 - count(hand & suit), 0)
    for suit in SIDE_SUITS:
        risk = _side_risk(rules, hand & suit, state.unseen)
        chance *= 1.0 - clamp_probability(risk * exposure * relief)
    return chance


def _first_trick_risk(rules: IntRules, club: int, unseen: int) -> float:
    """The chance that this club takes the first trick, when every seat plays its lowest."""
    others = rules.seats - 1
    none_lower = none_higher = 1.0
    for _ in range(count(unseen & below(club))):
        none_lower *= 1.0 - 1.0 / others
    for _ in range(count(unseen & ALL_CLUBS & above(club))):
        none_higher *= 1.0 - 1.0 / others
    return clamp_probability(1.0 - others * none_lower * (1.0 - none_higher))


def _side_risk(rules: IntRules, holding: int, unseen: int) -> float:  # noqa: ARG001
    """The chance that a nil is forced to take a trick in a side suit."""
    # Only the lowest three cards matter: by the time they are gone, so is the suit.
    safety = 1.0
    for place in range(min(count(holding), 3)):
        height = relative_rank(unseen, lowest(holding))
        risk = (w.FIRST_RISK, w.SECOND_RISK, w.THIRD_RISK)[place]
        safe_height = (w.FIRST_SAFE, w.SECOND_SAFE, w.THIRD_SAFE)[place]
        safety *= 1.0 - clamp_probability(risk * (height - safe_height) * height)
        holding &= holding - 1
    return 1.0 - safety


def riskiest(rules: IntRules, hand: int, unseen: int, cards: int) -> int:
    """Of some cards in the hand, the one that a nil does best to be rid of."""
    choice, most = NO_CARD, -inf
    for suit in ALL_SUITS:
        if cards & suit:
            card, holding = highest(cards & suit), hand & suit
            if suit == TRUMPS:
                risk, bias = _trump_risk(rules, holding, unseen), w.SHED_TRUMP
            else:
                risk, bias = _side_risk(rules, holding, unseen), w.SHED_SHORT / count(holding)
            urgency = risk + _TIE_BREAK * relative_rank(unseen, card) + bias
            if urgency > most:
                choice, most = card, urgency
    return choice


def _trump_risk(rules: IntRules, holding: int, unseen: int) -> float:
    """The chance that a nil wins a trick with a trump. Each needs a higher one played over it."""
    extra = count(holding) - average_length(rules, unseen, TRUMPS) + w.TRUMP_LENGTH_SAFE
    safety = 1.0 - min(w.TRUMP_LENGTH_RISK * max(extra, 0.0) * extra, 0.95)
    for place in range(count(holding)):
        card = highest(holding)
        higher = count(unseen & TRUMPS & above(card))
        if higher <= place:
            return 1.0
        cover = w.TRUMP_COVER * max(higher - w.TRUMP_COVER_USED * place, 0.5)
        safety *= 1.0 - 1.0 / (1.0 + cover * (1.0 + cover * cover))
        holding ^= 1 << card
    return 1.0 - safety
