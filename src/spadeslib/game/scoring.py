"""Scoring a hand, with cards or without."""

from collections.abc import Iterable

from ..arguments import expect
from ..bids import BidLike
from ..errors import IllegalActionError
from ..kernel import ending, scoring, seats
from ..kernel.options import Options
from ..rules.options import kernel_options
from .dealing import between_hands
from .refusals import check_phase
from .sheets import Progress, Row, ScoreSheet, with_rows
from .state import Game, hand_log
from .tallies import Adjust, checked_adjust, checked_bids, checked_tricks


def score(game: Game, *, adjust: Adjust = None) -> Game:
    """Write the finished hand on the sheet, which either ends the game or calls for a deal.

    ``adjust`` adds points for house rules: a sequence by side, or a mapping for some sides.
    """
    check_phase(game, "scoring", "score")
    table, secrets, sheet = game._table, game._secrets, game.sheet
    added = checked_adjust(table.options, adjust)
    row, progress = scored_row(
        table.options, sheet._progress, table.setting.bids, table.tricks_won, added
    )
    return between_hands(
        table.options,
        with_rows(sheet, (*sheet.rows, row), progress),
        seats.left_of(table.options, game.dealer),
        secrets.seed,
        (*secrets.past, hand_log(game, added)),
    )


def score_hand(
    sheet: ScoreSheet, bids: Iterable[BidLike], tricks_won: Iterable[int], *, adjust: Adjust = None
) -> ScoreSheet:
    """The sheet with one more hand, from the bids and tricks by seat.

    Bids and counts that the rules could not produce are refused, with the reason ``bad_tally``.

    >>> score_hand(ScoreSheet(Rules()), [3, 4, "nil", 4], [2, 5, 0, 6]).standings
    (Standing(points=70, bags=0), Standing(points=83, bags=3))
    """
    expect(sheet, ScoreSheet, "sheet")
    row, progress = next_row(kernel_options(sheet.rules), sheet._progress, bids, tricks_won, adjust)
    return with_rows(sheet, (*sheet.rows, row), progress)


def next_row(
    options: Options,
    progress: Progress,
    bids: Iterable[BidLike],
    tricks_won: Iterable[int],
    adjust: Adjust,
) -> tuple[Row, Progress]:
    """Check and score a tally, at a cost that does not grow with the sheet."""
    if progress.verdict.is_over:
        raise IllegalActionError("wrong_phase", "cannot score another hand: the game is over")
    return scored_row(
        options,
        progress,
        checked_bids(options, progress.points, bids),
        checked_tricks(options, tricks_won, options.hand_size),
        checked_adjust(options, adjust),
    )


def scored_row(
    options: Options,
    before: Progress,
    bids: tuple[int, ...],
    tricks_won: tuple[int, ...],
    adjust: tuple[int, ...],
) -> tuple[Row, Progress]:
    """Score a tally that is known to be sound."""
    scores, points, bags = [], [], []
    for side, adjustment in enumerate(adjust):
        score = scoring.score_side(options, side, bids, tricks_won, before.bags[side])
        scores.append(score)
        points.append(before.points[side] + scoring.total_points(score) + adjustment)
        bags.append(score.bags)
    hands = before.hands + 1
    verdict = ending.judge(options, points, hands, before.verdict.is_due)
    after = Progress(hands, tuple(points), tuple(bags), verdict)
    return Row(tricks_won, bids, tuple(scores), adjust, after.points), after
