"""The ways in which people type a card."""

import re

_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_RANK_NAMES = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE"
RANK_LETTERS = "23456789TJQKA"

_RANKS = dict(zip(_RANK_NAMES.split(), RANK_LETTERS, strict=True)) | {"DEUCE": "2"}
_RANKS |= {letter: letter for letter in RANK_LETTERS}
_SUITS = {
    word: name[0]
    for name in ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")
    for word in (name, name[:-1], name[0])
}
_JOKERS = {"BIG": "BJ", "LITTLE": "LJ", "SMALL": "LJ"}
_MOST_WORDS = 3


def standard_text(text: str) -> str | None:
    """The card as the library writes it, such as ``AS``, if the text names one."""
    typed = _capitals(text)
    if typed in ("BJ", "LJ"):
        return typed
    # Only letters may be run together: "kings" is not the king of spades.
    match list(typed) if len(typed) == 2 else re.split(r"[\s_-]+", typed):
        case [size, "JOKER"]:
            return _JOKERS.get(size)
        case [rank, suit] | [rank, "OF", suit] if rank in _RANKS and suit in _SUITS:
            return _RANKS[rank] + _SUITS[suit]
        case [suit, rank] if rank in _RANKS and suit in _SUITS:
            return _RANKS[rank] + _SUITS[suit]
    return None


def split_cards(text: str) -> list[str]:
    """The text of each card in a list. A word that begins no card is an entry by itself."""
    return [card for part in text.split(",") for card in _group_words(part.split())]


def _group_words(words: list[str]) -> list[str]:
    cards = []
    start = 0
    suit_first = None
    while start < len(words):
        phrases = (" ".join(words[start : start + size + 1]) for size in range(_MOST_WORDS))
        card = next(filter(standard_text, phrases), words[start])
        if " " in card:
            # Spaced cards keep to one order, or the K of "♠ A K ♥" would be read as a heart.
            begins_with_suit = _capitals(words[start]) in _SUITS
            if suit_first is None:
                suit_first = begins_with_suit
            elif suit_first != begins_with_suit:
                card = words[start]
        cards.append(card)
        start += card.count(" ") + 1
    return cards


def _capitals(text: str) -> str:
    return text.strip().upper().translate(_SUIT_SIGNS).replace("10", "T")
