"""The time of the calls that a game makes on every move: ``View.from_dict`` and ``can_claim``."""

import statistics
import timeit
from functools import partial

from timing import machine

import spadeslib as sp

EXCHANGES = {"exchange_after": "any_nil", "exchange_cards": 6}
VARIANTS = dict(sp.PRESETS) | {
    f"{bidding} with an exchange": sp.Rules(bidding=bidding, deck="jokers", **EXCHANGES)
    for bidding in ("mirror", "whiz")
}


def milliseconds(calls):
    """The median and the worst of the calls. Each is timed three times, to leave out noise."""
    times = [min(timeit.repeat(call, number=1, repeat=3)) * 1000 for call in calls]
    return f"median {statistics.median(times):.3f}, worst {max(times):.3f} ms"


if __name__ == "__main__":
    print(machine())
    for name, rules in VARIANTS.items():
        game = sp.play_out(sp.new_game(rules, seed=1), "heuristic", seed=1, abandon_after=10)
        states = sp.replay(game)
        views = [sp.view(state, (n + 1) % rules.seats) for n, state in enumerate(states)]
        reading = milliseconds(partial(sp.View.from_dict, view.to_dict()) for view in views)
        on_lead = [state for state in states if state.phase == "playing" and not state.trick]
        claims = milliseconds(partial(sp.can_claim, sp.view(game, game.turn)) for game in on_lead)
        print(f"{name}: from_dict {reading}; can_claim {claims}")
