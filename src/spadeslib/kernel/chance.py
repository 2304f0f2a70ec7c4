"""Turning random words into shuffles and choices. Seeds depend on every detail here."""

from collections.abc import MutableSequence

LOW_32 = (1 << 32) - 1
LOW_56 = (1 << 56) - 1

# What a block of random words is for.
FOR_DEAL, FOR_SEATS, FOR_GAME_SEED = range(3)
DEALER_WORD = 4


def shuffle(cards: MutableSequence[int], words: MutableSequence[int]) -> None:
    """Shuffle the cards by Fisher-Yates, using up eight words of 56 bits."""
    for i in range(len(cards) - 1, 0, -1):
        word = (words[i & 7] & LOW_56) * (i + 1)
        words[i & 7] = word
        j = word >> 56
        cards[i], cards[j] = cards[j], cards[i]


def first_dealer(word: int, seats: int) -> int:
    """The seat that a word of 56 bits draws."""
    return word * seats >> 56


def draw(key: int, counter: int) -> int:
    """The 32 random bits at this place in the stream of a 56-bit key."""
    return _mixed(_mixed((key + counter) & LOW_32) ^ ((key >> 32) + (counter >> 32)))


def pick(drawn: int, choices: int) -> int:
    """The number below ``choices`` that a draw stands for."""
    return drawn * choices >> 32


def _mixed(bits: int) -> int:
    # Both multipliers are under 2**31, which keeps each product within 63 bits.
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & LOW_32
    bits = (bits ^ bits >> 15) * 0x735A2D97 & LOW_32
    return bits ^ bits >> 15
