"""The latest finished trick."""

import random
from itertools import pairwise

import pytest
from helpers.games import dealt, played_through

import spadeslib as sp


def first_action(game):
    return sp.apply(game, sp.legal_actions(game)[-1 if game.phase == "playing" else 0])


def until(game, is_reached):
    while not is_reached(game):
        game = first_action(sp.advance(game))
    return game


@pytest.mark.parametrize("mode", ["partnership", "cutthroat", "two_handed"])
def test_the_last_trick_is_the_latest_that_was_won(mode):
    game = until(sp.new_game(sp.Rules(mode=mode), seed=1), lambda g: g.sheet.rows and g.tricks)
    states, latest = sp.replay(game), None
    for before, state in pairwise(states):
        won = [event.trick for event in sp.events(before, state) if event.kind == "trick_won"]
        latest = won[-1] if won else latest
        seen = sp.view(state, 0)
        assert state.last_trick == seen.last_trick == latest
        assert sp.loads(sp.dumps(state)).last_trick == latest
        assert sp.view(sp.sample_game(seen, random.Random(1)), 0) == seen
        conceded = sp.concede(state, 0)
        assert conceded.last_trick == sp.loads(sp.dumps(conceded)).last_trick == latest
        assert sp.undo(conceded).last_trick == latest
    assert states[0].last_trick is None


def test_views_that_differ_in_the_last_trick_are_unequal():
    game = until(sp.new_game(seed=1), lambda game: game.phase == "scoring")
    scored = sp.score(game)
    resumed = sp.new_game(seed=1, dealer=scored.dealer, start=scored.sheet)
    assert (scored.last_trick, resumed.last_trick) == (game.tricks[-1], None)
    assert sp.view(scored, 0) != sp.view(resumed, 0)


def test_the_last_trick_outlasts_a_misdeal_when_the_game_is_read_back():
    scored = sp.score(played_through(dealt(rules="short", misdeal="no_spades")))
    thrown_in = sp.apply(sp.deal(scored, {scored.dealer + 1: ".AKQJ.5432.65432"}), "misdeal")
    game = sp.deal(thrown_in)
    assert sp.loads(sp.dumps(game)).last_trick == scored.last_trick is not None
