"""The numbered actions, a view as arrays, and their Gymnasium spaces."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..actions import Action
from ..arguments import expect
from ..bots.action_numbers import ALL_ACTIONS
from ..game.internal import options_in, own_cards_of, state_of
from ..game.public import plays_of
from ..game.views import View
from ..rules.deck import SINGLES
from ..strategy.observation import (
    BASIC_ACTIONS,
    FEATURE_LIMIT,
    action_count,
    fill_action_mask,
    fill_observation,
    observation_length,
)
from ..variants.options import Rules, options_of
from ..variants.presets import RulesLike, as_rules

Observation: TypeAlias = dict[str, NDArray[Any]]

ACTIONS: tuple[Action, ...] = ALL_ACTIONS[:BASIC_ACTIONS]
"""What each action's number stands for: the 54 cards, nil, 1 to 18, double nil and look."""


def actions(rules: RulesLike) -> tuple[Action, ...]:
    """What each action's number stands for under these rules.

    That is :data:`ACTIONS`, unless the rules need more. Zero, blind 1 to 18, misdeal, keep and
    discard then all follow, so an action has the same number under any rules.

    >>> len(actions("standard")), actions("two_handed")[-2:]
    (75, (KEEP, DISCARD))
    """
    return ACTIONS if action_count(options_of(as_rules(rules))) == len(ACTIONS) else ALL_ACTIONS


def observation(view: View) -> dict[str, NDArray[Any]]:
    """A view as the environment gives it: ``observation``, and ``action_mask``.

    Call this in a bot to use a trained policy outside the environment.
    """
    expect(view, View, "view")
    options, state, plays = options_in(view), state_of(view), plays_of(view)
    played, on_table = [0] * options.seats, 0
    for play in plays:
        played[play.seat] |= SINGLES[play.number]
    for play in plays[len(plays) - state.played :]:
        on_table |= SINGLES[play.number]
    row_length, mask_length = lengths(view.rules)
    row, mask = np.zeros(row_length, np.float32), np.zeros(mask_length, np.int8)
    # A memoryview sets single entries faster than its array does.
    floats: Any = row.data
    flags: Any = mask.data
    fill_observation(floats, options, state, view.seat or 0, *own_cards_of(view), played, on_table)
    fill_action_mask(flags, state)
    return {"observation": row, "action_mask": mask}


def observation_space(rules: Rules) -> Any:
    """The space of one seat's observations."""
    row_length, mask_length = lengths(rules)
    return spaces.Dict(
        observation=spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (row_length,), np.float32),
        action_mask=spaces.Box(0, 1, (mask_length,), np.int8),
    )


@lru_cache(maxsize=256)
def lengths(rules: Rules) -> tuple[int, int]:
    """The lengths of an observation and of its mask."""
    return observation_length(options_of(rules)), action_count(options_of(rules))
