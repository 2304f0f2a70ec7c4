"""What each release wrote opens whole. A failure here is a fault of the code."""

import hashlib
import json
from itertools import pairwise
from pathlib import Path

import pytest
from helpers.errors import raises

import spadeslib as sp

SAMPLES = Path(__file__).parent / "samples"
DIGESTS = {
    "0.1.0": "8c1baea81e8bf685",
    "0.2.0": "fb060dddeefb83a2",
    "0.3.0": "f3bd7d1d74ca30f2",
    "0.4.0": "96b1e0ffb86c1416",
}
RULES = {"0.1.0": sp.Rules(deck="joker_deuce", bag_limit=None, target=350)}
RULES["0.2.0"] = RULES["0.1.0"].replace(
    zero_bid=True, blind_bid_min=6, sets_to_lose=3, misdeal="no_spades"
)
RULES["0.3.0"] = RULES["0.2.0"].replace(min_table_bid=10, sets_in_a_row_to_lose=2)
RULES["0.4.0"] = RULES["0.3.0"].replace(
    thrown_in_score="nothing", bonuses=[sp.Bonus("Five", 7, contract=5)]
)
# Where a view from 0.1.0 does not say enough to give the game's own view.
BEGAN_UNBROKEN = {"tricks_won": [4, 0, 4, 3], "leader": 0, "spades_broken": False}
UNKNOWN = {
    ("0.1.0", "second hand"): {"last_trick": None},
    ("0.1.0", "over"): {"last_trick": None},
    ("0.1.0", "position scored"): {"last_trick": None},
    ("0.1.0", "position broken"): {"position": BEGAN_UNBROKEN | {"spades_broken": True}},
}


def lines(release, name):
    return [json.loads(line) for line in (SAMPLES / release / name).read_bytes().splitlines()]


CASES = {
    (release, case["name"]): case
    for release in DIGESTS
    for case in lines(release, "dictionaries.jsonl")
}


def as_in(old, new):
    """Today's JSON without the keys that the old one lacks."""
    if isinstance(old, dict):
        return {key: as_in(old[key], new[key]) for key in old}
    return [as_in(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_every_release_has_its_samples_as_it_wrote_them():
    found = {
        folder.name: hashlib.sha256(b"".join(map(Path.read_bytes, sorted(folder.iterdir()))))
        for folder in SAMPLES.iterdir()
    }
    assert {release: digest.hexdigest()[:16] for release, digest in found.items()} == DIGESTS


@pytest.mark.parametrize("name", CASES, ids=" ".join)
def test_a_views_dictionary_gives_the_view_of_the_recorded_game(name):
    data, game = CASES[name]["view"], sp.loads(json.dumps(CASES[name]["record"]))
    given = json.dumps(data)
    seen, true = sp.View.from_dict(data), sp.view(game, data["seat"])
    assert json.dumps(data) == given
    assert as_in(data, seen.to_dict()) == data
    assert seen.to_dict() == true.to_dict() | UNKNOWN.get(name, {})
    assert (seen == true) == (name not in UNKNOWN)
    assert sp.Rules.from_dict(data["rules"]) == game.rules


@pytest.mark.parametrize("name", CASES, ids=" ".join)
def test_an_events_dictionary_gives_the_event_of_the_recorded_game(name):
    game = sp.loads(json.dumps(CASES[name]["record"]))
    events = sp.events(sp.replay(game)[0], game, seat=CASES[name]["view"]["seat"])
    true = {event.kind: event for event in events}
    for kind, data in CASES[name]["last_events"].items():
        assert sp.Event.from_dict(data) == true[kind]
        assert as_in(data, true[kind].to_dict()) == data


@pytest.mark.parametrize("name", [n for n in CASES if "notations" in CASES[n]], ids=" ".join)
def test_a_notation_gives_the_recorded_hand(name):
    (whole, own), data = CASES[name]["notations"], CASES[name]["view"]
    assert sp.notation(sp.Game.parse(whole)) == sp.notation(sp.loads(CASES[name]["record"]))
    read = sp.View.parse(own).to_dict()
    assert read["sheet"]["standings"] == data["sheet"]["standings"]
    assert all(read[key] == data[key] for key in data.keys() - {"sheet", "last_trick"})


@pytest.mark.parametrize(
    ("release", "count"), [("0.1.0", 10), ("0.2.0", 13), ("0.3.0", 15), ("0.4.0", 16)]
)
def test_the_samples_have_every_kind_of_event(release, count):
    kinds = {kind for name in CASES if name[0] == release for kind in CASES[name]["last_events"]}
    assert len(kinds) == count


@pytest.mark.parametrize("release", DIGESTS)
@pytest.mark.parametrize("name", ["playing", "position played"])
def test_a_view_that_lost_a_key_is_refused_with_that_key(release, name):
    data = CASES[release, name]["view"]
    for key in data:
        with raises(sp.FormatError, key):
            sp.View.from_dict({other: data[other] for other in data if other != key})


@pytest.mark.parametrize(
    ("name", "change", "where", "facts"),
    [
        ("playing", {"hand": ["AS"]}, "hand", ["11 different cards", "not 1"]),
        ("playing", {"tricks_won": [9, 9, 9, 9]}, "tricks_won[0]", ["not 9"]),
        ("playing", {"hand_sizes": [1, 1, 1, 1]}, "hand_sizes[0]", ["11", "not 1"]),
        ("playing", {"legal_plays": []}, "last_trick", ["missing"]),
        ("position", {"tricks_won": [4, 0, 4, 4]}, "tricks_won", ["add up to 11"]),
        ("position", {"leader": None}, "leader", ["None"]),
        ("position", {"turn": 1}, "turn", ["0", "not 1"]),
    ],
)
def test_a_damaged_view_from_the_first_release_is_refused_at_its_key(name, change, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.View.from_dict(CASES["0.1.0", name]["view"] | change)


@pytest.mark.parametrize("release", DIGESTS)
def test_a_false_ending_on_a_views_sheet_is_refused_whichever_release_wrote_the_rest(release):
    data = CASES[release, "playing"]["view"]
    with raises(sp.FormatError, "None", "target", where="sheet.ending"):
        sp.View.from_dict(data | {"sheet": data["sheet"] | {"ending": "target"}})


@pytest.mark.parametrize("release", DIGESTS)
def test_a_rule_file_opens(release):
    assert sp.load_rules(SAMPLES / release / "rules.toml") == RULES[release]


@pytest.mark.parametrize(
    ("release", "standings"),
    [
        ("0.1.0", (sp.Standing(91, 1), sp.Standing(132, 2))),
        ("0.2.0", (sp.Standing(-29, 1, sets=1), sp.Standing(102, 2))),
        ("0.3.0", (sp.Standing(-29, 1, sets=1, sets_in_a_row=1), sp.Standing(102, 2))),
        ("0.4.0", (sp.Standing(-29, 1, sets=1, sets_in_a_row=1), sp.Standing(116, 2))),
    ],
)
def test_a_score_sheet_opens_as_the_release_read_it(release, standings):
    sheet = sp.load_sheet(SAMPLES / release / "sheet.csv", RULES[release])
    [read] = lines(release, "sheet.json")
    assert as_in(read, sheet.to_dict()) == read
    assert sheet.standings == standings


@pytest.mark.parametrize("release", ["0.2.0", "0.3.0", "0.4.0"])
def test_a_record_keeps_its_meta_and_its_rulings(release):
    path = SAMPLES / release / "record.json"
    game = sp.load(path)
    assert sp.load_meta(path) == {"players": ["Zoë", "Ann"]}
    assert (game.seed, game.conceded, game.winning_side) == (7, 0, 1)
    assert [side.forfeited_tricks for side in game.sheet.rows[0].sides] == [0, 2]


@pytest.mark.parametrize(
    ("release", "number"), [("0.1.0", 1), ("0.2.0", 2), ("0.3.0", 3), ("0.4.0", 4)]
)
def test_a_conformance_vector_is_met_and_its_format_is_still_written(release, number):
    [case] = lines(release, "vectors.jsonl")
    rules = sp.Rules.from_dict(case["rules"])
    assert (case["format"], rules) == (number, RULES[release])
    game = sp.new_game(rules, start=[sp.Standing(**standing) for standing in case["start"]])
    for hand in case["hands"]:
        game = sp.deal(sp.new_game(start=game.sheet, dealer=hand["dealer"]), hand["deal"])
        for step in hand["steps"]:
            assert (game.turn, game.phase) == (step["seat"], step["phase"])
            assert list(map(str, sp.legal_actions(game))) == step["legal"]
            game = sp.apply(game, step["action"])
        game = sp.score(game)
        row = game.sheet.rows[-1]
        assert list(row.tricks_won) == hand["tricks_won"]
        assert [side.total for side in row.sides] == hand["points"]
        assert game.sheet.standings == tuple(sp.Standing(**each) for each in hand["standings"])
        assert (game.is_over, game.winning_side) == (hand["is_over"], hand["winning_side"])
    written = json.loads(next(sp.conformance_vectors(rules, seed=1)))
    assert written["format"] == number
    assert written.keys() >= case.keys()
    assert written["hands"][0].keys() >= case["hands"][0].keys()


@pytest.mark.parametrize("line", range(21))
def test_a_record_of_the_first_release_under_generated_rules_opens_and_keeps_its_deals(line):
    text = (SAMPLES.parents[1] / "formats/samples/records_format_1.jsonl").read_text("utf-8")
    record = json.loads(text.splitlines()[line])
    game = sp.loads(record)
    assert as_in(record, json.loads(sp.dumps(game))) == record | {"format": 4}
    for before, after in pairwise(sp.replay(game)):
        if before.phase == "dealing":
            assert sp.deal(before) == after
