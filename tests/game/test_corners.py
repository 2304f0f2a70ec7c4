"""Corners of games and views that otherwise only generated examples reach."""

import pytest
from helpers.games import after_bids, dealt, played_through

import spadeslib as sp
from spadeslib.game.game import game_in_hand, hand_logs, hidden_of
from spadeslib.game.public_state import state_of
from spadeslib.game.scoring import Scorer
from spadeslib.rules.exchange import dealt_hand

NO_SPADES = {0: ".AKQJ.5432.65432"}


def test_views_events_and_rules_come_back_from_their_dictionaries():
    game = after_bids(dealt(), "DN", 3, 4, 4)
    game = sp.apply(game, sp.legal_actions(game)[0])
    for seat in (0, 2):
        assert sp.View.from_dict(sp.view(game, seat).to_dict()) == sp.view(game, seat)
    for event in sp.events(sp.replay(game)[0], game):
        assert sp.Event.from_dict(event.to_dict()) == event
    assert sp.Rules.from_dict({"target": 250}) == sp.Rules(target=250)


def test_rules_are_read_only_from_a_mapping():
    with pytest.raises(sp.RulesError, match="options by name"):
        sp.Rules.from_dict(["target"])


def test_a_view_cannot_be_made_directly():
    with pytest.raises(TypeError, match="made by view"):
        sp.View()


def test_a_users_own_event_is_named_after_its_class():
    class CardsSpilled(sp.Event):
        pass

    assert CardsSpilled().kind == "cards_spilled"


def test_a_row_has_no_attribute_but_its_own():
    assert not hasattr(sp.score(played_through(dealt())).sheet.rows[0], "total")


def test_the_last_trick_outlasts_a_misdeal_when_the_game_is_read_back():
    scored = sp.score(played_through(dealt(rules="short", misdeal="no_spades")))
    thrown_in = sp.apply(sp.deal(scored, {scored.dealer + 1: NO_SPADES[0]}), "misdeal")
    game = sp.deal(thrown_in)
    assert sp.loads(sp.dumps(game)).last_trick == scored.last_trick is not None


def test_a_misdeal_made_elsewhere_gives_the_same_game():
    game = dealt(NO_SPADES, "short", misdeal="no_spades")
    after = sp.apply(game, "misdeal")
    entries = hand_logs(after)[-1].entries
    assert game_in_hand(sp.replay(game)[0], state_of(after), hidden_of(game), entries) == after


def test_a_boston_that_bid_itself_wins_at_once():
    sheet = sp.ScoreSheet(sp.Rules(first_hand="bids_itself", boston_wins="always"))
    assert "won with a Boston" in str(sp.score_hand(sheet, None, [7, 0, 6, 0]))


@pytest.mark.parametrize(
    ("first_hand", "hands", "is_boston"),
    [
        ("bid", [([13, 2], [13, 0])], True),
        ("bid", [([12, 2], [13, 0])], False),
        ("bids_itself", [(None, [6, 7]), ([13, 2], [13, 0])], True),
        ("bids_itself", [(None, [6, 7]), ([12, 2], [13, 0])], False),
    ],
)
def test_a_sheet_says_whether_a_boston_that_was_bid_won(first_hand, hands, is_boston):
    sheet = sp.ScoreSheet(sp.Rules(first_hand=first_hand, boston_wins="when_bid", target=100))
    for bids, tricks in hands:
        sheet = sp.score_hand(sheet, bids, tricks)
    assert (sheet.winning_side, "won with a Boston" in str(sheet)) == (0, is_boston)


def test_a_hand_played_elsewhere_gives_the_same_game():
    game = played_through(dealt())
    entries = hand_logs(game)[-1].entries
    made = game_in_hand(sp.replay(game)[0], state_of(game), hidden_of(game), entries)
    assert (made, sp.score(made), made.seed) == (game, sp.score(game), game.seed)


def test_the_dealt_hands_can_be_found_after_an_exchange():
    game = after_bids(dealt(), "DN", 3, 4, 4)
    hands = game.hands
    while game.phase == "exchanging":
        game = sp.apply(game, sp.legal_actions(game)[-1])
    masks = tuple(dealt_hand(hidden_of(game), seat) for seat in range(4))
    assert game.hands != hands
    assert masks == hand_logs(game)[-1].deal.hands


def test_a_scorer_previews_a_hand_without_adding_it_and_can_concede():
    scorer = Scorer(sp.ScoreSheet("standard"))
    assert scorer.preview([3, 3, 3, 3], [4, 3, 3, 3], None).sides[0].total == 61
    assert scorer.preview([3, 3, 3, 3], [4, 3, 3, 3], [2, 0]).sides[0].total == -60
    scorer.concede(0)
    assert (scorer.sheet().rows, scorer.sheet().winning_side) == ((), 1)
