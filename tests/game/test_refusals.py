"""The class, the reason and the facts of each refusal."""

import pickle

import pytest
from helpers.errors import raises
from helpers.games import after_bids, dealt, endgame, on_lead, played_through, refused

import spadeslib as sp

WAITING = sp.new_game(seed=1)
PASSING_ONE = after_bids(dealt({0: "AKQJT98765432..."}, exchange_cards=1), "DN", 3, 3, 3)
LAST_TRICK = endgame("5H", "KH", "3H", "AD")
OVER = sp.score(played_through(dealt(max_hands=1)))
SHEET = WAITING.sheet


def position(**changes):
    given = {"hands": LAST_TRICK.hands, "bids": [3] * 4, "tricks_won": [3] * 4, "leader": 0}
    return sp.position(
        changes.pop("rules", "standard"), **given | {"spades_broken": True} | changes
    )


def tally(bids=(3, 3, 3, 3), tricks_won=(4, 3, 3, 3), sheet=SHEET, adjust=None):
    return sp.score_hand(sheet, bids, tricks_won, adjust=adjust)


def sheet(**options):
    return sp.ScoreSheet(sp.Rules(**options))


# An IllegalActionError's reason or another error's class, the facts, and the calls that raise it.
REFUSALS = [
    (
        "wrong_phase",
        ["look", "deal()"],
        [lambda: sp.look(WAITING), lambda: sp.apply(WAITING, "look")],
    ),
    ("wrong_phase", ["bid", "deal()"], [lambda: sp.bid(WAITING, 3), lambda: sp.apply(WAITING, 3)]),
    ("wrong_phase", ["play", "deal()"], [lambda: sp.apply(WAITING, "AS")]),
    ("wrong_phase", ["pass", "deal()"], [lambda: sp.pass_cards(WAITING, "AS")]),
    ("wrong_phase", ["score", "deal()"], [lambda: sp.score(WAITING)]),
    ("wrong_phase", ["deal", "over"], [lambda: sp.deal(OVER)]),
    ("wrong_phase", ["position", "over"], [lambda: position(rules=OVER.rules, start=OVER.sheet)]),
    ("wrong_phase", ["score", "over"], [lambda: tally(sheet=OVER.sheet)]),
    ("wrong_phase", ["undo", "no action"], [lambda: sp.undo(WAITING)]),
    (
        "already_looked",
        ["seat 0", "seen", "nothing to look at"],
        [lambda: sp.look(sp.look(dealt()))],
    ),
    (
        "card_not_held",
        ["seat 0", "not hold 2C", "pass", "AS, KS, QS, JS, TS, 9S, 8S, 7S, 6S, 5S, 4S, 3S or 2S"],
        [lambda: sp.pass_cards(PASSING_ONE, "2C")],
    ),
    (
        "bid_not_allowed",
        ["seat 2", "bid 9", "team bid", "at most 6", "1 to 2 or nil"],
        [lambda: after_bids(dealt(min_team_bid=4, max_team_bid=6), 4, 4, 9)],
    ),
    (
        "bid_not_allowed",
        ["seat 0", "bid nil", "nil turned off", "1 to 13"],
        [lambda: sp.bid(dealt(nil=False, min_team_bid=4), 0)],
    ),
    (
        "bid_not_allowed",
        ["seat 2", "bid 2", "team bid", "at most 5", "1 or nil"],
        [lambda: after_bids(dealt(max_team_bid=5), 4, 4, 2)],
    ),
    (
        "spades_not_broken",
        ["seat 0", "lead AS", "not broken", "2H"],
        [
            lambda: sp.play(
                endgame("AS 2H", "3H 4H", "5H 6H", "7H 8H", first_trick="no_spades"), "AS"
            )
        ],
    ),
    (
        "bad_deal",
        ["position", "at least one card", "each hand"],
        [lambda: position(hands=[""] * 4)],
    ),
    (
        "bad_deal",
        ["seat 1", "leads", "first trick", "not seat 0"],
        [lambda: position(hands=dealt().hands, tricks_won=[0] * 4, dealer=0)],
    ),
    ("bad_deal", ["leader", "0 to 3", "not 4"], [lambda: position(leader=4)]),
    (TypeError, ["dealer", "whole number", "0.5"], [lambda: sp.new_game(dealer=0.5)]),
    (TypeError, ["seed", "whole number", "0.5"], [lambda: sp.new_game(seed=0.5)]),
    (TypeError, ["spades_broken", "bool", "1"], [lambda: position(spades_broken=1)]),
    (
        TypeError,
        ["hands", "list or tuple", "1"],
        [lambda: position(hands=1), lambda: sp.deal(WAITING, 1)],
    ),
    (
        sp.RulesError,
        ["Rules()", "not Rules(target=9)", "sheet.rules", "sheet.standings"],
        [lambda: sp.new_game(sp.Rules(target=9), start=SHEET)],
    ),
    (TypeError, ["before", "Game", "1"], [lambda: sp.events(1, WAITING)]),
    (TypeError, ["after", "Game", "1"], [lambda: sp.events(WAITING, 1)]),
    (sp.SpadesError, ["events", "later", "reached"], [lambda: sp.events(OVER, WAITING)]),
    (TypeError, ["game", "Game", "1"], [lambda: sp.play(1, "AS"), lambda: sp.legal_plays(1)]),
    (TypeError, ["view", "View", "1"], [lambda: sp.why_not(1, "AS")]),
    (TypeError, ["sheet", "ScoreSheet", "1"], [lambda: tally(sheet=1)]),
    (TypeError, ["Game", "new_game()", "position()", "loads()"], [sp.Game]),
    ("bad_tally", ["start", "2 sides", "not 0"], [lambda: sp.new_game(start=[])]),
    (TypeError, ["entry", "start", "Standing", "1"], [lambda: sp.new_game(start=[1, 1])]),
    ("bad_tally", ["tricks_won", "4 seats or 2 sides", "not 1"], [lambda: tally(tricks_won=[13])]),
    (
        TypeError,
        ["entry", "tricks_won", "whole number", "'4'"],
        [lambda: tally(tricks_won=["4"] * 4)],
    ),
    (
        "bad_tally",
        ["tricks", "0 or more", "add up to 13", "3, 3, 3 and 3"],
        [lambda: tally(tricks_won=[3] * 4)],
    ),
    ("bad_tally", ["bids", "4 seats or 2 sides", "not 1"], [lambda: tally(bids=[3])]),
    (
        "bad_tally",
        ["seat 0", "bid 99", "13 tricks", "1 to 13, nil or double nil"],
        [lambda: tally(bids=[99] * 4)],
    ),
    (
        "bad_tally",
        ["seat 0", "bid double nil", "9 or more", "behind", "1 to 13 or nil"],
        [
            lambda: tally(["DN"] * 4, sheet=sheet(double_nil_deficit=9)),
            lambda: position(rules=sp.Rules(double_nil_deficit=9), bids=["DN"] * 4),
        ],
    ),
    (
        "bad_tally",
        ["seat 2", "bid 3", "partner", "1 to 2, nil or double nil"],
        [lambda: tally(sheet=sheet(max_team_bid=5))],
    ),
    ("bad_tally", ["add up to 12", "13 spades"], [lambda: tally(sheet=sheet(bidding="mirror"))]),
    ("bad_tally", ["adjust", "2 sides", "not 1"], [lambda: tally(adjust=[1])]),
    (TypeError, ["entry", "adjust", "whole number", "0.5"], [lambda: tally(adjust={0: 0.5})]),
    ("bad_tally", ["keys", "adjust", "sides", "0 or 1"], [lambda: tally(adjust={2: 1})]),
    (TypeError, ["points", "whole number", "0.5"], [lambda: sp.Standing(0.5)]),
    (TypeError, ["bags", "whole number", "0.5"], [lambda: sp.Standing(0, 0.5)]),
    (TypeError, ["sets", "whole number", "0.5"], [lambda: sp.Standing(0, 0, 0.5)]),
    (TypeError, ["game", "Game", "3"], [lambda: sp.advance(3), lambda: sp.view(3, 0)]),
    (TypeError, ["View", "view()", "View.from_dict()"], [sp.View]),
    (TypeError, ["bids", "list or tuple", "3"], [lambda: tally(bids=3), lambda: position(bids=3)]),
    (TypeError, ["tricks_won", "list or tuple", "3"], [lambda: position(tricks_won=3)]),
    ("bad_tally", ["bids", "4 seats", "not 3"], [lambda: position(bids=[3] * 3)]),
    ("bad_tally", ["tricks_won", "4 seats", "not 3"], [lambda: position(tricks_won=[3] * 3)]),
    (sp.SpadesError, ["seat", "0 to 3", "not 4"], [lambda: sp.view(WAITING, 4)]),
]


@pytest.mark.parametrize(
    ("kind", "facts", "mistakes"), REFUSALS, ids=[", ".join(facts) for _, facts, _ in REFUSALS]
)
def test_a_refusal_says_what_is_wrong(kind, facts, mistakes):
    for mistake in mistakes:
        with refused(kind, *facts) if isinstance(kind, str) else raises(kind, *facts, only=True):
            mistake()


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
    with refused("wrong_phase", "play", "deal()"):
        sp.play(WAITING, "AS")


def test_a_type_error_names_the_argument_and_shows_no_cards():
    with raises(TypeError, "game", "Game", "tuple", only=True):
        sp.deal(dealt().hands)
    with pytest.raises(TypeError, match="made by new_game"):
        sp.Game()


@pytest.mark.parametrize("dealer", range(4))
def test_a_blind_number_that_makes_an_exact_total_is_not_blamed_on_a_missing_partner(dealer):
    rules = sp.Rules(mode="individual", blind_bid_min=4, blind_bid_deficit=0, exact_total="barred")
    game = after_bids(sp.deal(sp.new_game(rules, seed=1, dealer=dealer)), 3, 3, 3)
    with pytest.raises(sp.IllegalActionError, match="blind 4 as the bids may not total 13;"):
        sp.bid(game, "blind 4")


def test_a_seat_that_must_look_is_offered_double_nil_only_if_it_is_legal():
    game = dealt(bidding="suicide")
    with pytest.raises(sp.IllegalActionError, match=r"before any bid but double nil$"):
        sp.apply(game, 4)
    with pytest.raises(sp.IllegalActionError, match=r"before that bid; it may only look$"):
        sp.apply(after_bids(game, "nil", "nil"), 4)


def test_a_position_with_too_many_cards_is_refused_for_its_hands():
    cards = sp.Rules().cards
    with refused("bad_deal", "at most 13 cards", "not 14"):
        position(
            rules="two_handed", hands=[cards[:14], cards[14:28]], bids=[3, 3], tricks_won=[0, 0]
        )


@pytest.mark.parametrize(
    ("game", "action", "message"),
    [
        (LAST_TRICK, "2C", "seat 0 does not hold 2C; it may play 5H"),
        (dealt(rules="short"), 99, "seat 0 cannot bid 99 in a hand of 13 tricks"),
        (
            after_bids(dealt(rules="short", min_team_bid=4, max_team_bid=8), 2, 3),
            1,
            "cannot bid 1 with a team bid of at least 4; it",
        ),
        (
            after_bids(dealt(rules="whiz", exact_total="barred"), "nil", "nil", "nil"),
            12,
            "seat 3 cannot bid 12 with whiz bidding; it",
        ),
    ],
)
def test_a_refusal_names_what_was_tried_and_only_the_rules_that_apply(game, action, message):
    with pytest.raises(sp.IllegalActionError, match=message):
        sp.apply(game, action)


def test_a_card_is_no_bid_whatever_its_number():
    game = dealt(rules="short")
    assert {sp.why_not(sp.view(game, 0), card) for card in game.rules.cards} == {"wrong_phase"}
    assert sp.why_not(sp.view(LAST_TRICK, 0), 3) == "wrong_phase"


def test_with_no_action_there_is_none_to_undo():
    with refused("wrong_phase", "no action has been taken"):
        sp.undo(WAITING)


@pytest.mark.parametrize(
    ("options", "actions", "option"),
    [
        ({"nil": False}, ["nil"], "nil"),
        ({}, ["zero"], "zero_bid"),
        ({}, ["double nil"], "double_nil"),
        ({"double_nil": True, "double_nil_deficit": 100}, ["double nil"], "double_nil_deficit"),
        ({}, ["blind 6"], "blind_bid_min"),
        ({"blind_bid_min": 6}, ["blind 6"], "blind_bid_deficit"),
        (
            {"blind_bid_min": 2, "blind_bid_deficit": 0, "min_team_bid": 4},
            ["blind 3"],
            "min_team_bid",
        ),
        ({"min_team_bid": 4, "max_team_bid": 8}, [1, 1, 1], "min_team_bid"),
        ({"min_team_bid": 4, "max_team_bid": 8}, [1, 1, 8], "max_team_bid"),
        ({"bidding": "suicide", "min_team_bid": 4}, ["nil", 4, 3], "min_team_bid"),
        ({"bidding": "suicide", "min_team_bid": 4}, [4, 4, 3], "bidding"),
        ({"bidding": "mirror"}, [13], "bidding"),
        ({"exact_total": "barred"}, [3, 3, 3, 4], "exact_total"),
        ({}, ["misdeal"], "misdeal"),
        ({}, [3, 3, 3, 3, "AS"], "spade_lead"),
        ({"first_trick": "no_spades"}, [3, 3, 3, 3, "AS"], "first_trick"),
        ({}, [14], None),
        ({}, [3, 3, 3, 3, "2S"], None),
    ],
)
def test_a_refusal_names_the_option_that_forbids_the_action(options, actions, option):
    game = dealt({0: "AKQ.432.432.5432"}, rules="short", **options)
    for action in actions[:-1]:
        game = sp.apply(game, action)
    with pytest.raises(sp.IllegalActionError) as refused:
        sp.apply(game, actions[-1])
    assert refused.value.option == pickle.loads(pickle.dumps(refused.value)).option == option
