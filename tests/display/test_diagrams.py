"""Pictures and tables for notebooks."""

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


def test_sheets_and_reports_are_html_tables():
    summary = sp.simulate("short", "heuristic", games=2, seed=1)
    reports = (sp.validate("mirror", games=2), sp.compare("short", "mirror", games=2))
    for value in (summary.game(0).sheet, summary, *reports):
        cells = [cell.text for cell in ElementTree.fromstring(value._repr_html_()).iter("td")]
        assert cells
        assert all(cell in str(value) for cell in cells if cell)


def test_a_picture_of_the_draw_shows_each_seat_only_its_own_cards():
    game = sp.deal(sp.new_game("two_handed", dealer=1), stock=list(sp.Rules().cards))
    game = sp.apply(sp.apply(game, "keep"), "discard")
    views = [sp.view(game, seat) for seat in (0, 1, None)]
    assert [list(filter(None, faces(seen))) for seen in views] == [["A♠", "10♠"], ["J♠"], []]
    discards = [[card for card in ("KS", "QS") if card in seen._repr_svg_()] for seen in views]
    assert discards == [["KS"], ["QS"], []]
    assert all("Stock · 48 cards" in seen._repr_svg_() for seen in views)
