"""Sets as bit masks, against Python's own sets."""

from itertools import product

from spadeslib.rules import bits


def members(mask):
    return {n for n in range(8) if mask >> n & 1}


def test_the_ends_of_a_mask():
    for mask in range(64):
        assert bits.lowest(mask) == min(members(mask), default=-1)
        assert bits.highest(mask) == max(members(mask), default=-1)


def test_the_numbers_on_each_side_of_a_member():
    for member in range(8):
        assert members(bits.below(member)) == set(range(member))
        assert members(bits.above(member)) == set(range(member + 1, 8))


def test_a_preference_gives_way_only_if_nothing_meets_it():
    for mask, wanted in product(range(16), repeat=2):
        expected = members(mask) & members(wanted) or members(mask)
        assert members(bits.prefer(mask, wanted)) == expected
