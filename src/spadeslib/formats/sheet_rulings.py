"""Reading a score sheet's adjustments, forfeited tricks and concession.

Many tables use a ``penalty`` or ``bonus`` column to note what the rules score anyway.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from ..arguments import quoted
from ..bids import BidLike
from ..errors import FormatError
from ..game.score_sheet import SideScore
from ..game.scoring import Scorer
from .decoding import parse_integers
from .sheet_columns import RulingColumn
from .sheet_rows import CsvRow

Reading: TypeAlias = Literal["without_repeats", "not_read", "as_written"]

_NOTHING = ("", "-", "0", "no", "none", "false")
_YES = ("yes", "y", "x", "true", "1")


class Rulings:
    """Reads the rulings of one row after another, and keeps notes on cells that do not score."""

    def __init__(self, columns: list[RulingColumn], reading: Reading, scorer: Scorer) -> None:
        self.columns = [] if reading == "not_read" else columns
        self.notes: list[str] = []
        self._reading, self._scorer = reading, scorer
        self._bag_penalties = [0] * scorer.rules.sides

    def add_hand(self, entry: CsvRow, bids: list[BidLike] | None, tricks: list[int]) -> None:
        """Score the hand with the row's rulings."""
        sides = self._scorer.rules.sides
        adjust, forfeits = [0] * sides, [0] * sides
        for ruling, count in self._numbers(entry, ("forfeit",)):
            forfeits[ruling.side] += abs(count)
        for ruling, points in self._numbers(entry, ("penalty", "bonus", "adjust")):
            if ruling.kind != "adjust" and self._reading == "without_repeats":
                score = self._scorer.preview(bids, tricks, forfeits).sides[ruling.side]
                if item := self._repeated_item(ruling, abs(points), score):
                    self._note(
                        entry, ruling, f"is taken as a note of the {item}, which counts once"
                    )
                    continue
            adjust[ruling.side] += -abs(points) if ruling.kind == "penalty" else points
        row = self._scorer.check_and_add(bids, tricks, adjust, forfeits)
        for side, score in enumerate(row.sides):
            self._bag_penalties[side] -= score.penalty_points

    def pass_over(self, entry: CsvRow) -> None:
        """Report the rulings in a row that has no hand for them."""
        for ruling, _ in self._numbers(entry, ("penalty", "bonus", "adjust", "forfeit")):
            self._skip(entry, ruling, "is in a row with no hand")

    def concede(self, entry: CsvRow) -> None:
        """End the game if the row says that a side conceded."""
        for ruling in self._filled(entry, ("conceded",)):
            if entry.cell(ruling.column).lower() not in _YES:
                self._skip(entry, ruling, "is not 'yes'")
            elif self._scorer.is_over:
                self._skip(entry, ruling, "comes after the game's end")
            else:
                self._scorer.concede(ruling.side)

    def _filled(self, entry: CsvRow, kinds: Sequence[str]) -> Iterator[RulingColumn]:
        for ruling in self.columns:
            if ruling.kind in kinds and entry.cell(ruling.column).lower() not in _NOTHING:
                yield ruling

    def _numbers(self, entry: CsvRow, kinds: Sequence[str]) -> Iterator[tuple[RulingColumn, int]]:
        for ruling in self._filled(entry, kinds):
            readings = parse_integers(entry.cell(ruling.column))
            if not readings:
                self._skip(entry, ruling, "is not a whole number")
            elif readings[-1]:
                yield ruling, readings[-1]

    def _repeated_item(self, ruling: RulingColumn, points: int, score: SideScore) -> str | None:
        """The item of the hand's score that a cell only repeats, if there is one."""
        if ruling.kind == "bonus":
            return {score.boston_points: "Boston", score.nil_points: "nil"}.get(points)
        charged, each = -score.penalty_points, self._scorer.rules.bag_penalty
        if points in (charged, self._bag_penalties[ruling.side] + charged, charged / (each or 1)):
            return "bag penalty"
        return {-score.nil_points: "failed nil", -score.contract_points: "set"}.get(points)

    def _skip(self, entry: CsvRow, ruling: RulingColumn, why: str) -> None:
        """Refuse the cell or, as a sheet by player may keep remarks there, note it."""
        if entry.columns.teams:
            cell = quoted(entry.cell(ruling.column))
            raise FormatError(f"{cell} {why}", entry.place(ruling.column))
        self._note(entry, ruling, f"{why}, so it is not scored")

    def _note(self, entry: CsvRow, ruling: RulingColumn, remark: str) -> None:
        cell = quoted(entry.cell(ruling.column))
        self.notes.append(f"{entry.place(ruling.column)}: {cell} {remark}")
