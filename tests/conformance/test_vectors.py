"""Conformance vectors."""

import json
from collections import Counter

import pytest
from helpers.examples import examples
from hypothesis import example, given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing

HOUSE = sp.Rules(
    first_hand="bids_itself", misdeal="no_spades_or_faces", zero_bid=True, blind_bid_min=6,
    partner_nils="together", ten_value=150, boston_wins="when_bid", sets_to_lose=2,
)  # fmt: skip

TOURNAMENT = sp.Rules(
    first_hand="bids_itself", first_hand_min_tricks=4, min_table_bid=11, exact_total="barred",
    sets_in_a_row_to_lose=2, misdeal="no_spades", misdeal_dealer="next",
)  # fmt: skip


@pytest.fixture(scope="module")
def lines():
    return list(sp.conformance_vectors("standard", seed=1, cases=80))


@examples(20)
@example(TOURNAMENT, 1)
@example(HOUSE, 1)
@example(sp.PRESETS["two_handed"].replace(deck="joker_deuce"), 1)
@given(testing.rules(), st.integers())
def test_a_case_holds_all_that_is_needed_to_play_it_again(rules, seed):
    for case in map(
        json.loads,
        sp.conformance_vectors(rules, seed=seed, cases=15 if rules in (HOUSE, TOURNAMENT) else 8),
    ):
        start = [sp.Standing(**standing) for standing in case["start"]]
        game = sp.new_game(
            sp.Rules(**case["rules"]), dealer=case["hands"][0]["dealer"], start=start
        )
        for hand in case["hands"]:
            game = sp.deal(game, hand.get("deal"), stock=hand.get("stock"))
            for step in hand["steps"]:
                assert (step["seat"], step["phase"]) == (game.turn, game.phase)
                assert step["legal"] == list(map(str, sp.legal_actions(game)))
                game = sp.apply(game, step["action"])
            if step["action"] == "misdeal":
                assert "points" not in hand
                continue
            game = sp.score(game)
            sheet = game.sheet.to_dict()
            assert hand["points"] == [side["total"] for side in sheet["rows"][-1]["sides"]]
            for key in ("standings", "is_over", "winning_side"):
                assert hand[key] == sheet[key]
            assert hand.get("ending") == (game.ending if case["format"] > 2 else None)
            earned = [list(side.bonuses) for side in game.sheet.rows[-1].sides]
            assert hand.get("bonuses") == (earned if rules.bonuses else None)


def test_rules_that_format_1_can_hold_are_written_in_it():
    case = json.loads(next(sp.conformance_vectors("standard", seed=1)))
    assert (case["format"], len(case["rules"])) == (1, 26)
    assert "misdeal" not in case["rules"]
    assert [list(standing) for standing in case["start"]] == [["points", "bags"]] * 2
    for rules in ("two_handed", sp.Rules(bag_overflow="reset")):
        case = json.loads(next(sp.conformance_vectors(rules, seed=1)))
        assert (case["format"], len(case["rules"])) == (2, 41)


def test_the_tournament_rules_need_format_3_and_its_cases_reach_their_corners():
    cases = list(map(json.loads, sp.conformance_vectors(TOURNAMENT, seed=1, cases=52)))
    assert {(case["format"], len(case["rules"])) for case in cases} == {(3, 47)}
    assert {corner for case in cases for corner in case["corners"]} >= {
        "thrown_in", "barred_total", "short_first_hand", "out_in_a_row",
    }  # fmt: skip


def test_bonuses_and_a_void_hand_need_format_4():
    rules = sp.Rules(bonuses=[sp.Bonus("Last", 10, trick="last")])
    case = json.loads(next(sp.conformance_vectors(rules, seed=1)))
    assert (case["format"], case["rules"]) == (4, rules.to_dict())
    assert "bonus" in case["corners"]
    assert sorted(case["hands"][0]["bonuses"]) == [[0], [1]]
    case = json.loads(next(sp.conformance_vectors(sp.Rules(thrown_in_score="nothing"), seed=1)))
    assert (case["format"], case["rules"]["thrown_in_score"]) == (4, "nothing")


def test_the_cases_reach_the_corners_of_the_house_rules():
    lines = sp.conformance_vectors(HOUSE, seed=1, cases=90)
    assert {corner for line in lines for corner in json.loads(line)["corners"]} >= {
        "bids_itself", "misdeal", "zero", "blind_made", "blind_set", "two_nils", "ten_made",
        "ten_set", "boston_bid_made", "out",
    }  # fmt: skip


def test_the_cases_aimed_at_the_target_land_on_it_or_one_short(lines):
    cases = list(map(json.loads, lines[:48]))
    assert {case["hands"][0]["standings"][0]["points"] for case in cases[4::8]} == {499, 500}


def test_the_cases_lean_toward_the_corners_and_depend_on_the_seed(lines):
    corners = Counter(corner for line in lines for corner in json.loads(line)["corners"])
    assert len(corners) == 11
    assert min(corners.values()) >= 8
    assert lines[:2] == list(sp.conformance_vectors("standard", seed=1, cases=2))
    assert lines[:2] != list(sp.conformance_vectors("standard", seed=2, cases=2))
