"""A PettingZoo environment for any variant, in which an agent observes its ``View`` and no more."""

from operator import attrgetter
from random import Random
from typing import Any, ClassVar

from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from ..errors import SpadesError
from ..game.dealing import new_game
from ..game.game import Game
from ..game.moves import apply
from ..game.scoring import advance
from ..game.views import view
from ..support.arguments import as_count, as_integer, as_seed
from ..values.presets import RulesLike
from .observations import RENDER_MODES, Reward, actions, as_settings, observation


class SpadesEnv(AECEnv):  # type: ignore[misc]
    """Spades as an agent-environment cycle. An episode is a game, and the agents are ``seat_0`` on.

    Args:
        rules: The variant, or a preset's name. ``Rules(max_hands=1)`` makes an episode one hand.
        reward: ``"margin"`` is the side's points less the mean of the others', after each hand.
            ``"win"`` is 1 for the winners at the end, and -1 shared among the other sides.
        abandon_after: The hands after which an episode is truncated. By default that is 200, but a
            game with ``max_hands`` is played to its end.
        render_mode: ``"ansi"`` returns the table as text, and ``"human"`` prints it.

    An illegal action raises :class:`~spadeslib.IllegalActionError` and changes nothing.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "spades_v0",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    game: Game
    """The whole state, including hidden cards."""

    def __init__(
        self,
        rules: RulesLike = "standard",
        *,
        reward: Reward = "margin",
        abandon_after: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        self._settings = as_settings(rules, reward, abandon_after, render_mode)
        self._rules, self.render_mode = self._settings.rules, self._settings.render_mode
        self._seeds: Random | None = None
        self.game = new_game(self._rules)
        self.possible_agents = [f"seat_{seat}" for seat in range(self._rules.seats)]
        self._actions = actions(self._rules)
        names = self.possible_agents
        self.action_spaces = {name: spaces.Discrete(len(self._actions)) for name in names}
        self.observation_spaces = {name: self._settings.observation_space() for name in names}

    def observation_space(self, agent: str) -> Any:
        """What the agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The numbers of :func:`actions`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the game of this seed. It also fixes the games of later resets that give none.

        ``options["start"]`` is where it begins, as ``start`` is for :func:`~spadeslib.simulate`.
        """
        if seed is not None:
            self._seeds = Random(str(as_integer(seed, "seed")))
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(64)
        self.game = self._first = self._settings.first_game(options, as_seed(seed))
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
        return self._settings.render(self.game)

    def close(self) -> None:
        """There is nothing to release."""

    def _end_hand(self) -> None:
        game, by_side = self.game, self._settings.hand_rewards(self.game)
        abandoned = self._settings.is_truncated(game, self._first)
        for seat, name in enumerate(self.agents):
            self.rewards[name] = by_side[self._rules.side_of(seat)]
            self.terminations[name], self.truncations[name] = game.is_over, abandoned
        self._accumulate_rewards()


def env(
    rules: RulesLike = "standard",
    *,
    reward: Reward = "margin",
    abandon_after: int | None = None,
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
