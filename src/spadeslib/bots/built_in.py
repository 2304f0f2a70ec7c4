"""The built-in bots, their names, and assigning bots to seats."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

import attrs

from ..errors import SpadesError
from ..game.log import action_of
from ..game.public_state import int_rules_of
from ..game.views import View, state_on_turn
from ..strategy import players
from ..strategy.players import HEURISTIC, heuristic_move, random_move
from ..support.arguments import as_tuple, quoted, suggestion, wrong_type
from ..values.actions import Action, ActionLike
from ..values.rules import Rules
from .search import SearchBot

Bot: TypeAlias = Callable[[View, Random], ActionLike]
"""A player: it is given the view of the seat on turn, and returns an action or its text."""
Bots: TypeAlias = Bot | str | Sequence[Bot | str]
"""One bot for all, one a side or one a seat. A built-in bot may be given by its name."""


@attrs.frozen
class RandomBot:
    """Takes each legal action with the same chance. Also named ``"random"``."""

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return action_of(state.phase, random_move(state.legal, rng.getrandbits(32)))


@attrs.frozen
class HeuristicBot:
    """Bids, passes and plays by a club player's rules of thumb. Also named ``"heuristic"``."""

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn. The same view always gets the same answer."""
        state = state_on_turn(view)
        return action_of(state.phase, heuristic_move(int_rules_of(view), state, HEURISTIC))


@attrs.frozen(repr=False)
class FixedBidder:
    """Has one of the fixed ways of bidding, and plays as ``HeuristicBot`` does."""

    name: str
    kind: int

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return action_of(state.phase, heuristic_move(int_rules_of(view), state, self.kind))

    def __repr__(self) -> str:
        return self.name


NAMED_BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    "heuristic": HeuristicBot(),
    "search": SearchBot(),
}


def seat_bots(rules: Rules, bots: Bots) -> tuple[Bot, ...]:
    """A bot for each seat, from one for all, one a side or one a seat."""
    if isinstance(bots, str) or callable(bots):
        return (as_bot(bots),) * rules.seats
    given = tuple(map(as_bot, as_tuple(bots, "bots")))
    if len(given) not in (rules.sides, rules.seats):
        wanted = f"{rules.seats} (one a seat)"
        if rules.sides != rules.seats:
            wanted = f"{rules.sides} (one a side) or {wanted}"
        raise SpadesError(f"bots must be one bot for all, or a list of {wanted}, not {len(given)}")
    return given * (rules.seats // len(given))


def bot_name(bot: Callable[..., object]) -> str:
    """What reports call the bot."""
    for name, named in NAMED_BOTS.items():
        if bot == named:
            return name
    if type(bot).__module__.startswith("spadeslib."):
        return repr(bot)
    return getattr(bot, "__name__", type(bot).__name__)


def player_kind(bot: Bot | None) -> int | None:
    """The bot's number in ``strategy/players.py``, if it is one of those."""
    if type(bot) is FixedBidder:
        return bot.kind
    # By exact type: a subclass may play otherwise.
    kinds: dict[type, int] = {RandomBot: players.RANDOM, HeuristicBot: players.HEURISTIC}
    return kinds.get(type(bot))


def as_bot(bot: Bot | str) -> Bot:
    """The bot, given as itself or by name."""
    if isinstance(bot, str):
        if bot not in NAMED_BOTS:
            raise SpadesError(f"there is no bot {quoted(bot)}; {suggestion(bot, NAMED_BOTS)}")
        return NAMED_BOTS[bot]
    if isinstance(bot, type):
        raise TypeError(f"a bot must be an instance: write {bot.__name__}(), not {bot.__name__}")
    if not callable(bot):
        raise wrong_type("a bot", "a callable (view, rng) or a name such as 'heuristic'", bot)
    return bot
