"""Letting bots play."""

import pickle
import random

import pytest
from helpers.errors import raises
from helpers.games import dealt, on_lead, refused

import spadeslib as sp
from spadeslib.bots import HeuristicBot, RandomBot
from spadeslib.bots.play_out import SeatRandom


@pytest.mark.parametrize("preset", sp.PRESETS)
def test_bots_finish_a_game_of_every_preset(preset):
    game = sp.play_out(sp.new_game(preset, seed=1), "heuristic", seed=1)
    assert game.is_over
    assert game.winning_side is not None


def test_until_hand_stops_when_the_hand_is_scored():
    for start in (sp.new_game(seed=1), on_lead()):
        game = sp.play_out(start, "random", seed=1, until="hand")
        assert (game.phase, len(game.sheet.rows)) == ("dealing", 1)


def test_the_seed_fixes_the_bots_choices():
    games = [sp.play_out(dealt(), "random", seed=seed, until="hand") for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_bot_gets_its_own_view_and_its_own_generator():
    asked = set()

    def spy(view, rng):
        assert (type(view), view.seat) == (sp.View, view.turn)
        assert isinstance(rng, random.Random)
        asked.add((view.seat, rng))
        return str(rng.choice(view.legal_actions))

    sp.play_out(dealt(), ["random", spy], seed=1, until="hand")
    assert sorted(seat for seat, _ in asked) == [1, 3]
    assert len({rng for _, rng in asked}) == 2


def reneges(view, rng):
    return rng.choice(view.hand if view.phase == "playing" else view.legal_actions)


def test_an_illegal_action_is_reported_with_the_means_to_reproduce_it():
    with raises(sp.BotError, "reneges", "seat 2", "hand 1", "chose") as caught:
        sp.play_out(dealt(), ["random", "random", reneges, "random"], seed=1)
    error = pickle.loads(pickle.dumps(caught.value))
    action = reneges(sp.view(error.game, error.seat), error.rng)
    with refused(caught.value.__cause__.reason) as again:
        sp.apply(error.game, action)
    assert str(again.value) == str(caught.value.__cause__)


def test_a_bot_that_raises_is_reported_with_its_error():
    with pytest.raises(sp.BotError, match=r"seat 0.*raised ZeroDivisionError") as caught:
        sp.play_out(dealt(), lambda _view, _rng: 1 / 0, seed=1)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ("heurstic", "did you mean 'heuristic'"),
        (["random"] * 3, r"2 \(one a side\) or 4 \(one a seat\), not 3"),
        (RandomBot, r"write RandomBot\(\)"),
    ],
)
def test_bad_bots_are_explained(bots, message):
    with pytest.raises((sp.SpadesError, TypeError), match=message):
        sp.play_out(dealt(), bots, seed=1)


@pytest.mark.parametrize("bot", [RandomBot(), HeuristicBot()])
def test_a_built_in_bot_answers_only_on_its_turn(bot):
    with refused("not_your_turn"):
        bot(sp.view(dealt(), 1), random.Random(1))
    with refused("wrong_phase"):
        bot(sp.view(sp.new_game(), 1), random.Random(1))


def test_a_seats_generator_is_a_whole_random():
    rng = SeatRandom(12345)
    twin = pickle.loads(pickle.dumps(rng))
    draws = [rng.random() for _ in range(2000)]
    assert draws == [twin.random() for _ in range(2000)]
    assert sum(draws) / 2000 == pytest.approx(0.5, abs=0.03)
    assert sorted(rng.sample(range(5), 5)) == [0, 1, 2, 3, 4]
    assert abs(rng.gauss(0, 1)) < 6
    assert (rng.getrandbits(0), rng.getrandbits(200).bit_length() > 180) == (0, True)
    rng.seed("text")
    twin.seed("text")
    assert rng.random() == twin.random()


def test_a_generators_state_includes_the_number_that_gauss_has_kept():
    rng = SeatRandom(1)
    first, twin = rng.gauss(0, 1), pickle.loads(pickle.dumps(rng))
    assert twin.gauss(0, 1) == rng.gauss(0, 1)
    rng.gauss(0, 1)
    rng.seed(1)
    assert rng.gauss(0, 1) == first


def test_a_failed_call_of_a_bot_that_uses_gauss_can_be_repeated():
    drawn = []

    def noisy(view, rng):
        drawn.append(rng.gauss(0, 1))
        return view.legal_actions[0] if len(drawn) == 1 else None

    with pytest.raises(sp.BotError) as caught:
        sp.play_out(dealt(), [noisy, "random", "random", "random"], seed=1)
    assert caught.value.rng.gauss(0, 1) == drawn[1]
