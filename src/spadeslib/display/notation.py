"""``notation``: one hand as a few lines that people can paste, read and type."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import Any, TypeAlias

import attrs

from ..game.game import Game, hand_logs, hidden_of
from ..game.history import before_hand, redo
from ..game.log import Concession, Deal, HandLog, Scoring
from ..game.public_state import PublicState, int_rules_of, played_by, position_of, state_of
from ..game.score_sheet import Row, Standing, rulings_of
from ..game.views import View, own_cards_of
from ..inference.deductions import exchanges
from ..rules import bidding, bits
from ..rules.dealing import DRAWS
from ..rules.exchange import dealt_hand
from ..rules.scoring import bids_itself
from ..rules.state import BIDDING, DRAWING, EXCHANGING, NOT_DUE, Hidden
from ..support.arguments import wrong_type
from ..values.bonus_sentences import range_in_words
from ..values.bonuses import CONDITIONS, keywords_of
from ..values.cards import SUITS, CardSet, card_set
from ..values.presets import PRESETS
from ..values.rules import Rules, changed_options

UNKNOWN, SPECTATOR = "-", "spectator"
# In the order in which they are written.
LINES = (
    "Rules", "Bonus", "Start", "Earlier", "Score", "Time", "Conceded", "Dealer", "Seat", "Hands",
    "Stock", "Draws", "Discards", "Drawn", "Position", "Unseen", "Bids", "Looked", "Passed",
    "Leader", "Play",
)  # fmt: skip
_JOKERS = CardSet("BJ LJ")

_Lines: TypeAlias = Iterator[tuple[str, object]]


def notation(game_or_view: Game | View) -> str:
    """The hand in progress, or else the last one, as :doc:`a few lines </formats>` of text.

    It never holds the seed. A game's has every hand, and a view's only what its seat knows, which
    between hands is the score. :meth:`Game.parse` and :meth:`View.parse` read it back.

    >>> game = bid(deal(new_game("short", seed=7, dealer=3), {1: "KJ3.962.AK62.T74"}), 2)
    >>> print(notation(view(game, 1)))
    Rules: short
    Dealer: 3
    Hands: - KJ3.962.AK62.T74 - -
    Bids: 2
    """
    if not isinstance(game_or_view, Game | View):
        raise wrong_type("game_or_view", "a Game or a View", game_or_view)
    lines = _of_game(game_or_view) if isinstance(game_or_view, Game) else _of_view(game_or_view)
    in_order = sorted(lines, key=lambda line: LINES.index(line[0]))
    return "\n".join(f"{name}: {text}" for name, text in in_order if text not in ("", None))


def _of_game(game: Game) -> _Lines:
    logs = hand_logs(game)
    dealt = [number for number, log in enumerate(logs) if isinstance(log.entries[0], Deal)]
    if not dealt:
        yield from _setting(game)
        return
    log = logs[dealt[-1]]
    misdeal = [m for m in log.moves if m.phase == BIDDING and m.number == bidding.MISDEAL]
    # The hand as it stood before whatever cleared the table.
    kept = (e for e in log.entries if not isinstance(e, Scoring | Concession) and e not in misdeal)
    game = reduce(redo, kept, before_hand(game, dealt[-1]))
    yield from _setting(game)
    yield from _public_moves(game, [move.action for move in misdeal])
    yield from _hidden_moves(game, log)


def _hidden_moves(game: Game, log: HandLog) -> _Lines:
    hands = log.deal.hands
    if log.deal.stock:
        hands = tuple(hidden_of(game).hands[: len(hands)])
    yield "Hands", _spaced(map(_pbn, hands))
    yield "Stock", _spaced(map(card_set, log.deal.stock))
    yield "Draws", _spaced(move.action for move in log.moves if move.phase == DRAWING)
    passes = groupby((m for m in log.moves if m.phase == EXCHANGING), lambda move: move.seat)
    yield "Passed", ", ".join(_spaced(move.action for move in moves) for _, moves in passes)


def _of_view(view: View) -> _Lines:
    yield from _setting(view)
    if view.hand is None or view.phase in ("dealing", "over"):
        yield "Seat", SPECTATOR if view.seat is None else view.seat
    if view.phase in ("dealing", "over"):
        return
    yield from _public_moves(view)
    state, (passed, received, _) = state_of(view), own_cards_of(view)
    held = state.hand | played_by(view, view.seat)
    hands = [UNKNOWN] * view.rules.seats
    if view.seat is not None and view.hand is not None:
        hands[view.seat] = _pbn(dealt_hand(Hidden([held], [passed], [received]), 0))
    yield "Hands", _spaced(hands)  # Even if none is known, it shows that they are dealt.
    yield "Draws", DRAWS - state.draws_left if state.draws_left else None
    yield "Discards", view.discards or None
    yield "Drawn", view.drawn
    yield "Passed", ", ".join(filter(None, _passes_seen(view)))
    if position := position_of(view):
        yield "Unseen", card_set(position.cards & ~held)
    elif view.rules.first_trick == "lowest_club":
        yield "Leader", view.tricks[0].leader if view.tricks else view.leader


def _passes_seen(view: View) -> Iterator[str]:
    for swap in exchanges(view):
        for seat in swap.bidder, swap.partner:
            known = {seat: view.passed, swap.other(seat): view.received}
            cards = None if view.seat is None else known.get(view.seat)
            yield _spaced(cards or [UNKNOWN] * swap.passes[seat])


def _setting(state: PublicState) -> _Lines:
    """The rules, the score and the dealer."""
    rules, sheet, standings = state.rules, state.sheet, state_of(state).standings
    yield "Rules", _rules_text(rules)
    for bonus in rules.bonuses:
        conditions = {key: value for key, value in keywords_of(bonus).items() if key in CONDITIONS}
        name = json.dumps(bonus.name, ensure_ascii=False)
        yield "Bonus", f"{name}, {bonus.points}, {_keywords(conditions)}"
    # The earlier hands are given only if they decide something that the score does not show.
    seems_first = sheet.rows and bids_itself(int_rules_of(state), replace(standings, hands=0))
    if sheet.rows and (rules.max_hands or standings.ending != NOT_DUE or seems_first):
        yield "Start", score_text(sheet.start)
        yield from (("Earlier", _row_text(row)) for row in sheet.rows)
    yield "Score", score_text(sheet.standings)
    if (hand := sheet.time_called_at) is not None:
        yield "Time", "called" if hand > len(sheet.rows) else f"called at hand {hand}"
    yield "Conceded", sheet.conceded
    yield "Dealer", state.dealer


def _public_moves(state: PublicState, calls: Sequence[object] = ()) -> _Lines:
    options, bids, order = int_rules_of(state), state.bids, bidding_order(state)
    words = [*filter(None, (bids[seat] for seat in order)), *calls]
    yield "Bids", _spaced(map(_figure, words))
    if position := position_of(state):
        yield "Position", _keywords(position.to_dict())
    elif state.phase == "bidding" and not calls:
        down = bidding.dealt_face_down(options, state_of(state).standings.points)
        looked = down & ~state_of(state).face_down
        if isinstance(state, View) and state.seat is not None:  # Its hand shows that it has looked.
            looked &= ~(1 << state.seat)
        yield "Looked", _spaced(seat for seat in order if bits.has(looked, seat) and not bids[seat])
    tricks = [*(trick.cards for trick in state.tricks), state.trick]
    yield "Play", ", ".join(map(_spaced, filter(None, tricks)))


def bidding_order(state: PublicState) -> list[int]:
    """The seats, in the order in which they bid."""
    options = int_rules_of(state)
    return [bidding.bidder_at(options, state.dealer, place) for place in range(options.seats)]


def _rules_text(rules: Rules) -> str:
    """The nearest preset, and the options that differ from it."""
    changes = {name: changed_options(rules, preset.to_dict()) for name, preset in PRESETS.items()}
    nearest = min(changes, key=lambda name: len(changes[name]))
    return ", ".join(filter(None, (nearest, _keywords(changes[nearest]))))


def score_text(standings: Iterable[Standing]) -> str:
    """``120/3 95/0``, with any counts of sets after the bags; or nothing for no score."""
    sides = [attrs.astuple(standing) for standing in standings]
    size = max([2, *(place for side in sides for place, n in enumerate(side, 1) if n)])
    text = _spaced("/".join(map(str, side[:size])) for side in sides)
    return text if any(map(any, sides)) else ""


def _row_text(row: Row) -> str:
    earned = [side.bonuses for side in row.sides if side.bonuses]
    given = {"bids": list(row.bids), "tricks_won": list(row.tricks_won)} | rulings_of(row)
    return _keywords(given | ({"bonuses": earned} if earned else {}))


def _keywords(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_value_text(value)}" for name, value in values.items())


def _value_text(value: Any) -> str:
    if isinstance(value, list):
        return _spaced(map(_figure, value))
    if isinstance(value, tuple):
        return range_in_words(value)
    return str(value) if isinstance(value, CardSet) else str(value).lower()


def _figure(value: object) -> str:
    """A bid or a count as one word, with a pair as in ``nil+4``."""
    parts = value if isinstance(value, tuple) else [value]
    return "+".join(map(str, parts)).replace(" ", "-")


def _pbn(mask: int) -> str:
    """``BJ+AK4.T98.765.432``. PBN has no jokers, so any come first."""
    cards = card_set(mask)
    suits = ("".join(str(c)[0] for c in cards - _JOKERS if c.suit == suit) for suit in SUITS[::-1])
    return "+".join([*map(str, cards & _JOKERS), ".".join(suits)])


def _spaced(values: Iterable[object]) -> str:
    return " ".join(map(str, values))
