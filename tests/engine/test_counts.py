"""A simulation's row of counts, in cases that seeded games seldom reach."""

import pytest

import spadeslib as sp
from spadeslib.engine import counts
from spadeslib.rules.seats import NOBODY
from spadeslib.rules.state import Scoreboard
from spadeslib.values.rules import int_rules

OPTIONS = int_rules(sp.Rules())


def blank_row():
    return [0] * counts.row_length(OPTIONS)


@pytest.mark.parametrize("preset", ["standard", "individual", "cutthroat"])
def test_every_count_has_a_place_of_its_own_in_the_row(preset):
    rules = sp.PRESETS[preset]
    options, columns = int_rules(rules), range(counts.WINS_BY_DEALER + rules.seats)
    places = [counts.entrant_column(options, n, c) for n in range(rules.sides) for c in columns]
    assert [*range(counts.GAME_COLUMNS), *places] == list(range(counts.row_length(options)))


@pytest.mark.parametrize(
    ("leaders", "leads"), [([0, 0, NOBODY, 0, 0, 0], 0), ([NOBODY, NOBODY, 0, NOBODY, 0, 0], 1)]
)
def test_a_tie_at_half_way_has_no_leader(leaders, leads):
    row = blank_row()
    counts.count_ending(OPTIONS, row, 0, 0, Scoreboard(hands=6, is_over=True, winner=0), 6, leaders)
    assert row[counts.HALFWAY_LEADS] == leads
