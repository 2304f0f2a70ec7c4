"""Sets of small numbers (cards, bids, seats) as the bits of one integer."""

# How many members a set has. A function around it would slow the Python engine by a tenth.
count = int.bit_count


def highest(mask: int) -> int:
    """The highest member, or -1 if there is none."""
    return mask.bit_length() - 1


def lowest(mask: int) -> int:
    """The lowest member, or -1 if there is none."""
    return highest(mask & -mask)


def nth_lowest(mask: int, n: int) -> int:
    """The member that has ``n`` members below it."""
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


def has(mask: int, member: int) -> bool:
    """Whether the set holds the member."""
    return (mask >> member) & 1 != 0


def below(member: int) -> int:
    """Every number under this one."""
    return (1 << member) - 1


def above(member: int) -> int:
    """Every number over this one."""
    return -1 << (member + 1)


def prefer(mask: int, wanted: int) -> int:
    """The wanted members if there are any, and otherwise all of them."""
    return mask & wanted or mask
