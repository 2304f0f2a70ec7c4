"""Going back over a game."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..actions import Look
from ..cards import CARDS
from ..errors import IllegalActionError
from ..kernel import seats
from .bidding import look
from .dealing import between_hands, with_hands
from .positions import taken_up
from .scoring import score
from .sheets import with_rows
from .state import Game, HandLog, Move, hand_log, table_of
from .turns import apply


def replay(game: Game) -> tuple[Game, ...]:
    """Every state from the game's starting point to the game itself.

    Each deal, action and scoring is one step.

    >>> game = bid(deal(new_game("short", seed=7)), 3)
    >>> [state.phase for state in replay(game)]
    ['dealing', 'bidding', 'bidding']
    """
    return tuple(states_from(game, 0))


def undo(game: Game) -> Game:
    """The state before the last action. Any scoring and deal since then are taken back too."""
    logs = hand_logs(game)
    for number in reversed(range(len(logs))):
        log = logs[number]
        if actions := len(log.calls) + len(log.plays):
            return next(islice(_states_of(_before_hand(game, number), log), actions - 1, None))
    raise IllegalActionError("wrong_phase", "cannot undo: no action has been taken yet")


def hand_logs(game: Game) -> tuple[HandLog, ...]:
    """The log of each hand since the starting point, with the one in progress."""
    if table_of(game).phase in ("dealing", "over"):
        return game._secrets.past
    return (*game._secrets.past, hand_log(game, None))


def moves_of(game: Game, log: HandLog) -> Iterator[Move]:
    """Every action of one of the game's hands, in order."""
    options = game._table.options
    yield from log.calls
    for index, card in enumerate(log.plays):
        trick, place = divmod(index, options.seats)
        yield Move(seats.seat_after(options, log.leaders[trick], place), CARDS[card])


def after_move(game: Game, move: Move) -> Game:
    """The game after a recorded move, which may be a look out of turn."""
    if isinstance(move.action, Look):
        return look(game, seat=move.seat)
    return apply(game, move.action, seat=move.seat)


def states_from(game: Game, first_hand: int) -> Iterator[Game]:
    """Every state since one of the game's hands was about to be dealt."""
    logs = hand_logs(game)[first_hand:]
    state = _before_hand(game, first_hand)
    if not (logs and logs[0].opening):
        yield state
    for log in logs:
        for state in _states_of(state, log):  # noqa: B020 - each hand starts where the last ends
            yield state


def _before_hand(game: Game, number: int) -> Game:
    options, past = game._table.options, game._secrets.past
    if number == len(past):
        return between_hands(options, game.sheet, game.dealer, game.seed, past)
    log = past[number]
    sheet = with_rows(game.sheet, game.sheet.rows[: log.before.hands], log.before)
    return between_hands(options, sheet, log.dealer, game.seed, past[:number])


def _states_of(game: Game, log: HandLog) -> Iterable[Game]:
    if log.opening:
        game = taken_up(game, log.dealt, log.bids, log.leaders[0], log.opening)
    else:
        game = with_hands(game, log.dealt)
    yield game
    for move in moves_of(game, log):
        game = after_move(game, move)
        yield game
    if log.adjust is not None:
        yield score(game, adjust=log.adjust)
