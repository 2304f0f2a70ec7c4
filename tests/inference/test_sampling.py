"""Sampled games fit all that a seat knows, and every layout that does is equally likely."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame, on_lead
from helpers.house_rules import NO_SPADES, STARTS, states_from
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import spadeslib as sp
from spadeslib import testing

COUNTED_EXCHANGES = st.sampled_from(["mirror", "whiz"]).flatmap(
    lambda bidding: testing.rules(bidding=bidding, mode="partnership", exchange_after="any_nil")
)


@examples(150)
@given(testing.games() | testing.games(COUNTED_EXCHANGES), st.integers(0, 4), st.integers())
def test_a_sample_gives_the_seat_the_same_view(game, seat, seed):
    seat = seat if seat < game.rules.seats else None
    seen = sp.view(game, seat)
    sample = sp.sample_game(seen, random.Random(seed))
    assert sp.view(sample, seat) == seen
    assert sp.loads(sp.dumps(sample)) == sample
    assert sp.replay(sample)[0].sheet == game.sheet


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("bidding", ["mirror", "whiz"])
def test_every_view_of_two_exchanges_under_counted_spades_can_be_sampled(bidding, blind):
    hands = [".AKQJT98.765432.", ".765432.AKQJT98.", "AKQJT98...765432", "765432...AKQJT98"]
    game = dealt(hands, bidding=bidding, exchange_after="any_nil", exchange_blind=blind)
    game = sp.play_out(after_bids(game, 0, 0, 7, 6), "random", seed=1, until="hand")
    rng = random.Random(1)
    for state in sp.replay(game)[:-1:2]:
        for seat in range(4):
            assert sp.view(sp.sample_game(sp.view(state, seat), rng), seat) == sp.view(state, seat)


def layouts_that_fit(game, seat):
    """Every way to deal the unseen cards in which the same cards can be played, found by trying."""
    start, seen = sp.replay(game)[0], sp.view(game, seat)
    played = [event.card for event in sp.events(start, game) if event.kind == "card_played"]
    a, b, c = (other for other in range(4) if other != seat)
    for first in combinations(seen.unseen, seen.hand_sizes[a]):
        for second in combinations(seen.unseen - first, seen.hand_sizes[b]):
            now = {a: first, b: second, c: seen.unseen - first - second, seat: seen.hand}
            twin = sp.position(
                game.rules,
                hands=[(start.hands[n] - game.hands[n]) | now[n] for n in range(4)],
                bids=start.bids,
                tricks_won=start.tricks_won,
                leader=0,
                spades_broken=False,
            )
            with suppress(sp.IllegalActionError):
                yield after_cards(twin, " ".join(map(str, played))).hands


@pytest.mark.parametrize(
    ("hands", "cards", "seat"),
    [
        (["AH 2C 3D", "2D 4C 5S", "3H 4H 5D", "5H 6H 6C"], "AH 2D 3H 5H", 0),
        (["AH 2C 3D", "2D 4C 5C", "3H 4H 5D", "5H 6H 6C"], "AH 2D 3H 5H 2C 4C 5D", 0),
        (["AS 2S 3S", "4S 4C 5S", "3H 4H 5D", "6S 7S 6C"], "AS 4S 3H", 3),
        (["AS 2S 3S", "4S 4C 5S", "3H 4H 5D", "6S 7S 6C"], "AS", 2),
    ],
)
def test_samples_are_uniform_over_the_layouts_that_enumeration_finds(hands, cards, seat):
    game = after_cards(endgame(*hands), cards)
    exact, rng = set(layouts_that_fit(game, seat)), random.Random(1)
    seen = sp.view(game, seat)
    counts = Counter(sp.sample_game(seen, rng).hands for _ in range(30 * len(exact)))
    assert set(counts) == exact
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_the_leader_holds_the_lowest_club_before_leading_it():
    game, rng = on_lead(first_trick="lowest_club"), random.Random(1)
    seen = sp.view(game, (game.turn + 1) % 4)
    assert all("2C" in sp.sample_game(seen, rng).hands[game.turn] for _ in range(20))


@pytest.mark.parametrize("start", STARTS)
def test_every_view_can_be_sampled(start):
    states = states_from(start)
    rng = random.Random(1)
    thrown_in = [sp.apply(s, sp.MISDEAL) for s in states if sp.MISDEAL in sp.legal_actions(s)]
    for game in (*states[:8], *states[8::3], *thrown_in, sp.concede(states[0], 1)):
        for seat in (None, *range(game.rules.seats)):
            seen = sp.view(game, seat)
            assert sp.view(sp.sample_game(seen, rng), seat) == seen


def test_any_unseen_card_is_as_likely_as_another_to_be_out_of_play():
    seen, rng = sp.view(dealt(NO_SPADES, "two_handed"), 0), random.Random(1)
    held = Counter(card for _ in range(300) for card in sp.sample_game(seen, rng).hands[1])
    assert set(held) == set(seen.unseen)
    assert chisquare(list(held.values())).pvalue > 0.001
