"""Which card to lead, follow with or discard, in order to take tricks or to lose them."""

from math import inf

from ...rules.bidding import is_nil, tricks_bid
from ...rules.bits import above, below, count, highest, lowest, prefer
from ...rules.deck import ALL_SUITS, NO_CARD, SIDE_SUITS, TRUMPS
from ...rules.options import IntRules
from ...rules.seats import NOBODY, left_of, partner_of
from ...rules.state import HandState
from ...rules.tricks import BEATING
from . import weights as w
from .cards import (
    average_length,
    can_ruff,
    cheapest_equal,
    is_yet_to_play,
    opponent_can_ruff,
    relative_rank,
    sure_trumps,
    threats,
)
from .goals import tricks_needed
from .nil_risk import riskiest


def lead_for_tricks(rules: IntRules, state: HandState) -> int:
    """Cash winners that will not be ruffed, play for ruffs, and do not lead away from honours."""
    choice, most = NO_CARD, -inf
    for suit in ALL_SUITS:
        holding = state.legal & suit
        if holding:
            card = highest(holding)
            higher = threats(state, card)
            backed = count(holding) > 1 and threats(state, highest(holding ^ 1 << card)) == higher
            if suit == TRUMPS:
                appeal = _trump_appeal(rules, state, higher)
            else:
                appeal = _side_appeal(rules, state, suit, higher, backed)
            if higher == 1 and backed:
                appeal += w.LEAD_SEQUENCE
            elif higher:
                card = lowest(holding)
                if higher <= 2 and count(holding) > 1:
                    appeal += w.LEAD_FROM_SECOND if higher == 1 else w.LEAD_FROM_THIRD
            if appeal > most:
                choice, most = card, appeal
    return choice


def low_lead(rules: IntRules, state: HandState, cards: int) -> int:
    """The card least likely to take the trick."""
    choice, least = NO_CARD, inf
    for suit in ALL_SUITS:
        if cards & suit:
            card = lowest(cards & suit)
            risk = relative_rank(state.unseen, card)
            risk += w.LOW_LEAD_A_CARD_HELD * count(cards & suit)
            risk -= w.LOW_LEAD_A_CARD_OUT * count(state.unseen & suit)
            if suit == TRUMPS:
                risk += w.LOW_LEAD_TRUMP
            elif opponent_can_ruff(rules, state, suit):
                risk += w.LOW_LEAD_TO_VOID
            if not state.unseen & suit & above(card):
                risk += w.LOW_LEAD_MASTER
            if risk < least:
                choice, least = card, risk
    return choice


def _side_appeal(rules: IntRules, state: HandState, suit: int, higher: int, backed: bool) -> float:
    held, out = count(state.hand & suit), count(state.unseen & suit)
    appeal = w.LEAD_A_CARD_HELD * held + w.LEAD_A_CARD_OUT * out
    if higher == 0:
        appeal += w.LEAD_MASTER + w.LEAD_MASTER_A_CARD_OUT * out
        appeal += w.LEAD_BARE_MASTER if held > 1 and not backed else 0.0
        appeal += w.LEAD_MASTER_A_TRUMP_OUT * count(state.unseen & TRUMPS)
    if state.hand & TRUMPS and held <= 2:
        appeal += w.LEAD_SINGLETON if held == 1 else w.LEAD_DOUBLETON
    partner = partner_of(rules, state.turn)
    if opponent_can_ruff(rules, state, suit):
        appeal += w.LEAD_TO_RUFF + (0.0 if higher else w.LEAD_MASTER_TO_RUFF)
        if can_ruff(state, partner, suit) and not can_ruff(state, left_of(rules, partner), suit):
            appeal += w.LEAD_TO_PARTNERS_OVERRUFF
    elif can_ruff(state, partner, suit):
        appeal += w.LEAD_TO_PARTNERS_RUFF
    return appeal + (w.LEAD_SPENT_SUIT if out <= 3 else 0.0)


def _trump_appeal(rules: IntRules, state: HandState, higher: int) -> float:
    longer = count(state.hand & TRUMPS) - average_length(rules, state.unseen, TRUMPS)
    appeal = w.LEAD_TRUMP + (0.0 if higher else w.LEAD_TRUMP_MASTER)
    if sure_trumps(state) >= count(state.unseen & TRUMPS) - 1:
        appeal += w.LEAD_TRUMP_TO_DRAW_ALL
    partner = partner_of(rules, state.turn)
    if partner != NOBODY:
        if state.voids[partner] & TRUMPS:
            appeal += w.LEAD_TRUMP_PARTNER_HAS_NONE
        if (state.voids[partner ^ 1] | state.voids[partner ^ 3]) & TRUMPS:
            appeal += w.LEAD_TRUMP_OPPONENT_HAS_NONE
        owed = tricks_bid(state.bids[partner]) - state.tricks_won[partner]
        appeal += w.LEAD_TRUMP_A_PARTNERS_TRICK * owed
    appeal += w.LEAD_TRUMP_A_TRICK_LEFT * state.tricks_left
    return appeal + w.LEAD_TRUMP_A_CARD_LONGER * longer


def follow_for_tricks(rules: IntRules, state: HandState) -> int:
    """Second hand low, third hand high, last hand cheaply; and leave a partner's winner alone."""
    winners = state.legal & BEATING[state.best]
    partner = partner_of(rules, state.turn)
    is_last = state.played == rules.seats - 1
    if not winners or (is_last and state.winner == partner):
        return discard(rules, state, prefer(state.legal, ~winners))
    if is_last:
        return lowest(winners)

    ruff_behind = can_ruff(state, left_of(rules, state.turn), state.led)
    if not state.legal & state.led:
        if winners == state.legal or _is_worth_a_trump(rules, state, ruff_behind):
            is_overruffed = ruff_behind and state.played == rules.seats - 2
            return cheapest_equal(state, winners) if is_overruffed else lowest(winners)
        return discard(rules, state, state.legal ^ winners)

    top = cheapest_equal(state, winners)
    if state.winner == partner:
        gained = relative_rank(state.unseen, top) - relative_rank(state.unseen, state.best)
        least = w.OVERTAKE_TRUMP_GAIN if state.led == TRUMPS else w.OVERTAKE_GAIN
        return top if gained > least and not ruff_behind else lowest(state.legal)
    if ruff_behind:
        return lowest(winners)
    if not is_yet_to_play(rules, state, partner) and state.played == rules.seats - 2:
        return _finesse(rules, state, winners, top) if state.led == TRUMPS else top
    if state.led == TRUMPS and relative_rank(state.unseen, state.best) <= w.SECOND_HAND_TOP_TRUMP:
        return lowest(state.legal)  # A top trump wins at any time, so it waits to beat an honour.
    return lowest(state.legal) if threats(state, top) else top


def _finesse(rules: IntRules, state: HandState, winners: int, top: int) -> int:
    """A lower trump than the top one, if the last seat cannot beat it or is not likely to."""
    if state.voids[left_of(rules, state.turn)] & TRUMPS:
        return lowest(winners)
    lower = winners & below(top)
    if lower and relative_rank(state.unseen, highest(lower)) > w.FINESSE_ABOVE:
        return cheapest_equal(state, lower)
    return top


def _is_worth_a_trump(rules: IntRules, state: HandState, ruff_behind: bool) -> bool:
    """Whether to ruff, with a seat still to play. The partner may take the trick for nothing."""
    partner, higher = partner_of(rules, state.turn), min(threats(state, state.best), 4)
    if state.winner == partner:
        return higher > 0 or ruff_behind
    if not is_yet_to_play(rules, state, partner):
        return True
    appeal = w.RUFF_BEFORE_PARTNER + w.RUFF_BEFORE_PARTNER_A_THREAT * higher
    appeal += w.RUFF_BEFORE_PARTNERS_RUFF if can_ruff(state, partner, state.led) else 0.0
    trumps = count(state.hand & TRUMPS)
    appeal += w.RUFF_WITH_A_WINNER if sure_trumps(state) == trumps else 0.0
    appeal += w.RUFF_UNDER_A_RUFF if ruff_behind else 0.0
    appeal += w.RUFF_A_CARD_LONGER * (trumps - average_length(rules, state.unseen, TRUMPS))
    return appeal + w.RUFF_A_CARD_OUT * count(state.unseen & state.led) > 0.0


def duck(rules: IntRules, state: HandState) -> int:
    """For a nil: the most dangerous card that loses or, if none does, the best hope of losing."""
    losers = state.legal & ~BEATING[state.best]
    if losers & state.led:
        return highest(losers)
    if losers:
        return riskiest(rules, state.hand, state.unseen, losers)
    return highest(state.legal) if state.played == rules.seats - 1 else lowest(state.legal)


def avoid_bag(rules: IntRules, state: HandState) -> int:
    """Lose the trick with a high card or, if the side takes it anyway, be rid of the highest."""
    losers = state.legal & ~BEATING[state.best]
    is_last = state.played == rules.seats - 1
    if state.winner == partner_of(rules, state.turn):
        holds = is_last or relative_rank(state.unseen, state.best) > w.BAG_IS_TAKEN_ABOVE
        # After a failed nil only the partner's tricks count, so only its losers are overtaken.
        is_failed = is_nil(state.bids[state.turn])
        leaves = is_failed and tricks_needed(rules, state, state.turn) > 0
        if holds != leaves and (state.legal & state.led or (is_last and state.legal & TRUMPS)):
            return highest(state.legal)
    if losers & (state.led | TRUMPS):
        return highest(losers)
    return _shed(rules, state, losers) if losers else highest(state.legal)


def _shed(rules: IntRules, state: HandState, cards: int) -> int:  # noqa: ARG001
    """The side card that is likeliest to take a bag later."""
    choice, most = NO_CARD, -inf
    for suit in SIDE_SUITS:
        holding = cards & suit
        if holding:
            urgency = relative_rank(state.unseen, highest(holding))
            urgency += w.BAG_SHED_LOWEST * relative_rank(state.unseen, lowest(holding))
            urgency += w.BAG_SHED_A_CARD_HELD * count(holding)
            urgency += w.BAG_SHED_A_CARD_OUT * count(state.unseen & suit)
            if urgency > most:
                choice, most = highest(holding), urgency
    return choice


def discard(rules: IntRules, state: HandState, cards: int) -> int:
    """The least useful card: if possible not a trump, a winner or an honour's guard."""
    cards = prefer(cards, ~TRUMPS)
    choice, least = lowest(cards), inf
    if cards & state.led:
        return choice
    a_card = w.DISCARD_A_CARD_HELD if state.hand & TRUMPS else w.DISCARD_A_CARD_WITHOUT_TRUMPS
    for suit in SIDE_SUITS:
        holding = cards & suit
        if holding:
            card, held = lowest(holding), count(holding)
            loss = w.DISCARD_HEIGHT * relative_rank(state.unseen, card) + a_card * held
            if threats(state, card) == 0:
                is_ruffed = average_length(rules, state.unseen, suit) < 1.0
                loss += w.DISCARD_DOOMED_MASTER if is_ruffed else w.DISCARD_MASTER
            elif threats(state, highest(holding)) == held - 1:
                loss += w.DISCARD_GUARD / (held - 1)
            if loss < least:
                choice, least = card, loss
    return choice
