"""What any sensible robot gets right."""

import random

import pytest
from helpers.games import after_bids, after_cards, dealt, endgame

import spadeslib as sp
from spadeslib.bots import HeuristicBot, SearchBot
from spadeslib.game.public_state import int_rules_of, state_of
from spadeslib.strategy.heuristic.stakes import bag_worth

pytestmark = pytest.mark.usefixtures("compiled_engine")


@pytest.fixture(params=[HeuristicBot(), SearchBot()], ids=repr)
def choice(request):
    return lambda game: str(request.param(sp.view(game, game.turn), random.Random(1)))


def test_it_never_trumps_its_partners_winner(choice):
    game = endgame("4H 5C", "AH 6C", "3H 7C", "4S 2D", tricks_won=[4, 2, 3, 2])
    assert choice(after_cards(game, "4H AH 3H")) == "2D"


def test_it_covers_its_partners_nil(choice):
    game = endgame(
        "3S 5C",
        "9S 2C",
        "4S 7C",
        "QS 2S",
        bids=[3, "nil", 3, 4],
        tricks_won=[4, 0, 4, 3],
        broken=True,
    )
    assert choice(after_cards(game, "3S 9S 4S")) == "QS"


def test_it_wins_cheaply_when_its_nil_partner_is_safe(choice):
    hands = ["JH KH 5C", "TH 2C 3C", "9H 7C 8C", "AH QH 2H"]
    game = endgame(*hands, bids=[3, "nil", 3, 4], tricks_won=[4, 0, 4, 2])
    assert choice(after_cards(game, "JH TH 9H")) == "QH"


def test_as_nil_bidder_it_sheds_the_highest_card_that_loses(choice):
    game = endgame(
        "9D 5D", "KD 6C", "4D 7C", "QD 3D", bids=[3, 4, 3, "nil"], tricks_won=[4, 3, 4, 0]
    )
    assert choice(after_cards(game, "9D KD 4D")) == "QD"


def test_it_bids_at_least_three_with_the_three_top_spades(choice):
    assert int(choice(sp.look(dealt({0: "AKQ.432.432.5432"})))) >= 3


def test_after_double_nil_it_passes_its_top_spades_and_gets_low_cards_back(choice):
    hands = {0: "AK.432.5432.5432", 2: "Q32.AKQ5.AKQ.AKQ"}
    game = after_bids(dealt(hands, exchange_cards=1), "DN", 2, 9, 2)
    assert choice(game) in ("AS", "KS")
    assert choice(sp.pass_cards(game, "AS")) in ("5H", "2S")


def heuristics_choice(game):
    return str(HeuristicBot()(sp.view(game, game.turn), random.Random(1)))


def test_it_risks_nil_with_a_card_that_it_can_pass():
    def bid(**options):
        return heuristics_choice(sp.look(dealt({0: "A2.5432.5432.432"}, **options)))

    assert (bid(exchange_after="any_nil"), bid()) == ("nil", "1")


@pytest.mark.parametrize(("counting", "card"), [("ignored", "AH"), ("bags", "2H")])
def test_once_its_nil_has_failed_it_takes_tricks_only_if_they_cost_nothing(counting, card):
    hands = ("5H 2C", "6H 3C", "7H 4C", "AH 2H")
    game = endgame(
        *hands, bids=[2, 2, 2, "nil"], tricks_won=[4, 3, 3, 1], failed_nil_tricks=counting
    )
    assert heuristics_choice(after_cards(game, "5H 6H 7H")) == card


@pytest.mark.parametrize(("contract", "card"), [(4, "2H"), (3, "AH")])
def test_once_its_nil_has_failed_it_leaves_its_partner_a_trick_that_it_needs(contract, card):
    hands = "5H 2C 3C 4C", "KH 5C 6C 7C", "7H 8C 9C TC", "AH 2H 2D 3D"
    game = endgame(*hands, bids=[2, contract, 2, "nil"], tricks_won=[3, 3, 2, 1])
    assert heuristics_choice(after_cards(game, "5H KH 7H")) == card


@pytest.mark.parametrize(("lead", "card"), [(0, "AH"), (600, "2H")])
def test_far_ahead_it_takes_no_bag_to_set_the_opponents(lead, card):
    hands = "5H 2C 3C 4C", "6H 5C 6C 7C", "7H 8C 9C TC", "AH 2H 2D 3D"
    start = [sp.Standing(-lead), sp.Standing()]
    game = endgame(*hands, bids=[4, 2, 4, 2], tricks_won=[2, 3, 2, 2], start=start)
    assert heuristics_choice(after_cards(game, "5H 6H 7H")) == card


def test_a_bag_costs_less_near_the_end_whichever_side_leads():
    def worth(*points):
        game = sp.new_game("individual", start=[sp.Standing(each) for each in points])
        return bag_worth(int_rules_of(game), state_of(game), 0)

    target = sp.PRESETS["individual"].target
    near = {
        worth(*(target - 10 if side == leader else 0 for side in range(4))) for leader in range(4)
    }
    assert len(near) == 1
    assert near.pop() > worth(0, 0, 0, 0)
