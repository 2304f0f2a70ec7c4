"""The Gymnasium environment for one seat, against Gymnasium's checks and the public verbs."""

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers.errors import raises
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


def test_a_render_shows_the_learners_view_and_no_other_cards(capsys):
    env, printing = (rl.single_env(render_mode=mode) for mode in ("ansi", "human"))
    with raises(ResetNeeded, "reset()", "render()"):
        env.render()
    frames = []
    for move in (lambda env: env.reset(seed=1), lambda env: env.step(74)):
        move(env), move(printing)
        frames.append(env.render())
        assert frames[-1] == str(sp.view(env.game, 0)) != str(env.game)
    assert capsys.readouterr().out == "".join(f"{frame}\n" for frame in frames)
    assert (env.render_mode, env.metadata["render_modes"]) == ("ansi", ["ansi", "human"])
    with raises(sp.SpadesError, "render_mode", "rgb_array"):
        rl.single_env(render_mode="rgb_array")


def test_gymnasium_makes_and_checks_it_in_every_render_mode():
    spec = EnvSpec("Spades-v0", rl.single_env, vector_entry_point=rl.vector_env)
    check_env(gymnasium.make(spec, render_mode="ansi").unwrapped)
    assert gymnasium.make_vec(spec, 3).num_envs == 3


def test_the_action_space_samples_from_either_mask():
    env, theirs = rl.single_env(), Discrete(75, seed=1)
    seen = env.reset(seed=1)[0]
    env.action_space.seed(1)
    assert env.action_space == theirs
    for _ in range(20):
        assert env.action_masks().dtype == np.bool_
        for mask in (env.action_masks(), seen["action_mask"]):
            action = env.action_space.sample(mask)
            assert action == theirs.sample(seen["action_mask"])
        seen, *_, info = env.step(action)
        assert info == {}
    assert env.action_space.sample(probability=np.eye(75)[9]) == 9
