"""``with_bidding``: a user's bids with another bot's play."""

from helpers.games import after_bids, dealt
from helpers.house_rules import BLIND, STARTS

import spadeslib as sp
from spadeslib.bots import HeuristicBot, with_bidding


def test_a_bidding_policy_is_asked_only_for_bids_and_always_has_its_cards():
    asked = []

    def nil_or_four(view, _rng):
        asked.append((view.phase, len(view.hand)))
        return "nil" if view.seat == 0 else 4

    game = sp.play_out(
        dealt(exchange_after="any_nil"), with_bidding(nil_or_four), seed=1, until="hand"
    )
    assert asked == [("bidding", 13)] * 4
    assert game.sheet.rows[0].bids == (sp.NIL, sp.Bid(4), sp.Bid(4), sp.Bid(4))


def test_with_bidding_leaves_the_draw_and_misdeals_to_the_other_bot():
    seen = sp.view(STARTS["draw"](), 0)
    assert with_bidding(lambda *_: 4)(seen, None) == HeuristicBot()(seen, None)
    seen = sp.view(STARTS["misdeal"](), 0)
    assert with_bidding(lambda *_: 4, play=lambda *_: "misdeal")(seen, None) == sp.MISDEAL
    assert with_bidding(lambda *_: 4, play=lambda *_: 1)(seen, None) == 4


def test_with_bidding_bids_zero_beside_a_blind_number():
    game = sp.look(after_bids(dealt(**BLIND), "blind 6", 3))
    assert with_bidding(lambda *_: 4)(sp.view(game, 2), None) == sp.ZERO
