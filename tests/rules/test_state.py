"""The state of a hand, and its copies."""

import dataclasses

from helpers.games import after_bids, after_cards, dealt, endgame

import spadeslib as sp
from spadeslib.game.public_state import state_of
from spadeslib.rules.deck import ALL_SUITS, CLUBS, HEARTS, NO_CARD
from spadeslib.rules.hand import show_cards
from spadeslib.rules.state import HandState, Scoreboard, copy_for_step, copy_into, copy_scoreboard


def test_each_suit_that_a_seat_fails_to_follow_is_remembered():
    game = endgame("AH AC 2D", "3D 4D 5D", "2H 2C 6D", "3H 3C 7D")
    game = after_cards(game, "AH 3D 2H 3H AC 4D")
    assert state_of(game).voids == [0, ALL_SUITS[CLUBS] | ALL_SUITS[HEARTS], 0, 0]


def test_a_passed_card_is_placed_until_it_comes_back_or_is_played():
    state = HandState(live=0b01111)
    show_cards(state, hand=0b00011, passed=0b10110)
    assert (state.unseen, state.given) == (0b01100, 0b00100)


def test_a_full_copy_shares_no_list():
    source, target = HandState(Scoreboard([5, 6, 0, 0]), turn=2, bids=[1, 2, 3, 4]), HandState()
    copy_into(target, source)
    assert target == source
    assert target.bids is not source.bids
    assert target.standings.points is not source.standings.points


def test_a_copy_for_a_step_has_every_field_but_the_seats_cards():
    names = [field.name for field in dataclasses.fields(HandState)]
    source = HandState(**{name: [number] for number, name in enumerate(names)})
    assert copy_for_step(source) == dataclasses.replace(
        source, hand=0, unseen=0, given=0, drawn=NO_CARD
    )


def test_a_copy_of_the_standings_shares_no_list():
    names = [field.name for field in dataclasses.fields(Scoreboard)]
    source = Scoreboard(**{name: [number] for number, name in enumerate(names)})
    copy = copy_scoreboard(source)
    assert copy == source
    assert all(getattr(copy, n) is not getattr(source, n) for n in ("points", "bags", "sets"))


def test_no_move_changes_an_earlier_state():
    game = after_bids(dealt({0: "2.5432.5432.5432"}), "DN", 3, 4, 4)
    before = repr(state_of(game)), game.hands
    sp.play_out(game, "heuristic", seed=1, until="hand")
    assert (repr(state_of(game)), game.hands) == before
