"""All that follows for certain from a view about where the unseen cards are."""

from collections.abc import Sequence
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple

from ..game.views import View
from ..kernel import bidding, bits, options, tricks
from ..kernel.deck import PLACES, TRUMPS
from ..kernel.search.layouts import Unknown
from ..kernel.sight import MOST_SEATS
from .exchanges import exchanges, fits_the_bids
from .recollection import Turn


class Deductions(NamedTuple):
    """A card that has been put down, and not picked up, counts as still in its owner's hand."""

    unknown: Unknown
    known: list[int]
    """By seat: the cards that it is seen to hold, or to have played."""
    ruled_out: list[int]
    """The shares of the trumps that the bids do not allow."""

    @property
    def shares(self) -> int:
        """The length of the table of ways."""
        return self.unknown.strides[-1] * (self.unknown.sizes[-1] + 1)


def deduce(view: View, plays: Sequence[Turn]) -> Deductions:
    """What the rules, the bids and the exchange leave possible."""
    cards = [card for card in reversed(range(PLACES)) if bits.has(view._unseen, card)]
    known = [0] * MOST_SEATS
    for sight, card in plays:
        known[sight.seat] |= 1 << card
    sizes = [*view.hand_sizes, 0][:MOST_SEATS]
    possible = _possible(view, plays, cards)
    for swap in exchanges(view):
        for seat in (swap.bidder, swap.partner):
            if not swap.picked_up(seat):
                sizes[seat] += swap.chosen(seat)
            elif seat == view.seat:
                _give(possible, swap.other(seat), view._passed)
    if view.seat is not None and view._hand is not None:
        known[view.seat] |= view._hand
        sizes[view.seat] = 0

    strides = [1, *accumulate((size + 1 for size in sizes[:-1]), mul)]
    counted = bidding.bids_by_spades(view._table.options)
    unknown = Unknown(view._unseen, cards, sizes, possible, strides, trumps_are_counted=counted)
    return Deductions(unknown, known, _ruled_out(view, unknown, known) if counted else [])


def _possible(view: View, plays: Sequence[Turn], cards: list[int]) -> list[int]:
    """A seat holds no card that would have made one of its plays illegal."""
    table = view._table
    rules = table.options
    possible = [view._unseen] * MOST_SEATS
    for sight, played in plays:
        if sight.seat != view.seat and (sight.first_trick or not bits.has(sight.led, played)):
            for card in cards:
                pair = 1 << played | 1 << card
                legal = tricks.legal_cards(rules, pair, sight.led, sight.broken, sight.first_trick)
                if not bits.has(legal, played):
                    possible[sight.seat] &= ~(1 << card)
    if table.phase == "playing" and table.first_trick and rules.first_trick == options.LOWEST_CLUB:
        _give(possible, table.turn, 1 << bits.lowest(rules.cards))
    return possible


def _give(possible: list[int], holder: int, cards: int) -> None:
    for seat in range(MOST_SEATS):
        if seat != holder:
            possible[seat] &= ~cards


def _ruled_out(view: View, unknown: Unknown, known: list[int]) -> list[int]:
    seats, unseen_trumps = view._table.options.seats, bits.count(unknown.cards & TRUMPS)
    sizes = [unknown.sizes[seat] + bits.count(known[seat]) for seat in range(seats)]
    shares = []
    for counts in product(*(range(min(size, unseen_trumps) + 1) for size in unknown.sizes)):
        if sum(counts) == unseen_trumps:
            trumps = [counts[seat] + bits.count(known[seat] & TRUMPS) for seat in range(seats)]
            if not fits_the_bids(view, sizes, trumps):
                shares.append(sum(map(mul, counts, unknown.strides)))
    return shares
