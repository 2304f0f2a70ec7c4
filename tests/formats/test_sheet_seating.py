"""Who partners whom in a score sheet."""

import pytest
from helpers.errors import assert_states, raises

import spadeslib as sp

HAND = "4,5,3,3,2,1,4,4"
FIRST_TWO, IN_ORDER = [71, -60], [60, 70]  # If the first two are partners, and if not.
TOTALS = ",Us total,Them total"


def header(names="Ann,Cat,Bob,Dan"):
    return ",".join(f"{name} bid,{name} tricks" for name in names.split(","))


def points(found):
    assert found.ok, found.problems
    return [standing.points for standing in found.sheet.standings]


@pytest.mark.parametrize(
    "names",
    [
        "Ann (Red),Cat (Red),Bob (Blue),Dan (Blue)",
        "T1 Ann,T1 Cat,T2 Bob,T2 Dan",
        "T1 P1,T1 P2,T2 P1,T2 P2",
        "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2",
        "us_1,us_2,them_1,them_2",
        "North,South,East,West",
        "Ann (E),Cat (W),Bob (N),Dan (S)",
    ],
)
def test_the_names_say_who_plays_with_whom(check, names):
    found = check(f"{header(names)}\n{HAND}")
    assert (points(found), found.names[2]) == (FIRST_TWO, names.split(",")[1])


@pytest.mark.parametrize(
    "title",
    [
        "Ann & Cat vs Bob & Dan",
        "Friday: Dan and Bob v. Cat and Ann",
        "Ann, Cat against Bob, Dan",
        "Teams:,Ann/Cat,Bob/Dan",
        "Team A: Ann, Cat\nTeam B: Bob, Dan",
        "Us,,,,Them",
        '"Red (Ann, Cat) - Blue (Bob, Dan)"',
        '"Teams: Ann, Cat / Bob, Dan"',
        "Team 1,Team 2\nAnn,Bob\nCat,Dan",
        "Team 1,Ann\n,Cat\nTeam 2,Bob\n,Dan",
        "Red,,Red,,Blue,,Blue",
    ],
)
def test_the_title_says_who_plays_with_whom(check, title):
    assert points(check(f"{title}\n{header()}\n{HAND}")) == FIRST_TWO


def test_so_do_a_footer_and_each_pairs_own_columns(check):
    assert points(check(f"{header()}\n{HAND}\nAnn & Cat beat Bob & Dan")) == FIRST_TWO
    both = f"{header('Ann,Cat')},Team Score,Bags,{header('Bob,Dan')},Team Score,Bags"
    assert points(check(f"{both}\n4,5,3,3,71,1,2,1,4,4,-60,0")) == FIRST_TWO


@pytest.mark.parametrize(
    "text",
    [
        header(),
        header("Player 1,Player 2,Player 3,Player 4"),
        header("Ann Lee,Cat,Bob Lee,Dan"),
        f"Ann's league,week 2\n{header()}",
        f"Players: Ann, Cat, Bob, Dan\n{header()}",
        f'"Ann, Cat, Bob and Dan"\n{header()}',
    ],
)
def test_with_no_sign_the_players_are_in_seating_order(check, text):
    assert points(check(f"{text}\n{HAND}")) == IN_ORDER


@pytest.mark.parametrize(
    "text",
    [
        header("Ann Lee,Cat Lee,Bob,Dan"),
        header("A1,A2,B1,B2"),
        f"At Ann and Cat's\n{header()}",
        f"Us,,,,Them\n{header('N,E,S,W')}",
    ],
)
def test_a_doubtful_sign_is_refused_unless_the_totals_settle_it(check, text):
    with raises(sp.FormatError, "seating", "title"):
        check(f"{text}\n{HAND}")
    for totals in FIRST_TWO, IN_ORDER:
        assert points(check(f"{text}{TOTALS}\n{HAND},{totals[0]},{totals[1]}")) == totals


def test_the_title_that_a_refusal_asks_for_lifts_it(check):
    text = f"{header('A1,A2,B1,B2')}\n{HAND}"
    assert points(check(f"A1 & A2 vs B1 & B2\n{text}")) == FIRST_TWO
    assert points(check(f"A1 & B1 vs A2 & B2\n{text}")) == IN_ORDER


@pytest.mark.parametrize(
    "text", [f"{header()},Ann & Cat total,Bob & Dan total", header("N,S,E,W") + TOTALS]
)
def test_totals_that_fit_only_the_written_order_confirm_it(check, text):
    assert points(check(f"{text}\n{HAND},60,70")) == IN_ORDER


def test_with_no_sign_it_takes_two_hands_totals_to_confirm_another_seating(check):
    text = f"{header()}{TOTALS}\n{HAND},71,-60"
    with raises(sp.FormatError, "seating", "title"):
        check(text)
    assert points(check(f"{text}\n{HAND},142,-120")) == [142, -120]


def test_a_slip_among_totals_that_fit_another_seating_blames_no_right_total(check):
    text = f"{header()}{TOTALS}\n{HAND},71,-60\n{HAND},142,-120\n{HAND},214,-180"
    with raises(sp.FormatError, "seating", "title"):
        check(text)
    assert_states(*check(f"Ann & Cat vs Bob & Dan\n{text}").problems, "row 5", "213", "not 214")


@pytest.mark.parametrize(
    "text",
    [
        f"{header()},Ann & Cat,Bob & Dan\n{HAND},71,-60",
        f"{header()},Total Ann/Cat,Total Bob/Dan\n{HAND},71,-60",
        f"{header()},Ann & Cat bags,Bob & Dan bags\n{HAND},1,0",
        f"{header()},Notes\n{HAND},Ann & Cat vs Bob & Dan",
        f"Ann & Cat vs Bob & Dan\n{header('Ann L,Cat M,Bob N,Dan O')}\n{HAND}",
    ],
)
def test_any_heading_or_first_note_may_pair_the_players(check, text):
    assert points(check(text)) == FIRST_TWO


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (header("Ann (Red),Cat (Red),Bob (Blue),Dan (Blue)") + ",Blue penalty", "5"),
        (f"Us: Bob & Dan,Them: Ann & Cat\n{header()},Us penalty", "5"),
        (header("North,South,East,West") + ",EW penalty,EW total,NS total", "5,-65,71"),
    ],
)
def test_a_side_is_known_by_what_the_file_calls_it(check, text, cells):
    assert points(check(f"{text}\n{HAND},{cells}")) == [71, -65]


def test_each_pair_may_be_followed_by_its_named_teams_sums(check):
    pairs = (("Al", "Bev", "Red Team"), ("Cal", "Di", "Blue Team"))
    names = [f"{name} {kind}" for pair in pairs for kind in ("Bid", "Tricks") for name in pair]
    assert points(check(f"{','.join(names)}\n2,4,6,3,5,8,2,3,5,1,4,5")) == [62, 50]
