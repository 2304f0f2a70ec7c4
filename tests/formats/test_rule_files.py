"""Rule files."""

import io
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from helpers.errors import assert_states, raises
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing


@given(testing.rules())
def test_any_rules_round_trip_as_strict_toml(rules):
    text = sp.dumps_rules(rules)
    assert sp.loads_rules(text) == rules
    options, expected = tomllib.loads(text), rules.replace(bonuses=()).to_dict()
    assert tuple(map(sp.Bonus.from_dict, options.pop("bonus", ()))) == rules.bonuses
    assert options == {k: "none" if v is None else v for k, v in expected.items()}


def test_a_stored_rule_file_opens():
    rules = sp.load_rules(Path(__file__).parent / "samples" / "rules_format_1.toml")
    assert rules == sp.PRESETS["joker_deuce"].replace(bag_limit=None, losing_score=-200)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("", {}),
        ('Failed Nil-Tricks = "CONTRACT"  # ours', {"failed_nil_tricks": "contract"}),
        ("'deck' = Joker Deuce # bare", {"deck": "joker_deuce"}),
        ("deck = “jokers”", {"deck": "jokers"}),
        ("losing_score = −120\r\nbag_value=-60.0", {"losing_score": -120, "bag_value": -60}),
        ("\ufeff\tTARGET\u00a0= 1,000", {"target": 1000}),
        ("target = 1_000", {"target": 1000}),
        (
            "target = 0x1F4\nbag_limit = 0o7\nmax_hands = 0b11",
            {"target": 500, "bag_limit": 7, "max_hands": 3},
        ),
        ("target = 2.5e2\nBag Limit = none", {"target": 250, "bag_limit": None}),
        ("target = 1.500", {"target": 1500}),
        ('"d\\u0065ck" = "joker\\u0073" # “ours”', {"deck": "jokers"}),
        ('deck = """\njok\\\n  ers"""\ntarget = 9', {"deck": "jokers", "target": 9}),
        ("deck = '''\njokers''' # a = '''\ntarget = 9", {"deck": "jokers", "target": 9}),
        ('target = "250"', {"target": 250}),
        ("nil = False\nten for 200 = yes", {"nil": False, "ten_for_200": True}),
        ("bag_limit = None", {"bag_limit": None}),
        ('target = 9\nPreset = "Joker-Deuce"', sp.PRESETS["joker_deuce"].to_dict() | {"target": 9}),
    ],
)
def test_a_file_is_read_as_people_type_it(text, options):
    assert sp.loads_rules(text) == sp.Rules(**options)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding, tmp_path):
    (tmp_path / "club.toml").write_text("# Café\ntarget = 250\n", encoding, newline="\r\n")
    assert sp.load_rules(tmp_path / "club.toml") == sp.Rules(target=250)


def test_options_can_vary_other_rules():
    assert sp.loads_rules("target=9", base="whiz") == sp.PRESETS["whiz"].replace(target=9)


def test_every_problem_is_reported_with_its_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("x.toml").write_text('preset = "shrot"\n\nbag_limt = 5\ntarget = 1.000\nnil = 2.5')
    with pytest.raises(sp.RulesError) as caught:
        sp.load_rules("x.toml")
    expected = [
        ["x.toml, line 1", "no preset", "shrot", "short"],
        ["x.toml, line 3", "no option", "bag_limt", "bag_limit"],
        ["x.toml, line 4", "target", "1.000", "1 to 1,000,000"],
        ["x.toml, line 5", "nil", "2.5", "true or false"],
    ]
    for problem, facts in zip(caught.value.problems, expected, strict=True):
        assert_states(problem, *facts)


def test_a_contradiction_is_a_rules_error():
    with raises(sp.RulesError, "whiz", "needs nil"):
        sp.loads_rules("bidding = whiz\nnil = false")


@pytest.mark.parametrize(
    ("text", "where", "facts"),
    [
        ("\ntarget: 250", "line 2", ["cannot read", "target: 250"]),
        ("target = 1\nTarget = 2", "line 2", ["target", "already set", "line 1"]),
        ('deck = """\njokers"""\n\n?', "line 4", ["cannot read"]),
        ("[rules]", "line 1", ["no tables"]),
        ("target = " + "[" * 1900, "line 1", ["cannot read"]),
        ("a." * 5000 + "a = 1", "line 1", ["at most 2,000 characters"]),
        ("\n" * 100_001, "", ["at most 100,000 bytes"]),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_names_its_place(text, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.loads_rules(text)


PIECES = [
    "target",
    "preset",
    "deck",
    "nil",
    " = ",
    '"',
    "\n",
    "[",
    "]",
    "{}",
    ".",
    "1",
    "-",
    "1979-05-27",
]


@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_input_gives_rules_or_a_spades_error(text):
    with suppress(sp.SpadesError):
        assert isinstance(sp.loads_rules(text), sp.Rules)


def test_house_rules_are_read_as_an_organiser_types_them():
    text = "preset = Two-Handed\nFirst hand = bids itself\nzero-bid = yes\nSets to lose = 2\n"
    assert sp.loads_rules(text + "boston_wins = When Bid\nten_value = 1,000") == sp.PRESETS[
        "two_handed"
    ].replace(
        first_hand="bids_itself", zero_bid=True, sets_to_lose=2, boston_wins="when_bid",
        ten_value=1000,
    )  # fmt: skip


@pytest.mark.parametrize("written", ["0.050", '"0,050"', "00.050", '"012.345"'])
def test_a_number_that_begins_with_zero_is_not_grouped(written):
    with raises(sp.RulesError, "nil_value", written.strip('"')):
        sp.loads_rules(f"nil_value = {written}")
    assert sp.loads_rules("nil_value = 1.500").nil_value == 1500


@pytest.mark.parametrize("data", [b"", b" \r\n", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_a_file_with_nothing_in_it_is_refused(tmp_path, data):
    path = tmp_path / "club.toml"
    path.write_bytes(data)
    with raises(sp.FormatError, "empty", where=str(path)):
        sp.load_rules(path)


@pytest.mark.parametrize("start", [b"", b"target = 25", b"# The club's rules\n"])
def test_a_file_that_a_crash_filled_with_nul_bytes_is_refused(start):
    with raises(sp.FormatError, "NUL", "damaged"):
        sp.load_rules(io.BytesIO(start.ljust(512, b"\0")))


def test_a_file_of_comments_is_the_default_rules(tmp_path):
    path = tmp_path / "club.toml"
    path.write_text("# target = 250\n")
    assert sp.load_rules(path) == sp.Rules()


@pytest.mark.parametrize(
    "written", ["300,400", "300 400", "50,100", "300.400", "300,400.0", '"250,500"']
)
def test_two_targets_are_not_one_number(written):
    with raises(sp.RulesError, "line 1", "may be a list"):
        sp.loads_rules(f"target = {written}")
