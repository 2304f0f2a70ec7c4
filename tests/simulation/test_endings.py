"""How simulated games ended, and the figures when some did not."""

import json
import math
from collections import Counter
from importlib.util import find_spec

import pytest
from typer.testing import CliRunner

import spadeslib as sp
from spadeslib import rl
from spadeslib.cli.app import app

pytestmark = pytest.mark.usefixtures("compiled_engine")

ENGINES = ["python", "compiled"] if find_spec("numba") else ["python"]
LONG = sp.Rules(max_hands=250)


def test_abandoned_games_are_not_lost():
    cut, whole = (
        sp.simulate("suicide", ["heuristic", "random"], games=200, seed=1, abandon_after=most)
        for most in (None, 5000)
    )
    assert (cut.wins, whole.wins) == ((189, 0), (200, 0))
    assert f"{cut.sides[0].win_rate:.1%}" == "100.0% (90.4% to 100.0%)"
    assert f"{cut.sides[1].win_rate:.1%}" == "0.0% (0.0% to 9.6%)"
    assert f"{cut.hands_per_game:.0f}" == "43 (36 or more)"
    assert cut.to_dict()["hands_per_game"]["high"] is None
    assert repr(cut) == "<Summary: 200 games, wins (189, 0), 11 unfinished>"
    assert repr(cut.sides[0]).endswith(", 11 unfinished>")
    assert "unfinished" not in repr(whole) + repr(whole.sides)


@pytest.mark.parametrize("rules", ["short", "cutthroat", sp.Rules(max_hands=6, bag_limit=3)])
@pytest.mark.parametrize("most", [1, 3, 5])
def test_each_interval_holds_what_the_games_give_when_played_out(rules, most):
    def figures(**how):
        found = sp.simulate(rules, "heuristic", games=60, seed=1, **how)
        return [
            *(found.hands_per_game, found.first_dealer_win_rate, found.halfway_win_rate),
            *found.endings.values(),
            *(side.win_rate for side in found.sides),
            *(side.bag_penalties_per_game for side in found.sides),
        ]

    for cut, whole in zip(figures(abandon_after=most), figures(), strict=True):
        assert cut is None or cut.low <= whole.value <= cut.high
        assert cut is None or cut.low <= cut.value <= cut.high or (cut.low, cut.high) == (0, 1)


def test_with_no_game_finished_a_win_rate_can_be_anything_and_a_length_its_limit():
    summary = sp.simulate(LONG, "random", games=4, seed=1, abandon_after=9)
    assert summary.sides[0].win_rate == summary.endings["max_hands"] == sp.Estimate(math.nan, 0, 1)
    assert f"{summary.sides[0].win_rate:.0%}" == "unknown (0% to 100%)"
    assert summary.to_dict()["sides"][0]["win_rate"] == {"value": None, "low": 0, "high": 1}
    assert (summary.hands_per_game.value, summary.hands_per_game.high) == (9, 250)


def test_a_comparison_allows_for_abandoned_games():
    def changes(**how):
        effects = sp.compare("short", "standard", games=30, **how).effects
        return {each.figure: each.change for each in effects}

    cut, whole = changes(abandon_after=6), changes()
    assert math.isinf(cut["hands_per_game"].high)
    for name in ("hands_per_game", "first_dealer_win_rate", "halfway_win_rate"):
        assert cut[name].low <= whole[name].value <= cut[name].high


def test_a_comparison_prints_that_a_length_is_unknown():
    text = str(sp.compare("standard", "jokers", games=10, abandon_after=3))
    assert "Hands a game 3.00 or more 3.00 or more +0.00 (range unknown)" in " ".join(text.split())


def test_a_report_does_not_give_an_abandoned_games_length_as_a_games():
    text = " ".join(str(sp.validate("short", games=10, abandon_after=3)).split())
    assert "and over 3 at the 90th" in text


def test_a_game_with_a_limit_is_played_to_it():
    summary = sp.simulate(LONG, "random", games=2, seed=1)
    assert (summary.hands, summary.unfinished, summary.game(0).ending) == (500, 0, "max_hands")
    assert sp.play_out(sp.new_game(LONG, seed=1), "random", seed=1).ending == "max_hands"
    line = "simulate --set max_hands=250 --bots random --games 1 --json"
    assert json.loads(CliRunner().invoke(app, line.split()).stdout)["hands"] == 250


def test_an_episode_with_a_limit_is_played_to_it():
    env = rl.single_env(sp.Rules(max_hands=201, min_team_bid=13), others="random")
    env.reset(seed=1)
    is_over = is_truncated = False
    while not (is_over or is_truncated):
        _, _, is_over, is_truncated, _ = env.step(env.action_masks().argmax())
    assert (is_over, is_truncated) == (True, False)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("adjust", [None, lambda _game: {}])
def test_the_rows_and_the_shares_say_how_the_games_ended(engine, adjust):
    rules = sp.Rules(target=300, max_hands=5, sets_to_lose=2, min_table_bid=12)
    summary = sp.simulate(rules, "heuristic", games=40, seed=1, engine=engine, adjust=adjust)
    games = [summary.game(number) for number in range(40)]
    assert [row["ending"] for row in summary.game_rows()] == [game.ending for game in games]
    counted = Counter(game.ending for game in games)
    assert set(counted) == {"target", "max_hands", "sets"}
    for ending, share in summary.endings.items():
        assert share.value == counted[ending] / 40 == summary.to_dict()["endings"][ending]["value"]
        assert (share.high > 0) == (f"Ended by {ending}" in str(summary)) == (ending in counted)

    thrown_in = [sum(row.tricks_won) < 13 for game in games for row in game.sheet.rows]
    assert [row["thrown_in"] for row in summary.hand_rows()] == thrown_in
    assert summary.thrown_in_rate.value == sum(thrown_in) / len(thrown_in) > 0
    assert "Hands thrown in" in str(summary)


def test_an_abandoned_game_has_no_ending_though_it_is_due():
    start = [sp.Standing(10_000), sp.Standing(10_000)]
    level = lambda game: [-side.total for side in sp.score(game).sheet.rows[-1].sides]  # noqa: E731
    summary = sp.simulate(
        "short", "random", games=1, seed=1, abandon_after=2, start=start, adjust=level
    )
    assert [(row["finished"], row["ending"]) for row in summary.game_rows()] == [(False, None)]
    assert summary.thrown_in_rate == summary.endings["sets"] == sp.Estimate(0, 0, 0)
