"""Compiled tables that play on until the learner is to act."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.built_in import Bot
from ..bots.view_arrays import UnknownActionError, as_action_numbers, move_numbers
from ..engine.bulk import NEW_GAME
from ..engine.compiled import CompiledTables, Integers
from ..engine.counts import POINTS, entrant_column
from ..errors import IllegalActionError, SpadesError
from ..game.game import Game
from ..rules.seats import NOBODY
from ..simulation.callbacks import Callbacks
from ..simulation.experiments import seating_plan
from ..values.rules import Rules, int_rules
from .observations import EPISODES_KEY, LEARNER


class LearnerTables:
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

    def answer(self, actions: Any, accepted: NDArray[np.bool_]) -> None:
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
        """The ``Standings`` records of these rows."""
        return self._state["standings"][rows]

    def games(self) -> list[Game]:
        """The game in each row. Its log has only the hand in progress."""
        return [self._callbacks.game(row) for row in range(len(self.seats))]

    def observe(self, rows: NDArray[np.float32], masks: NDArray[np.int8]) -> None:
        """Overwrite the arrays with what ``seats`` observe."""
        self._games.observe(self.seats, rows, masks)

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
