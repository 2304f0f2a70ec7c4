"""Worked examples of scoring and of the end of the game."""

import pytest

import spadeslib as sp
from spadeslib.game.scoring import Scorer


def scored(*hands, rules="standard", start=None):
    sheet = sp.ScoreSheet(rules, start and [sp.Standing(*standing) for standing in start])
    for bids, tricks in hands:
        sheet = sp.score_hand(sheet, bids, tricks)
    return sheet


def outcome(sheet):
    standings = [(standing.points, standing.bags) for standing in sheet.standings]
    if not sheet.is_over:
        assert sheet.winning_side is None
        return standings, "plays on"
    return standings, "a draw" if sheet.winning_side is None else f"side {sheet.winning_side} wins"


def test_bids_of_5_and_4_are_one_contract_of_9():
    sheet = scored(([5, 2, 4, 2], [3, 2, 6, 2]), rules="short")
    assert outcome(sheet) == ([(90, 0), (40, 0)], "plays on")


def test_one_partners_extra_tricks_are_no_bags_while_the_side_is_short():
    sheet = scored(([5, 2, 4, 2], [7, 3, 1, 2]), rules="short")
    assert outcome(sheet) == ([(-90, 0), (41, 1)], "plays on")


def test_a_made_nil_beside_a_missed_3():
    sheet = scored(([3, 4, "nil", 4], [2, 5, 0, 6]), rules="short")
    assert outcome(sheet) == ([(70, 0), (83, 3)], "plays on")


def test_a_contract_above_13():
    sheet = scored(([8, 1, 7, 1], [7, 0, 6, 0]), rules="short")
    assert outcome(sheet) == ([(-150, 0), (-20, 0)], "plays on")


def test_bags_score_a_point_each():
    sheet = scored(([3, 2, 3, 2], [4, 3, 4, 2]))
    assert outcome(sheet) == ([(62, 2), (41, 1)], "plays on")


def test_nine_bags_cost_nothing():
    sheet = scored(([3, 3, 2, 3], [4, 3, 3, 3]), start=[(337, 7), (0, 0)])
    assert outcome(sheet) == ([(389, 9), (60, 0)], "plays on")


def test_the_tenth_bag():
    sheet = scored(([3, 3, 2, 2], [4, 3, 4, 2]), start=[(337, 7), (0, 0)])
    assert outcome(sheet) == ([(290, 0), (50, 0)], "plays on")


def test_the_eleventh_bag_carries_over():
    sheet = scored(([3, 2, 2, 2], [5, 2, 4, 2]), start=[(337, 7), (0, 0)])
    assert outcome(sheet) == ([(291, 1), (40, 0)], "plays on")


def test_two_bag_penalties_in_one_hand():
    sheet = scored(([1, 1, 1, 1], [7, 0, 6, 0]), start=[(109, 9), (0, 0)])
    assert outcome(sheet) == ([(-60, 0), (-20, 0)], "plays on")


def test_bags_are_not_the_last_digit_of_a_negative_score():
    sheet = scored(([3, 3, 3, 3], [4, 3, 3, 3]), start=[(-41, 9), (0, 0)])
    assert outcome(sheet) == ([(-80, 0), (60, 0)], "plays on")


def test_a_limit_of_five_bags_reached_exactly():
    sheet = scored(
        ([3, 3, 3, 3], [4, 3, 3, 3]),
        rules=sp.Rules(bag_limit=5, bag_penalty=50),
        start=[(104, 4), (0, 0)],
    )
    assert outcome(sheet) == ([(115, 0), (60, 0)], "plays on")


def test_failed_nil_its_trick_is_a_bag_and_does_not_help():
    sheet = scored((["nil", 5, 2, 5], [1, 5, 1, 6]))
    assert outcome(sheet) == ([(-119, 1), (101, 1)], "plays on")


def test_failed_nil_its_trick_helps_the_contract():
    sheet = scored((["nil", 5, 2, 5], [1, 5, 1, 6]), rules=sp.Rules(failed_nil_tricks="contract"))
    assert outcome(sheet) == ([(-80, 0), (101, 1)], "plays on")


def test_failed_nil_its_trick_is_ignored():
    sheet = scored((["nil", 5, 2, 5], [1, 5, 1, 6]), rules=sp.Rules(failed_nil_tricks="ignored"))
    assert outcome(sheet) == ([(-120, 0), (101, 1)], "plays on")


def test_both_partners_make_nil():
    sheet = scored((["nil", 6, "nil", 6], [0, 7, 0, 6]))
    assert outcome(sheet) == ([(200, 0), (121, 1)], "plays on")


def test_both_partners_fail_nil():
    sheet = scored((["nil", 5, "nil", 5], [2, 5, 1, 5]))
    assert outcome(sheet) == ([(-197, 3), (100, 0)], "plays on")


def test_a_made_double_nil():
    sheet = scored((["double nil", 3, 5, 3], [0, 4, 6, 3]))
    assert outcome(sheet) == ([(251, 1), (61, 1)], "plays on")


def test_a_failed_double_nil_beside_a_made_nil():
    sheet = scored((["double nil", 5, "nil", 5], [2, 6, 0, 5]))
    assert outcome(sheet) == ([(-98, 2), (101, 1)], "plays on")


def test_ten_for_200():
    sheet = scored(([5, 1, 5, 1], [6, 1, 5, 1]), rules=sp.Rules(ten_for_200=True))
    assert outcome(sheet) == ([(201, 1), (20, 0)], "plays on")


def test_individual_four_scores():
    sheet = scored((["nil", 4, 4, 3], [1, 5, 3, 4]), rules=sp.Rules(mode="individual"))
    assert outcome(sheet) == ([(-99, 1), (41, 1), (-40, 0), (31, 1)], "plays on")


def test_cutthroat_seventeen_tricks():
    sheet = scored(([6, 5, 5], [7, 4, 6]), rules=sp.Rules(mode="cutthroat"))
    assert outcome(sheet) == ([(61, 1), (-50, 0), (51, 1)], "plays on")


def test_exactly_the_target_wins():
    sheet = scored(([4, 3, 3, 3], [4, 3, 3, 3]), rules="short", start=[(180, 0), (0, 0)])
    assert outcome(sheet) == ([(250, 0), (60, 0)], "side 0 wins")


def test_both_pass_the_target_the_higher_wins():
    sheet = scored(([4, 3, 3, 3], [4, 3, 3, 3]), start=[(440, 0), (470, 0)])
    assert outcome(sheet) == ([(510, 0), (530, 0)], "side 1 wins")


def test_a_tie_past_the_target_plays_on():
    sheet = scored(([4, 3, 3, 3], [4, 3, 3, 3]), start=[(450, 0), (460, 0)])
    assert outcome(sheet) == ([(520, 0), (520, 0)], "plays on")


def test_the_hand_after_a_tie_decides_even_below_the_target():
    sheet = scored(
        ([4, 3, 3, 3], [4, 3, 3, 3]), ([4, 4, 4, 3], [4, 3, 3, 3]), start=[(450, 0), (460, 0)]
    )
    assert outcome(sheet) == ([(440, 0), (450, 0)], "side 1 wins")


def test_under_reach_target_the_hand_after_a_tie_does_not_decide():
    sheet = scored(
        ([4, 3, 3, 3], [4, 3, 3, 3]),
        ([4, 4, 4, 3], [4, 3, 3, 3]),
        rules=sp.Rules(tie_break="reach_target"),
        start=[(450, 0), (460, 0)],
    )
    assert outcome(sheet) == ([(440, 0), (450, 0)], "plays on")


def test_a_bag_penalty_takes_back_the_win():
    sheet = scored(([3, 3, 3, 3], [4, 3, 3, 3]), start=[(439, 9), (0, 0)])
    assert outcome(sheet) == ([(400, 0), (60, 0)], "plays on")


def test_the_losing_score():
    sheet = scored(
        ([4, 3, 4, 3], [4, 3, 3, 3]), rules=sp.Rules(losing_score=-200), start=[(-120, 0), (0, 0)]
    )
    assert outcome(sheet) == ([(-200, 0), (60, 0)], "side 1 wins")


def test_a_tie_at_the_hand_limit_is_a_draw():
    sheet = scored(([6, 6, 6, 6], [4, 3, 3, 3]), rules=sp.Rules(max_hands=1))
    assert outcome(sheet) == ([(-120, 0), (-120, 0)], "a draw")


def test_a_row_gives_the_points_item_by_item():
    sheet = sp.ScoreSheet(sp.Rules(), [sp.Standing(100, 9), sp.Standing()])
    row = sp.score_hand(sheet, ["nil", 5, 2, 5], [1, 5, 3, 4], adjust={0: 7}).rows[0]
    assert row.bids == (sp.NIL, sp.Bid(5), sp.Bid(2), sp.Bid(5))
    assert row.tricks_won == (1, 5, 3, 4)
    assert str(row.sides[0]) == (
        "nil -100, contract +20, bags +2, bag penalty -100, adjustment +7 = -171"
    )
    assert str(row.sides[1]) == "set -100 = -100"
    assert [(side.contract, side.new_bags) for side in row.sides] == [(2, 2), (10, 0)]
    assert row.sides[0].standing == sp.Standing(-71, 1)


@pytest.mark.parametrize(
    ("bids", "tricks", "points"),
    [
        ([1, 1, 1, 1], [7, 0, 6, 0], 531),
        (["nil", 1, 1, 1], [0, 0, 13, 0], 622),
        (["nil", 1, 1, 1], [1, 0, 12, 0], -78),
    ],
)
def test_a_boston_needs_every_trick_and_no_failed_nil(bids, tricks, points):
    sheet = scored((bids, tricks), rules=sp.Rules(boston_bonus=500, bag_limit=None))
    assert sheet.standings[0].points == points


def test_given_standings_alone_never_end_a_game():
    assert outcome(scored(start=[(900, 0), (0, 0)])) == ([(900, 0), (0, 0)], "plays on")


def test_an_adjustment_can_decide_the_game():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3] * 4, [4, 3, 3, 3], adjust=[0, 440])
    assert sheet.winning_side == 1


def test_a_sheet_as_a_dictionary():
    sheet = sp.ScoreSheet(sp.Rules(boston_bonus=50, target=100), [sp.Standing(5, 9), sp.Standing()])
    as_dict = sp.score_hand(sheet, [6, 1, 6, 1], [7, 0, 6, 0], adjust=[40, 0]).to_dict()
    (row,) = as_dict.pop("rows")
    assert as_dict == {
        "start": [{"points": 5, "bags": 9}, {"points": 0, "bags": 0}],
        "standings": [{"points": 116, "bags": 0}, {"points": -20, "bags": 0}],
        "is_over": True,
        "winning_side": 0,
        "ending": "target",
    }
    assert (row["bids"], row["tricks_won"]) == (["6", "1", "6", "1"], [7, 0, 6, 0])
    assert row["sides"][0] == {
        "contract": 12, "is_set": False, "new_bags": 1, "nil_points": 0, "contract_points": 120,
        "bag_points": 1, "penalty_points": -100, "boston_points": 50, "adjustment_points": 40,
        "total": 111, "standing": {"points": 116, "bags": 0},
    }  # fmt: skip


def test_a_scorer_previews_a_hand_without_adding_it_and_can_concede():
    scorer = Scorer(sp.ScoreSheet("standard"))
    assert scorer.preview([3, 3, 3, 3], [4, 3, 3, 3]).sides[0].total == 61
    assert scorer.preview([3, 3, 3, 3], [4, 3, 3, 3], forfeit_tricks=[2, 0]).sides[0].total == -60
    scorer.concede(0)
    assert (scorer.sheet().rows, scorer.sheet().winning_side) == ((), 1)
