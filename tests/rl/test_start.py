"""An episode from a chosen state."""

import pytest
from helpers.errors import raises
from helpers.games import after_cards, endgame, on_lead, played_through

import spadeslib as sp
from spadeslib import rl

pytestmark = pytest.mark.parametrize("make", [rl.env, rl.single_env])


def started(make, start, rules="standard", seed=1, **settings):
    env = make(rules, **settings)
    env.reset(seed=seed, options={"start": start})
    return env.unwrapped


def test_from_standings(make):
    start = (sp.Standing(450, 8), sp.Standing(-20))
    game, other = (started(make, start, seed=seed).game for seed in (1, 2))
    assert game.sheet.standings == start
    assert started(make, start).game == game
    assert game.hands != other.hands


def test_from_a_game_with_later_deals_from_the_seed(make):
    start = on_lead()
    game, other = (started(make, start, seed=seed).game for seed in (1, 2))
    assert (game.hands, sp.view(game, 0)) == (start.hands, sp.view(start, 0))
    assert game.seed != other.seed


def test_hands_and_rewards_count_from_the_start(make):
    start = sp.play_out(sp.new_game("short", seed=1), "heuristic", abandon_after=2)
    start = sp.new_game(sp.PRESETS["short"], start=start.sheet)
    env = started(make, start, "short", abandon_after=2)
    while len(env.game.sheet.rows) == 2:
        turn = sp.view(env.game, env.game.turn)
        result = env.step(sp.bots.action_number(sp.bots.HeuristicBot()(turn, None)))
    ours, theirs = env.game.sheet.rows[2].sides
    reward, truncated = (
        (result[1], result[3]) if result else (env.rewards["seat_0"], env.truncations["seat_0"])
    )
    assert (reward, truncated) == (ours.total - theirs.total, False)


def test_a_start_that_gives_no_episode_is_refused(make):
    with raises(sp.RulesError, "start.rules"):
        started(make, on_lead(), "short")
    with raises(sp.SpadesError, "already over"):
        started(make, sp.concede(on_lead(), 0))
    last = endgame("AH", "KH", "3H", "AD", max_hands=1)
    with raises(sp.SpadesError, "ends once its hand is scored"):
        started(make, played_through(last), last.rules)
    if make is rl.single_env:
        with raises(sp.SpadesError, "before the learner"):
            started(make, after_cards(last, "AH"), last.rules)
