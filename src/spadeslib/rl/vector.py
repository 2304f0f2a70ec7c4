"""A Gymnasium vector environment, over compiled tables that play until the learner is to act."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..bots.built_in import Bot, Bots
from ..bots.view_arrays import Flags, UnknownActionError, as_action_numbers, move_numbers
from ..engine.bulk import NEW_GAME
from ..engine.compiled import CompiledTables, Integers
from ..engine.counts import POINTS, entrant_column
from ..engine.loading import entry_point
from ..engine.observations import observe_tables
from ..errors import IllegalActionError, SpadesError
from ..game.game import Game
from ..game.views import view
from ..rules.seats import NOBODY
from ..simulation.callbacks import Callbacks
from ..simulation.experiments import MOST_HANDS, seating_plan
from ..support.arguments import as_boolean, as_choice, as_count, as_tuple, quoted, suggestion
from ..support.extras import requires_extra
from ..values.presets import RulesLike
from ..values.rules import Rules, int_rules
from .observations import (
    EPISODES_KEY,
    LEARNER,
    ActionSpace,
    ActionSpaces,
    Observation,
    Reward,
    Settings,
    as_settings,
    draw_game_number,
    lengths,
    margins,
)

Infos = dict[str, Any]


def vector_env(
    rules: RulesLike = "standard",
    num_envs: int = 1,
    *,
    others: Bots | None = "heuristic",
    reward: Reward = "margin",
    abandon_after: int | None = None,
    autoreset_mode: AutoresetMode | str = "NextStep",
    copy: bool = True,
    render_mode: str | None = None,
) -> "SpadesVectorEnv":
    """Many of :func:`single_env` as one compiled Gymnasium ``VectorEnv``. It needs numba.

    Args:
        rules: The variant, or a preset's name.
        num_envs: How many games are played at once, each in its own row.
        others: As for :func:`single_env`. ``None`` is self-play: each row is the seat on turn.
        reward: As for :class:`SpadesEnv`. It is that of the seat that acted.
        abandon_after: As for :class:`SpadesEnv`.
        autoreset_mode: One of Gymnasium's ``AutoresetMode``, or its value.
        copy: If false, each call overwrites the observations that the last one returned.
        render_mode: As for :func:`single_env`. ``render()`` gives a tuple, with each row's view.

    ``action_masks()`` gives a boolean for each row and action. An illegal action raises
    :class:`~spadeslib.IllegalActionError`, and nothing is played in any row. In self-play,
    ``info["seat"]`` is the seat that each row shows, and ``info["rewards"]`` has every seat's.
    """
    settings = as_settings(rules, reward, abandon_after, render_mode, MOST_HANDS)
    mode: Any = getattr(autoreset_mode, "value", autoreset_mode)
    return SpadesVectorEnv(settings, num_envs, others, mode, copy)


class SpadesVectorEnv(VectorEnv[Observation, Any, Any]):
    """What :func:`vector_env` returns."""

    def __init__(
        self, settings: Settings, num_envs: int, others: Bots | None, mode: str, copy: bool
    ) -> None:
        with requires_extra("fast", "vector_env"):
            entry_point(observe_tables)

        self._settings = settings
        self._rules = rules = settings.rules
        self.num_envs = size = as_count(num_envs, "num_envs", 1)
        self.copy = as_boolean(copy, "copy")
        modes = [each.value for each in AutoresetMode]
        self.autoreset_mode = AutoresetMode(as_choice(mode, "autoreset_mode", modes))
        self.metadata = settings.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = settings.render_mode
        self.single_action_space = ActionSpace(lengths(rules)[1])
        self.single_observation_space = self._settings.observation_space()
        self.action_space = ActionSpaces([lengths(rules)[1]] * size)
        self.observation_space = batch_space(self.single_observation_space, size)

        self._is_self_play = others is None
        bots = None if others is None else settings.seat_others(others)
        # A hand more, so that a truncated episode ends on a decision, which a learner can value.
        self._tables = _LearnerTables(rules, size, bots, settings.abandon_after + 1)
        self._sides = [rules.side_of(seat) for seat in range(rules.seats)]
        self._generators: dict[int, np.random.Generator] = {}
        self._ended = np.zeros(size, np.bool_)
        self._legal = np.zeros((size, lengths(rules)[1]), np.bool_)
        self._buffers = self._new_buffers()
        self._needs_reset = True

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Infos]:
        """Start new games, in the rows of ``options["reset_mask"]`` if there is one.

        One seed gives the rows ``seed``, ``seed + 1`` and so on; a list has one for each row.
        """
        seeds, rows = self._row_seeds(seed), self._rows_to_reset(options or {})
        super().reset(seed=seeds[0])
        for row in rows.tolist():
            if seeds[row] is not None or row not in self._generators:
                self._generators[row] = np.random.default_rng(seeds[row])
        self._needs_reset = True  # It stays so if a bot fails.
        self._restart(rows)
        self._needs_reset = False
        return self._observe(), self._infos()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Infos]:
        """Take an action in each row, and play on until the learner is to act again."""
        self._require_games("step")
        tables, ended = self._tables, np.flatnonzero(self._ended)
        if len(ended) and self.autoreset_mode is AutoresetMode.DISABLED:
            raise ResetNeeded(f"the episode in row {ended[0]} has ended, and autoreset is disabled")
        tables.answer(actions, self._legal)
        self._needs_reset = True
        actors = tables.seats.copy()
        scored, gains = tables.play(np.flatnonzero(~self._ended))
        self._restart(ended)

        terminated, truncated = np.zeros((2, self.num_envs), np.bool_)
        by_seat = np.zeros((self.num_envs, self._rules.seats))
        rewards = np.zeros(self.num_envs)
        if len(scored):
            standings = tables.standings(scored)
            terminated[scored] = is_over = standings["is_over"]
            truncated[scored] = ~is_over & (standings["hands"] >= self._settings.abandon_after)
            if self._settings.reward == "win":
                gains = 1 * (standings["winner"][:, None] == np.arange(self._rules.sides))
            by_seat[scored] = margins(gains)[:, self._sides]
            rewards[scored] = by_seat[scored, actors[scored]]
        self._ended = terminated | truncated

        final = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_infos(by_seat)
            self._restart(np.flatnonzero(self._ended))
        self._needs_reset = False
        return self._observe(), rewards, terminated, truncated, self._infos(by_seat) | final

    def action_masks(self) -> Flags:
        """Whether each action is accepted in each row. Where an episode has ended, all are."""
        self._require_games("action_masks")
        return self._legal.copy()

    def render(self) -> tuple[Any, ...]:
        """The table in each row, as the seat that it shows sees it."""
        self._require_games("render")
        views = map(view, self._tables.games(), self._tables.seats.tolist())
        return tuple(map(self._settings.render, views))

    def call(self, name: str) -> tuple[Any, ...]:
        """An attribute of :func:`single_env`, or the result of its method, for each row."""
        by_row: dict[str, Callable[[], Iterable[Any]]] = {
            "action_masks": self.action_masks,
            "game": self._tables.games,
            "render": self.render,
        }
        shared = {
            "action_space": self.single_action_space,
            "observation_space": self.single_observation_space,
            "metadata": self.metadata,
            "render_mode": self.render_mode,
            "spec": self.spec,
        }
        if name in shared:
            return (shared[name],) * self.num_envs
        if name not in by_row:
            hint = suggestion(name, by_row | shared)
            raise AttributeError(f"a row has no {quoted(name)}; {hint}")
        self._require_games("call")
        return tuple(by_row[name]())

    get_attr = call

    def _require_games(self, method: str) -> None:
        if self._needs_reset:
            raise ResetNeeded(f"no games are in progress: call reset() before {method}()")

    def _row_seeds(self, seed: Any) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if np.ndim(seed) == 0:
            first = as_count(seed, "seed", 0)
            return range(first, first + self.num_envs)
        seeds = [n if n is None else as_count(n, "seed", 0) for n in as_tuple(seed, "seed")]
        if len(seeds) != self.num_envs:
            raise SpadesError(f"a list of seeds needs {self.num_envs}, one a row, not {len(seeds)}")
        return seeds

    def _rows_to_reset(self, options: dict[str, Any]) -> Integers:
        if "start" in options:
            raise SpadesError("vector_env takes no start; use env or single_env")
        if "reset_mask" not in options:
            return np.arange(self.num_envs)
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise SpadesError(f"reset_mask must be {self.num_envs} booleans, one a row")
        if self._needs_reset and not mask.all():
            raise ResetNeeded("no games are in progress: reset every row before only some")
        return np.flatnonzero(mask)

    def _restart(self, rows: Integers) -> None:
        if len(rows):
            numbers = [draw_game_number(self._generators[row]) for row in rows.tolist()]
            self._tables.restart(rows, numbers)
            self._ended[rows] = False

    def _new_buffers(self) -> Observation:
        row_length, mask_length = lengths(self._rules)
        return {
            "observation": np.empty((self.num_envs, row_length), np.float32),
            "action_mask": np.empty((self.num_envs, mask_length), np.int8),
        }

    def _observe(self) -> Observation:
        seen = self._tables.observe(self._new_buffers() if self.copy else dict(self._buffers))
        self._legal[:] = seen["action_mask"].view(np.bool_)
        self._legal[self._ended] = True
        if self.render_mode == "human":
            self.render()
        return seen

    def _infos(self, by_seat: NDArray[np.float64] | None = None) -> Infos:
        """Gymnasium pairs each key with a mask of the rows that have it."""
        if not self._is_self_play:
            return {}
        infos: Infos = {"seat": self._tables.seats.copy()}
        if by_seat is not None:
            infos["rewards"] = by_seat
        return infos | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in infos}

    def _final_infos(self, by_seat: NDArray[np.float64]) -> Infos:
        """How the episodes ended, for the rows that are about to start again in the same step."""
        seen, final = self._tables.observe(self._new_buffers()), np.full(self.num_envs, None)
        for row in np.flatnonzero(self._ended):
            final[row] = {name: array[row].copy() for name, array in seen.items()}
        infos = self._infos(by_seat.copy())
        infos |= {key: self._ended.copy() for key in infos if key.startswith("_")}
        return {
            "final_obs": final,
            "_final_obs": self._ended.copy(),
            "final_info": infos,
            "_final_info": self._ended.copy(),
        }


class _LearnerTables:
    """A table for each row of a vector environment. With no ``others``, every seat learns."""

    seats: Integers
    """The learner's seat that is on turn at each table or, if the game is over, that acted last."""

    def __init__(
        self, rules: Rules, size: int, others: Sequence[Bot] | None, most_hands: int
    ) -> None:
        bots: Sequence[Bot | None] = [None] * rules.seats if others is None else [None, *others]
        options, plan = int_rules(rules), seating_plan(bots, 1, most_hands, asks_rulings=False)
        self._games = CompiledTables(options, plan, EPISODES_KEY, range(size), keeps_hands=True)
        self._callbacks = Callbacks(rules, self._games, bots)
        self._is_self_play = others is None
        self._moves = move_numbers(rules)
        self._points = [entrant_column(options, side, POINTS) for side in range(rules.sides)]
        self._hands = np.zeros(size, np.int64)
        self.seats = np.full(size, LEARNER)

    @property
    def _state(self) -> Any:
        # It is not kept, as a copy of it would not follow the tables.
        return self._games.tables["state"]

    def restart(self, rows: Integers, numbers: Sequence[int]) -> None:
        """Begin the games of these numbers in these rows."""
        tables = self._games.tables
        tables["number"][rows], tables["status"][rows] = numbers, NEW_GAME
        self._games.rows[rows] = self._hands[rows] = 0
        self._callbacks.forget(rows.tolist())
        self._play_on(rows)

    def answer(self, actions: Any, accepted: Flags) -> None:
        """Give each table its action, unless any is not among those accepted in its row."""
        size, count = accepted.shape
        try:
            numbers = as_action_numbers(actions, size)
            if numbers[row := int(numbers.argmax())] >= count:
                raise UnknownActionError(row, int(numbers[row]))
        except UnknownActionError as error:
            raise SpadesError(
                f"in row {error.row}, the action must be from 0 to {count - 1}, not {error.args[1]}"
            ) from None
        is_accepted = accepted.take(np.arange(0, size * count, count) + numbers)
        if not is_accepted.all():
            row = int(is_accepted.argmin())
            refusal = self._callbacks.refusal(row, numbers[row])
            raise IllegalActionError(refusal.reason, f"in row {row}, {refusal}")
        self._games.tables["answer"] = self._moves[numbers]

    def play(self, rows: Integers) -> tuple[Integers, Integers]:
        """Play on in these rows. Return those that scored a hand, and its points by side."""
        self._play_on(rows)
        hands = self._state["standings"]["hands"]
        scored = np.flatnonzero(hands != self._hands)
        counts = self._games.rows[scored]
        self._hands[scored] += 1
        self._games.rows[scored] = 0  # So that they next hold one hand's points too.
        return scored, counts[:, self._points]

    def standings(self, rows: Integers) -> Any:
        """The ``Scoreboard`` records of these rows."""
        return self._state["standings"][rows]

    def games(self) -> list[Game]:
        """The game in each row. Its log has only the hand in progress."""
        return [self._callbacks.game(row) for row in range(len(self.seats))]

    def observe(self, buffers: Observation) -> Observation:
        """The buffers, overwritten with what ``seats`` observe."""
        self._games.observe(self.seats, buffers["observation"], buffers["action_mask"])
        return buffers

    def _play_on(self, rows: Integers) -> None:
        turns = self._state["turn"]
        self._games.play(rows)
        if self._is_self_play:
            on_turn = turns[rows]
            self.seats[rows] = np.where(on_turn == NOBODY, self.seats[rows], on_turn)
            return
        while len(rows := rows[turns[rows] > LEARNER]):
            self._callbacks.answer_all(rows)
            self._games.play(rows)
