"""Runs the compiled engine, and calls the user's functions for the tables that wait on them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, partial
from typing import Any, NoReturn, TypeAlias, cast

import attrs
import numpy as np
from numpy.typing import ArrayLike

from ..bots.built_in import Bot
from ..bots.play_out import CHOSE_ILLEGALLY, RAISED, BotError, SeatRandom, ask_bot, bot_error
from ..bots.policies import ArrayBot
from ..bots.view_arrays import UnknownActionError, as_action_numbers, move_numbers, view_arrays
from ..engine.bulk import FINISHED, unpack_move
from ..engine.compiled import CompiledTables, Integers, from_record, observe
from ..engine.observations import DRAWS_A_FLOAT
from ..errors import IllegalActionError, SpadesError
from ..game.adjust_functions import AdjustError, AdjustFunction, ask_adjust
from ..game.dealing import new_game
from ..game.game import Game, between_hands, with_moves
from ..game.log import Deal, Move, Scoring, shared_move
from ..game.moves import apply
from ..game.public_state import state_of, trick_of
from ..game.score_sheet import ScoreSheet
from ..game.scoring import Scorer, score
from ..game.views import View
from ..rules.dealing import DRAWS
from ..rules.exchange import dealt_hand
from ..rules.seats import NOBODY
from ..rules.seeds import seed_key
from ..rules.state import HandState, Hidden, copy_for_step
from ..values.actions import ALL_ACTIONS
from ..values.rules import Rules, int_rules
from .experiments import Experiment

Locate: TypeAlias = Callable[[BotError | AdjustError, int], SpadesError]


def play_compiled(experiment: Experiment, numbers: range, keeps_hands: bool) -> CompiledTables:
    """The tables of these games, once all are finished."""
    rules, key = experiment.rules, seed_key(experiment.seed)
    keeps_hands |= experiment.calls_python
    games = CompiledTables(int_rules(rules), experiment.plan(), key, numbers, keeps_hands)
    if experiment.start is not None:
        different = numbers if isinstance(experiment.start, View) else numbers[:1]
        games.start_from(list(map(experiment.first_table, different)))
    locate, sheet = experiment.locate_compiled, experiment.sheet
    calls = Callbacks(rules, games, experiment.bots, experiment.adjust, locate, sheet)
    waiting = np.arange(len(numbers))
    if experiment.has_array_bots or not experiment.calls_python:
        while len(waiting):
            games.play(waiting)
            waiting = waiting[games.tables["status"][waiting] != FINISHED]
            calls.answer_all(waiting)
    else:  # One at a time, so that a function is called in the games' order.
        for index, table in enumerate(games.tables):
            games.play(chosen := waiting[index : index + 1])
            while table["status"] != FINISHED:
                calls.answer(index)
                games.play(chosen)
            calls.forget([index])
    return games


@attrs.define(slots=False)
class Callbacks:
    """Asks the user's functions for what the tables wait for. A learner's seat has no bot."""

    rules: Rules
    games: CompiledTables
    bots: Sequence[Bot | None]
    adjust: AdjustFunction | None = None
    locate: Locate | None = None
    """Adds the game's number to an error, where that means something to the user."""
    start: ScoreSheet | None = None
    _mirrors: dict[int, "Mirror"] = attrs.field(factory=dict, init=False)

    @cached_property
    def _array_seats(self) -> Integers:
        """For each seat, and last for nobody: the first seat of its array bot, or nobody."""
        ids = [id(bot) if isinstance(bot, ArrayBot) else None for bot in (*self.bots, None)]
        return np.array([NOBODY if each is None else ids.index(each) for each in ids])

    def answer_all(self, waiting: Integers) -> None:
        """Answer these tables, with one call of each array bot."""
        tables = self.games.tables
        asked = self._array_seats[tables["asks"][waiting]]
        for seat, bot in enumerate(self.bots):
            if self._array_seats[seat] == seat and len(chosen := waiting[asked == seat]):
                tables["answer"][chosen] = self._ask_policy(cast("ArrayBot", bot), chosen)
        for index in waiting[asked == NOBODY]:
            self.answer(index)

    def answer(self, index: int) -> None:
        """Give one table the move or the ruling that it waits for."""
        mirror = self._mirror(index)
        table, game = mirror.table, mirror.game()
        try:
            if (seat := game.turn) is not None:
                bot, rng = cast("Bot", self.bots[seat - table["rotation"]]), mirror.stream(seat)
                table["answer"] = ask_bot(game, bot, rng)
                players = table["players"]
                players["keys"][seat], players["counters"][seat], _ = rng.getstate()
            elif self.adjust is not None and game.phase == "scoring":
                points = ask_adjust(game, self.adjust)
                table["adjust"][: len(points)] = points
                mirror.before_deal = score(game, adjust=points)
            else:  # After a misdeal.
                mirror.before_deal = game
        except (BotError, AdjustError) as error:
            raise self._located(error, index) from error.__cause__

    def game(self, index: int) -> Game:
        """The game at a table."""
        return self._mirror(index).game()

    def refusal(self, index: int, action: int) -> IllegalActionError:
        """The error that a ``Game`` gives for an action number that is illegal at a table."""
        try:
            apply(self.game(index), ALL_ACTIONS[action])
        except IllegalActionError as error:
            return error
        raise AssertionError("the engines disagree on what is legal")

    def forget(self, indices: Iterable[int]) -> None:
        """Drop what is kept for the games at these tables."""
        for index in self._mirrors.keys() & indices:
            del self._mirrors[index]

    def _ask_policy(self, bot: ArrayBot, chosen: Integers) -> Integers:
        """The move at each of these tables. A fault is reported at the table where it lies."""
        records = self.games.views(chosen)

        def ask(rows: slice) -> ArrayLike:
            fill_rows = partial(observe, self.games.options, records[rows])
            return bot.policy(view_arrays(self.rules, records[rows], fill_rows))

        try:
            given = ask(slice(None))
        except Exception as error:
            row, cause = _find_fault(ask, 0, len(chosen), error)
            self._report(chosen[row], bot, RAISED, cause)
        try:
            actions = as_action_numbers(given, len(chosen))
        except Exception as error:
            row = error.row if isinstance(error, UnknownActionError) else 0
            self._report(chosen[row], bot, RAISED, error)
        if not (is_legal := records["legal"][np.arange(len(chosen)), actions]).all():
            row = int(is_legal.argmin())
            self._report(chosen[row], bot, CHOSE_ILLEGALLY, self.refusal(chosen[row], actions[row]))
        return move_numbers(self.rules)[actions]

    def _report(self, index: int, bot: ArrayBot, fault: str, cause: Exception) -> NoReturn:
        mirror = self._mirror(index)
        game = mirror.game()
        key, counter, _ = mirror.stream(state_of(game).turn).getstate()
        rng = SeatRandom(key, counter - DRAWS_A_FLOAT)  # As it was before ``views.random``.
        raise self._located(bot_error(game, bot, rng, fault, cause), index) from cause

    def _located(self, error: BotError | AdjustError, index: int) -> SpadesError:
        number = int(self.games.tables["number"][index])
        return error if self.locate is None else self.locate(error, number)

    def _mirror(self, index: int) -> "Mirror":
        if index not in self._mirrors:
            self._mirrors[index] = Mirror(self.rules, self.start, self.games, index)
        return self._mirrors[index]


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

    def __init__(
        self, rules: Rules, start: ScoreSheet | None, games: CompiledTables, index: int
    ) -> None:
        self._games, self._index, self._seats = games, index, rules.seats
        seed, dealer = self.table["seed"], self.table["first_dealer"]
        self.before_deal = new_game(rules, seed=seed, dealer=dealer, start=start)
        self._streams = defaultdict[int, SeatRandom](SeatRandom)

    @property
    def table(self) -> Any:
        """The table's record. It is not kept, as a copy of it would not follow the table."""
        return self._games.tables[self._index]

    def stream(self, seat: int) -> SeatRandom:
        """The seat's generator, at the place that the table has reached."""
        players, rng = self.table["players"], self._streams[seat]
        rng.setstate((int(players["keys"][seat]), int(players["counters"][seat]), rng.gauss_next))
        return rng

    def game(self) -> Game:
        """The game as it stands at the table."""
        table = self.table
        state = copy_for_step(from_record(HandState, table["state"].item()))
        hidden = from_record(Hidden, table["hidden"].item())
        if state.standings.hands > len(self.before_deal.sheet.rows):
            self.before_deal = self._skip_to_hand(state.dealer)
        if self.before_deal.is_over:
            return self.before_deal
        if self.before_deal.rules.mode == "two_handed":
            dealt = Deal((0, 0), stock=tuple(hidden.stock[: 2 * DRAWS]))
        else:
            dealt = Deal(tuple(dealt_hand(hidden, seat) for seat in range(self._seats)))
        moves = map(_logged_move, table["moves"][: table["moved"]].tolist())
        return with_moves(self.before_deal, state, hidden, (dealt, *moves))

    def _skip_to_hand(self, dealer: int) -> Game:
        scorer = Scorer(self.before_deal.sheet)
        for hand in self._games.hands(self._index, len(scorer.rows)):
            scorer.add(hand.bids, hand.tricks_won, hand.earned, Scoring(tuple(hand.adjust)))
        plays = self.table["last_trick"][: self._seats].tolist()
        trick = trick_of(tuple(map(_logged_move, plays))) if any(plays) else None
        return between_hands(scorer.sheet(), dealer, self.before_deal.seed, (), trick)


@cache
def _logged_move(packed: int) -> Move:
    return shared_move(*unpack_move(packed))
