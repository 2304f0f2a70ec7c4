"""Every combination of the bidding options, and every sequence of a side's bids."""

from itertools import product

import pytest
from support import naive
from support.games import dealt
from support.spaces import DECKS, EVERY_BID, MODES, plain, slow_unless

import spadeslib as sp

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
    assert accepted == 904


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
    return after


@pytest.mark.parametrize(("bidding", "nil"), [("free", True), ("free", False), ("suicide", True)])
@pytest.mark.parametrize(
    ("least", "double_nil", "deficit"),
    [
        slow_unless(
            least in (0, 1, 4, 13) and double_nil and deficit == (100, 100),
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


@pytest.mark.parametrize(("mode", "deck"), list(product(MODES, DECKS)))
def test_every_bid_on_every_number_of_spades(mode, deck):
    variants = [(bidding, True) for bidding in BIDDINGS[:3]] + [("free", False)]
    for (bidding, nil), double_nil in product(variants, [True, False]):
        rules = sp.Rules(mode=mode, deck=deck, bidding=bidding, nil=nil, double_nil=double_nil)
        cards = naive.Deck(rules)
        size, spades = cards.hand_size, cards.suits["S"]
        others = [card for card in cards.suit if card not in spades]
        down = naive.double_nil_on_offer(rules, [0] * rules.sides, 0)
        for held in range(min(size, len(spades)) + 1):
            game = dealt({0: spades[:held] + others[: size - held]}, rules)
            accepted_bids(game, naive.legal_bids(rules, size, held, down, None))
