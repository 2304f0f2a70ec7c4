"""What print and repr show."""

import pytest
from support.games import after_cards, dealt, endgame, on_lead

import spadeslib as sp

GAME = after_cards(
    endgame(
        "KH 2D BJ",
        "5H 4C TS",
        "2S 3S 6C",
        "9H 7C 8C",
        bids=[4, 3, "nil", 4],
        deck="joker_deuce_deuce",
    ),
    "KH 5H",
)


def test_a_game_prints_as_a_table():
    assert str(GAME).splitlines() == [
        "Hand 1, seat 2 to play",
        "Side 0: 0 (0 bags)   Side 1: 0 (0 bags)",
        "",
        "                        Seat 2 <- turn",
        "                        bid nil, won 0",
        "                        S: 2 3",
        "                        H: -",
        "                        D: -",
        "                        C: 6",
        "",
        "Seat 1                  +-------------+         Seat 3 (dealer)",
        "bid 3, won 0            |             |         bid 4, won 0",
        "S: T                    |  5H         |         S: -",
        "H: -                    |     KH      |         H: 9",
        "D: -                    +-------------+         D: -",
        "C: 4                                            C: 8 7",
        "",
        "                        Seat 0",
        "                        bid 4, won 10",
        "                        S: BJ 2D",
        "                        H: -",
        "                        D: -",
        "                        C: -",
    ]


@pytest.mark.parametrize("preset", ["standard", "cutthroat"])
def test_a_view_prints_one_hand_at_the_bottom(preset):
    lines = str(sp.view(on_lead(rules=preset), 1)).splitlines()
    assert lines[-6].strip() == "Seat 1"
    assert sum("S:" in line for line in lines) == 1


def test_a_sheet_prints_as_a_score_pad():
    sheet = sp.ScoreSheet("short", [sp.Standing(-60, 9), sp.Standing(200)])
    assert str(sp.score_hand(sheet, ["nil", 3, 4, 3], [0, 4, 6, 3])).splitlines() == [
        "Hand   Side 0 bid  Took  Points  Total  Bags  Side 1 bid  Took  Points  Total  Bags",
        "-----  ----------  ----  ------  -----  ----  ----------  ----  ------  -----  ----",
        "Start                              -60     9                              200     0",
        "1           nil+4   0+6     +42    -18     1         3+3   4+3     +61    261     1",
        "",
        "Game over: side 1 won.",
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
