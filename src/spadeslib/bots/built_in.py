"""The built-in bots, their names, and assigning bots to seats."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias

import attrs

from ..errors import SpadesError
from ..game.log import action_of
from ..game.public_state import int_rules_of
from ..game.views import View, state_on_turn
from ..strategy.heuristic.habits import FULL_SKILL, IntStyle
from ..strategy.players import RANDOM, heuristic_move, random_move
from ..support.arguments import as_choice, as_tuple, expect, quoted, suggestion, wrong_type
from ..values.actions import Action, ActionLike
from ..values.rules import Rules
from .search import SearchBot
from .styles import LEVELS, Style, int_style

Bot: TypeAlias = Callable[[View, Random], ActionLike]
"""A player: it is given the view of the seat on turn, and returns an action or its text."""
Bots: TypeAlias = Bot | str | Sequence[Bot | str]
"""One bot for all, one a side or one a seat. A built-in bot may be given by its name."""

_NO_HABITS = Style()


@attrs.frozen
class RandomBot:
    """Takes each legal action with the same chance. Also named ``"random"``."""

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return action_of(state.phase, random_move(state.legal, rng.getrandbits(32)))


def _as_style(style: Style | str | None) -> Style:
    if isinstance(style, str):
        return LEVELS[as_choice(style, "style", list(LEVELS))]
    if not isinstance(style, Style | None):
        raise wrong_type("style", "a Style, a level's name or None", style)
    return style or _NO_HABITS


@attrs.frozen(repr=False)
class HeuristicBot:
    """Bids, passes and plays by a club player's rules of thumb. Also named ``"heuristic"``.

    ``style`` gives it habits. It is a :class:`Style`, or a level: ``"beginner"``, ``"casual"`` or
    ``"heuristic"``.
    """

    style: Style = attrs.field(default=None, converter=_as_style)

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn. The same view always gets the same answer."""
        state, style = state_on_turn(view), int_style(self.style)
        state = replace(state) if style.skill < FULL_SKILL else state
        return action_of(state.phase, heuristic_move(int_rules_of(view), state, style))

    def __repr__(self) -> str:
        habits = "" if self.style == _NO_HABITS else f"style={self.style!r}"
        return f"{type(self).__name__}({habits})"


NAMED_BOTS: dict[str, Bot] = {
    "random": RandomBot(),
    **{name: HeuristicBot(style) for name, style in LEVELS.items()},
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


def engine_style(bot: Bot | None) -> IntStyle | None:
    """The bot as ``strategy/players.py`` plays it, if it is one of those."""
    # By exact type: a subclass may play otherwise.
    if type(bot) is HeuristicBot:
        return int_style(bot.style)
    return RANDOM if type(bot) is RandomBot else None


def from_name(name: str) -> Bot:
    """The bot that a name stands for: random, beginner, casual, heuristic or search."""
    expect(name, str, "name")
    if name not in NAMED_BOTS:
        raise SpadesError(f"there is no bot {quoted(name)}; {suggestion(name, NAMED_BOTS)}")
    return NAMED_BOTS[name]


def as_bot(bot: Bot | str) -> Bot:
    """The bot, given as itself or by name."""
    if isinstance(bot, str):
        return from_name(bot)
    if isinstance(bot, type):
        raise TypeError(f"a bot must be an instance: write {bot.__name__}(), not {bot.__name__}")
    if not callable(bot):
        raise wrong_type("a bot", "a callable (view, rng) or a name such as 'heuristic'", bot)
    return bot
