"""Standings and rows. A row works out its sides when they are first read, and nobody can tell."""

import copy
import pickle
from typing import get_type_hints

import attrs
import pytest
from helpers.errors import raises
from helpers.games import dealt, played_through

import spadeslib as sp


def unread_row():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3, 4, "nil", 4], [2, 5, 0, 6], adjust=[5, 0])
    return sp.score_hand(sheet, [3, 3, 3, 3], [4, 3, 3, 3]).rows[0]


def test_a_row_that_is_read_after_a_later_hand_has_its_own_standings():
    assert [side.standing for side in unread_row().sides] == [
        sp.Standing(75, 0),
        sp.Standing(83, 3),
    ]


@pytest.mark.parametrize("use", [hash, repr, attrs.asdict, copy.deepcopy, pickle.dumps])
def test_an_unread_row_is_like_one_that_was_made_whole(use):
    row = unread_row()
    assert use(unread_row()) == use(sp.Row(row.bids, row.tricks_won, row.sides))


def test_a_row_is_frozen_and_has_no_other_attribute():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        unread_row().sides = ()
    with raises(AttributeError, "Row", "side"):
        _ = unread_row().side


def test_a_row_has_no_attribute_but_its_own():
    assert not hasattr(sp.score(played_through(dealt())).sheet.rows[0], "total")


def test_a_standings_constructor_is_annotated_with_whole_numbers():
    hints = get_type_hints(sp.Standing.__init__)
    assert [hints[name] for name in ("points", "bags", "sets")] == [int, int, int]
