"""Whether a blind number is worth more than a look at the cards."""

from ...rules.bidding import BLIND_NUMBERS, LOOK, tricks_bid
from ...rules.bits import lowest
from ...rules.options import Options
from ...rules.state import HandState
from . import weights as w
from .contracts import Prospect, contract_worth, stakes_of
from .trick_count import shows_strength


def blind_number_or_look(rules: Options, state: HandState) -> int:
    """The blind number that is worth most, if it beats the bid that a look would lead to."""
    tricks, stakes = _unseen_tricks(rules, state), stakes_of(rules, state)
    usual = max(int(tricks), rules.min_team_bid, 1)
    seen = Prospect(usual + w.SEEN_MARGIN, w.SPREAD_SEEN, 1.0, 0.0, 0.0)
    choice, most = LOOK, contract_worth(rules, state, stakes, seen, usual, False) + w.LOOKING_GAIN
    bids, unseen = state.legal & BLIND_NUMBERS, Prospect(tricks, w.SPREAD_BLIND, 1.0, 0.0, 0.0)
    while bids:
        worth = contract_worth(rules, state, stakes, unseen, tricks_bid(lowest(bids)), True)
        if worth > most:
            choice, most = lowest(bids), worth
        bids &= bids - 1
    return choice


def _unseen_tricks(rules: Options, state: HandState) -> float:
    """The side's share of the tricks that the bids so far leave."""
    tricks, seats = float(rules.hand_size), rules.seats
    for seat in range(rules.seats):
        if shows_strength(rules, state, seat):
            tricks -= tricks_bid(state.bids[seat]) + w.TRICKS_OVER_BID
            seats -= 1
    return tricks * (rules.seats // rules.sides) / seats
