"""Bonuses in simulations, on both engines, and in the environments' rewards."""

from random import Random

import numpy as np
import pytest
from helpers.games import after_bids, random_bonuses, random_rules

import spadeslib as sp
from spadeslib import Bonus, rl

pytestmark = pytest.mark.usefixtures("compiled_engine")
LAST = Bonus("Last trick", 1000, trick="last")
RULES = sp.PRESETS["short"].replace(
    bonuses=[Bonus("Twins", 50, bid_gap=0, made=True), Bonus("Ace", -5, takes="AS AH AD AC")]
)


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 100))]
)
def test_the_engines_agree_under_generated_bonuses(seed):
    rules = random_rules(seed).replace(bonuses=random_bonuses(Random(seed), 8))
    bots = ["heuristic", "random", "casual", "heuristic"][: rules.seats]
    settings = {"games": rules.sides, "seed": seed, "rotate": True, "abandon_after": 5}
    python, compiled = (
        sp.simulate(rules, bots, engine=engine, keep_rows=True, **settings)
        for engine in ("python", "compiled")
    )
    assert python == compiled
    assert list(python.hand_rows()) == list(compiled.hand_rows())


def test_the_rows_count_each_bonus_for_the_bots_that_earned_it():
    summary = sp.simulate(RULES, ["heuristic", "casual"], games=4, seed=1, rotate=True)
    hands = list(summary.hand_rows())
    for row in summary.game_rows():
        scored = summary.game(row["game"]).sheet.rows
        for side in (0, 1):
            scores = [each.sides[(side + row["rotation"]) % 2] for each in scored]
            keys = f"bonus_points_{side}", f"earned_Twins_{side}", f"earned_Ace_{side}"
            found = [[hand[key] for key in keys] for hand in hands if hand["game"] == row["game"]]
            assert found == [[score.bonus_points, *score.bonuses] for score in scores]
            assert [row[key] for key in keys] == list(map(sum, zip(*found, strict=True)))
            assert row[f"points_{side}"] == sum(score.total for score in scores)
    assert str(summary).startswith("4 games of short with Twins and Ace,")


def test_a_bot_and_a_function_of_one_s_own_see_the_bonuses_on_either_engine():
    def bid_by_bonuses(view, _rng):
        return 2 + sum(row.sides[0].bonuses[1] for row in view.sheet.rows) % 3

    def doubled(game):
        return [side.bonus_points for side in sp.score(game).sheet.rows[-1].sides]

    for keywords in {}, {"adjust": doubled}:
        bots = [sp.bots.with_bidding(bid_by_bonuses), "heuristic"]
        python, compiled = (
            sp.simulate(RULES, bots, games=3, seed=1, engine=engine, **keywords)
            for engine in ("python", "compiled")
        )
        assert python == compiled


def test_a_simulation_from_mid_hand_counts_what_was_taken_before():
    game = sp.play_out(sp.new_game(RULES.replace(max_hands=1), seed=1), "heuristic", seed=1)
    for engine in ("python", "compiled"):
        start = sp.view(sp.replay(game)[-8], 0)
        summary = sp.simulate(game.rules, "random", games=3, seed=1, start=start, engine=engine)
        rows = summary.game_rows(engine=engine)
        assert {row["earned_Ace_0"] + row["earned_Ace_1"] for row in rows} == {4}


def test_the_heuristic_plays_a_hand_as_it_would_without_the_bonuses():
    for seed in range(10):
        start = [sp.Standing(20 * seed), sp.Standing(180)]
        games = [
            sp.play_out(
                sp.new_game(rules, seed=seed, start=start), "heuristic", seed=1, until="hand"
            )
            for rules in (sp.Rules(), sp.Rules(bonuses=random_bonuses(Random(seed), 8)))
        ]
        plain, with_bonuses = (sp.replay(game)[-2] for game in games)
        assert (plain.bids, plain.tricks) == (with_bonuses.bids, with_bonuses.tricks)


def test_the_heuristic_knows_that_a_hand_thrown_in_may_score_nothing():
    def is_thrown_in(option, bids, hand):
        rules = sp.PRESETS["short"].replace(min_table_bid=11, thrown_in_score=option, nil=False)
        game = after_bids(sp.deal(sp.new_game(rules, seed=1, dealer=3), {3: hand}), *bids)
        return sp.apply(game, sp.bots.HeuristicBot()(sp.view(game, 3), Random())).turn is None

    strong, weak = ((1, 4, 1), "AKQ.AK32.K32.432"), ((4, 1, 4), "432.K432.432.432")
    assert [is_thrown_in(option, *strong) for option in ("made", "nothing")] == [True, False]
    assert is_thrown_in("nothing", *weak)


def test_the_rewards_have_the_bonuses_and_the_observations_keep_their_shape():
    rules = sp.Rules(max_hands=1, double_nil=False, bonuses=[LAST])
    one, many = rl.single_env(rules), rl.vector_env(rules, 1)
    seen, _ = one.reset(seed=1)
    many.reset(seed=1)
    assert one.observation_space == rl.single_env("short").observation_space
    over = False
    while not over:
        action = int(seen["action_mask"].argmax())
        seen, reward, over, *_ = one.step(action)
        assert many.step(np.array([action]))[1].tolist() == [reward]
    ours, theirs = one.game.sheet.rows[0].sides
    assert reward == ours.total - theirs.total
    assert abs(reward) > 600
