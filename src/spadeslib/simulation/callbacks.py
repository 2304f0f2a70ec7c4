"""Runs the compiled engine, and calls the user's functions for the tables that wait on them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ..bots.array_bots import ArrayBot, UnknownActionError, as_action_numbers, moves_of
from ..bots.play_out import AdjustError, BotError, SeatRandom, ask_adjust, ask_bot
from ..bots.view_arrays import view_arrays
from ..engine.bulk import FINISHED, MOVE, unpack_move
from ..engine.compiled import CompiledTables, Integers, observe
from ..engine.observations import DRAWS_A_FLOAT
from ..engine.records import from_record
from ..game.dealing import new_game
from ..game.game import Game, between_hands, game_in_hand
from ..game.log import Deal, Move, shared_move
from ..game.public_state import state_of, trick_of
from ..game.scoring import Scorer, score
from ..game.views import View
from ..rules.dealing import DRAWS
from ..rules.exchange import dealt_hand
from ..rules.hand import NO_RULING
from ..rules.seeds import seed_key
from ..rules.state import HandState, Hidden
from ..values.actions import ALL_ACTIONS, Action
from ..values.rules import Rules, options_of
from .experiments import Experiment


def play_compiled(experiment: Experiment, numbers: range, keeps_hands: bool) -> CompiledTables:
    """The tables of these games, once all are finished."""
    options, key = options_of(experiment.rules), seed_key(experiment.seed)
    keeps_hands |= experiment.calls_python
    games = CompiledTables(options, experiment.plan(), key, numbers, keeps_hands)
    everyone = np.arange(len(numbers))
    if not experiment.calls_python or not numbers:
        games.play(everyone)
    elif experiment.has_array_bots:
        _play_together(experiment, games, everyone)
    else:
        for index in everyone:  # One at a time, so that a function is called in the games' order.
            _play_alone(experiment, games, everyone[index : index + 1])
    return games


def _play_alone(experiment: Experiment, games: CompiledTables, chosen: Integers) -> None:
    games.play(chosen)
    mirror = Mirror(experiment, games, chosen[0])
    while mirror.table["status"] != FINISHED:
        mirror.answer()
        games.play(chosen)


def _play_together(experiment: Experiment, games: CompiledTables, waiting: Integers) -> None:
    tables, mirrors = games.tables, dict[int, Mirror]()

    def mirror(index: int) -> Mirror:
        if index not in mirrors:
            mirrors[index] = Mirror(experiment, games, index)
        return mirrors[index]

    while len(waiting):
        games.play(waiting)
        waiting = waiting[tables["status"][waiting] != FINISHED]
        answer_tables(experiment, games, waiting, mirror)


def answer_tables(
    experiment: Experiment,
    games: CompiledTables,
    waiting: Integers,
    mirror: Callable[[int], "Mirror"],
) -> None:
    """Give each of these tables what it waits for, with one call of each array bot."""
    tables = games.tables
    array_bots = {id(bot): bot for bot in experiment.bots if isinstance(bot, ArrayBot)}
    identities = np.array([id(bot) for bot in experiment.bots])
    given = (tables["state"]["turn"][waiting] - tables["rotation"][waiting]) % len(identities)
    asked = np.where(tables["status"][waiting] == MOVE, identities[given], 0)
    for identity, bot in array_bots.items():
        if len(chosen := waiting[asked == identity]):
            tables["answer"][chosen] = _ask_policy(experiment.rules, games, bot, chosen, mirror)
    for index in waiting[~np.isin(asked, list(array_bots))]:
        mirror(index).answer()


def _ask_policy(
    rules: Rules,
    games: CompiledTables,
    bot: ArrayBot,
    chosen: Integers,
    mirror: Callable[[int], "Mirror"],
) -> Integers:
    """The move at each of these tables. A fault is reported at the table where it lies."""
    records = games.views(chosen)

    def ask(rows: slice) -> ArrayLike:
        some = records[rows]
        return bot.policy(view_arrays(rules, some, partial(observe, games.options, some)))

    try:
        given = ask(slice(None))
    except Exception as error:
        row, cause = _find_fault(ask, 0, len(chosen), error)
        mirror(chosen[row]).report(bot, cause)
    try:
        actions = as_action_numbers(given, len(chosen))
    except Exception as error:
        row = error.row if isinstance(error, UnknownActionError) else 0
        mirror(chosen[row]).report(bot, error)
    moves, illegal = moves_of(rules, records["state"], actions)
    if len(illegal):
        mirror(chosen[illegal[0]]).report(bot, ALL_ACTIONS[actions[illegal[0]]])
    return moves


def _find_fault(
    ask: Callable[[slice], object], start: int, stop: int, error: Exception
) -> tuple[int, Exception]:
    """A row at which a policy raises this kind of error, found by halving, and its error there."""
    middle = (start + stop) // 2
    for low, high in ((start, middle), (middle, stop)) if middle > start else ():
        try:
            ask(slice(low, high))
        except Exception as again:
            if type(again) is type(error):
                return _find_fault(ask, low, high, again)
    return start, error


class Mirror:
    """The ``Game`` that stands for a compiled table, brought up to date when a function needs it.

    An ``adjust`` function is given the whole game. A bot needs only this hand, so for it the
    earlier hands are put on the sheet without their cards, which is several times faster.
    """

    def __init__(self, experiment: Experiment, games: CompiledTables, index: int) -> None:
        self.table = games.tables[index]
        self._experiment, self._games, self._index = experiment, games, index
        self._seats = len(experiment.bots)
        seed, dealer = int(self.table["seed"]), int(self.table["first_dealer"])
        # The game as it waited for the latest deal.
        self._before = new_game(experiment.rules, seed=seed, dealer=dealer)
        self._streams = defaultdict[int, SeatRandom](SeatRandom)

    def answer(self) -> None:
        """Give the table the move or the ruling that it waits for."""
        game, adjust = self.game(), self._experiment.adjust
        try:
            if (seat := game.turn) is not None:
                bots, rng = self._experiment.bots, self._stream(seat)
                self.table["answer"] = ask_bot(game, bots[seat - self.table["rotation"]], rng)
                players = self.table["players"]
                players["keys"][seat], players["counters"][seat] = rng.getstate()
            elif adjust is not None and game.phase == "scoring":
                points = ask_adjust(game, adjust)
                self.table["adjust"][: len(points)] = points
                self._before = score(game, adjust=points)
            else:  # After a misdeal.
                self._before = game
        except (BotError, AdjustError) as error:
            raise self._experiment.locate(error, int(self.table["number"])) from error.__cause__

    def report(self, bot: ArrayBot, outcome: Exception | Action) -> NoReturn:
        """Raise the error for a policy that raised one, or chose an illegal action here."""
        game = self.game()
        key, counter = self._stream(state_of(game).turn).getstate()

        def repeat(_view: View, _rng: Random) -> Action:
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

        try:
            ask_bot(game, repeat, SeatRandom(key, counter - DRAWS_A_FLOAT), name=repr(bot))
        except BotError as error:
            raise self._experiment.locate(error, int(self.table["number"])) from error.__cause__
        raise AssertionError("the engines disagree on what is legal")

    def _stream(self, seat: int) -> SeatRandom:
        players, rng = self.table["players"], self._streams[seat]
        rng.setstate((int(players["keys"][seat]), int(players["counters"][seat])))
        return rng

    def game(self) -> Game:
        """The game as it stands at the table."""
        table, rules = self.table, self._experiment.rules
        state = from_record(HandState, table["state"].item())
        hidden = from_record(Hidden, table["hidden"].item())
        if state.standings.hands > len(self._before.sheet.rows):
            self._before = self._skip_to_hand(state.dealer)
        if rules.mode == "two_handed":
            dealt = Deal((0, 0), stock=tuple(hidden.stock[: 2 * DRAWS]))
        else:
            dealt = Deal(tuple(dealt_hand(hidden, seat) for seat in range(self._seats)))
        moves = map(_logged_move, table["moves"][: table["moved"]].tolist())
        return game_in_hand(self._before, state, hidden, (dealt, *moves))

    def _skip_to_hand(self, dealer: int) -> Game:
        scorer = Scorer(self._before.sheet)
        for hand in self._games.hands(self._index, len(scorer.rows)):
            scorer.add(hand.bids, hand.tricks_won, hand.adjust, NO_RULING)
        last_trick = trick_of(
            tuple(map(_logged_move, self.table["last_trick"][: self._seats].tolist()))
        )
        return between_hands(scorer.sheet(), dealer, self._before.seed, (), last_trick)


@cache
def _logged_move(packed: int) -> Move:
    return shared_move(*unpack_move(packed))
