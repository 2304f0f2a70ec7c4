"""Replay, undo, and games with a long history."""

import copy
import pickle
import tracemalloc

import pytest
from helpers.games import after_cards, dealt, endgame, played_through, refused

import spadeslib as sp


def test_replay_gives_every_state_in_order():
    states = [sp.new_game(seed=3)]
    states.append(sp.deal(states[-1]))
    states.append(sp.look(states[-1], seat=states[-1].dealer))
    while states[-1].turn is not None:
        states.append(sp.apply(states[-1], sp.legal_actions(states[-1])[-1]))
    states.append(sp.score(states[-1], adjust=[5, -5]))
    states.append(sp.deal(states[-1]))
    for count, state in enumerate(states, 1):
        assert sp.replay(state) == tuple(states[:count])


def test_the_replay_of_a_position_starts_there():
    start = endgame("5H", "KH", "3H", "AD")
    assert sp.replay(start) == (start,)
    assert sp.replay(sp.advance(after_cards(start, "5H KH 3H AD")))[0] == start


def test_undo_takes_back_one_action():
    game = dealt()
    assert sp.undo(sp.bid(game, 3)) == sp.look(game)
    assert sp.undo(sp.look(game)) == game
    with refused("wrong_phase", "undo", "no action"):
        sp.undo(game)


def test_undo_goes_back_through_a_deal_and_a_score():
    last_card = after_cards(endgame("5H", "KH", "3H", "AD"), "5H KH 3H")
    played = sp.play(last_card, "AD")
    assert sp.undo(played) == sp.undo(sp.score(played)) == sp.undo(sp.advance(played)) == last_card


def test_a_game_of_a_thousand_hands_pickles_hashes_compares_and_copies():
    game = sp.new_game(sp.Rules(target=1_000_000), seed=1)
    for _ in range(1000):
        game = sp.score(played_through(sp.deal(game)))
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert twin is not game
        assert twin == game
        assert hash(twin) == hash(game)
        assert sp.deal(twin) == sp.deal(game)
    assert len(game.sheet.rows) == 1000
    assert sp.undo(game) != game


def test_an_adjustment_is_scored_and_replayed():
    played = played_through(dealt())
    scored = sp.score(played, adjust=[7, 0])
    assert scored.sheet.standings[0].points == sp.score(played).sheet.standings[0].points + 7
    assert sp.replay(scored)[-1] == scored


def after_hands(count):
    game = sp.new_game(sp.Rules(target=1_000_000), seed=1)
    return sp.play_out(game, "random", seed=1, abandon_after=count)


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_the_events_of_a_move_do_not_copy_the_earlier_hands():
    def memory(hands):
        before = sp.deal(after_hands(hands))
        after = sp.look(before)
        assert sp.events(before, after) == (sp.Looked(before.turn),)
        return peak_memory(lambda: sp.events(before, after))

    assert memory(200) < memory(2) + 200 * 4


def test_undo_for_a_seat_goes_back_to_before_its_latest_action():
    game = sp.play_out(sp.new_game(seed=1), "heuristic", seed=1, abandon_after=2)
    states = sp.replay(game)
    for state in states[60::7]:
        for seat in range(4):
            earlier = states[: states.index(state)]
            assert sp.undo(state, seat=seat) == [each for each in earlier if each.turn == seat][-1]


def test_undo_for_a_seat_that_has_not_acted_or_does_not_exist():
    game = sp.look(sp.deal(sp.new_game(seed=1, dealer=3)), seat=2)
    assert sp.undo(sp.bid(game, 3), seat=2) == sp.undo(game)
    with pytest.raises(sp.IllegalActionError, match="seat 1 has taken no action yet"):
        sp.undo(game, seat=1)
    with pytest.raises(sp.SpadesError, match="seat"):
        sp.undo(game, seat=4)
