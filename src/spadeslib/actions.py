"""Actions: everything that a seat can do on its turn."""

from __future__ import annotations

from typing import SupportsIndex, TypeAlias, TypeVar

import attrs

from .arguments import is_integer, quoted, wrong_type
from .bids import Bid, BidLike, as_bid, find_bid, resolve_zero
from .cards import Card, find_card
from .errors import FormatError
from .pretty import print_example
from .rules import bidding

__all__ = ["DISCARD", "KEEP", "LOOK", "MISDEAL", "Action", "ActionLike", "Call", "Choices", "Look"]


@attrs.frozen(repr=False, unsafe_hash=False)
class Look:
    """Turning one's cards face up, which gives up any blind bid. Use the constant :data:`LOOK`."""

    def __str__(self) -> str:
        return "look"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    _repr_pretty_ = print_example

    def __repr__(self) -> str:
        return "LOOK"

    def __hash__(self) -> int:
        return bidding.LOOK

    def __reduce__(self) -> str:
        return "LOOK"


LOOK = Look()
"""The action of turning one's cards face up."""


@attrs.frozen(repr=False, init=False)
class Call:
    """An action that is a single word: :data:`MISDEAL`, :data:`KEEP` or :data:`DISCARD`."""

    _number: int

    def __init__(self) -> None:
        raise TypeError("use the constant MISDEAL, KEEP or DISCARD")

    def __str__(self) -> str:
        return repr(self).lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    _repr_pretty_ = print_example

    def __repr__(self) -> str:
        return {bidding.KEEP: "KEEP", bidding.DISCARD: "DISCARD"}.get(self._number, "MISDEAL")

    def __reduce__(self) -> str:
        return repr(self)


def _call(number: int) -> Call:
    call = object.__new__(Call)
    call.__attrs_init__(number)
    return call


MISDEAL = _call(bidding.MISDEAL)
"""Asking for a new deal instead of bidding, where the rules allow it for a poor hand."""
KEEP = _call(bidding.KEEP)
"""In the two-handed draw: keeping the card shown, and discarding the next."""
DISCARD = _call(bidding.DISCARD)
"""In the two-handed draw: discarding the card shown, and keeping the next."""

_WORDS: dict[str, Look | Call] = {str(word): word for word in (LOOK, MISDEAL, KEEP, DISCARD)}

Action: TypeAlias = Card | Bid | Look | Call
"""What a seat does on its turn. In the exchange a card is passed, and otherwise played."""
ActionLike: TypeAlias = Action | BidLike
"""An action, its text, or the number of a bid."""

# An action; or 0, whose meaning depends on the game; or a number that no game allows as a bid.
Attempt: TypeAlias = Action | int

A_co = TypeVar("A_co", bound=Action, covariant=True)


class Choices(tuple[A_co, ...]):
    """A tuple of legal actions, whose ``in`` also reads text and integers.

    >>> game = deal(new_game(seed=7))
    >>> "nil" in legal_bids(game), 14 in legal_bids(game)
    (True, False)
    """

    __slots__ = ()

    def __contains__(self, action: object) -> bool:
        return super().__contains__(resolve_zero(as_attempt(action), self))  # type: ignore[arg-type]

    def index(self, action: ActionLike, *span: SupportsIndex) -> int:
        """The action's place in the tuple."""
        return super().index(resolve_zero(as_attempt(action), self), *span)

    def __str__(self) -> str:
        return ", ".join(map(str, self))


def as_attempt(action: ActionLike) -> Attempt:
    """The action, given as itself, as text or as a number."""
    if isinstance(action, (Card, Bid, Look, Call)):
        return action
    if isinstance(action, str):
        found = find_card(action) or _WORDS.get(action.strip().lower()) or find_bid(action)
        if found is None:
            raise FormatError(
                f"{quoted(action)} is not an action; write a card such as 'AS', "
                "a bid such as '3' or 'nil', or a word such as 'look'"
            )
        return found
    if not is_integer(action):
        raise wrong_type("an action", "a Card, a Bid, LOOK, a whole number or text", action)
    return as_bid(action)
