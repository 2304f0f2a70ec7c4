"""The check of an error's facts accepts other wording, and refuses other facts."""

import pytest

import spadeslib as sp
from helpers.errors import raises, states


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("3", ["not 3", "3.", "3, not 4"], ["13", "31", "-3", "3.5", "0.3", "3,000", "1 to 3"]),
        ("nil", ["bid nil;"], ["double nil", "double_nil", "1 or nil", "nil or double nil"]),
        ("2H", ["play 2H"], ["2H or AS", "AS or 2H", "2H, 3H or AS", "AS 2H", "2H AS"]),
        ("1 to 13", ["only 1 to 13"], ["11 to 13", "1 to 13 or nil", "look, or bid 1 to 13"]),
        ("blind 6", ["bid blind 6"], ["blind 6 to 13"]),
        ("seat 1", ["seat 1's turn", "hand 2, seat 1"], ["seat 10", "seat 0"]),
    ],
)
def test_a_fact_is_found_only_whole(fact, right, wrong):
    assert [message for message in right + wrong if states(message, fact)] == right


@pytest.mark.parametrize(
    ("error", "facts", "fields"),
    [
        (sp.IllegalActionError("bad_deal", "seat 1"), ["seat 2"], {"reason": "bad_deal"}),
        (sp.IllegalActionError("bad_deal", "seat 1"), ["seat 1"], {"reason": "bad_tally"}),
        (sp.SpadesError("seat 1 holds AS"), ["seat 1"], {"only": True}),
        (sp.FormatError("it is empty", "row 3"), ["empty"], {"where": "row 2"}),
        (sp.FormatError("it is empty", "row 3"), ["3"], {"where": "row 3"}),
    ],
)
def test_a_wrong_fact_reason_or_place_fails(error, facts, fields):
    with pytest.raises(AssertionError), raises(type(error), *facts, **fields):
        raise error
