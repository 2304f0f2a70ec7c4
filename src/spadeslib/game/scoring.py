"""Scoring a hand, with cards or without."""

from collections.abc import Iterable, Sequence

from ..arguments import expect
from ..bids import BIDS, BidLike
from ..errors import IllegalActionError
from ..rules.hand import settle
from ..rules.scoring import score_side
from ..rules.state import HandState, copy_into
from .dealing import deal
from .game import Game, between_hands
from .log import HandLog, Scoring
from .refusals import check_phase
from .score_sheet import Row, ScoreSheet, side_score, with_rows
from .tallies import Adjust, checked_adjust, checked_bids, checked_tricks

__all__ = ["advance", "score", "score_hand"]


def score(game: Game, *, adjust: Adjust = None) -> Game:
    """Write the finished hand on the sheet, which either ends the game or calls for a deal.

    ``adjust`` adds points for house rules: a sequence by side, or a mapping for some sides.
    """
    check_phase(game, "scoring", "score")
    state, added = game._state, checked_adjust(game._setup.options, adjust)
    scorer = Scorer(game.sheet, state.dealer)
    scorer.add(state.bids, state.tricks_won, added)
    log = HandLog(state.dealer, state.standings, (*game._log, Scoring(added)))
    return between_hands(scorer.sheet(), scorer.dealer, game.seed, (*game._secrets.past, log))


def score_hand(
    sheet: ScoreSheet, bids: Iterable[BidLike], tricks_won: Iterable[int], *, adjust: Adjust = None
) -> ScoreSheet:
    """The sheet with one more hand, from the bids and tricks by seat.

    Bids and counts that the rules could not produce are refused, with the reason ``bad_tally``.

    >>> score_hand(ScoreSheet(Rules()), [3, 4, "nil", 4], [2, 5, 0, 6]).standings
    (Standing(points=70, bags=0), Standing(points=83, bags=3))
    """
    expect(sheet, ScoreSheet, "sheet")
    scorer = Scorer(sheet)
    scorer.check_and_add(bids, tricks_won, adjust)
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
        self._state = HandState(dealer=dealer)
        copy_into(self._state.standings, sheet._standings)
        self.rows = list(sheet.rows)

    @property
    def dealer(self) -> int:
        """Who deals next."""
        return self._state.dealer

    @property
    def is_over(self) -> bool:
        """Whether the rows so far end the game."""
        return self._state.standings.is_over

    def check_and_add(
        self, bids: Iterable[BidLike], tricks_won: Iterable[int], adjust: Adjust = None
    ) -> Row:
        """Score a hand as a caller gave it."""
        if self.is_over:
            raise IllegalActionError("wrong_phase", "cannot score another hand: the game is over")
        options = self._options
        return self.add(
            checked_bids(options, self._state.standings, bids),
            checked_tricks(options, tricks_won, options.hand_size),
            checked_adjust(options, adjust),
        )

    def add(self, bids: Sequence[int], tricks_won: Sequence[int], adjust: Sequence[int]) -> Row:
        """Score a hand that the rules are known to allow."""
        options, state = self._options, self._state
        seats, sides = options.seats, range(options.sides)
        state.bids[:seats], state.tricks_won[:seats] = bids[:seats], tricks_won[:seats]
        scores = [score_side(options, state, side) for side in sides]
        settle(options, state, adjust)
        row = Row(
            tuple(BIDS[bid] for bid in bids[:seats]),
            tuple(tricks_won[:seats]),
            tuple(side_score(scores[n], adjust[n], state.standings.points[n]) for n in sides),
        )
        self.rows.append(row)
        return row

    def sheet(self) -> ScoreSheet:
        """The finished sheet. No row may be added afterwards."""
        return with_rows(self._first, tuple(self.rows), self._state.standings)
