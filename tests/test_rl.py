"""The PettingZoo environment."""

import random
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test
from support.games import ONE_SUIT_EACH, dealt, on_lead

import spadeslib as sp
from spadeslib import rl, testing

# PettingZoo advises against a dictionary with a mask in any game but those that it ships.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("preset", ["standard", "cutthroat", "suicide"])
def test_pettingzoos_own_tests_pass(preset):
    api_test(rl.env(preset, abandon_after=3), num_cycles=300)
    seed_test(partial(rl.env, preset, abandon_after=2), num_cycles=200)


def episode(env, seed):
    """Each seat's return under random play."""
    env.reset(seed=seed)
    rng, returns = random.Random(seed), dict.fromkeys(env.possible_agents, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        returns[agent] += reward
        assert env.observation_space(agent).contains(seen)
        env.step(
            None if terminated or truncated else rng.choice(np.flatnonzero(seen["action_mask"]))
        )
    return list(returns.values())


@settings(max_examples=10)
@given(testing.rules())
def test_under_any_rules_the_return_is_the_sides_margin(rules):
    env = rl.env(rules, abandon_after=2)
    returns = episode(env, 1)
    points = [standing.points for standing in env.unwrapped.game.sheet.standings]
    assert returns[0] == pytest.approx(points[0] - np.mean(points[1:]))


def test_the_reward_can_be_the_win():
    env = rl.env(sp.Rules(max_hands=2), reward="win")
    returns = episode(env, 1)
    assert returns == [
        1 if seat % 2 == env.unwrapped.game.winning_side else -1 for seat in range(4)
    ]


def observed(game, agent):
    env = rl.SpadesEnv()
    env.game = game
    return {name: array.tolist() for name, array in env.observe(agent).items()}


def test_an_agent_observes_its_own_cards_and_no_others():
    spades, hearts, diamonds, clubs = ONE_SUIT_EACH
    one = on_lead([spades, hearts, diamonds, clubs], seed=1)
    other = on_lead([clubs, hearts, spades, diamonds], seed=2)
    alike = [observed(one, f"seat_{n}") == observed(other, f"seat_{n}") for n in range(4)]
    assert alike == [False, True, False, False]
    assert observed(dealt(seed=1), "seat_0") == observed(dealt(seed=2), "seat_0")  # face down


def test_the_mask_has_the_legal_actions():
    seen = sp.view(sp.look(dealt()), 0)
    mask = rl.observation(seen)["action_mask"]
    assert {rl.ACTIONS[n] for n in np.flatnonzero(mask)} == set(seen.legal_actions)


def test_an_illegal_action_is_refused():
    env = rl.env()
    env.reset(seed=1)
    with pytest.raises(sp.IllegalActionError):
        env.step(0)
