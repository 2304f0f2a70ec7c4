"""For each option, and each of its choices, there is a game whose course it changes."""

import pytest
from support.games import ONE_SUIT_EACH, dealt

import spadeslib as sp
from spadeslib.variants.options import DEFAULTS, DOMAINS

OTHER_NUMBERS = {
    "double_nil_deficit": 100, "min_team_bid": 4, "max_team_bid": 13, "exchange_cards": 2,
    "nil_value": 50, "double_nil_value": 100, "set_penalty": 0, "bag_value": 0, "bag_limit": 5,
    "bag_penalty": 50, "boston_bonus": 100, "target": 1, "losing_score": -200, "max_hands": 2,
}  # fmt: skip


def values_of(name):
    if name in OTHER_NUMBERS:
        return [DEFAULTS[name], OTHER_NUMBERS[name]]
    return DOMAINS[name].choices or [True, False]


def course(game):
    return [
        (state.phase, state.turn, sp.legal_actions(state), state.sheet.standings)
        for state in sp.replay(game)
    ]


def after_a_tie(rules):
    game = sp.play_out(dealt(rules=rules), "random", seed=0, until="hand")
    to_a_tie = [500 - standing.points for standing in game.sheet.standings]
    game = sp.score(sp.replay(game)[-2], adjust=to_a_tie)
    return sp.play_out(game, "random", seed=0, until="hand")


def bids_ten(view, _rng):
    return 10 if 10 in view.legal_actions else view.legal_actions[0]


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
        dealt({0: "..AKQJT98.AKQJT9", 1: "AKQJT9.AKQJT98.."}, rules), bids_ten, seed=0, until="hand"
    ),
]


@pytest.mark.parametrize("name", DOMAINS)
def test_the_option_changes_some_game(name):
    variants = [sp.Rules(**{name: value}) for value in values_of(name)]
    courses = [[] for _ in variants]
    for play in GAMES:
        for found, rules in zip(courses, variants, strict=True):
            found.append(course(play(rules)))
        if all(courses.count(found) == 1 for found in courses):
            return
    pytest.fail(f"two values of {name} gave the same games")
