"""The Gymnasium vector environment, against Gymnasium's own and against the public verbs."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.spaces import MultiDiscrete
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from helpers.errors import assert_states, raises
from helpers.examples import examples
from helpers.own_bots import any_action, fails_late
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import rl, testing

pytestmark = pytest.mark.usefixtures("compiled_engine")

ONE_HAND = sp.Rules(max_hands=1)
HOUSE_RULES = [
    sp.Rules(max_hands=2, zero_bid=True, blind_bid_min=6, misdeal="no_spades", sets_to_lose=2),
    sp.Rules(max_hands=2, first_hand="bids_itself", bid_order="by_side"),
    sp.PRESETS["two_handed"].replace(max_hands=2),
    sp.PRESETS["cutthroat"].replace(max_hands=2),
    sp.PRESETS["joker_deuce"].replace(max_hands=2),
]


def sample(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True)


def test_only_the_vector_env_needs_numba():
    program = (
        "import sys; sys.modules['numba'] = None; from spadeslib import rl\n"
        "env = rl.single_env(); env.reset(); env.step(env.action_masks().argmax())\n"
        "rl.vector_env('standard', 2)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert_states(done.stderr.splitlines()[-1], "vector_env", "numba", "spadeslib[fast]")


def assert_vector_is_singles(rules, steps, mode=AutoresetMode.NEXT_STEP, **options):
    ours = rl.vector_env(rules, 3, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([partial(rl.single_env, rules, **options)] * 3, autoreset_mode=mode)
    assert ours.metadata == theirs.metadata
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert_same(ours.reset(seed=5), theirs.reset(seed=5))
    rng, episodes = np.random.default_rng(1), 0
    for _ in range(steps):
        actions = sample(ours.action_masks(), rng)
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        ended = result[2] | result[3]
        episodes += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded, match="autoreset is disabled"):
                ours.step(actions)
            assert_same(*(env.reset(options={"reset_mask": ended}) for env in (ours, theirs)))
    assert episodes
    assert_same(ours.reset(seed=[9, None, 2]), theirs.reset(seed=[9, None, 2]))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("options", [{"reward": "win"}, {"abandon_after": 1}], ids=str)
def test_a_vector_env_resets_and_seeds_as_gymnasiums_does(mode, options):
    assert_vector_is_singles(sp.Rules(max_hands=2), 50, mode, **options)


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_a_vector_env_is_single_envs_under_house_rules(rules):
    assert_vector_is_singles(rules, 80, others="random")


def test_a_vector_env_seats_any_bots():
    def at_random(views):
        legal = views.legal
        return (legal.cumsum(axis=1) > (views.random * legal.sum(axis=1))[:, None]).argmax(axis=1)

    bidder = sp.bots.with_bidding(any_action)
    others = [sp.bots.array_bot(at_random), any_action, bidder]
    assert_vector_is_singles(sp.Rules(max_hands=2), 70, others=others)


def assert_self_play_is_the_public_game(rules, reward, seed):
    envs = rl.vector_env(rules, 2, others=None, reward=reward, abandon_after=2)
    seen, info = envs.reset(seed=seed)
    single, public = rl.single_env(rules), rl.SpadesEnv(rules, reward=reward, abandon_after=2)
    single.reset(seed=seed + 1)
    public.reset(seed=single.game.seed)
    rng, ended = np.random.default_rng(seed), False
    while not ended:
        seat, actions = info["seat"][1], sample(envs.action_masks(), rng)
        assert seat == public.game.turn
        seen, rewards, terminated, truncated, info = envs.step(actions)
        public.step(actions[1])
        row = {name: array[1] for name, array in seen.items()}
        assert_same(row, rl.observation(sp.view(public.game, info["seat"][1])))
        assert info["rewards"][1].tolist() == list(public.rewards.values())
        assert rewards[1] == public.rewards[f"seat_{seat}"]
        assert terminated[1] == public.terminations["seat_0"]
        assert truncated[1] == public.truncations["seat_0"]
        ended = terminated[1] or truncated[1]


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_self_play_is_the_public_game_under_house_rules(rules):
    assert_self_play_is_the_public_game(rules, "margin", 1)


@examples(25)
@given(testing.rules(), st.sampled_from(["margin", "win"]), st.integers(0, 1000))
def test_self_play_is_the_public_game_under_any_rules(rules, reward, seed):
    assert_self_play_is_the_public_game(rules, reward, seed)


@pytest.mark.parametrize(
    ("spoil", "error", "message"),
    [
        (lambda a: [*a[:2], 0], sp.IllegalActionError, "in row 2, "),
        (lambda a: [a[0], 75, a[2]], sp.SpadesError, "in row 1, .* 0 to 74, not 75"),
        (lambda a: [-1, *a[1:]], sp.SpadesError, "in row 0, .* 0 to 74, not -1"),
        (lambda a: a[:2], sp.SpadesError, r"shape \(3,\)"),
        (lambda a: a / 1, TypeError, "integers"),
    ],
)
def test_a_bad_action_plays_nothing_in_any_row(spoil, error, message):
    envs, untouched = (rl.vector_env("standard", 3) for _ in range(2))
    assert_same(envs.reset(seed=1), untouched.reset(seed=1))
    actions = envs.action_masks().argmax(axis=1)
    with pytest.raises(error, match=message):
        envs.step(spoil(actions))
    assert_same(envs.step(actions), untouched.step(actions))


@pytest.mark.parametrize("copy", [True, False])
def test_observations_are_overwritten_only_on_request(copy):
    envs = rl.vector_env("standard", 2, others=None, copy=copy)
    first = envs.reset(seed=1)[0]["observation"]
    kept = first.copy()
    second = envs.step(envs.action_masks().argmax(axis=1))[0]["observation"]
    assert not np.array_equal(kept, second)
    assert np.array_equal(first, kept if copy else second)


@pytest.mark.parametrize("make", [rl.single_env, partial(rl.vector_env, num_envs=2)])
def test_a_reset_is_needed_at_first_and_after_a_bot_fails(make):
    env = make("standard", others=fails_late)
    for call in (env.action_masks, lambda: env.step(0)):
        with pytest.raises(ResetNeeded):
            call()

    def play():
        for _ in range(50):
            env.step(env.action_masks().argmax(axis=-1))

    env.reset(seed=1)
    with raises(sp.BotError, "bot", "fails_late", "seat"):
        play()
    with pytest.raises(ResetNeeded):
        play()
    with pytest.raises(sp.SpadesError, match="a list of 3 bots"):
        make("standard", others=["random", "random"])


def test_gymnasiums_wrappers_count_the_episodes():
    envs = RecordEpisodeStatistics(rl.vector_env(ONE_HAND, 4, others=None))
    envs.reset(seed=1)
    for _ in range(70):
        envs.step(envs.unwrapped.action_masks().argmax(axis=1))
    assert len(envs.length_queue) == 4


def test_the_default_is_one_table_of_the_standard_rules():
    assert_same(rl.vector_env().reset(seed=1), rl.vector_env("standard", 1).reset(seed=1))


@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_call_and_render_give_what_gymnasiums_do(rules):
    ours = rl.vector_env(rules, 2, render_mode="ansi")
    theirs = SyncVectorEnv([partial(rl.single_env, rules, render_mode="ansi")] * 2)
    assert_same(ours.reset(seed=1), theirs.reset(seed=1))
    for name in ("action_space", "observation_space", "render_mode", "spec"):
        assert ours.get_attr(name) == theirs.get_attr(name)
    rng, phases = np.random.default_rng(1), set()
    for _ in range(70):
        assert_same(ours.call("action_masks"), theirs.call("action_masks"))
        assert ours.render() == ours.call("render") == theirs.render()
        for game, single in zip(ours.call("game"), theirs.call("game"), strict=True):
            assert (game.hands, sp.view(game, 0)) == (single.hands, sp.view(single, 0))
            assert sp.loads(sp.dumps(game)).hands == game.hands
            phases.add(game.phase)
        actions = sample(ours.action_masks(), rng)
        assert_same(ours.step(actions), theirs.step(actions))
    assert "over" in phases


def test_call_needs_a_reset_and_a_name_that_a_row_has():
    envs = rl.vector_env()
    with raises(ResetNeeded, "reset()"):
        envs.call("game")
    with raises(AttributeError, "action_mask", "action_masks"):
        envs.call("action_mask")


def test_self_play_prints_the_view_of_the_seat_on_turn(capsys):
    envs = rl.vector_env(num_envs=4, others=None, render_mode="human")
    envs.reset(seed=1)
    views = [sp.view(game, game.turn) for game in envs.call("game")]
    assert capsys.readouterr().out == "".join(f"{seen}\n" for seen in views)


def test_the_action_space_samples_from_any_of_the_masks():
    envs, theirs = rl.vector_env(ONE_HAND, 3), MultiDiscrete([75] * 3, seed=1)
    seen = envs.reset(seed=1)[0]
    envs.action_space.seed(1)
    for _ in range(20):
        assert envs.action_masks().dtype == np.bool_
        for mask in (envs.action_masks(), envs.call("action_masks"), seen["action_mask"]):
            actions = envs.action_space.sample(mask)
            assert_same(actions, theirs.sample(tuple(np.array(mask, np.int8))))
        seen = envs.step(actions)[0]
    mask = envs.action_masks()[0]
    assert mask[envs.single_action_space.sample(mask)]
    assert envs.action_space.sample() in theirs


def test_a_start_is_refused_and_not_ignored():
    with raises(sp.SpadesError, "single_env"):
        rl.vector_env("short", 2).reset(options={"start": [sp.Standing(), sp.Standing()]})
