"""Checks of bids and trick counts that were not played out card by card."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ..arguments import as_integer, listed, quoted
from ..bids import DOUBLE_NIL, Bid, BidLike, as_bid
from ..errors import IllegalActionError
from ..rules import bidding, bits, deck, seats
from ..rules.options import Options
from ..rules.state import Standings
from .refusals import bid_ranges, why_not_offered
from .score_sheet import one_each

Adjust: TypeAlias = Iterable[int] | Mapping[int, int] | None


def checked_bids(
    options: Options, standings: Standings, bids: Iterable[BidLike]
) -> tuple[int, ...]:
    """The numbers of a round of bids that could be made at this score."""
    numbers = [bidding.NO_BID] * options.seats
    for seat, given in enumerate(one_each(bids, "bids", options.seats, "seat")):
        bid = as_bid(given)
        allowed = bidding.any_bid(options)
        if bidding.double_nil_on_offer(options, standings.points, seats.side_of(options, seat)):
            allowed |= 1 << DOUBLE_NIL._number
        partner_bid = bidding.partners_bid(options, numbers, seat)
        allowed &= bidding.bids_for_pair(options, partner_bid)
        if not (isinstance(bid, Bid) and bits.has(allowed, bid._number)):
            named = bid if isinstance(bid, Bid) else quoted(bid)
            first = partner_bid == bidding.NO_BID
            pair = "within the limits on a pair's bids" if first else "beside its partner's bid"
            cause = why_not_offered(options, standings.points, seat, bid) or pair
            raise bad_tally(f"seat {seat} cannot bid {named} {cause}, only {bid_ranges(allowed)}")
        numbers[seat] = bid._number

    if not bidding.could_be_spade_counts(options, numbers):
        spades = bits.count(options.cards & deck.TRUMPS)
        raise bad_tally(
            f"the numbers bid add up to {sum(numbers)}, "
            f"but under these rules they count the deck's {spades} spades"
        )
    return tuple(numbers)


def checked_tricks(options: Options, tricks_won: Iterable[int], played: int) -> tuple[int, ...]:
    """The tricks by seat, which must account for the ``played`` tricks."""
    given = one_each(tricks_won, "tricks_won", options.seats, "seat")
    counts = tuple(as_integer(count, "each entry of tricks_won") for count in given)
    if min(counts) < 0 or sum(counts) != played:
        raise bad_tally(
            f"the tricks won must be 0 or more each and add up to {played}, "
            f"which {listed(map(quoted, counts), 'and')} do not"
        )
    return counts


def checked_adjust(options: Options, adjust: Adjust) -> tuple[int, ...]:
    """The points to add, by side."""
    if adjust is None:
        return (0,) * options.sides
    if isinstance(adjust, Mapping):
        sides = range(options.sides)
        if not adjust.keys() <= set(sides):
            raise bad_tally(f"the keys of adjust must be sides: {listed(sides)}")
        adjust = [adjust.get(side, 0) for side in sides]
    given = one_each(adjust, "adjust", options.sides, "side")
    return tuple(as_integer(points, "each entry of adjust") for points in given)


def bad_tally(message: str) -> IllegalActionError:
    """The error for bids or counts that the rules could not produce."""
    return IllegalActionError("bad_tally", message)
