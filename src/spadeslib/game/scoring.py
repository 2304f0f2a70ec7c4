"""Adding a hand to the score sheet, from a played game or from a tally; and conceding."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from ..errors import IllegalActionError
from ..rules import ending
from ..rules.bidding import NO_BID
from ..rules.hand import settle
from ..rules.scoring import bids_itself, score_sides
from ..rules.state import SCORING, copy_standings
from ..support.arguments import as_count, expect
from ..values.bids import BIDS, Bid, BidLike
from .dealing import deal
from .game import Game, between_hands, empty_table, logs_with
from .log import Concession, Scoring
from .refusals import check_phase
from .score_sheet import Row, ScoreSheet, lazy_row, one_each, with_rows
from .tallies import (
    BySide,
    bids_of_tricks,
    check_no_nil,
    checked_adjust,
    checked_bids,
    checked_counts,
    checked_forfeits,
    checked_side_bids,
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
    options, state, scorer = game._setup.options, game._state, Scorer(game.sheet, game.dealer)
    rulings = Scoring(
        checked_adjust(options, adjust(game) if callable(adjust) else adjust),
        checked_forfeits(
            options, forfeit_tricks(game) if callable(forfeit_tricks) else forfeit_tricks
        ),
    )
    scorer.add(state.bids, state.tricks_won, *rulings)
    return _after_entry(game, rulings, scorer)


def concede(game: Game, side: int) -> Game:
    """End the game by one side giving up. The leader among the other sides wins.

    The hand in progress is not scored.

    >>> concede(deal(new_game(seed=7)), 0)
    <Game: over, side 0 conceded and side 1 won>
    """
    expect(game, Game, "game")
    scorer = Scorer(game.sheet, game.dealer)
    return _after_entry(game, Concession(scorer.concede(side)), scorer)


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


class Scorer:
    """Adds rows to a copy of a sheet, each at a cost that does not grow with its length."""

    def __init__(self, sheet: ScoreSheet, dealer: int = 0) -> None:
        self._first, self._options = sheet, sheet._options
        self._state = empty_table(copy_standings(sheet._standings), dealer)
        self.rules, self.rows = sheet.rules, list(sheet.rows)

    @property
    def dealer(self) -> int:
        """The seat that deals the next hand."""
        return self._state.dealer

    @property
    def is_over(self) -> bool:
        """Whether the rows so far end the game."""
        return self._state.standings.is_over

    def check_and_add(
        self,
        bids: Iterable[BidLike] | None,
        tricks_won: Iterable[int],
        adjust: BySide = None,
        forfeit_tricks: BySide = None,
    ) -> Row:
        """Score a hand as a caller gave it."""
        (numbers, tricks, side_bids), options = self._checked(bids, tricks_won), self._options
        rulings = checked_adjust(options, adjust), checked_forfeits(options, forfeit_tricks)
        return self.add(numbers, tricks, *rulings, side_bids)

    def unscored(self, bids: Iterable[BidLike] | None, tricks_won: Iterable[int]) -> Game:
        """A game with no cards, in which this hand is waiting to be scored."""
        numbers, tricks, _ = self._checked(bids, tricks_won)
        sheet = with_rows(self._first, tuple(self.rows), copy_standings(self._state.standings))
        game = between_hands(sheet, self.dealer, 0, (), None)
        state = game._state
        state.phase, state.bids[: len(numbers)] = SCORING, numbers
        state.tricks_won[: len(tricks)] = tricks
        return game

    def _checked(
        self, bids: Iterable[BidLike] | None, tricks_won: Iterable[int]
    ) -> tuple[Sequence[int], Sequence[int], tuple[Bid, ...] | None]:
        if self.is_over:
            raise IllegalActionError("wrong_phase", "cannot score another hand: the game is over")
        options, standings = self._options, self._state.standings
        given = one_each(tricks_won, "tricks_won", seats=options.seats, sides=options.sides)
        tricks = checked_counts(given, options.hand_size)
        side_bids = None
        if bids is not None:
            bids = one_each(bids, "bids", seats=options.seats, sides=options.sides)
            if len(bids) < options.seats and not bids_itself(options, standings):
                side_bids, bids = checked_side_bids(options, standings, bids)
        numbers = checked_bids(options, standings, bids, tricks)
        if len(tricks) < options.seats:
            check_no_nil(numbers)
        return numbers, tricks, side_bids

    def add(
        self,
        bids: Sequence[int],
        tricks_won: Sequence[int],
        adjust: Sequence[int],
        forfeited: Sequence[int],
        side_bids: tuple[Bid, ...] | None = None,
    ) -> Row:
        """Score a hand that the rules are known to allow. The row shows any ``side_bids``."""
        options, state, seats = self._options, self._state, self._options.seats
        bids, tricks_won = bids[:seats], tricks_won[:seats]
        state.bids[:seats] = bids
        state.tricks_won[:seats] = (*tricks_won, 0, 0)[:seats]  # A side's go to its first seat.
        scores, after = score_sides(options, state, forfeited), state.standings
        settle(options, state, scores, adjust)
        sides = zip(scores, adjust, forfeited, after.points, after.bags, after.sets, strict=False)
        shown = bids_of_tricks(tricks_won) if NO_BID in bids else tuple([BIDS[bid] for bid in bids])
        self.rows.append(lazy_row(side_bids or shown, tuple(tricks_won), [*sides][: options.sides]))
        return self.rows[-1]

    def preview(
        self, bids: Iterable[BidLike] | None, tricks_won: Iterable[int], forfeit_tricks: BySide
    ) -> Row:
        """The row that a hand would make, without adding it."""
        trial = Scorer(with_rows(self._first, (), self._state.standings))
        return trial.check_and_add(bids, tricks_won, None, forfeit_tricks)

    def concede(self, side: int) -> int:
        """End the game by one side giving up, and return that side as a plain ``int``."""
        side = as_count(side, "side", 0, self._options.sides - 1)
        if self.is_over:
            raise IllegalActionError("wrong_phase", "cannot concede now: the game is over")
        ending.concede(self._options, self._state.standings, side)
        return side

    def sheet(self) -> ScoreSheet:
        """The sheet with all the rows. It takes over the standings, so add no more after this."""
        return with_rows(self._first, tuple(self.rows), self._state.standings)


def _after_entry(game: Game, last: Scoring | Concession, scorer: Scorer) -> Game:
    """The game with the scorer's sheet, and with this entry as the end of the hand's log."""
    past = logs_with(game, (*game._log, last))
    return between_hands(scorer.sheet(), scorer.dealer, game.seed, past, game.last_trick)
