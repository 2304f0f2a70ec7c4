"""Score sheets from spreadsheets."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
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


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "scores.csv"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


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
    problem = (
        "row 3, column 'Them total': the total is 125, not 122: "
        "the hand scores contract +60, bags +3 = +63, on top of 62"
    )
    check = sp.check_sheet(path, "standard")
    assert (check.ok, check.problems, check.sheet.standings) == (False, (problem,), STANDINGS)
    assert json.loads(json.dumps(check.to_dict()))["problems"] == [problem]
    with pytest.raises(sp.FormatError) as caught:
        sp.load_sheet(path, "standard")
    assert str(caught.value) == f"{path}, {problem}"


def test_rows_after_the_end_are_reported(saved):
    with pytest.raises(sp.FormatError, match="row 3: the game ended in row 2, yet it has 2 more"):
        sp.load_sheet(saved(CLEAN), sp.Rules(target=60))


def test_columns_that_are_not_read_are_named(saved):
    check = sp.check_sheet(saved(CLEAN.replace(" total", " totl")), "standard")
    assert (check.totals_checked, check.ignored_columns) == (0, ("Us totl", "Them totl"))
    assert str(check).endswith("no totals to check.\n\nNot read: 'Us totl' and 'Them totl'.")


def test_three_players(saved):
    text = "A bid,A won,B bid,B won,C bid,C won,A total,B total,C total\n6,7,5,4,6,6,61,-50,60"
    assert [s.points for s in sp.load_sheet(saved(text), "cutthroat").standings] == [61, -50, 60]


def test_names_stay_text(saved):
    check = sp.check_sheet(saved(CLEAN.replace("East", "<b>\x1b[31m")), "standard")
    assert "<b>\\x1b[31m & West bid" in str(check)
    assert "&lt;b&gt;" in check._repr_html_()
    assert "<b>" not in check._repr_html_()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("nil", "nul"), "row 4, column 'Zoé bid': the cell holds 'nul', and needs a"),
        (CLEAN.replace("2,4,1", "2,4,1.5"), "row 3, column 'Zoé tricks': the cell holds '1.5'"),
        (CLEAN + "4,3,,3,,3,,3", "row 5, column 'Zoé tricks': the cell is empty"),
        (
            CLEAN.replace("2,4,1", "2,4,2"),
            "row 3: the tricks won must be 0 or more each and add up",
        ),
        (CLEAN.replace("2,4,1", "2,14,1"), "row 3: 'Zoé' cannot bid 14"),
        (CLEAN.replace("\n3,", "\n1,"), "row 4, column 'hand': hand 1 follows hand 2"),
        (CLEAN.replace("62", "#REF!"), "row 2, column 'Them total': the cell holds '#REF!'"),
        (CLEAN.replace("West bid", "West bdi"), "row 1: there is no column 'West bid'"),
        (CLEAN.replace("West", "East"), "row 1: 'East' has two bid columns"),
        (CLEAN.replace("West ", "West"), "the sheet has 3 players, but partnership is for 4"),
        (CLEAN.replace("Us total", "Us"), "needs 2 totals or none, not 'Them total'"),
        (CLEAN.replace(",62", ',62,"note'), "row 2: a quote is not closed"),
        (CLEAN + "," * 20_000, "row 5: a row may have at most 20,000 cells"),
        (CLEAN + "x" * 200_000, "row 5: this is not CSV"),
        ("", "there is no header in the first 100 rows"),
        (b"PK\x03\x04", "this is a workbook"),
        (b"\x81\x8d", "byte 1: this is not text"),
        ("\n" * 10_000_001, "at most 10,000,000 bytes"),
    ],
    ids=range(18),
)
def test_what_cannot_be_scored_names_the_cause_and_the_place(saved, content, message):
    with pytest.raises(sp.FormatError, match=re.escape(message)):
        sp.load_sheet(saved(content), "standard")


@settings(max_examples=300)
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
    assert problem.startswith("row 3, column 'Us total': the total is 120, not 60")
