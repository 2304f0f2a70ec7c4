"""Kept rows, the cards and numeric bids in rows, and the margin."""

import pickle
from statistics import fmean, stdev

import pytest
from helpers.policies import plainly_by_lot

import spadeslib as sp
from spadeslib.support.estimates import student_t

ENGINES = pytest.mark.parametrize("engine", ["python", "compiled"])


@ENGINES
def test_kept_rows_equal_those_of_a_second_run_and_play_nothing(engine):
    calls, done = [], []
    bot = sp.bots.with_bidding(lambda view, rng: calls.append(1) or plainly_by_lot(view, rng))
    how = {"games": 6, "seed": 1, "rotate": True, "abandon_after": 5, "engine": engine}
    plain = sp.simulate("short", [bot, "heuristic"], **how)
    expected = list(plain.game_rows()), list(plain.hand_rows(cards=True))
    kept = sp.simulate(
        "short", [bot, "heuristic"], keep_rows=True, progress=lambda *at: done.append(at), **how
    )
    calls.clear()
    for _ in range(2):
        assert (list(kept.game_rows()), list(kept.hand_rows(cards=True))) == expected
    assert (calls, done[-1]) == ([], (6, 6))
    assert (kept, hash(kept), kept.to_dict()) == (plain, hash(plain), plain.to_dict())


@ENGINES
@pytest.mark.parametrize("preset", ["standard", "cutthroat", "two_handed"])
def test_rows_have_the_cards_as_they_were_before_any_exchange(preset, engine):
    rules = sp.PRESETS[preset].replace(max_hands=3)
    if preset == "standard":
        rules = rules.replace(deck="joker_deuce", double_nil_deficit=0, exchange_cards=2)
    how = {"games": rules.sides, "seed": 1, "rotate": True, "engine": engine}
    summary = pickle.loads(pickle.dumps(sp.simulate(rules, "random", keep_rows=True, **how)))
    for row in summary.hand_rows(cards=True):
        game = summary.game(row["game"])
        bidding = next(
            state
            for state in sp.replay(game)
            if state.phase == "bidding" and len(state.sheet.rows) == row["hand"] - 1
        )
        for given in range(rules.seats):
            seat = (given + row["game"]) % rules.seats
            assert sp.CardSet(row[f"hand_{given}"]) == bidding.hands[seat]
            assert row[f"numeric_bid_{given}"] == sp.Bid.parse(row[f"bid_{given}"]).tricks
    assert "hand_0" not in next(summary.hand_rows())


@pytest.mark.parametrize("preset", ["standard", "cutthroat"])
def test_the_margin_is_students_interval_for_the_paired_differences(preset):
    rules = sp.PRESETS[preset].replace(max_hands=1)
    bots = ["heuristic", "random", "heuristic"][: rules.sides]
    summary = sp.simulate(rules, bots, games=20, seed=1, keep_rows=True)
    points = [[row[f"points_{k}"] for k in range(rules.sides)] for row in summary.game_rows()]
    ahead = [own - fmean(others) for own, *others in points]
    margin = summary.sides[0].margin_per_hand
    assert float(margin) == pytest.approx(fmean(ahead))
    assert margin.high - margin.value == pytest.approx(student_t(19) * stdev(ahead) / 20**0.5)
    assert sum(float(side.margin_per_hand) for side in summary.sides) == pytest.approx(0)
    assert "Margin a hand" in str(summary)
    assert summary.to_dict()["sides"][0]["margin_per_hand"] == margin.to_dict()


def test_an_estimate_is_a_float_even_if_it_was_made_of_integers():
    assert repr(float(sp.Estimate(2, 1, 3))) == "2.0"


def test_the_flags_must_be_booleans():
    with pytest.raises(TypeError, match="keep_rows"):
        sp.simulate("short", "heuristic", games=1, seed=1, keep_rows="no")
    with pytest.raises(TypeError, match="cards"):
        sp.simulate("short", "heuristic", games=1, seed=1).hand_rows(cards="no")
