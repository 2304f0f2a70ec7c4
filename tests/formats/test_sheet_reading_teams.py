"""Reading score sheets by team, and their rulings."""

import pytest
from helpers.errors import raises

import spadeslib as sp

TEAMS = "Hand,We bid,We tricks,We total,They bid,They tricks,They total\n"
BY_TEAM = TEAMS + "1,6,8,62,7,5,-70\n2,5,5,112,7,8,1\n"
TEAM_BOOKS = "Hand,Ann bid,Bo bid,Cy bid,Di bid,Us books,Them books\n1,3,3,3,2,7,6\n"
PLAYERS = "Hand,Ann bid,Ann books,Bo bid,Bo books,Cy bid,Cy books,Di bid,Di books,"
HAND = "1,3,4,3,3,3,3,2,3,"  # 61 to 51
TEN_BAGS = "1,1,6,1,0,1,6,1,1,"  # -70 to -20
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
        (PLAYERS + "Them penalty,Us penalty\n" + HAND + "30,", [31, 51]),
        (PLAYERS + "Team 1 bonus,Team 2 bonus\n" + HAND + ",20", [61, 71]),
        (PLAYERS + "Us forfeited tricks\n" + HAND + "3", [-60, 51]),
        (PLAYERS + "Ann actual,Us actual\n" + HAND + "61,61", [61, 51]),
        (PLAYERS + "Bag penalty,Ann bag penalty\n" + HAND + "5,5", [61, 51]),
        (PLAYERS + "Us penalty\n" + HAND + "10 bags", [61, 51]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + HAND + "7,61,51", [61, 51]),
        (PLAYERS + "Us penalty\n" + TEN_BAGS + "-100", [-70, -20]),
        (PLAYERS + "Us penalty\n" + TEN_BAGS + "1", [-70, -20]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + TEN_BAGS + "100,-70,-20", [-70, -20]),
        (PLAYERS + "Us penalty,Us total,Them total\n" + TEN_BAGS + "100,-170,-20", [-170, -20]),
        (PLAYERS + "Us bonus\n1,nil,0,3,3,6,7,2,3,100", [161, 51]),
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


def test_a_penalty_that_is_taken_as_a_note_is_reported(check):
    (note,) = check(PLAYERS + "Us penalty\n" + TEN_BAGS + "-100").notes
    assert note.startswith("row 2, column 'Us penalty': '-100' is taken as a note of the bag")


@pytest.mark.parametrize("cell", ["1.000", '"1,000"'])
def test_a_ruling_that_may_group_its_thousands_is_noted(check, cell):
    found = check(PLAYERS + "Us penalty\n" + HAND + cell)
    (note,) = found.notes
    assert found.sheet.standings[0].points == -939
    assert note.startswith("row 2, column 'Us penalty'")
    assert note.endswith("is read as 1000")


@pytest.mark.parametrize(
    ("text", "where", "facts"),
    [
        (TEAMS + "1,nil,8,,7,5,", "row 2", ["We", "bid nil", "as a side", "own tricks"]),
        (TEAM_BOOKS.replace("1,3", "1,N"), "row 2", ["Ann", "nil", "own tricks"]),
        (BY_TEAM.replace("They tricks", "They"), "row 1", ["no column", "They tricks"]),
        (TEAM_BOOKS.replace("Di bid", "Di"), "row 1", ["3 players", "partnership", "4"]),
        (BOTH + HAND + "6,8,5,5", "row 2, column 'Us books'", ["players", "7", "not 8"]),
        (
            TEAMS[:-1] + ",We bonus\n1,6,8,,7,5,,3O",
            "row 2, column 'We bonus'",
            ["3O", "whole number"],
        ),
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
