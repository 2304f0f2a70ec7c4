"""Every combination of the bidding options, and every sequence of a side's bids."""

from itertools import product

import pytest
from helpers import naive
from helpers.games import dealt
from helpers.spaces import DECKS, EVERY_BID, MODES, plain, slow_unless

import spadeslib as sp
from spadeslib.rules.bidding import (
    DOUBLE_NIL,
    NIL,
    NO_BID,
    ZERO,
    possible_unseen_bids,
    throwing_bids,
)
from spadeslib.values.rules import int_rules

BIDDINGS = ["free", "mirror", "whiz", "suicide"]
MAXIMA = [None, *range(2, 27)]

# The deficit asked for, and by how much the side trails.
DEFICITS = [(0, -50), (100, 99), (100, 100)]


def test_exactly_the_listed_combinations_are_refused():
    names = ["mode", "bidding", "nil", "min_team_bid", "max_team_bid"]
    accepted = 0
    for values in product(MODES, BIDDINGS, [True, False], range(14), MAXIMA):
        options = dict(zip(names, values, strict=True))
        if naive.is_accepted(**options):
            assert sp.Rules(**options).to_dict().items() >= options.items()
            accepted += 1
        else:
            with pytest.raises(sp.RulesError):
                sp.Rules(**options)
    assert accepted == 906


def test_exactly_the_listed_combinations_of_house_rules_are_refused():
    names = ["mode", "bidding", "first_trick", "ten_for_200", "ten_value"]
    first_tricks = ["free", "no_spades", "lowest_club"]
    house = {"zero_bid": True, "blind_bid_min": 6, "bid_order": "by_side", "misdeal": "no_spades"}
    for values in product(MODES, BIDDINGS, first_tricks, [True, False], [None, 150]):
        options = dict(zip(names, values, strict=True))
        if naive.is_accepted(**options):
            assert sp.Rules(**options, **house).to_dict().items() >= options.items()
        else:
            with pytest.raises(sp.RulesError):
                sp.Rules(**options, **house)


def accepted_bids(game, expected):
    """The game after each bid, having checked that exactly the expected are listed and taken."""
    assert plain(sp.legal_bids(game)) == expected != set()
    after = {}
    for bid in EVERY_BID:
        try:
            after[bid] = sp.bid(game, bid)
        except sp.IllegalActionError:
            continue
    assert after.keys() == expected
    if (meaning := naive.meaning_of_0(expected)) in expected:
        assert sp.bid(game, 0) == after[meaning]
    assert (0 in sp.legal_bids(game)) == (meaning in expected)
    return after


@pytest.mark.parametrize(("bidding", "nil"), [("free", True), ("free", False), ("suicide", True)])
@pytest.mark.parametrize(
    ("least", "double_nil", "deficit"),
    [
        slow_unless(
            least in (0, 4) and double_nil and deficit == (100, 100),
            least,
            double_nil,
            deficit,
        )
        for least, double_nil, deficit in product(range(14), [True, False], DEFICITS)
    ],
)
def test_every_sequence_of_a_partnerships_bids(bidding, nil, least, double_nil, deficit):
    asked, trails = deficit
    for most in [most for most in MAXIMA if most is None or most >= least]:
        rules = sp.Rules(
            bidding=bidding, nil=nil, double_nil=double_nil, double_nil_deficit=asked,
            min_team_bid=least, max_team_bid=most,
        )  # fmt: skip
        game = dealt(rules=rules, start=[sp.Standing(), sp.Standing(trails)])
        down = naive.double_nil_on_offer(rules, [0, trails], 0)
        assert game.face_down[0] == game.face_down[2] == down
        firsts = accepted_bids(game, naive.legal_bids(rules, 13, None, down, None))
        for first, after in firsts.items():
            partners_turn = sp.bid(after, sp.legal_bids(after)[0])
            accepted_bids(partners_turn, naive.legal_bids(rules, 13, None, down, first))


@pytest.mark.parametrize(("bidding", "nil"), [("free", True), ("free", False), ("suicide", True)])
@pytest.mark.parametrize(("zero_bid", "blind_bid_min"), [(True, None), (False, 6), (True, 1)])
@pytest.mark.parametrize(
    ("least", "most"),
    [
        slow_unless((least, most) == (4, 7), least, most)
        for least, most in product([0, 1, 4, 7, 13], [None, 2, 5, 7, 13, 14])
        if most is None or least <= most
    ],
)
def test_every_sequence_with_zero_and_blind_numbers(
    bidding, nil, zero_bid, blind_bid_min, least, most
):
    rules = sp.Rules(
        bidding=bidding, nil=nil, zero_bid=zero_bid, blind_bid_min=blind_bid_min,
        min_team_bid=least, max_team_bid=most, bid_order="by_side",
    )  # fmt: skip
    for trails in (99, 100):
        game = dealt(rules=rules, start=[sp.Standing(), sp.Standing(trails)])
        double_nil = naive.double_nil_on_offer(rules, [0, trails], 0)
        blind = naive.blind_number_on_offer(rules, [0, trails], 0)
        assert game.face_down[0] == game.face_down[2] == (double_nil or blind)
        firsts = accepted_bids(game, naive.legal_bids(rules, 13, None, double_nil, None, blind))
        for first, after in firsts.items():
            accepted_bids(after, naive.legal_bids(rules, 13, None, double_nil, first, blind))
        if blind:
            accepted_bids(
                sp.look(game, seat=2), naive.legal_bids(rules, 13, None, double_nil, None)
            )


@pytest.mark.parametrize(
    ("mode", "deck"),
    [slow_unless(deck in DECKS[::3], mode, deck) for mode, deck in product(MODES, DECKS)],
)
def test_every_bid_on_every_number_of_spades(mode, deck):
    variants = [(bidding, True) for bidding in BIDDINGS[:3]] + [("free", False)]
    house = {"zero_bid": True, "blind_bid_min": 6, "blind_bid_deficit": 0}
    for (bidding, nil), options in product(variants, [{}, {"double_nil": False}, house]):
        if not naive.is_accepted(mode, bidding):
            continue
        rules = sp.Rules(mode=mode, deck=deck, bidding=bidding, nil=nil, **options)
        cards = naive.Deck(rules)
        size, spades = cards.hand_size, cards.suits["S"]
        others = [card for card in cards.suit if card not in spades]
        down = naive.double_nil_on_offer(rules, [0] * rules.sides, 0)
        blind = naive.blind_number_on_offer(rules, [0] * rules.sides, 0)
        for held in range(min(size, len(spades)) + 1):
            game = dealt({0: spades[:held] + others[: size - held]}, rules)
            accepted_bids(game, naive.legal_bids(rules, size, held, down, None, blind))


@pytest.mark.parametrize("misdeal", ["never", "no_spades", "no_spades_or_faces"])
@pytest.mark.parametrize(("mode", "deck"), list(product(MODES, DECKS)))
def test_every_card_in_a_poor_hand_allows_a_misdeal_or_rules_it_out(misdeal, mode, deck):
    rules = sp.Rules(mode=mode, deck=deck, misdeal=misdeal, double_nil=False)
    cards = naive.Deck(rules)
    low = [card for card, suit in cards.suit.items() if suit != "S" and card[0] not in "AKQJ"]
    for card, spades in product(cards.suit, [[], ["3S"]]):
        hand = list(dict.fromkeys([card, *spades, *low]))[: cards.hand_size]
        is_legal = sp.MISDEAL in sp.legal_actions(dealt({0: hand}, rules))
        assert is_legal == naive.may_call_misdeal(rules, cards, hand), hand


@pytest.mark.parametrize(
    ("min_table_bid", "others", "throwing"),
    [
        (10, [2, 2, 3], [ZERO, 1, 2]),
        (10, [3, 3, 3], [ZERO]),
        (10, [3, 3, 4], []),
        (10, [5, ZERO, 3], [ZERO, 1]),
        (10, [2, 2, NO_BID], []),
        (10, [2, 2, NIL], []),
        (10, [1, ZERO + 6, ZERO], []),
        (None, [1, 1, 1], []),
    ],
)
def test_the_bids_that_would_throw_the_hand_in(min_table_bid, others, throwing):
    rules = int_rules(sp.Rules(min_table_bid=min_table_bid, zero_bid=True, blind_bid_min=6))
    for seat in range(4):
        bids = [*others[:seat], NO_BID, *others[seat:]]
        assert throwing_bids(rules, bids, seat) == sum(1 << bid for bid in throwing)


@pytest.mark.parametrize(("for_nil", "for_number"), [(0, 0), (100, 200), (200, 100)])
def test_an_unseen_bid_is_possible_whatever_deficit_it_needs(for_nil, for_number):
    rules = sp.Rules(double_nil_deficit=for_nil, blind_bid_min=12, blind_bid_deficit=for_number)
    possible = [DOUBLE_NIL, ZERO + 12, ZERO + 13]
    assert possible_unseen_bids(int_rules(rules)) == sum(1 << bid for bid in possible)
