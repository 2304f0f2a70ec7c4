"""The random bot, and each seat's stream of random numbers."""

from collections import Counter

from helpers.games import dealt
from scipy.stats import chisquare

import spadeslib as sp
from spadeslib.bots import RandomBot
from spadeslib.bots.play_out import SeatRandom


def test_every_legal_action_is_equally_likely():
    seen, rng = sp.view(sp.look(dealt()), 0), SeatRandom(5)
    counts = Counter(RandomBot()(seen, rng) for _ in range(7000))
    assert set(counts) == set(seen.legal_actions)
    assert chisquare(list(counts.values())).pvalue > 0.01
