"""Adding a hand to the score sheet, from a played game or a tally; conceding; calling time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, cast

import attrs

from ..errors import IllegalActionError
from ..rules import ending
from ..rules.bonuses import NOTHING_EARNED, earned_in_play
from ..rules.hand import settle
from ..rules.scoring import score_sides
from ..rules.state import NOT_CALLED, copy_for_step, copy_scoreboard
from ..support.arguments import as_count, expect
from ..values.bids import BidLike
from .dealing import deal
from .game import Game, between_hands, empty_table, logs_with, make_game
from .log import Concession, Scoring, TimeCall
from .refusals import check_phase
from .score_sheet import Row, ScoreSheet, side_score, with_rows
from .sheet_game import SheetGame, sheet_game
from .tallies import Bids, BySide, Tally, Tricks, as_shown, checked_rulings, checked_tally
from .told_bonuses import Earned, check_told, earned_by_tally, with_bonuses

Ruling: TypeAlias = BySide | Callable[[Game], BySide]
"""Points or tricks by side, or a function that is given the game and returns them."""


def score(
    game: Game, *, adjust: Ruling = None, forfeit_tricks: Ruling = None, award_tricks: Ruling = None
) -> Game:
    """Write the finished hand on the sheet, which either ends the game or calls for a deal.

    ``adjust`` adds points on top of any bonuses. ``forfeit_tricks`` takes tricks from a side and
    ``award_tricks`` gives them, as for a renege. Each is a sequence by side, a mapping for some
    sides, or a function that is given the game and returns one of those.
    """
    check_phase(game, "scoring", "score")
    options, state = game._setup.options, game._state
    scorer = Scorer(game.sheet, state.dealer)
    given = [r(game) if callable(r) else r for r in (adjust, forfeit_tricks, award_tricks)]
    rulings = checked_rulings(options, *given)
    if isinstance(game, SheetGame):
        tally = cast("Tally", game._tally)
        earned = earned_by_tally(options, state.standings, tally, rulings)
        scorer.add(state.bids, state.tricks_won, earned, rulings, tally)
        return sheet_game(scorer.sheet(), None)
    earned = NOTHING_EARNED
    if options.bonus_count:
        scores = score_sides(options, state, rulings.forfeit_tricks, rulings.award_tricks)
        earned = earned_in_play(options, state, scores)
    scorer.add(state.bids, state.tricks_won, earned, rulings)
    return _after_entry(game, rulings, scorer)


def call_time(game: Game) -> Game:
    """Call time. Any hand that is dealt is finished, and the game ends once a side leads alone.

    >>> call_time(new_game(start=[Standing(120), Standing(90)])).ending
    'time'
    """
    expect(game, Game, "game")
    scorer, is_dealt = Scorer(game.sheet, game.dealer), game.phase != "dealing"
    scorer.call_time(game._state.standings.hands + is_dealt)
    if not is_dealt:
        return _after_entry(game, TimeCall(), scorer)
    setup, state = attrs.evolve(game._setup, sheet=scorer.sheet()), copy_for_step(game._state)
    state.standings = setup.sheet._standings
    return make_game(setup, state, (*game._log, TimeCall()), game._secrets)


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
    bids: Iterable[BidLike | Sequence[BidLike]] | None,
    tricks_won: Iterable[int | Sequence[int]] | None,
    *,
    adjust: BySide = None,
    forfeit_tricks: BySide = None,
    award_tricks: BySide = None,
    bonuses: Mapping[str, BySide] | None = None,
) -> ScoreSheet:
    """The sheet with one more hand, from the bids and tricks by seat.

    In a partnership game either may be given by side, and the row holds them as given. A side with
    a nil then needs a pair, with a figure for each partner. The bids of a hand that bids itself are
    ``None``, and so are the tricks of one that is thrown in. The rulings are by side, as for
    :func:`score`. Bids and counts that the rules could not produce are refused, with the reason
    ``bad_tally``.

    ``bonuses`` says how often each side earned a bonus that the bids and tricks do not settle, as
    in ``{"Black lady": {1: 1}}``. The hand is refused if it leaves one of those out.

    >>> score_hand(ScoreSheet(Rules()), [3, 4, "nil", 4], [2, 5, 0, 6]).standings
    (Standing(points=70, bags=0), Standing(points=83, bags=3))
    >>> score_hand(ScoreSheet(Rules()), [6, 5], [7, 6]).rows[0]
    <Row: took/bid 7/6, 6/5; +61, +51>
    >>> score_hand(ScoreSheet(Rules()), [("nil", 4), 6], [(0, 5), 8]).rows[0]
    <Row: took/bid 0+5/nil+4, 8/6; +141, +62>
    """
    expect(sheet, ScoreSheet, "sheet")
    scorer = Scorer(sheet)
    rulings = {"adjust": adjust, "forfeit_tricks": forfeit_tricks, "award_tricks": award_tricks}
    scorer.check_and_add(bids, tricks_won, bonuses, **rulings)
    return scorer.sheet()


def advance(game: Game, *, adjust: Ruling = None) -> Game:
    """Do any scoring and dealing that is due, so that someone can act unless the game is over.

    ``adjust`` is given to :func:`score`, if a hand is scored.
    """
    expect(game, Game, "game")
    game = score(game, adjust=adjust) if game.phase == "scoring" else game
    return deal(game) if game.phase == "dealing" else game


class Scorer:
    """Adds rows to a copy of a sheet, each at a cost that does not grow with its length."""

    def __init__(self, sheet: ScoreSheet, dealer: int = 0) -> None:
        self._first, self._options = sheet, sheet._options
        self._state = empty_table(copy_scoreboard(sheet._standings), dealer)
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
        self, bids: Bids, tricks_won: Tricks, bonuses: Earned = None, **given: BySide
    ) -> Row:
        """Score a hand as a caller gave it, with any of the keywords of ``score_hand``."""
        tally, options = self._checked_tally(bids, tricks_won, bonuses), self._options
        rulings, earned = checked_rulings(options, **given), NOTHING_EARNED
        if options.bonus_count:
            earned = earned_by_tally(options, self._state.standings, tally, rulings)
            check_told(self.rules, tally, earned)
        return self.add(tally.bids, tally.tricks_won, earned, rulings, tally)

    def _checked_tally(self, bids: Bids, tricks_won: Tricks, bonuses: Earned) -> Tally:
        self._check_not_over("score another hand")
        tally = checked_tally(self._options, self._state.standings, bids, tricks_won)
        return with_bonuses(self.rules, tally, bonuses)

    def unscored(self, bids: Bids, tricks_won: Tricks, bonuses: Earned = None) -> Game:
        """A game with no cards, in which this hand is waiting to be scored."""
        tally = self._checked_tally(bids, tricks_won, bonuses)
        sheet = with_rows(self._first, tuple(self.rows), copy_scoreboard(self._state.standings))
        return sheet_game(sheet, tally)

    def add(
        self,
        bids: Sequence[int],
        tricks_won: Sequence[int],
        earned: Sequence[int],
        rulings: Scoring,
        given: Tally | None = None,
    ) -> Row:
        """Score a hand that is known to be legal. The row shows no more than was ``given``."""
        options, state, seats = self._options, self._state, self._options.seats
        bids, tricks_won = bids[:seats], tricks_won[:seats]
        state.bids[:seats] = bids
        state.tricks_won[:seats] = tricks_won
        scores = score_sides(options, state, rulings.forfeit_tricks, rulings.award_tricks)
        settle(options, state, scores, earned, rulings.adjust)
        after = state.standings
        standings = after.points, after.bags, after.sets, after.sets_in_a_row
        parts = scores[: options.sides], earned, *rulings, *standings
        sides = tuple(map(partial(side_score, options), *parts))
        self.rows.append(Row(*as_shown(options, bids, tricks_won, given), sides))
        return self.rows[-1]

    def preview(self, bids: Bids, tricks_won: Tricks, **keywords: Any) -> Row:
        """The row that a hand would make, without adding it."""
        trial = Scorer(with_rows(self._first, (), self._state.standings))
        return trial.check_and_add(bids, tricks_won, **keywords)

    def call_time(self, hand: int) -> None:
        """Call time in the hand of this number, or after it if it is the last that was scored."""
        self._check_not_over("call time now")
        if self._state.standings.time_called_at != NOT_CALLED:
            raise IllegalActionError("wrong_phase", "time has been called already")
        ending.call_time(self._options, self._state.standings, hand)

    def _check_not_over(self, deed: str) -> None:
        if self.is_over:
            raise IllegalActionError("wrong_phase", f"cannot {deed}: the game is over")

    def concede(self, side: int) -> int:
        """End the game by one side giving up, and return that side as a plain ``int``."""
        side = as_count(side, "side", 0, self._options.sides - 1)
        self._check_not_over("concede now")
        ending.concede(self._options, self._state.standings, side)
        return side

    def sheet(self) -> ScoreSheet:
        """The sheet with all the rows. It takes over the standings, so add no more after this."""
        return with_rows(self._first, tuple(self.rows), self._state.standings)


def _after_entry(game: Game, last: Scoring | Concession | TimeCall, scorer: Scorer) -> Game:
    """The game with the scorer's sheet, and with this entry as the end of the hand's log."""
    past = logs_with(game, (*game._log, last))
    return between_hands(scorer.sheet(), scorer.dealer, game.seed, past, game.last_trick)
