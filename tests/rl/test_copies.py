"""A copied or pickled environment plays on as the original does, and apart from it."""

import copy
import pickle
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from helpers.own_bots import any_action

import spadeslib as sp
from spadeslib import rl

pytestmark = pytest.mark.usefixtures("compiled_engine")

RULES = sp.Rules(max_hands=2)
COPIERS = [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env, pickle.HIGHEST_PROTOCOL))]


def steps(env, count):
    results = []
    for _ in range(count):
        results.append(env.step(env.action_masks().argmax(axis=-1)))
        if isinstance(env, rl.single.SingleEnv) and results[-1][2]:
            env.reset()
    return results


@pytest.mark.parametrize("copier", COPIERS)
@pytest.mark.parametrize(
    "make",
    [
        partial(rl.single_env, others=["random", "heuristic", any_action]),
        partial(rl.vector_env, num_envs=2),
        partial(rl.vector_env, num_envs=2, others=None),
        partial(rl.vector_env, num_envs=2, others=["random", "heuristic", any_action], copy=False),
    ],
)
def test_a_copy_of_a_gymnasium_environment_gives_the_same_steps(make, copier):
    env = copier(make(RULES))
    env.reset(seed=1)
    steps(env, 20)
    twin = copier(env)
    found = steps(twin, 130)
    assert data_equivalence(found, steps(env, 130), exact=True)
    assert np.any([result[1] for result in found])
    assert np.any([result[2] for result in found])


def test_a_pickled_vector_env_plays_on_in_another_process():
    envs = rl.vector_env(RULES, 2)
    envs.reset(seed=1)
    program = (
        "import pickle, sys; envs = pickle.load(sys.stdin.buffer)\n"
        "print([envs.step(envs.action_masks().argmax(1))[1].tolist() for _ in range(40)])"
    )
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, input=pickle.dumps(envs), capture_output=True, check=True)
    assert done.stdout.decode().strip() == str([result[1].tolist() for result in steps(envs, 40)])


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_the_turn_based_environment_gives_the_same_turns(copier):
    def turns(env, most):
        seen = []
        for _ in env.agent_iter(most):
            seen.append(last := env.last())
            env.step(None if last[2] else last[0]["action_mask"].argmax())
        return seen

    env = copier(rl.env(RULES))
    env.reset(seed=1)
    turns(env, 20)
    twin = copier(env)
    found = turns(twin, 500)
    assert data_equivalence(found, turns(env, 500), exact=True)
    assert any(last[1] for last in found)
    env.reset(), twin.reset()
    assert twin.unwrapped.game == env.unwrapped.game
