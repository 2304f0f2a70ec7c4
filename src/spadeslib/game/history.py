"""``replay`` and ``undo``, which rebuild earlier states from the log."""

from collections.abc import Iterable
from functools import reduce
from itertools import accumulate

from ..errors import IllegalActionError
from ..rules.seats import NOBODY
from .dealing import with_deal
from .game import Game, between_hands, hand_logs
from .log import Concession, Deal, Entry, HandLog, Move, TimeCall
from .moves import make_move
from .public_state import Trick, trick_of
from .score_sheet import Row, with_rows
from .scoring import call_time, concede, score
from .views import as_seat


def replay(game: Game) -> tuple[Game, ...]:
    """Every state from the game's starting point to the game itself.

    Each deal, action and scoring is one step.

    >>> game = bid(deal(new_game("short", seed=7)), 3)
    >>> [state.phase for state in replay(game)]
    ['dealing', 'bidding', 'bidding']
    """
    entries = [entry for log in hand_logs(game) for entry in log.entries]
    states = tuple(accumulate(entries, redo, initial=before_hand(game, 0)))
    return states[1:] if entries and states[1]._setup.position else states


def undo(game: Game, *, seat: int | None = None) -> Game:
    """The state before the last action, concession or time call, and any scoring and deal since.

    With ``seat``, it is the state before that seat's latest action, as for a take-back.
    """
    logs, seat = hand_logs(game), None if seat is None else as_seat(game, seat)
    for number in reversed(range(len(logs))):
        entries = logs[number].entries
        for last in reversed(range(len(entries))):
            entry = entries[last]
            is_own = isinstance(entry, Move) and entry.seat == seat
            if is_own or (seat is None and isinstance(entry, Move | Concession | TimeCall)):
                return reduce(redo, entries[:last], before_hand(game, number))
    nothing = "no action has been taken" if seat is None else f"seat {seat} has taken no action"
    raise IllegalActionError("wrong_phase", f"cannot undo: {nothing} yet")


def before_hand(game: Game, number: int) -> Game:
    """The game as it waited for one of the deals of its log, or for the next."""
    past, logs = game._secrets.past, hand_logs(game, number)
    start = logs[0] if logs else game._state
    sheet = with_rows(game.sheet, game.sheet.rows[: start.standings.hands], start.standings)
    trick = _last_trick(past[:number]) if number < len(past) else game._setup.last_trick
    return between_hands(sheet, start.dealer, game.seed, past[:number], trick)


def with_history(game: Game, rows: Iterable[Row], past: Iterable[HandLog]) -> Game:
    """A game that is between hands, with other rows and another log behind the same score."""
    sheet = with_rows(game.sheet, tuple(rows), game._state.standings)
    past = tuple(past)
    return between_hands(sheet, game.dealer, game.seed, past, _last_trick(past))


def _last_trick(past: tuple[HandLog, ...]) -> Trick | None:
    for log in reversed(past):
        moves = tuple(log.moves)
        for end in range(len(moves), 0, -1):
            if moves[end - 1].trick_winner != NOBODY:
                return trick_of(moves[end - len(log.deal.hands) : end])
    return None


def redo(game: Game, entry: Entry) -> Game:
    """The game after an entry of a log, which is known to fit it."""
    if isinstance(entry, Move):
        return make_move(game, entry.seat, entry.number)
    if isinstance(entry, Deal):
        return with_deal(game, entry)
    if isinstance(entry, Concession):
        return concede(game, entry.side)
    return call_time(game) if isinstance(entry, TimeCall) else score(game, **entry._asdict())
