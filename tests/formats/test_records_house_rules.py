"""Records of format 2, and printed examples, hold every step that house rules add."""

import json
from functools import reduce
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from helpers.errors import raises

import spadeslib as sp
from spadeslib.formats.expressions import expression

SAMPLES = Path(__file__).parent / "samples"
SCHEMA = json.loads((files("spadeslib") / "formats" / "record.schema.json").read_text("utf-8"))
CHECKER = jsonschema.Draft202012Validator(SCHEMA)
HOUSE = sp.Rules(
    first_hand="bids_itself", misdeal="no_spades", zero_bid=True, blind_bid_min=6,
    blind_bid_deficit=0, sets_to_lose=3,
)  # fmt: skip
NO_SPADES = {0: ".AKQJT98765432.."}


def act(game, actions):
    return reduce(sp.apply, actions.split(), game)


def finish(game):
    while game.turn is not None:
        game = sp.apply(game, sp.legal_actions(game)[0])
    return game


def misdealt(game):
    return act(sp.deal(game, NO_SPADES), "look misdeal")


def house_game():
    """A row that bid itself, a misdeal, a blind six that is set, and a concession in mid-hand."""
    sheet = sp.score_hand(sp.ScoreSheet(HOUSE), None, [0, 6, 4, 3], forfeit_tricks=[0, 1])
    game = sp.deal(misdealt(sp.new_game(start=sheet, seed=5, dealer=3)))
    game = finish(act(game, "blind_6 look zero look zero look 4"))
    game = sp.score(game, adjust=[0, 15], forfeit_tricks=[13, 0])
    return sp.concede(act(sp.deal(game), "look 3"), 0)


def two_handed_game():
    """A hand drawn from a given stock of jokers and high deuces, then part of the next draw."""
    rules = sp.Rules(mode="two_handed", deck="joker_deuce_deuce", double_nil=False)
    dealt = sp.deal(sp.new_game(rules, seed=5, dealer=1))
    game = sp.deal(sp.new_game(rules, seed=5, dealer=1), stock=list(sp.view(dealt, None).unseen))
    game = finish(act(game, "keep discard discard keep " * 6 + "keep keep 4 5"))
    return act(sp.advance(game), "discard keep keep")


def unbid_position():
    return sp.position(
        HOUSE, hands=["AS", "2H", "2D", "2C"], bids=None, tricks_won=[0, 4, 4, 4], leader=1,
        spades_broken=False,
    )  # fmt: skip


START = sp.new_game(HOUSE, seed=1, dealer=3, start=[sp.Standing(10, 1, 2), sp.Standing()])
GAMES = {
    "house rules": house_game,
    "two-handed": two_handed_game,
    "two hands given": lambda: sp.deal(sp.new_game("two_handed", seed=1), NO_SPADES),
    "first hand unbid": lambda: sp.score(finish(sp.deal(sp.new_game(HOUSE, seed=1)))),
    "unbid position": lambda: sp.advance(finish(unbid_position())),
    "conceded position": lambda: sp.concede(unbid_position(), 1),
    "conceded at once": lambda: sp.concede(START, 0),
    "conceded after misdeals": lambda: sp.concede(misdealt(misdealt(START)), 1),
    "conceded before scoring": lambda: sp.concede(finish(unbid_position()), 0),
    "conceded after scoring": lambda: sp.concede(sp.score(finish(unbid_position())), 0),
    "begun conceded": lambda: sp.new_game(start=sp.concede(START, 0).sheet, seed=2),
    "begun conceded with rows": lambda: sp.new_game(start=house_game().sheet, seed=2),
}


def evaluate(code):
    return eval(code, {name: getattr(sp, name) for name in sp.__all__} | {"reduce": reduce})


@pytest.mark.parametrize("name", GAMES)
def test_every_state_round_trips(name):
    for state in sp.replay(GAMES[name]()):
        assert sp.loads(sp.dumps(state)) == state
    CHECKER.validate(json.loads(sp.dumps(state)))


@pytest.mark.parametrize("name", GAMES)
def test_the_printed_example_makes_the_same_game_and_sheet(name):
    game = GAMES[name]()
    assert evaluate(expression(game)) == game
    assert evaluate(expression(game.sheet)) == game.sheet


def test_an_example_with_many_misdeals_is_not_too_deep_for_python():
    game = reduce(lambda game, _: misdealt(game), range(120), START)
    assert evaluate(expression(game)) == game


@pytest.mark.parametrize(
    ("file", "make"),
    [("record_format_2.json", house_game), ("record_format_2_two_handed.json", two_handed_game)],
)
def test_a_record_of_format_2_opens_whole(file, make):
    assert sp.load(SAMPLES / file) == make()
    CHECKER.validate(json.loads((SAMPLES / file).read_text()))


def test_meta_is_passed_over():
    record = json.loads(sp.dumps(START)) | {"meta": {"names": ["Ann", "Bo"], "table": 1.5}}
    assert sp.loads(json.dumps(record)) == START
    CHECKER.validate(record)


@pytest.mark.parametrize(
    ("make", "change", "where", "facts"),
    [
        (house_game, lambda r: r.update(meta=[]), "", ["meta", "object"]),
        (house_game, lambda r: r.update(conceded=2), "conceded", ["side", "0 to 1", "not 2"]),
        (
            house_game,
            lambda r: r["start"].update(conceded=1),
            "hand 2",
            ["deal", "over", "wrong_phase"],
        ),
        (
            house_game,
            lambda r: r["hands"][0]["bidding"].pop(),
            "hand 2",
            ["another hand follows", "standings"],
        ),
        (
            house_game,
            lambda r: r["hands"][1].pop("forfeit_tricks"),
            "hand 2, deal 2",
            ["side 0", "-80 points", "160 points"],
        ),
        (
            house_game,
            lambda r: r["hands"][1]["standings"][0].pop("sets"),
            "hand 2, deal 2",
            ["side 0", "sets at 1"],
        ),
        (
            house_game,
            lambda r: r["hands"][2].update(forfeit_tricks=[1, 0]),
            "hand 3",
            ["forfeit", "standings"],
        ),
        (
            house_game,
            lambda r: r["hands"][2].update(draws=[[1, "keep"]]),
            "hand 3, draws, seat 1",
            ["draws", "wrong_phase"],
        ),
        (
            two_handed_game,
            lambda r: r["hands"][0].update(stock="AS"),
            "hand 1",
            ["stock", "every card", "bad_deal"],
        ),
        (
            two_handed_game,
            lambda r: r["hands"][0].update(deal=[]),
            "hand 1",
            ["stock", "no deal or position"],
        ),
        (
            two_handed_game,
            lambda r: r["hands"][0].pop("stock"),
            "hand 1",
            ["lacks", "deal", "stock"],
        ),
        (
            two_handed_game,
            lambda r: r["hands"][0]["draws"].pop(0),
            "hand 1, draws, seat 1",
            ["seat 0", "not_your_turn"],
        ),
    ],
)
def test_a_faulty_record_is_refused_with_the_cause(make, change, where, facts):
    record = json.loads(sp.dumps(make()))
    change(record)
    with raises(sp.FormatError, *facts, where=where):
        sp.loads(json.dumps(record))
