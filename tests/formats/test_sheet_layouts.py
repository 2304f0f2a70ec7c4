"""Score sheets in the layouts that people keep, and how the reader chooses among readings."""

import io

import pytest
from helpers.errors import assert_states, raises

import spadeslib as sp
from spadeslib.formats import sheet_columns

PLAYERS = "Ann bid,Ann tricks,Bo bid,Bo tricks,Cy bid,Cy tricks,Di bid,Di tricks"
TEAMS = "Us bid,Us tricks,Them bid,Them tricks"
FIRST, SECOND = "3,2,4,4,3,3,2,4", "4,1,3,5,2,3,3,4"  # -60 to 62, and then -120 to 125
ADJACENT = "4,5,3,3,2,1,3,4"  # 71 to 50 if the first two are partners
COMPASS = ",".join(f"{name} bid,{name} tricks" for name in ("North", "South", "East", "West"))
SCORES = "We Bid,We Tricks,We Bags,We Score,They Bid,They Tricks,They Bags,They Score\n"
SCORED = "5,7,2,52,6,6,0,60\n7,6,2,-18,4,7,3,103\n"


def points(found):
    return len(found.sheet.rows), *(standing.points for standing in found.sheet.standings)


@pytest.mark.parametrize(
    ("text", "expected", "totals"),
    [
        ("Hand,Us Bid,Us Got,Them Bid,Them Got\n1,5,7,6,6\n2,7,6,4,7", (2, -18, 103), 0),
        ("Us Bid,Us Made,Them Bid,Them Books Made\n5,7,6,6\n7,6,4,7", (2, -18, 103), 0),
        (f"{TEAMS},Us made,Them made\n5,7,6,6,yes,yes", (1, 52, 60), 0),
        (f"{TEAMS}\n3+3,4+3,2+3,3+3\n4 + nil,5+0,3+4,4+4", (2, 202, 122), 0),
        (f"{TEAMS}\n3+3,7,2+3,6", (1, 61, 51), 0),
        (f"We,,,,They,,,\n{'Bid,Tricks,Bags,Score,' * 2}\n{SCORED}", (2, -18, 103), 4),
        ("Hand,We,,They\n,Bid,Tricks won,Bid,Tricks won\n1,5,7,6,6", (1, 52, 60), 0),
        (f",Ann,,Bo,,Cy,,Di\nHand{',Bid,Took' * 4}\n1,{FIRST}", (1, -60, 62), 0),
        (SCORES + SCORED, (2, -18, 103), 4),
        (SCORES.replace("Score", "Total Score") + SCORED, (2, -18, 103), 4),
        (
            SCORES.replace("Bags", "Bag Points").replace("Score", "Points") + SCORED,
            (2, -18, 103),
            4,
        ),
        (
            f"{TEAMS},Us Hand Total,Us Running Total,Them Hand Total,Them Running Total\n"
            "5,7,6,6,52,52,60,60\n7,6,4,7,-70,-18,43,103",
            (2, -18, 103),
            8,
        ),
        (
            f"{TEAMS},Us points,Them points,Us total,Them total\n"
            "5,7,6,6,52,60,52,60\n7,6,4,7,-70,43,-18,103",
            (2, -18, 103),
            8,
        ),
        (f"{TEAMS},Us points,Them points,Us total,Them total\n5,7,6,6,2,1,52,60", (1, 52, 60), 2),
        (f"{TEAMS},Us score,Them score\n5,7,6,6,lost,won", (1, 52, 60), 0),
        (f"{PLAYERS},Ann score,Bo score,Cy score,Di score\n{FIRST},1,2,3,4", (1, -60, 62), 0),
        (f"{TEAMS},Us conceded,Them conceded\n5,7,6,6,N,0.0", (1, 52, 60), 0),
        (f"{TEAMS},Us penalty\n5,7,6,6,0.0", (1, 52, 60), 0),
        (f"{SCORES}{SCORED}0,0,0,0,0,0,0,0\n0.0,0.0,0,182,0.0,0.0,0,303", (2, -18, 103), 4),
        (f"{SCORES}{SCORED},,0,0,,,0,0\n,,2,-18,,,3,103", (2, -18, 103), 6),
        (f"Hand,{TEAMS}\n1,6,7,5,6\n2,4,5,7,8\nAverage,5,6,6,7", (2, 102, 122), 0),
        (f"Deal,{TEAMS}\n1,6,7,5,6\n2,4,5,7,8\nAvg.,5,6.5,6,6.5", (2, 102, 122), 0),
        (f"Dealer,{TEAMS}\nMean Joe,6,7,5,6", (1, 61, 51), 0),
        (f"Score,{TEAMS},Total\n13,6,7,5,6,13", (1, 61, 51), 0),
    ],
    ids=lambda value: value[-40:] if isinstance(value, str) else "",
)
def test_a_layout_gives_the_right_score(check, text, expected, totals):
    found = check(text)
    assert (found.problems, points(found), found.totals_checked) == ((), expected, totals)


def test_a_concession_may_be_written_as_a_number(check):
    assert check(f"{TEAMS},Us conceded\n5,7,6,6,1.0").sheet.conceded == 0


@pytest.mark.parametrize("heading", ["We Score", "We Total Score", "We Points", "We pts"])
def test_a_wrong_total_is_found_under_any_heading(check, heading):
    text = SCORES.replace("Score", heading[3:]) + SCORED.replace("-18", "122")
    (problem,) = check(text).problems
    assert_states(problem, f"row 3, column '{heading}'", "-18", "not 122")


def test_a_hands_wrong_points_are_found_beside_right_running_totals(check):
    header = f"{TEAMS},Us points,Them points,Us total,Them total\n"
    (problem,) = check(header + "5,7,6,6,52,60,52,60\n7,6,4,7,-70,44,-18,103").problems
    assert_states(problem, "row 3, column 'Them points'", "43", "not 44")


def test_a_score_that_is_no_number_is_noted(check):
    found = check(SCORES + SCORED.replace("-18", "18-"))
    assert (found.ok, found.totals_checked) == (True, 3)
    assert_states(*found.notes, "row 3, column 'We Score'", "'18-'", "not checked")


def test_the_reading_with_the_fewest_faults_is_blamed(check):
    header = f"{PLAYERS},Ann penalty,Us total,Them total\n"
    (problem,) = check(f"{header}{FIRST},5,-60,62\n{SECOND},,-120,126").problems
    assert_states(problem, "row 3, column 'Them total'", "125", "not 126")


def test_a_slip_that_is_carried_forward_is_one_fault(check):
    rows = "".join(f"6,7,5,6,{61 * n},{51 * n + 10 * (n > 1)}\n" for n in range(1, 5))
    (problem,) = check(f"{TEAMS},Us total,Them total\n{rows}").problems
    assert_states(problem, "row 3, column 'Them total'", "102", "not 112")


@pytest.mark.parametrize(
    ("rest", "expected", "meaning"),
    [
        ("\n00,0,3,4,5,6,3,3", (1, 251, 61), "double nil"),
        ("\n00,0,03,4,05,6,03,3", (1, 151, 61), "0"),
        (",Us total,Them total\n00,0,3,4,5,6,3,3,151,61", (1, 151, 61), "0"),
    ],
)
def test_00_is_double_nil_unless_the_file_shows_otherwise(check, rest, expected, meaning):
    found = check(PLAYERS + rest)
    assert (found.ok, points(found)) == (True, expected)
    assert_states(*found.notes, "row 2, column 'Ann bid'", "'00'", meaning)


def test_00_is_refused_where_there_is_no_double_nil(check):
    with raises(sp.FormatError, "Ann", "double nil"):
        check(f"{PLAYERS}\n00,0,3,4,5,6,3,3", "short")


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        (f"{COMPASS}\n{ADJACENT}", "North East South West", (1, 71, 50)),
        (
            PLAYERS.replace(",Cy bid", ",Team Score,Bags,Cy bid")
            + ",Team Score,Bags\n4,5,3,3,71,1,2,1,3,4,50,0",
            "Ann Cy Bo Di",
            (1, 71, 50),
        ),
        (f"Us,,,,Them\n{PLAYERS}\n{ADJACENT}", "Ann Cy Bo Di", (1, 71, 50)),
        (f"{PLAYERS},Ann & Bo total,Cy & Di total\n{FIRST},-60,62", "Ann Bo Cy Di", (1, -60, 62)),
        (f"{COMPASS},Us total,Them total\n{FIRST},-60,62", "North South East West", (1, -60, 62)),
    ],
    ids=range(5),
)
def test_the_header_seats_the_players_unless_the_totals_disagree(check, text, names, expected):
    found = check(text)
    assert (found.ok, list(found.names), points(found)) == (True, names.split(), expected)


def test_the_report_opens_with_how_the_file_was_read(check):
    header = f"{PLAYERS},Us penalty,Them bonus,Our running total,Their running total\n"
    found = check(f"{header}{FIRST},30,,-90,62")
    assert str(found).splitlines()[0] == found.reading == found.to_dict()["reading"]
    assert found.reading == (
        "Read as Ann & Cy against Bo & Di. Charged 'Us penalty'. "
        "Checked 'Our running total', 'Their running total'."
    )


def test_without_totals_the_report_says_that_a_bonus_was_charged(check):
    found = check(f"{PLAYERS},Bo bonus\n{FIRST},25")
    assert points(found) == (1, -60, 87)
    assert found.reading.endswith("Charged 'Bo bonus'. Checked nothing.")


@pytest.mark.parametrize("heading", ["Hand", "", "Deal"])
def test_a_row_that_is_labelled_with_a_word_is_scored_with_a_note(check, heading):
    found = check(f"{heading},{TEAMS}\n1,6,7,5,6\nTypical,5,6,6,7")
    assert points(found) == (2, 112, 112)
    assert_states(*found.notes, "row 3", "'Typical'", "scored")


def test_a_row_that_says_average_in_another_column_is_scored_with_a_note(check):
    found = check(f"Notes,{TEAMS}\ngood,6,7,5,6\naverage,5,6,6,7")
    assert points(found) == (2, 112, 112)
    assert_states(*found.notes, "row 3, column 'Notes'", "'average'", "scored")


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("League\nHand,Team,Bid,Tricks\n1,Us,6,7\n1,Them,5,6", ["'Hand,Team,Bid,Tricks'"]),
        ("Us bid;Us tricks;Them bid\n6;7;5", ["'Them tricks'", "'Us bid;Us tricks;Them bid'"]),
    ],
)
def test_a_layout_that_is_not_understood_is_shown_beside_one_that_works(check, text, facts):
    example = f"Hand,{TEAMS}"
    with raises(sp.FormatError, *facts, f"'{example}'"):
        check(text)
    assert check(f"{example}\n1,6,7,5,6").ok


@pytest.mark.parametrize(
    ("rows", "facts"),
    [
        ("4+nil,5+0,7,8", ["row 2, column 'Them bid'", "3+4"]),
        ("3+3+1,7,5,6", ["row 2, column 'Us bid'", "'3+3+1'"]),
        ("0,0,0,0\n6,7,5,6", ["row 2"]),
    ],
)
def test_a_row_that_is_not_a_whole_hand_is_refused(check, rows, facts):
    with raises(sp.FormatError, *facts):
        check(f"{TEAMS}\n{rows}")


NUMBERS = "1, 2, 3, 4, 5, 6, 7, 8"


@pytest.mark.parametrize(
    "text",
    [
        f'"Spades league, weeks {NUMBERS}"\nHand,{PLAYERS}\n1,{FIRST}\n2,{SECOND}',
        f'"Last week:\n1,{FIRST}\n2,{SECOND}"\nHand,{PLAYERS}\n1,{FIRST}\n2,{SECOND}',
        f'Hand,{PLAYERS}\n1,{FIRST}\n2,{SECOND}\n"Weeks {NUMBERS}, 9, 10"',
        f'Hand,{PLAYERS},Notes\n1,{FIRST}\n2,{SECOND},"Weeks\n{NUMBERS}, 9\n{NUMBERS}\n"',
        f'Hand,{PLAYERS},Notes\n1,{FIRST},"Thrown in:\n1,{SECOND}"\n2,{SECOND}',
        f'{PLAYERS},Us total,Them total,Notes\n{FIRST},-60,62,"Thrown in:\n{SECOND}"\n'
        f"{SECOND},-120,125",
    ],
    ids=range(6),
)
def test_a_closed_quote_hides_no_hand_if_it_has_none_or_the_file_shows_none_missing(check, text):
    assert points(check(text)) == (2, -120, 125)


@pytest.mark.parametrize("after", ["", f"\n3,{FIRST}"])
def test_a_closed_quote_that_may_hide_a_hand_is_refused(check, after):
    with raises(sp.FormatError, "row 2", "quote"):
        check(f'Hand,{PLAYERS},Notes\n1,{FIRST},"oops\n2,{SECOND},he said"{after}')


def test_a_quote_that_hides_half_of_the_header_and_every_hand_is_refused(check):
    header = PLAYERS.replace("Cy bid", '"Notes,Cy bid')
    with raises(sp.FormatError, "row 1", "quote"):
        check(f'{header}\n3,2,4,4,,3,3,2,4\n4,1,3,5,",2,3,3,4')


def test_a_quote_among_the_figures_that_joins_two_broken_hands_is_refused(check):
    header = PLAYERS.replace("Cy tricks", "Notes,Cy tricks")
    with raises(sp.FormatError, "row 2", "quote"):
        check(f'{header}\n4,1,3,5,2,"x\n,3,3,4\n3,4,2,2,4,x",4,3,3')


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("first", ["Ł", "一", "♠", "A"])
def test_utf_16_needs_no_mark_whatever_its_first_letter(first, encoding):
    sheet = f"{first} league\n{PLAYERS}\n{FIRST}".encode(encoding)
    assert sp.load_sheet(io.BytesIO(sheet), "standard").standings[1].points == 62
    rules = f"\u200b# {first}\ntarget = 250".encode(encoding)
    assert sp.loads_rules(rules) == sp.Rules(target=250)


def test_the_work_on_a_wide_header_grows_with_its_width(check, monkeypatch):
    compared, names_in = [], sheet_columns._names_in
    monkeypatch.setattr(
        sheet_columns,
        "_names_in",
        lambda label, names: compared.extend(names) or names_in(label, names),
    )
    header = ",".join(f"p{n} {'bid' if n % 2 else 'tricks'}" for n in range(600))
    with raises(sp.FormatError, "no column"):
        check(header)
    assert len(compared) <= 600
