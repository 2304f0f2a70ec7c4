"""Records round-trip in every phase, and a false one is refused with its place."""

import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from helpers.games import after_bids, after_cards, dealt, endgame, played_through
from hypothesis import given, settings
from hypothesis import strategies as st
from interface.refresh import option_schemas

import spadeslib as sp
from spadeslib import testing
from spadeslib.formats import records

FIXTURE = Path(__file__).parent / "samples" / "record_format_1.json"
SCHEMA = json.loads((files("spadeslib") / "formats" / "record.schema.json").read_text("utf-8"))
CHECKER = jsonschema.Draft202012Validator(SCHEMA)
SCORED = sp.score(played_through(after_bids(dealt(), 3, 4, "nil", 4)))


def refusal(change, game=SCORED):
    record = json.loads(sp.dumps(game))
    change(record)
    with pytest.raises(sp.FormatError) as caught:
        sp.loads(json.dumps(record))
    return str(caught.value)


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
    assert refusal(lambda r: r["hands"][0]["tricks"][0].update(cards=["9H", "AS"]), game) == (
        "hand 1, trick 12, seat 1: seat 1 must follow suit, and hearts were led; "
        "it may play 2H (must_follow_suit)"
    )


def test_a_wrong_score_is_refused_with_the_right_sum():
    message = refusal(lambda r: r["hands"][0]["standings"][1].update(points=999))
    right = SCORED.sheet.rows[0].sides[1]
    assert message.startswith("hand 1: the record gives side 1 999 points")
    assert f"the hand scores {right}, which makes {right.total} points" in message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: r.update(format=3, more=1), "in format 3, and this release of spadeslib reads"),
        (lambda r: r.pop("format"), "this is not a record"),
        (lambda r: r.update(seed=7), "seed must be text, not 7"),
        (
            lambda r: r["start"]["standings"][0].update(points=-(10**4000)),
            "start: points may have at most 4,000 digits",
        ),
        (lambda r: r.update(seed="9" * 5000), "at most 4,000 digits"),
        (lambda r: r["rules"].update(targt=1), "rules: the rules has no key 'targt'; did you mean"),
        (lambda r: r["rules"].update(target=0), "rules: target cannot be 0"),
        (lambda r: r["start"].pop("dealer"), "start: start lacks the key 'dealer'"),
        (lambda r: r["hands"][0].update(dealer=0), "hand 1: it is seat 3's deal"),
        (lambda r: r["hands"][0]["deal"].pop(), "hand 1: hands needs one for each of 4 seats"),
        (lambda r: r["hands"][0]["bidding"][1].__setitem__(1, "14"), "bidding, seat 0: seat 0 can"),
        (lambda r: r["hands"][0]["bidding"][1].__setitem__(0, 2), "(not_your_turn)"),
        (
            lambda r: r["hands"][0]["tricks"][0].update(leader=2),
            "trick 1: seat 0 leads, not seat 2",
        ),
        (lambda r: r["hands"][0]["tricks"][0]["cards"].pop(), "trick 1: a trick has one card from"),
        (lambda r: r["hands"][0]["tricks"].pop(), "hand 1: cannot score now"),
        (lambda r: r["hands"].insert(0, {**r["hands"][0], "position": 1}), "must be an object"),
        (lambda r: (r["hands"][0].pop("standings"), r["hands"].append({})), "needs its standings"),
    ],
)
def test_a_faulty_record_is_refused_with_the_cause(change, message):
    assert message in refusal(change)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n"rules" {}}', "line 2, column 9: this is not JSON"),
        ("[" * 1_000_000, "nested far more deeply"),
        ('{"format": 1, "format": 1}', "the key 'format' twice"),
        ("9" * 10_000, "too many digits"),
        ("[]", "a record must be an object, not a list"),
    ],
    ids=range(5),
)
def test_what_is_no_record_is_refused(text, message):
    with pytest.raises(sp.FormatError, match=message):
        sp.loads(text)


def test_a_file_over_the_limit_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(records, "MOST_BYTES", 100)
    with pytest.raises(sp.FormatError, match=r"format_1\.json: a record may be at most 100 bytes"):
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


@settings(max_examples=400)
@given(st.integers(0, 10_000), JSON, st.booleans())
def test_a_record_with_any_part_changed_gives_a_game_or_a_format_error(place, junk, drop):
    record = json.loads(FIXTURE.read_text())
    holder, key = (places := list(slots(record)))[place % len(places)]
    holder[key] = junk
    if drop:
        del holder[key]
    with suppress(sp.FormatError):
        testing.check_invariants(sp.loads(json.dumps(record)))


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
