"""Worked examples of the exchange."""

import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, refused, text

import spadeslib as sp
from spadeslib.game.game import hand_logs, hidden_of
from spadeslib.rules.exchange import dealt_hand


def exchanging(*bids, **options):
    return after_bids(dealt(ONE_SUIT_EACH, **options), *(bids or ("DN", 3, 3, 3)))


def test_each_card_leaves_the_hand_as_it_is_chosen():
    game = sp.apply(exchanging(), "AS")
    mine, partners = sp.view(game, 0), sp.view(game, 2)
    assert (game.phase, game.turn, mine.hand_sizes) == ("exchanging", 0, (12, 13, 13, 13))
    assert (text(mine.passed), text(partners.received)) == ("AS", "")
    assert "AS" not in mine.unseen | mine.hand
    assert "AS" in partners.unseen


def test_the_partner_picks_up_and_then_passes_back():
    game = sp.pass_cards(exchanging(), "AS KS QS")
    assert (game.turn, len(game.hands[2])) == (2, 16)
    assert text(sp.view(game, 2).received) == "AS KS QS"
    assert sp.view(game, 0).unseen >= "AS KS QS"
    game = sp.pass_cards(game, ["2D", "3D", "QS"])
    assert (game.phase, game.turn) == ("playing", 0)
    assert game.hands[0] == sp.CardSet.parse("QJT98765432..32.")
    assert game.hands[2] == sp.CardSet.parse("AK..AKQJT987654.")


def test_in_a_blind_exchange_the_partner_chooses_first():
    game = sp.pass_cards(exchanging(exchange_blind=True), "AS KS QS")
    assert (len(game.hands[2]), text(sp.view(game, 2).received)) == (13, "")
    with refused("card_not_held"):
        sp.pass_cards(game, "2D 3D AS")
    game = sp.pass_cards(game, "2D 3D 4D")
    assert [text(sp.view(game, seat).received) for seat in (0, 2)] == ["4D 3D 2D", "AS KS QS"]


@pytest.mark.parametrize(
    ("bids", "options", "passers"),
    [
        (["nil", 3, 3, 3], {}, []),
        (["nil", 3, 3, 3], {"exchange_after": "any_nil"}, [0, 2]),
        (["DN", 3, "DN", 3], {}, []),
        (["nil", 3, "DN", 3], {}, [2, 0]),
        (["nil", 3, "DN", 3], {"exchange_after": "any_nil"}, []),
        ([3, "DN", "DN", 3], {}, [1, 3, 2, 0]),
        (["DN", 3, 3, 3], {"exchange_cards": 0}, []),
        (["DN", 3, 3, 3], {"mode": "individual"}, []),
    ],
)
def test_a_side_exchanges_if_exactly_one_partner_qualifies(bids, options, passers):
    game, seen = exchanging(*bids, **options), []
    while game.phase == "exchanging":
        seen.append(game.turn)
        game = sp.pass_cards(game, game.hands[game.turn][:3])
    assert seen == passers


def test_the_lowest_club_leads_from_where_the_exchange_left_it():
    game = exchanging(3, 3, 3, "DN", first_trick="lowest_club", exchange_cards=1)
    assert sp.pass_cards(sp.pass_cards(game, sp.Card.parse("2C")), "2H").turn == 1


def test_the_rest_of_a_share_is_passed_whole():
    game = sp.apply(exchanging(), "AS")
    with refused("wrong_card_count", "seat 0", "2 different cards", "not 3"):
        sp.pass_cards(game, "KS QS AH")
    with refused("wrong_card_count"):
        sp.pass_cards(game, ["KS", "KS"])
    with refused("not_your_turn"):
        sp.pass_cards(game, "KS QS", seat=2)
    assert sp.pass_cards(game, "KS QS", seat=0) == sp.pass_cards(exchanging(), "AS KS QS")


def test_after_a_blind_exchange_each_partner_holds_the_others_cards():
    game = after_bids(dealt(ONE_SUIT_EACH, exchange_blind=True, exchange_cards=1), "DN", 3, 3, 3)
    game = sp.pass_cards(sp.pass_cards(game, "AS"), "2D")
    assert game.hands[0] == sp.CardSet("KQJT98765432..2.")
    assert game.hands[2] == sp.CardSet("A..AKQJT9876543.")


def test_the_dealt_hands_can_be_found_after_an_exchange():
    game = after_bids(dealt(), "DN", 3, 4, 4)
    hands = game.hands
    while game.phase == "exchanging":
        game = sp.apply(game, sp.legal_actions(game)[-1])
    masks = tuple(dealt_hand(hidden_of(game), seat) for seat in range(4))
    assert game.hands != hands
    assert masks == hand_logs(game)[-1].deal.hands
