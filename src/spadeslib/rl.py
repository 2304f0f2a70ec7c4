"""A PettingZoo environment for any variant, in which an agent observes its ``View`` and no more."""

from functools import lru_cache
from operator import attrgetter
from random import Random
from typing import Any, ClassVar, Literal, get_args

from .actions import Action
from .arguments import as_choice, as_count, as_integer, expect
from .bots.action_numbers import ALL_ACTIONS
from .errors import SpadesError
from .extras import requires_extra
from .game.dealing import new_game
from .game.game import Game
from .game.internal import options_in, own_cards_of, state_of
from .game.moves import apply
from .game.public import plays_of
from .game.scoring import advance
from .game.views import View, view
from .rules.deck import SINGLES
from .strategy.observation import (
    BASIC_ACTIONS,
    FEATURE_LIMIT,
    action_count,
    fill_action_mask,
    fill_observation,
    observation_length,
)
from .variants.options import Rules, options_of
from .variants.presets import RulesLike, as_rules

with requires_extra("rl", "spadeslib.rl"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils import OrderEnforcingWrapper

__all__ = ["ACTIONS", "SpadesEnv", "actions", "env", "observation"]

Reward = Literal["margin", "win"]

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
    row_length, mask_length = _lengths(view.rules)
    row, mask = np.zeros(row_length, np.float32), np.zeros(mask_length, np.int8)
    # A memoryview sets single entries faster than its array does.
    floats: Any = row.data
    flags: Any = mask.data
    fill_observation(floats, options, state, view.seat or 0, *own_cards_of(view), played, on_table)
    fill_action_mask(flags, state)
    return {"observation": row, "action_mask": mask}


class SpadesEnv(AECEnv):  # type: ignore[misc]
    """Spades as an agent-environment cycle. An episode is a game, and the agents are ``seat_0`` on.

    Args:
        rules: The variant, or a preset's name. ``Rules(max_hands=1)`` makes an episode one hand.
        reward: ``"margin"`` is the side's points less the mean of the others', after each hand.
            ``"win"`` is 1 for the winners at the end, and -1 shared among the other sides.
        abandon_after: The hands after which an episode is truncated.
        render_mode: ``"ansi"`` returns the table as text, and ``"human"`` prints it.

    An illegal action raises :class:`~spadeslib.IllegalActionError` and changes nothing.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "spades_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    game: Game
    """The whole state, including hidden cards."""

    def __init__(
        self,
        rules: RulesLike = "standard",
        *,
        reward: Reward = "margin",
        abandon_after: int = 200,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._rules: Rules = as_rules(rules)
        self._reward = as_choice(reward, "reward", get_args(Reward))
        self._abandon_after = as_count(abandon_after, "abandon_after", 1)
        modes = self.metadata["render_modes"]
        self.render_mode = render_mode and as_choice(render_mode, "render_mode", modes)
        self._seeds: Random | None = None
        self.game = new_game(self._rules)
        self.possible_agents = [f"seat_{seat}" for seat in range(self._rules.seats)]
        self._actions = actions(self._rules)
        row_length, mask_length = _lengths(self._rules)
        self.action_spaces = {name: spaces.Discrete(mask_length) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (row_length,), np.float32),
                action_mask=spaces.Box(0, 1, (mask_length,), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        """What the agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The numbers of :func:`actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        """Start the game of this seed. It also fixes the games of later resets that give none."""
        if seed is not None:
            self._seeds = Random(str(as_integer(seed, "seed")))
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(64)
        self.game = advance(new_game(self._rules, seed=seed))
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self.agent_selection: str = self.agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The :func:`observation` of the agent's view."""
        return observation(view(self.game, self.possible_agents.index(agent)))

    def step(self, action: int | None) -> None:
        """Take an action, by its number, for the agent on turn."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise SpadesError(f"{agent} is to act, and None is only for an agent that is done")
        number = as_count(action, "action", 0, len(self._actions) - 1)
        moved = apply(self.game, self._actions[number])
        self.game = advance(moved) if moved.turn is None else moved
        self._cumulative_rewards[agent] = 0.0
        if moved.phase == "scoring":
            self._end_hand()
        elif any(self.rewards.values()):
            self.rewards.update(dict.fromkeys(self.agents, 0.0))
        self.agent_selection = self.agents[self.game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The table, with every hand."""
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _end_hand(self) -> None:
        game, by_side = self.game, self._side_rewards()
        abandoned = not game.is_over and len(game.sheet.rows) >= self._abandon_after
        for seat, name in enumerate(self.agents):
            self.rewards[name] = by_side[self._rules.side_of(seat)]
            self.terminations[name], self.truncations[name] = game.is_over, abandoned
        self._accumulate_rewards()

    def _side_rewards(self) -> list[float]:
        sheet = self.game.sheet
        gains = [side.total for side in sheet.rows[-1].sides]
        if self._reward == "win":
            gains = [int(side == sheet.winning_side) for side in range(len(gains))]
        return [gain - (sum(gains) - gain) / (len(gains) - 1) for gain in gains]


def env(
    rules: RulesLike = "standard",
    *,
    reward: Reward = "margin",
    abandon_after: int = 200,
    render_mode: str | None = None,
) -> Any:
    """A :class:`SpadesEnv` in PettingZoo's wrapper that checks the order of calls."""
    raw = SpadesEnv(rules, reward=reward, abandon_after=abandon_after, render_mode=render_mode)
    return _OrderEnforcing(raw)


class _OrderEnforcing(OrderEnforcingWrapper):  # type: ignore[misc]
    """Forwards what every turn reads directly, since the wrapper's ``__getattr__`` is slow.

    Before a reset the properties raise ``AttributeError``, and the wrapper then gives its own.
    """

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


@lru_cache(maxsize=256)
def _lengths(rules: Rules) -> tuple[int, int]:
    """The lengths of an observation and of its mask."""
    return observation_length(options_of(rules)), action_count(options_of(rules))
