"""Cards and sets of cards, and the ways in which people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import total_ordering
from typing import Literal, TypeAlias, get_args, overload

import attrs

from ..errors import FormatError, SpadesError
from ..rules import bits, deck
from ..support.arguments import as_count, expect, quoted, suggestion, wrong_type
from ..support.extras import FormatsAsText, PydanticField

Suit = Literal["clubs", "diamonds", "hearts", "spades"]
"""The name of a suit."""
SUITS: tuple[Suit, ...] = get_args(Suit)

_ACE, _LITTLE_JOKER, _BIG_JOKER = 14, 15, 16

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_RANK_NAMES = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE"
_RANK_LETTERS = "23456789TJQKA"
_RANK_WORDS = dict(zip(_RANK_NAMES.split(), _RANK_LETTERS, strict=True)) | {"DEUCE": "2"}
_RANK_WORDS |= {letter: letter for letter in _RANK_LETTERS}
_SUIT_WORDS = {
    word: name[0]
    for name in ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")
    for word in (name, name[:-1], name[0])
}
_JOKERS = {"BIG": "BJ", "LITTLE": "LJ", "SMALL": "LJ"}
_MOST_WORDS = 3


@total_ordering
@attrs.frozen(init=False, repr=False, eq=False)
class Card(FormatsAsText, PydanticField):
    """One of the 54 cards. Cards sort by suit and then rank, as printed.

    That is not how they rank in play. Where a deck promotes a deuce, ``max(cards)`` and ``rank``
    name the wrong winner: use :meth:`Rules.beats`, or a game's ``winning_seat``.

    >>> Card.parse("10d")
    Card.parse('TD')
    >>> Card(14, "spades") == Card("AS") == Card.parse("a♠")
    True
    """

    rank: int
    """2 to 14 (the ace); 15 and 16 are the little and the big joker. A promoted deuce is 2."""
    suit: Suit
    """The printed suit, and spades for a joker. :meth:`Rules.suit_of` gives the suit in play."""
    _number: int

    def __init__(self, rank: int | str, suit: Suit | None = None) -> None:
        if isinstance(rank, str):
            card = Card.parse(rank if suit is None else f"{rank} of {suit}")
            rank, suit = card.rank, card.suit
        if suit not in SUITS:
            raise SpadesError(f"{quoted(suit)} is not a suit; {suggestion(suit, SUITS)}")
        rank = as_count(rank, "rank", 2, _BIG_JOKER if suit == "spades" else _ACE)
        if rank > _ACE:
            number = deck.LITTLE_JOKER + rank - _LITTLE_JOKER
        else:
            number = 13 * SUITS.index(suit) + rank - 2
        self.__attrs_init__(rank, suit, number)

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card as typed: ``AS``, ``♠A``, ``10 h``, ``ace of spades``, ``big joker``."""
        expect(text, str, "the text of a card")
        card = find_card(text)
        if card is None:
            raise FormatError(
                f"{quoted(text)} is not a card; write a rank (2 to 9, T, J, Q, K or A) and then "
                "a suit (S, H, D or C), as in 'AS', or 'BJ' or 'LJ' for a joker"
            )
        return card

    def __str__(self) -> str:
        if self.rank > _ACE:
            return "BJ" if self.rank == _BIG_JOKER else "LJ"
        return _RANK_LETTERS[self.rank - 2] + self.suit[0].upper()

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return self._number == other._number if isinstance(other, Card) else NotImplemented

    def __lt__(self, other: Card) -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # The same in every process, so a bot that walks a set of cards is reproducible.
        return self._number

    def __reduce__(self) -> tuple[object, ...]:
        return Card.parse, (str(self),)


CardLike: TypeAlias = Card | str
"""A card or its text."""
CardsLike: TypeAlias = Iterable[CardLike] | CardLike
"""Some cards, one card, or text that :meth:`CardSet.parse` reads."""

_DECK = [Card(rank, suit) for suit in SUITS for rank in range(2, _ACE + 1)]
_DECK += [Card(_LITTLE_JOKER, "spades"), Card(_BIG_JOKER, "spades")]
_BY_TEXT = {str(card): card for card in _DECK}
_BY_NUMBER = {card._number: card for card in _DECK}

# The card behind each number of ``rules/deck.py``. A promoted deuce appears twice.
CARDS = tuple(_BY_NUMBER[bits.highest(deck.as_printed(1 << n))] for n in range(deck.PLACES))


def as_card(card: CardLike) -> Card:
    """The card, given as itself or as text."""
    if isinstance(card, Card):
        return card
    if isinstance(card, str):
        return Card.parse(card)
    raise wrong_type("a card", "a Card or text such as 'AS'", card)


def rank_name(card: Card) -> str:
    """``7`` or ``queen``, for a card that is no joker."""
    return str(card.rank) if card.rank <= 10 else _RANK_NAMES.split()[card.rank - 2].lower()


def card_name(card: Card) -> str:
    """``the 2 of clubs``, ``the queen of spades`` or ``the big joker``."""
    jokers = {_BIG_JOKER: "the big joker", _LITTLE_JOKER: "the little joker"}
    return jokers.get(card.rank) or f"the {rank_name(card)} of {card.suit}"


def as_cards(cards: CardsLike) -> list[Card]:
    """The cards, however given, in the order given."""
    if isinstance(cards, str):
        return _read_cards(cards)
    if isinstance(cards, Card):
        return [cards]
    if not isinstance(cards, Iterable):
        raise wrong_type("cards", "a collection of cards or text such as 'AS KH'", cards)
    return list(map(as_card, cards))


def _subsets(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(card, *lower) for lower in subsets]
    return subsets


# For each byte of a mask, from the highest: the cards that each of its values stands for.
_A, _B, _C, _D, _E, _F, _G = (_subsets(CARDS[n : n + 8]) for n in range(48, -1, -8))


def cards_in(mask: int) -> tuple[Card, ...]:
    """The cards of a mask, from high to low. It runs on every turn, so it has no loop."""
    a, b, c, d, e, f, g = mask.to_bytes(7)
    return _A[a] + _B[b] + _C[c] + _D[d] + _E[e] + _F[f] + _G[g]


@attrs.frozen(init=False, repr=False)
class CardSet(FormatsAsText, PydanticField, Sequence[Card]):
    """An immutable set of cards, in the order that a hand is read: spades first, high to low.

    >>> hand = CardSet.parse("2C, AS, KH")
    >>> hand - "KH"
    CardSet.parse('AS 2C')
    >>> "AS" in hand, len(hand), str(hand[0])
    (True, 3, 'AS')
    """

    _mask: int

    def __init__(self, cards: CardsLike = ()) -> None:
        self.__attrs_init__(sum({1 << card._number for card in as_cards(cards)}))

    @staticmethod
    def parse(text: str) -> CardSet:
        """Read a list (``AS KH 2C``, commas too) or a PBN hand (``AK4.T98.765.A432``)."""
        expect(text, str, "the text of cards")
        return CardSet(text)

    def __contains__(self, card: object) -> bool:
        found = find_card(card) if isinstance(card, str) else as_card(card)  # type: ignore[arg-type]
        return found is not None and bits.has(self._mask, found._number)

    def count(self, card: CardLike) -> int:
        """1 if the card is in the set, and otherwise 0."""
        return int(card in self)

    def index(self, card: CardLike, start: int = 0, stop: int = len(_DECK)) -> int:
        """The card's place in the order."""
        return tuple(self).index(as_card(card), start, stop)

    def __len__(self) -> int:
        return bits.count(self._mask)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> CardSet: ...
    def __getitem__(self, index: int | slice) -> Card | CardSet:
        cards = cards_in(self._mask)
        return CardSet(cards[index]) if isinstance(index, slice) else cards[index]

    def __or__(self, other: CardsLike) -> CardSet:
        return card_set(self._mask | CardSet(other)._mask)

    def __and__(self, other: CardsLike) -> CardSet:
        return card_set(self._mask & CardSet(other)._mask)

    def __sub__(self, other: CardsLike) -> CardSet:
        return card_set(self._mask & ~CardSet(other)._mask)

    def __le__(self, other: CardsLike) -> bool:
        return not self - other

    def __ge__(self, other: CardsLike) -> bool:
        return not CardSet(other) - self

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"CardSet.parse('{self}')" if self else "CardSet()"


def card_mask(cards: CardsLike) -> int:
    """The cards as a mask, with no deuce promoted."""
    return (cards if isinstance(cards, CardSet) else CardSet(cards))._mask


def card_set(mask: int) -> CardSet:
    """The cards of a mask."""
    cards = object.__new__(CardSet)
    cards.__attrs_init__(deck.as_printed(mask))
    return cards


def _read_cards(text: str) -> list[Card]:
    words = _pbn_words(text) if "." in text else _split_cards(text)
    cards: list[Card] = []
    for place, word in enumerate(words, 1):
        where = f"card {place} of {quoted(text)}"
        try:
            card = Card.parse(word)
        except FormatError as error:
            raise FormatError(error.problem, where) from None
        if card in cards:
            raise FormatError(f"{card} is listed twice", where)
        cards.append(card)
    return cards


def _pbn_words(text: str) -> list[str]:
    holdings = "".join(text.split()).replace("10", "T").replace("-", "").split(".")
    if len(holdings) != len(SUITS):
        raise FormatError(
            "a PBN hand is spades, hearts, diamonds and clubs with three dots between them, "
            "as in 'AK4.T98.765.A432'",
            quoted(text),
        )
    return [rank + suit for ranks, suit in zip(holdings, "SHDC", strict=True) for rank in ranks]


def find_card(text: str) -> Card | None:
    """The card that the text names, if it names one."""
    if card := _BY_TEXT.get(text):
        return card
    typed = _capitals(text)
    # Only letters may be run together: "kings" is not the king of spades.
    match list(typed) if len(typed) == 2 else re.split(r"[\s_-]+", typed):
        case [size, "JOKER"] if size in _JOKERS:
            typed = _JOKERS[size]
        case [rank, suit] | [rank, "OF", suit] if rank in _RANK_WORDS and suit in _SUIT_WORDS:
            typed = _RANK_WORDS[rank] + _SUIT_WORDS[suit]
        case [suit, rank] if rank in _RANK_WORDS and suit in _SUIT_WORDS:
            typed = _RANK_WORDS[rank] + _SUIT_WORDS[suit]
    return _BY_TEXT.get(typed)


def _split_cards(text: str) -> list[str]:
    """The text of each card in a list. A word that begins no card is an entry by itself."""
    return [card for part in text.split(",") for card in _group_words(part.split())]


def _group_words(words: list[str]) -> list[str]:
    cards = []
    start = 0
    suit_first = None
    while start < len(words):
        phrases = (" ".join(words[start : start + size + 1]) for size in range(_MOST_WORDS))
        card = next(filter(find_card, phrases), words[start])
        if " " in card:
            # Spaced cards keep to one order, or the K of "♠ A K ♥" would be read as a heart.
            begins_with_suit = _capitals(words[start]) in _SUIT_WORDS
            if suit_first is None:
                suit_first = begins_with_suit
            elif suit_first != begins_with_suit:
                card = words[start]
        cards.append(card)
        start += card.count(" ") + 1
    return cards


def _capitals(text: str) -> str:
    return text.strip().upper().translate(_SUIT_SIGNS).replace("10", "T")
