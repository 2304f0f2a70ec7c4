"""Titles, footers, notes and columns that are not read: which may be passed over, and which not."""

import pytest
from helpers.errors import assert_states, raises

import spadeslib as sp

TEAMS, HAND = "Us bid,Us tricks,Them bid,Them tricks", "6,7,5,6"
TOTALLED = f"Hand,{TEAMS},Us total,Them total\n1,{HAND},61,51\n2,{HAND},122,102"


@pytest.mark.parametrize(
    ("text", "place", "fact"),
    [
        (f"{TEAMS},Notes\n{HAND},Them 50 point penalty for a renege on nil", "row 2", "whose"),
        (f"{TEAMS},Notes\n{HAND},Them -50 for table talk", "row 2", "whose"),
        (f"{TEAMS},Notes\n{HAND},Them docked 50 points", "row 2", "whose"),
        (f"{TEAMS},Us misc\n{HAND},-50", "row 2", "whose"),
        (f"Them: 50 point penalty for being late\n{TEAMS}\n{HAND}", "row 1", "whose"),
        (f"\nHandicap,Us,0,Them,50\n{TEAMS}\n{HAND}", "row 2", "whose"),
        (f"{TOTALLED}\nPenalty,,,,,-50", "row 4", "whose"),
        (f"{TEAMS},Us nil,Them nil\nnil+4,0+7,5,6,100,100", "row 2", "'Them nil'"),
        (f"{TEAMS},Double nil?\nnil+4,0+7,5,6,yes", "row 2", "'double nil'"),
        (f"Dealer,{TEAMS}\nAnn,{HAND}\nBo,6,7,,\nCy,{HAND}", "row 3", "empty"),
        (f"Game,{TEAMS}\n1,{HAND}\n1,{HAND}\n2,{HAND}", "row 3", "one game"),
        (f"{TEAMS}\n{HAND}\nGame 2\n{TEAMS}\n{HAND}", "row 3", "one game"),
        (f"Rd,{TEAMS}\n1,{HAND}\n3,{HAND}", "row 3", "no hand 2"),
    ],
)
def test_what_may_change_the_score_is_refused(check, text, place, fact):
    with raises(sp.FormatError, place, fact):
        check(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{TOTALLED}\nHouse rules: renege = 3 books",
        f"{TOTALLED}\nAwards at 9pm",
        f"{TOTALLED}\nGames won,,,,,1,0\nNeeded to win,,,,,378,398",
        f"We play a 50 point penalty\n{TOTALLED}",
        TOTALLED.replace("Us total,Them total", "Total Us,Total Them"),
        TOTALLED.replace("Us total,Them total", "Us,Them"),
        TOTALLED.replace(TEAMS, "Bid (Us),Tricks (Us),Bid (Them),Tricks (Them)"),
        TOTALLED.replace(" bid", " Contract"),
        TOTALLED.replace(" bid", " Call").replace("tricks", "Trks"),
        TOTALLED.replace("Us total,Them total", "NS Cum.,EW Cum."),
        TOTALLED.replace(TEAMS, "Bid,Taken,Bid,Taken"),
        f"{TEAMS},Us +/-,Them +/-\n{HAND},+61,+51\n{HAND},+61,+51",
    ],
)
def test_what_cannot_is_passed_over_and_the_totals_are_checked(check, text):
    found = check(text)
    assert (found.ok, found.totals_checked) == (True, 4)
    assert [standing.points for standing in found.sheet.standings] == [122, 102]


def test_a_final_score_is_checked(check):
    assert_states(*check(f"{TOTALLED}\nFinal score,,,,,132,102").problems, "122", "not 132")


def test_a_last_hand_that_is_only_bid_is_noted_beside_its_dealer(check):
    assert_states(*check(f"Dealer,{TEAMS}\nAnn,{HAND}\nBo,6,,5,").notes, "not yet played")
