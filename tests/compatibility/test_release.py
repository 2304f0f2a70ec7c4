"""Today's code does what release 0.1.0 did. A failure here is a fault of the code."""

import hashlib
import json
from pathlib import Path

import pytest
from compatibility.transcripts import digests, simulated_counts, states_of, transcript

import spadeslib as sp

TEXT = (Path(__file__).parent / "release_0_1_0.json").read_text("utf-8")
CAPTURED = json.loads(TEXT)
KEYS, CASES = CAPTURED["keys"], CAPTURED["cases"]


def test_the_fixture_is_as_it_was_captured():
    assert hashlib.sha256(TEXT.encode()).hexdigest()[:16] == "77fce8d61d1b39f9"


@pytest.mark.parametrize("case", CASES)
def test_the_same_steps_show_the_same_game(case):
    states = states_of(case)
    assert digests(transcript(states), KEYS) == case["digests"]
    assert sp.replay(states[-1]) == tuple(states)


@pytest.mark.parametrize("case", [case for case in CASES if "record" in case])
def test_a_released_record_loads_as_the_same_game(case):
    assert sp.loads(json.dumps(case["record"])) == states_of(case)[-1]


@pytest.mark.parametrize("case", CASES)
def test_random_bots_give_the_same_counts(case):
    assert simulated_counts(case["rules"], case["simulation"]) == case["counts"]


def test_a_digest_ignores_what_is_new_and_notices_what_is_changed_or_lost():
    found, released = transcript(states_of(CASES[0])), CASES[0]["digests"]
    standing = found["views"][0]["sheet"]["standings"][0]
    standing["new_key"] = 0
    found["events"].insert(1, {"new_kind": {"seat": 0}})
    assert digests(found, KEYS) == released
    standing["bags"] += 1
    assert digests(found, KEYS)["views"] != released["views"]
    del standing["bags"]
    assert digests(found, KEYS)["views"] != released["views"]
