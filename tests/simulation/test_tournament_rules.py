"""The tournament rules on every route by which games are played."""

from random import Random

import numpy as np
import pytest
from helpers.games import dealt, random_rules
from helpers.own_bots import in_disguise

import spadeslib as sp
from spadeslib import rl, testing
from spadeslib.bots import HeuristicBot, SearchBot, array_bot, with_bidding

pytestmark = pytest.mark.usefixtures("compiled_engine")

SHORT = sp.Rules(
    nil=False, min_table_bid=12, exact_total="barred", misdeal="no_spades_or_faces",
    misdeal_dealer="next", sets_in_a_row_to_lose=2, target=300,
)  # fmt: skip
DRAWN = sp.Rules(
    mode="two_handed", draw_discard="unseen", first_hand="bids_itself", first_hand_min_tricks=5,
    min_table_bid=13, target=400,
)  # fmt: skip


def outcome(rules, bots, engine, **how):
    summary = sp.simulate(rules, bots, games=12, seed=1, engine=engine, keep_rows=True, **how)
    return list(summary.game_rows()), list(summary.hand_rows(cards=True))


def by_the_last_trick(game):
    """A rule that shows in the score whether each route has the same last trick and dealer."""
    return {0: game.dealer + (game.last_trick.winner if game.last_trick else 9)}


@pytest.mark.parametrize("rules", [SHORT, DRAWN])
@pytest.mark.parametrize("adjust", [None, by_the_last_trick])
def test_every_route_plays_the_same_games(rules, adjust):
    games, hands = outcome(rules, in_disguise("heuristic"), "python", adjust=adjust)
    assert any(sum(hand[f"tricks_{n}"] for n in range(rules.seats)) < 13 for hand in hands)
    for bots in "heuristic", with_bidding(HeuristicBot()):
        for engine in "python", "compiled":
            assert outcome(rules, bots, engine, adjust=adjust) == (games, hands)


def test_a_hands_row_has_its_dealer_after_a_misdeal():
    games, hands = outcome(SHORT, "heuristic", "compiled")
    first = {game["game"]: game["first_dealer"] for game in games}
    assert any(hand["dealer"] != (first[hand["game"]] + hand["hand"] - 1) % 4 for hand in hands)


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_an_array_bot_is_shown_no_last_trick_after_hands_thrown_in(engine):
    def lowest(views):
        assert (views.last_trick.winner == -1).all()
        return views.legal.argmax(axis=1)

    summary = sp.simulate(SHORT, array_bot(lowest), games=2, seed=1, abandon_after=3, engine=engine)
    assert len(list(summary.hand_rows())) == 6


@pytest.mark.parametrize(
    ("bots", "engine"),
    [("heuristic", "python"), ("heuristic", "compiled"), (in_disguise("heuristic"), "python")],
)
def test_games_from_a_time_call_end_with_the_first_hand_that_leaves_a_leader(bots, engine):
    start = sp.call_time(dealt(rules="short", start=[sp.Standing(1), sp.Standing()]))
    games, _ = outcome("short", bots, engine, start=start)
    assert {(game["hands"], game["finished"]) for game in games} == {(1, True)}


@pytest.mark.parametrize("rules", [SHORT, DRAWN])
def test_the_search_plays_them(rules):
    game = sp.play_out(sp.new_game(rules, seed=2), SearchBot(rollouts=20), seed=0, abandon_after=3)
    testing.check_invariants(game)
    assert game.sheet.rows


def test_a_learner_is_rewarded_for_a_hand_thrown_in():
    one, many = rl.single_env(SHORT), rl.vector_env(SHORT, 1)
    seen, _ = one.reset(seed=3)
    rows, _ = many.reset(seed=3)
    is_over = False
    while not is_over:
        assert seen["observation"].tolist() == rows["observation"][0].tolist()
        action = seen["action_mask"].argmax()
        seen, reward, is_over, _, _ = one.step(action)
        rows, rewards, *_ = many.step(np.array([action]))
        assert reward == rewards[0]
    assert "thrown in" in str(one.unwrapped.game.sheet)


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_options_leaves_a_seat_without_a_bid(seed):
    rng = Random(seed)
    for _ in range(60):
        rules = random_rules(rng.random()).replace(exact_total="barred", bonuses=())
        game = sp.deal(sp.new_game(rules, seed=rng.randrange(10**9)))
        while game.phase in ("drawing", "bidding"):
            legal = sp.legal_actions(game)
            game = sp.apply(game, rng.choice(legal[: rng.choice([3, 6, 99])]))
        testing.check_invariants(game)
        if game.phase in ("playing", "scoring") and None not in game.bids:
            tricks = [game.rules.hand_size, 0, 0, 0][: game.rules.seats]
            assert sp.score_hand(game.sheet, game.bids, None if game.turn is None else tricks).rows
