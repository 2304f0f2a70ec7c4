"""Games that begin under each house rule."""

from functools import reduce

import spadeslib as sp
from helpers.games import dealt

BLIND = {"blind_bid_min": 6, "blind_bid_deficit": 0}
NO_SPADES = {0: ".T5432.5432.5432"}
STARTS = {
    "draw": lambda: dealt(rules="two_handed", deck="joker_deuce_deuce"),
    "given hands": lambda: dealt(NO_SPADES, "two_handed"),
    "draw that bids itself": lambda: dealt(rules="two_handed", first_hand="bids_itself"),
    "bids itself": lambda: dealt(first_hand="bids_itself", first_trick="lowest_club"),
    "team bids": lambda: dealt(rules="tournament"),
    "blind": lambda: sp.look(sp.bid(dealt(**BLIND, bid_order="by_side"), "blind 6"), seat=3),
    "blind on offer": lambda: dealt(**BLIND, mode="cutthroat"),
    "misdeal": lambda: dealt(NO_SPADES, "short", misdeal="no_spades_or_faces"),
    "deal passes": lambda: sp.deal(
        sp.apply(dealt(NO_SPADES, "short", misdeal="no_spades", misdeal_dealer="next"), "misdeal")
    ),
    "unseen discards": lambda: dealt(rules="two_handed", draw_discard="unseen"),
    "thrown in": lambda: dealt(max_team_bid=5, nil=False, min_table_bid=11),
    "exact total": lambda: reduce(sp.bid, [3, 3, 4], dealt(exact_total="barred")),
    "sets in a row": lambda: sp.deal(
        sp.new_game(sp.Rules(sets_in_a_row_to_lose=2), seed=1, start=[sp.Standing(0, 0, 0, 1)] * 2)
    ),
    "short first hand": lambda: dealt(
        {0: "AKQJT9876543.A.."}, first_hand="bids_itself", first_hand_min_tricks=4
    ),
    "time called": lambda: sp.call_time(sp.bid(dealt(), 3)),
}


def states_from(name):
    """The start, and every state of a hand that random bots play from it."""
    start = STARTS[name]()
    return [start, *sp.replay(sp.play_out(start, "random", seed=1, until="hand"))]
