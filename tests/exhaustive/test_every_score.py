"""Every way that a side's hand can go."""

from itertools import product

import pytest
from support import naive
from support.spaces import slow_unless

import spadeslib as sp

FAILED_NILS = ["bags", "contract", "ignored"]

# No two values alike, so that one used in place of another shows.
HOUSE = {
    "nil_value": 57, "double_nil_value": 131, "set_penalty": 7, "bag_value": -3, "bag_limit": 4,
    "bag_penalty": 43, "ten_for_200": True, "boston_bonus": 1009,
}  # fmt: skip
SCORINGS = [
    *(slow_unless(False, {}, bags) for bags in range(10)),
    *(slow_unless(bags == 3, HOUSE, bags) for bags in range(4)),
    slow_unless(False, {"bag_limit": None}, 25),
]


def bids_up_to(size):
    return [*range(1, size + 1), *naive.NILS]


def sheet_with(rules, bags):
    return sp.ScoreSheet(rules, [sp.Standing(0, bags)] + [sp.Standing()] * (rules.sides - 1))


@pytest.mark.parametrize("failed_nil_tricks", FAILED_NILS)
@pytest.mark.parametrize(("options", "bags"), SCORINGS)
def test_every_pair_of_bids_and_split_of_tricks(failed_nil_tricks, options, bags):
    rules = sp.Rules(failed_nil_tricks=failed_nil_tricks, **options)
    sheet = sheet_with(rules, bags)
    splits = [(mine, yours) for mine in range(14) for yours in range(14 - mine)]
    cases = list(product(product(bids_up_to(13), repeat=2), splits))
    for (my_bid, your_bid), (mine, yours) in cases:
        after = sp.score_hand(sheet, [my_bid, 1, your_bid, 1], [mine, 13 - mine - yours, yours, 0])
        expected = naive.score(rules, 13, [my_bid, your_bid], [mine, yours], bags)
        assert after.standings[0] == sp.Standing(*expected), after
    assert len(cases) == 23_625


@pytest.mark.parametrize("failed_nil_tricks", FAILED_NILS)
@pytest.mark.parametrize(("options", "bags"), [scoring.values for scoring in SCORINGS])
def test_every_bid_and_count_of_one_seat_alone(failed_nil_tricks, options, bags):
    cases = 0
    for mode, deck in [
        ("individual", "standard"),
        ("cutthroat", "standard"),
        ("cutthroat", "jokers"),
    ]:
        rules = sp.Rules(mode=mode, deck=deck, failed_nil_tricks=failed_nil_tricks, **options)
        sheet, size, others = sheet_with(rules, bags), naive.Deck(rules).hand_size, rules.seats - 2
        for bid, tricks in product(bids_up_to(size), range(size + 1)):
            after = sp.score_hand(
                sheet, [bid, 1] + [1] * others, [tricks, size - tricks] + [0] * others
            )
            assert after.standings[0] == sp.Standing(
                *naive.score(rules, size, [bid], [tricks], bags)
            )
            cases += 1
    assert cases == 932
