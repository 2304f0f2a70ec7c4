"""Actions, which are all that a seat can do on its turn, and the numbers that stand for them."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import SupportsIndex, TypeAlias, TypeVar

import attrs

from ..errors import FormatError, SpadesError
from ..rules import bidding, bits, deck
from ..rules.options import IntRules
from ..support.arguments import is_integer, quoted, wrong_type
from ..support.extras import FormatsAsText
from .bids import BIDS, Bid, BidLike, as_bid, find_bid, resolve_zero
from .cards import CARDS, Card, CardsLike, card_mask, cards_in, find_card
from .rules import DOMAINS


@attrs.frozen(repr=False, unsafe_hash=False)
class Look(FormatsAsText):
    """Turning one's cards face up, which gives up any blind bid. Use the constant :data:`LOOK`."""

    def __str__(self) -> str:
        return "look"

    def __repr__(self) -> str:
        return "LOOK"

    def __hash__(self) -> int:
        return bidding.LOOK

    def __reduce__(self) -> str:
        return "LOOK"


LOOK = Look()
"""The action of turning one's cards face up."""


@attrs.frozen(repr=False, init=False)
class Call(FormatsAsText):
    """An action that is a single word: :data:`MISDEAL`, :data:`KEEP` or :data:`DISCARD`."""

    _number: int

    def __init__(self) -> None:
        raise TypeError("use the constant MISDEAL, KEEP or DISCARD")

    def __str__(self) -> str:
        return repr(self).lower()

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
    """A tuple of legal actions, whose ``in``, ``count`` and ``index`` also read text and integers.

    >>> game = deal(new_game(seed=7))
    >>> "nil" in legal_bids(game), 14 in legal_bids(game), "pass" in legal_bids(game)
    (True, False, False)
    """

    __slots__ = ()

    def __contains__(self, action: object) -> bool:
        try:
            return super().__contains__(resolve_zero(as_attempt(action), self))  # type: ignore[arg-type]
        except FormatError:
            return False

    def count(self, action: ActionLike) -> int:
        """1 if the action is legal, and otherwise 0."""
        return int(action in self)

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


# By number, in the order that legal actions are listed.
CALLS: dict[int, Action] = {
    bidding.LOOK: LOOK,
    **BIDS,
    **{call._number: call for call in (MISDEAL, KEEP, DISCARD)},
}
ALL_ACTIONS: tuple[Action, ...] = (*sorted(set(CARDS)), *(CALLS[n] for n in sorted(CALLS)))
_NUMBERS = {action: number for number, action in enumerate(ALL_ACTIONS)}

# For each deck, the number in play of the card with a given printed number.
CARD_NUMBERS = tuple(
    tuple(bits.highest(deck.promoted(kind, 1 << card._number)) for card in CARDS)
    for kind in range(len(DOMAINS["deck"].choices))
)


def number_of(options: IntRules, action: Action) -> int:
    """The action's bit in a mask of legal moves."""
    if isinstance(action, Card):
        return CARD_NUMBERS[options.deck][action._number]
    return bidding.LOOK if isinstance(action, Look) else action._number


def mask_of(options: IntRules, cards: CardsLike) -> int:
    """The cards as a mask, ranked as this deck ranks them."""
    return deck.promoted(options.deck, card_mask(cards))


def card_choices(mask: int) -> Choices[Card]:
    """The cards of a mask, highest trump first."""
    return Choices(cards_in(mask))


# Most turns follow suit, and the same few cards of a suit come up again and again.
suit_choices = cache(card_choices)


@lru_cache(maxsize=1 << 10)
def bid_choices(mask: int) -> Choices[Bid]:
    """The bids of a mask: nil, zero, the numbers, double nil, the blind numbers."""
    return Choices(bid for number, bid in BIDS.items() if bits.has(mask, number))


@lru_cache(maxsize=1 << 10)
def call_choices(mask: int) -> Choices[Action]:
    """The calls of a mask: the look, the bids, and then the other words."""
    return Choices(call for number, call in CALLS.items() if bits.has(mask, number))


def action_number(action: ActionLike) -> int:
    """The action's number, which is its place in ``rl.actions(rules)`` under any rules.

    The cards come first, from the two of clubs. A bid of ``n`` is ``n`` more than nil.

    >>> from spadeslib.bots import action_number
    >>> action_number("2C"), action_number("AS"), action_number("nil"), action_number(3)
    (0, 51, 54, 57)
    """
    attempt = resolve_zero(as_attempt(action), ())
    if isinstance(attempt, int):
        raise SpadesError(f"no game has a bid of {quoted(attempt)}")
    return _NUMBERS[attempt]
