"""Worked examples of looking and bidding."""

import numpy as np
import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, refused, text

import spadeslib as sp


def numbers(first, last):
    return text(range(first, last + 1))


@pytest.mark.parametrize(
    ("amount", "error"),
    [
        (14, sp.IllegalActionError),
        ("14", sp.IllegalActionError),
        (19, sp.IllegalActionError),
        (-1, sp.IllegalActionError),
        pytest.param(10**5000, sp.IllegalActionError, id="huge"),
        (3.5, TypeError),
        (float("nan"), TypeError),
        (True, TypeError),
        (np.True_, TypeError),
        (None, TypeError),
        (sp.Card.parse("AS"), TypeError),
        ("three-ish", sp.FormatError),
        ("AS", sp.FormatError),
    ],
)
def test_what_is_no_bid_gets_a_clear_error(amount, error):
    with pytest.raises(error, match="bid"):
        sp.bid(dealt(), amount)


@pytest.mark.parametrize("three", [3, "3", " 3 ", np.int8(3), sp.Bid(3)])
def test_a_bid_may_be_given_as_text_or_any_integer(three):
    assert three in sp.legal_bids(dealt())
    assert sp.bid(dealt(), three).bids == (sp.Bid(3), None, None, None)


def test_a_contract_is_the_sum_of_the_numbers():
    assert after_bids(dealt(), 8, "double nil", 7).contracts == (15, 0)


def test_the_first_partner_must_leave_the_second_a_bid():
    game = dealt(nil=False, max_team_bid=13)
    assert text(sp.legal_bids(game)) == numbers(1, 12)
    with refused("bid_not_allowed", "seat 0", "bid 13", "team bid", "at most 13", "1 to 12"):
        sp.bid(game, 13)


def test_the_second_partner_must_reach_the_minimum():
    game = after_bids(dealt(min_team_bid=4), 2, 4)
    assert sp.legal_actions(game) == (sp.LOOK,)
    assert text(sp.legal_actions(sp.look(game))) == text(sp.legal_bids(game)) == numbers(2, 13)
    with refused(
        "bid_not_allowed",
        "seat 2",
        "bid double nil",
        "team bid",
        "at least 4",
        "only look",
    ):
        sp.bid(game, sp.DOUBLE_NIL)


def test_cards_stay_face_down_until_a_look():
    game = dealt()
    assert sp.view(game, 0).hand is None
    assert sp.legal_actions(game) == (sp.LOOK, sp.DOUBLE_NIL)
    assert text(sp.legal_bids(game)) == f"nil {numbers(1, 13)} double nil"
    with refused("must_look", "seat 0", "must look", "double nil"):
        sp.apply(game, 3)
    assert sp.bid(game, 3) == sp.apply(sp.apply(game, sp.LOOK), 3)


def test_looking_gives_up_double_nil():
    game = sp.look(dealt())
    assert (game.turn, sp.view(game, 0).hand) == (0, game.hands[0])
    with refused(
        "already_looked",
        "seat 0",
        "seen",
        "gives up double nil",
        "1 to 13 or nil",
    ):
        sp.bid(game, sp.DOUBLE_NIL)
    with refused("already_looked", "seat 0", "seen", "nothing to look at"):
        sp.look(game)
    with refused("already_looked", "seat 0", "seen", "1 to 13 or nil"):
        sp.apply(game, sp.LOOK)


def test_a_seat_may_look_before_its_turn():
    game = sp.look(dealt(), seat=2)
    assert (game.turn, game.face_down) == (0, (True, True, False, True))
    assert sp.DOUBLE_NIL not in sp.legal_bids(after_bids(game, 3, 3))


def test_double_nil_turns_the_cards_up():
    game = sp.bid(dealt(), sp.DOUBLE_NIL)
    assert sp.view(game, 0).hand == game.hands[0]


@pytest.mark.parametrize(("lead", "face_down"), [(99, False), (100, True)])
def test_double_nil_may_need_a_deficit(lead, face_down):
    game = dealt(double_nil_deficit=100, start=[sp.Standing(lead), sp.Standing()])
    assert game.face_down == (False, face_down, False, face_down)
    with refused(
        "bid_not_allowed", "seat 0", "bid double nil", "100 or more", "behind", "1 to 13 or nil"
    ):
        sp.bid(game, sp.DOUBLE_NIL)


def test_a_mirror_bid_is_the_number_of_spades():
    game = dealt(ONE_SUIT_EACH, "mirror")
    assert text(sp.legal_bids(game)) == "13"
    with refused("bid_not_allowed", "seat 1", "bid 1", "mirror", "nil"):
        after_bids(game, 13, 1)


def test_a_whiz_bid_is_the_number_of_spades_or_nil():
    assert text(sp.legal_bids(dealt(ONE_SUIT_EACH, "whiz"))) == "nil 13"


def test_in_suicide_exactly_one_partner_bids_nil():
    game = dealt(rules="suicide")
    assert text(sp.legal_bids(game)) == f"nil {numbers(4, 13)}"
    game = after_bids(game, 4, "nil")
    assert text(sp.legal_bids(game)) == "nil"
    assert text(sp.legal_bids(sp.bid(game, "nil"))) == numbers(4, 13)


def test_a_named_seat_must_be_on_turn():
    assert sp.bid(dealt(), 3, seat=0) == sp.bid(dealt(), 3)
    with refused("not_your_turn"):
        sp.bid(dealt(), 3, seat=1)
    with refused("not_your_turn"):
        sp.apply(dealt(), sp.LOOK, seat=1)


def test_a_bid_object_is_checked_for_its_seat_and_the_phase():
    with refused("not_your_turn"):
        sp.bid(sp.look(dealt()), sp.Bid(3), seat=1)
    playing = after_bids(dealt(), 3, 3, 3, 3)
    assert sp.legal_bids(playing) == ()
    for tricks in range(1, 14):
        with refused("wrong_phase"):
            sp.bid(playing, sp.Bid(tricks))
