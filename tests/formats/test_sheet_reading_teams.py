"""Reading score sheets by team, and their rulings."""

import io

import pytest
from helpers.errors import assert_states, raises

import spadeslib as sp

TEAMS = "Hand,We bid,We tricks,We total,They bid,They tricks,They total\n"
BY_TEAM = TEAMS + "1,6,8,62,7,5,-70\n2,5,5,112,7,8,1\n"
TEAM_BOOKS = "Hand,Ann bid,Bo bid,Cy bid,Di bid,Us books,Them books\n1,3,3,3,2,7,6\n"
PLAYERS = "Hand,Ann bid,Ann books,Bo bid,Bo books,Cy bid,Cy books,Di bid,Di books,"
HAND = "1,3,4,3,3,3,3,2,3,"  # 61 to 51
TEN_BAGS = "1,1,6,1,0,1,6,1,1,"  # -70 to -20
COMPASS = "Hand,N bid,N books,E bid,E books,S bid,S books,W bid,W books,"
SET = "Hand,Us bid,Us tricks,Them bid,Them tricks,Us penalty"
BOTH = PLAYERS + "Us bid,Us books,Them bid,Them books\n"


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (BY_TEAM, [112, 1]),
        (BY_TEAM.replace("tricks", "actual"), [112, 1]),
        (BY_TEAM + "Total,11,13,112,14,13,1\n", [112, 1]),
        ("We bid,We won,They bid,They won,Them total,Us total\n6,7,5,6,51,61", [61, 51]),
        (TEAM_BOOKS, [61, 51]),
        ("A bid,B bid,C bid,D bid,C & D books,A & B books\n3,3,3,2,6,7", [61, 51]),
        ("Us bid,Them bid,A won,B won,C won,D won\n6,5,4,3,3,3", [61, 51]),
        (BOTH + HAND + "6,7,5,6\n2,,,,,,,,,6,7,5,6", [122, 102]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + HAND + "-30,31,51", [31, 51]),
        (PLAYERS + "Them penalty,Cy bonus,Us adjust\n" + HAND + "30,20,-5", [76, 21]),
        (PLAYERS + "Us penalty,Them penalty\n" + HAND + "30,", [31, 51]),
        (PLAYERS + "Ann penalty\n" + HAND + "50 pts", [11, 51]),
        (PLAYERS + "Us renege penalty,Bo bonus points\n" + HAND + "50,5", [11, 56]),
        (COMPASS + "NS penalty,E/W penalty\n" + HAND + "50,10", [11, 41]),
        (PLAYERS + "Penalty,Us total,Them total\n" + HAND + "50,61,1", [61, 1]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + HAND + "1.000,60,51", [60, 51]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + HAND + "1.000,-939,51", [-939, 51]),
        (SET + "\n1,5,4,6,9,49", [-99, 63]),
        (SET + ",Us total,Them total\n1,5,4,6,9,50,-100,63", [-100, 63]),
        (SET + ",Us total,Them total\n1,5,4,6,9,50,-50,63", [-50, 63]),
        (PLAYERS + "Us nil,Us nil bonus\n1,nil,0,3,3,6,7,2,3,made,100", [161, 51]),
        (PLAYERS + "Renege,Notes\n" + HAND + "no,Bo nearly reneged", [61, 51]),
        (PLAYERS + "Team 1 bonus,Team 2 bonus\n" + HAND + ",20", [61, 71]),
        (PLAYERS + "Us forfeited tricks\n" + HAND + "3", [-60, 51]),
        (PLAYERS + "Ann actual,Us actual\n" + HAND + "61,61", [61, 51]),
        (PLAYERS + "Bag penalty,Ann bag penalty\n" + HAND + "5,5", [61, 51]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + TEN_BAGS + "1,-70,-20", [-70, -20]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + TEN_BAGS + "100,-70,-20", [-70, -20]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + TEN_BAGS + "100,-170,-20", [-170, -20]),
        (PLAYERS + "Us bonus,Us total,Them total\n1,nil,0,3,3,6,7,2,3,100,161,51", [161, 51]),
    ],
)
def test_a_sheet_adds_up(check, text, points):
    found = check(text)
    assert found.ok
    assert [standing.points for standing in found.sheet.standings] == points


def test_the_pad_of_a_sheet_by_team_shows_no_split(check):
    found = check(BY_TEAM)
    assert (found.names, found.totals_checked) == (("We", "They"), 4)
    assert str(found).splitlines()[4].split()[:4] == ["1", "6", "8", "+62"]


@pytest.mark.parametrize("name", ["Us", "Ann"])
def test_a_total_that_forgot_its_penalty_is_wrong(check, name):
    found = check(f"{PLAYERS}{name} penalty,Us total,Them total\n{HAND}50,61,51")
    assert_states(*found.problems, "row 2, column 'Us total'", "11", "not 61")


@pytest.mark.parametrize("read", [sp.check_sheet, sp.load_sheet])
@pytest.mark.parametrize(
    ("heading", "row", "facts"),
    [
        ("Ann penalty", HAND + "$50", ["'$50'", "whole number"]),
        ("Us penalty", HAND + "10 bags", ["'10 bags'", "whole number"]),
        ("Us penalty", HAND + "1.000", ["1 or 1000"]),
        ("Us penalty", HAND + '"1,000"', ["1 or 1000"]),
        ("Us penalty", "1,3,2,3,4,2,2,3,5,50", ["the set", "totals"]),
        ("Us penalty", "1,nil,1,3,4,5,3,3,5,150", ["sum of the hand's items"]),
        ("Us penalty", TEN_BAGS + "-100", ["the bag penalty"]),
        ("Us penalty", TEN_BAGS + "1", ["the bag penalty"]),
        ("Us bonus", "1,nil,0,3,3,6,7,2,3,100", ["the nil"]),
        ("Us penalty", ",,,,,,,,,50", ["no hand"]),
        ("Renege penalty", HAND + "50", ["whose"]),
        ("NS penalty", HAND + "50", ["whose"]),
        ("Forfeited tricks", HAND + "3", ["whose"]),
        ("Us fine", HAND + "50", ["'Us penalty'"]),
        ("Penalty (Us)", HAND + "50", ["'Us penalty'"]),
        ("Us total penalty", HAND + "50", ["'Us penalty'"]),
        ("Ann renege", HAND + "x", ["'Us penalty'"]),
        ("Notes", HAND + "Bo reneged: -50", ["'Us penalty'"]),
        ("Us nil bonus", HAND + "100", ["no such bid", "nil+4"]),
        ("Blind?", "1,0,0,3,3,6,7,2,3,Ann", ["no such bid"]),
        ("Us conceded", HAND + "later", ["'yes'"]),
        ("Time called", HAND + "8:45", ["'yes'"]),
    ],
)
def test_a_cell_that_may_change_the_score_is_not_guessed(read, heading, row, facts):
    with raises(sp.FormatError, *facts, where=f"row 2, column {heading!r}"):
        read(io.StringIO(f"{PLAYERS}{heading}\n{row}"), "standard")


@pytest.mark.parametrize(
    ("text", "where", "facts"),
    [
        (TEAMS + "1,nil,8,,7,5,", "row 2", ["We", "bid nil", "as a side", "own tricks"]),
        (TEAM_BOOKS.replace("1,3", "1,N"), "row 2", ["Ann", "nil", "own tricks"]),
        (BY_TEAM.replace("They tricks", "They"), "row 1", ["no column", "They tricks"]),
        (TEAM_BOOKS.replace("Di bid", "Di"), "row 1", ["3 players", "partnership", "4"]),
        (BOTH + HAND + "6,8,5,5", "row 2, column 'Us books'", ["players", "7", "'8'"]),
        (
            TEAMS[:-1] + ",We bonus\n1,6,8,,7,5,,3O",
            "row 2, column 'We bonus'",
            ["3O", "whole number"],
        ),
        (
            PLAYERS + "Them penalty,Us penalty\n" + HAND + "30,",
            "row 2, column 'Them penalty'",
            ["whose", "'Ann penalty'"],
        ),
        (TEAMS + "1,6,8,,7,5\nPenalty,-50", "row 3, column 'Hand'", ["'Penalty'", "whose"]),
        (TEAMS[:-1] + ",We bonus\n,,,,,,,30", "row 2, column 'We bonus'", ["30", "no hand"]),
        (TEAMS[:-1] + ',Note\n1,6,8,,7,5,,"\n2,5,5,,7,8,,"', "row 2", ["quote", "not closed"]),
    ],
)
def test_a_refusal_names_the_cause_and_the_place(check, text, where, facts):
    with raises(sp.FormatError, *facts) as caught:
        check(text)
    assert caught.value.where.endswith(f"scores.csv, {where}")
    assert caught.value.where in str(caught.value)


@pytest.mark.parametrize(
    ("options", "bids", "is_said"),
    [
        ({"boston_wins": "always"}, [6, 5], True),
        ({"boston_wins": "when_bid"}, [13, 2], True),
        ({"boston_wins": "when_bid", "target": 50}, [6, 5], False),
        ({"boston_wins": "when_bid", "target": 50, "first_hand": "bids_itself"}, None, False),
    ],
)
def test_the_pad_says_when_a_boston_won(options, bids, is_said):
    sheet = sp.score_hand(sp.ScoreSheet(sp.Rules(**options)), bids, [13, 0])
    how = "a Boston" if is_said else "the target of 50 reached"
    assert str(sheet).endswith(f"Game over: side 0 won with {how}.")
