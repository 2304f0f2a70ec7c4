"""Bonuses in rule files, score sheets, records and pydantic's models."""

import io
import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from helpers.errors import assert_states, raises
from helpers.examples import examples
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

import spadeslib as sp
from spadeslib import Bonus

SAMPLES = Path(__file__).parent / "samples"
TWINS = Bonus("Twins", 50, bid_gap=0, made=True)
LADY = Bonus("Black lady", -50, takes="QS")
BAGGER = Bonus("Sandbagger", -50, bags=(3, None))
LAST = Bonus("Last trick", 10, trick="last")
RULES = sp.PRESETS["short"].replace(bonuses=[TWINS, LADY, BAGGER, LAST])


def check(text, *bonuses, **keywords):
    return sp.check_sheet(io.StringIO(text), sp.Rules(bonuses=bonuses), **keywords)


def points(text, *bonuses, **keywords):
    found = check(text, *bonuses, **keywords)
    assert found.ok
    return [standing.points for standing in found.sheet.standings]


@pytest.mark.parametrize(
    "text",
    [
        '[[bonus]]\nname = "Sandbagger"\npoints = -50\nbags = "3 or more"',
        '[[bonus]]\nname = "Sandbagger"\npoints = -50\nbags = [3, "none"]',
        'bonuses = [\n  {name = "Sandbagger", points = -50, bags = "3+"},\n]',
        "[[ Bonus ]] # ours\r\nName = Sandbagger\r\nPoints = −50\r\nbags = at least 3  # so",
        "[bonus]\nname = “Sandbagger”\npoints = -50.0\nbags = 3+",
    ],
)
def test_a_rule_file_s_bonus_is_read_as_people_type_it(text):
    assert sp.loads_rules(f"Bag limit = none\n{text}") == sp.Rules(bag_limit=None, bonuses=[BAGGER])


def test_each_kind_of_condition_may_go_without_quotes():
    text = (
        "[[bonus]]\nname = Ann's 2nd!\npoints = 1,000\nmade = yes\nTrick = Last\nwins with = 2♠, 2H"
    )
    assert sp.loads_rules(
        text + "\n[[bonus]]\nname = B\npoints = +5\nfirst-tricks = 2 - 4"
    ).bonuses == (
        Bonus("Ann's 2nd!", 1000, made=True, trick="last", wins_with="2S 2H"),
        Bonus("B", 5, first_tricks=(2, 4)),
    )


def test_a_file_s_bonuses_replace_those_of_the_base():
    assert sp.loads_rules("target = 9", base=RULES) == RULES.replace(target=9)
    assert sp.loads_rules("bonuses = none", base=RULES) == sp.PRESETS["short"]
    assert sp.loads_rules(sp.dumps_rules(sp.Rules(bonuses=[LAST])), base=RULES).bonuses == (LAST,)


def test_each_mistake_in_a_bonus_is_reported_with_its_line():
    text = (
        "[[bonus]]\nname = A\npoints = 5\nbag = 3\n\n[[bonus]]\nname = B\ntakes = QX\ntarget = 300"
    )
    with pytest.raises(sp.RulesError) as caught:
        sp.loads_rules(text)
    expected = [
        ["line 4", "bonus 'A'", "'bag'", "'bags'"],
        ["line 8", "bonus 'B'", "takes", "'QX'"],
        ["line 9", "target is an option", "above the first"],
        ["line 6", "bonus 'B'", "its points"],
    ]
    for problem, facts in zip(caught.value.problems, expected, strict=True):
        assert_states(problem, *facts)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("name = A\npoints = 5\nmade = true", ["line 1", "[[bonus]]"]),
        ("[[bonus]]\nname = A\npoints = 5\nname = B", ["line 4", "already set", "[[bonus]]"]),
        ("[[bonus]]\nname = A\npoints = 5\nbags = 100,200", ["line 4", "bags", "100,200"]),
        ("[[bonus]]\nname = A\npoints = 1.000\nbags = 1", ["line 3", "points", "1.000"]),
        ("[[bonus]]\nname = A\npoints = 5\ntrick = 14", ["bonus 'A'", "14", "13"]),
        ("[[bonus]]\nname = Rule #1\npoints = 5\nbags = 1", ["line 2", "in quotes"]),
        ("[[bonus]]\nname = A\npoints = 5\nbid = 7", ["line 4", "mean 'contract'"]),
        ("[[bonus]]\nname = A\npoints = 5\nlast trick = yes", ["line 4", "mean 'trick'"]),
        ("[[bonus]]\nname = A\npoints = 5\nmade = exactly", ["line 4", "true or false"]),
        ("[[bonus]]\nname = A\npoints = 5\ntakes = any ace", ["line 4", "list of cards"]),
        ("[[bonus]]\nname = A\npoints = 5\ncontract >= 7", ["line 4", "7 or more"]),
        ("[[bonsu]]", ["line 1", "[[bonus]]"]),
        ("bonus = 50", ["line 1", "[[bonus]]"]),
        ('bonus = [{name = "A", Name = "B"}]', ["name", "twice"]),
    ],
)
def test_a_bonus_that_is_not_clear_is_refused(text, facts):
    with raises(sp.SpadesError, *facts):
        sp.loads_rules(text)


NAMES = st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]), min_size=1, max_size=40)
AWKWARD = ["Made", "Total", "Big bid", "bonus", "Penalty", "Hand", "Side 0", "=1+1", 'a,"b"', "Nil"]


@examples(60)
@given(
    NAMES.filter(lambda name: any(c.isprintable() and c != " " for c in name))
    | st.sampled_from(AWKWARD)
)
def test_any_name_comes_back_from_a_rule_file_and_is_never_misread_in_a_sheet(name):
    rules = sp.Rules(bonuses=[Bonus(name, 7, takes="QS KS")])
    assert sp.loads_rules(sp.dumps_rules(rules)) == rules
    sheet = sp.score_hand(sp.ScoreSheet(rules), [6, 5], [7, 6], bonuses={name: [0, 2]})
    try:
        text = sp.dumps_sheet(sheet)
    except sp.SpadesError:
        assert name not in AWKWARD
    else:
        assert sp.load_sheet(io.StringIO(text), rules) == sheet


@pytest.mark.parametrize("names", [None, ["Us", "Them"], ["Ann", "Bo", "Cy", "Twins"]])
def test_a_written_sheet_has_a_column_for_each_bonus_and_reads_back(names):
    sheet = sp.play_out(sp.new_game(RULES, seed=1), "heuristic", seed=1).sheet
    assert sp.load_sheet(io.StringIO(sp.dumps_sheet(sheet, names)), RULES) == sheet
    one = sp.score_hand(
        sp.ScoreSheet(sp.Rules(bonuses=[LADY])), [6, 5], [7, 6], bonuses={"Black lady": {1: 1}}
    )
    assert sp.dumps_sheet(one, ["Us", "Them"]).splitlines() == [
        "Hand,Us bid,Us tricks,Us Black lady,Us total,"
        "Them bid,Them tricks,Them Black lady,Them total",
        "1,6,7,,61,5,6,1,1",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Us bid,Us tricks,Them bid,Them tricks,Them Black lady,Us Last trick\n6,7,5,6,1,1",
        "Last trick (Us),Us bid,Us tricks,Them bid,Them tricks,black lady: them\nx,6,7,5,6,yes",
        "Bid (Us),Tricks (Us),Bid (Them),Tricks (Them),Black lady (Them),Last trick (Us)"
        "\n6,7,5,6,1,1",
        "Us,,,,Them,,,\nBid,Tricks,Last trick,Black lady,Bid,Tricks,Last trick,Black lady\n"
        "6,7,1,0,5,6,,1",
        "A bid,A tricks,B bid,B tricks,C bid,C tricks,D bid,D tricks,"
        "D's Black lady,C Last trick bonus\n3,4,3,3,3,3,2,3,1,1",
    ],
)
def test_a_sheet_has_a_column_for_a_side_s_bonus(text):
    assert points(text, LADY, LAST) == [71, 1]


def test_a_bonus_that_the_bids_and_tricks_settle_needs_no_column():
    text = "Us bid,Us tricks,Us total,Them bid,Them tricks,Them total\n6,7,61,3,6,-17"
    assert points(text, BAGGER) == [61, -17]
    assert_states(check(text.replace("-17", "33"), BAGGER).problems[0], "-17", "bonuses -50")


@pytest.mark.parametrize(
    ("heading", "cell", "facts"),
    [
        ("Notes", "queen", ["row 2", "do not settle", "'Them Black lady'"]),
        ("Black lady", "Them", ["'Black lady'", "names no side"]),
        ("Them Black lady so far", "1", ["row 2", "do not settle"]),
        ("Them total Black lady", "1", ["names no side"]),
        ("Us Black lady,Them Blak lady", ",1", ["'Them Blak lady'", "bonus 'Black lady'"]),
        ("Us Black lady,Them Black ladies", ",1", ["'Them Black ladies'", "bonus 'Black lady'"]),
        ("Us Black lady,Them Black lady pts", ",-50", ["'Them Black lady pts'", "the bonus"]),
        ("Black lady", "", ["row 2", "do not settle"]),
        ("Them Black lady", "-50", ["'Them Black lady'", "how often"]),
        ("Them Black lady", "maybe", ["'Them Black lady'", "how often"]),
        ("Them Black lady", "2", ["'Them'", "at most 1 time"]),
        ("Them Black lady,Us Black lady", "1,1", ["between them"]),
        ("Them Black lady,Them penalty", "1,50", ["'Them penalty'", "bonus 'Black lady'"]),
        ("Them Black lady", "\n,,,,1", ["row 3", "no hand"]),
    ],
)
def test_a_sheet_that_leaves_a_bonus_in_doubt_is_refused(heading, cell, facts):
    with raises(sp.FormatError, *facts):
        check(f"Us bid,Us tricks,Them bid,Them tricks,{heading}\n6,7,5,6,{cell}", LADY)


def test_a_figure_under_a_bonus_s_penalty_that_may_be_its_points_is_refused():
    aces = Bonus("Ace", -2, takes="AS AH AD AC")
    text = "Us bid,Us tricks,Them bid,Them tricks,Us Ace penalty\n6,7,5,6,4"
    with raises(sp.FormatError, "'Us Ace penalty'", "may be points"):
        check(text, aces)
    assert points(text.replace(" penalty", ""), aces) == [53, 51]


def test_a_written_zero_is_checked_against_a_bonus_that_the_hand_settles():
    text = "Us bid,Us tricks,Them bid,Them tricks,Us Sandbagger\n4,7,5,6,"
    assert points(text, BAGGER) == [-7, 51]
    with raises(sp.FormatError, "row 2", "'Sandbagger' 0 times", "earned it 1 time"):
        check(text + "0", BAGGER)


def test_a_sheet_s_totals_show_that_its_penalty_only_repeats_a_bonus():
    header = "Us bid,Us tricks,Us total,Them bid,Them tricks,Them total,Them penalty\n"
    assert points(header + "6,7,61,3,6,-17,50", BAGGER) == [61, -17]
    assert points(header + "6,7,61,3,6,-67,50", BAGGER) == [61, -67]


def test_a_function_sees_a_sheet_s_bonuses_and_comes_on_top():
    def again(game):
        return [side.bonus_points for side in sp.score(game).sheet.rows[-1].sides]

    text = "Us bid,Us tricks,Them bid,Them tricks,Them Black lady\n6,7,5,6,1"
    assert points(text, LADY, adjust=again) == [61, -49]


def test_a_record_with_bonuses_fits_the_schema_and_is_checked():
    record = json.loads((SAMPLES / "record_format_4_bonuses.json").read_text("utf-8"))
    schema = json.loads(
        files("spadeslib").joinpath("formats/record.schema.json").read_text("utf-8")
    )
    jsonschema.validate(record, schema)
    game = sp.loads(record)
    assert game.rules == sp.load_rules(SAMPLES / "rules_with_bonuses.toml") == RULES
    assert [side.bonuses for side in game.sheet.rows[0].sides] == [(1, 0, 0, 1), (0, 1, 1, 0)]
    record["rules"]["bonuses"][3]["points"] = 20
    with raises(sp.FormatError, "bonuses +70"):
        sp.loads(record)
    del record["start"]["rows"][0]["bonuses"]
    with raises(sp.FormatError, "do not settle", where="start, hand 1"):
        sp.loads(record)


@pytest.mark.parametrize(("kind", "value"), [(sp.Rules, RULES), (Bonus, BAGGER)])
def test_pydantic_reads_writes_and_describes_bonuses(kind, value):
    adapter = TypeAdapter(kind)
    assert adapter.validate_json(adapter.dump_json(value)) == value
    jsonschema.validate(json.loads(adapter.dump_json(value)), adapter.json_schema())
    with raises(ValidationError, "Twins", "'bags'"):
        TypeAdapter(sp.Rules).validate_python({"bonuses": [TWINS.to_dict() | {"bag": 1}]})
