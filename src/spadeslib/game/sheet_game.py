"""The game that an ``adjust`` function is given for a hand of a score sheet."""

from __future__ import annotations

from typing import Any, NoReturn, cast

import attrs

from ..errors import SpadesError
from ..rules.state import SCORING
from ..values.bids import Bid
from .game import Game, Secrets, empty_table
from .public_state import Setup
from .score_sheet import ScoreSheet
from .tallies import Tally


def _refuse(what: str) -> NoReturn:
    raise SpadesError(f"the score sheet does not hold {what}")


def _missing(what: str) -> Any:
    return property(lambda _self: _refuse(what))


@attrs.frozen
class _NoSecrets:
    """Stands for a game's private part, so that a view, a record or a replay is refused too."""

    seed, hidden, past = _missing("a seed"), _missing("the cards"), _missing("the moves")


@attrs.frozen(repr=False)
class SheetGame(Game):
    """A game of which only the sheet and one hand's tally are known. To read more is an error."""

    _tally: Tally | None
    """``None`` once the hand is scored."""

    dealer = _missing("the dealer (game.dealer)")
    hands = _missing("the cards (game.hands)")
    leader = _missing("who won the last trick (game.leader)")
    tricks = _missing("the cards played (game.tricks)")
    last_trick = _missing("the cards played (game.last_trick)")
    spades_broken = _missing("the cards played (game.spades_broken)")

    @property
    def bids(self) -> tuple[Bid | None, ...]:
        """By seat, if the sheet has them so."""
        bids = super().bids
        if self._tally and self._tally.bid_by_side and any(bids):
            _refuse("each player's bid (game.bids); game.contracts has each side's")
        return bids

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """By seat, if the sheet has them so."""
        tricks = super().tricks_won
        if self._tally and self._tally.won_by_side and any(tricks):
            _refuse("each player's tricks (game.tricks_won); score(game).sheet has each side's")
        return tricks

    def __repr__(self) -> str:
        return f"<Game from a score sheet: hand {len(self.sheet.rows) + 1}, {self.phase}>"


def sheet_game(sheet: ScoreSheet, tally: Tally | None) -> Game:
    """A game with only this sheet, and any hand that waits to be scored."""
    state = empty_table(sheet._standings, 0)
    if tally is not None:
        seats = len(tally.bids)
        state.phase, state.bids[:seats] = SCORING, tally.bids
        state.tricks_won[:seats] = tally.tricks_won
    setup = Setup(sheet._options, sheet, None, None)
    return SheetGame(setup, state, (), cast("Secrets", _NoSecrets()), tally)
