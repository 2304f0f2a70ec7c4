"""What generated games have met, and all that there is to meet."""

from collections import Counter
from typing import get_args

from hypothesis import event, seed, settings  # noqa: TID251

import spadeslib as sp
from spadeslib.values.bonuses import CONDITIONS

LONG_GAME, _MOST_ROUNDS = 8, 4
CHOICES = {name: option.choices for name, option in sp.OPTIONS.items() if option.choices}
EVERYTHING = {
    *(f"ending {ending}" for ending in get_args(sp.Ending)),
    *(f"phase {phase}" for phase in get_args(sp.Phase)),
    *(f"event {kind.kind}" for kind in get_args(sp.AnyEvent)),
    *(f"reason {reason}" for reason in get_args(sp.Reason)),
    *(f"{name} {choice}" for name, choices in CHOICES.items() for choice in choices),
    "long game",
}
# Each condition of a bonus, both earned and missed.
BONUSES = {f"{name} {how}" for name in CONDITIONS for how in ("earned", "missed")}


class Reach(Counter):
    """For each thing, how many games met it. ``--hypothesis-show-statistics`` prints the same."""

    def add(self, game, others=()):
        states = sp.replay(game)
        met = {*others, *(f"{name} {getattr(game.rules, name)}" for name in CHOICES)}
        met |= {f"event {each.kind}" for each in sp.events(states[0], game, seat=0)}
        met |= {f"ending {game.ending}"} if game.is_over else set()
        met |= {"long game"} if len(game.sheet.rows) >= LONG_GAME else set()
        for side in (side for row in game.sheet.rows for side in row.sides):
            for bonus, times in zip(game.rules.bonuses, side.bonuses, strict=True):
                how = "earned" if times else "missed"
                met |= {f"{name} {how}" for name in CONDITIONS if name in bonus.to_dict()}
        self.update(met)
        for each in met:
            event(each)


def missed(wanted, run):
    """What is still not met after some rounds of ``run(reach, seeded)``, which plays a test.

    Hypothesis draws other examples in each of its releases, and many that are alike. So one round
    usually meets everything, and a few more are allowed. ``seeded`` decorates the test.
    """
    reach = Reach()
    for number in range(_MOST_ROUNDS):
        run(reach, seed(number) if settings().derandomize else lambda test: test)
        if wanted <= reach.keys():
            break
    print(f"In round {number + 1}, the rarest are", reach.most_common()[:-9:-1])
    return wanted - reach.keys()
