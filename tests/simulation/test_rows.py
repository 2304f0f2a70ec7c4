"""A simulation's kept rows, and the cards and numeric bids in them."""

import pickle
import random
from functools import partial

import pytest
from helpers.errors import raises
from helpers.policies import plainly_by_lot

import spadeslib as sp

pytestmark = pytest.mark.usefixtures("compiled_engine")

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


def test_the_flags_must_be_booleans():
    with pytest.raises(TypeError, match="keep_rows"):
        sp.simulate("short", "heuristic", games=1, seed=1, keep_rows="no")
    with pytest.raises(TypeError, match="cards"):
        sp.simulate("short", "heuristic", games=1, seed=1).hand_rows(cards="no")


def test_a_game_that_goes_differently_when_played_again_is_an_error(tmp_path):
    own = random.Random(1)
    bots = [sp.bots.with_bidding(lambda _view, _rng: own.randint(1, 5)), "heuristic"]
    run = partial(sp.simulate, sp.PRESETS["short"].replace(max_hands=5), bots, games=3, seed=1)
    summary, kept = run(), run(keep_rows=True)
    for again in (
        lambda: next(summary.game_rows()),
        lambda: next(summary.hand_rows()),
        lambda: summary.to_csv(tmp_path / "rows.csv"),
        lambda: summary.game(0),
        lambda: kept.game(0),
    ):
        with raises(sp.SpadesError, "game 0", "rng", "keep_rows=True"):
            again()
    assert sum(row["points_0"] for row in kept.game_rows()) == kept.sides[0].points
    assert not list(tmp_path.iterdir())
