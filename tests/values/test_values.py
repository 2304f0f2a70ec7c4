"""What every value can do: print, pad, hash, copy and pickle."""

import copy
import pickle

import attrs
import pytest
from helpers.games import dealt, played_through

import spadeslib as sp

SMALL = [
    sp.Card.parse("BJ"), sp.CardSet.parse("AS 2C"), sp.CardSet(), sp.Bid(3), sp.NIL, sp.DOUBLE_NIL,
    sp.LOOK, sp.Standing(-60, 3), sp.Rules(), sp.Rules(deck="jokers", bag_limit=None),
    sp.BidMade(1, sp.NIL),
]  # fmt: skip
PLAYED = played_through(dealt())
SHEET = sp.score(PLAYED).sheet
LARGE = [PLAYED, sp.view(PLAYED, 1), PLAYED.tricks[0], SHEET, SHEET.rows[0], SHEET.rows[0].sides[0]]


@pytest.mark.parametrize("value", SMALL, ids=repr)
def test_the_repr_of_a_small_value_can_be_pasted_back(value):
    assert eval(repr(value), {name: getattr(sp, name) for name in sp.__all__}) == value


@pytest.mark.parametrize(
    "value", [*SMALL, *LARGE, sp.legal_bids(dealt())], ids=lambda v: type(v).__name__
)
def test_every_value_is_immutable_hashable_and_picklable(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value)):
        assert (twin, hash(twin), type(twin)) == (value, hash(value), type(value))
    for name in attrs.fields_dict(type(value)) if attrs.has(type(value)) else ["anything"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_values_can_be_padded():
    values = (sp.Card.parse("AS"), sp.CardSet("2C 3C"), sp.NIL, sp.LOOK)
    assert "".join(f"{value:>6}" for value in values) == "    AS 3C 2C   nil  look"
