"""The latest finished trick, and the typed lists of a view's moves."""

import random
from itertools import pairwise

import pytest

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


def test_a_view_lists_bids_and_plays_only_on_turn():
    game = sp.deal(sp.new_game("standard", seed=7, dealer=3))
    assert list(sp.view(game, 0).legal_bids) == [sp.DOUBLE_NIL]
    game = sp.look(game)
    assert sp.view(game, 0).legal_bids == sp.legal_bids(game)
    assert not sp.view(game, 0).legal_plays
    assert not sp.view(game, 1).legal_bids
    game = until(game, lambda game: game.phase == "playing")
    assert sp.view(game, 0).legal_plays == sp.legal_plays(game)
    assert not sp.view(game, 0).legal_bids
    assert not sp.view(game, 1).legal_plays


def test_the_json_of_a_view_ranks_a_promoted_deuce_among_the_trumps():
    game = sp.new_game(sp.Rules(deck="joker_deuce_deuce"), seed=1, dealer=3)
    game = sp.look(sp.deal(game, {0: "AKQ.T98.7652.543"}))
    assert sp.view(game, 0).to_dict()["ranked_hand"][:2] == ["2D", "AS"]
    assert sp.view(game, 1).to_dict()["ranked_hand"] is None
