"""Worked examples of starting and dealing."""

import pytest
from helpers.games import ONE_SUIT_EACH, dealt, played_through, refused

import spadeslib as sp


def test_the_deal_passes_clockwise():
    game, dealers = sp.new_game(sp.Rules(target=10_000), seed=1, dealer=0), []
    for _ in range(5):
        game = sp.deal(game)
        dealers.append(game.dealer)
        assert game.turn == (game.dealer + 1) % 4
        game = sp.score(played_through(game))
    assert dealers == [0, 1, 2, 3, 0]


@pytest.mark.parametrize(
    ("deck", "mode", "size", "left_out"),
    [
        ("standard", "partnership", 13, "BJ LJ"),
        ("standard", "cutthroat", 17, "BJ LJ 2C"),
        ("jokers", "individual", 13, "2H 2D"),
        ("jokers", "cutthroat", 18, ""),
        ("joker_deuce", "partnership", 13, "2H 2D"),
        ("joker_deuce", "cutthroat", 18, ""),
        ("joker_deuce_deuce", "partnership", 13, "2H 2C"),
        ("joker_deuce_deuce", "cutthroat", 18, ""),
    ],
)
def test_the_whole_deck_is_dealt(deck, mode, size, left_out):
    game = dealt(deck=deck, mode=mode)
    every_card = sp.Rules().cards | "BJ LJ"
    assert {len(hand) for hand in game.hands} == {size} == {game.rules.hand_size}
    assert sp.CardSet(card for hand in game.hands for card in hand) == game.rules.cards
    assert game.rules.cards == every_card - left_out


def test_a_deal_depends_on_the_cards_in_use_and_not_on_their_ranking_or_the_scoring():
    assert dealt(deck="jokers").hands == dealt(deck="joker_deuce", target=1).hands


def test_a_game_without_a_seed_draws_a_large_one():
    seeds = {sp.new_game().seed for _ in range(3)}
    assert len(seeds) == 3
    assert min(seeds).bit_length() > 200


def test_some_hands_can_be_fixed_and_the_rest_are_dealt():
    game = dealt({2: ONE_SUIT_EACH[0]})
    assert game.hands[2] == sp.CardSet.parse(ONE_SUIT_EACH[0])
    assert len({card for hand in game.hands for card in hand}) == 52
    assert dealt({}) == dealt()


def test_going_on_from_a_sheet_keeps_its_rules_and_the_seeds_deals():
    game = sp.score(played_through(sp.deal(sp.new_game("short", seed=5))))
    resumed = sp.new_game(seed=5, start=game.sheet)
    assert (resumed.sheet, resumed.dealer) == (game.sheet, game.dealer)
    assert sp.deal(resumed).hands == sp.deal(game).hands
    with pytest.raises(sp.RulesError, match=r"pass sheet\.rules"):
        sp.new_game(sp.Rules(), start=game.sheet)


@pytest.mark.parametrize(
    ("hands", "facts"),
    [
        (ONE_SUIT_EACH[:3], ["hands", "4 seats", "not 3"]),
        ({4: ONE_SUIT_EACH[0]}, ["key", "hands", "0 to 3", "not 4"]),
        ({-1: ONE_SUIT_EACH[0]}, ["key", "hands", "0 to 3", "not -1"]),
        ({1: "AS"}, ["seat 1", "1 different card", "needs 13"]),
        ({1: "BJ"}, ["seat 1", "BJ", "deck", "leaves out"]),
        ({1: ONE_SUIT_EACH[0], 3: "AS AH"}, ["seats 1 and 3", "both", "AS"]),
    ],
)
def test_an_impossible_deal_is_refused(hands, facts):
    with refused("bad_deal", *facts):
        dealt(hands)


def test_the_dealer_must_be_a_seat():
    with refused("bad_deal", "dealer", "0 to 2", "not 3"):
        sp.new_game("cutthroat", dealer=3)


def test_advance_scores_and_deals():
    waiting = sp.new_game(seed=1)
    game = sp.advance(waiting)
    assert game == sp.deal(waiting) == sp.advance(game)
    played = played_through(game)
    assert sp.advance(played) == sp.deal(sp.score(played))
    assert sp.advance(played_through(dealt(max_hands=1))).phase == "over"
