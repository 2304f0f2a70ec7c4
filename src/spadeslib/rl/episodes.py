"""What the environments share: the rewards, the seating, and which game an episode is."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..arguments import as_tuple, counted
from ..bots.seating import Bot, Bots, as_bot
from ..errors import SpadesError
from ..game.game import Game
from ..rules.seeds import seed_key
from ..variants.options import Rules

Reward = Literal["margin", "win"]

LEARNER = 0
"""The learner's seat among bots. The first dealer is random, so no seat is special."""
EPISODES_KEY = seed_key(0)


def draw_game_number(generator: np.random.Generator) -> int:
    """The next episode, as the number of a game among those of ``EPISODES_KEY``."""
    return generator.bit_generator.random_raw() >> 1


def seat_others(rules: Rules, others: Bots) -> tuple[Bot, ...]:
    """A bot for each seat after the learner's, from one for all or one a seat."""
    seats = rules.seats - 1
    if isinstance(others, str) or callable(others):
        return (as_bot(others),) * seats
    given = tuple(map(as_bot, as_tuple(others, "others")))
    if len(given) != seats:
        raise SpadesError(
            f"others must be one bot for all, or a list of {counted(seats, 'bot')} "
            f"clockwise from the learner, not {len(given)}"
        )
    return given


def hand_rewards(game: Game, reward: Reward) -> list[float]:
    """Each side's reward for the hand that was scored last."""
    sides = game.sheet.rows[-1].sides
    if reward == "win":
        gains = [int(side == game.sheet.winning_side) for side in range(len(sides))]
    else:
        gains = [side.total for side in sides]
    rewards: list[float] = margins(np.array(gains, np.float64)).tolist()
    return rewards


def margins(gains: NDArray[Any]) -> NDArray[np.float64]:
    """Each side's gain less the mean of the others'. The sides are the last axis."""
    others = gains.sum(axis=-1, keepdims=True) - gains
    return np.asarray(gains - others / (gains.shape[-1] - 1))
