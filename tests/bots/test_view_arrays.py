"""A ``ViewArrays`` holds what the seats' views do, and nothing else."""

import gc
import pickle
from random import Random
from types import FunctionType, ModuleType

import attrs
import numpy as np
import pytest
from helpers.examples import examples
from helpers.games import ONE_SUIT_EACH, dealt, on_lead
from helpers.policies import by_lot, plainly_by_lot
from hypothesis import example, given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import rl, testing
from spadeslib.bots import ViewArrays, action_number, array_bot
from spadeslib.engine.compiled import dtype_of
from spadeslib.engine.observations import ViewRecord
from spadeslib.rules.options import IntRules
from spadeslib.rules.state import Hidden

pytestmark = pytest.mark.usefixtures("compiled_engine")

NAMES = {name for name in dir(ViewArrays) if name[0] != "_"}
SPADES, HEARTS, DIAMONDS, CLUBS = ONE_SUIT_EACH


def flags(actions, length=54):
    numbers = set(map(action_number, actions or ()))
    return [number in numbers for number in range(length)]


def numbers(actions, length):
    return [-1 if a is None else action_number(a) for a in actions] + [-1] * (length - len(actions))


def trick_fields(trick, seats):
    if trick is None:
        return [-1, [-1] * seats, -1]
    return [trick.leader, numbers(trick.cards, seats), trick.winner]


def expected_row(view, random):
    """What each attribute should hold, worked out from the view's public attributes."""
    rules, row = view.rules, {"random": random}
    for name in (
        "seat",
        "side",
        "turn",
        "dealer",
        "leader",
        "winning_side",
        "conceded",
        "ending",
        "winning_seat",
    ):
        row[name] = -1 if getattr(view, name) is None else getattr(view, name)
    for name in ("face_down", "hand_sizes", "contracts", "tricks_won"):
        row[name] = list(getattr(view, name))
    for name in ("hand", "unseen", "passed", "received", "discards", "legal_plays"):
        row[name] = flags(getattr(view, name))
    for name in ("legal_actions", "legal_bids"):
        row[name] = flags(getattr(view, name), len(rl.actions(rules)))
    tricks = [*view.tricks, *[None] * (rules.hand_size - len(view.tricks))]
    standings = [attrs.astuple(each) for each in view.sheet.standings]
    return row | {
        "legal": row["legal_actions"],
        "phase": view.phase,
        "is_over": view.is_over,
        "spades_broken": view.spades_broken,
        "observation": rl.observation(view)["observation"].tolist(),
        "drawn": numbers([view.drawn], 1)[0],
        "bids": numbers(view.bids, rules.seats),
        "trick": numbers(view.trick, rules.seats),
        "tricks": transposed(trick_fields(trick, rules.seats) for trick in tricks),
        "last_trick": trick_fields(view.last_trick, rules.seats),
        "sheet": [transposed(standings), len(view.sheet.rows)],
    }


def transposed(rows):
    return list(map(list, zip(*rows, strict=True)))


def row_of(views, row):
    def plain(value):
        if isinstance(value, tuple):
            return list(map(plain, value))
        assert len(value) == len(views)
        assert not value.flags.writeable
        return value.tolist()[row]

    return {name: plain(getattr(views, name)) for name in NAMES}


def arrays_given(rules, engine, games=2, seed=1):
    given = []
    bot = array_bot(lambda views: given.append(views) or by_lot(views))
    sp.simulate(rules, bot, games=games, seed=seed, abandon_after=2, engine=engine)
    return given


def arrays_of(view):
    given = []
    array_bot(lambda views: given.append(views) or by_lot(views))(view, Random(1))
    return given[0]


def test_every_attribute_of_a_view_is_there():
    of_view = {name for name in dir(sp.View) if name[0] != "_"} - {"to_dict", "from_dict", "parse"}
    assert NAMES | {"rules"} == of_view | {"legal", "random", "observation"}


@pytest.mark.parametrize("count", [1, pytest.param(30, marks=pytest.mark.slow)])
@pytest.mark.hypothesis
def test_every_field_in_the_compiled_engine_equals_the_views(count):
    @examples(count)
    @given(testing.rules(), st.integers())
    @example(sp.PRESETS["two_handed"], 1)
    @example(sp.Rules(deck="joker_deuce_deuce", double_nil_deficit=0, exchange_cards=2), 1)
    def check(rules, seed):
        expected = {}

        def plain(view, rng):
            state, random = rng.getstate(), rng.random()
            expected[random] = expected_row(view, random)
            rng.setstate(state)
            return plainly_by_lot(view, rng)

        sp.simulate(rules, plain, games=2, seed=seed, abandon_after=2)
        for views in arrays_given(rules, "compiled", seed=seed):
            assert views.rules == rules
            for row, random in enumerate(views.random):
                assert row_of(views, row) == expected.pop(random)
        assert not expected

    check()


@examples(40)
@given(
    st.sampled_from(["drawing", "bidding", "exchanging", "playing"]).flatmap(
        lambda phase: testing.games(phase=phase)
    )
)
def test_every_field_for_one_table_equals_the_views(game):
    view = sp.view(game, game.turn)
    assert row_of(arrays_of(view), 0) == expected_row(view, Random(1).random())


def referred_to(value):
    """Every object that can be reached from a value, short of code."""
    found, waiting = {}, [value]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | FunctionType | ModuleType):
            found[id(each)] = each
            waiting += gc.get_referents(each)
            if isinstance(each, np.ndarray | np.void):
                waiting.append(each.base)
            # A closure would hide what it holds from this walk.
            assert not any(getattr(f, "__closure__", None) for f in gc.get_referents(each))
    return found.values()


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.hypothesis
def test_the_object_refers_to_no_game_or_table(engine):
    reached = referred_to(arrays_given("short", engine)[-1])
    assert not any(isinstance(each, sp.Game | Hidden | Random) for each in reached)
    kinds = {each.dtype for each in reached if isinstance(each, np.ndarray) and each.dtype.names}

    assert kinds - {dtype_of(IntRules)} == {dtype_of(ViewRecord)}


@pytest.mark.parametrize("count", [4, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.hypothesis
def test_the_compiled_engines_records_hold_only_what_can_be_made_from_a_view(count):
    @examples(count)
    @given(testing.rules())
    def check(rules):
        engines = (arrays_given(rules, engine, games=1) for engine in ("python", "compiled"))
        for from_view, from_table in zip(*engines, strict=True):
            ours, theirs = from_view._records.copy(), from_table._records.copy()
            # The table's is the last trick of the hand before, which every seat saw.
            theirs["last_trick"] = ours["last_trick"]
            assert ours == theirs

    check()


def test_games_that_differ_only_in_unseen_cards_give_the_same_bytes():
    for one, other in (
        (on_lead(ONE_SUIT_EACH, seed=1), on_lead([SPADES, CLUBS, HEARTS, DIAMONDS], seed=2)),
        (dealt(seed=1), dealt(seed=2)),
    ):
        first, second = (arrays_of(sp.view(game, game.turn)) for game in (one, other))
        assert first._records == second._records
        assert pickle.dumps(first._observe) == pickle.dumps(second._observe)


def test_it_is_read_only_and_makes_an_array_only_when_it_is_read():
    views = arrays_of(sp.view(on_lead(), 0))
    assert "observation" not in vars(views)
    with pytest.raises(ValueError, match="read-only"):
        views.hand[0, 0] = True
    with pytest.raises(AttributeError, match="read-only"):
        views.hand = None
    with pytest.raises(AttributeError, match="read-only"):
        del views.rules
    with pytest.raises(TypeError, match="gives its policy"):
        ViewArrays()
    assert repr(views) == "<ViewArrays of 1 table>"
