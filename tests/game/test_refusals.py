"""What each refusal says, word for word."""

import pytest
from helpers.games import after_bids, dealt, endgame, on_lead, played_through, refused

import spadeslib as sp

WAITING = sp.new_game(seed=1)
PASSING_ONE = after_bids(dealt({0: "AKQJT98765432..."}, exchange_cards=1), "DN", 3, 3, 3)
LAST_TRICK = endgame("5H", "KH", "3H", "AD")
OVER = sp.score(played_through(dealt(max_hands=1)))
SHEET = WAITING.sheet
FOR_DEAL = "now: the game is waiting for deal()"


def position(**changes):
    given = {"hands": LAST_TRICK.hands, "bids": [3] * 4, "tricks_won": [3] * 4, "leader": 0}
    return sp.position(
        changes.pop("rules", "standard"), **given | {"spades_broken": True} | changes
    )


def tally(bids=(3, 3, 3, 3), tricks_won=(4, 3, 3, 3), sheet=SHEET, adjust=None):
    return sp.score_hand(sheet, bids, tricks_won, adjust=adjust)


def sheet(**options):
    return sp.ScoreSheet(sp.Rules(**options))


MESSAGES = {
    f"cannot look {FOR_DEAL}": [lambda: sp.look(WAITING), lambda: sp.apply(WAITING, "look")],
    f"cannot bid {FOR_DEAL}": [lambda: sp.bid(WAITING, 3), lambda: sp.apply(WAITING, 3)],
    f"cannot play a card {FOR_DEAL}": [lambda: sp.apply(WAITING, "AS")],
    f"cannot pass cards {FOR_DEAL}": [lambda: sp.pass_cards(WAITING, "AS")],
    f"cannot score {FOR_DEAL}": [lambda: sp.score(WAITING)],
    "cannot deal now: the game is over": [lambda: sp.deal(OVER)],
    "cannot set up a position now: the game is over": [
        lambda: position(rules=OVER.rules, start=OVER.sheet)
    ],
    "cannot score another hand: the game is over": [lambda: tally(sheet=OVER.sheet)],
    "cannot undo: no action has been taken yet": [lambda: sp.undo(WAITING)],
    "seat 0 has seen its cards, so there is nothing to look at": [
        lambda: sp.look(sp.look(dealt()))
    ],
    "seat 0 does not hold 2C; it may pass AS, KS, QS, JS, TS, 9S, 8S, 7S, 6S, 5S, 4S, 3S or 2S": [
        lambda: sp.pass_cards(PASSING_ONE, "2C")
    ],
    "seat 2 cannot bid 9 with a team bid of at least 4 and a team bid of at most 6; "
    "it may bid 1 to 2 or nil": [
        lambda: after_bids(dealt(min_team_bid=4, max_team_bid=6), 4, 4, 9)
    ],
    "seat 0 cannot bid nil with nil turned off; it may bid 1 to 13": [
        lambda: sp.bid(dealt(nil=False, min_team_bid=4), 0)
    ],
    "seat 2 cannot bid 2 with a team bid of at most 5; it may bid 1 or nil": [
        lambda: after_bids(dealt(max_team_bid=5), 4, 4, 2)
    ],
    "seat 0 cannot lead AS, as spades are not broken; it may play 2H": [
        lambda: sp.play(endgame("AS 2H", "3H 4H", "5H 6H", "7H 8H", first_trick="no_spades"), "AS"),
    ],
    "a position needs at least one card in each hand": [lambda: position(hands=[""] * 4)],
    "seat 1 leads to the first trick, not seat 0": [
        lambda: position(hands=dealt().hands, tricks_won=[0] * 4, dealer=0)
    ],
    "leader must be a seat from 0 to 3, not 4": [lambda: position(leader=4)],
    "dealer must be a whole number, not 0.5": [lambda: sp.new_game(dealer=0.5)],
    "seed must be a whole number, not 0.5": [lambda: sp.new_game(seed=0.5)],
    "spades_broken must be a bool, not 1": [lambda: position(spades_broken=1)],
    "hands must be a list or tuple, not 1": [
        lambda: position(hands=1),
        lambda: sp.deal(WAITING, 1),
    ],
    "the sheet is kept under Rules(), not Rules(target=9); "
    "pass sheet.rules, or start from sheet.standings": [
        lambda: sp.new_game(sp.Rules(target=9), start=SHEET)
    ],
    "before must be a Game, not 1": [lambda: sp.events(1, WAITING)],
    "after must be a Game, not 1": [lambda: sp.events(WAITING, 1)],
    "events needs a state and a later one that was reached from it": [
        lambda: sp.events(OVER, WAITING)
    ],
    "game must be a Game, not 1": [lambda: sp.play(1, "AS"), lambda: sp.legal_plays(1)],
    "view must be a View, not 1": [lambda: sp.why_not(1, "AS")],
    "sheet must be a ScoreSheet, not 1": [lambda: tally(sheet=1)],
    "a Game is made by new_game(), position() or loads()": [sp.Game],
    "start needs one entry for each of the 2 sides, not 0": [lambda: sp.new_game(start=[])],
    "each entry of start must be a Standing, not 1": [lambda: sp.new_game(start=[1, 1])],
    "tricks_won needs one entry for each of the 4 seats or 2 sides, not 1": [
        lambda: tally(tricks_won=[13])
    ],
    "each entry of tricks_won must be a whole number, not '4'": [
        lambda: tally(tricks_won=["4"] * 4)
    ],
    "the tricks won must be 0 or more each and add up to 13, which 3, 3, 3 and 3 do not": [
        lambda: tally(tricks_won=[3] * 4)
    ],
    "bids needs one entry for each of the 4 seats or 2 sides, not 1": [lambda: tally(bids=[3])],
    "seat 0 cannot bid 99 in a hand of 13 tricks, only 1 to 13, nil or double nil": [
        lambda: tally(bids=[99] * 4)
    ],
    "seat 0 cannot bid double nil unless its side is 9 or more behind, only 1 to 13 or nil": [
        lambda: tally(["DN"] * 4, sheet=sheet(double_nil_deficit=9)),
        lambda: position(rules=sp.Rules(double_nil_deficit=9), bids=["DN"] * 4),
    ],
    "seat 2 cannot bid 3 beside its partner's bid, only 1 to 2, nil or double nil": [
        lambda: tally(sheet=sheet(max_team_bid=5))
    ],
    "the numbers bid add up to 12, but under these rules they count the deck's 13 spades": [
        lambda: tally(sheet=sheet(bidding="mirror"))
    ],
    "adjust needs one entry for each of the 2 sides, not 1": [lambda: tally(adjust=[1])],
    "each entry of adjust must be a whole number, not 0.5": [lambda: tally(adjust={0: 0.5})],
    "the keys of adjust must be sides: 0 or 1": [lambda: tally(adjust={2: 1})],
    "points must be a whole number, not 0.5": [lambda: sp.Standing(0.5)],
    "bags must be a whole number, not 0.5": [lambda: sp.Standing(0, 0.5)],
    "sets must be a whole number, not 0.5": [lambda: sp.Standing(0, 0, 0.5)],
    "game must be a Game, not 3": [lambda: sp.advance(3), lambda: sp.view(3, 0)],
    "a View is made by view() or View.from_dict()": [sp.View],
    "bids must be a list or tuple, not 3": [lambda: tally(bids=3), lambda: position(bids=3)],
    "tricks_won must be a list or tuple, not 3": [lambda: position(tricks_won=3)],
    "bids needs one entry for each of the 4 seats, not 3": [lambda: position(bids=[3] * 3)],
    "tricks_won needs one entry for each of the 4 seats, not 3": [
        lambda: position(tricks_won=[3] * 3)
    ],
    "seat must be from 0 to 3, not 4": [lambda: sp.view(WAITING, 4)],
}


@pytest.mark.parametrize("message", MESSAGES)
def test_a_refusal_says_what_is_wrong(message):
    for mistake in MESSAGES[message]:
        with pytest.raises((sp.SpadesError, TypeError)) as caught:
            mistake()
        assert str(caught.value) == message


def test_why_not_has_no_reason_for_a_legal_action():
    assert sp.why_not(sp.view(LAST_TRICK, 0), "5H") is None


EXCHANGING = after_bids(dealt(), "DN", 3, 3, 3)
SCORING = played_through(dealt())


STEPS = {
    "dealing": sp.deal,
    "bidding": lambda game: sp.bid(game, 3),
    "exchanging": lambda game: sp.pass_cards(game, "AS KS QS"),
    "playing": lambda game: sp.play(game, "AS"),
    "scoring": sp.score,
}


@pytest.mark.parametrize("game", [WAITING, dealt(), EXCHANGING, on_lead(), SCORING, OVER], ids=repr)
def test_each_step_belongs_to_its_phase(game):
    for phase, step in [*STEPS.items(), ("bidding", sp.look)]:
        if phase != game.phase:
            with refused("wrong_phase"):
                step(game)


def test_a_card_that_may_be_passed_may_not_be_played():
    with refused("wrong_phase"):
        sp.play(EXCHANGING, EXCHANGING.hands[0][0])


def test_the_wrong_phase_says_what_comes_next():
    with refused("wrong_phase", "cannot play a card now: the game is waiting for deal()"):
        sp.play(WAITING, "AS")


def test_a_type_error_names_the_argument_and_shows_no_cards():
    with pytest.raises(TypeError, match=r"^game must be a Game, not a value of type tuple$"):
        sp.deal(dealt().hands)
    with pytest.raises(TypeError, match="made by new_game"):
        sp.Game()
