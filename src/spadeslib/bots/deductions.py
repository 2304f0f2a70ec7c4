"""Deduces from a view which seats can hold each unseen card."""

from collections.abc import Sequence
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple

from ..game.conversions import mask_of
from ..game.internal import options_in, state_of
from ..game.views import View
from ..rules import bidding, bits, options, tricks
from ..rules.deck import PLACES, TRUMPS
from ..rules.seats import MOST_SEATS
from ..strategy.search.layouts import SPARE, UnseenCards
from .exchanges import exchanges, fits_the_bids
from .past_turns import Turn


class Deductions(NamedTuple):
    """Constraints on the hidden hands. A passed card is its owner's until it is picked up."""

    unknown: UnseenCards
    known: list[int]
    """By seat: the cards that it is seen to hold, or to have played."""
    ruled_out: list[int]
    """The splits of the trumps that the bids exclude, as indices into the ``ways`` table."""

    @property
    def shares(self) -> int:
        """The length of the ``ways`` table, which ``strategy/search/layouts.py`` explains."""
        return self.unknown.strides[-1] * (self.unknown.sizes[-1] + 1)


def deduce(view: View, plays: Sequence[Turn]) -> Deductions:
    """Find the constraints that the plays, the bids and the exchange put on the hidden hands."""
    rules = options_in(view)
    unseen = mask_of(rules, view.unseen)
    cards = [card for card in reversed(range(PLACES)) if bits.has(unseen, card)]
    known = [0] * MOST_SEATS
    for state, card in plays:
        known[state.turn] |= 1 << card
    sizes = [*view.hand_sizes, 0, 0][:MOST_SEATS]
    possible = _possible(view, plays, cards, unseen)
    for swap in exchanges(view):
        for seat in (swap.bidder, swap.partner):
            if not swap.picked_up(seat):
                sizes[seat] += swap.chosen(seat)
            elif seat == view.seat:
                _assign_cards(possible, swap.other(seat), mask_of(rules, view.passed))
    if view.seat is not None and view.hand is not None:
        known[view.seat] |= state_of(view).hand
        sizes[view.seat] = 0
    if rules.mode == options.TWO_HANDED:
        sizes[SPARE] = len(cards) - sum(sizes)

    strides = [1, *accumulate((size + 1 for size in sizes[:-1]), mul)]
    counted = bidding.bids_by_spades(rules)
    unknown = UnseenCards(unseen, cards, sizes, possible, strides, trumps_are_counted=counted)
    return Deductions(unknown, known, _ruled_out(view, unknown, known) if counted else [])


def _possible(view: View, plays: Sequence[Turn], cards: list[int], unseen: int) -> list[int]:
    """The cards that each seat may hold: none that would have made one of its plays illegal."""
    rules, now = options_in(view), state_of(view)
    possible = [unseen] * MOST_SEATS
    for state, played in plays:
        if state.turn != view.seat and (
            tricks.is_first_trick(rules, state) or not bits.has(state.led, played)
        ):
            for card in cards:
                pair = 1 << played | 1 << card
                legal = tricks.legal_cards(rules, state, pair)
                if not bits.has(legal, played):
                    possible[state.turn] &= ~(1 << card)
    is_first_trick = view.phase == "playing" and tricks.is_first_trick(rules, now)
    if is_first_trick and rules.first_trick == options.LOWEST_CLUB:
        _assign_cards(possible, now.leader, 1 << bits.lowest(rules.cards))
    return possible


def _assign_cards(possible: list[int], holder: int, cards: int) -> None:
    for seat in range(MOST_SEATS):
        if seat != holder:
            possible[seat] &= ~cards


def _ruled_out(view: View, unknown: UnseenCards, known: list[int]) -> list[int]:
    seats, unseen_trumps = view.rules.seats, bits.count(unknown.cards & TRUMPS)
    sizes = [unknown.sizes[seat] + bits.count(known[seat]) for seat in range(seats)]
    shares = []
    for counts in product(*(range(min(size, unseen_trumps) + 1) for size in unknown.sizes)):
        if sum(counts) == unseen_trumps:
            trumps = [counts[seat] + bits.count(known[seat] & TRUMPS) for seat in range(seats)]
            if not fits_the_bids(view, sizes, trumps):
                shares.append(sum(map(mul, counts, unknown.strides)))
    return shares
