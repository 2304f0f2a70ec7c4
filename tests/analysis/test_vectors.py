"""Conformance vectors."""

import json
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing


@settings(max_examples=20)
@given(testing.rules(), st.integers())
def test_a_case_holds_all_that_is_needed_to_play_it_again(rules, seed):
    for case in map(json.loads, sp.conformance_vectors(rules, seed=seed, cases=8)):
        start = [sp.Standing(**standing) for standing in case["start"]]
        game = sp.new_game(
            sp.Rules(**case["rules"]), dealer=case["hands"][0]["dealer"], start=start
        )
        for hand in case["hands"]:
            game = sp.deal(game, hand["deal"])
            for step in hand["steps"]:
                assert (step["seat"], step["phase"]) == (game.turn, game.phase)
                assert step["legal"] == list(map(str, sp.legal_actions(game)))
                game = sp.apply(game, step["action"])
            game = sp.score(game)
            sheet = game.sheet.to_dict()
            assert hand["points"] == [side["total"] for side in sheet["rows"][-1]["sides"]]
            for key in ("standings", "is_over", "winning_side"):
                assert hand[key] == sheet[key]


def test_the_cases_aimed_at_the_target_land_on_it_or_one_short():
    cases = list(map(json.loads, sp.conformance_vectors("standard", seed=1, cases=48)))
    assert {case["hands"][0]["standings"][0]["points"] for case in cases[4::8]} == {499, 500}


def test_the_cases_lean_toward_the_corners_and_depend_on_the_seed():
    lines = list(sp.conformance_vectors("standard", seed=1, cases=80))
    corners = Counter(corner for line in lines for corner in json.loads(line)["corners"])
    assert len(corners) == 11
    assert min(corners.values()) >= 8
    assert lines[:2] == list(sp.conformance_vectors("standard", seed=1, cases=2))
    assert lines[:2] != list(sp.conformance_vectors("standard", seed=2, cases=2))
