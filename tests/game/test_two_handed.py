"""Two players, who draw their hands from a stock."""

import pickle

import pytest
from helpers.games import ONE_SUIT_EACH, after_bids, dealt, played_through, refused, text

import spadeslib as sp

STOCK = [rank + suit for suit in "SHDC" for rank in "AKQJT98765432"]


def drawing(stock=STOCK, choices="", **options):
    """A game where seat 0 draws first, after these choices."""
    rules = sp.PRESETS["two_handed"].replace(**options)
    game = sp.deal(sp.new_game(rules, seed=7, dealer=1), stock=stock)
    for choice in choices.split():
        game = sp.apply(game, choice)
    return game


def test_the_non_dealer_is_shown_the_top_card():
    game = drawing()
    assert (game.phase, game.turn) == ("drawing", 0)
    assert sp.legal_actions(game) == (sp.KEEP, sp.DISCARD)
    assert sp.legal_bids(game) == sp.legal_plays(game) == ()
    assert [str(sp.view(game, seat).drawn) for seat in (0, 1, None)] == ["AS", "None", "None"]


def test_keep_discards_the_next_card_and_discard_keeps_it():
    game = drawing(choices="keep discard keep")
    seen = [sp.view(game, seat) for seat in (0, 1)]
    assert [text(each.hand) for each in seen] == ["AS TS", "JS"]
    assert [text(each.discards) for each in seen] == ["KS 9S", "QS"]
    assert seen[1].hand_sizes == (2, 1)
    assert seen[1].unseen == game.rules.cards - "QS JS 8S"
    assert (seen[1].to_dict()["drawn"], seen[1].to_dict()["discards"]) == ("8S", ["QS"])


def test_the_hand_is_bid_and_played_when_the_stock_is_gone():
    game = drawing(choices="keep discard " * 13)
    assert (game.phase, game.turn) == ("bidding", 0)
    assert game.hands == (sp.CardSet(STOCK[::4]), sp.CardSet(STOCK[3::4]))
    game = played_through(after_bids(game, 6, "nil"))
    assert [len(trick.cards) for trick in game.tricks] == [2] * 13
    assert sp.view(game, 0).unseen == sp.view(game, 1).discards == sp.CardSet(STOCK[2::4])
    assert sp.advance(game).turn == 1


@pytest.mark.parametrize("deck", ["standard", "joker_deuce_deuce"])
def test_the_seed_shuffles_the_cards_of_the_four_seat_game_into_the_stock(deck):
    game = played_through(dealt(rules="two_handed", deck=deck))
    played = [card for trick in game.tricks for card in trick.cards]
    discards = sp.view(game, 0).discards | sp.view(game, 1).discards
    assert discards | played == sp.Rules(deck=deck).cards
    assert game == played_through(dealt(rules="two_handed", deck=deck))
    assert game.tricks != played_through(dealt(rules="two_handed", deck=deck, seed=8)).tricks


def test_a_promoted_deuce_is_drawn_as_itself():
    cards = sp.Rules(deck="joker_deuce_deuce").cards
    game = drawing(["2D", "2S", *(cards - "2D 2S")], deck="joker_deuce_deuce")
    seen = sp.view(sp.apply(game, sp.KEEP), 0)
    assert (str(sp.view(game, 0).drawn), text(seen.hand), text(seen.discards)) == ("2D", "2D", "2S")


@pytest.mark.parametrize("hands", [ONE_SUIT_EACH[:2], {0: ONE_SUIT_EACH[0]}])
def test_given_hands_leave_the_other_cards_out_of_play_and_unseen(hands):
    game = dealt(hands, "two_handed")
    seen = sp.view(game, 0)
    assert (game.phase, seen.hand_sizes, len(game.hands[1])) == ("bidding", (13, 13), 13)
    assert (len(seen.unseen), len(seen.discards)) == (39, 0)
    assert played_through(game).tricks_won == (13, 0)


def test_there_is_no_double_nil_blind_number_or_misdeal():
    options = {"blind_bid_min": 6, "blind_bid_deficit": 0, "misdeal": "no_spades"}
    game = dealt(ONE_SUIT_EACH[1:3], "two_handed", double_nil=True, **options)
    assert game.face_down == (False, False)
    allowed = "1 to 13 or nil"
    for bid in ("double nil", "blind 6"):
        with refused(
            "bid_not_allowed", "seat 0", f"bid {bid}", "two_handed", "no blind bids", allowed
        ):
            sp.bid(game, bid)
    with refused("bid_not_allowed", "seat 0", "call a misdeal", "rules", "no misdeal", allowed):
        sp.apply(game, sp.MISDEAL)


@pytest.mark.parametrize(
    ("stock", "facts"),
    [
        (STOCK[1:], ["stock", "lacks", "AS"]),
        ([], ["stock", "lacks", " ".join(STOCK)]),
        ([*STOCK, "KH"], ["stock", "KH", "more than once"]),
        ([*STOCK, "BJ"], ["stock", "BJ", "deck", "leaves out"]),
    ],
)
def test_a_stock_has_each_card_once(stock, facts):
    with refused("bad_deal", *facts):
        drawing(stock)


def test_a_stock_may_be_text():
    assert drawing(" ".join(STOCK[::-1])) == drawing(STOCK[::-1]) != drawing()


@pytest.mark.parametrize(
    ("rules", "hands"), [("standard", None), ("two_handed", ONE_SUIT_EACH[:2])]
)
def test_a_stock_needs_a_draw(rules, hands):
    with refused("bad_deal", "stock", "two_handed", "no hands"):
        sp.deal(sp.new_game(rules), hands, stock=STOCK)


def test_only_the_seat_on_turn_draws_and_only_in_the_draw():
    game = drawing()
    reasons = [sp.why_not(sp.view(game, 0), action) for action in ("keep", 3, "AS", "misdeal")]
    assert reasons == [None, "wrong_phase", "wrong_phase", "wrong_phase"]
    with refused("not_your_turn", "seat 0", "turn"):
        sp.apply(game, "discard", seat=1)
    with refused("wrong_phase", "bid", "keep or discard"):
        sp.bid(game, 3)
    with refused("wrong_phase", "draw", "a bid"):
        sp.apply(dealt(), sp.KEEP)


def test_the_choice_is_an_event():
    found = sp.events(drawing(), drawing(choices="keep discard"))
    assert found == (sp.CardDrawn(0, kept=True), sp.CardDrawn(1, kept=False))
    assert found[1].to_dict() == {"kind": "card_drawn", "seat": 1, "kept": False}


def test_a_draw_is_undone_and_replayed():
    states = [drawing(choices=choices) for choices in ("", "keep", "keep discard")]
    assert sp.replay(states[2])[1:] == tuple(states)
    undone = sp.undo(states[2])
    assert (undone, undone.hands, sp.view(undone, 1)) == (
        states[1], states[1].hands, sp.view(states[1], 1),
    )  # fmt: skip
    assert states[0].hands == (sp.CardSet(), sp.CardSet())


@pytest.mark.parametrize("draws", [0, 1, 2, 13, 25, 26])
@pytest.mark.parametrize("seat", [0, 1, None])
def test_the_stock_and_the_other_seats_cards_stay_hidden(seat, draws):
    choices = " ".join((["keep", "discard", "discard"] * 9)[:draws])
    game = drawing(choices=choices)
    seen = sp.view(game, seat)
    shown = [place for place in range(min(2 * draws + 1, 52)) if place // 2 % 2 == seat]
    hidden = [card for place, card in enumerate(STOCK) if place not in shown]
    assert seen.unseen == sp.CardSet(hidden)

    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    other = drawing([swap.get(card, card) for card in STOCK], choices)
    for shows in (pickle.dumps, str, repr, sp.View.to_dict, sp.View._repr_svg_):
        assert shows(sp.view(other, seat)) == shows(seen)
    assert sp.events(sp.replay(other)[0], other) == sp.events(sp.replay(game)[0], game)
    assert repr(other) == repr(game)


def test_a_position_for_two():
    game = sp.position(
        "two_handed", hands=["AS 2H", "KS 3H"], bids=[7, 6], tricks_won=[6, 5], leader=1,
        spades_broken=True,
    )  # fmt: skip
    assert sp.score(played_through(game)).sheet.standings == (sp.Standing(70), sp.Standing(60))
