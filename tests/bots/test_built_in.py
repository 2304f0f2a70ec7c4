"""The random bot and the heuristic, as classes and by name."""

from collections import Counter

import pytest
from helpers.games import dealt
from scipy.stats import chisquare

import spadeslib as sp
from spadeslib.bots import HeuristicBot, RandomBot, Style
from spadeslib.bots.play_out import SeatRandom


def test_every_legal_action_is_equally_likely():
    seen, rng = sp.view(sp.look(dealt()), 0), SeatRandom(5)
    counts = Counter(RandomBot()(seen, rng) for _ in range(7000))
    assert set(counts) == set(seen.legal_actions)
    assert chisquare(list(counts.values())).pvalue > 0.01


@pytest.mark.parametrize("points", [10**30, -(10**30)])
def test_the_heuristic_bids_at_a_score_too_large_for_64_bits(points):
    seen = sp.view(sp.look(dealt(start=[sp.Standing(points), sp.Standing()])), 0)
    assert sp.bots.HeuristicBot()(seen, None) in seen.legal_actions


def test_a_level_is_the_same_bot_by_name_and_as_a_style():
    by_name = sp.simulate("short", ["casual", "beginner"], games=2, seed=1)
    bots = [HeuristicBot(style=level) for level in ("casual", "beginner")]
    assert sp.simulate("short", bots, games=2, seed=1) == by_name
    assert [side.bots for side in by_name.sides] == ["casual", "beginner"]


def test_with_no_habit_it_is_the_plain_heuristic():
    assert HeuristicBot() == HeuristicBot(style=None) == HeuristicBot(Style())
    assert repr(HeuristicBot()) == "HeuristicBot()"
    assert repr(HeuristicBot(Style(bag_fear=5))) == "HeuristicBot(style=Style(bag_fear=5))"


def test_a_style_of_the_wrong_kind_is_refused():
    with pytest.raises(sp.SpadesError, match="did you mean 'casual'"):
        HeuristicBot(style="causal")
    with pytest.raises(TypeError, match="style must be a Style"):
        HeuristicBot(style={"overbid": 1})
