"""What a seat knows."""

import json
import pickle

import pytest
from helpers.errors import raises
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, endgame, on_lead

import spadeslib as sp
from spadeslib.game.views import is_in_range, state_on_turn

SPADES, HEARTS, DIAMONDS, CLUBS = ONE_SUIT_EACH


def test_games_that_differ_only_in_unseen_cards_give_equal_views():
    one = sp.view(on_lead([SPADES, HEARTS, DIAMONDS, CLUBS], seed=1), 0)
    other = sp.view(on_lead([SPADES, CLUBS, HEARTS, DIAMONDS], seed=2), 0)
    assert one == other
    assert pickle.dumps(one) == pickle.dumps(other)


def test_a_face_down_seat_knows_none_of_its_cards():
    one, other = sp.view(dealt(seed=1), 0), sp.view(dealt(seed=2), 0)
    assert pickle.dumps(one) == pickle.dumps(other)
    assert (one.hand, one.unseen) == (None, one.rules.cards)


def test_a_spectator_sees_no_hand():
    seen = sp.view(sp.play(on_lead(ONE_SUIT_EACH), "AS"), None)
    assert (seen.seat, seen.hand, seen.legal_actions) == (None, None, ())
    assert (seen.unseen, seen.hand_sizes) == (seen.rules.cards - "AS", (12, 13, 13, 13))
    assert sp.why_not(seen, "AH") == "not_your_turn"


def test_only_the_seat_on_turn_has_legal_actions():
    game = on_lead()
    assert [bool(sp.view(game, seat).legal_actions) for seat in range(4)] == [1, 0, 0, 0]


def test_the_dictionary_holds_every_attribute_of_the_view():
    game = after_bids(dealt(), "DN", 3, 4)
    seen = sp.view(game, 0)
    as_json = json.loads(json.dumps(seen.to_dict()))
    attributes = {name for name in dir(seen) if name[0] != "_" and "__" not in name}
    assert set(as_json) == attributes - {"to_dict", "from_dict", "parse", "side"} | {
        "ranked_hand",
        "position",
    }
    assert as_json["bids"] == ["double nil", "3", "4", None]
    assert sp.CardSet(as_json["hand"]) == game.hands[0]
    assert sp.Rules(**as_json["rules"]) == game.rules


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_view_needs_a_seat_at_the_table(seat):
    with raises(sp.SpadesError, "seat", "0 to 3"):
        sp.view(dealt(), seat)


@pytest.mark.parametrize("seat", [0, None])
def test_a_seat_that_sees_no_cards_has_passed_and_received_none(seat):
    seen = sp.view(dealt(), seat)
    assert (seen.passed, seen.received, seen.to_dict()["hand"]) == (
        sp.CardSet(),
        sp.CardSet(),
        None,
    )


def test_no_card_is_playable_outside_the_play():
    assert sp.legal_plays(dealt()) == ()


def test_between_hands_nobody_holds_anything():
    game = sp.new_game(seed=1)
    seen = sp.view(game, 0)
    assert (seen.hand_sizes, len(seen.unseen), sp.legal_actions(game)) == ((0, 0, 0, 0), 0, ())
    assert game.hands == (sp.CardSet(),) * 4


def test_spades_are_unbroken_before_play():
    assert sp.view(dealt(), 0).to_dict()["spades_broken"] is False


def test_the_dictionary_says_where_a_position_began():
    game = sp.play(endgame("5H", "KH", "3H", "AD"), "5H")
    assert sp.view(game, 1).to_dict()["position"] == {
        "tricks_won": list(game.tricks_won),
        "leader": 0,
        "spades_broken": False,
    }


def test_a_view_cannot_be_made_directly():
    with pytest.raises(TypeError, match="made by view"):
        sp.View()


def test_the_json_of_a_view_ranks_a_promoted_deuce_among_the_trumps():
    game = sp.new_game(sp.Rules(deck="joker_deuce_deuce"), seed=1, dealer=3)
    game = sp.look(sp.deal(game, {0: "AKQ.T98.7652.543"}))
    assert sp.view(game, 0).to_dict()["ranked_hand"][:2] == ["2D", "AS"]
    assert sp.view(game, 1).to_dict()["ranked_hand"] is None


def test_a_view_lists_bids_and_plays_only_on_turn():
    game = sp.deal(sp.new_game("standard", seed=7, dealer=3))
    assert list(sp.view(game, 0).legal_bids) == [sp.DOUBLE_NIL]
    game = sp.look(game)
    assert sp.view(game, 0).legal_bids == sp.legal_bids(game)
    assert not sp.view(game, 0).legal_plays
    assert not sp.view(game, 1).legal_bids
    while game.phase != "playing":
        game = sp.apply(game, sp.legal_actions(game)[0])
    assert sp.view(game, 0).legal_plays == sp.legal_plays(game)
    assert not sp.view(game, 0).legal_bids
    assert not sp.view(game, 1).legal_plays


@pytest.mark.parametrize(
    ("standing", "points", "bags"),
    [
        (sp.Standing(10**15, 10**15), 10**15, 10**15),
        (sp.Standing(-(10**15)), -(10**15), 0),
        (sp.Standing(10**30), 10**15, 0),
        (sp.Standing(-(10**30), 3), -(10**15), 3),
        (sp.Standing(7, 10**30), 7, 10**15),
    ],
)
def test_a_bot_is_given_a_huge_score_clamped_and_the_view_keeps_it(standing, points, bags):
    seen = sp.view(dealt(start=[standing, sp.Standing(-5, 2)], bag_limit=None), 0)
    state = state_on_turn(seen)
    assert (state.standings.points[:2], state.standings.bags[:2]) == ([points, -5], [bags, 2])
    assert is_in_range(seen._state.standings) == (standing == sp.Standing(points, bags))
    assert seen._state.standings.points[0] == seen.sheet.standings[0].points == standing.points


def test_only_the_view_of_the_seat_on_turn_can_be_given_to_a_bot():
    with raises(TypeError, "view must be a View", "Game"):
        state_on_turn(dealt())
    with raises(sp.IllegalActionError, "seat 0", reason="not_your_turn"):
        state_on_turn(sp.view(dealt(), 1))
    with raises(sp.IllegalActionError, "dealing", reason="wrong_phase"):
        state_on_turn(sp.view(sp.new_game(seed=1), 0))
