"""The table of a game or a view, as text and as a picture for notebooks."""

import re
from xml.etree import ElementTree

import pytest
from helpers.games import after_cards, dealt, endgame, on_lead

import spadeslib as sp

SVG = "{http://www.w3.org/2000/svg}"


def faces(state):
    cards = ElementTree.fromstring(state._repr_svg_()).iter(f"{SVG}g")
    return ["".join(card.itertext()) for card in cards]


@pytest.mark.parametrize("rules", ["standard", sp.Rules(mode="cutthroat", deck="jokers")])
def test_a_game_draws_every_card_and_a_view_only_its_own(rules):
    game = on_lead(rules=rules)
    assert len(set(faces(game))) == len(game.rules.cards)
    shown = faces(sp.view(game, 1))
    assert (len(shown), sum(map(bool, shown))) == (len(game.rules.cards), game.rules.hand_size)


def test_a_views_picture_shows_only_its_hand_and_the_trick():
    seen = sp.view(after_cards(endgame("TH 2C", "2H AS", "3C 4C", "5C 6C"), "TH"), 1)
    assert sorted(filter(None, faces(seen))) == ["10♥", "2♥", "A♠"]
    assert not any(faces(sp.view(dealt(), 0)))


def test_a_picture_of_the_draw_shows_each_seat_only_its_own_cards():
    game = sp.deal(sp.new_game("two_handed", dealer=1), stock=list(sp.Rules().cards))
    game = sp.apply(sp.apply(game, "keep"), "discard")
    views = [sp.view(game, seat) for seat in (0, 1, None)]
    assert [list(filter(None, faces(seen))) for seen in views] == [["A♠", "10♠"], ["J♠"], []]
    discards = [[card for card in ("KS", "QS") if card in seen._repr_svg_()] for seen in views]
    assert discards == [["KS"], ["QS"], []]
    assert all("Stock · 48 cards" in seen._repr_svg_() for seen in views)


GAME = after_cards(
    endgame(
        "KH 2D BJ",
        "5H 4C TS",
        "2S 3S 6C",
        "9H 7C 8C",
        bids=[4, 3, "nil", 4],
        deck="joker_deuce_deuce",
    ),
    "KH 5H",
)


def test_a_game_prints_as_a_table():
    assert str(GAME).splitlines() == [
        "Hand 1, seat 2 to play",
        "Side 0: 0 (0 bags)   Side 1: 0 (0 bags)",
        "",
        "                        Seat 2 <- turn",
        "                        bid nil, won 0",
        "                        S: 2 3",
        "                        H: -",
        "                        D: -",
        "                        C: 6",
        "",
        "Seat 1                  +-------------+         Seat 3 (dealer)",
        "bid 3, won 0            |             |         bid 4, won 0",
        "S: T                    |  5H         |         S: -",
        "H: -                    |     KH      |         H: 9",
        "D: -                    +-------------+         D: -",
        "C: 4                                            C: 8 7",
        "",
        "                        Seat 0",
        "                        bid 4, won 10",
        "                        S: BJ 2D",
        "                        H: -",
        "                        D: -",
        "                        C: -",
    ]


@pytest.mark.parametrize("preset", ["standard", "cutthroat"])
def test_a_view_prints_one_hand_at_the_bottom(preset):
    lines = str(sp.view(on_lead(rules=preset), 1)).splitlines()
    assert lines[-6].strip() == "Seat 1"
    assert sum("S:" in line for line in lines) == 1


def test_the_draw_shows_each_seat_only_its_own_cards():
    game = sp.deal(sp.new_game("two_handed", dealer=1), stock=list(sp.Rules().cards))
    game = sp.apply(sp.apply(game, "keep"), "discard")
    assert str(sp.view(game, 0)).splitlines()[3:] == [
        "Seat 1 (dealer)",
        "1 card",
        "",
        "+-------------+",
        "|    Stock    |",
        "|  48 cards   |",
        "|   top: TS   |",
        "+-------------+",
        "",
        "Seat 0 <- turn",
        "S: A",
        "H: -",
        "D: -",
        "C: -",
        "Discarded: KS",
    ]
    viewers = (sp.view(game, 1), sp.view(game, None), game)
    named = [re.findall(r"\b[2-9TJQKA][SHDC]\b", str(state)) for state in viewers]
    assert named == [["QS"], [], ["QS", "TS", "KS"]]
