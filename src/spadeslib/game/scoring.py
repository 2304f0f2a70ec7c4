"""Scoring a hand, with cards or without."""

from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from functools import partial
from typing import TypeAlias

from ..errors import IllegalActionError
from ..rules import ending
from ..rules.bidding import NO_BID
from ..rules.hand import settle
from ..rules.options import Options
from ..rules.scoring import bids_itself, score_side
from ..rules.state import HandState, Standings, copy_for_settle
from ..support.arguments import as_count, expect
from ..values.bids import BIDS, ZERO, Bid, BidLike
from .dealing import deal
from .game import Game, between_hands, checked_state, close_log
from .log import Concession, Scoring
from .refusals import check_phase
from .score_sheet import Row, ScoreSheet, SideScore, Standing, lazy_row, side_score, with_rows
from .tallies import (
    BySide,
    bids_of_tricks,
    by_seat_or_side,
    check_no_nil,
    checked_adjust,
    checked_bids,
    checked_counts,
    checked_forfeits,
    checked_side_bids,
    padded,
)

__all__ = ["advance", "concede", "score", "score_hand"]

Adjust: TypeAlias = BySide | Callable[[Game], BySide]


def score(game: Game, *, adjust: Adjust = None, forfeit_tricks: Adjust = None) -> Game:
    """Write the finished hand on the sheet, which either ends the game or calls for a deal.

    ``adjust`` adds points for house rules, and ``forfeit_tricks`` takes tricks from a side, as for
    a renege. Each is a sequence by side, a mapping for some sides, or a function that is given the
    game and returns one of those.
    """
    check_phase(game, "scoring", "score")
    options, state, sheet = game._setup.options, game._state, game._setup.sheet
    rulings = Scoring(
        checked_adjust(options, adjust(game) if callable(adjust) else adjust),
        checked_forfeits(
            options, forfeit_tricks(game) if callable(forfeit_tricks) else forfeit_tricks
        ),
    )
    row, after = _settled(options, state, rulings.adjust, rulings.forfeited)
    sheet = with_rows(sheet, (*sheet.rows, row), after.standings)
    return between_hands(sheet, after.dealer, game.seed, close_log(game, rulings), game.last_trick)


def concede(game: Game, side: int) -> Game:
    """End the game by one side giving up. The leader among the other sides wins.

    The hand in progress is not scored.

    >>> concede(deal(new_game(seed=7)), 0)
    <Game: over, side 0 conceded and side 1 won>
    """
    standings = deepcopy(checked_state(game).standings)
    side = as_count(side, "side", 0, game.rules.sides - 1)
    if game.is_over:
        raise IllegalActionError("wrong_phase", "cannot concede now: the game is over")
    ending.concede(game._setup.options, standings, side)
    sheet = with_rows(game.sheet, game.sheet.rows, standings)
    past = close_log(game, Concession(side))
    return between_hands(sheet, game.dealer, game.seed, past, game.last_trick)


def score_hand(
    sheet: ScoreSheet,
    bids: Iterable[BidLike] | None,
    tricks_won: Iterable[int],
    *,
    adjust: BySide = None,
    forfeit_tricks: BySide = None,
) -> ScoreSheet:
    """The sheet with one more hand, from the bids and tricks by seat.

    In a partnership game either may be given by side, unless someone bid nil, and the row holds
    them as given. The bids of a hand that bids itself are ``None``. ``adjust`` and
    ``forfeit_tricks`` are by side. Bids and counts that the rules could not produce are refused,
    with the reason ``bad_tally``.

    >>> score_hand(ScoreSheet(Rules()), [3, 4, "nil", 4], [2, 5, 0, 6]).standings
    (Standing(points=70, bags=0), Standing(points=83, bags=3))
    >>> score_hand(ScoreSheet(Rules()), [6, 5], [7, 6]).rows[0]
    <Row: took/bid 7/6, 6/5; +61, +51>
    """
    expect(sheet, ScoreSheet, "sheet")
    scorer = Scorer(sheet)
    scorer.check_and_add(bids, tricks_won, adjust, forfeit_tricks)
    return scorer.sheet()


def advance(game: Game) -> Game:
    """Do any scoring and dealing that is due, so that someone can act unless the game is over."""
    expect(game, Game, "game")
    game = score(game) if game.phase == "scoring" else game
    return deal(game) if game.phase == "dealing" else game


def won_by_boston(sheet: ScoreSheet) -> bool:
    """Whether the last hand won the game at once, whatever the points."""
    side = sheet.winning_side
    if side is None or sheet.conceded is not None or not sheet.rows:
        return False
    options, row, state = sheet._options, sheet.rows[-1], HandState()
    state.tricks_won[: options.seats] = padded(options, row.tricks_won, 0)
    if sheet.rows[1:] or not bids_itself(options, ScoreSheet(sheet.rules, sheet.start)._standings):
        state.bids[: options.seats] = [bid._number for bid in padded(options, row.bids, ZERO)]
    return score_side(options, state, side, row.sides[side].forfeited_tricks).wins_game


class Scorer:
    """Adds rows to a copy of a sheet, each at a cost that does not grow with its length."""

    def __init__(self, sheet: ScoreSheet) -> None:
        self._first, self._options, self._standings = sheet, sheet._options, sheet._standings
        self.rules, self.rows = sheet.rules, list(sheet.rows)

    @property
    def is_over(self) -> bool:
        """Whether the rows so far end the game."""
        return self._standings.is_over

    def check_and_add(
        self,
        bids: Iterable[BidLike] | None,
        tricks_won: Iterable[int],
        adjust: BySide = None,
        forfeit_tricks: BySide = None,
    ) -> Row:
        """Score a hand as a caller gave it."""
        if self.is_over:
            raise IllegalActionError("wrong_phase", "cannot score another hand: the game is over")
        options, standings = self._options, self._standings
        given = by_seat_or_side(options, tricks_won, "tricks_won")
        tricks = checked_counts(given, options.hand_size)
        side_bids = None
        if bids is not None:
            bids = by_seat_or_side(options, bids, "bids")
            if len(bids) < options.seats and not bids_itself(options, standings):
                side_bids, bids = checked_side_bids(options, standings, bids)
        numbers = checked_bids(options, standings, bids, tricks)
        if len(tricks) < options.seats:
            check_no_nil(numbers)
        rulings = checked_adjust(options, adjust), checked_forfeits(options, forfeit_tricks)
        return self.add(numbers, tricks, *rulings, side_bids)

    def add(
        self,
        bids: Sequence[int],
        tricks_won: Sequence[int],
        adjust: Sequence[int],
        forfeited: Sequence[int],
        side_bids: tuple[Bid, ...] | None = None,
    ) -> Row:
        """Score a hand that the rules are known to allow. The row shows any ``side_bids``."""
        options, seats = self._options, self._options.seats
        finished = HandState(self._standings)
        finished.bids[:seats] = bids[:seats]
        finished.tricks_won[:seats] = padded(options, tricks_won, 0)
        row, after = _settled(options, finished, tuple(adjust), tuple(forfeited))
        if side_bids or len(tricks_won) < seats:
            shown = bids_of_tricks(tricks_won) if NO_BID in bids[:seats] else row.bids
            row = Row(side_bids or shown, tuple(tricks_won), row.sides)
        self._standings = after.standings
        self.rows.append(row)
        return row

    def preview(
        self, bids: Iterable[BidLike] | None, tricks_won: Iterable[int], forfeit_tricks: BySide
    ) -> Row:
        """The row that a hand would make, without adding it."""
        trial = Scorer(with_rows(self._first, (), self._standings))
        return trial.check_and_add(bids, tricks_won, None, forfeit_tricks)

    def concede(self, side: int) -> None:
        """End the game, which is not over, by one side giving up."""
        self._standings = deepcopy(self._standings)
        ending.concede(self._options, self._standings, side)

    def sheet(self) -> ScoreSheet:
        """The sheet with the rows so far."""
        return with_rows(self._first, tuple(self.rows), self._standings)


def _settled(
    options: Options, finished: HandState, adjust: tuple[int, ...], forfeited: tuple[int, ...]
) -> tuple[Row, HandState]:
    """The row of a finished hand, and the state once it is settled."""
    after = copy_for_settle(finished)
    settle(options, after, adjust, forfeited)
    bids, tricks_won = finished.bids[: options.seats], tuple(finished.tricks_won[: options.seats])
    shown = bids_of_tricks(tricks_won) if NO_BID in bids else tuple([BIDS[bid] for bid in bids])
    itemise = partial(_side_scores, options, finished, after.standings, adjust, forfeited)
    return lazy_row(shown, tricks_won, itemise), after


def _side_scores(
    options: Options,
    finished: HandState,
    after: Standings,
    adjust: Sequence[int],
    forfeited: Sequence[int],
) -> tuple[SideScore, ...]:
    scores = [score_side(options, finished, side, forfeited[side]) for side in range(options.sides)]
    standings = map(Standing, after.points, after.bags, after.sets)
    return tuple(map(side_score, scores, adjust, forfeited, standings))
