"""Which card to lead: for tricks, to lose, to cover a nil or to catch one."""

from math import inf

from ...rules.bidding import tricks_bid
from ...rules.bits import above, count, highest, lowest
from ...rules.deck import ALL_SUITS, NO_CARD, TRUMPS
from ...rules.options import Options
from ...rules.seats import NOBODY, left_of, partner_of
from ...rules.state import HandState
from . import weights as w
from .cards import average_length, can_ruff, opponent_can_ruff, relative_rank, sure_trumps, threats


def lead_for_tricks(rules: Options, state: HandState) -> int:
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


def low_lead(rules: Options, state: HandState, cards: int) -> int:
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


def _side_appeal(rules: Options, state: HandState, suit: int, higher: int, backed: bool) -> float:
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


def _trump_appeal(rules: Options, state: HandState, higher: int) -> float:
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
