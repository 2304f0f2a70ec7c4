"""What the kernel shows its bots."""

import dataclasses

import pytest
from support.games import after_bids, dealt

import spadeslib as sp
from spadeslib.bots.sights import sight_of
from spadeslib.game.history import hand_logs, moves_of
from spadeslib.game.legal import number_of
from spadeslib.kernel.copying import copy_into
from spadeslib.kernel.deck import CLUBS, HEARTS, suit_cards
from spadeslib.kernel.moves import Hidden, begin_hand, make_move
from spadeslib.kernel.sight import Sight, note_void, numbers, show_hand
from spadeslib.rules.options import kernel_options

SHOWN = [
    "phase", "seat", "legal", "hand", "unseen", "given",
    "bids", "tricks_won", "voids", "broken", "first_trick",
]  # fmt: skip


@pytest.mark.parametrize("seat_0", ["DN", "nil"])
def test_in_a_simulation_a_bot_sees_what_its_view_would_show(seat_0):
    start = dealt({0: "2.5432.5432.5432"})
    game = sp.play_out(after_bids(start, seat_0, 3, 4, 4), "random", seed=1, until="hand")
    options, (log,) = kernel_options(game.rules), hand_logs(game)
    sight, hidden = Sight(dealer=start.dealer), Hidden(hands=list(log.dealt))
    begin_hand(options, sight, hidden)
    for state, (seat, action) in zip(sp.replay(game)[1:-2], moves_of(game, log), strict=True):
        assert seat == state.turn
        from_view = sight_of(sp.view(state, seat))
        assert [getattr(sight, n) for n in SHOWN] == [getattr(from_view, n) for n in SHOWN]
        make_move(options, sight, hidden, number_of(state._table, action))


def test_each_suit_that_a_seat_fails_to_follow_is_remembered():
    voids, clubs, hearts = [0, 0], suit_cards(CLUBS), suit_cards(HEARTS)
    note_void(voids, 1, clubs, 0)
    assert voids == [0, 0]
    note_void(voids, 1, hearts, 0)
    note_void(voids, 1, clubs, 50)
    assert voids == [0, clubs | hearts]


def test_a_passed_card_is_placed_until_it_comes_back_or_is_played():
    sight = Sight(live=0b01111)
    show_hand(sight, hand=0b00011, passed=0b10110)
    assert (sight.unseen, sight.given) == (0b01100, 0b00100)


def test_a_copy_shares_no_list():
    source, target = Sight(seat=2, bids=[1, 2, 3, 4]), Sight()
    copy_into(target, source)
    assert target == source
    assert target.bids is not source.bids


def test_a_list_field_starts_at_zero():
    assert dataclasses.make_dataclass("Pair", [("both", list, numbers(2))])().both == [0, 0]
