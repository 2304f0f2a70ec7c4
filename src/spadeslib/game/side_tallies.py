"""Bids and tricks that are given by side, as most paper score sheets keep them.

The rules score by seat. Without a nil, every split between partners scores the same, so one that
the rules allow is used for scoring. It is never shown.
"""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ..arguments import as_tuple, quoted
from ..bids import BIDS, NIL, ZERO, Bid, BidLike, as_bid
from ..rules import bidding, bits
from ..rules.options import NO_LIMIT, SUICIDE, Options
from ..rules.state import Standings
from .refusals import bid_ranges, why_not_offered
from .tallies import bad_tally

T = TypeVar("T")

NIL_NEEDS_TRICKS = "a nil needs its bidder's own tricks"


def by_seat_or_side(options: Options, values: Iterable[Any], name: str) -> tuple[Any, ...]:
    """The values of a tally, which has one for each seat or one for each side."""
    items = as_tuple(values, name)
    if len(items) not in (options.seats, options.sides):
        sides = f" or {options.sides} sides" * (options.sides < options.seats)
        raise bad_tally(
            f"{name} needs one entry for each of the {options.seats} seats{sides}, not {len(items)}"
        )
    return items


def padded(options: Options, values: Sequence[T], filler: T) -> tuple[T, ...]:
    """Values by seat. If they are by side, each side's first seat stands for it."""
    return (*values, *[filler] * options.seats)[: options.seats]


def checked_side_bids(
    options: Options, standings: Standings, bids: Sequence[BidLike]
) -> tuple[tuple[Bid, ...], tuple[Bid, ...]]:
    """The sides' bids, and bids by seat that would make them."""
    if options.bidding == SUICIDE:
        raise bad_tally(
            f"under suicide one partner bids nil, and {NIL_NEEDS_TRICKS}; "
            "give this hand's bids and tricks by seat"
        )
    checked = []
    for side, bid in enumerate(map(as_bid, bids)):
        if bid == 0:
            bid = NIL if options.nil and not _split(options, standings, side, ZERO) else ZERO
        pair = _split(options, standings, side, bid)
        if pair is None:
            raise bad_tally(_why_not_bid(options, standings, side, bid))
        checked.append((bid, *pair))
    by_side, firsts, seconds = zip(*checked, strict=True)
    return by_side, firsts + seconds


def check_no_nil(bids: Sequence[int]) -> None:
    """Refuse a nil in a hand whose tricks are known only by side."""
    for seat, bid in enumerate(bids):
        if bidding.is_nil(bid):
            raise bad_tally(
                f"seat {seat} bid {BIDS[bid]}, and {NIL_NEEDS_TRICKS}; "
                "give this hand's tricks by seat"
            )


def _split(
    options: Options, standings: Standings, side: int, bid: Bid | int
) -> tuple[Bid, Bid] | None:
    """Two bids, neither a nil, with which partners could make the side's bid."""
    if not isinstance(bid, Bid) or bid.is_nil:
        return None
    if bid.is_blind:
        unseen = bidding.unseen_bids(options, standings.points, side)
        return (bid, ZERO) if bits.has(unseen, bid._number) else None
    numbers = bidding.any_bid(options)
    openings = numbers & bidding.bids_for_pair(options, bidding.NO_BID)
    for tricks in range(bid.tricks + 1):
        first, second = tricks or bidding.ZERO, bid.tricks - tricks or bidding.ZERO
        if not bits.has(openings, first):
            continue
        if bits.has(numbers & bidding.bids_for_pair(options, first), second):
            return BIDS[first], BIDS[second]
    return None


def _why_not_bid(options: Options, standings: Standings, side: int, bid: Bid | int) -> str:
    refusal = f"side {side} cannot bid {bid if isinstance(bid, Bid) else quoted(bid)}"
    by_seat = "give this hand's bids and tricks by seat"
    if isinstance(bid, Bid) and bid.is_nil and options.nil:
        return f"{refusal} as a side: {NIL_NEEDS_TRICKS}; {by_seat}"
    if bid == Bid(1) and options.nil and options.min_team_bid <= 1:
        return f"{refusal} unless one partner bid nil, and {NIL_NEEDS_TRICKS}; {by_seat}"
    most = 2 * options.hand_size if options.max_team_bid == NO_LIMIT else options.max_team_bid
    if isinstance(bid, int) and bidding.MOST_TRICKS < bid <= most:
        return f"{refusal} as one bid, which is at most {bidding.MOST_TRICKS}; give each seat's bid"
    is_number = isinstance(bid, int) or not (bid.is_blind or bid.is_nil)
    cause = None if is_number else why_not_offered(options, standings.points, side, bid)
    mask = sum(1 << n for n, other in BIDS.items() if _split(options, standings, side, other))
    return f"{refusal} {cause or 'under these rules'}, only {bid_ranges(mask)}"
