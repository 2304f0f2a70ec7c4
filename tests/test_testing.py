"""The tools that users get for their own tests."""

from dataclasses import replace
from typing import get_args

import attrs
import pytest
from helpers.examples import examples
from helpers.games import after_cards, dealt, endgame, on_lead, played_through
from helpers.reach import EVERYTHING, missed
from helpers.spaces import EVERY_ACTION
from hypothesis import Phase, find, given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.game.game import hand_logs, hidden_of, make_game
from spadeslib.game.history import with_history
from spadeslib.game.moves import make_move


@pytest.mark.parametrize("phase", get_args(sp.Phase))
@examples(25)
@given(data=st.data())
def test_games_come_in_the_phase_asked_for(phase, data):
    game = data.draw(testing.games(phase=phase))
    assert game.phase == phase
    testing.check_invariants(game)


@examples(25)
@given(
    testing.games("cutthroat"), testing.rules(bidding="suicide", target=9), testing.cards("jokers")
)
def test_what_is_fixed_stays_fixed(game, rules, card):
    assert game.rules == sp.PRESETS["cutthroat"]
    assert (rules.bidding, rules.target) == ("suicide", 9)
    assert card in sp.PRESETS["jokers"].cards


def test_rules_shrink_to_the_one_option_that_matters():
    assert find(testing.rules(), lambda rules: rules.seats == 3) == sp.Rules(mode="cutthroat")


@pytest.mark.hypothesis
def test_games_reach_everything_unasked():
    def run(reach, seeded):
        @seeded
        @examples(300)
        @given(testing.games())
        def look_at(game):
            views = [sp.view(game, seat) for seat in {game.turn or 0, 1}]
            reasons = {sp.why_not(seen, action) for seen in views for action in EVERY_ACTION}
            reach.add(game, {f"phase {game.phase}", *(f"reason {each}" for each in reasons)})

        look_at()

    # These refuse the arguments of a function, in whatever state.
    of_arguments = ("bad_deal", "bad_tally", "wrong_card_count", "cannot_claim")
    assert missed(EVERYTHING - {f"reason {each}" for each in of_arguments}, run) == set()


def was_misdealt(game):
    return any(log.moves and log.moves[-1].action == sp.MISDEAL for log in hand_logs(game))


def drew_from_a_given_stock(game):
    seeded = sp.deal(sp.replay(game)[0])
    return game.phase == "drawing" and hidden_of(game).stock != hidden_of(seeded).stock


FEATURES = {
    "a misdeal": was_misdealt,
    "a given stock": lambda game: not game.sheet.rows and drew_from_a_given_stock(game),
    "two hands without a draw": lambda game: (
        game.rules.seats == 2 and game.tricks and not sp.view(game, 0).discards
    ),
    "a blind number": lambda game: any(bid and bid.is_blind and bid.tricks for bid in game.bids),
    "a zero": lambda game: sp.ZERO in game.bids,
    "sets at the start": lambda game: any(standing.sets for standing in game.sheet.start),
    "a forfeit": lambda game: any(s.forfeited_tricks for row in game.sheet.rows for s in row.sides),
    "an award": lambda game: any(s.awarded_tricks for row in game.sheet.rows for s in row.sides),
    "a run of sets at the start": lambda game: any(side.sets_in_a_row for side in game.sheet.start),
    "time called in mid-hand": lambda game: game.tricks and game.sheet.time_called_at,
    "a hand thrown in": lambda game: game.phase == "scoring" and not game.tricks,
    "a concession in mid-hand": lambda game: game.conceded is not None and sp.undo(game).tricks,
    "a hand that bids itself": lambda game: game.tricks and not any(game.bids),
}


NEEDED_OPTIONS = {
    "a misdeal": {"misdeal": "no_spades"},
    "a given stock": {"mode": "two_handed"},
    "two hands without a draw": {"mode": "two_handed"},
    "a blind number": {"blind_bid_min": 6, "blind_bid_deficit": 5000, "bidding": "free"},
    "a zero": {"zero_bid": True},
    "a hand thrown in": {"min_table_bid": 13, "max_team_bid": 6},
}


@pytest.mark.parametrize("feature", FEATURES)
@pytest.mark.slow
def test_games_reach_every_house_rule(feature):
    games = testing.games(testing.rules(**NEEDED_OPTIONS.get(feature, {})))
    unshrunk = examples(1000, phases=[Phase.generate])
    assert FEATURES[feature](find(games, FEATURES[feature], settings=unshrunk))


@examples(25)
@given(st.data())
def test_any_rules_accept_their_deals(data):
    rules = data.draw(testing.rules())
    hands = data.draw(testing.deals(rules))
    assert sp.deal(sp.new_game(rules), hands).hands == hands


@pytest.mark.slow
def test_games_shrink_to_the_default_rules_and_the_fewest_moves():
    game = find(testing.games(), lambda game: game.rules.seats == 3)
    assert (game.rules, game.phase) == (sp.Rules(mode="cutthroat"), "dealing")
    game = find(testing.games("standard"), lambda game: sp.NIL in game.bids)
    assert (sum(bid is not None for bid in game.bids), game.sheet.rows) == (1, ())
    game = find(testing.games("standard", phase="over"), lambda game: game.conceded is not None)
    assert (game.conceded, len(sp.replay(game))) == (0, 2)


def test_deals_are_often_lopsided():
    def has_every_trump_and_is_shuffled(hands):
        return any(hand == sp.CardSet("AKQJT98765432...") for hand in hands) and any(
            len({card.suit for card in hand}) == 3 for hand in hands
        )

    assert has_every_trump_and_is_shuffled(find(testing.deals(), has_every_trump_and_is_shuffled))


def corrupted(game, hands=None, **state):
    hidden = replace(hidden_of(game), hands=[*(hands or hidden_of(game).hands)])
    secrets = attrs.evolve(game._secrets, hidden=hidden)
    return make_game(game._setup, replace(game._state, **state), game._log, secrets)


def miscounted(game):
    (row,) = game.sheet.rows
    sides = tuple(attrs.evolve(side, total=1) for side in row.sides)
    return with_history(game, [attrs.evolve(row, sides=sides)], hand_logs(game))


LEAD = on_lead()
HANDS = hidden_of(LEAD).hands
FOLLOW = after_cards(endgame("9H 2C", "2H 3C", "4C 5C", "6C 7C"), "9H")


@pytest.mark.parametrize(
    ("game", "claim"),
    [
        (corrupted(dealt(), legal=0), "a seat on turn has a legal action"),
        (corrupted(LEAD, legal=HANDS[1]), "every legal card is held"),
        (corrupted(LEAD, hands=(HANDS[0], *HANDS[:3])), "no card is in two places"),
        (corrupted(LEAD, hands=(*HANDS[:3], 0)), "every card dealt is held"),
        (corrupted(LEAD, broken=True), "spades are broken once one is played"),
        (make_move(FOLLOW, 1, 1), "failed to follow"),
        (miscounted(sp.score(played_through(dealt()))), "the points add up"),
    ],
)
def test_a_corrupt_game_breaks_an_invariant(game, claim):
    with pytest.raises(AssertionError, match=claim):
        testing.check_invariants(game)
