"""Worked examples of play."""

from itertools import permutations

import pytest
from helpers import naive
from helpers.games import (
    ONE_SUIT_EACH,
    after_bids,
    after_cards,
    dealt,
    endgame,
    on_lead,
    played_through,
    refused,
    text,
)

import spadeslib as sp


def test_a_trump_wins_and_breaks_spades():
    game = after_cards(endgame("KH 2C 3C", "5H 4C 5C", "2S 3S 6C", "9H 7C 8C"), "KH 5H")
    assert not game.spades_broken
    assert sp.play(game, "2S").spades_broken
    game = after_cards(game, "2S 9H")
    assert repr(game.tricks) == "(<Trick: KH 5H 2S 9H, led by seat 0, won by seat 2>,)"
    assert (game.turn, game.leader, game.trick) == (2, 2, ())
    assert text(sp.legal_plays(game)) == "3S 6C"


def test_the_first_card_sets_the_suit():
    game = after_cards(endgame("5H", "KH", "3H", "AD"), "5H KH 3H AD")
    assert game.tricks[-1].winner == 1


def test_a_player_must_follow_suit():
    game = sp.play(endgame("9H 2C", "2H AS", "3C 4C", "5C 6C"), "9H")
    assert text(sp.legal_plays(game)) == "2H"
    with refused("must_follow_suit", "seat 1", "follow suit", "hearts", "2H"):
        sp.play(game, "AS")


def test_spades_cannot_be_led_until_broken():
    game = endgame("AS 4H", "2H 3H", "2D 3D", "2C 3C")
    with refused("spades_not_broken", "seat 0", "lead AS", "not broken", "4H"):
        sp.play(game, "AS")


def test_spades_can_be_led_at_any_time_if_the_rules_say_so():
    game = endgame("AS 4H", "2H 3H", "2D 3D", "2C 3C", spade_lead="any_time")
    assert text(sp.legal_plays(game)) == "AS 4H"


def test_a_hand_of_only_spades_leads_one_and_breaks_them():
    game = endgame("AS 4S", "2H 3H", "2D 3D", "2C 3C")
    assert text(sp.legal_plays(game)) == "AS 4S"
    assert sp.play(game, "4S").spades_broken


@pytest.mark.parametrize("first_trick", ["free", "no_spades"])
def test_thirteen_spades_may_lead_any_of_them(first_trick):
    game = on_lead(ONE_SUIT_EACH, first_trick=first_trick)
    assert sp.CardSet(sp.legal_plays(game)) == game.hands[0]


def test_spades_are_unbroken_in_each_new_hand():
    game = played_through(dealt())
    assert game.spades_broken
    game = after_bids(sp.advance(game), 3, 3, 3, 3)
    assert not game.spades_broken
    held = {card.suit for card in game.hands[game.turn]}
    assert held - {card.suit for card in sp.legal_plays(game)} == {"spades"}


def test_a_forced_spade_lead_is_followed_even_under_no_spades():
    trumps = "BJ LJ AS KS QS JS TS 9S 8S 7S 6S 5S 4S"
    game = on_lead({0: trumps, 1: "2.AKQJT9876543.."}, deck="jokers", first_trick="no_spades")
    assert text(sp.legal_plays(sp.play(game, "4S"))) == "2S"


def test_no_spades_forbids_trumping_the_first_trick():
    game = on_lead({0: "...AKQJT98765432", 1: "AKQJT9876543.2.."}, first_trick="no_spades")
    with refused("first_trick", "seat 1", "play AS", "first trick", "no_spades", "2H"):
        after_cards(game, "2C AS")


def test_the_lowest_club_leads_and_everyone_plays_their_lowest():
    hands = ["AKQJ.AKQ.AKQ.AK4", "T987.JT9.JT9.QJ5", "65432.876.87654.", ".5432.32.T987632"]
    game = on_lead(hands, first_trick="lowest_club")
    assert game.turn == 3
    for legal in ["2C", "4C", "5C", "8H 7H 6H 8D 7D 6D 5D 4D"]:
        assert text(sp.legal_plays(game)) == legal
        game = sp.play(game, legal[:2])
    assert len(sp.legal_plays(game)) == 8


def test_the_two_of_diamonds_is_a_trump_and_no_diamond_in_joker_deuce_deuce():
    game = sp.play(endgame("KD 3H", "2D 4C", "AS 5C", "AD 6C", deck="joker_deuce_deuce"), "KD")
    assert text(sp.legal_plays(game)) == "2D 4C"
    assert after_cards(game, "2D AS AD").tricks[-1].winner == 1


def test_the_last_card_leaves_the_hand_readable():
    game = played_through(dealt())
    assert (game.phase, game.turn, len(game.tricks)) == ("scoring", None, 13)
    assert sum(game.tricks_won) == 13
    assert game.leader == game.tricks[-1].winner
    assert game.hands == (sp.CardSet(),) * 4
    assert sp.legal_plays(game) == sp.legal_bids(game) == sp.legal_actions(game) == ()


def test_a_card_must_be_held():
    game = endgame("5H", "KH", "3H", "AD")
    for card in ("KH", "2C", "BJ"):
        with refused("card_not_held", "seat 0", f"not hold {card}", "5H"):
            sp.play(game, card)


@pytest.mark.parametrize("card", ["5H", sp.Card.parse("5H")], ids=repr)
def test_a_named_seat_must_be_on_turn(card):
    game = endgame("5H", "KH", "3H", "AD")
    assert sp.play(game, card, seat=0) == sp.apply(game, card, seat=0) == sp.play(game, card)
    for act in (sp.play, sp.apply):
        with refused("not_your_turn", "seat 0", "turn"):
            act(game, card, seat=1)


def test_on_the_first_trick_of_the_free_game_it_is_the_unbroken_spades_that_stand_in_the_way():
    assert sp.why_not(sp.view(on_lead({0: "AKQJT9876543.2.."}), 0), "AS") == "spades_not_broken"


def test_the_first_tricks_rules_end_with_it():
    hands = ["AKQJT987654.A..2", ".KQJT98765432.2.", "..AKQJT9876543.3", "32...AKQJT987654"]
    game = after_cards(on_lead(hands, first_trick="no_spades"), "AH 2H 3D 4C 2C 3H 3C 5C 6C")
    assert "AS" in sp.legal_plays(game)


@pytest.mark.parametrize("deck", ["standard", "jokers", "joker_deuce", "joker_deuce_deuce"])
def test_who_is_winning_the_trick(deck):
    rules = sp.Rules(deck=deck)
    cards = naive.Deck(rules)
    for best, card in permutations(cards.suit, 2):
        assert rules.beats(card, best) == (cards.winning_card([best, card]) == card)
    for state in sp.replay(sp.play_out(sp.new_game(rules, seed=1), "random", seed=1, until="hand")):
        trick, seat = list(map(str, state.trick)), None
        if trick:
            seat = (state.leader + trick.index(cards.winning_card(trick))) % 4
        assert state.winning_seat == sp.view(state, None).winning_seat == seat
