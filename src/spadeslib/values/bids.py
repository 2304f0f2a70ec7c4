"""Bids."""

from __future__ import annotations

from collections.abc import Collection
from typing import SupportsIndex, TypeAlias, TypeVar

import attrs

from ..errors import FormatError, SpadesError
from ..rules import bidding
from ..support.arguments import (
    as_boolean,
    as_count,
    as_integer,
    expect,
    is_integer,
    quoted,
    wrong_type,
)
from ..support.extras import FormatsAsText, PydanticField

T = TypeVar("T")


@attrs.frozen(init=False, repr=False, eq=False)
class Bid(FormatsAsText, PydanticField):
    """A number of tricks, :data:`NIL`, :data:`DOUBLE_NIL` or :data:`ZERO`. Every bid is truthy.

    >>> Bid(4).tricks, Bid(0), Bid("blind nil"), Bid.parse("blind 6")
    (4, NIL, DOUBLE_NIL, Bid(6, blind=True))
    """

    _number: int

    def __init__(self, tricks: int | str, *, blind: bool = False) -> None:
        blind = as_boolean(blind, "blind")
        if isinstance(tricks, str):
            self.__attrs_init__(Bid.parse(f"blind {tricks}" if blind else tricks)._number)
            return
        number = as_count(tricks, "a bid", 0, bidding.MOST_TRICKS)
        if blind:
            number = bidding.ZERO + number if number else bidding.DOUBLE_NIL
        self.__attrs_init__(number)

    @property
    def tricks(self) -> int:
        """What the bid adds to the contract, which is 0 for zero and for nil of either kind."""
        return bidding.tricks_bid(self._number)

    @property
    def is_nil(self) -> bool:
        """Whether the bid is nil or double nil."""
        return bidding.is_nil(self._number)

    @property
    def is_blind(self) -> bool:
        """Whether the bid is made before seeing one's cards, as a blind number or double nil is."""
        return bidding.is_blind_number(self._number) or self._number == bidding.DOUBLE_NIL

    @staticmethod
    def parse(text: str) -> Bid:
        """Read a number, ``nil``, ``double nil``, ``zero`` or ``blind 6``.

        ``0`` and ``N`` also mean nil, and ``DN``, ``BN`` and ``blind nil`` double nil.
        """
        expect(text, str, "the text of a bid")
        bid = resolve_zero(find_bid(text), ())
        if not isinstance(bid, Bid):
            raise _not_a_bid(text)
        return bid

    def __str__(self) -> str:
        return _NAMES.get(self._number) or f"{'blind ' if self.is_blind else ''}{self.tricks}"

    def __repr__(self) -> str:
        if self._number in _NAMES:
            return str(self).upper().replace(" ", "_")
        return f"Bid({self.tricks}{', blind=True' if self.is_blind else ''})"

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
DOUBLE_NIL = Bid(0, blind=True)
"""The bid to take no trick, made before seeing one's cards."""
ZERO = object.__new__(Bid)
"""The number that adds nothing to the contract, and stakes nothing."""
ZERO.__attrs_init__(bidding.ZERO)

_NAMES = {bidding.NIL: "nil", bidding.DOUBLE_NIL: "double nil", bidding.ZERO: "zero"}
_NUMBERS = range(1, bidding.MOST_TRICKS + 1)
_BLIND = [Bid(tricks, blind=True) for tricks in _NUMBERS]
# The bid behind each number of ``rules/bidding.py``, in the order that legal bids are listed.
BIDS = {bid._number: bid for bid in (NIL, ZERO, *map(Bid, _NUMBERS), DOUBLE_NIL, *_BLIND)}

_BY_NAME = {str(bid).replace(" ", ""): bid for bid in (NIL, ZERO, DOUBLE_NIL, *_BLIND)}
_BY_NAME |= {"n": NIL, "dn": DOUBLE_NIL, "bn": DOUBLE_NIL, "blindnil": DOUBLE_NIL}
_MOST_DIGITS = 20


def find_bid(text: str) -> Bid | int | None:
    """The bid that the text names, as :func:`as_bid` gives it."""
    word = text.strip().lower()
    if word == "00":  # On a score sheet it is double nil, but as a number it is 0.
        raise FormatError("'00' could be nil or double nil; write 'nil' or 'double nil'")
    if word.removeprefix("-").isdecimal() and len(word) <= _MOST_DIGITS:
        return _numbered(int(word))
    return _BY_NAME.get("".join(word.replace("_", " ").replace("-", " ").split()))


def resolve_zero(attempt: T, legal: Collection[object]) -> T | Bid:
    """The input 0 means nil, unless zero is legal and nil is not."""
    if type(attempt) is not int or attempt:
        return attempt
    return ZERO if ZERO in legal and NIL not in legal else NIL


def as_bid(bid: BidLike) -> Bid | int:
    """The bid, however given; a plain ``int`` for 0, and for a number that no game allows."""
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
    return BIDS[number] if 0 < number <= bidding.MOST_TRICKS else number


def _not_a_bid(text: str) -> SpadesError:
    return FormatError(
        f"{quoted(text)} is not a bid; write a number from 1 to the hand size, "
        "'nil', 'double nil', 'zero' or 'blind 6'"
    )
