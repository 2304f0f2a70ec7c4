"""A game that begins from a position, which must be one that play could give."""

import pytest
from helpers.games import ONE_SUIT_EACH, endgame, on_lead, refused

import spadeslib as sp

TRICKS = [4, 3, 3, 3]


POSITION = {
    "hands": ["AS", "KS", "QS", "JS"],
    "bids": [3, 3, 3, 3],
    "tricks_won": [3, 3, 3, 3],
    "leader": 2,
    "spades_broken": True,
}


def test_a_position_is_played_scored_and_goes_on():
    game = sp.position("standard", **POSITION, start=[sp.Standing(10), sp.Standing(20)])
    assert (game.turn, game.dealer, game.tricks) == (2, 1, ())
    assert sp.view(game, 2).unseen == sp.CardSet.parse("AS KS JS")
    assert sp.view(game, 2).hand_sizes == (1, 1, 1, 1)
    game = sp.play_out(game, "random", seed=1, until="hand")
    assert game.sheet.standings == (sp.Standing(71, 1), sp.Standing(80, 0))
    assert sp.deal(game).dealer == 2


def test_the_deals_after_a_position_are_secret():
    first, second = (sp.position("standard", **POSITION).seed for _ in range(2))
    assert (first != second, min(first, second) > 2**128) == (True, True)


def test_a_position_takes_a_dealer_and_a_seed():
    game = sp.position("standard", **POSITION, dealer=3, seed=9)
    assert (game.dealer, game.seed) == (3, 9)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"hands": ["AS", "KS", "QS", "JS TS"]}, "bad_deal"),
        ({"hands": ["AS", "KS", "QS", "AS"]}, "bad_deal"),
        ({"hands": [""] * 4, "tricks_won": TRICKS}, "bad_deal"),
        ({"leader": 4}, "bad_deal"),
        ({"hands": ONE_SUIT_EACH, "tricks_won": [0] * 4, "dealer": 0}, "bad_deal"),
        ({"tricks_won": TRICKS}, "bad_tally"),
        ({"bids": [3, 3, 3, 14]}, "bad_tally"),
    ],
)
def test_an_impossible_position_is_refused(change, reason):
    with refused(reason):
        sp.position("standard", **(POSITION | change))


def test_a_position_after_the_first_trick_needs_no_lowest_club():
    assert endgame("5H", "KH", "3H", "AD", first_trick="lowest_club").turn == 0


def test_a_position_may_begin_at_the_first_trick():
    game = on_lead()
    taken_up = sp.position(
        game.rules,
        hands=game.hands,
        bids=game.bids,
        tricks_won=[0] * 4,
        leader=0,
        spades_broken=False,
    )
    assert sp.legal_plays(taken_up) == sp.legal_plays(game)
