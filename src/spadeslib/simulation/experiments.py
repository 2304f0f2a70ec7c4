"""The settings of a simulation, and playing one of its games."""

from __future__ import annotations

import attrs

from ..arguments import as_boolean, as_count, as_integer, quoted
from ..bots.play_out import (
    AdjustError,
    AdjustFunction,
    BotError,
    adjust_name,
    as_adjust_function,
    play_out,
)
from ..bots.seating import Bot, Bots, bot_name, player_kinds, seat_bots
from ..errors import SpadesError
from ..game.dealing import new_game
from ..game.game import Game
from ..rules.seeds import game_seed, seed_key
from ..strategy import counts
from ..variants.options import Rules
from ..variants.presets import RulesLike, as_rules

MOST_HANDS = 100_000
MOST_GAMES = 10**15


@attrs.frozen
class Experiment:
    """Everything that the result of a simulation depends on."""

    rules: Rules
    bots: tuple[Bot, ...] = attrs.field(eq=False)
    names: tuple[str, ...]
    games: int
    seed: int = attrs.field(repr=False)
    rotations: int
    abandon_after: int
    adjust: AdjustFunction | None = attrs.field(default=None, eq=False)

    @property
    def runs_in_bulk(self) -> bool:
        """Whether its games need none of the caller's code, and so no ``Game``."""
        return self.adjust is None and bool(player_kinds(self.bots))

    @property
    def adjust_name(self) -> str | None:
        """What reports call the ``adjust`` function, if there is one."""
        return None if self.adjust is None else adjust_name(self.adjust)

    def bots_name(self, first_side: int = 0) -> str:
        """What reports call the bots of the sides from this one on."""
        names = (n for seat, n in enumerate(self.names) if self.rules.side_of(seat) >= first_side)
        return " & ".join(dict.fromkeys(names))

    def game_seed(self, number: int) -> int:
        """The seed of a game, which all the rotations of its deals share."""
        return game_seed(seed_key(self.seed), number // self.rotations)

    def rotation(self, number: int) -> int:
        """How many seats clockwise the bots have moved for a game."""
        return number % self.rotations

    def play(self, number: int) -> Game:
        """Play one of the games through the public functions."""
        seats, rotation = len(self.bots), self.rotation(number)
        bots = [self.bots[counts.unrotated(seat, rotation, seats)] for seat in range(seats)]
        seed = self.game_seed(number)
        game = new_game(self.rules, seed=seed)
        try:
            return play_out(
                game, bots, seed=seed, abandon_after=self.abandon_after, adjust=self.adjust
            )
        except (BotError, AdjustError) as error:
            message = f"in game {number} of the simulation with seed {quoted(self.seed)}, {error}"
            raise type(error)(message, *error.args[1:]) from error.__cause__


def plan_experiment(
    rules: RulesLike,
    bots: Bots,
    games: int,
    seed: int,
    rotate: bool,
    abandon_after: int,
    adjust: AdjustFunction | None = None,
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
    return Experiment(
        rules=rules,
        bots=players,
        names=tuple(map(bot_name, players)),
        games=games,
        seed=as_integer(seed, "seed"),
        rotations=rotations,
        abandon_after=as_count(abandon_after, "abandon_after", 1, MOST_HANDS),
        adjust=as_adjust_function(adjust),
    )
