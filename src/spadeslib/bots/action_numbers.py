"""Actions as the numbers that array bots and learning agents use."""

from ..actions import Action, ActionLike, as_attempt
from ..arguments import quoted
from ..bids import resolve_zero
from ..cards import CARDS
from ..errors import SpadesError
from ..game.conversions import CALLS

ALL_ACTIONS: tuple[Action, ...] = (*sorted(set(CARDS)), *(CALLS[n] for n in sorted(CALLS)))
_NUMBERS = {action: number for number, action in enumerate(ALL_ACTIONS)}


def action_number(action: ActionLike) -> int:
    """The action's number, which is its place in ``rl.actions(rules)`` under any rules.

    The cards come first, from the two of clubs. A bid of ``n`` is ``n`` more than nil.

    >>> from spadeslib.bots import action_number
    >>> action_number("2C"), action_number("AS"), action_number("nil"), action_number(3)
    (0, 51, 54, 57)
    """
    attempt = resolve_zero(as_attempt(action), ())
    if isinstance(attempt, int):
        raise SpadesError(f"no game has a bid of {quoted(attempt)}")
    return _NUMBERS[attempt]
