"""Seats, sides and partners."""

from .options import CUTTHROAT, PARTNERSHIP, TWO_HANDED, IntRules

NOBODY = -1
MOST_SEATS = 4


def seat_count(mode: int) -> int:
    """How many seats the table has."""
    return 3 if mode == CUTTHROAT else 2 if mode == TWO_HANDED else 4


def side_count(mode: int) -> int:
    """How many scores are kept."""
    return 2 if mode == PARTNERSHIP else seat_count(mode)


def left_of(rules: IntRules, seat: int) -> int:
    """The next seat clockwise."""
    return seat + 1 if seat + 1 < rules.seats else 0


def side_of(rules: IntRules, seat: int) -> int:
    """The side whose score the seat shares."""
    return seat & 1 if rules.mode == PARTNERSHIP else seat


def partner_of(rules: IntRules, seat: int) -> int:
    """The seat opposite in a partnership game, and otherwise nobody."""
    return seat ^ 2 if rules.mode == PARTNERSHIP else NOBODY
