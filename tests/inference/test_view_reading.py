"""``View.from_dict`` undoes ``to_dict``, and refuses whatever no game could give."""

import copy
import json
import random

import pytest
from helpers.dictionaries import JUNK, assert_round_trip, places, sent
from helpers.errors import raises
from helpers.examples import examples
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing

PHASES = ["dealing", "drawing", "bidding", "exchanging", "playing", "scoring", "over"]


def as_position(game):
    """The hand set up anew from the start of its trick, and played on to the same card."""
    start = next(state for state in reversed(sp.replay(game)) if not state.trick)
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


@examples(30)
@given(GAMES, st.integers(0, 11))
def test_a_view_comes_back_equal(game, number):
    assert_round_trip(game, {game.turn if game.turn is not None else 0, number % game.rules.seats})


@pytest.mark.slow
@pytest.mark.parametrize("phase", PHASES)
@examples(15)
@given(data=st.data())
def test_every_view_comes_back_equal_in_every_phase(phase, data):
    game = data.draw(testing.games(phase=phase))
    assert_round_trip(game, [None, *range(game.rules.seats)])


@examples(25)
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


def second_trick():
    game = sp.deal(sp.new_game(seed=7, dealer=3))
    for amount in (3, 4, 3, 3):
        game = sp.bid(game, amount)
    for _ in range(5):
        game = sp.play(game, sp.legal_plays(game)[0])
    return sp.view(game, game.turn)


@pytest.mark.parametrize(
    ("change", "where", "facts"),
    [
        ({"seat": 4}, "seat", ["0 to 3", "not 4"]),
        ({"turn": True}, "turn", ["other keys", "1", "not True"]),
        ({"hand": ["AS"]}, "hand", ["other keys", "12 different cards", "not 1"]),
        ({"trick": ["AH"]}, "trick", ["AH", "twice"]),
        ({"tricks_won": [0, 1, 0, 0]}, "tricks_won[0]", ["other keys", "1", "not 0"]),
        ({"legal_plays": []}, "legal_plays", ["other keys", "length", "12", "not 0"]),
        ({"bids": ["14", "4", "3", "3"], "contracts": [17, 7]}, "bids", ["seat 0", "bid 14"]),
        ({"rules": {"max_team_bid": 2}}, "bids", ["above max_team_bid", "2"]),
        ({"rules": {"targit": 1}}, "rules", ["no option", "targit"]),
        ({"rules": {"bidding": "mirror"}}, "unseen", ["no layout"]),
        ({"hands": []}, "", ["no key", "hands"]),
    ],
)
def test_a_refusal_names_the_key(change, where, facts):
    with raises(sp.FormatError, *facts, where=where):
        sp.View.from_dict(sent(second_trick()) | change)


@pytest.mark.slow
def test_a_rebuilt_view_serves_the_bots_and_the_advice():
    seen = second_trick()
    rebuilt = sp.View.from_dict(sent(seen))
    for bot in (sp.bots.RandomBot(), sp.bots.HeuristicBot(), sp.bots.SearchBot()):
        assert bot(rebuilt, random.Random(1)) == bot(seen, random.Random(1))
    assert sp.advise(rebuilt, seed=1, rollouts=50) == sp.advise(seen, seed=1, rollouts=50)
    assert all(sp.why_not(rebuilt, card) == sp.why_not(seen, card) for card in seen.rules.cards)
    assert sp.view(sp.sample_game(rebuilt, random.Random(1)), seen.seat) == seen
