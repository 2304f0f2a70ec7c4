"""What an agent is given in any environment: numbered actions, observations and rewards."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..bots.built_in import Bot, Bots, as_bot
from ..bots.play_out import hand_limit
from ..bots.policies import view_record
from ..engine.observations import (
    BASIC_ACTIONS,
    FEATURE_LIMIT,
    action_count,
    fill_action_mask,
    fill_observation,
    observation_length,
)
from ..errors import SpadesError
from ..game.game import Game
from ..game.public_state import int_rules_of, state_of
from ..game.scoring import advance
from ..game.views import View
from ..rules.seeds import seed_key
from ..simulation.experiments import as_start, game_from
from ..support.arguments import as_choice, as_tuple, counted, expect
from ..values.actions import ALL_ACTIONS, Action
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules, int_rules

Observation: TypeAlias = dict[str, NDArray[Any]]
Reward = Literal["margin", "win"]
"""What an agent is rewarded for, as :class:`SpadesEnv` explains."""
LEARNER = 0
"""The learner's seat among bots. The first dealer is random, so no seat is special."""
EPISODES_KEY = seed_key(0)
RENDER_MODES = ("ansi", "human")

ACTIONS: tuple[Action, ...] = ALL_ACTIONS[:BASIC_ACTIONS]
"""What each action's number stands for: the 54 cards, nil, 1 to 18, double nil and look."""


class Settings(NamedTuple):
    """The arguments that every environment takes."""

    rules: Rules
    reward: Reward
    abandon_after: int
    render_mode: str | None

    @property
    def metadata(self) -> dict[str, Any]:
        """What Gymnasium asks an environment to declare about rendering."""
        return {"render_modes": list(RENDER_MODES), "render_fps": 1}

    def render(self, table: Game | View) -> str | None:
        """The table as text for ``"ansi"``. For ``"human"`` it is printed."""
        if self.render_mode == "human":
            print(table)
        return str(table) if self.render_mode == "ansi" else None

    def observation_space(self) -> Any:
        """The space of one seat's observations."""
        row_length, mask_length = lengths(self.rules)
        return spaces.Dict(
            observation=spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (row_length,), np.float32),
            action_mask=spaces.Box(0, 1, (mask_length,), np.int8),
        )

    def seat_others(self, others: Bots) -> tuple[Bot, ...]:
        """A bot for each seat after the learner's, from one for all or one a seat."""
        seats = self.rules.seats - 1
        if isinstance(others, str) or callable(others):
            return (as_bot(others),) * seats
        given = tuple(map(as_bot, as_tuple(others, "others")))
        if len(given) != seats:
            wanted = f"a list of {counted(seats, 'bot')} clockwise from the learner"
            raise SpadesError(f"others must be one bot for all, or {wanted}, not {len(given)}")
        return given

    def first_game(self, options: dict[str, Any] | None, seed: int) -> Game:
        """An episode's game, from any ``start`` among the options of ``reset``, at a turn."""
        start = (options or {}).get("start")
        start = None if start is None else as_start(self.rules, start)
        game = advance(game_from(self.rules, start, seed))
        if game.is_over:
            raise SpadesError("start is a game that ends once its hand is scored")
        return game

    def is_truncated(self, game: Game, first: Game) -> bool:
        """Whether the game is to be abandoned, in an episode that began with ``first``."""
        hands = len(game.sheet.rows) - len(first.sheet.rows)
        return not game.is_over and hands >= self.abandon_after

    def hand_rewards(self, game: Game) -> list[float]:
        """Each side's reward for the hand that was scored last."""
        gains = [side.total for side in game.sheet.rows[-1].sides]
        if self.reward == "win":
            gains = [side == game.winning_side for side in range(len(gains))]
        rewards: list[float] = margins(np.array(gains, np.float64)).tolist()
        return rewards


def as_settings(
    rules: RulesLike, reward: Reward, hands: int | None, mode: str | None, most: int | None = None
) -> Settings:
    """Check a caller's ``rules``, ``reward``, ``abandon_after`` and ``render_mode``."""
    rules = as_rules(rules)
    return Settings(
        rules,
        as_choice(reward, "reward", get_args(Reward)),
        hand_limit(rules, hands, most),
        mode and as_choice(mode, "render_mode", RENDER_MODES),
    )


def actions(rules: RulesLike) -> tuple[Action, ...]:
    """What each action's number stands for under these rules.

    That is :data:`ACTIONS`, unless the rules need more. Zero, blind 1 to 18, misdeal, keep and
    discard then all follow, so an action has the same number under any rules.

    >>> len(actions("standard")), actions("two_handed")[-2:]
    (75, (KEEP, DISCARD))
    """
    return ACTIONS if action_count(int_rules(as_rules(rules))) == len(ACTIONS) else ALL_ACTIONS


def observation(view: View) -> dict[str, NDArray[Any]]:
    """A view as the environment gives it: ``observation``, and ``action_mask``.

    Call this in a bot to use a trained policy outside the environment.
    """
    expect(view, View, "view")
    row_length, mask_length = lengths(view.rules)
    row, mask = np.zeros(row_length, np.float32), np.zeros(mask_length, np.int8)
    # A memoryview sets single entries faster than its array does.
    floats: Any = row.data
    flags: Any = mask.data
    fill_observation(floats, int_rules_of(view), view_record(view))
    fill_action_mask(flags, state_of(view))
    return {"observation": row, "action_mask": mask}


class ActionSpace(spaces.Discrete):
    """Gymnasium's ``Discrete``, whose ``sample`` also takes a mask of booleans."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """A random action, from among those in the mask if there is one."""
        return super().sample(_as_int8(mask), probability)


class ActionSpaces(spaces.MultiDiscrete):
    """Gymnasium's ``MultiDiscrete``, whose ``sample`` also takes a row of a mask for each table."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        """A random action for each table, from among those in the mask if there is one."""
        return super().sample(None if mask is None else tuple(map(_as_int8, mask)), probability)


def _as_int8(mask: Any) -> Any:
    return mask.view(np.int8) if isinstance(mask, np.ndarray) and mask.dtype == np.bool_ else mask


@lru_cache(maxsize=256)
def lengths(rules: Rules) -> tuple[int, int]:
    """The lengths of an observation and of its mask."""
    return observation_length(int_rules(rules)), action_count(int_rules(rules))


def draw_game_number(generator: np.random.Generator) -> int:
    """The next episode, as the number of a game among those of ``EPISODES_KEY``."""
    return generator.bit_generator.random_raw() >> 1


def margins(gains: NDArray[Any]) -> NDArray[np.float64]:
    """Each side's gain less the mean of the others'. The sides are the last axis."""
    others = gains.sum(axis=-1, keepdims=True) - gains
    return np.asarray(gains - others / (gains.shape[-1] - 1))
