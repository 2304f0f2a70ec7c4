"""Which seats can hold each unseen card, going by the plays, the bids and the exchange."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, product
from operator import mul
from typing import NamedTuple, TypeAlias

from ..game.public_state import int_rules_of, position_of, state_of
from ..game.views import View
from ..rules import bidding, bits, exchange, options, seats, tricks
from ..rules.deck import PLACES, SINGLES, TRUMPS
from ..rules.seats import MOST_SEATS
from ..values.actions import mask_of
from .layouts import SPARE, UnseenCards
from .replaying import Turn

# A set of cards, and how many of them a hand needs.
Demand: TypeAlias = tuple[int, int]


class Exchange(NamedTuple):
    """A partnership's exchange, as far as it has got."""

    bidder: int
    partner: int
    rules: options.IntRules
    passes: Sequence[int]
    """How many cards each seat has chosen."""

    def picked_up(self, seat: int) -> bool:
        """Whether the cards that the seat chose are in its partner's hand."""
        return exchange.has_picked_up(self.rules, self.passes, self.other(seat))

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
    unknown, known = _constraints(view, plays)
    ways = [1.0] * (unknown.strides[-1] * (unknown.sizes[-1] + 1))
    for counts in _trump_splits(unknown) if unknown.trumps_are_counted else ():
        if not _fits_the_bids(view, unknown, known, counts):
            ways[sum(map(mul, counts, unknown.strides))] = 0.0
    return Deductions(unknown, known, ways)


def any_layout(view: View, plays: Sequence[Turn]) -> list[int] | None:
    """Each seat's cards in some layout that fits, if one does. It is quicker than counting."""
    unknown, known = _constraints(view, plays)
    possible, sizes = unknown.possible, unknown.sizes
    if not unknown.trumps_are_counted:
        return _dealt_to(known, list(zip(possible, sizes, strict=True)))
    for counts in _trump_splits(unknown):
        if _fits_the_bids(view, unknown, known, counts):
            by_seat = list(zip(possible, sizes, counts, strict=True))
            hands = _dealt_to(known, [(cards & TRUMPS, trumps) for cards, _, trumps in by_seat])
            rest = [(cards & ~TRUMPS, size - trumps) for cards, size, trumps in by_seat]
            if hands := hands and _dealt_to(hands, rest):
                return hands
    return None


def can_deal(demands: Iterable[Demand]) -> bool:
    """Whether all can be met with different cards: by Hall's theorem, if every group has enough."""
    groups = [(0, 0)]
    for cards, needed in demands:
        more = [(cards | others, needed + total) for others, total in groups]
        if any(bits.count(held) < total for held, total in more):
            return False
        groups += more
    return True


def _dealt_to(hands: list[int], demands: list[Demand]) -> list[int] | None:
    """The hands with cards added that meet each one's demand, if that can be done."""
    if not can_deal(demands):
        return None
    hands = hands[:]
    for seat, card in product(range(len(hands)), SINGLES):
        cards, needed = demands[seat]
        if needed and cards & card:
            rest = [(each & ~card, n - (place == seat)) for place, (each, n) in enumerate(demands)]
            if can_deal(demand for demand in rest if demand[1]):
                hands[seat], demands = hands[seat] | card, rest
    return hands


def _constraints(view: View, plays: Sequence[Turn]) -> tuple[UnseenCards, list[int]]:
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
                sizes[seat] += swap.passes[seat]
            elif seat == view.seat:
                _assign_cards(possible, swap.other(seat), mask_of(rules, view.passed))
    if view.seat is not None and view.hand is not None:
        known[view.seat] |= state_of(view).hand
        sizes[view.seat] = 0
    if rules.mode == options.TWO_HANDED:
        sizes[SPARE] = len(cards) - sum(sizes)

    strides = [1, *accumulate((size + 1 for size in sizes[:-1]), mul)]
    counted = bidding.bids_by_spades(rules)
    return UnseenCards(unseen, cards, sizes, possible, strides, trumps_are_counted=counted), known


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


def _trump_splits(unknown: UnseenCards) -> Iterator[tuple[int, ...]]:
    """Each way in which the unseen trumps may be shared among the seats."""
    trumps, (*sizes, last) = bits.count(unknown.cards & TRUMPS), unknown.sizes
    for counts in product(*(range(min(size, trumps) + 1) for size in sizes)):
        if 0 <= trumps - sum(counts) <= last:
            yield *counts, trumps - sum(counts)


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
    bidders, partners = _trumps_bid(view, swap.bidder), _trumps_bid(view, swap.partner)
    for sent, returned in swap.transfers():
        for sent_trumps, returned_trumps in product(
            _trumps_among(sent, sizes[swap.partner], trumps[swap.partner]),
            _trumps_among(returned, sizes[swap.bidder], trumps[swap.bidder]),
        ):
            gained = returned_trumps - sent_trumps
            if bidders in (None, trumps[swap.bidder] - gained) and (
                partners in (None, trumps[swap.partner] + gained)
            ):
                yield Transfer(sent, sent_trumps, returned, returned_trumps)


def _fits_the_bids(
    view: View, unknown: UnseenCards, known: list[int], counts: Sequence[int]
) -> bool:
    """Whether the seats can hold so many of the unseen trumps, given the cards they have played."""
    table = range(int_rules_of(view).seats)
    sizes = [unknown.sizes[seat] + bits.count(known[seat]) for seat in table]
    trumps = [counts[seat] + bits.count(known[seat] & TRUMPS) for seat in table]
    dealt, unseen_swaps = dict(enumerate(trumps)), []
    for swap in exchanges(view):
        if view.seat is None or view.seat not in (swap.bidder, swap.partner):
            unseen_swaps.append(swap)
            del dealt[swap.bidder], dealt[swap.partner]
        else:
            passed, received = (mask_of(swap.rules, c) for c in (view.passed, view.received))
            given = passed if swap.picked_up(view.seat) else 0
            change = bits.count(received & TRUMPS) - bits.count(given & TRUMPS)
            dealt[swap.other(view.seat)] += change
    agree = (_trumps_bid(view, seat) in (None, n) for seat, n in dealt.items() if seat != view.seat)
    can_swap = (any(possible_transfers(view, swap, sizes, trumps)) for swap in unseen_swaps)
    return all(agree) and all(can_swap)


def _trumps_among(cards: int, size: int, trumps: int) -> range:
    return range(max(cards - (size - trumps), 0), min(cards, trumps) + 1)
