"""Bids."""

from __future__ import annotations

from typing import SupportsIndex, TypeAlias

import attrs

from .arguments import as_count, as_integer, expect, is_integer, quoted, wrong_type
from .errors import FormatError, SpadesError
from .pretty import print_example
from .rules import bidding

__all__ = ["DOUBLE_NIL", "NIL", "Bid", "BidLike"]


@attrs.frozen(init=False, repr=False, eq=False)
class Bid:
    """A number of tricks, :data:`NIL` or :data:`DOUBLE_NIL`. Every bid is truthy.

    >>> Bid(4).tricks, Bid(0), Bid.parse("blind nil")
    (4, NIL, DOUBLE_NIL)
    """

    _number: int

    def __init__(self, tricks: int) -> None:
        self.__attrs_init__(as_count(tricks, "a bid", 0, bidding.MOST_TRICKS))

    @property
    def tricks(self) -> int:
        """What the bid adds to the contract, which is 0 for nil of either kind."""
        return bidding.tricks_bid(self._number)

    @property
    def is_nil(self) -> bool:
        """Whether the bid is nil or double nil."""
        return bidding.is_nil(self._number)

    @staticmethod
    def parse(text: str) -> Bid:
        """Read a number, ``nil``, ``0``, ``N``, ``double nil``, ``blind nil`` or ``DN``."""
        expect(text, str, "the text of a bid")
        bid = find_bid(text)
        if not isinstance(bid, Bid):
            raise _not_a_bid(text)
        return bid

    def __str__(self) -> str:
        if self.is_nil:
            return "nil" if self._number == bidding.NIL else "double nil"
        return str(self._number)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    _repr_pretty_ = print_example

    def __repr__(self) -> str:
        return str(self).upper().replace(" ", "_") if self.is_nil else f"Bid({self})"

    def __eq__(self, other: object) -> bool:
        return self._number == other._number if isinstance(other, Bid) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __reduce__(self) -> tuple[object, ...]:
        return Bid.parse, (str(self),)


BidLike: TypeAlias = Bid | SupportsIndex | str
"""A bid, its text, or any whole number but a ``bool``."""

NIL = Bid(0)
"""The bid to take no trick."""
DOUBLE_NIL = object.__new__(Bid)
"""The bid to take no trick, made before seeing one's cards."""
DOUBLE_NIL.__attrs_init__(bidding.DOUBLE_NIL)

# The bid behind each number of ``rules/bidding.py``.
BIDS = (NIL, *map(Bid, range(1, bidding.MOST_TRICKS + 1)), DOUBLE_NIL)

_BY_NAME = {"n": NIL, "nil": NIL} | dict.fromkeys(("dn", "doublenil", "blindnil"), DOUBLE_NIL)
_MOST_DIGITS = 20


def find_bid(text: str) -> Bid | int | None:
    """The bid that the text names; a plain ``int`` for a number that no game allows."""
    word = text.strip().lower()
    if word.removeprefix("-").isdecimal() and len(word) <= _MOST_DIGITS:
        return _numbered(int(word))
    return _BY_NAME.get("".join(word.replace("_", " ").replace("-", " ").split()))


def as_bid(bid: BidLike) -> Bid | int:
    """The bid, however given; a plain ``int`` for a number that no game allows."""
    if isinstance(bid, Bid):
        return bid
    if isinstance(bid, str):
        found = find_bid(bid)
        if found is None:
            raise _not_a_bid(bid)
        return found
    if not is_integer(bid):
        raise wrong_type("a bid", "a Bid, a whole number or text such as 'nil'", bid)
    return _numbered(as_integer(bid, "a bid"))


def _numbered(number: int) -> Bid | int:
    return BIDS[number] if 0 <= number <= bidding.MOST_TRICKS else number


def _not_a_bid(text: str) -> SpadesError:
    return FormatError(
        f"{quoted(text)} is not a bid; write a number from 1 to the hand size, "
        "'nil' or 'double nil'"
    )
