"""The Gymnasium environment for one seat, against Gymnasium's checks and the public verbs."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers.own_bots import any_action

import spadeslib as sp
from spadeslib import rl
from spadeslib.rl.single import MOST_ILLEGAL_IN_A_ROW


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize("preset", ["standard", "cutthroat", "two_handed"])
def test_gymnasiums_own_check_passes(preset):
    check_env(rl.single_env(preset), skip_render_check=True)


def test_a_single_episode_is_the_game_that_the_same_bots_play_out():
    env, heuristic = (
        rl.single_env("short", others=["random", "heuristic", any_action]),
        sp.bots.HeuristicBot(),
    )
    seen, total, is_over = env.reset(seed=3)[0], 0, False
    while not is_over:
        assert_same(seen, rl.observation(sp.view(env.game, 0)))
        assert env.action_masks().tolist() == seen["action_mask"].astype(bool).tolist()
        action = sp.bots.action_number(heuristic(sp.view(env.game, 0), None))
        seen, reward, is_over, _, _ = env.step(np.array(action))
        total += reward
    seed, bots = env.game.seed, ["heuristic", "random", "heuristic", any_action]
    assert env.game == sp.play_out(sp.new_game("short", seed=seed), bots, seed=seed)
    ours, theirs = env.game.sheet.standings
    assert total == ours.points - theirs.points
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_single_env_plays_nothing_for_an_illegal_action_and_gives_up_in_the_end():
    env = rl.single_env()
    seen, game = env.reset(seed=1)[0], env.game
    for _ in range(MOST_ILLEGAL_IN_A_ROW - 1):
        result = env.step(0)
    assert_same(result, (seen, 0.0, False, False, {"illegal_action": True}))
    assert env.step(0)[3]
    assert env.game == game
