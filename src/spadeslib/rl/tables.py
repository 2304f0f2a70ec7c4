"""Compiled tables that play on until the learner is to act."""

from collections.abc import Sequence
from typing import Any, NoReturn

import attrs
import numpy as np
from numpy.typing import NDArray

from ..bots.array_bots import UnknownActionError, array_bot, as_action_numbers, move_numbers
from ..bots.built_in import Bot
from ..bots.play_out import AdjustError, BotError
from ..engine.bulk import NEW_GAME
from ..engine.compiled import CompiledTables, Integers
from ..engine.counts import POINTS, entrant_column
from ..errors import IllegalActionError, SpadesError
from ..game.moves import apply
from ..rules.seats import NOBODY
from ..simulation.callbacks import Mirror, answer_tables
from ..simulation.experiments import Experiment, seating_plan
from ..values.actions import ALL_ACTIONS
from ..values.rules import Rules, options_of
from .observations import EPISODES_KEY, LEARNER

# Stands for a seat at which the bulk loop stops for every move. Its policy is never called.
_ALWAYS_ASKED = array_bot(len)


@attrs.frozen
class _Episodes(Experiment):
    def locate(self, error: BotError | AdjustError, number: int) -> SpadesError:  # noqa: ARG002
        """The error as it is, since the game's number would mean nothing to the user."""
        return error


class LearnerTables:
    """A table for each row of a vector environment. With no ``others``, every seat learns."""

    seats: Integers
    """The learner's seat that is on turn at each table or, if the game is over, that acted last."""

    def __init__(
        self, rules: Rules, size: int, others: Sequence[Bot] | None, most_hands: int
    ) -> None:
        bots = (_ALWAYS_ASKED, *(others or [_ALWAYS_ASKED] * (rules.seats - 1)))
        self._episodes = _Episodes(rules, bots, (), size, 0, 1, most_hands)
        in_python = self._episodes.python_only_bots
        seated = [_ALWAYS_ASKED if any(bot is b for b in in_python) else bot for bot in bots]
        options, plan = options_of(rules), seating_plan(seated, 1, most_hands, asks_rulings=False)
        self._games = CompiledTables(options, plan, EPISODES_KEY, range(size), keeps_hands=True)
        self._state = self._games.tables["state"]
        self._mirrors: dict[int, Mirror] = {}
        self._is_self_play = others is None
        self._moves = move_numbers(rules)
        self._points = [entrant_column(options, side, POINTS) for side in range(rules.sides)]
        self._hands = np.zeros(size, np.int64)
        self.seats = np.full(size, LEARNER)

    def restart(self, rows: Integers, numbers: Sequence[int]) -> None:
        """Begin the games of these numbers in these rows."""
        tables = self._games.tables
        tables["number"][rows], tables["status"][rows] = numbers, NEW_GAME
        self._games.rows[rows] = self._hands[rows] = 0
        for row in self._mirrors.keys() & rows.tolist():
            del self._mirrors[row]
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
            self._refuse(row, numbers[row])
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
            answer_tables(self._episodes, self._games, rows, self._mirror)
            self._games.play(rows)

    def _mirror(self, row: int) -> Mirror:
        if row not in self._mirrors:
            self._mirrors[row] = Mirror(self._episodes, self._games, row)
        return self._mirrors[row]

    def _refuse(self, row: int, number: int) -> NoReturn:
        try:
            apply(self._mirror(row).game(), ALL_ACTIONS[number])
        except IllegalActionError as error:
            raise IllegalActionError(error.reason, f"in row {row}, {error}") from None
        raise AssertionError("the engines disagree on what is legal")
