"""The corners of a simulation's counts, which seeded games seldom reach."""

import pytest

import spadeslib as sp
from spadeslib.kernel import chance, tallies, whole_games
from spadeslib.kernel.ending import Verdict
from spadeslib.kernel.seats import NOBODY
from spadeslib.kernel.sight import Sight
from spadeslib.rules.options import kernel_options

OPTIONS = kernel_options(sp.Rules())


def blank_row():
    return [0] * tallies.row_length(OPTIONS)


@pytest.mark.parametrize("preset", ["standard", "individual", "cutthroat"])
def test_every_count_has_a_place_of_its_own_in_the_row(preset):
    rules = sp.PRESETS[preset]
    options, columns = kernel_options(rules), range(tallies.WINS_BY_DEALER + rules.seats)
    places = [tallies.entrant_column(options, n, c) for n in range(rules.sides) for c in columns]
    assert [*range(tallies.GAME_COLUMNS), *places] == list(range(tallies.row_length(options)))


@pytest.mark.parametrize(
    ("leaders", "leads"), [([0, 0, NOBODY, 0, 0, 0], 0), ([NOBODY, NOBODY, 0, NOBODY, 0, 0], 1)]
)
def test_a_tie_at_half_way_has_no_leader(leaders, leads):
    row = blank_row()
    tallies.tally_ending(OPTIONS, row, 0, 0, Verdict(True, True, 0), leaders, 6)
    assert row[tallies.HALFWAY_LEADS] == leads


def test_the_hand_after_a_tie_decides_though_both_sides_fall_below_the_target():
    sight = Sight(points=[439, 440, 0, 0], bids=[3, 3, 3, 3], tricks_won=[4, 3, 3, 3])
    assert not whole_games._score_hand(OPTIONS, sight, blank_row(), 0).is_over
    sight.bids = [4, 5, 4, 5]
    assert whole_games._score_hand(OPTIONS, sight, blank_row(), 0).winner == 0
    assert sight.points[:2] == [420, 400]


def test_a_stream_moves_on_to_another_key_instead_of_repeating():
    assert chance.draw(7, 2**32) == chance.draw(7 + 2**32, 0) != chance.draw(7, 0)
