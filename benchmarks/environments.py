"""The learning environments against OpenSpiel, in decisions with an observation and a mask.

Both are timed by CPU time. An episode is one hand, and the first legal action is taken. The deals
of the peer's bare state are not timed.
"""

import random
import time

import numpy as np
import pyspiel
from open_spiel.python import rl_environment
from timing import machine, rates, report

import spadeslib as sp
from spadeslib import rl

ONE_HAND = sp.Rules(max_hands=1)  # as OpenSpiel's episodes are
HANDS, SIZES = 20, (64, 1024, 2048, 4096, 16384)
rng = random.Random(1)


def openspiel_deal(peer=pyspiel.load_game("spades")):  # noqa: B008
    state = peer.new_initial_state()
    for card in rng.sample(range(52), 52):
        state.apply_action(card)
    return state


DEALS = [openspiel_deal() for _ in range(HANDS)]  # The peer's deals are not timed, and ours are.


def openspiel_states():
    decisions = 0
    for dealt in DEALS:
        state = dealt.clone()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(state.legal_actions_mask().index(1))
            decisions += 1
    return decisions


def openspiel_environment(peer=rl_environment.Environment("spades")):  # noqa: B008
    decisions = 0
    for _ in range(HANDS):
        step = peer.reset()
        while not step.last():
            seen = step.observations
            step = peer.step([seen["legal_actions"][seen["current_player"]][0]])
            decisions += 1
    return decisions


def pettingzoo(env=rl.env(ONE_HAND)):  # noqa: B008
    decisions = 0
    for seed in range(HANDS):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            seen, _, is_over, _, _ = env.last()
            env.step(None if is_over else seen["action_mask"].argmax())
            decisions += not is_over
    return decisions


def single(env=rl.single_env(ONE_HAND)):  # noqa: B008
    decisions = 0
    for _ in range(HANDS):
        seen, is_over = env.reset()[0], False
        while not is_over:
            seen, _, is_over, _, _ = env.step(seen["action_mask"].argmax())
            decisions += 1
    return decisions


def vector(size, **options):
    envs = rl.vector_env(ONE_HAND, size, **options)
    envs.reset(seed=1)
    ended = np.zeros(size, bool)

    def run():
        nonlocal ended
        decisions = 0
        for _ in range(60):
            decisions += size - np.count_nonzero(ended)  # A step that resets a row is no decision.
            ended = envs.step(envs.action_masks().argmax(axis=1))[2]
        return decisions

    return run


def zeroing(size):
    """The least that a step must do. It shows when the rows outgrow the processor's cache."""
    length = rl.single_env(ONE_HAND).observation_space["observation"].shape[0]

    def run():
        for _ in range(60):
            np.empty((size, length), np.float32).view(np.uint8).fill(0)
        return 60 * size

    return run


if __name__ == "__main__":
    print(machine())
    vectors = {f"self-play, {size} rows": vector(size, others=None) for size in SIZES}
    vectors |= {f"only zeroing {size} observations": zeroing(size) for size in SIZES[1:]}
    vectors["among heuristic bots, 1024 rows"] = vector(1024)
    singles = {"PettingZoo": pettingzoo, "single_env": single}
    peers = {"OpenSpiel's states": openspiel_states, "rl_environment": openspiel_environment}
    found = rates(vectors | peers | singles, rounds=11, clock=time.process_time)
    for names, peer in zip((vectors, singles), peers, strict=True):
        for name in names:
            report(found, name, peer, "decisions")
