"""Under the house rules every view can be sampled, and every bot makes legal moves."""

import random
from collections import Counter

import pytest
from helpers.games import after_bids, dealt
from scipy.stats import chisquare

import spadeslib as sp
from spadeslib.bots import HeuristicBot, SearchBot, with_bidding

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
}


@pytest.fixture(params=STARTS)
def states(request):
    start = STARTS[request.param]()
    return [start, *sp.replay(sp.play_out(start, "random", seed=1, until="hand"))]


def test_every_view_can_be_sampled(states):
    rng = random.Random(1)
    thrown_in = [sp.apply(s, sp.MISDEAL) for s in states if sp.MISDEAL in sp.legal_actions(s)]
    for game in (*states[:8], *states[8::3], *thrown_in, sp.concede(states[0], 1)):
        for seat in (None, *range(game.rules.seats)):
            seen = sp.view(game, seat)
            assert sp.view(sp.sample_game(seen, rng), seat) == seen


def test_the_search_chooses_legal_actions(states):
    for game in (*states[:3], *states[3::9]):
        if game.turn is not None:
            seen = sp.view(game, game.turn)
            assert SearchBot(rollouts=1)(seen, random.Random(1)) in seen.legal_actions


@pytest.mark.parametrize("start", ["draw", "misdeal", "blind on offer"])
def test_advice_covers_the_new_actions(start):
    game = STARTS[start]()
    advice = sp.advise(sp.view(game, 0), seed=1, rollouts=1)
    assert {prospect.action for prospect in advice} == set(sp.legal_actions(game))
    assert all(each.tricks > 2 for each in advice if each.action == sp.MISDEAL)


def test_any_unseen_card_is_as_likely_as_another_to_be_out_of_play():
    seen, rng = sp.view(dealt(NO_SPADES, "two_handed"), 0), random.Random(1)
    held = Counter(card for _ in range(300) for card in sp.sample_game(seen, rng).hands[1])
    assert set(held) == set(seen.unseen)
    assert chisquare(list(held.values())).pvalue > 0.001


def test_with_bidding_leaves_the_draw_and_misdeals_to_the_other_bot():
    seen = sp.view(STARTS["draw"](), 0)
    assert with_bidding(lambda *_: 4)(seen, None) == HeuristicBot()(seen, None)
    seen = sp.view(STARTS["misdeal"](), 0)
    assert with_bidding(lambda *_: 4, play=lambda *_: "misdeal")(seen, None) == sp.MISDEAL
    assert with_bidding(lambda *_: 4, play=lambda *_: 1)(seen, None) == 4


def test_with_bidding_bids_zero_beside_a_blind_number():
    game = sp.look(after_bids(dealt(**BLIND), "blind 6", 3))
    assert with_bidding(lambda *_: 4)(sp.view(game, 2), None) == sp.ZERO


def test_the_heuristic_makes_a_forced_lead_however_little_it_appeals():
    # It would never choose to lead its last two trumps while eleven are unseen.
    game = after_bids(dealt(["53.AKQJT987654..", "..AKQJT98765432."], "two_handed"), 13, 1)
    for _ in range(22):
        game = sp.play(game, sp.legal_plays(game)[0])
    seen = sp.view(game, 0)
    assert HeuristicBot()(seen, None) in seen.legal_actions == tuple(sp.CardSet("5S 3S"))
