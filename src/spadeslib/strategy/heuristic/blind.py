"""Whether a blind number is worth more than a look at the cards."""

from ...rules.bidding import BLIND_NUMBERS, LOOK, tricks_bid
from ...rules.bits import lowest
from ...rules.options import Options
from ...rules.state import HandState
from . import weights as w
from .stakes import chance_to_make, contract_worth
from .trick_count import shows_strength


def blind_number_or_look(rules: Options, state: HandState, rivals: float, bag: float) -> int:
    """The blind number that is worth most, if it beats the bid that a look would lead to."""
    tricks = _unseen_tricks(rules, state)
    usual = max(int(tricks), rules.min_team_bid, 1)
    most = contract_worth(rules, state, usual, False, w.SEEN_CHANCE, 0.0, rivals, bag)
    choice, most = LOOK, most + w.LOOKING_GAIN
    bids = state.legal & BLIND_NUMBERS
    while bids:
        contract = tricks_bid(lowest(bids))
        chance = chance_to_make(rules, contract, tricks, w.SPREAD_BLIND)
        bags = bag * (1.0 + max(tricks - contract, 0.0))
        worth = contract_worth(rules, state, contract, True, chance, 0.0, rivals, bags)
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
