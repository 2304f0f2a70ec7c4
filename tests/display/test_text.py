"""What ``print`` and ``repr`` show of sheets, rows and games."""

from helpers.games import dealt

import spadeslib as sp


def test_a_sheet_prints_as_a_score_pad():
    sheet = sp.ScoreSheet("short", [sp.Standing(-60, 9), sp.Standing(200)])
    assert str(sp.score_hand(sheet, ["nil", 3, 4, 3], [0, 4, 6, 3])).splitlines() == [
        "Hand   Side 0 bid  Took  Points  Total  Bags  Side 1 bid  Took  Points  Total  Bags",
        "-----  ----------  ----  ------  -----  ----  ----------  ----  ------  -----  ----",
        "Start                              -60     9                              200     0",
        "1           nil+4   0+6     +42    -18     1         3+3   4+3     +61    261     1",
        "",
        "Game over: side 1 won with the target of 250 reached.",
    ]


def test_reprs_are_short_and_show_no_card_or_seed():
    game = dealt(seed=987654321)
    assert [repr(value) for value in (game, sp.view(game, 1), sp.view(game, None), game.sheet)] == [
        "<Game: hand 1, seat 0 to bid>",
        "<View of seat 1: hand 1, seat 0 to bid>",
        "<View of a spectator: hand 1, seat 0 to bid>",
        "<ScoreSheet: 0 to 0 after 0 hands>",
    ]
    assert "987654321" not in str(game)


def test_a_row_and_its_sides_show_their_points():
    row = sp.score_hand(sp.ScoreSheet("standard"), [3, 4, "nil", 4], [2, 5, 0, 6]).rows[0]
    assert repr(row) == "<Row: took/bid 2/3, 5/4, 0/nil, 6/4; +70, +83>"
    assert repr(row.sides[0]) == "<SideScore: nil +100, set -30 = +70>"


def test_a_hand_that_bids_itself_shows_tricks_and_the_table_shows_sets():
    text = str(dealt(rules=sp.Rules(first_hand="bids_itself", sets_to_lose=2)))
    assert (text.count("won 0"), text.count("(0 bags, 0 sets)"), text.count("bid")) == (4, 2, 0)


def test_the_pad_shows_blind_bids_sets_forfeits_and_a_concession():
    sheet = sp.ScoreSheet(sp.Rules(blind_bid_min=6, blind_bid_deficit=0, sets_to_lose=2))
    sheet = sp.score_hand(sheet, ["blind 6", 3, 0, 3], [4, 3, 3, 3], forfeit_tricks=[3, 0])
    assert str(sp.concede(sp.new_game(start=sheet), 0).sheet).splitlines()[::2] == [
        "Hand    Side 0 bid  Took  Points  Total  Bags  Sets  "
        "Side 1 bid  Took  Points  Total  Bags  Sets",
        "1     blind 6+zero   4+3    -120   -120     0     1  "
        "       3+3   3+3     +60     60     0     0",
        "Side 0 forfeited 3 tricks in hand 1.",
        "Game over: side 0 conceded and side 1 won.",
    ]
