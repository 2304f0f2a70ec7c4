"""Playing a batch of games: by the bulk loop, compiled or not, or by the public functions."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, cast

from ..bots.play_out import BotError
from ..game.conversions import number_of
from ..game.game import hand_logs
from ..game.internal import options_in, state_of
from ..game.log import HandLog, Scoring
from ..rules import ending
from ..rules.bidding import NO_BID
from ..rules.dealing import DRAWS, draw_cards
from ..rules.scoring import bids_itself
from ..rules.seeds import seed_key
from ..rules.state import HandState, Hidden
from ..strategy import counts
from ..strategy.bulk import HandResult, Table, play_tables
from ..variants.options import options_of
from .experiments import Experiment
from .totals import Totals, sum_rotations


class Played(NamedTuple):
    """What a batch of games gave."""

    rows: Any
    """The counts of each game: a list of lists, or an array from the compiled engine."""
    hands: Any
    """The hands of all the games, if they were to be kept: a list, or an array of records."""

    def hands_by_game(self) -> Iterator[list[HandResult]]:
        """The hands of each game."""
        ends = accumulate((int(row[counts.HANDS]) for row in self.rows), initial=0)
        games = (self.hands[start:end] for start, end in pairwise(ends))
        if isinstance(self.hands, list):
            return games
        from ..compiled.games import hand_results

        return map(hand_results, games)


def play_games(experiment: Experiment, keeps_hands: bool, compiled: bool, numbers: range) -> Played:
    """Play these games of the experiment."""
    if compiled:
        from .callbacks import play_compiled

        try:
            tables = play_compiled(experiment, numbers, keeps_hands)
        except BotError as error:
            raise experiment.with_whole_game(error) from error.__cause__
        return Played(tables.rows, tables.all_hands() if keeps_hands else [])
    play = _play_by_verbs if experiment.calls_python else _play_in_bulk
    games = [play(experiment, number, keeps_hands) for number in numbers]
    return Played([row for row, _ in games], [hand for _, hands in games for hand in hands])


def total_games(experiments: Sequence[Experiment], compiled: bool, numbers: range) -> Totals:
    """The totals of these games. A sample has each experiment's columns in turn."""
    tables = [play_games(each, False, compiled, numbers).rows for each in experiments]
    return totals_of(tables, experiments[0].rotations)


def totals_of(tables: Sequence[Any], rotations: int) -> Totals:
    """The totals of each experiment's rows of counts, side by side."""
    if isinstance(tables[0], list):
        each = [sum_rotations(rows, rotations) for rows in tables]
        return Totals.of([[n for row in rows for n in row] for rows in zip(*each, strict=True)])
    from ..compiled.games import sums_and_products

    sums, products = sums_and_products(tables, rotations)
    return Totals(len(tables[0]) // rotations, tuple(sums), tuple(map(tuple, products)))


def _play_in_bulk(
    experiment: Experiment, number: int, keeps_hands: bool
) -> tuple[list[int], list[HandResult]]:
    options, most = options_of(experiment.rules), experiment.abandon_after
    row, results = (
        [0] * counts.row_length(options),
        [[HandResult()] for _ in range(most * keeps_hands)],
    )
    plan, key = experiment.plan(), seed_key(experiment.seed)
    play_tables(options, plan, key, [0], [Table(number)], [row], [[0] * most], results)
    return row, [result for (result,) in results[: row[counts.HANDS]]]


def _play_by_verbs(
    experiment: Experiment, number: int, keeps_hands: bool
) -> tuple[list[int], list[HandResult]]:
    game, rotation = experiment.play(number), experiment.rotation(number)
    options, end = options_in(game), state_of(game).standings
    logs = [log for log in hand_logs(game) if isinstance(log.entries[-1], Scoring)]
    row, hands = [0] * counts.row_length(options), []
    for log, scored in zip(logs, game.sheet.rows, strict=True):
        is_unbid = bids_itself(options, log.standings)
        bids = [NO_BID if is_unbid else number_of(options, bid) for bid in scored.bids]
        adjust = list(cast("Scoring", log.entries[-1]).adjust)
        state = HandState(log.standings, bids=bids, tricks_won=list(scored.tricks_won))
        counts.count_hand(options, row, rotation, state, adjust)
        if keeps_hands:
            hands.append(HandResult(bids, state.tricks_won, _dealt(log), adjust))
    leaders = [ending.sole_leader(options, s) for s in (*(log.standings for log in logs[1:]), end)]
    counts.count_ending(options, row, rotation, logs[0].dealer, end, leaders)
    return row, hands


def _dealt(log: HandLog) -> list[int]:
    """The cards that each seat was dealt or, with two seats, drew."""
    hidden = Hidden(hands=list(log.deal.hands), stock=list(log.deal.stock))
    for number, move in enumerate(log.moves[: len(log.deal.stock) // 2]):
        draw_cards(hidden, move.seat, DRAWS - number, move.number)
    return hidden.hands
