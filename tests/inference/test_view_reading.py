"""``from_dict`` undoes ``to_dict``, and refuses whatever no game could give."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing

JUNK = [None, True, -1, 0, 1, 2, 3, 4, 13, 10**30, 1.5, "", "nil", "blind 6", "BJ", "x", [], {}]
PHASES = ["dealing", "drawing", "bidding", "exchanging", "playing", "scoring", "over"]


def sent(value):
    return json.loads(json.dumps(value.to_dict()))


def assert_round_trip(game, seats):
    for seat in seats:
        seen = sp.view(game, seat)
        rebuilt = sp.View.from_dict(sent(seen))
        assert (rebuilt, hash(rebuilt), rebuilt.to_dict()) == (seen, hash(seen), seen.to_dict())


def as_position(game):
    """The hand set up anew from the start of its trick, and played on to the same card."""
    start = sp.replay(game)[-1 - len(game.trick)]
    resumed = sp.position(
        game.rules,
        hands=start.hands,
        bids=None if None in game.bids else game.bids,
        tricks_won=start.tricks_won,
        leader=start.leader,
        spades_broken=start.spades_broken,
        start=game.sheet,
        dealer=game.dealer,
    )
    for card in game.trick:
        resumed = sp.play(resumed, card)
    return resumed


@st.composite
def positions(draw):
    game = as_position(draw(testing.games(phase="playing")))
    for _ in range(draw(st.integers(0, 12))):
        game = sp.play(game, sp.legal_plays(game)[0]) if game.phase == "playing" else game
    return game


GAMES = testing.games() | testing.games(phase="exchanging") | positions()


def places(value):
    """Every container in the JSON, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def damaged(data, rng):
    """A copy with a value replaced or removed, or with two cards changed over."""
    data = copy.deepcopy(data)
    top = rng.choice(list(data))
    inside = list(places(data[top])) if isinstance(data[top], dict | list) else []
    holder, key = rng.choice(inside) if inside and rng.random() < 0.7 else (data, top)
    cards = [
        card for key in ("hand", "passed", "received", "trick") for card in data.get(key) or ()
    ]
    how = rng.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.6 or not cards:
        holder[key] = rng.choice([*JUNK, *PHASES[:3], *cards[:6]])
    else:
        one, other = rng.choice(cards), str(rng.choice(list(sp.Rules().cards)))
        keys = rng.sample(list(data), len(data) - rng.choice([0, 0, 5]))
        for holder, key in list(places(part := {key: data[key] for key in keys})):
            if holder[key] in (one, other):
                holder[key] = one if holder[key] == other else other
        data |= part
        for key in {"hand", "unseen", "passed", "received", "discards"} & set(keys):
            data[key] = data[key] and [str(card) for card in sp.CardSet(data[key])]
        ranked = sp.Rules(**data["rules"]).ranked(data["hand"] or ())
        data["ranked_hand"] = data["hand"] and [str(card) for card in ranked]
    return data


@settings(max_examples=30)
@given(GAMES, st.integers(0, 11))
def test_a_view_comes_back_equal(game, number):
    assert_round_trip(game, {game.turn if game.turn is not None else 0, number % game.rules.seats})


@pytest.mark.slow
@pytest.mark.parametrize("phase", PHASES)
@settings(max_examples=15)
@given(data=st.data())
def test_every_view_comes_back_equal_in_every_phase(phase, data):
    game = data.draw(testing.games(phase=phase))
    assert_round_trip(game, [None, *range(game.rules.seats)])


@settings(max_examples=25)
@given(GAMES, st.integers(0, 2**32))
def test_a_damaged_view_is_refused_at_a_key_or_is_some_games_view(game, seed):
    rng = random.Random(seed)
    whole = sent(sp.view(game, rng.randrange(game.rules.seats)))
    for data in (damaged(whole, rng) for _ in range(8)):
        try:
            seen = sp.View.from_dict(data)
        except sp.FormatError as error:
            refusal = error
        else:
            # Reading a record checks the deal and every move.
            guess = sp.loads(sp.dumps(sp.sample_game(seen, rng)))
            assert sp.view(guess, seen.seat).hand == seen.hand
            assert json.dumps(seen.to_dict() | {"rules": 0}) == json.dumps(data | {"rules": 0})
            continue
        assert any(refusal.where.startswith(key) or repr(key) in refusal.problem for key in whole)


@settings(max_examples=15)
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


def second_trick():
    game = sp.deal(sp.new_game(seed=7, dealer=3))
    for amount in (3, 4, 3, 3):
        game = sp.bid(game, amount)
    for _ in range(5):
        game = sp.play(game, sp.legal_plays(game)[0])
    return sp.view(game, game.turn)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seat": 4}, "seat: it must be from 0 to 3, not 4"),
        ({"turn": True}, "turn: the other keys imply 1, not True"),
        ({"hand": ["AS"]}, "hand: the other keys imply 12 different cards, not 1"),
        ({"trick": ["AH"]}, "trick: AH is played twice"),
        ({"tricks_won": [0, 1, 0, 0]}, r"tricks_won\[0\]: the other keys imply 1, not 0"),
        ({"legal_plays": []}, "legal_plays: the other keys imply a length of"),
        ({"bids": ["14", "4", "3", "3"], "contracts": [17, 7]}, "bids: seat 0 .* 14"),
        ({"rules": {"targit": 1}}, "rules: there is no option 'targit'"),
        ({"rules": {"bidding": "mirror"}}, "unseen: no layout"),
        ({"hands": []}, "has no key 'hands'"),
    ],
)
def test_a_refusal_names_the_key(change, message):
    with pytest.raises(sp.FormatError, match=message):
        sp.View.from_dict(sent(second_trick()) | change)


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
    with pytest.raises(sp.FormatError, match=r"^sheet.rows\[0\].sides\[1\].standing.points: "):
        sp.View.from_dict(data)


@pytest.mark.slow
def test_a_rebuilt_view_serves_the_bots_and_the_advice():
    seen = second_trick()
    rebuilt = sp.View.from_dict(sent(seen))
    for bot in (sp.bots.RandomBot(), sp.bots.HeuristicBot(), sp.bots.SearchBot()):
        assert bot(rebuilt, random.Random(1)) == bot(seen, random.Random(1))
    assert sp.advise(rebuilt, seed=1, rollouts=50) == sp.advise(seen, seed=1, rollouts=50)
    assert all(sp.why_not(rebuilt, card) == sp.why_not(seen, card) for card in seen.rules.cards)
    assert sp.view(sp.sample_game(rebuilt, random.Random(1)), seen.seat) == seen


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
