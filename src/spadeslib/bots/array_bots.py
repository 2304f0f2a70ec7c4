"""``array_bot``: a user's policy that decides for many tables in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

from ..engine.bulk import pack_move
from ..engine.observations import DECK_SIZE, ViewRecord, complete_view, observe_views
from ..errors import SpadesError
from ..game.public_state import PHASES, Phase, options_in, plays_of
from ..game.views import View, own_cards_of, state_on_turn
from ..rules.state import PLAYING, takes_calls
from ..support.arguments import as_choice, as_tuple, wrong_type
from ..values.actions import ALL_ACTIONS, LOOK, Action, number_of
from ..values.rules import Rules, options_of
from .built_in import Bot, HeuristicBot, bot_name

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .view_arrays import Integers, ViewArrays

_TURN_PHASES = ("drawing", "bidding", "exchanging", "playing")


def array_bot(
    policy: Callable[[ViewArrays], ArrayLike], *, phases: Iterable[Phase] | None = None
) -> Bot:
    """A bot that decides for many tables at once, which keeps a simulation compiled.

    ``policy(views)`` is given a :class:`ViewArrays`, and returns an action number for each row. If
    ``phases`` are listed it is asked only in those, and ``HeuristicBot`` moves in the others; with
    ``"bidding"`` among them the bot looks at its cards first. It is an ordinary bot too.

    >>> import numpy as np
    >>> from spadeslib.bots import array_bot
    >>> def first_legal_action(views):
    ...     return np.asarray(views.legal.argmax(axis=1))
    >>> bot = array_bot(first_legal_action, phases=["playing"])
    >>> simulate("short", [bot, "heuristic"], games=2, seed=1).games
    2
    """
    from . import view_arrays  # noqa: F401 - says at once if numpy is missing

    if not callable(policy):
        raise wrong_type("policy", "a callable that is given a ViewArrays", policy)
    if phases is None:
        return ArrayBot(policy, _mask(_TURN_PHASES), looks_first=False)
    listed = phases if isinstance(phases, set | frozenset) else as_tuple(phases, "phases")
    return ArrayBot(policy, _mask(as_choice(p, "a phase", _TURN_PHASES) for p in listed), True)


class UnknownActionError(SpadesError):
    """A number stands for no action."""

    def __init__(self, row: int, number: int) -> None:
        super().__init__(row, number)
        self.row = row

    def __str__(self) -> str:
        return f"action numbers go from 0 to {len(ALL_ACTIONS) - 1}, so {self.args[1]} is none"


@attrs.frozen(repr=False)
class ArrayBot:
    """What :func:`array_bot` returns."""

    policy: Callable[[ViewArrays], ArrayLike]
    phases: int
    """As a mask."""
    looks_first: bool

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn, by asking the policy about this one table."""
        from ..engine.records import as_records
        from .view_arrays import view_arrays

        state = state_on_turn(view)
        if not self.phases >> state.phase & 1:
            return HeuristicBot()(view, rng)
        if self.looks_first and view.hand is None:
            return LOOK
        record = _record_of(view, rng)
        observe = partial(observe_views, options_in(view), [record])
        views = view_arrays(view.rules, as_records(ViewRecord, [record]), observe)
        return ALL_ACTIONS[int(as_action_numbers(self.policy(views), 1)[0])]

    def __repr__(self) -> str:
        return f"array_bot({bot_name(self.policy)})"


def as_action_numbers(given: ArrayLike, rows: int) -> Integers:
    """An action number for each row, as a caller gave them."""
    import numpy as np

    actions = np.asarray(given)
    if actions.shape != (rows,):
        raise SpadesError(f"one action for each row has the shape ({rows},), not {actions.shape}")
    if actions.dtype.kind not in "iu":
        raise TypeError(f"action numbers must be integers, not {actions.dtype.name}")
    if len(unknown := np.flatnonzero((actions < 0) | (actions >= len(ALL_ACTIONS)))):
        raise UnknownActionError(int(unknown[0]), int(actions[unknown[0]]))
    return actions.astype(np.int64)


def moves_of(rules: Rules, states: Any, actions: Integers) -> tuple[Integers, Integers]:
    """The move that each action stands for in its state, and the rows where it is illegal."""
    import numpy as np

    moves = move_numbers(rules)[actions]
    is_call = takes_calls(states["phase"])
    is_legal = (is_call == (actions >= DECK_SIZE)) & (states["legal"] >> moves & 1 == 1)
    return moves, np.flatnonzero(~is_legal)


@lru_cache(maxsize=16)
def move_numbers(rules: Rules) -> Integers:
    """The move that each action number stands for."""
    import numpy as np

    return np.array([number_of(options_of(rules), action) for action in ALL_ACTIONS])


def _mask(phases: Iterable[str]) -> int:
    return sum({1 << PHASES.index(phase) for phase in phases})


def _record_of(view: View, rng: Random) -> ViewRecord:
    options, plays = options_in(view), plays_of(view)
    record = ViewRecord(state_on_turn(view), *own_cards_of(view), len(plays), random=rng.random())
    record.plays[: len(plays)] = [pack_move(*play) for play in plays]
    if trick := view.last_trick:
        for place, card in enumerate(trick.cards):
            seat = (trick.leader + place) % options.seats
            record.last_trick[place] = pack_move(
                PLAYING, seat, number_of(options, card), trick.winner
            )
    complete_view(options, record)
    return record
