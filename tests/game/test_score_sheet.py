"""Standings and rows."""

from typing import get_type_hints

import attrs
import pytest
from helpers.errors import raises
from helpers.games import dealt, played_through

import spadeslib as sp


def first_row():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3, 4, "nil", 4], [2, 5, 0, 6], adjust=[5, 0])
    return sp.score_hand(sheet, [3, 3, 3, 3], [4, 3, 3, 3]).rows[0]


def test_a_row_that_is_read_after_a_later_hand_has_its_own_standings():
    assert [side.standing for side in first_row().sides] == [
        sp.Standing(75, 0),
        sp.Standing(83, 3),
    ]


def test_a_row_is_frozen_and_has_no_other_attribute():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        first_row().sides = ()
    with raises(AttributeError, "Row", "side"):
        _ = first_row().side


def test_a_row_has_no_attribute_but_its_own():
    assert not hasattr(sp.score(played_through(dealt())).sheet.rows[0], "total")


def test_a_standings_constructor_is_annotated_with_whole_numbers():
    hints = get_type_hints(sp.Standing.__init__)
    assert [hints[name] for name in ("points", "bags", "sets")] == [int, int, int]


def test_a_standing_takes_any_whole_number_and_nothing_else():
    assert repr(sp.Standing(70.0, 2)) == "Standing(points=70, bags=2)"
    with raises(TypeError, "bags", "2.5"):
        sp.Standing(70, 2.5)


def test_a_sheet_shows_as_a_table_in_a_notebook():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [6, 5], [7, 6])
    assert ">+61</td>" in sheet._repr_html_()
