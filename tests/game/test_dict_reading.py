"""Events, sheets and rules come back from their dictionaries, and damaged ones are refused."""

import json
import random
from collections import ChainMap, OrderedDict, UserDict, defaultdict
from functools import partial
from types import MappingProxyType

import pytest
from helpers.dictionaries import JUNK, assert_round_trip, places, sent
from helpers.errors import raises
from helpers.examples import examples
from helpers.games import after_bids, dealt
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing


@examples(15)
@given(testing.games(), st.integers(0, 2**32))
def test_events_and_rules_come_back_equal_and_damaged_ones_do_not(game, seed):
    rng = random.Random(seed)
    events = {event.kind: event for event in sp.events(sp.replay(game)[0], game)}
    for value in (game.rules, *events.values()):
        read = sp.Rules.from_dict if value is game.rules else sp.Event.from_dict
        assert read(sent(value)) == value
        data = sent(value)
        holder, key = rng.choice(list(places(data)))
        holder[key] = rng.choice(JUNK)
        try:
            other = read(data)
        except sp.SpadesError:
            continue
        assert json.dumps(other.to_dict()) == json.dumps(data)


@pytest.mark.parametrize("read", [sp.View.from_dict, sp.Event.from_dict, sp.Rules.from_dict])
@pytest.mark.parametrize("value", [None, "{}", [], {1: 2}, {"cls": 1}])
def test_what_is_no_such_dictionary_is_refused(read, value):
    with pytest.raises(sp.SpadesError):
        read(value)


def test_a_sheet_keeps_its_rulings_and_its_totals_are_checked():
    sheet = sp.score_hand(
        sp.ScoreSheet("standard"),
        [3, 4, "nil", 4],
        [2, 5, 0, 6],
        adjust={0: -7},
        forfeit_tricks={1: 2},
    )
    game = sp.concede(sp.new_game(seed=1, start=sheet), 1)
    assert_round_trip(game, [0, None])
    data = sent(sp.view(game, 0))
    data["sheet"]["rows"][0]["sides"][1]["standing"]["points"] += 1
    with raises(sp.FormatError, "81", "not 82", where="sheet.rows[0].sides[1].standing.points"):
        sp.View.from_dict(data)


@pytest.mark.parametrize(
    ("rules", "bids", "tricks_won"),
    [
        (sp.Rules(), [6, 5], [7, 6]),
        (sp.Rules(), [3, 4, 3, 1], [7, 6]),
        (sp.Rules(), [6, 5], [3, 4, 4, 2]),
        (sp.Rules(), [18, 5], [7, 6]),
        (sp.Rules(first_hand="bids_itself"), None, [13, 0]),
        (sp.Rules(first_hand="bids_itself"), None, [3, 4, 6, 0]),
    ],
)
def test_a_row_by_side_comes_back_equal(rules, bids, tricks_won):
    sheet = sp.score_hand(sp.ScoreSheet(rules), bids, tricks_won)
    assert_round_trip(sp.advance(sp.new_game(seed=1, start=sheet)), [0])
    assert sp.Event.from_dict(sent(sp.HandScored(sheet.rows[0]))).row == sheet.rows[0]


def test_views_events_and_rules_come_back_from_their_dictionaries():
    game = after_bids(dealt(), "DN", 3, 4, 4)
    game = sp.apply(game, sp.legal_actions(game)[0])
    for seat in (0, 2):
        assert sp.View.from_dict(sp.view(game, seat).to_dict()) == sp.view(game, seat)
    for event in sp.events(sp.replay(game)[0], game):
        assert sp.Event.from_dict(event.to_dict()) == event
    assert sp.Rules.from_dict({"target": 250}) == sp.Rules(target=250)


TRICK = {"leader": 0, "cards": ["2C", "3C", "4C", "5C"], "winner": 3}
TRICK_WON = {"kind": "trick_won", "seat": 3, "trick": TRICK}
ROW = sent(sp.score_hand(sp.ScoreSheet("standard"), [3, 3, 3, 3], [4, 3, 3, 3]).rows[0])


def hand_scored(**changes):
    return {"kind": "hand_scored", "row": ROW | changes}


@pytest.mark.parametrize(
    ("data", "where", "facts"),
    [
        (TRICK_WON | {"kind": "trick_one"}, "kind", ["no event", "trick_one", "trick_won"]),
        (TRICK_WON | {"seat": 0}, "seat", ["winner", "seat 3"]),
        (TRICK_WON | {"trick": TRICK | {"cards": ["2C"] * 4}}, "trick.cards", ["different card"]),
        (hand_scored(sides=ROW["sides"][:1]), "row.sides", ["1 side"]),
        (hand_scored(bids=["3"] * 3), "row.bids", ["each seat", "each side"]),
        (hand_scored(tricks_won=[-1, 8, 3, 3]), "row.tricks_won", ["0 or more"]),
    ],
)
def test_an_event_that_no_game_could_give_is_refused_at_its_key(data, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.Event.from_dict(data)


def scored_view():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3, 3, 3, 3], [4, 3, 3, 3])
    game = after_bids(sp.deal(sp.new_game(seed=1, start=sheet)), 3, 3, 3, 3)
    for _ in range(5):
        game = sp.play(game, sp.legal_plays(game)[0])
    return sp.view(game, 0)


@pytest.mark.parametrize(
    "mapping", [OrderedDict, MappingProxyType, UserDict, ChainMap, partial(defaultdict, list)]
)
def test_any_mapping_is_read_at_any_depth(mapping):
    def converted(data):
        return json.loads(json.dumps(data), object_hook=mapping)

    seen = scored_view()
    assert sp.View.from_dict(converted(sent(seen))) == seen
    assert sp.Rules.from_dict(converted(sent(seen.rules))) == seen.rules
    for data in (TRICK_WON, hand_scored()):
        assert sp.Event.from_dict(converted(data)).to_dict() == data
    with raises(sp.FormatError, "a list", "an object", where="bids"):
        sp.View.from_dict(converted(sent(seen) | {"bids": {}}))
    with raises(sp.FormatError, "missing", where="kind"):
        sp.Event.from_dict(converted({}))


def test_a_dictionary_that_holds_itself_is_refused_at_its_key():
    data = sent(scored_view())
    data["seat"] = data
    with raises(sp.FormatError, "an object", where="seat"):
        sp.View.from_dict(data)


def test_a_trick_may_have_two_cards():
    event = {
        "kind": "trick_won",
        "seat": 0,
        "trick": {"leader": 1, "cards": ["KS", "AS"], "winner": 0},
    }
    assert sp.Event.from_dict(event).to_dict() == event


def test_a_trick_of_three_cards_has_no_fourth_seat():
    trick = {"leader": 3, "cards": ["AS", "KS", "QS"], "winner": 0}
    with raises(sp.FormatError, "0 to 2", "not 3", where="trick.leader"):
        sp.Event.from_dict({"kind": "trick_won", "seat": 0, "trick": trick})


def test_a_row_of_three_sides_has_no_fourth_bid():
    (row,) = sp.score_hand(sp.ScoreSheet("cutthroat"), [5, 5, 5], [6, 6, 5]).rows
    with raises(sp.FormatError, "each seat", where="row.bids"):
        sp.Event.from_dict({"kind": "hand_scored", "row": row.to_dict() | {"bids": ["5"] * 4}})


def test_a_fault_in_a_sheet_is_refused_at_its_place():
    sheet = sp.score_hand(sp.ScoreSheet("standard"), [3, 3, 3, 3], [4, 3, 3, 3])
    data = sent(sp.view(sp.new_game(seed=1, start=sheet), 0))
    with raises(sp.FormatError, "0 to 2", "not 3", where="sheet.time_called_at"):
        sp.View.from_dict(data | {"sheet": data["sheet"] | {"time_called_at": 3}})
    data["sheet"]["rows"][0]["sides"][1]["total"] += 1
    with raises(sp.FormatError, "60", "not 61", where="sheet.rows[0].sides[1].total"):
        sp.View.from_dict(data)
