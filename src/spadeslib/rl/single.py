"""A Gymnasium environment for one seat among bots."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from ..bots.built_in import Bots
from ..bots.play_out import let_bots_move, seat_streams
from ..errors import SpadesError
from ..game.game import Game
from ..game.moves import apply
from ..game.scoring import advance
from ..game.views import view
from ..rules.seeds import game_seed
from ..support.arguments import as_count
from ..values.presets import RulesLike
from .observations import (
    EPISODES_KEY,
    LEARNER,
    ActionSpace,
    Observation,
    Reward,
    Settings,
    actions,
    as_settings,
    draw_game_number,
    observation,
)

# A uniformly random agent all but never gets this far, and a stubborn one must not loop for ever.
MOST_ILLEGAL_IN_A_ROW = 2000


def single_env(
    rules: RulesLike = "standard",
    *,
    others: Bots = "heuristic",
    reward: Reward = "margin",
    abandon_after: int | None = None,
    render_mode: str | None = None,
) -> "SingleEnv":
    """A Gymnasium ``Env`` in which the learner has seat 0, and an episode is a game.

    Args:
        rules: The variant, or a preset's name.
        others: One bot for all the other seats, or one for each, clockwise from the learner.
        reward: As for :class:`SpadesEnv`.
        abandon_after: As for :class:`SpadesEnv`.
        render_mode: ``"ansi"`` returns the learner's view as text, and ``"human"`` prints it.

    ``action_masks()`` gives a boolean for each action, and ``game`` is the whole state. Gymnasium
    expects any action to be accepted, so an illegal one plays nothing, and sets
    ``info["illegal_action"]``. After 2,000 in a row the episode is truncated.
    """
    return SingleEnv(as_settings(rules, reward, abandon_after, render_mode), others)


class SingleEnv(Env[Observation, Any]):
    """What :func:`single_env` returns."""

    game: Game
    """The whole state, including hidden cards."""

    def __init__(self, settings: Settings, others: Bots) -> None:
        self._settings, self._rules = settings, settings.rules
        self._bots = None, *settings.seat_others(others)
        self._actions = actions(self._rules)
        self.metadata, self.render_mode = settings.metadata, settings.render_mode
        self.action_space = ActionSpace(len(self._actions))
        self.observation_space = self._settings.observation_space()
        self._legal: NDArray[np.bool_] | None = None
        self._needs_reset = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game, and let the bots move until the learner is to act.

        ``options["start"]`` is where it begins, as ``start`` is for :func:`~spadeslib.simulate`.
        """
        super().reset(seed=None if seed is None else as_count(seed, "seed", 0))
        self._needs_reset = True  # It stays so if a bot fails.
        deals = game_seed(EPISODES_KEY, draw_game_number(self.np_random))
        self._streams = seat_streams(deals, self._rules.seats)
        self.game = self._first = self._play_others(self._settings.first_game(options, deals))
        if self.game.is_over:
            raise SpadesError("from this start, the game ended before the learner had a turn")
        self._illegal_in_a_row, self._needs_reset = 0, False
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action, by its number, and let the bots move until the learner is to act."""
        if self._needs_reset:
            raise ResetNeeded("no game is in progress: call reset() before step()")
        given = action[()] if isinstance(action, np.ndarray) else action
        number = as_count(given, "action", 0, len(self._actions) - 1)
        if not self.action_masks()[number]:
            self._illegal_in_a_row += 1
            self._needs_reset = self._illegal_in_a_row == MOST_ILLEGAL_IN_A_ROW
            return self._observe(), 0.0, False, self._needs_reset, {"illegal_action": True}
        hands = len(self.game.sheet.rows)
        self._illegal_in_a_row, self._needs_reset = 0, True
        game = self.game = self._play_others(apply(self.game, self._actions[number]))
        reward = 0.0
        if len(game.sheet.rows) > hands:
            reward = self._settings.hand_rewards(game)[self._rules.side_of(LEARNER)]
        truncated = self._settings.is_truncated(game, self._first)
        self._needs_reset = game.is_over or truncated
        return self._observe(), reward, game.is_over, truncated, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action, by number, is legal. Once the game is over, all are flagged."""
        if self._legal is None:
            raise ResetNeeded("no game is in progress: call reset() before action_masks()")
        return self._legal | self.game.is_over

    def render(self) -> Any:
        """The table as the learner sees it."""
        if self._legal is None:
            raise ResetNeeded("no game is in progress: call reset() before render()")
        return self._settings.render(view(self.game, LEARNER))

    def _observe(self) -> Observation:
        seen = observation(view(self.game, LEARNER))
        self._legal = seen["action_mask"].astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return seen

    def _play_others(self, game: Game) -> Game:
        while (game := advance(game)).turn not in (LEARNER, None):
            game = let_bots_move(game, self._bots, self._streams)
        return game
