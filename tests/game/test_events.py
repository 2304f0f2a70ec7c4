"""The events between two states."""

import json
from itertools import pairwise

import numpy as np
from helpers.errors import raises
from helpers.games import after_bids, after_cards, dealt, endgame, played_through
from hypothesis import given

import spadeslib as sp
from spadeslib import testing


def test_events_tell_a_hands_end():
    start = endgame("5H 2C", "2S 3C", "3H 4C", "AD 5C", bids=[3, "nil", 3, 3], max_hands=1)
    end = sp.score(after_cards(start, "5H 2S 3H AD 3C 4C 5C 2C"))
    assert [str(event) for event in sp.events(start, end)] == [
        "seat 0 plays 5H",
        "seat 1 plays 2S",
        "seat 1 breaks spades",
        "seat 2 plays 3H",
        "seat 3 plays AD",
        "seat 1 wins the trick",
        "seat 1 fails its nil",
        "seat 1 plays 3C",
        "seat 2 plays 4C",
        "seat 3 plays 5C",
        "seat 0 plays 2C",
        "seat 3 wins the trick",
        "the hand scores +65 and -129",
        "the game is over: side 0 won",
    ]
    as_json = json.loads(json.dumps([event.to_dict() for event in sp.events(start, end)]))
    assert as_json[5] == {
        "kind": "trick_won",
        "seat": 1,
        "trick": {"leader": 0, "cards": ["5H", "2S", "3H", "AD"], "winner": 1},
    }
    assert as_json[-2]["row"]["bids"] == ["3", "nil", "3", "3"]


def test_events_tell_a_hands_start_without_the_cards_passed():
    start = sp.new_game(seed=1, dealer=3)
    game = after_bids(sp.look(sp.deal(start), seat=2), "DN", 3, 4, "DN")
    game = sp.apply(game, game.hands[0][0])
    assert sp.events(start, game) == (
        sp.HandDealt(3),
        sp.Looked(2),
        sp.BidMade(0, sp.DOUBLE_NIL),
        sp.Looked(1),
        sp.BidMade(1, sp.Bid(3)),
        sp.BidMade(2, sp.Bid(4)),
        sp.BidMade(3, sp.DOUBLE_NIL),
        sp.CardPassed(0),
    )
    assert sp.events(game, game) == ()


def test_events_need_one_state_to_follow_from_the_other():
    game = dealt()
    later = sp.advance(played_through(game))
    for before, after in [(sp.bid(game, 3), sp.bid(game, 4)), (later, game), (dealt(seed=8), game)]:
        with raises(sp.SpadesError, "later", "reached"):
            sp.events(before, after)


def test_a_first_deal_does_not_follow_the_start_of_another_game():
    given = {"rules": "standard", "seed": 1, "dealer": 0}
    for other in {"seed": 2}, {"dealer": 1}, {"rules": "short"}:
        with raises(sp.SpadesError, "later", "reached"):
            sp.events(sp.new_game(**given), sp.deal(sp.new_game(**given | other)))


def test_a_scored_hand_that_ends_nothing_is_one_event():
    played = played_through(dealt())
    scored = sp.score(played)
    assert sp.events(played, scored) == (sp.HandScored(scored.sheet.rows[0]),)


def test_a_users_own_event_is_named_after_its_class():
    class CardsSpilled(sp.Event):
        pass

    assert CardsSpilled().kind == "cards_spilled"


def test_an_event_that_a_user_makes_keeps_its_numbers_and_lists():
    card = sp.Card.parse("AS")
    assert str(sp.CardPlayed(np.int64(1), card)) == "seat 1 plays AS"
    trick = sp.TrickWon(0, sp.Trick(0, [card], 0)).to_dict()["trick"]
    assert trick == {"leader": 0, "cards": ["AS"], "winner": 0}


def test_a_hand_is_thrown_in_after_the_last_bid_and_only_then():
    start = dealt(rules="short", min_table_bid=10)
    kinds = [event.kind for event in sp.events(start, after_bids(start, 2, 2, 2, 2))]
    assert kinds == ["bid_made"] * 4 + ["hand_thrown_in"]


def test_a_nil_that_failed_before_a_position_does_not_fail_again():
    start = endgame("AH", "2H", "3H", "4H", bids=["nil", 3, 3, 3], tricks_won=[1, 4, 4, 3])
    assert sp.events(start, played_through(start))[-1].kind == "trick_won"


@given(testing.games())
def test_a_seats_events_alone_keep_its_hand_right(game):
    states = sp.replay(game)
    for seat in range(game.rules.seats):
        hand, feed = sp.CardSet(), []
        for before, after in pairwise(states):
            for event in sp.events(before, after, seat=seat):
                feed.append(event)
                if isinstance(event, sp.HandChanged):
                    assert sp.Event.from_dict(json.loads(json.dumps(event.to_dict()))) == event
                    assert (event.seat, len(event.gained & event.lost)) == (seat, 0)
                    hand = (hand | event.gained) - event.lost
                elif isinstance(event, sp.CardPlayed):
                    hand -= event.card
            assert hand == (sp.view(after, seat).hand or sp.CardSet())
        assert sp.events(states[0], game, seat=seat) == tuple(feed)
        assert sp.events(states[0], game) == tuple(e for e in feed if e.kind != "hand_changed")


def test_the_partner_of_a_double_nil_is_told_the_cards_and_nobody_else_is():
    before = after_bids(dealt(), "double nil", 3, 3, 3)
    cards = before.hands[0][:3]
    after = sp.pass_cards(before, cards)
    assert sp.events(before, after, seat=2)[-1] == sp.HandChanged(2, cards, sp.CardSet())
    assert str(sp.events(before, after, seat=2)[-1]) == f"seat 2 gets {cards}"
    assert sp.events(before, after, seat=1) == sp.events(before, after)
    with raises(sp.SpadesError, "seat", "0 to 3"):
        sp.events(before, before, seat=4)


def test_a_discard_that_was_seen_in_the_draw_is_lost():
    for rule, seen in ("seen", "KH"), ("unseen", ""):
        rules = sp.PRESETS["two_handed"].replace(draw_discard=rule)
        stock = ["AS", "KH", *(rules.cards - "AS KH")]
        game = sp.deal(sp.new_game(rules, dealer=1), stock=stock)
        for action, gained, lost in ("keep", "AS", seen), ("discard", "KH", "AS"):
            change = sp.events(game, sp.apply(game, action), seat=0)[-1]
            assert change == sp.HandChanged(0, sp.CardSet(gained), sp.CardSet(lost))
