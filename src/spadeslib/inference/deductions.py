"""Which seats can hold each unseen card, going by the plays, the bids and the exchange."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple

from ..game.public_state import int_rules_of, position_of, state_of
from ..game.views import View
from ..rules import bidding, bits, exchange, options, seats, tricks
from ..rules.deck import PLACES, TRUMPS
from ..rules.seats import MOST_SEATS
from ..strategy.search.layouts import SPARE, UnseenCards
from ..values.actions import mask_of
from .replaying import Turn


class Exchange(NamedTuple):
    """A partnership's exchange, as far as it has got."""

    bidder: int
    partner: int
    rules: options.IntRules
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
        """The possible numbers of cards that left the bidder for good, and that came to it."""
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


class Deductions(NamedTuple):
    """Constraints on the hidden hands. A passed card is its owner's until it is picked up."""

    unknown: UnseenCards
    known: list[int]
    """By seat: the cards that it is seen to hold, or to have played."""
    ways: list[float]
    """The table that ``count_ways`` starts from: 0 for a split of trumps that the bids exclude."""


def deduce(view: View, plays: Sequence[Turn]) -> Deductions:
    """Find the constraints that the plays, the bids and the exchange put on the hidden hands."""
    rules = int_rules_of(view)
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
    ways = [1.0] * (strides[-1] * (sizes[-1] + 1))
    for share in _ruled_out(view, unknown, known) if counted else ():
        ways[share] = 0.0
    return Deductions(unknown, known, ways)


def _possible(view: View, plays: Sequence[Turn], cards: list[int], unseen: int) -> list[int]:
    """The cards that each seat may hold: none that would have made one of its plays illegal."""
    rules, now = int_rules_of(view), state_of(view)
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
            if not _fits_the_bids(view, sizes, trumps):
                shares.append(sum(map(mul, counts, unknown.strides)))
    return shares


def exchanges(view: View) -> list[Exchange]:
    """The exchanges in which at least one card has been chosen."""
    rules, state = int_rules_of(view), state_of(view)
    return [
        Exchange(seat, seats.partner_of(rules, seat), rules, state.passes)
        for seat in (bidding.bidder_at(rules, state.dealer, n) for n in range(rules.seats))
        if state.passes[seat] and exchange.opens_exchange(rules, state.bids, seat)
    ]


def _trumps_bid(view: View, seat: int) -> int | None:
    """How many trumps the seat was dealt, if its bid says so."""
    rules, bid = int_rules_of(view), state_of(view).bids[seat]
    if position_of(view) or bid == bidding.NO_BID or not bidding.bids_by_spades(rules):
        return None
    if bid != bidding.NIL or rules.bidding != options.WHIZ:
        return bid
    # The last seat may make an exact total with a nil only if it has no spade to bid instead.
    state, spade = state_of(view), 1 << bits.lowest(TRUMPS)
    is_last = seat == bidding.bidder_at(rules, state.dealer, rules.seats - 1)
    barred = bidding.barred_bids(rules, state.bids, seat, spade)
    return 0 if is_last and bits.has(barred, bid) else None


def possible_transfers(
    view: View, swap: Exchange, sizes: Sequence[int], trumps: Sequence[int]
) -> Iterator[Transfer]:
    """Each exchange that would leave these counts, from a deal that agrees with the bids."""
    for sent, returned in swap.transfers():
        for sent_trumps, returned_trumps in product(
            _trumps_among(sent, sizes[swap.partner], trumps[swap.partner]),
            _trumps_among(returned, sizes[swap.bidder], trumps[swap.bidder]),
        ):
            gained = returned_trumps - sent_trumps
            if _trumps_bid(view, swap.bidder) in (None, trumps[swap.bidder] - gained) and (
                _trumps_bid(view, swap.partner) in (None, trumps[swap.partner] + gained)
            ):
                yield Transfer(sent, sent_trumps, returned, returned_trumps)


def _fits_the_bids(view: View, sizes: Sequence[int], trumps: Sequence[int]) -> bool:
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
        _trumps_bid(view, seat) in (None, n) for seat, n in dealt.items() if seat != view.seat
    )


def _trumps_among(cards: int, size: int, trumps: int) -> range:
    return range(max(cards - (size - trumps), 0), min(cards, trumps) + 1)
