"""What print and repr show."""

import re

import pytest
from helpers.games import after_cards, dealt, endgame, on_lead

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


def test_the_draw_shows_each_seat_only_its_own_cards():
    game = sp.deal(sp.new_game("two_handed", dealer=1), stock=list(sp.Rules().cards))
    game = sp.apply(sp.apply(game, "keep"), "discard")
    assert str(sp.view(game, 0)).splitlines()[3:] == [
        "Seat 1 (dealer)",
        "1 card",
        "",
        "+-------------+",
        "|    Stock    |",
        "|  48 cards   |",
        "|   top: TS   |",
        "+-------------+",
        "",
        "Seat 0 <- turn",
        "S: A",
        "H: -",
        "D: -",
        "C: -",
        "Discarded: KS",
    ]
    viewers = (sp.view(game, 1), sp.view(game, None), game)
    named = [re.findall(r"\b[2-9TJQKA][SHDC]\b", str(state)) for state in viewers]
    assert named == [["QS"], [], ["QS", "TS", "KS"]]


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
