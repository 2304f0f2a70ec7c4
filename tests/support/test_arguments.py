"""Numbers and truth values as numpy and pandas give them."""

import io
import math

import numpy as np
import pandas as pd
import pytest
from helpers.errors import raises
from helpers.games import dealt, endgame

import spadeslib as sp

VARIANTS = [*sp.PRESETS.values(), sp.Rules(bag_limit=None, max_hands=8, nil=False)]
FRAME = pd.DataFrame([rules.to_dict() for rules in VARIANTS])


@pytest.mark.parametrize(
    "frame", [FRAME, FRAME.convert_dtypes(), pd.read_csv(io.StringIO(FRAME.to_csv(index=False)))]
)
def test_a_row_of_a_data_frame_makes_the_rules(frame):
    expected = list(map(sp.dumps_rules, VARIANTS))
    assert [sp.dumps_rules(sp.Rules(**frame.iloc[n])) for n in frame.index] == expected
    assert [sp.dumps_rules(sp.Rules(**row)) for row in frame.to_dict("records")] == expected


def test_in_a_file_nan_does_not_stand_for_none():
    with pytest.raises(sp.SpadesError, match="bag_limit cannot be"):
        sp.loads_rules("bag_limit = nan")
    with pytest.raises(sp.SpadesError, match="bag_limit cannot be"):
        sp.loads(sp.dumps(dealt(bag_limit=7)).replace('"bag_limit": 7', '"bag_limit": NaN'))


def test_only_a_stray_column_is_blamed():
    with raises(sp.RulesError, "no option", "club") as caught:
        sp.Rules(**FRAME.assign(club="Thursday").iloc[0])
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize("number", [float, np.float64, np.float32, np.int8])
def test_any_whole_number_does_what_an_int_does(number):
    def results(n):
        start = [sp.Standing(n(50), n(2)), sp.Standing()]
        game = sp.deal(sp.new_game(sp.Rules(bag_limit=n(5)), seed=n(7), dealer=n(3), start=start))
        game = sp.apply(sp.look(sp.bid(game, n(3), seat=n(0)), seat=n(1)), n(0))
        tricks = map(n, [4, 3, 3, 3])
        sheet = sp.score_hand(game.sheet, [n(3)] * 4, tricks, adjust={n(1): n(5)})
        game = sp.play_out(game, "random", seed=n(1), abandon_after=n(1))
        values = [sp.Card(n(9), "clubs").rank, sp.Bid(n(3)), sp.view(game, n(1)).seat]
        return repr([*values, sheet.to_dict(), sp.dumps(game), sp.bots.SearchBot(rollouts=n(9))])

    assert results(number) == results(int)


def test_numpys_truth_values_are_taken_wherever_a_bool_is():
    assert sp.Rules(nil=np.False_).nil is False
    assert endgame("2H", "3H", "4H", "5H", broken=np.True_).spades_broken is True
    summaries = [
        sp.simulate(sp.Rules(max_hands=1), "random", games=n, seed=n, rotate=yes, engine="python")
        for n, yes in [(2.0, np.True_), (2, True)]
    ]
    assert summaries[0].to_dict() == summaries[1].to_dict()


@pytest.mark.parametrize(
    ("bid", "shown"),
    [
        (3.5, "3.5"),
        (np.float32(3.5), "3.5"),
        (math.nan, "nan"),
        (np.float64("inf"), "inf"),
        (True, "True"),
        (np.True_, "True"),
    ],
)
def test_what_is_no_whole_number_is_no_bid(bid, shown):
    for call in (sp.Bid, lambda bid: sp.bid(dealt(), bid), lambda bid: sp.apply(dealt(), bid)):
        with raises(TypeError, "whole number", f"not {shown}"):
            call(bid)


@pytest.mark.parametrize(
    "options", [{"target": math.nan}, {"target": np.True_}, {"nil": 1.0}, {"bag_limit": 9.5}]
)
def test_an_option_of_another_kind_is_still_refused(options):
    with pytest.raises(sp.RulesError, match="cannot be"):
        sp.Rules(**options)


@pytest.mark.parametrize("seed", [float(2**53 + 1), -1e30, np.float32(2**24 + 1)])
def test_a_float_that_may_have_lost_digits_is_no_seed(seed):
    with pytest.raises(TypeError, match="may have lost digits"):
        sp.new_game(seed=seed)
