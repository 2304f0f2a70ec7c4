"""What happens when an array bot's policy goes wrong."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from helpers.errors import assert_states, raises
from helpers.policies import by_lot

import spadeslib as sp
from spadeslib import rl
from spadeslib.bots import action_number, array_bot, with_bidding
from spadeslib.values.actions import ALL_ACTIONS

pytestmark = pytest.mark.usefixtures("compiled_engine")

ENGINES = pytest.mark.parametrize("engine", ["python", "compiled"])
WRONG = {
    "the shape": lambda views: by_lot(views)[:, None],
    r"not \(\)": lambda _: 55,
    "one action for each row": lambda _: None,
    r"not \(0,\)": lambda _: [],
    "integers, not float64": lambda views: by_lot(views) * 1.0,
    "integers, not bool": lambda views: views.legal[:, 0],
    "integers, not str": lambda views: ["nil"] * len(views),
    "integers, not object": lambda views: [sp.NIL] * len(views),
    "so -1 is none": lambda views: np.full(len(views), -1),
    "so 18446744073709551615 is none": lambda views: np.full(len(views), 2**64 - 1, np.uint64),
    "illegal action": lambda views: [action_number("AS")] * len(views),
    "read-only": lambda views: views.hand.fill(True),
}


def error_of(policy, engine, rules="short", phases=("bidding",), games=8):
    bot = array_bot(policy, phases=phases)
    with pytest.raises(sp.BotError) as caught:
        sp.simulate(rules, ["heuristic", bot], games=games, seed=1, engine=engine)
    return bot, pickle.loads(pickle.dumps(caught.value))


@ENGINES
@pytest.mark.parametrize("says", WRONG)
def test_a_wrong_answer_is_reported_with_its_game_and_seat_and_nothing_is_played(says, engine):
    _, error = error_of(WRONG[says], engine)
    with pytest.raises(sp.BotError, match=rf"in game 0 .* seat {error.seat}, in hand 1, .*{says}"):
        raise error
    assert error.game.turn == error.seat
    assert error.game.bids[1::2] == (None, None)


@pytest.mark.parametrize("fault", ["raises", "illegal", "unknown"])
def test_a_fault_at_one_table_of_many_is_reported_at_that_table(fault):
    asked = []

    def noting(views):
        asked.append(views)
        return by_lot(views)

    bot = array_bot(noting, phases=["bidding"])
    sp.simulate("short", ["heuristic", bot], games=8, seed=1, engine="compiled")
    unlucky = asked[3].random[5]

    def policy(views):
        if fault == "raises" and unlucky in views.random:
            raise KeyError("no such hand")
        return np.where(views.random == unlucky, 0 if fault == "illegal" else 500, by_lot(views))

    (_, expected), (bot, error) = (error_of(policy, engine) for engine in ("python", "compiled"))
    assert "in game 5 " in str(error)
    assert (str(error), error.rng.getstate()) == (str(expected), expected.rng.getstate())
    assert error.game == expected.game
    assert error.rng.random() == unlucky


@ENGINES
def test_the_game_in_an_error_has_the_cards_of_the_earlier_hands(engine):
    bot = with_bidding(lambda view, _rng: "AS" if view.sheet.rows else 2)
    with pytest.raises(sp.BotError, match="in hand 2") as caught:
        sp.simulate("short", [bot, "heuristic"], games=1, seed=1, engine=engine)
    assert len(sp.replay(caught.value.game)) > 52
    assert isinstance(caught.value.__cause__, sp.SpadesError)


def test_a_policy_that_fails_only_on_many_tables_is_still_reported():
    _, error = error_of(lambda views: by_lot(views)[:1], "compiled")
    assert "has the shape (8,), not (1,)" in str(error)


@pytest.mark.parametrize("deck", ["standard", "joker_deuce_deuce"])
@pytest.mark.parametrize("phase", ["bidding", "playing"])
def test_every_action_that_is_not_legal_is_refused(deck, phase):
    rules, seen = sp.Rules(deck=deck), []
    error_of(seen.append, "compiled", rules, [phase], games=1)
    illegal = set(range(len(ALL_ACTIONS))) - set(np.flatnonzero(seen[0].legal[0]))
    for number in illegal:
        _, error = error_of(lambda _, n=number: [n], "compiled", rules, [phase], games=1)
        assert "illegal action" in str(error)
        assert sp.view(error.game, error.seat).phase == phase


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(TypeError, match="policy must be a callable"):
        array_bot("heuristic")
    with pytest.raises(sp.SpadesError, match="did you mean 'bidding'"):
        array_bot(by_lot, phases=["biding"])
    with pytest.raises(TypeError, match="phases"):
        array_bot(by_lot, phases="bidding")


def test_an_actions_number_is_its_place_among_the_actions():
    actions = rl.actions("two_handed")
    assert [action_number(str(action)) for action in actions] == list(range(len(actions)))
    assert action_number(0) == action_number(sp.NIL)
    with raises(sp.SpadesError, "no game", "bid", "19"):
        action_number(19)


def test_without_numpy_array_bot_names_the_extra_at_once():
    code = "import sys; sys.modules['numpy'] = None; import spadeslib as sp; sp.bots.array_bot(abs)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert_states(done.stderr.splitlines()[-1], "array_bot", "numpy", "spadeslib[fast]")
