"""For each option, and each of its choices, there is a game whose course it changes."""

import pytest
from helpers.games import ONE_SUIT_EACH, dealt

import spadeslib as sp
from spadeslib.values.rules import DEFAULTS, DOMAINS

# A number that is not listed here is tried at an end of its range.
OTHER_NUMBERS = {
    "double_nil_deficit": 100, "min_team_bid": 4, "max_team_bid": 13, "exchange_cards": 2,
    "nil_value": 50, "double_nil_value": 100, "set_penalty": 0, "bag_value": 0, "bag_limit": 5,
    "bag_penalty": 50, "boston_bonus": 100, "target": 1, "losing_score": -200, "max_hands": 2,
    "blind_bid_min": 6, "blind_bid_deficit": 0, "ten_value": 150, "ten_penalty": 150,
    "boston_bid_value": 200, "sets_to_lose": 1, "min_table_bid": 11, "first_hand_min_tricks": 6,
}  # fmt: skip

# What else an option needs before it can come into play.
NEEDS = {
    "removed_twos": {"deck": "jokers"},
    "blind_bid_deficit": {"blind_bid_min": 6},
    "blind_bid_loss": {"blind_bid_min": 6, "blind_bid_deficit": 0},
    "boston_wins": {"zero_bid": True},
    "boston_bid_value": {"zero_bid": True},
    "first_hand_min_tricks": {"first_hand": "bids_itself"},
    "misdeal_dealer": {"misdeal": "no_spades", "double_nil": False},
    "draw_discard": {"mode": "two_handed"},
    "thrown_in_score": {"min_table_bid": 13},
}


def values_of(name):
    if numbers := DOMAINS[name].numbers:
        end = numbers[-1] if numbers[0] == DEFAULTS[name] else numbers[0]
        return [DEFAULTS[name], OTHER_NUMBERS.get(name, end)]
    return DOMAINS[name].choices or [True, False]


def course(game):
    return [
        (
            state.phase,
            state.turn,
            sp.legal_actions(state),
            state.sheet.standings,
            sp.view(state, 0).discards,
        )
        for state in sp.replay(game)
    ]


def after_a_tie(rules):
    game = sp.play_out(dealt(rules=rules), "random", seed=0, until="hand")
    to_a_tie = [500 - standing.points for standing in game.sheet.standings]
    game = sp.score(sp.replay(game)[-2], adjust=to_a_tie)
    return sp.play_out(game, "random", seed=0, until="hand")


def bids_ten(view, _rng):
    return 10 if 10 in view.legal_actions else view.legal_actions[0]


def scripted(hands, *bids):
    """A hand that begins with these bids, as far as the rules allow them."""

    def play(rules):
        game = dealt(hands, rules)
        for bid in bids:
            game = sp.bid(game, bid if bid in sp.legal_bids(game) else sp.legal_bids(game)[0])
        return sp.play_out(game, "random", seed=0, until="hand")

    return play


GAMES = [
    lambda rules: sp.play_out(dealt(rules=rules), "random", seed=0, abandon_after=12),
    lambda rules: sp.play_out(dealt(rules=rules), "heuristic", seed=0, abandon_after=12),
    lambda rules: sp.play_out(
        dealt({0: ONE_SUIT_EACH[0]}, rules),
        [bids_ten, "random", "heuristic", "random"][: rules.seats],
        seed=0,
        until="hand",
    ),
    after_a_tie,
    lambda rules: sp.play_out(
        dealt({0: ONE_SUIT_EACH[1]}, rules), "heuristic", seed=0, until="hand"
    ),
    lambda rules: sp.play_out(
        dealt({0: "..AKQJT98.AKQJT9", 1: "AKQJT9.AKQJT98.."}, rules), bids_ten, seed=0, until="hand"
    ),
    scripted(ONE_SUIT_EACH, 13, 1, "zero", 1),
    scripted(ONE_SUIT_EACH, 1, 5, 1, 5),
    scripted(ONE_SUIT_EACH, "nil", "blind 6", "nil", "zero"),
    scripted({0: "432.5432.432.432", 1: ".AKQJT9876.AKQJ."}, 1, 1, 1, 1),
]


@pytest.mark.parametrize("name", DOMAINS)
def test_the_option_changes_some_game(name):
    variants = [sp.Rules(**{name: value}, **NEEDS.get(name, {})) for value in values_of(name)]
    courses = [[] for _ in variants]
    for play in GAMES:
        for found, rules in zip(courses, variants, strict=True):
            found.append(course(play(rules)))
        if all(courses.count(found) == 1 for found in courses):
            return
    pytest.fail(f"two values of {name} gave the same games")
