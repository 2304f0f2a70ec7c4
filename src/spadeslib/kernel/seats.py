"""Who sits where, and with whom."""

from .options import CUTTHROAT, PARTNERSHIP, Options

NOBODY = -1


def seat_count(mode: int) -> int:
    """How many seats the table has."""
    return 3 if mode == CUTTHROAT else 4


def side_count(mode: int) -> int:
    """How many scores are kept."""
    return 2 if mode == PARTNERSHIP else seat_count(mode)


def seat_after(rules: Options, seat: int, steps: int) -> int:
    """The seat that lies less than a full round of steps clockwise."""
    seat += steps
    return seat - rules.seats if seat >= rules.seats else seat


def left_of(rules: Options, seat: int) -> int:
    """The next seat clockwise."""
    return seat_after(rules, seat, 1)


def side_of(rules: Options, seat: int) -> int:
    """The side whose score the seat shares."""
    return seat & 1 if rules.mode == PARTNERSHIP else seat


def partner_of(rules: Options, seat: int) -> int:
    """The seat opposite in a partnership game, and otherwise nobody."""
    return seat ^ 2 if rules.mode == PARTNERSHIP else NOBODY
