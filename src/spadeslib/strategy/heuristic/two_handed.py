"""The two-handed game: what to keep in the draw, and how many tricks the hand is worth."""

from ...rules.bidding import DISCARD, KEEP, NO_BID, tricks_bid
from ...rules.bits import above, count, has, lowest
from ...rules.deck import SAME_SUIT, TRUMPS
from ...rules.options import Options
from ...rules.state import HandState
from . import weights as w
from .cards import usual_bid


def choose_draw(rules: Options, state: HandState) -> int:
    """Keep a card that is worth more than the average of those that may come next."""
    average = _cards_tricks(rules, state.unseen, state.unseen) / count(state.unseen)
    return KEEP if _cards_tricks(rules, 1 << state.drawn, state.unseen) > average else DISCARD


def two_handed_tricks(rules: Options, state: HandState) -> float:
    """Estimate the hand's tricks from its cards, the trumps that are out and the other bid."""
    tricks = w.TWO_SEAT_TRICKS + _cards_tricks(rules, state.hand, state.unseen)
    tricks -= w.TWO_SEAT_A_TRUMP_OUT * count(state.unseen & TRUMPS)
    if count(state.unseen) > 2 * rules.hand_size:  # With no draw, the other seat chose nothing.
        tricks += w.TWO_SEAT_UNDRAWN
    bid = state.bids[1 - state.turn]
    if bid != NO_BID:
        tricks -= w.TWO_SEAT_PER_OPPONENTS_TRICK * (tricks_bid(bid) - usual_bid(rules))
    return tricks


def _cards_tricks(rules: Options, cards: int, unseen: int) -> float:  # noqa: ARG001
    """What the cards add to a hand. Each unseen card above one takes a share of its worth.

    The tuner needs ``rules`` in every function that reads a weight.
    """
    tricks = 0.0
    while cards:
        card = lowest(cards)
        is_trump = has(TRUMPS, card)
        height = w.TWO_SEAT_TRUMP_HEIGHT if is_trump else w.TWO_SEAT_SIDE_HEIGHT
        for _ in range(count(unseen & SAME_SUIT[card] & above(card))):
            height *= w.TWO_SEAT_HEIGHT_KEPT
        tricks += height + w.TWO_SEAT_TRUMP if is_trump else height
        cards &= cards - 1
    return tricks
