"""Asking for a new deal."""

import pytest
from helpers.errors import states
from helpers.games import ONE_SUIT_EACH, dealt, played_through, refused

import spadeslib as sp

NO_SPADES = ONE_SUIT_EACH[1]
LOW = "T32.T432.432.432"
ONE_JACK = "T32.J432.432.432"


def holding(hand, misdeal="no_spades", **options):
    return dealt({0: hand}, "short", misdeal=misdeal, **options)


def test_a_misdeal_goes_back_to_the_same_dealer_and_scores_nothing():
    before = sp.bid(dealt({1: NO_SPADES}, "short", misdeal="no_spades"), 4)
    game = sp.apply(before, "misdeal")
    assert (game.phase, game.turn, game.dealer, game.sheet.rows) == ("dealing", None, 3, ())
    assert (game.bids, game.hands) == ((None,) * 4, (sp.CardSet(),) * 4)
    assert sp.events(before, sp.advance(game)) == (sp.MisdealCalled(1), sp.HandDealt(3))
    assert sp.undo(game) == sp.undo(sp.deal(game)) == before
    assert sp.replay(sp.deal(game))[-3:] == (before, game, sp.deal(game))


def test_each_new_deal_has_its_own_cards_and_later_hands_keep_theirs():
    plain = dealt(rules="short", misdeal="no_spades")
    once = sp.apply(holding(NO_SPADES), sp.MISDEAL)
    twice = sp.apply(sp.deal(once, {0: NO_SPADES}), sp.MISDEAL)
    games = [plain, sp.deal(once), sp.deal(twice)]
    assert len({game.hands for game in games}) == 3
    assert sp.deal(sp.apply(holding(ONE_SUIT_EACH[2]), sp.MISDEAL)).hands == games[1].hands

    waiting = [sp.score(played_through(game)) for game in games]
    assert len({sp.deal(game).hands for game in waiting}) == 1
    redealt = {
        sp.deal(sp.apply(sp.deal(game, {1: NO_SPADES}), "misdeal")).hands for game in waiting
    }
    assert len(redealt) == 1
    assert not redealt & {game.hands for game in [*games, sp.deal(waiting[0])]}


def test_the_events_after_a_misdeal_have_the_right_row():
    start = holding(NO_SPADES)
    game = sp.score(played_through(sp.deal(sp.apply(start, sp.MISDEAL))))
    assert sp.events(start, game)[-1] == sp.HandScored(game.sheet.rows[0])


@pytest.mark.parametrize(
    ("hand", "misdeal", "deck", "is_legal"),
    [
        (NO_SPADES, "never", "standard", False),
        (NO_SPADES, "no_spades_or_faces", "standard", True),
        (LOW, "no_spades", "standard", False),
        (LOW, "no_spades_or_faces", "standard", True),
        (ONE_JACK, "no_spades_or_faces", "standard", False),
        ("T32.T543.543.432", "no_spades_or_faces", "jokers", True),
        ("T32.T543.543.432", "no_spades_or_faces", "joker_deuce", False),
        (".AKQJT98765.AK2.", "no_spades", "joker_deuce_deuce", False),
    ],
)
def test_the_hands_that_are_poor_enough(hand, misdeal, deck, is_legal):
    game = holding(hand, misdeal, deck=deck)
    assert (sp.MISDEAL in sp.legal_actions(game)) == is_legal
    assert sp.why_not(sp.view(game, 0), "misdeal") == (None if is_legal else "bid_not_allowed")
    assert sp.MISDEAL not in sp.legal_bids(game)


@pytest.mark.parametrize("hand", [NO_SPADES, ONE_JACK])
def test_a_seat_must_look_first_whatever_it_holds(hand):
    game = holding(hand, double_nil=True)
    assert sp.legal_actions(game) == (sp.LOOK, sp.DOUBLE_NIL)
    with refused("must_look", "seat 0", "must look", "misdeal"):
        sp.apply(game, sp.MISDEAL)
    assert (sp.MISDEAL in sp.legal_actions(sp.look(game))) == (hand == NO_SPADES)


def test_only_the_seat_that_is_to_bid_may_call_it():
    game = sp.bid(holding(NO_SPADES), 3)
    assert sp.why_not(sp.view(game, 0), sp.MISDEAL) == "not_your_turn"
    with refused("wrong_phase", "misdeal", "deal()"):
        sp.apply(sp.new_game(), sp.MISDEAL)


@pytest.mark.parametrize(
    ("misdeal", "facts"),
    [
        ("never", ["rules", "no misdeal"]),
        ("no_spades", ["a spade"]),
        ("no_spades_or_faces", ["a spade", "above a ten"]),
    ],
)
def test_a_refusal_says_why(misdeal, facts):
    with refused("bid_not_allowed", "seat 0", "call a misdeal", *facts, "1 to 13 or nil") as caught:
        sp.apply(holding(ONE_JACK, misdeal), sp.MISDEAL)
    assert states(str(caught.value), "ten") == (misdeal == "no_spades_or_faces")


def test_the_refusal_of_a_bid_mentions_a_legal_misdeal():
    allowed = "1 to 13 or nil, or call a misdeal"
    with refused("bid_not_allowed", "seat 0", "bid 14", "13 tricks", allowed):
        sp.bid(holding(NO_SPADES), 14)


def test_a_misdeal_in_an_earlier_hand_survives_a_record():
    game = sp.advance(played_through(sp.deal(sp.apply(holding(NO_SPADES), sp.MISDEAL))))
    assert sp.loads(sp.dumps(game)) == game


def test_a_seat_is_not_told_to_look_for_a_misdeal_that_the_rules_lack():
    assert sp.why_not(sp.view(dealt(), 0), sp.MISDEAL) == "bid_not_allowed"


@pytest.mark.parametrize("hand", [NO_SPADES, ONE_JACK])
def test_the_refusal_of_a_bid_says_nothing_of_cards_that_stay_face_down(hand):
    game = holding(hand, double_nil=True)
    with pytest.raises(sp.IllegalActionError) as caught:
        sp.bid(game, 14)
    assert str(caught.value).endswith("it may bid 1 to 13 or nil")
    assert sp.bid(game, 3) == sp.bid(sp.look(game), 3)
