"""The cards, numbered so that within a suit the higher number wins.

Clubs are 0 to 12, diamonds 13 to 25, hearts 26 to 38 and spades 39 to 51, each from two to ace.
Above the ace of spades lie two places for promoted deuces, and then the jokers. A deck that
promotes a deuce moves it there, so no rule of play needs to know which deck is in use.
"""

from .bits import count
from .options import HEARTS_CLUBS, JOKER_DEUCE, JOKER_DEUCE_DEUCE, STANDARD

CLUBS, DIAMONDS, HEARTS, SPADES = range(4)
NO_CARD = -1

CLUB_TWO, DIAMOND_TWO, HEART_TWO, SPADE_TWO = 0, 13, 26, 39
HIGH_SPADE_TWO, HIGH_DIAMOND_TWO, LITTLE_JOKER, BIG_JOKER = 52, 53, 54, 55
PLACES = 56

SINGLES = tuple(1 << card for card in range(PLACES))
FIFTY_TWO = (1 << 52) - 1
FIFTY_FOUR = FIFTY_TWO | 1 << LITTLE_JOKER | 1 << BIG_JOKER
ALL_CLUBS = (1 << 13) - 1
TRUMPS = (1 << PLACES) - (1 << SPADE_TWO)
ABOVE_TEN = sum(1 << card for card in range(PLACES) if card % 13 >= 9 or card >= HIGH_SPADE_TWO)

_REMOVED_TWOS = (HEART_TWO, DIAMOND_TWO), (HEART_TWO, CLUB_TWO), (DIAMOND_TWO, CLUB_TWO)


def suit_of(card: int) -> int:
    """The suit that the card belongs to in play."""
    return SPADES if card >= SPADE_TWO else card // 13


SIDE_SUITS = ALL_CLUBS, ALL_CLUBS << DIAMOND_TWO, ALL_CLUBS << HEART_TWO
ALL_SUITS = (*SIDE_SUITS, TRUMPS)
# By card: all the cards of its suit. A trick's suit is passed about in this form.
SAME_SUIT = tuple(ALL_SUITS[suit_of(card)] for card in range(PLACES))
NOT_LED = 0


def cards_in_use(deck: int, seats: int, removed_twos: int) -> int:
    """The deck before promotion, less the cards left out to make the hands equal."""
    if deck == STANDARD:
        return FIFTY_TWO & ~(1 << CLUB_TWO) if seats == 3 else FIFTY_TWO
    if seats == 3:
        return FIFTY_FOUR
    first, second = _REMOVED_TWOS[HEARTS_CLUBS if deck == JOKER_DEUCE_DEUCE else removed_twos]
    return FIFTY_FOUR & ~(1 << first) & ~(1 << second)


def hand_size(cards: int, seats: int) -> int:
    """How many cards a seat holds. Two seats keep only half of those that they draw."""
    return count(cards) // (4 if seats == 2 else seats)


def promoted(deck: int, cards: int) -> int:
    """The cards, with the deuces that this deck ranks above the ace moved up."""
    if deck >= JOKER_DEUCE:
        cards = _moved(cards, SPADE_TWO, HIGH_SPADE_TWO)
    if deck == JOKER_DEUCE_DEUCE:
        cards = _moved(cards, DIAMOND_TWO, HIGH_DIAMOND_TWO)
    return cards


def as_printed(cards: int) -> int:
    """The cards, with promoted deuces back where their faces put them."""
    return _moved(_moved(cards, HIGH_SPADE_TWO, SPADE_TWO), HIGH_DIAMOND_TWO, DIAMOND_TWO)


def _moved(cards: int, old: int, new: int) -> int:
    held = cards >> old & 1  # Without a branch, this also works on an array of masks.
    return cards - (held << old) + (held << new)
