"""Bids, tricks and standings that are given as numbers must be ones that play could give."""

import pytest
from helpers.games import refused

import spadeslib as sp

TRICKS = [4, 3, 3, 3]


@pytest.mark.parametrize(
    ("rules", "bids", "message"),
    [
        ("standard", [3, 3, 3], "bids needs one entry for each of the 4 seats or 2 sides, not 3"),
        (
            "standard",
            [3, 14, 3, 3],
            "seat 1 cannot bid 14 in a hand of 13 tricks, only 1 to 13, nil or double nil",
        ),
        (
            "short",
            [3, 3, 3, -1],
            "seat 3 cannot bid -1 in a hand of 13 tricks, only 1 to 13 or nil",
        ),
        (
            "short",
            ["DN", 3, 3, 3],
            "seat 0 cannot bid double nil with double_nil turned off, only 1 to 13 or nil",
        ),
        ("whiz", [3, 3, 19, 3], "seat 2 cannot bid 19 in a hand of 13 tricks, only 1 to 13 or nil"),
        (
            sp.Rules(bidding="whiz"),
            [3, 3, "DN", 3],
            "seat 2 cannot bid double nil where bids count spades, only 1 to 13 or nil",
        ),
        (
            sp.Rules(double_nil_deficit=100),
            [3, 3, "DN", 3],
            "seat 2 cannot bid double nil unless its side is 100 or more behind, "
            "only 1 to 13 or nil",
        ),
        (
            "suicide",
            [2, 4, 0, 0],
            "seat 0 cannot bid 2 within the limits on a pair's bids, only 4 to 13 or nil",
        ),
        (
            sp.Rules(nil=False),
            [3, 3, 0, 3],
            "seat 2 cannot bid nil with nil turned off, only 1 to 13",
        ),
        ("joker_deuce", [1, 3, 2, 3], "seat 2 cannot bid 2 beside its partner's bid, only 3 to 13"),
        ("suicide", [4, 4, 4, 0], "seat 2 cannot bid 4 beside its partner's bid, only nil"),
        (
            "mirror",
            [0, 4, 4, 4],
            "the numbers bid add up to 12, but under these rules they count the deck's 13 spades",
        ),
        ("whiz", [3, 3, 3, 3], None),
        ("whiz", [0, 5, 5, 4], None),
        (sp.Rules(bidding="whiz", deck="jokers"), [0, 0, 15, 0], None),
    ],
)
def test_bids_that_the_rules_could_not_produce_are_refused(rules, bids, message):
    with refused("bad_tally", message):
        sp.score_hand(sp.ScoreSheet(rules), bids, TRICKS)


@pytest.mark.parametrize(
    ("rules", "bids"),
    [("mirror", [0, 4, 4, 5]), ("whiz", [0, 1, 1, 1]), ("whiz", [0] * 4), ("whiz", [0, 4, 4, 5])],
)
def test_bids_that_count_spades_are_accepted(rules, bids):
    assert len(sp.score_hand(sp.ScoreSheet(rules), bids, TRICKS).rows) == 1


@pytest.mark.parametrize("tricks", [[4, 3, 3], [4, 3, 3, 4], [3, 3, 3, 3], [14, 0, 0, -1]])
def test_tricks_must_add_up(tricks):
    with refused("bad_tally"):
        sp.score_hand(sp.ScoreSheet("standard"), [3] * 4, tricks)


@pytest.mark.parametrize("adjust", [[1], [1, 2, 3], {2: 10}])
def test_an_adjustment_is_by_side(adjust):
    with refused("bad_tally"):
        sp.score_hand(sp.ScoreSheet("standard"), [3] * 4, TRICKS, adjust=adjust)


def test_no_hand_is_scored_after_the_end():
    sheet = sp.score_hand(sp.ScoreSheet(sp.Rules(max_hands=1)), [3] * 4, TRICKS)
    with refused("wrong_phase", "cannot score another hand: the game is over"):
        sp.score_hand(sheet, [3] * 4, TRICKS)
    assert sp.new_game(start=sheet).winning_side == 0


@pytest.mark.parametrize(
    ("limit", "bags", "message"),
    [
        (10, 10, "side 1 cannot start with 10 bags, only 0 to 9"),
        (None, -1, "side 1 cannot start with -1 bags, only 0 or more"),
    ],
)
def test_given_bags_must_be_within_the_limit(limit, bags, message):
    with refused("bad_tally", message):
        sp.new_game(sp.Rules(bag_limit=limit), start=[sp.Standing(), sp.Standing(0, bags)])


def test_a_sheet_serves_under_rules_that_are_equal_to_its_own():
    sheet = sp.ScoreSheet(sp.Rules(target=300))
    assert sp.new_game(sp.Rules(target=300), start=sheet).sheet == sheet


def test_a_mapping_may_adjust_every_side():
    sheet = sp.score_hand(sp.ScoreSheet("short"), [3] * 4, [4, 3, 3, 3], adjust={0: 1, 1: 2})
    assert [standing.points for standing in sheet.standings] == [62, 62]


def test_any_of_the_nil_bidders_may_hold_the_spades_that_whiz_bids_leave_over():
    whiz = sp.Rules(bidding="whiz", mode="cutthroat", deck="joker_deuce_deuce")
    assert sp.score_hand(sp.ScoreSheet(whiz), [0, 0, 0], [18, 0, 0]).rows
    whiz = whiz.replace(mode="individual")
    assert sp.score_hand(sp.ScoreSheet(whiz), [0, 0, 1, 1], [0, 0, 6, 7]).rows


def test_an_error_in_a_tally_names_the_argument_and_survives_a_huge_bid():
    with pytest.raises(TypeError, match=r"^bids must"):
        sp.score_hand(sp.ScoreSheet("short"), 3, [4, 3, 3, 3])
    with refused("bad_tally"):
        sp.score_hand(sp.ScoreSheet("short"), [10**5000, 3, 3, 3], [4, 3, 3, 3])
