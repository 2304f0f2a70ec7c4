"""Options that were changed but can have no effect."""

import pytest
from helpers.games import random_rules

import spadeslib as sp
from spadeslib.analysis.differences import differences
from spadeslib.values.idle_options import idle_options
from spadeslib.values.rules import DEFAULTS, changed_options


@pytest.mark.parametrize(
    ("options", "idle"),
    [
        ({"mode": "cutthroat", "exchange_blind": True}, ["exchange_blind"]),
        ({"mode": "individual", "failed_nil_tricks": "contract"}, ["failed_nil_tricks"]),
        ({"nil": False, "nil_value": 50, "min_team_bid": 2}, ["min_team_bid", "nil_value"]),
        (
            {"bidding": "whiz", "double_nil_value": 9, "exchange_cards": 1},
            ["exchange_cards", "double_nil_value"],
        ),
        ({"bag_limit": None, "bag_penalty": 50}, ["bag_penalty"]),
        ({"min_team_bid": 13, "failed_nil_tricks": "contract", "bag_penalty": 1}, ["bag_penalty"]),
        ({"max_team_bid": 9, "ten_for_200": True}, ["ten_for_200"]),
        ({"bidding": "suicide", "max_team_bid": 13}, ["max_team_bid"]),
        ({"max_hands": 1, "target": 9}, ["target"]),
        ({"double_nil": False, "exchange_after": "any_nil", "exchange_cards": 1}, []),
        ({"removed_twos": "hearts_clubs"}, ["removed_twos"]),
        ({"first_hand_min_tricks": 4}, ["first_hand_min_tricks"]),
        (
            {"first_hand": "bids_itself", "first_hand_min_tricks": 4, "target": 100},
            ["first_hand_min_tricks"],
        ),
        ({"first_hand": "bids_itself", "first_hand_min_tricks": 4, "target": 101}, []),
        ({"misdeal_dealer": "next", "draw_discard": "unseen"}, ["misdeal_dealer", "draw_discard"]),
        ({"min_team_bid": 4, "min_table_bid": 8}, ["min_table_bid"]),
        ({"min_team_bid": 4, "min_table_bid": 9}, []),
        ({"bidding": "mirror", "exact_total": "barred"}, ["exact_total"]),
        ({"max_team_bid": 6, "exact_total": "barred"}, ["exact_total"]),
        ({"sets_to_lose": 2, "sets_in_a_row_to_lose": 2}, ["sets_in_a_row_to_lose"]),
        ({"sets_to_lose": 3, "sets_in_a_row_to_lose": 2}, []),
        ({"removed_twos": "hearts_clubs", "deck": "jokers"}, []),
        (
            {"mode": "two_handed", "misdeal": "no_spades", "blind_bid_min": 6},
            ["misdeal", "blind_bid_min"],
        ),
        ({"mode": "two_handed", "double_nil_value": 9}, ["double_nil_value"]),
        ({"mode": "cutthroat", "bid_order": "by_side", "zero_bid": True}, ["bid_order"]),
        ({"bidding": "whiz", "zero_bid": True, "blind_bid_min": 6}, ["zero_bid", "blind_bid_min"]),
        ({"bidding": "suicide", "zero_bid": True, "min_team_bid": 4}, ["zero_bid"]),
        ({"nil": False, "zero_bid": True, "min_team_bid": 2}, []),
        ({"nil": False, "blind_bid_min": 1, "min_team_bid": 2}, []),
        (
            {"blind_bid_deficit": 0, "blind_bid_loss": "single"},
            ["blind_bid_deficit", "blind_bid_loss"],
        ),
        ({"blind_bid_min": 10, "max_team_bid": 9}, ["blind_bid_min"]),
        ({"blind_bid_min": 6, "blind_bid_loss": "single", "set_penalty": 0}, ["blind_bid_loss"]),
        ({"partner_nils": "together", "min_team_bid": 1}, ["partner_nils"]),
        ({"max_team_bid": 9, "ten_value": 150, "ten_penalty": 150}, ["ten_value", "ten_penalty"]),
        ({"min_team_bid": 10, "ten_penalty": 150, "set_penalty": 5}, ["set_penalty"]),
        (
            {"max_team_bid": 12, "boston_bid_value": 500, "boston_wins": "when_bid"},
            ["boston_bid_value", "boston_wins"],
        ),
        ({"max_team_bid": 12, "boston_wins": "always"}, []),
        ({"bag_limit": None, "bag_overflow": "reset"}, ["bag_overflow"]),
        ({"max_hands": 2, "sets_to_lose": 2}, []),
        ({"max_hands": 2, "sets_to_lose": 2, "first_hand": "bids_itself"}, ["sets_to_lose"]),
        ({"max_hands": 1, "nil_value": 50, "first_hand": "bids_itself"}, ["nil_value"]),
    ],
)
def test_options_that_cannot_take_effect_are_named(options, idle):
    assert list(idle_options(sp.Rules(**options))) == idle


def test_an_option_that_matters_only_through_a_bonus_is_not_idle():
    # Ten tricks reach the target, unless the bonus takes some of their points away.
    rules = sp.Rules(first_hand="bids_itself", first_hand_min_tricks=4, target=100)
    assert idle_options(rules.replace(bonuses=[sp.Bonus("Lady", -50, takes="QS")])) == {}


@pytest.mark.parametrize("preset", sp.PRESETS)
def test_no_preset_has_an_idle_option(preset):
    assert idle_options(sp.PRESETS[preset]) == {}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_an_option_that_is_not_named_as_idle_has_an_example_of_its_effect(seed):
    rules = random_rules(seed).replace(bonuses=())  # Examples leave them out.
    for name, value in changed_options(rules).items():
        try:
            without = rules.replace(**{name: DEFAULTS[name]})
        except sp.RulesError:
            continue
        if value and name not in idle_options(rules):
            assert differences(rules, without)[0].example, name
