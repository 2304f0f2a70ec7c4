"""What someone who has not read the manual tries works, or gets an error with the right call."""

import pydoc

import attrs
import pytest
from helpers.errors import raises
from helpers.games import after_cards, dealt, endgame, played_through

import spadeslib as sp
from spadeslib.bots import HeuristicBot, Style, from_name


def test_constructors_take_text():
    assert sp.Card("AS") == sp.Card("ace", "spades") == sp.Card(14, "spades")
    assert (sp.Bid("nil"), sp.Bid("6", blind=True)) == (sp.NIL, sp.Bid(6, blind=True))
    assert HeuristicBot("heuristic") == HeuristicBot() == from_name("heuristic")
    with raises(sp.FormatError, "'ace'", "not a card"):
        sp.Card("ace")
    with raises(TypeError, "PRESETS['short']"):
        sp.Rules("short")
    with raises(sp.SpadesError, "'casual'"):
        from_name("causal")


def test_a_seed_is_drawn_if_none_is_given_and_a_summary_records_it():
    first, second = (sp.simulate("short", "random", games=1, abandon_after=1) for _ in range(2))
    assert first.seed != second.seed
    assert first.to_dict()["seed"] == str(first.seed)
    assert sp.simulate("short", "random", games=1, abandon_after=1, seed=first.seed) == first
    assert sp.play_out(dealt(), "random", until="hand") != sp.play_out(
        dealt(), "random", until="hand"
    )
    game = endgame("AH 2C", "KH 3C", "3H 4C", "AD 5C")
    assert len(sp.advise(sp.view(game, 0), rollouts=1)) == 2


@pytest.mark.parametrize("game", [sp.new_game(seed=1), played_through(dealt())], ids=repr)
def test_a_move_between_hands_is_told_to_advance(game):
    for attempt in (
        lambda: sp.apply(game, "AS"),
        lambda: sp.bid(game, 3),
        lambda: sp.look(game),
        lambda: sp.pass_cards(game, "AS"),
        lambda: HeuristicBot()(sp.view(game, game.turn), None),
    ):
        with raises(sp.IllegalActionError, "advance()", reason="wrong_phase"):
            attempt()


def test_help_explains_each_field_of_a_style():
    for name in attrs.fields_dict(Style):
        assert f" {name}: " in pydoc.getdoc(Style)


def test_sides_partners_and_who_played():
    game = after_cards(endgame("5H 2C", "KH 3C", "3H 4C", "AD 5C"), "5H KH 3H AD 3C 4C 5C 2C")
    assert game.last_trick.seats == (1, 2, 3, 0)
    assert [sp.view(game, seat).side for seat in (2, 3, None)] == [0, 1, None]
    assert (sp.Rules().partner_of(3), sp.PRESETS["individual"].partner_of(3)) == (1, None)
    with raises(sp.SpadesError, "0 to 2"):
        sp.PRESETS["cutthroat"].partner_of(3)


def test_twins():
    game = played_through(dealt())
    assert sp.loads_meta(sp.dumps(game, meta={"names": ["Ann"]})) == {"names": ["Ann"]}
    assert sp.loads_meta(sp.dumps(game)) is None
    assert sp.advance(game, adjust=lambda _: [5, 0]) == sp.deal(sp.score(game, adjust=[5, 0]))
