"""Score sheets from spreadsheets."""

import csv
import io
import json
import re
from contextlib import suppress

import pytest
from helpers.errors import assert_states, raises
from helpers.examples import examples
from hypothesis import example, given
from hypothesis import strategies as st

import spadeslib as sp

HEADER = (
    "hand,Zoé bid,Zoé tricks,East bid,East tricks,South bid,South tricks,West bid,West tricks,"
    "Us total,Them total\n"
)
CLEAN = (
    HEADER + "1,3,2,4,4,3,3,2,4,-60,62\n2,4,1,3,5,2,3,3,4,-120,125\n3,nil,0,3,3,5,6,4,4,31,195\n"
)
STANDINGS = (sp.Standing(31, 1), sp.Standing(195, 5))
OPEN_QUOTE = ["quote", "not closed"]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "scores.csv"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def assert_refused(path, where, facts, rules="standard"):
    with raises(sp.FormatError, *facts, where=f"{path}, {where}" if where else str(path)):
        sp.load_sheet(path, rules)


def test_a_sheet_is_scored_and_its_negative_totals_are_checked(saved):
    sheet = sp.load_sheet(saved(CLEAN), sp.Rules())
    assert sheet.standings == STANDINGS
    assert [row.sides[0].standing.points for row in sheet.rows] == [-60, -120, 31]


SAVED_AS = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": re.sub(r"(\d)\b", r"\1,0", CLEAN.replace(",", ";")),
    "a title": 'sep=,\n"Thursday; bids, tricks"\n\n' + CLEAN,
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,\n\n"),
    "capitals": CLEAN.replace("bid", "BID").replace("nil", "Nil").replace("é tricks", "É TRICKS"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0 "),
    "3.0": re.sub(r"(\d)\b", r"\1.0", CLEAN),
    "a Unicode minus": CLEAN.replace("-", "−"),
    "accountants' negatives": re.sub(r"-(\d+)", r"(\1)", CLEAN),
    "decomposed accents": CLEAN.replace("é tricks", "e\u0301 tricks"),
    "other words": CLEAN.replace("t tricks", "t books").replace("h tricks", "h's tricks won"),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "no hand column": re.sub(r"(?m)^\w+,", "", CLEAN),
    "numbered rows to come, and a footer": CLEAN + "4\n5,,,\nTotal,,,,,,,,,31,195\n",
    "each hand's total": CLEAN.replace("-120,125", "-60,63").replace("31,195", "151,70"),
    "totals named out of order": re.sub(
        r"(?m),([^,]+),([^,\n]+)$",
        r",\2,\1",
        CLEAN.replace("Us", "Zoé/South").replace("Them", "East"),
    ),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, how):
    check = sp.check_sheet(saved(SAVED_AS[how]), "standard")
    assert (check.problems, check.names) == ((), ("Zoé", "East", "South", "West"))
    assert check.totals_checked >= 6
    assert check.sheet == sp.load_sheet(saved(CLEAN), "standard")


def test_the_first_wrong_total_is_reported_with_the_right_sum(saved):
    path = saved(CLEAN.replace("125", "122").replace("195", "192"))
    place = "row 3, column 'Them total'"
    facts = ["125", "not 122", "contract +60, bags +3 = +63", "62"]
    check = sp.check_sheet(path, "standard")
    (problem,) = check.problems
    assert_states(problem, place, *facts)
    assert (check.ok, check.sheet.standings) == (False, STANDINGS)
    assert json.loads(json.dumps(check.to_dict()))["problems"] == [problem]
    with raises(sp.FormatError, *facts, where=f"{path}, {place}", only=True) as caught:
        sp.load_sheet(path, "standard")
    assert str(caught.value) == f"{path}, {problem}"


def test_rows_after_the_end_are_reported(saved):
    assert_refused(saved(CLEAN), "row 3", ["ended", "row 2", "2 more"], sp.Rules(target=60))


def test_columns_that_are_not_read_are_named(saved):
    check = sp.check_sheet(saved(CLEAN.replace(" total", " lead")), "standard")
    assert (check.totals_checked, check.ignored_columns) == (0, ("Us lead", "Them lead"))
    assert str(check).endswith("no totals to check.\n\nNot read: 'Us lead' and 'Them lead'.")


def test_three_players(saved):
    text = "A bid,A won,B bid,B won,C bid,C won,A total,B total,C total\n6,7,5,4,6,6,61,-50,60"
    assert [s.points for s in sp.load_sheet(saved(text), "cutthroat").standings] == [61, -50, 60]


def test_names_stay_text(saved):
    check = sp.check_sheet(saved(CLEAN.replace("East", "<b>\x1b[31m")), "standard")
    assert "<b>\\x1b[31m & West bid" in str(check)
    assert "&lt;b&gt;" in check._repr_html_()
    assert "<b>" not in check._repr_html_()


@pytest.mark.parametrize(
    ("content", "where", "facts"),
    [
        (CLEAN.replace("nil", "nul"), "row 4, column 'Zoé bid'", ["nul", "a bid"]),
        (CLEAN.replace("2,4,1", "2,4,1.5"), "row 3, column 'Zoé tricks'", ["1.5"]),
        (CLEAN + "4,3,,3,4,3,4,3,5", "row 5, column 'Zoé tricks'", ["empty"]),
        (CLEAN.replace("2,4,1", "2,4,2"), "row 3", ["tricks", "0 or more", "add up to 13"]),
        (CLEAN.replace("2,4,1", "2,14,1"), "row 3", ["Zoé", "bid 14"]),
        (
            "hand,A bid,A won,B bid,B won\n1,6,7,5,6\n1,6,7,5,6",
            "row 3, column 'hand'",
            ["one game", "order"],
        ),
        (CLEAN.replace("62", "#REF!"), "row 2, column 'Them total'", ["#REF!"]),
        (CLEAN.replace("West bid", "West bdi"), "row 1", ["no column", "West bid"]),
        (CLEAN.replace("West", "East"), "row 1", ["two columns", "'East bid'"]),
        (CLEAN.replace("West ", "West"), "row 1", ["3 players", "partnership", "4"]),
        (CLEAN.replace("Us total", "Us"), "row 1", ["2 totals or none", "Them total"]),
        (CLEAN.replace(",62", ',62,"note'), "row 2", OPEN_QUOTE),
        (CLEAN + "," * 20_000, "row 5", ["at most 20,000 cells"]),
        ("," * 20_000 + "\n" + CLEAN, "row 1", ["at most 20,000 cells"]),
        ("a long heading;" * 20_000, "row 1", ["at most 20,000 cells"]),
        (CLEAN.replace("Them total", 'Them total,"Notes'), "row 1", OPEN_QUOTE),
        (re.sub("(?m)^2,.*", r'"\g<0>"', CLEAN), "row 3", OPEN_QUOTE),
        (CLEAN.replace("total\n", 'total,"\n"'), "row 1", OPEN_QUOTE),
        (b"\xef\xbb\xbfab\xff", "byte 6", ["not text"]),
        (CLEAN + "x" * 200_000, "row 5", ["not CSV"]),
        ("", "", ["no header", "100 rows"]),
        (b"PK\x03\x04", "", ["workbook"]),
        (b"\x81\x8d", "byte 1", ["not text"]),
        ("\n" * 10_000_001, "", ["at most 10,000,000 bytes"]),
    ],
    ids=range(24),
)
def test_what_cannot_be_scored_names_the_cause_and_the_place(saved, content, where, facts):
    assert_refused(saved(content), where, facts)


@examples(300)
@given(
    at=st.integers(0, len(CLEAN)),
    cut=st.integers(0, 30),
    junk=st.binary(max_size=8) | st.text('",;\n0-9(').map(str.encode),
)
def test_any_file_gives_a_sheet_or_a_spades_error(saved, at, cut, junk):
    path = saved(CLEAN.encode()[:at] + junk + CLEAN.encode()[at + cut :])
    with suppress(sp.SpadesError):
        assert isinstance(sp.load_sheet(path, "standard"), sp.ScoreSheet)


def test_a_total_that_was_not_carried_is_the_one_blamed(saved):
    text = HEADER + "1,3,3,3,4,3,3,3,3,60,61\n2,3,3,3,4,3,3,3,3,60,122\n"
    (problem,) = sp.check_sheet(saved(text), "standard").problems
    assert_states(problem, "row 3, column 'Us total'", "120", "not 60")


PLAYERS = "Ann bid,Ann books,Bo bid,Bo books,Cy bid,Cy books,Di bid,Di books"
HANDS = ["3,2,4,4,3,3,2,4", "4,1,3,5,2,3,3,4", "nil,0,3,3,5,6,4,4", "3,4,2,2,4,4,3,3"]


def with_notes(*notes):
    rows = (f"{n + 1},{HANDS[n]},{note}\n" for n, note in enumerate(notes))
    return f"Hand,{PLAYERS},Notes\n" + "".join(rows)


def points(sheet):
    return len(sheet.rows), *(standing.points for standing in sheet.standings)


@pytest.mark.parametrize("notes", [("set", '"', '"', ""), ("", '"oops', "")])
def test_ditto_marks_and_an_open_quote_are_refused(saved, notes):
    assert_refused(saved(with_notes(*notes)), "row 3", OPEN_QUOTE)


@pytest.mark.parametrize(
    "note", ['"Ann, Bo, Cy, Di\nbrought chips, dip, tea, pie\nthanks"', '"1,2,3,4,5,6,7,8,9"']
)
def test_a_long_note_is_only_a_note(saved, note):
    assert points(sp.load_sheet(saved(with_notes(note, "")), "standard")) == (2, -120, 125)


def test_a_hand_broken_over_lines_inside_a_quote_is_not_lost(saved):
    text = with_notes('"', '"').replace("3,5,", "3,5,\n")
    assert_refused(saved(text), "row 2", OPEN_QUOTE)


def test_a_note_of_two_lines_may_stand_before_columns_of_figures(saved):
    text = with_notes('"a\nb",1,2,3,4,5,6,7,8', "").replace("Notes", "Notes,a,b,c,d,e,f,g,h")
    assert points(sp.load_sheet(saved(text), "standard")) == (2, -120, 125)


LETTERS = st.text(st.characters(exclude_characters="\0", codec="utf-8"), max_size=2)
NOTE = st.lists(st.sampled_from(['"', '""', "\n", "\r", " ", "7", "Total?"]) | LETTERS)


@examples(300)
@given(
    places=st.sets(st.integers(0, 8), min_size=1, max_size=2),
    notes=st.lists(NOTE.map("".join) | st.just('"'), min_size=10, max_size=10),
    delimiter=st.sampled_from(",;\t|"),
    is_escaped=st.booleans(),
)
# The quotes join the start of one hand to that of the next, and the two make 13 tricks.
@example(places={0, 6}, notes=['"', "", "", '"', *[""] * 6], delimiter=",", is_escaped=False)
def test_whatever_an_unread_column_holds_no_hand_is_lost(
    saved, places, notes, delimiter, is_escaped
):
    rows, notes = [line.split(",") for line in (PLAYERS, *HANDS)], notes[:]
    for row in rows:
        for place in sorted(places, reverse=True):
            note = notes.pop() + ("?" if row is rows[0] else "")  # So that it is not read.
            # Unescaped, a delimiter would begin another column.
            row.insert(place, note if is_escaped or place == 8 else note.replace(delimiter, ""))
    if is_escaped:
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter).writerows(rows)
        text = file.getvalue()
    else:
        text = "\n".join(map(delimiter.join, rows))
    with suppress(*() if is_escaped else [sp.FormatError]):
        assert points(sp.load_sheet(saved("Thursday\n" + text), "standard")) == (4, 102, 245)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (with_notes("", "") + "Total,7,3,7,9,5,6,5,8", (2, -120, 125)),
        (with_notes("", "") + ",,3,,9,,6,,8", (2, -120, 125)),
        (with_notes("") + f"Sum:,{HANDS[0]}", (1, -60, 62)),
        (with_notes("") + f"2,{HANDS[0]},Total", (2, -120, 124)),
        (CLEAN + "Totals,7,3,10,12,10,12,9,12,31,195", (3, 31, 195)),
    ],
    ids=range(5),
)
def test_a_row_of_sums_is_no_hand(saved, text, expected):
    assert points(sp.load_sheet(saved(text), "standard")) == expected


def test_a_row_of_sums_after_the_end_is_no_problem(saved):
    text = with_notes("", "") + "Total,7,3,7,9,5,6,5,8"
    assert sp.load_sheet(saved(text), sp.Rules(target=100)).is_over


def test_a_row_that_may_be_a_hand_or_its_sums_is_refused(saved):
    path = saved(f"Dealer,{PLAYERS}\n,{HANDS[0]}\nTotal,{HANDS[0]}")
    assert_refused(path, "row 3, column 'Dealer'", ["'Total'", "may be no hand"])


@pytest.mark.parametrize(
    ("totals", "stated", "names"),
    [
        ("Ann & Bo total,Cy & Di total", "71,50", "Ann Cy Bo Di"),
        ("Di/Cy total,Bo/Ann total", "50,71", "Ann Cy Bo Di"),
        ("Ann & Bo total,Them total", "71,50", "Ann Cy Bo Di"),
        ("Ann & Di total,Bo & Cy total", "70,51", "Ann Bo Di Cy"),
        ("Ann & Cy total,Bo & Di total", "60,61", "Ann Bo Cy Di"),
    ],
)
def test_the_totals_headings_say_who_the_partners_are(saved, totals, stated, names):
    check = sp.check_sheet(saved(f"{PLAYERS},{totals}\n4,4,3,4,2,2,3,3,{stated}"), "standard")
    assert (check.problems, check.totals_checked, list(check.names)) == ((), 2, names.split())


def test_a_name_within_another_makes_no_partnership(saved):
    text = f"{PLAYERS},Ann total,Ann B total\n{HANDS[0]},-60,62".replace("Bo", "Ann B")
    assert points(sp.load_sheet(saved(text), "standard")) == (1, -60, 62)


def test_a_gap_in_the_numbers_is_no_fault_if_the_running_totals_show_none(saved):
    for text in (CLEAN.replace("\n3,", "\n5,"), CLEAN.replace("\n2,", "\n,")):
        assert sp.load_sheet(saved(text), "standard").standings == STANDINGS


def test_zero_and_blind_numbers_are_read(saved):
    rules = sp.PRESETS["tournament"].replace(blind_bid_min=6, blind_bid_deficit=0)
    text = HEADER + "1,0,2,4,4,Blind 6,4,Zero,3,120,40\n"
    bids = sp.load_sheet(saved(text), rules).rows[0].bids
    assert bids == (sp.ZERO, sp.Bid(4), sp.Bid(6, blind=True), sp.ZERO)


def test_a_sheet_for_two_players(saved):
    text = "Ann bid,Ann tricks,Bo bid,Bo tricks,Bo total,Ann total\n6,7,7,6,-70,61\n"
    check = sp.check_sheet(saved(text), "two_handed")
    assert (check.ok, check.names, check.totals_checked) == (True, ("Ann", "Bo"), 2)
    assert check.sheet.standings == (sp.Standing(61, 1), sp.Standing(-70))


@pytest.mark.parametrize("first", ["1,,0,,4,,5,,4,50,80\n", "1,0,0,4,4,5,5,4,4,50,80\n"])
def test_a_first_hand_that_bids_itself_has_no_bids_or_its_tricks(saved, first):
    text = HEADER + first + "2,3,3,3,3,3,3,3,4,110,141\n"
    sheet = sp.load_sheet(saved(text), sp.Rules(first_hand="bids_itself"))
    assert sheet.standings == (sp.Standing(110), sp.Standing(141, 1))


@pytest.mark.parametrize(
    ("first_hand", "rows", "where", "facts"),
    [
        ("bids_itself", "1,3,0,3,4,3,5,3,4", "row 2", ["first hand", "bids itself", "empty"]),
        ("bids_itself", "1,,0,,4,,5,,4\n2,,0,,4,,5,,4", "row 3, column 'Zoé bid'", ["empty"]),
        ("bid", "1,,0,,4,,5,,4", "row 2, column 'Zoé bid'", ["empty"]),
    ],
)
def test_only_a_hand_that_bids_itself_goes_without_bids(saved, first_hand, rows, where, facts):
    assert_refused(saved(HEADER + rows), where, facts, sp.Rules(first_hand=first_hand))
