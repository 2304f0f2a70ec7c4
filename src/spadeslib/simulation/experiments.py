"""The settings of a simulation, and playing one of its games."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeAlias

import attrs

from ..bots.built_in import Bot, Bots, bot_name, engine_style, seat_bots
from ..bots.play_out import BotError, hand_limit, play_out
from ..bots.policies import ArrayBot, CustomBidder
from ..bots.search import likely_game
from ..engine import counts
from ..engine.bulk import ALL_GIVEN, STANDINGS_GIVEN, BatchPlan, Table
from ..errors import RulesError, SpadesError
from ..game.adjust_functions import AdjustError, AdjustFunction, adjust_name, as_adjust_function
from ..game.dealing import count_misdeals, new_game
from ..game.game import Game, hidden_of, with_seed
from ..game.public_state import EVERY_PHASE, state_of
from ..game.score_sheet import ScoreSheet, Standing
from ..game.views import View, is_in_range
from ..rules.seats import MOST_SEATS
from ..rules.seeds import game_seed, seed_key
from ..rules.state import BIDDING
from ..strategy.heuristic.habits import IntStyle
from ..strategy.players import HEURISTIC, RANDOM
from ..support.arguments import as_boolean, as_count, as_seed, quoted, wrong_type
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules

Start: TypeAlias = Iterable[Standing] | ScoreSheet | Game | View | None
"""Where each game of a simulation begins."""

MOST_HANDS = 100_000
MOST_GAMES = 10**15
# A seat at which the bulk loop stops for every move.
_ALWAYS_ASKED = RANDOM, EVERY_PHASE, False


@attrs.frozen
class Experiment:
    """Everything that the result of a simulation depends on."""

    rules: Rules
    bots: tuple[Bot, ...] = attrs.field(eq=lambda bots: tuple(map(bot_name, bots)))
    games: int
    seed: int = attrs.field(repr=False)
    rotations: int
    abandon_after: int
    adjust: AdjustFunction | None = attrs.field(default=None, eq=False)
    start: ScoreSheet | Game | View | None = None

    @property
    def sheet(self) -> ScoreSheet:
        """The sheet with which each game begins."""
        start = ScoreSheet(self.rules) if self.start is None else self.start
        return start if isinstance(start, ScoreSheet) else start.sheet

    @property
    def calls_python(self) -> bool:
        """Whether its games call a user's function, or a bot that is not in ``strategy/``."""
        return self.adjust is not None or None in map(engine_style, self.bots)

    @property
    def has_array_bots(self) -> bool:
        """Whether any of its bots decides for many tables at once."""
        return any(type(bot) is ArrayBot for bot in self.bots)

    @property
    def python_only_bots(self) -> list[Bot]:
        """The bots that the compiled engine cannot seat."""
        return [bot for bot in self.bots if _bulk_seat(bot) is None]

    def plan(self) -> BatchPlan:
        """The games as the bulk loop reads them."""
        return seating_plan(self.bots, self.rotations, self.abandon_after, self.adjust is not None)

    @property
    def adjust_name(self) -> str | None:
        """What reports call the ``adjust`` function, if there is one."""
        return None if self.adjust is None else adjust_name(self.adjust)

    def bots_name(self, first_side: int = 0) -> str:
        """What reports call the bots of the sides from this one on."""
        bots = (bot for seat, bot in enumerate(self.bots) if self.rules.side_of(seat) >= first_side)
        return " & ".join(dict.fromkeys(map(bot_name, bots)))

    def game_seed(self, number: int) -> int:
        """The seed of a game, which all the rotations of its deals share."""
        return game_seed(seed_key(self.seed), number // self.rotations)

    def rotation(self, number: int) -> int:
        """How many seats clockwise the bots have moved for a game."""
        return number % self.rotations

    def first_game(self, number: int) -> Game:
        """One of the games, as it begins."""
        return game_from(self.rules, self.start, self.game_seed(number))

    def first_table(self, number: int) -> Table:
        """The same for the bulk loop, which draws the dealer if only a sheet is given."""
        game = self.first_game(number)
        given = STANDINGS_GIVEN if isinstance(self.start, ScoreSheet) else ALL_GIVEN
        misdeals = count_misdeals(game) + (game.phase != "dealing")
        return Table(given=given, misdeals=misdeals, state=state_of(game), hidden=hidden_of(game))

    def play(self, number: int, first: Game | None = None) -> Game:
        """Play one of the games through the public functions, from its ``first_game``."""
        seats, rotation = len(self.bots), self.rotation(number)
        bots = [self.bots[counts.unrotated(seat, rotation, seats)] for seat in range(seats)]
        game = first or self.first_game(number)
        try:
            return play_out(
                game, bots, seed=game.seed, abandon_after=self.abandon_after, adjust=self.adjust
            )
        except (BotError, AdjustError) as error:
            raise self.locate(error, number) from error.__cause__

    def locate(self, error: BotError | AdjustError, number: int) -> SpadesError:
        """The same error, saying in which game it arose."""
        message = f"in game {number} of the simulation with seed {quoted(self.seed)}, {error}"
        return type(error)(message, *error.args[1:])

    def locate_compiled(self, error: BotError | AdjustError, number: int) -> SpadesError:
        """``locate`` for the compiled engine, which gives a bot only the scores of earlier hands.

        The game is played again, so that the error has every hand's cards. If the bot does not fail
        in the same way again, the error keeps the game that it has.
        """
        located = self.locate(error, number)
        if isinstance(error, BotError) and error.game.sheet.rows:
            try:
                self.play(number)
            except (BotError, AdjustError) as again:
                return again if str(again) == str(located) else located
        return located


def plan_experiment(
    rules: RulesLike,
    bots: Bots,
    games: int,
    seed: int | None,
    rotate: bool,
    abandon_after: int | None,
    adjust: AdjustFunction | None = None,
    start: Start = None,
) -> Experiment:
    """Check a caller's arguments, and build the experiment."""
    rules = as_rules(rules)
    players = seat_bots(rules, bots)
    games = as_count(games, "games", 1, MOST_GAMES)
    rotations = rules.sides if as_boolean(rotate, "rotate") else 1
    if games % rotations:
        raise SpadesError(
            f"with rotate, each deal is played {rotations} times, so games must be a multiple "
            f"of {rotations}, such as {games + -games % rotations}"
        )
    seed = as_seed(seed, bits=64)
    abandon_after = hand_limit(rules, abandon_after, MOST_HANDS)
    adjust = as_adjust_function(adjust)
    start = None if start is None else as_start(rules, start)
    return Experiment(rules, players, games, seed, rotations, abandon_after, adjust, start)


def as_start(rules: Rules, start: Start) -> ScoreSheet | Game | View:
    """Check a caller's ``start``."""
    if not isinstance(start, ScoreSheet | Game | View):
        if isinstance(start, str) or not isinstance(start, Iterable):
            raise wrong_type("start", "standings, a ScoreSheet, a Game or a View", start)
        start = ScoreSheet(rules, start)
    if start.rules != rules:
        raise RulesError([f"start is under {start.rules!r}, not {rules!r}; pass start.rules"])
    sheet = start if isinstance(start, ScoreSheet) else start.sheet
    if sheet.is_over:
        raise SpadesError("start is a game that is already over")
    if not is_in_range(state_of(new_game(rules, seed=0, start=sheet)).standings):
        raise SpadesError("start has scores that are too large to simulate")
    return start


def game_from(rules: Rules, start: ScoreSheet | Game | View | None, seed: int) -> Game:
    """A game that begins at the start. The seed gives the deals to come, and a view's guess."""
    start = likely_game(start, Random(seed)) if isinstance(start, View) else start
    if isinstance(start, Game):
        return with_seed(start, seed)
    return new_game(rules, seed=seed, start=start)


def seating_plan(
    bots: Sequence[Bot | None], rotations: int, abandon_after: int, asks_rulings: bool
) -> BatchPlan:
    """The bulk loop's plan. For a learner or a plain Python bot, the loop stops at every move."""
    seats = [_bulk_seat(bot) or _ALWAYS_ASKED for bot in bots]
    seats += [_ALWAYS_ASKED] * (MOST_SEATS - len(seats))
    styles, asked, looks_first = map(list, zip(*seats, strict=True))
    return BatchPlan(rotations, abandon_after, styles, asked, looks_first, asks_rulings)


def _bulk_seat(bot: Bot | None) -> tuple[IntStyle, int, bool] | None:
    """A bot's ``styles``, ``asked`` and ``looks_first`` in a ``BatchPlan``, if it can be in one."""
    if type(bot) is ArrayBot:
        return RANDOM if bot.phases == EVERY_PHASE else HEURISTIC, bot.phases, bot.looks_first
    asked = 1 << BIDDING if type(bot) is CustomBidder else 0
    style = engine_style(bot.play if type(bot) is CustomBidder else bot)
    return None if style is None else (style, asked, True)
