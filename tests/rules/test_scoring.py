"""Every way that a side's hand can go."""

from itertools import product

import pytest
from helpers import naive
from helpers.spaces import slow_unless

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


@pytest.mark.parametrize("failed_nil_tricks", [slow_unless(n == "bags", n) for n in FAILED_NILS])
@pytest.mark.parametrize(("options", "bags"), SCORINGS)
def test_every_pair_of_bids_and_split_of_tricks(failed_nil_tricks, options, bags):
    rules = sp.Rules(failed_nil_tricks=failed_nil_tricks, **options)
    sheet = sheet_with(rules, bags)
    splits = [(mine, yours) for mine in range(14) for yours in range(14 - mine)]
    cases = list(product(product(bids_up_to(13), repeat=2), splits))
    for (my_bid, your_bid), (mine, yours) in cases:
        after = sp.score_hand(sheet, [my_bid, 1, your_bid, 1], [mine, 13 - mine - yours, yours, 0])
        expected = naive.standing(rules, 13, [my_bid, your_bid], [mine, yours], bags)
        assert after.standings[0] == sp.Standing(*expected), after
    assert len(cases) == 23_625


@pytest.mark.parametrize("failed_nil_tricks", [slow_unless(n == "bags", n) for n in FAILED_NILS])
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
                *naive.standing(rules, size, [bid], [tricks], bags)
            )
            cases += 1
    assert cases == 932


TOURNAMENTS = [
    {"ten_value": 151, "ten_penalty": 163, "boston_bid_value": 307, "boston_wins": "when_bid"},
    {"ten_for_200": True, "blind_bid_loss": "single", "partner_nils": "together"},
    {"ten_penalty": 163, "bag_overflow": "reset", "boston_wins": "always", "sets_to_lose": None},
]


def tournament(options, **more):
    house = HOUSE | {"ten_for_200": False, "zero_bid": True, "sets_to_lose": 2, "target": 9999}
    return sp.Rules(blind_bid_min=1, blind_bid_deficit=0, **house | options | more)


def check_side_0(sheet, bids, tricks, forfeited):
    rules, bags = sheet.rules, sheet.standings[0].bags
    after = sp.score_hand(sheet, bids, tricks, forfeit_tricks={0: forfeited})
    hand = rules, rules.hand_size, bids and bids[:: rules.sides], tricks[:: rules.sides]
    assert after.standings[0] == sp.Standing(*naive.standing(*hand, bags, forfeited)), after
    assert (after.winning_side == 0) == naive.wins_at_once(*hand, forfeited), after


@pytest.mark.parametrize("options", TOURNAMENTS)
@pytest.mark.parametrize(
    ("failed_nil_tricks", "forfeited", "numbers"),
    [
        ("bags", 0, [3, 10]),
        ("contract", 3, [6]),
        *(slow_unless(False, *pair, range(1, 14)) for pair in product(FAILED_NILS, [0, 3])),
    ],
)
def test_every_pair_of_bids_under_house_rules(options, failed_nil_tricks, forfeited, numbers):
    sheet = sheet_with(tournament(options, failed_nil_tricks=failed_nil_tricks), 3)
    pairs = [*product([*numbers, "zero", *naive.NILS], repeat=2)]
    pairs += [(f"blind {number}", "zero") for number in numbers]
    splits = [(mine, yours) for mine in range(14) for yours in range(14 - mine)]
    for (my_bid, your_bid), (mine, yours) in product(pairs, splits):
        check_side_0(
            sheet, [my_bid, 1, your_bid, 1], [mine, 13 - mine - yours, yours, 0], forfeited
        )


@pytest.mark.parametrize("options", TOURNAMENTS)
@pytest.mark.parametrize(
    "mode", [slow_unless(False, "cutthroat"), slow_unless(False, "two_handed")]
)
def test_every_bid_count_and_forfeit_of_one_seat_under_house_rules(options, mode):
    rules = tournament(options, mode=mode)
    sheet, size, others = sheet_with(rules, 3), rules.hand_size, rules.seats - 2
    bids = [*range(1, size + 1), "zero", "nil"]
    bids += [f"blind {number}" for number in range(1, size + 1) if mode != "two_handed"]
    for bid, tricks, forfeited in product(bids, range(size + 1), range(size + 1)):
        counts = [tricks, size - tricks] + [0] * others
        check_side_0(sheet, [bid, 1] + [1] * others, counts, forfeited)


@pytest.mark.parametrize("options", TOURNAMENTS)
def test_every_count_and_forfeit_of_a_hand_that_bids_itself(options):
    sheet = sheet_with(tournament(options, first_hand="bids_itself"), 0)
    for tricks, forfeited in product(range(14), repeat=2):
        check_side_0(sheet, None, [tricks // 2, 13 - tricks, (tricks + 1) // 2, 0], forfeited)
