"""Worked score sheets under house rules, most of them modelled on real tournaments."""

import pytest

import spadeslib as sp

TEN_FOR_150 = sp.PRESETS["tournament"].replace(
    ten_for_200=False, ten_value=150, ten_penalty=150, boston_bid_value=200
)
BLIND_SIX = sp.Rules(
    deck="joker_deuce_deuce", nil=False, double_nil=False, bag_value=0, blind_bid_min=6,
    ten_for_200=True, sets_to_lose=3, boston_wins="when_bid",
)  # fmt: skip


def sheet_at(rules, *start):
    return sp.ScoreSheet(rules, [sp.Standing(*standing) for standing in start] or None)


def outcome(sheet):
    """Each side's points, bags and sets, whether the game is over, and the winner."""
    standings = [(standing.points, standing.bags, standing.sets) for standing in sheet.standings]
    return standings, sheet.is_over, sheet.winning_side


def test_a_made_ten_scores_its_own_value():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [5, 2, 5, 2], [5, 1, 5, 2])
    assert outcome(sheet) == ([(150, 0, 0), (-40, 0, 1)], False, None)


def test_a_missed_ten_loses_its_own_value():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [5, 2, 5, 2], [5, 2, 4, 2])
    assert outcome(sheet) == ([(-150, 0, 1), (40, 0, 0)], False, None)


def test_a_bid_boston_outranks_the_value_of_ten():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [7, 2, 6, 2], [7, 0, 6, 0])
    assert outcome(sheet) == ([(200, 0, 0), (-40, 0, 1)], False, None)


def test_a_zero_bidders_tricks_count_for_the_contract():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [4, 3, "zero", 3], [3, 4, 1, 5])
    assert outcome(sheet) == ([(40, 0, 0), (60, 3, 0)], False, None)


def test_the_second_set_loses_even_for_the_leader():
    sheet = sheet_at(TEN_FOR_150, (300, 0, 1), (0, 0, 0))
    sheet = sp.score_hand(sheet, [3, 3, 3, 3], [2, 4, 3, 4])
    assert outcome(sheet) == ([(240, 0, 2), (60, 2, 0)], True, 1)


def test_when_both_sides_are_out_points_decide():
    sheet = sheet_at(TEN_FOR_150, (100, 0, 1), (50, 0, 1))
    sheet = sp.score_hand(sheet, [4, 4, 4, 4], [3, 4, 3, 3])
    assert outcome(sheet) == ([(20, 0, 2), (-30, 0, 2)], True, 0)


def test_a_renege_as_an_automatic_set():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [3, 3, 3, 3], [4, 3, 3, 3], forfeit_tricks=[13, 0])
    assert outcome(sheet) == ([(-60, 0, 1), (60, 0, 0)], False, None)


def test_three_tricks_forfeited_and_the_contract_still_made():
    sheet = sheet_at(TEN_FOR_150)
    sheet = sp.score_hand(sheet, [2, 2, 3, 2], [5, 2, 4, 2], forfeit_tricks=[3, 0])
    assert outcome(sheet) == ([(50, 1, 0), (40, 0, 0)], False, None)


def test_the_first_hand_bids_itself_and_the_second_does_not():
    sheet = sheet_at(
        sp.PRESETS["tournament"].replace(
            first_hand="bids_itself", bag_limit=10, spade_lead="when_broken"
        )
    )
    sheet = sp.score_hand(sheet, None, [6, 2, 4, 1])
    sheet = sp.score_hand(sheet, [3, 3, 3, 3], [4, 3, 3, 3])
    assert outcome(sheet) == ([(160, 1, 0), (90, 0, 0)], False, None)


def test_a_made_blind_six_is_doubled():
    sheet = sheet_at(BLIND_SIX, (0, 0, 0), (100, 0, 0))
    sheet = sp.score_hand(sheet, ["blind 6", 3, "zero", 2], [4, 3, 3, 3])
    assert outcome(sheet) == ([(120, 1, 0), (150, 1, 0)], False, None)


def test_a_missed_blind_six_is_doubled():
    sheet = sheet_at(BLIND_SIX, (0, 0, 0), (100, 0, 0))
    sheet = sp.score_hand(sheet, ["blind 6", 3, "zero", 3], [2, 4, 3, 4])
    assert outcome(sheet) == ([(-120, 0, 1), (160, 2, 0)], False, None)


def test_a_missed_blind_six_single():
    sheet = sheet_at(BLIND_SIX.replace(blind_bid_loss="single"), (0, 0, 0), (100, 0, 0))
    sheet = sp.score_hand(sheet, ["blind 6", 3, "zero", 3], [2, 4, 3, 4])
    assert outcome(sheet) == ([(-60, 0, 1), (160, 2, 0)], False, None)


def test_a_bid_boston_wins_from_behind():
    sheet = sheet_at(BLIND_SIX, (0, 0, 0), (400, 0, 0))
    sheet = sp.score_hand(sheet, [7, 1, 6, 1], [7, 0, 6, 0])
    assert outcome(sheet) == ([(200, 0, 0), (380, 0, 1)], True, 0)


def test_an_unbid_boston_does_not_win():
    sheet = sheet_at(BLIND_SIX)
    sheet = sp.score_hand(sheet, [5, 1, 4, 1], [7, 0, 6, 0])
    assert outcome(sheet) == ([(90, 4, 0), (-20, 0, 1)], False, None)


def test_bags_return_to_zero():
    sheet = sheet_at(
        sp.Rules(mode="individual", bag_limit=5, bag_penalty=50, bag_overflow="reset"),
        (100, 4, 0),
        (0, 0, 0),
        (0, 0, 0),
        (0, 0, 0),
    )
    sheet = sp.score_hand(sheet, [2, 3, 3, 2], [5, 3, 3, 2])
    assert outcome(sheet) == ([(73, 0, 0), (30, 0, 0), (30, 0, 0), (20, 0, 0)], False, None)


def test_two_nils_as_one_bet_one_failing():
    sheet = sheet_at(sp.Rules(partner_nils="together"))
    sheet = sp.score_hand(sheet, ["nil", 5, "nil", 5], [2, 6, 0, 5])
    assert outcome(sheet) == ([(-200, 0, 0), (101, 1, 0)], False, None)


def test_two_handed():
    sheet = sheet_at(sp.Rules(mode="two_handed"))
    sheet = sp.score_hand(sheet, [6, "nil"], [12, 1])
    assert outcome(sheet) == ([(66, 6, 0), (-99, 1, 0)], False, None)


def test_a_side_that_is_out_cannot_win_among_three():
    sheet = sheet_at(sp.Rules(mode="cutthroat", sets_to_lose=1), (200, 0, 0), (0, 0, 0), (0, 0, 0))
    sheet = sp.score_hand(sheet, [9, 4, 4], [7, 6, 4])
    assert outcome(sheet) == ([(110, 0, 1), (42, 2, 0), (40, 0, 0)], True, 1)


def test_a_boston_that_bid_itself_wins_at_once():
    sheet = sp.ScoreSheet(sp.Rules(first_hand="bids_itself", boston_wins="always"))
    assert "won with a Boston" in str(sp.score_hand(sheet, None, [7, 0, 6, 0]))


@pytest.mark.parametrize(
    ("first_hand", "hands", "is_boston"),
    [
        ("bid", [([13, 2], [13, 0])], True),
        ("bid", [([12, 2], [13, 0])], False),
        ("bids_itself", [(None, [6, 7]), ([13, 2], [13, 0])], True),
        ("bids_itself", [(None, [6, 7]), ([12, 2], [13, 0])], False),
    ],
)
def test_a_sheet_says_whether_a_boston_that_was_bid_won(first_hand, hands, is_boston):
    sheet = sp.ScoreSheet(sp.Rules(first_hand=first_hand, boston_wins="when_bid", target=100))
    for bids, tricks in hands:
        sheet = sp.score_hand(sheet, bids, tricks)
    assert (sheet.winning_side, "won with a Boston" in str(sheet)) == (0, is_boston)
