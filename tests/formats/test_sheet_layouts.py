"""Score sheets in the layouts that people keep, and what makes a row a hand."""

import io
import tracemalloc

import pytest
from helpers.errors import assert_states, raises

import spadeslib as sp
from spadeslib.formats import sheet_seating

PLAYERS = "Ann bid,Ann tricks,Bo bid,Bo tricks,Cy bid,Cy tricks,Di bid,Di tricks"
TEAMS = "Us bid,Us tricks,Them bid,Them tricks"
FIRST, SECOND = "3,2,4,4,3,3,2,4", "4,1,3,5,2,3,3,4"  # -60 to 62, and then -120 to 125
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
        (
            "round,team1_bid,team2_bid,team1_actual,team2_actual,team1_total,team2_total,"
            "team1_bags_total,team2_bags_total\n1,5,6,7,6,52,60,2,0\n2,7,4,6,7,-18,103,2,3",
            (2, -18, 103),
            4,
        ),
        (f"{TEAMS},Us bags total,Them bags total\n5,7,6,6,2,0", (1, 52, 60), 0),
        (f"{PLAYERS},Boston total,Dallas total\n{FIRST},-60,62", (1, -60, 62), 2),
        (
            ",Bids,,,,Tricks,,,,Score,\nHand,Ann,Bob,Cat,Dan,Ann,Bob,Cat,Dan,Ann/Cat,Bob/Dan\n"
            "1,3,4,2,3,4,4,2,3,51,70\n2,4,nil,3,5,4,0,4,5,122,220",
            (2, 122, 220),
            4,
        ),
        (
            "Round,We bid,We taken,They bid,They taken\n1,5,6,7,7\n2,7,8,5,5\n3,6,,5,\n,,,,\n"
            "Winner:,We,,,",
            (2, 122, 120),
            0,
        ),
        (f"{TEAMS}\n6,7,5,6\nWinner:,Us", (1, 61, 51), 0),
        (f"Hand,{TEAMS},Us total,Them total\n1,6,7,5,6,61,51\n2,4,0,,0,0,0", (1, 61, 51), 2),
        (f"Hand,{TEAMS}\n1,Nil+4,0+5,6,8", (1, 141, 62), 0),
        (f"{PLAYERS},{TEAMS}\nnil,0,,,4,5,,,,,6,8", (1, 141, 62), 0),
        (
            "Ann bid,Cy bid,Team bid,Team tricks,Bo bid,Di bid,Team bid,Team tricks\n"
            "4,3,7,8,2,3,5,5",
            (1, 71, 50),
            0,
        ),
        (
            PLAYERS.replace(",Cy bid", ",Team bid,Cy bid") + ",Team bid\n4,5,3,3,7,2,1,3,4,5",
            (1, 71, 50),
            0,
        ),
        (f"{PLAYERS},Total bid,Total tricks\n{FIRST},12,13", (1, -60, 62), 0),
        ("We bid,Won,Score,They bid,Won,Score\n6,7,61,5,6,51", (1, 61, 51), 2),
        (f"Round,Hand,{TEAMS}\n1,Hand 1,6,7,5,6\n1,2nd,6,7,5,6", (2, 122, 102), 0),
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


def test_a_score_that_is_no_number_is_refused_like_a_total(check):
    with raises(sp.FormatError, "row 3, column 'We Score'", "'18-'", "whole number"):
        check(SCORES + SCORED.replace("-18", "18-"))


def test_one_slip_is_blamed_on_its_own_row(check):
    header = f"{PLAYERS},Ann penalty,Us total,Them total\n"
    (problem,) = check(f"{header}{FIRST},5,-65,62\n{SECOND},,-125,126").problems
    assert_states(problem, "row 3, column 'Them total'", "125", "not 126")


def test_a_running_total_is_not_taken_for_a_hands_points(check):
    text = f"{TEAMS},Us running total,Them running total\n6,7,5,6,61,51\n6,7,5,6,61,51"
    assert_states(*check(text).problems, "row 3", "122", "not 61")


def test_a_slip_that_is_carried_forward_is_one_fault(check):
    rows = "".join(f"6,7,5,6,{61 * n},{51 * n + 10 * (n > 1)}\n" for n in range(1, 5))
    (problem,) = check(f"{TEAMS},Us total,Them total\n{rows}").problems
    assert_states(problem, "row 3, column 'Them total'", "102", "not 112")


def test_00_is_double_nil(check):
    assert points(check(f"{PLAYERS}\n00,0,3,4,5,6,3,3")) == (1, 251, 61)
    (problem,) = check(f"{PLAYERS},Us total,Them total\n00,0,3,4,5,6,3,3,151,61").problems
    assert_states(problem, "251", "not 151")
    with raises(sp.FormatError, "row 2, column 'Ann bid'", "'00'", "write nil or double nil"):
        check(f"{PLAYERS}\n00,0,03,4,05,6,03,3")


def test_00_is_refused_where_there_is_no_double_nil(check):
    with raises(sp.FormatError, "Ann", "double nil"):
        check(f"{PLAYERS}\n00,0,3,4,5,6,3,3", "short")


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
def test_a_word_among_the_hands_numbers_is_refused_unless_the_totals_show_a_hand(check, heading):
    with raises(sp.FormatError, "row 3", "'Typical'", "number it"):
        check(f"{heading},{TEAMS}\n1,6,7,5,6\nTypical,5,6,6,7")
    text = f"{heading},{TEAMS},Us total,Them total\n1,6,7,5,6,61,51\nLast,5,6,6,7,112,112"
    assert points(check(text)) == (2, 112, 112)


def test_a_row_that_may_be_a_hand_or_an_average_is_refused(check):
    with raises(sp.FormatError, "row 3, column 'Notes'", "'average'", "number it"):
        check(f"Notes,{TEAMS}\ngood,6,7,5,6\naverage,5,6,6,7")


@pytest.mark.parametrize(
    ("rows", "place", "missing"),
    [
        ("1,6,7,5,6\n3,6,7,5,6", "row 3", "no hand 2"),
        ("1,6,7,5,6\n2\n3,6,7,5,6", "row 4", "no hand 2"),
        ("Hand 1,6,7,5,6\nHand 3,6,7,5,6", "row 3", "no hand 2"),
        ("2,6,7,5,6,61,51", "row 2", "no hand 1"),
        ("1,6,7,5,6,61,51\n3,6,7,5,6,61,51", "row 3", "no hand 2"),
        ("1,6,7,5,6,61,51\n3,6,7,5,6,183,153", "row 3", "no hand 2"),
    ],
)
def test_a_gap_in_the_hands_numbers_is_refused(check, rows, place, missing):
    with raises(sp.FormatError, f"{place}, column 'Hand'", missing):
        check(f"Hand,{TEAMS},Us total,Them total\n{rows}")


def test_only_the_last_hand_may_be_bid_and_not_played(check):
    found = check(f"Hand,{TEAMS}\n1,6,7,5,6\n2,4,,5")
    assert found.notes == ("row 3: the hand is bid, and not yet played",)
    with raises(sp.FormatError, "row 3, column 'Us tricks'", "empty"):
        check(f"Hand,{TEAMS}\n1,6,7,5,6\n2,4,,5\n3,4,,5")
    assert not check(f"Hand,{TEAMS},Us total,Them total\n1,6,7,5,6,61,51\n2,4,,5,,101,104").ok


@pytest.mark.parametrize("empty", ["\n", ",,,,,,,\r\n"])
def test_empty_rows_take_no_memory(empty):
    data = f"{PLAYERS}\n{FIRST}\n{empty * 30_000}{SECOND}".encode()
    sp.load_sheet(io.StringIO(PLAYERS), "standard")  # This imports the reader.
    tracemalloc.start()
    try:
        sheet = sp.load_sheet(io.BytesIO(data), "standard")
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data) + 300_000
    finally:
        tracemalloc.stop()
    assert len(sheet.rows) == 2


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
        ("4+nil,5,7,8", ["row 2", "'Us'", "nil", "nil+4 and 0+5"]),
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
def test_utf_16_without_a_mark_must_begin_with_a_latin_letter(encoding):
    sheet = f" league\n{PLAYERS}\n{FIRST}"
    read = sp.load_sheet(io.BytesIO(f"A{sheet}".encode(encoding)), "standard")
    assert read.standings[1].points == 62
    with raises(sp.FormatError, "UTF-16", "byte-order mark", "UTF-8"):
        sp.load_sheet(io.BytesIO(f"♠{sheet}".encode(encoding)), "standard")


def test_the_work_on_a_wide_header_grows_with_its_width(check, monkeypatch):
    compared, names_in = [], sheet_seating.names_in
    monkeypatch.setattr(
        sheet_seating,
        "names_in",
        lambda label, names: compared.extend(names) or names_in(label, names),
    )
    header = ",".join(f"p{n} {'bid' if n % 2 else 'tricks'}" for n in range(600))
    with raises(sp.FormatError, "no column"):
        check(header)
    assert len(compared) <= 600
