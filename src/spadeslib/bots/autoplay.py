"""Letting bots play a game."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random
from typing import Literal, get_args

from ..arguments import as_choice, as_count, as_integer
from ..errors import SpadesError
from ..game.dealing import deal
from ..game.scoring import score
from ..game.state import Game, table_of
from ..game.table import seat_on_turn
from ..game.turns import apply
from ..game.views import view
from .seating import Bot, Bots, bot_name, seated
from .streams import SeatRandom, seat_streams

Until = Literal["hand", "game"]


class BotError(SpadesError):
    """A bot raised an error or chose an illegal action.

    ``bot(view(error.game, error.seat), error.rng)`` puts the same question to it again.
    """

    seat: int
    """Where the bot sat."""
    game: Game
    """The game when it was asked."""
    rng: Random
    """Its generator, as it was then."""

    def __init__(self, message: str, seat: int, game: Game, rng: Random) -> None:
        super().__init__(message, seat, game, rng)
        self.seat = seat
        self.game = game
        self.rng = rng

    def __str__(self) -> str:
        return str(self.args[0])


def play_out(
    game: Game, bots: Bots, *, seed: int, until: Until = "game", abandon_after: int = 200
) -> Game:
    """Let bots play on from any state.

    Args:
        game: Where they start.
        bots: One for all, one a side or one a seat; each a callable or a built-in bot's name.
        seed: Fixes the bots' random choices. The deals come from the game's own seed.
        until: ``"hand"`` stops once the hand is scored, and ``"game"`` when the game is over.
        abandon_after: How many hands to play at most. The game is then returned unfinished.

    >>> play_out(new_game(seed=7), "heuristic", seed=1).is_over
    True
    """
    table_of(game)
    as_choice(until, "until", get_args(Until))
    hands = as_count(abandon_after, "abandon_after", 1)
    states = played_states(game, seated(game.rules, bots), seed, 1 if until == "hand" else hands)
    return deque(chain([game], states), maxlen=1).pop()


def played_states(game: Game, bots: Sequence[Bot], seed: int, hands: int) -> Iterator[Game]:
    """Each state that the bots reach in up to so many hands."""
    streams = seat_streams(as_integer(seed, "seed"), len(bots))
    while hands and not game.is_over:
        if game.phase == "dealing":
            game = deal(game)
        elif game.phase == "scoring":
            game = score(game)
            hands -= 1
        else:
            seat = seat_on_turn(game)
            game = _after_turn(game, seat, bots[seat], streams[seat])
        yield game


def _after_turn(game: Game, seat: int, bot: Bot, rng: SeatRandom) -> Game:
    rng_state = rng.getstate()
    fault = "raised"
    try:
        action = bot(view(game, seat), rng)
        fault = "chose an illegal action, which gave"
        return apply(game, action)
    except Exception as error:
        message = (
            f"the bot {bot_name(bot)} in seat {seat}, in hand {len(game.sheet.rows) + 1}, "
            f"{fault} {type(error).__name__}: {error}\n"
            "To ask it again: bot(spadeslib.view(error.game, error.seat), error.rng)"
        )
        raise BotError(message, seat, game, SeatRandom(*rng_state)) from error
