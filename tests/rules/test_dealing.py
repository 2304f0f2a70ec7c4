"""Chi-squared tests of the deal, which a biased shuffle is shown to fail."""

import random
from collections import Counter
from functools import cache
from itertools import product
from math import comb, prod

import numpy as np
import pytest
from scipy import stats

import spadeslib as sp
from spadeslib.bots.play_out import seat_streams

DEALS = 30_000
UNLIKELY = 1e-4
PLACE = {card: place for place, card in enumerate(sorted(sp.Rules().cards))}
ONE_HAND = sp.score_hand(sp.ScoreSheet("standard"), [3] * 4, [4, 3, 3, 3])


def library_deal(seed, number):
    game = sp.deal(sp.new_game(seed=seed, dealer=3, start=ONE_HAND if number else None))
    holder = [0] * 52
    for seat, hand in enumerate(game.hands):
        for card in hand:
            holder[PLACE[card]] = seat
    return holder


def swap_with_any_card(seed, number):
    """The commonest faulty shuffle."""
    rng, pack = random.Random(f"{seed} {number}"), list(range(52))
    for i in range(52):
        j = rng.randrange(52)
        pack[i], pack[j] = pack[j], pack[i]
    return [pack.index(card) % 4 for card in range(52)]


def a_few_swaps(seed, number):
    """Too little mixing, from a stream that neighbouring seeds and hands share."""
    holder = [card // 13 for card in range(52)]
    for step in range(seed + number, seed + number + 30):
        i, j = divmod(step**3 * 2654435761 % 1_000_003 % 2704, 52)
        holder[i], holder[j] = holder[j], holder[i]
    return holder


@cache
def holders(deal, number=0):
    """For each seed, the seat that holds each card."""
    return np.array([deal(seed, number) for seed in range(DEALS)])


def card_by_seat(deal):
    counts = np.array([(holders(deal) == seat).sum(axis=0) for seat in range(4)])
    # Every hand has 13 cards, which takes one card's worth of freedom from the counts.
    return stats.chi2.sf(((counts - DEALS / 4) ** 2 / (DEALS / 4)).sum() * 51 / 52, 51 * 3)


def pairs_of_cards(deal):
    held = [(holders(deal) == seat).astype(float) for seat in range(4)]
    together = sum(hand.T @ hand for hand in held)[np.triu_indices(52, 1)]
    chance, pairs = 12 / 51, len(together)
    squares = ((together - DEALS * chance) ** 2 / (DEALS * chance * (1 - chance))).sum()
    # Every card has exactly 12 companions, which is 52 constraints.
    return stats.chi2.sf(squares * (pairs - 52) / pairs, pairs - 52)


def hand_patterns(deal):
    exact = Counter()
    for lengths in product(range(14), repeat=4):
        if sum(lengths) == 13:
            exact[tuple(sorted(lengths))] += (
                DEALS * prod(comb(13, n) for n in lengths) / comb(52, 13)
            )
    seen = Counter(
        map(tuple, np.sort((holders(deal) == 0).reshape(-1, 4, 13).sum(axis=2)).tolist())
    )
    common = [pattern for pattern, expected in exact.items() if expected > 10]
    found, expected = ([counts[pattern] for pattern in common] for counts in (seen, exact))
    return stats.chisquare([*found, DEALS - sum(found)], [*expected, DEALS - sum(expected)]).pvalue


def independence(first, second):
    """Whether seat 0's hands in two deals overlap as two independent hands would."""
    shared = np.minimum(((first == 0) & (second == 0)).sum(axis=1), 7)
    overlap = stats.hypergeom(52, 13, 13)
    expected = np.append(overlap.pmf(range(7)), overlap.sf(6)) * len(shared)
    return stats.chisquare(np.bincount(shared, minlength=8), expected).pvalue


def successive_hands(deal):
    return independence(holders(deal), holders(deal, 1))


def neighbouring_seeds(deal):
    return independence(holders(deal)[::2], holders(deal)[1::2])


MEASURES = [card_by_seat, pairs_of_cards, hand_patterns, successive_hands, neighbouring_seeds]


@pytest.mark.slow
def test_the_shuffle_passes_every_measure():
    chances = {measure.__name__: measure(library_deal) for measure in MEASURES}
    assert all(UNLIKELY < chance < 1 - UNLIKELY for chance in chances.values()), chances


@pytest.mark.slow
def test_swapping_each_card_with_any_other_is_caught():
    assert card_by_seat(swap_with_any_card) < UNLIKELY


@pytest.mark.slow
def test_a_weak_shuffle_fails_every_measure():
    assert all(measure(a_few_swaps) < UNLIKELY for measure in MEASURES)


@pytest.mark.parametrize("preset", ["standard", "cutthroat"])
def test_every_seat_is_as_likely_to_deal_first(preset):
    dealers = Counter(sp.new_game(preset, seed=seed).dealer for seed in range(DEALS))
    assert len(dealers) == sp.PRESETS[preset].seats
    assert stats.chisquare(list(dealers.values())).pvalue > UNLIKELY


def test_the_seats_streams_are_uniform_and_independent():
    mine, yours, *_ = seat_streams(1, 4)
    draws = Counter(
        (mine.getrandbits(3), mine.getrandbits(32) % 8, yours.getrandbits(3)) for _ in range(DEALS)
    )
    assert len(draws) == 512
    assert stats.chisquare(list(draws.values())).pvalue > UNLIKELY
