"""Reads the exchanges from a view, and lists the hidden passes that are consistent with it."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ..game.conversions import mask_of
from ..game.internal import options_in, position_of, state_of
from ..game.views import View
from ..rules import bidding, bits, exchange, options, seats
from ..rules.deck import TRUMPS


class Exchange(NamedTuple):
    """A partnership's exchange, as far as it has got."""

    bidder: int
    partner: int
    rules: options.Options
    passes: Sequence[int]

    def picked_up(self, seat: int) -> bool:
        """Whether the cards that the seat chose are in its partner's hand."""
        return exchange.has_picked_up(self.rules, self.passes, self.other(seat))

    def chosen(self, seat: int) -> int:
        """How many cards the seat has chosen."""
        return self.passes[seat]

    def other(self, seat: int) -> int:
        """The seat's partner."""
        return self.bidder + self.partner - seat

    def transfers(self) -> list[tuple[int, int]]:
        """How many cards may have changed hands and not come back: from the bidder, and to it."""
        size = self.rules.exchange_cards
        if not self.picked_up(self.partner):
            return [(size * self.picked_up(self.bidder), 0)]
        return [(n, n) for n in range(size * self.rules.exchange_blind, size + 1)][::-1]


class Transfer(NamedTuple):
    """How many cards went each way, and how many of them were trumps."""

    sent: int
    sent_trumps: int
    returned: int
    returned_trumps: int


def exchanges(view: View) -> list[Exchange]:
    """The exchanges in which at least one card has been chosen."""
    rules, state = options_in(view), state_of(view)
    return [
        Exchange(seat, seats.partner_of(rules, seat), rules, state.passes)
        for seat in (bidding.bidder_at(rules, state.dealer, n) for n in range(rules.seats))
        if state.passes[seat] and exchange.opens_exchange(rules, state.bids, seat)
    ]


def trumps_bid(view: View, seat: int) -> int | None:
    """How many trumps the seat was dealt, if its bid says so."""
    rules, bid = options_in(view), state_of(view).bids[seat]
    if position_of(view) or bid == bidding.NO_BID or not bidding.bids_by_spades(rules):
        return None
    return None if bid == bidding.NIL and rules.bidding == options.WHIZ else bid


def possible_transfers(
    view: View, swap: Exchange, sizes: Sequence[int], trumps: Sequence[int]
) -> Iterator[Transfer]:
    """The exchanges that lead from hands that fit the bids to hands with these counts."""
    for sent, returned in swap.transfers():
        for sent_trumps, returned_trumps in product(
            _trumps_among(sent, sizes[swap.partner], trumps[swap.partner]),
            _trumps_among(returned, sizes[swap.bidder], trumps[swap.bidder]),
        ):
            gained = returned_trumps - sent_trumps
            if trumps_bid(view, swap.bidder) in (None, trumps[swap.bidder] - gained) and (
                trumps_bid(view, swap.partner) in (None, trumps[swap.partner] + gained)
            ):
                yield Transfer(sent, sent_trumps, returned, returned_trumps)


def fits_the_bids(view: View, sizes: Sequence[int], trumps: Sequence[int]) -> bool:
    """Whether the other seats can have held so many trumps, counting the cards they have played."""
    dealt = dict(enumerate(trumps))
    for swap in exchanges(view):
        if view.seat is None or view.seat not in (swap.bidder, swap.partner):
            if not any(possible_transfers(view, swap, sizes, trumps)):
                return False
            del dealt[swap.bidder], dealt[swap.partner]
        else:
            passed, received = (mask_of(swap.rules, c) for c in (view.passed, view.received))
            given = passed if swap.picked_up(view.seat) else 0
            change = bits.count(received & TRUMPS) - bits.count(given & TRUMPS)
            dealt[swap.other(view.seat)] += change
    return all(
        trumps_bid(view, seat) in (None, n) for seat, n in dealt.items() if seat != view.seat
    )


def _trumps_among(cards: int, size: int, trumps: int) -> range:
    return range(max(cards - (size - trumps), 0), min(cards, trumps) + 1)
