"""Positions in which robots have blundered.

``blunders.json`` says why each answer is right. In ``last_tricks.json``, the card ``better`` did no
worse than ``wrong`` in any layout tried, and gained a contract, a nil or the game in at least half.
Those verdicts are computed or model-labelled.
"""

import json
import random
from pathlib import Path

import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, after_cards, dealt, endgame

import spadeslib as sp
from spadeslib.bots import HeuristicBot, SearchBot

pytestmark = pytest.mark.usefixtures("compiled_engine")

CASES, LAST_TRICKS = (
    json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("blunders.json", "last_tricks.json")
)


def choice(game, bot=HeuristicBot()):  # noqa: B008
    return str(bot(sp.view(game, game.turn), random.Random(1)))


def set_up(case):
    rules, hands = sp.Rules(**case["rules"]), case["hands"]
    table = {"dealer": case["dealer"], "start": [sp.Standing(*each) for each in case["start"]]}
    if "position" in case:
        game = sp.position(rules, hands=hands, **table, **case["position"])
    else:
        game = sp.deal(sp.new_game(rules, seed=1, **table), hands)
    for action in case["actions"]:
        game = sp.apply(game, action)
    return game


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot()], ids=["heuristic", "search"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_it_avoids_the_blunder(case, bot):
    game = set_up(case)
    assert game.turn == 0
    assert choice(game, bot) in case["right"]


@pytest.mark.parametrize("case", LAST_TRICKS, ids=lambda case: f"{case['wrong']}-{case['better']}")
def test_it_avoids_the_blunder_in_the_last_tricks(case):
    game = set_up(case)
    assert case["wrong"] in sp.legal_plays(game)
    assert choice(game) != case["wrong"]


@pytest.mark.parametrize(("nil", "bid"), [(True, "13"), (False, "12")])
def test_with_every_trump_it_bids_all_that_its_partner_can_leave_it(nil, bid):
    assert choice(dealt(ONE_SUIT_EACH, double_nil=False, nil=nil)) == bid


@pytest.mark.parametrize("partners", range(8, 14))
def test_it_never_bids_its_side_past_the_tricks(partners):
    game = after_bids(dealt({2: "AKQJT9.AK3.A3.A3"}, double_nil=False), partners, 1)
    assert HeuristicBot()(sp.view(game, 2), None).tricks <= 13 - partners


def test_it_throws_a_high_card_while_an_opposing_nil_is_safe_and_keeps_the_low_one():
    hands = ["AH 5H 2C", "3H 6H 3C", "7H 8H 4C", "QH 2H 5C"]
    game = endgame(*hands, bids=[3, 2, "nil", 3], tricks_won=[5, 2, 0, 3])
    assert choice(after_cards(game, "AH 3H 7H")) == "QH"


def test_it_spends_a_winner_on_a_bag_that_its_partner_has_taken_anyway():
    hands = ["5H 4H 2C", "JH 6H 3C", "7H 8H 4C", "AH 2H 5C"]
    game = endgame(*hands, bids=[2, 2, 2, 2], tricks_won=[3, 2, 2, 3])
    assert choice(after_cards(game, "5H JH 7H")) == "AH"


def test_over_its_contract_it_does_not_ruff_when_its_nil_partner_is_safe():
    hands = ["KH 4H 2C", "3H 6H 3C", "7H 8H 4C", "AS 9D 5C"]
    game = endgame(*hands, bids=[2, "nil", 2, 3], tricks_won=[3, 0, 2, 5])
    assert choice(after_cards(game, "KH 3H 7H")) != "AS"
