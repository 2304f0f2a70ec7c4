"""Letting bots play a game, each with its own stream of random numbers."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, get_args

from ..errors import SpadesError
from ..game.adjust_functions import AdjustFunction, as_adjust_function, ask_adjust
from ..game.dealing import deal
from ..game.game import Game
from ..game.moves import make_move
from ..game.public_state import int_rules_of, state_of
from ..game.refusals import check_action
from ..game.scoring import score
from ..game.views import is_in_range, view
from ..rules.seats import NOBODY
from ..rules.seeds import FOR_SEATS, LOW_56, block, draw, seed_key
from ..rules.state import HandState, Hidden
from ..strategy.players import RANDOM, ask_heuristic, random_move
from ..support.arguments import as_choice, as_count, as_seed, expect
from ..values.actions import as_attempt
from ..values.cards import Card
from ..values.rules import Rules
from .built_in import Bot, Bots, bot_name, engine_style, seat_bots
from .search import prepare_search

Until = Literal["hand", "game"]
"""Where :func:`play_out` stops."""
_USUAL_HANDS, _ABANDON_AFTER = 5, 200

# How an error's message says what a function did wrong.
RAISED, CHOSE_ILLEGALLY = "raised", "chose an illegal action, which gave"


class SeatRandom(Random):
    """A counter-based generator: cheap to create, and the same in both engines."""

    def __init__(self, key: int = 0, counter: int = 0, gauss_next: float | None = None) -> None:
        super().__init__(key)
        self.setstate((key, counter, gauss_next))

    def seed(self, a: Any = None, version: int = 2) -> None:  # noqa: ARG002
        """Restart the stream. An integer is used as the key, and anything else is hashed to one."""
        key = a if isinstance(a, int) else Random(a).getrandbits(56)
        self.setstate((key & LOW_56, 0, None))

    def getstate(self) -> tuple[Any, ...]:
        """The key, the counter, and any number that ``gauss`` has kept for its next call."""
        return self._key, self._counter, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        """Restore what ``getstate`` returned."""
        self._key, self._counter, self.gauss_next = state

    def getrandbits(self, k: int, /) -> int:
        """``k`` random bits, at one draw for every 32."""
        if 0 < k <= 32:
            self._counter += 1
            return draw(self._key, self._counter - 1) >> 32 - k
        if k < 0:
            raise ValueError("the number of bits must not be negative")
        drawn = 0
        for _ in range(0, k, 32):
            drawn = drawn << 32 | draw(self._key, self._counter)
            self._counter += 1
        return drawn >> (-k % 32)

    def random(self) -> float:
        """A number from 0 up to 1."""
        return self.getrandbits(53) / (1 << 53)


def seat_streams(seed: int, seats: int) -> list[SeatRandom]:
    """A stream for each seat."""
    return [SeatRandom(key) for key in block(seed_key(seed), FOR_SEATS, 0)[:seats]]


class BotError(SpadesError):
    """A bot raised an error or chose an illegal action.

    ``bot(view(error.game, error.seat), error.rng)`` repeats the call that failed.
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
    game: Game,
    bots: Bots,
    *,
    seed: int | None = None,
    until: Until = "game",
    abandon_after: int | None = None,
    adjust: AdjustFunction | None = None,
) -> Game:
    """Let bots play on from any state.

    Args:
        game: Where they start.
        bots: One for all, one a side or one a seat; each a callable or a built-in bot's name.
        seed: Fixes the bots' random choices, if given. The deals come from the game's own seed.
        until: ``"hand"`` stops once the hand is scored, and ``"game"`` when the game is over.
        abandon_after: How many hands to play at most. The game is then returned unfinished. By
            default that is 200, but a game with ``max_hands`` is played to its end.
        adjust: A rule of your own. It is given the game before each hand is scored, and returns
            points to add, as :func:`score` takes them. The bots do not know of it.

    >>> play_out(new_game(seed=7), "heuristic", seed=1).is_over
    True
    """
    expect(game, Game, "game")
    as_choice(until, "until", get_args(Until))
    hands = hand_limit(game.rules, abandon_after)
    adjust = as_adjust_function(adjust)
    players = seat_bots(game.rules, bots)
    streams = seat_streams(as_seed(seed), len(players))
    last = len(game.sheet.rows) + (1 if until == "hand" else hands)
    if until == "game" and not game.is_over:
        prepare_search(players, min(hands, _USUAL_HANDS))
    while not game.is_over and len(game.sheet.rows) < last:
        game = let_bots_move(deal(game) if game.phase == "dealing" else game, players, streams)
        if game.phase == "scoring":  # Otherwise it was a misdeal.
            game = score(game, adjust=None if adjust is None else ask_adjust(game, adjust))
    return game


def hand_limit(rules: Rules, abandon_after: int | None, most: int | None = None) -> int:
    """Check a caller's ``abandon_after``, or give its default."""
    if abandon_after is None:
        return max(_ABANDON_AFTER, rules.max_hands or 0)
    return as_count(abandon_after, "abandon_after", 1, most)


def let_bots_move(game: Game, bots: Sequence[Bot | None], streams: Sequence[SeatRandom]) -> Game:
    """Let the bots move until no seat is on turn, or one that has no bot."""
    rules, is_usable = int_rules_of(game), is_in_range(state_of(game).standings)
    styles = [engine_style(bot) if is_usable else None for bot in bots]

    def built_in_move(state: HandState, hidden: Hidden) -> int | None:
        # A built-in bot reads the state as its view would hold it, so no view is made for it.
        if (style := styles[state.turn]) is RANDOM:
            return random_move(state.legal, streams[state.turn].getrandbits(32))
        return None if style is None else ask_heuristic(rules, state, hidden, style)

    while (seat := state_of(game).turn) != NOBODY and (bot := bots[seat]) is not None:
        game = make_move(game, seat, ask_bot(game, bot, streams[seat]), built_in_move)
    return game


def ask_bot(game: Game, bot: Bot, rng: SeatRandom) -> int:
    """The legal move that a bot chooses for the seat on turn."""
    rng_state, fault = rng.getstate(), RAISED
    try:
        action = bot(view(game, state_of(game).turn), rng)
        fault = CHOSE_ILLEGALLY
        return check_action(game, action if type(action) is Card else as_attempt(action))
    except Exception as error:
        raise bot_error(game, bot, SeatRandom(*rng_state), fault, error) from error


def bot_error(game: Game, bot: Bot, rng: Random, fault: str, cause: Exception) -> BotError:
    """The error for the bot on turn, which was given this generator."""
    seat = state_of(game).turn
    message = (
        f"the bot {bot_name(bot)} in seat {seat}, in hand {len(game.sheet.rows) + 1}, "
        f"{fault} {type(cause).__name__}: {cause}\n"
        "To ask it again: bot(spadeslib.view(error.game, error.seat), error.rng)"
    )
    return BotError(message, seat, game, rng)
