"""What Hypothesis prints for a failing example is readable, and makes the value again."""

from functools import reduce
from types import SimpleNamespace

import pytest
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame, played_through
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty

import spadeslib as sp
from spadeslib import testing

NAMES = {name: getattr(sp, name) for name in sp.__all__} | {"reduce": reduce}
SCORED = sp.score(played_through(dealt()), adjust=[0, -5])


def pasted(value):
    return eval(pretty(value), dict(NAMES))


@pytest.mark.parametrize(
    "code",
    [
        "Card.parse('TD')",
        "CardSet.parse('AS 2C')",
        "CardSet()",
        "(Bid(3), NIL, DOUBLE_NIL, LOOK)",
        "Rules(deck='jokers')",
        "score_hand(ScoreSheet(Rules()), ['3', 'nil', '3', '3'], [4, 0, 4, 5], adjust=[0, 5])",
        "look(deal(new_game(Rules(), seed=1, dealer=3)), seat=2)",
        "reduce(apply, 'double_nil look 3'.split(), deal(new_game(Rules(), seed=1, dealer=3)))",
    ],
)
def test_a_value_prints_as_the_code_that_made_it(code):
    assert pretty(eval(code, dict(NAMES))) == code


@examples(30)
@given(testing.games(), st.sampled_from([None, 0, 1, 2]))
def test_any_game_view_and_sheet_pastes_back(game, seat):
    for value in (game, game.sheet, sp.view(game, seat and seat % game.rules.seats)):
        assert pasted(value) == value


def test_positions_long_games_and_the_parts_of_a_game_paste_back():
    puzzle = after_cards(endgame("9H 2C", "2H 3C", "4C 5C", "6C 7C", start=SCORED.sheet), "9H")
    long = sp.play_out(sp.new_game(sp.Rules(max_hands=11), seed=1), "random", seed=1)
    assert len(long.sheet.rows) == 11
    played = played_through(dealt())
    parts = [played.tricks[0], SCORED.sheet.rows[0].sides, sp.legal_actions(dealt())]
    parts += sp.events(dealt(), played)[:16]
    for value in (puzzle, sp.view(puzzle, 1), long, long.sheet, *parts):
        assert pasted(value) == value


def test_a_row_prints_no_private_field():
    assert pretty(SCORED.sheet.rows[0]) == repr(SCORED.sheet.rows[0])


def test_a_views_example_has_neither_the_seed_nor_the_other_hands():
    game = after_bids(dealt(seed=987654321), 3, 3, 3, 3)
    code = pretty(sp.view(game, 1))
    assert [str(hand) in code for hand in game.hands] == [False, True, False, False]
    assert "987654321" not in code


def test_other_printers_get_the_repr():
    printed = []
    dealt()._repr_pretty_(SimpleNamespace(text=printed.append), False)
    assert printed == ["<Game: hand 1, seat 0 to bid>"]


def test_a_failing_test_reports_its_shrunk_game():
    @given(testing.games("standard", phase="bidding"))
    def fails(game):
        assert game.phase != "bidding"

    with pytest.raises(AssertionError) as caught:
        fails()
    assert "game=deal(new_game(Rules(), seed=0, dealer=0))" in caught.value.__notes__[0]
