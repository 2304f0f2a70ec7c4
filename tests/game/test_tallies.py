"""Bids, tricks and standings that are given as numbers must be ones that play could give."""

import pytest
from helpers.errors import raises
from helpers.games import refused

import spadeslib as sp

TRICKS = [4, 3, 3, 3]


@pytest.mark.parametrize(
    ("rules", "bids", "facts"),
    [
        ("standard", [3, 3, 3], ["bids", "4 seats or 2 sides", "not 3"]),
        (
            "standard",
            [3, 14, 3, 3],
            ["seat 1", "bid 14", "13 tricks", "1 to 13, nil or double nil"],
        ),
        ("short", [3, 3, 3, -1], ["seat 3", "bid -1", "13 tricks", "1 to 13 or nil"]),
        (
            "short",
            ["DN", 3, 3, 3],
            ["seat 0", "bid double nil", "double_nil", "off", "1 to 13 or nil"],
        ),
        ("whiz", [3, 3, 19, 3], ["seat 2", "bid 19", "13 tricks", "1 to 13 or nil"]),
        (
            sp.Rules(bidding="whiz"),
            [3, 3, "DN", 3],
            ["seat 2", "bid double nil", "count spades", "1 to 13 or nil"],
        ),
        (
            sp.Rules(double_nil_deficit=100),
            [3, 3, "DN", 3],
            ["seat 2", "bid double nil", "100 or more", "behind", "1 to 13 or nil"],
        ),
        ("suicide", [2, 4, 0, 0], ["seat 0", "bid 2", "limits", "pair", "4 to 13 or nil"]),
        (sp.Rules(nil=False), [3, 3, 0, 3], ["seat 2", "bid nil", "nil turned off", "1 to 13"]),
        ("joker_deuce", [1, 3, 2, 3], ["seat 2", "bid 2", "partner", "3 to 13"]),
        ("suicide", [4, 4, 4, 0], ["seat 2", "bid 4", "partner", "nil"]),
        ("mirror", [0, 4, 4, 4], ["add up to 12", "13 spades"]),
        ("whiz", [3, 3, 3, 3], []),
        ("whiz", [0, 5, 5, 4], []),
        (sp.Rules(bidding="whiz", deck="jokers"), [0, 0, 15, 0], []),
    ],
)
def test_bids_that_the_rules_could_not_produce_are_refused(rules, bids, facts):
    with refused("bad_tally", *facts):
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
    with refused("wrong_phase", "score", "over"):
        sp.score_hand(sheet, [3] * 4, TRICKS)
    assert sp.new_game(start=sheet).winning_side == 0


@pytest.mark.parametrize(
    ("limit", "bags", "facts"),
    [
        (10, 10, ["side 1", "10 bags", "0 to 9"]),
        (None, -1, ["side 1", "-1 bags", "0 or more"]),
    ],
)
def test_given_bags_must_be_within_the_limit(limit, bags, facts):
    with refused("bad_tally", *facts):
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
    with raises(TypeError, "bids", "not 3"):
        sp.score_hand(sp.ScoreSheet("short"), 3, [4, 3, 3, 3])
    with refused("bad_tally"):
        sp.score_hand(sp.ScoreSheet("short"), [10**5000, 3, 3, 3], [4, 3, 3, 3])


@pytest.mark.parametrize("tricks", [[-1, 3, 3, 8], [20, 3, 3, 3], [50, 3]])
def test_a_hand_that_bids_itself_has_its_tricks_checked_where_hands_may_be_thrown_in(tricks):
    sheet = sp.ScoreSheet(sp.Rules(first_hand="bids_itself", min_table_bid=10))
    with pytest.raises(sp.IllegalActionError, match="0 or more each and add up to 13"):
        sp.score_hand(sheet, [3, 3, 3, 4], tricks)


@pytest.mark.parametrize(
    ("option", "value", "bids"),
    [
        ("nil", False, ["nil", 3]),
        ("min_team_bid", 4, [1, 3, 1, 3]),
        ("max_team_bid", 5, [3, 3, 3, 1]),
        ("exact_total", "barred", [3, 3, 3, 4]),
        ("bidding", "suicide", [3, 3, 3, 3]),
        ("bidding", "mirror", [3, 3, 3, 3]),
    ],
)
def test_a_refused_tally_names_the_option(option, value, bids):
    with pytest.raises(sp.IllegalActionError) as refused:
        sp.score_hand(sp.ScoreSheet(sp.Rules(**{option: value})), bids, [3, 3, 3, 4])
    assert refused.value.option == option
