"""Checks of bids and trick counts that are given as numbers, and not played out card by card.

Most paper score sheets keep them by side, while the rules score by seat. Without a nil, every split
between partners scores the same, so one that the rules allow is used for scoring, and never shown.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, cast

from ..rules import bidding, bits, deck, seats
from ..rules.options import BARRED, BIDS_ITSELF, NO_LIMIT, SUICIDE, IntRules
from ..rules.scoring import bids_itself
from ..rules.state import Scoreboard
from ..support.arguments import as_integer, as_tuple, listed, quoted
from ..values.actions import bid_choices
from ..values.bids import BIDS, NIL, ZERO, Bid, BidLike, as_bid, resolve_zero
from .log import Scoring
from .refusals import Cause, bid_name, bid_ranges, why_not_in_pair, why_not_offered
from .score_sheet import bad_tally, one_each

BySide: TypeAlias = Iterable[int] | Mapping[int, int] | None
"""A number for each side, or for some sides by their numbers."""
Bids: TypeAlias = Iterable[BidLike | Sequence[BidLike]] | None
Tricks: TypeAlias = Iterable[int | Sequence[int]] | None

_THROWN_IN = "the bids total less than min_table_bid and the hand is thrown in"
_NIL_NEEDS_TRICKS = "a nil needs its bidder's own tricks"
AS_PAIRS = "by seat, or that side's as a pair"
_GIVE_BY_SEAT = f"{_NIL_NEEDS_TRICKS}; give this hand's bids and tricks {AS_PAIRS}"


class Tally(NamedTuple):
    """A hand's figures by seat, and the sides for which only the partners' sum is known."""

    bids: Sequence[int]
    tricks_won: Sequence[int]
    bid_by_side: tuple[int, ...] = ()
    won_by_side: tuple[int, ...] = ()
    told: tuple[tuple[int, int, int], ...] = ()
    """What the caller said of bonuses: the number of one, a side, and how often it earned it."""


def checked_tally(
    options: IntRules, standings: Scoreboard, bids: Bids, tricks_won: Tricks
) -> Tally:
    """The hand that a caller gave, if the rules could produce it."""
    is_unbid = bids_itself(options, standings)
    may_throw_in = options.min_table_bid != NO_LIMIT and bids is not None
    tricks: tuple[int, ...] = ()
    bid_by_side = won_by_side = tricks
    if tricks_won is not None or not may_throw_in:
        given, won_by_side = _by_seat(options, tricks_won, "tricks_won")
        tricks = _as_counts(given)
    counts = [count for seat, count in enumerate(tricks) if seat - 2 not in won_by_side]
    if tricks and (is_unbid or not may_throw_in):  # Otherwise the bids decide what the total is.
        _check_total(counts, options.hand_size)
    seat_bids = None
    if bids is not None:
        seat_bids, bid_by_side = _by_seat(options, bids, "bids")
        for side in () if is_unbid else bid_by_side:
            seat_bids[side::2] = _checked_side_bid(options, standings, side, seat_bids[side])
    numbers = _checked_bids(options, standings, seat_bids, tricks)

    if bidding.is_thrown_in(options, numbers):
        expected = _joined(list(map(bidding.tricks_bid, numbers)), won_by_side)
        if tricks and _joined(tricks, won_by_side) != expected:
            raise bad_tally(f"{_THROWN_IN}, so give no tricks, or each bid as its tricks")
        return Tally(numbers, (0,) * options.seats, bid_by_side, bid_by_side)
    if not tricks:
        raise bad_tally("these bids do not throw the hand in, so it needs its tricks")
    for seat, bid in enumerate(numbers):
        if bidding.is_nil(bid) and seats.side_of(options, seat) in won_by_side:
            fix = f"give this hand's tricks {AS_PAIRS}"
            raise bad_tally(f"seat {seat} bid {BIDS[bid]}, and {_NIL_NEEDS_TRICKS}; {fix}")
    _check_total(counts, options.hand_size)
    return Tally(numbers, tricks, won_by_side if is_unbid else bid_by_side, won_by_side)


def _by_seat(
    options: IntRules, values: Iterable[Any] | None, name: str
) -> tuple[list[Any], tuple[int, ...]]:
    """The values by seat, and the sides that have one for both. Its first seat holds that one."""
    given = one_each(values, name, seats=options.seats, sides=options.sides)
    if len(given) == options.seats:
        return list(given), ()
    by_side = tuple(side for side, each in enumerate(given) if not isinstance(each, list | tuple))
    ours, theirs = (
        (each, 0) if side in by_side else one_each(each, f"a pair in {name}", partners=2)
        for side, each in enumerate(given)
    )
    return [ours[0], theirs[0], ours[1], theirs[1]], by_side


def as_shown(
    options: IntRules, numbers: Sequence[int], won: Sequence[int], tally: Tally | None
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """A row's bids and tricks, with no more detail than any tally that gave them."""
    bids = bids_of_tricks(won) if bidding.NO_BID in numbers else [BIDS[n] for n in numbers]
    if bidding.is_thrown_in(options, numbers):
        won = [bid.tricks for bid in bids]
    if tally is None:
        return tuple(bids), tuple(won)
    return _joined(bids, tally.bid_by_side, _side_bid), _joined(won, tally.won_by_side)


def _joined(by_seat: Sequence[Any], sides: tuple[int, ...], join: Any = sum) -> tuple[Any, ...]:
    if not sides:
        return tuple(by_seat)
    return tuple((join if side in sides else tuple)(by_seat[side::2]) for side in (0, 1))


def _side_bid(pair: Sequence[Bid]) -> Bid:
    return pair[0] if pair[0].is_blind else bids_of_tricks([pair[0].tricks + pair[1].tricks])[0]


def _checked_bids(
    options: IntRules,
    standings: Scoreboard,
    bids: Iterable[BidLike] | None,
    tricks_won: Sequence[int] = (),
) -> tuple[int, ...]:
    """The numbers of a round of bids that could be made at this score."""
    numbers = [bidding.NO_BID] * options.seats
    if bids_itself(options, standings):
        if bids is not None:
            shown = tuple(resolve_zero(as_bid(bid), [ZERO]) for bid in as_tuple(bids, "bids"))
            if shown != bids_of_tricks(tricks_won):
                raise bad_tally("the first hand bids itself, so give None for its bids")
        return tuple(numbers)
    if bids is None and options.first_hand == BIDS_ITSELF:
        raise bad_tally("only a first hand from no score bids itself, so this one needs its bids")
    given = list(map(as_bid, one_each(bids, "bids", seats=options.seats)))

    # The order of the bids is not known, but a blind number comes before its partner's bid.
    for seat in sorted(range(options.seats), key=lambda seat: not _is_blind_number(given[seat])):
        partner_bid = bidding.partners_bid(options, numbers, seat)
        allowed = bidding.bids_for_pair(options, partner_bid)
        if not bidding.is_blind_number(partner_bid):
            unseen = bidding.unseen_bids(options, standings.points, seats.side_of(options, seat))
            allowed &= bidding.any_bid(options) | unseen
        bid = resolve_zero(given[seat], bid_choices(allowed))
        if not (isinstance(bid, Bid) and bits.has(allowed, bid._number)):
            if not (cause := why_not_offered(options, standings.points, seat, bid)):
                first = partner_bid == bidding.NO_BID
                pair = "within the limits on a pair's bids" if first else "beside its partner's bid"
                cause = Cause(pair, why_not_in_pair(options, partner_bid, cast("Bid", bid)).option)
            refusal = f"seat {seat} cannot bid {bid_name(bid)} {cause.phrase}"
            raise bad_tally(f"{refusal}, only {bid_ranges(allowed)}", cause.option)
        numbers[seat] = bid._number

    if not bidding.could_be_spade_counts(options, numbers):
        spades = bits.count(options.cards & deck.TRUMPS)
        rule = f"under these rules they count the deck's {spades} spades"
        raise bad_tally(f"the numbers bid add up to {sum(numbers)}, but {rule}", "bidding")
    barred = (_is_barred(options, numbers, seat) for seat in range(options.seats))
    if options.exact_total == BARRED and all(barred):
        message = f"the bids total {options.hand_size}, which exact_total bars"
        raise bad_tally(message, "exact_total")
    return tuple(numbers)


def _is_barred(options: IntRules, bids: Sequence[int], seat: int) -> bool:
    """Whether the seat could not have bid last, even with a hand that left it the least choice."""
    spades = bits.below(bidding.tricks_bid(bids[seat])) << bits.lowest(deck.TRUMPS)
    return bits.has(bidding.barred_bids(options, bids, seat, spades), bids[seat])


def checked_tricks(options: IntRules, tricks_won: Iterable[int], played: int) -> tuple[int, ...]:
    """The tricks by seat, which must account for the ``played`` tricks."""
    counts = _as_counts(one_each(tricks_won, "tricks_won", seats=options.seats))
    _check_total(counts, played)
    return counts


def _as_counts(tricks_won: Iterable[int]) -> tuple[int, ...]:
    return tuple(as_integer(count, "each entry of tricks_won") for count in tricks_won)


def _check_total(counts: Sequence[int], played: int) -> None:
    if min(counts) < 0 or sum(counts) != played:
        raise bad_tally(
            f"the tricks won must be 0 or more each and add up to {played}, "
            f"which {listed(map(quoted, counts), 'and')} do not"
        )


def checked_adjust(options: IntRules, adjust: BySide, name: str = "adjust") -> tuple[int, ...]:
    """A number for each side, from a sequence or a mapping."""
    if adjust is None:
        return (0,) * options.sides
    if isinstance(adjust, Mapping):
        sides = range(options.sides)
        if not adjust.keys() <= set(sides):
            raise bad_tally(f"the keys of {name} must be sides: {listed(sides)}")
        adjust = [adjust.get(side, 0) for side in sides]
    given = one_each(adjust, name, sides=options.sides)
    return tuple(as_integer(points, f"each entry of {name}") for points in given)


def checked_rulings(
    options: IntRules,
    adjust: BySide = None,
    forfeit_tricks: BySide = None,
    award_tricks: BySide = None,
) -> Scoring:
    """Each ruling on a hand, by side."""
    return Scoring(
        checked_adjust(options, adjust),
        _ruled_tricks(options, forfeit_tricks, "forfeit_tricks", "forfeit"),
        _ruled_tricks(options, award_tricks, "award_tricks", "be awarded"),
    )


def _ruled_tricks(options: IntRules, tricks: BySide, name: str, verb: str) -> tuple[int, ...]:
    if tricks is None:
        return (0,) * options.sides
    counts = checked_adjust(options, tricks, name)
    for side, count in enumerate(counts):
        if not 0 <= count <= options.hand_size:
            raise bad_tally(
                f"side {side} can {verb} 0 to {options.hand_size} tricks, not {quoted(count)}"
            )
    return counts


def position_bids(
    options: IntRules, standings: Scoreboard, bids: Iterable[BidLike] | None
) -> tuple[int, ...]:
    """The numbers of a position's bids, which must be lawful and not throw the hand in."""
    numbers = _checked_bids(options, standings, bids)
    if bidding.is_thrown_in(options, numbers):
        raise bad_tally(f"{_THROWN_IN}, so no card of it is played")
    return numbers


def bids_of_tricks(tricks_won: Iterable[int]) -> tuple[Bid, ...]:
    """What the sheet shows as the bids of a hand that bid itself."""
    return tuple(BIDS[tricks] if tricks else ZERO for tricks in tricks_won)


def _checked_side_bid(
    options: IntRules, standings: Scoreboard, side: int, given: BidLike
) -> tuple[Bid, Bid]:
    """Bids by seat that would make the side's bid."""
    if options.bidding == SUICIDE:
        raise bad_tally(f"under suicide one partner bids nil, and {_GIVE_BY_SEAT}")
    if (bid := as_bid(given)) == 0:
        bid = NIL if options.nil and not _split(options, standings, side, ZERO) else ZERO
    pair = _split(options, standings, side, bid)
    if pair is None:
        cause = isinstance(bid, Bid) and why_not_offered(options, standings.points, side, bid)
        message = _why_not_bid(options, standings, side, bid)
        raise bad_tally(message, cause.option if cause else None)
    return pair


def _split(
    options: IntRules, standings: Scoreboard, side: int, bid: Bid | int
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


def _why_not_bid(options: IntRules, standings: Scoreboard, side: int, bid: Bid | int) -> str:
    refusal = f"side {side} cannot bid {bid_name(bid)}"
    if isinstance(bid, Bid) and bid.is_nil and options.nil:
        return f"{refusal} as a side: {_GIVE_BY_SEAT}"
    if bid == Bid(1) and options.nil and options.min_team_bid <= 1:
        return f"{refusal} unless one partner bid nil, and {_GIVE_BY_SEAT}"
    most = 2 * options.hand_size if options.max_team_bid == NO_LIMIT else options.max_team_bid
    if isinstance(bid, int) and bidding.MOST_TRICKS < bid <= most:
        return f"{refusal} as one bid, which is at most {bidding.MOST_TRICKS}; give each seat's bid"
    is_number = isinstance(bid, int) or not (bid.is_blind or bid.is_nil)
    cause = None if is_number else why_not_offered(options, standings.points, side, bid)
    mask = sum(1 << n for n, other in BIDS.items() if _split(options, standings, side, other))
    return f"{refusal} {cause.phrase if cause else 'under these rules'}, only {bid_ranges(mask)}"


def _is_blind_number(bid: Bid | int) -> bool:
    return isinstance(bid, Bid) and bidding.is_blind_number(bid._number)
