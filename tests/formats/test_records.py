"""Records round-trip in every phase, and a false one is refused with its place."""

import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from helpers.errors import raises
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame, played_through
from hypothesis import given
from hypothesis import strategies as st
from interface.refresh import option_schemas

import spadeslib as sp
from spadeslib import testing
from spadeslib.formats import records

FIXTURE = Path(__file__).parent / "samples" / "record_format_1.json"
SCHEMA = json.loads((files("spadeslib") / "formats" / "record.schema.json").read_text("utf-8"))
CHECKER = jsonschema.Draft202012Validator(SCHEMA)
SCORED = sp.score(played_through(after_bids(dealt(), 3, 4, "nil", 4)))


def load_changed(change, game=SCORED):
    record = json.loads(sp.dumps(game))
    change(record)
    sp.loads(json.dumps(record))


@given(testing.games())
def test_any_game_round_trips_and_fits_the_schema(game):
    text = sp.dumps(game)
    assert sp.loads(text) == game
    CHECKER.validate(json.loads(text))


def test_every_state_of_the_fixture_round_trips():
    for state in sp.replay(sp.load(FIXTURE)):
        assert sp.loads(sp.dumps(state)) == state


def test_a_record_of_format_1_opens_whole():
    game = sp.load(FIXTURE)
    assert (game.phase, game.seed, len(game.sheet.rows)) == ("exchanging", 2**70 + 1, 3)
    assert game.rules == sp.Rules(deck="joker_deuce", bag_limit=None)
    assert game.sheet.start == (sp.Standing(-60, 3), sp.Standing(-120))
    assert [row.sides[0].adjustment_points for row in game.sheet.rows] == [0, 0, 25]
    assert sp.replay(game)[0].hands[0] == sp.CardSet("BJ 4S")
    assert sorted(map(len, game.hands)) == [12, 13, 13, 13]
    CHECKER.validate(json.loads(FIXTURE.read_text()))


def test_the_schema_has_every_option_with_its_values():
    CHECKER.check_schema(SCHEMA)
    assert SCHEMA["properties"]["rules"]["properties"] == option_schemas()


def test_a_hand_that_was_not_looked_at_is_still_hidden_after_loading():
    game = sp.loads(sp.dumps(dealt()))
    assert sp.view(game, 0).hand is None
    assert sp.DOUBLE_NIL in sp.legal_bids(game)


def test_negative_scores_come_back_unchanged():
    start = (sp.Standing(-60), sp.Standing(-120))
    assert sp.loads(sp.dumps(sp.new_game(start=start))).sheet.standings == start


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_is_read_however_an_editor_saved_it(encoding):
    text = sp.dumps(SCORED).replace("\n", "\r\n").replace('"target": 500', '"target": 500.0')
    assert sp.loads(text.encode(encoding)) == SCORED


def test_an_illegal_card_is_refused_by_hand_trick_seat_and_rule():
    game = after_cards(endgame("9H 2C", "2H AS", "3C 4C", "5C 6C"), "9H 2H")
    facts = ["seat 1", "follow suit", "hearts", "2H", "must_follow_suit"]
    with raises(sp.FormatError, *facts, where="hand 1, trick 12, seat 1", only=True):
        load_changed(lambda r: r["hands"][0]["tricks"][0].update(cards=["9H", "AS"]), game)


def test_a_wrong_score_is_refused_with_the_right_sum():
    right = SCORED.sheet.rows[0].sides[1]
    facts = ["side 1", "999 points", str(right), f"{right.total} points"]
    with raises(sp.FormatError, *facts, where="hand 1"):
        load_changed(lambda r: r["hands"][0]["standings"][1].update(points=999))


@pytest.mark.parametrize(
    ("change", "where", "facts"),
    [
        (lambda r: r.update(format=5, more=1), "", ["format 5", "release", "format 4"]),
        (lambda r: r.pop("format"), "", ["not a record"]),
        (lambda r: r.update(seed=7), "", ["seed", "text", "not 7"]),
        (
            lambda r: r["start"]["standings"][0].update(points=-(10**4000)),
            "start",
            ["points", "at most 4,000 digits"],
        ),
        (lambda r: r.update(seed="9" * 5000), "", ["seed", "at most 4,000 digits"]),
        (lambda r: r["rules"].update(targt=1), "rules", ["no key", "targt", "target"]),
        (lambda r: r["rules"].update(target=0), "rules", ["target", "0", "1 to 1,000,000"]),
        (lambda r: r["start"].pop("dealer"), "start", ["lacks", "dealer"]),
        (lambda r: r["hands"][0].update(dealer=0), "hand 1", ["seat 3", "deal", "not seat 0"]),
        (
            lambda r: r["hands"][0]["deal"].pop(),
            "hand 1",
            ["hands", "4 seats", "not 3", "bad_deal"],
        ),
        (
            lambda r: r["hands"][0]["bidding"][1].__setitem__(1, "14"),
            "hand 1, bidding, seat 0",
            ["seat 0", "bid 14", "bid_not_allowed"],
        ),
        (
            lambda r: r["hands"][0]["bidding"][1].__setitem__(0, 2),
            "hand 1, bidding, seat 2",
            ["seat 0", "not_your_turn"],
        ),
        (
            lambda r: r["hands"][0]["tricks"][0].update(leader=2),
            "hand 1, trick 1",
            ["seat 0", "leads", "not seat 2"],
        ),
        (
            lambda r: r["hands"][0]["tricks"][0]["cards"].pop(),
            "hand 1, trick 1",
            ["one card", "each seat"],
        ),
        (lambda r: r["hands"][0]["tricks"].pop(), "hand 1", ["score", "wrong_phase"]),
        (
            lambda r: r["hands"].insert(0, {**r["hands"][0], "position": 1}),
            "hand 1",
            ["position", "object"],
        ),
        (
            lambda r: (r["hands"][0].pop("standings"), r["hands"].append({})),
            "hand 1",
            ["needs", "standings"],
        ),
    ],
)
def test_a_faulty_record_is_refused_with_the_cause(change, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        load_changed(change)


@pytest.mark.parametrize(
    ("text", "where", "facts"),
    [
        ('{"format": 1,\n"rules" {}}', "line 2, column 9", ["not JSON"]),
        ("[" * 1_000_000, "", ["nested", "deeply"]),
        ('{"format": 1, "format": 1}', "", ["key", "format", "twice"]),
        ("9" * 10_000, "", ["too many digits"]),
        ("[]", "", ["record", "object", "not a list"]),
    ],
    ids=range(5),
)
def test_what_is_no_record_is_refused(text, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.loads(text)


def test_a_file_over_the_limit_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(records, "MOST_BYTES", 100)
    with raises(sp.FormatError, "record", "at most 100 bytes", where=str(FIXTURE)):
        sp.load(FIXTURE)


def test_nothing_is_written_that_could_not_be_read():
    with pytest.raises(sp.SpadesError, match="over 4,000 digits"):
        sp.dumps(sp.new_game(seed=10**4000))
    assert sp.loads(sp.dumps(sp.new_game(seed=1 - 10**4000))).seed == 1 - 10**4000


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats()
    | st.sampled_from(["AS", "nil", "look", "3", "BJ 4S"]) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)  # fmt: skip


@examples(400)
@given(st.integers(0, 10_000), JSON, st.booleans())
def test_a_record_with_any_part_changed_gives_a_game_or_a_format_error(place, junk, drop):
    record = json.loads(FIXTURE.read_text())
    holder, key = (places := list(slots(record)))[place % len(places)]
    holder[key] = junk
    if drop:
        del holder[key]
    with suppress(sp.FormatError):
        testing.check_invariants(sp.loads(json.dumps(record)))


@pytest.mark.parametrize(("number", "where"), [(1, "hand"), (4, "start, hand 1")])
def test_bids_may_be_null_only_where_a_hand_bids_itself(number, where):
    record = json.loads(FIXTURE.with_name(f"record_format_{number}.json").read_text())
    (record["hands"][0]["position"] if number == 1 else record["start"]["rows"][0])["bids"] = None
    with pytest.raises(sp.FormatError, match=f"{where}.*bids must be a list, not None"):
        sp.loads(record)


@given(st.text() | st.binary())
def test_any_text_is_refused_as_a_format_error(text):
    with pytest.raises(sp.FormatError):
        sp.loads(text)


def test_meta_is_read_back_from_a_file(tmp_path):
    path, game = tmp_path / "game.json", sp.new_game(seed=1)
    sp.dump(game, path)
    assert sp.load_meta(path) is None
    sp.dump(game, path, meta={"players": ["Zoë"]})
    assert sp.load_meta(path) == {"players": ["Zoë"]}
