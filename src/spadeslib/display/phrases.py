"""Short descriptions of states and events."""

from collections.abc import Sequence

from ..arguments import listed
from ..game import events
from ..game.public import Public
from ..game.score_sheet import ScoreSheet
from ..variants.options import Rules

_VERBS = {"drawing": "draw", "bidding": "bid", "exchanging": "pass", "playing": "play"}


def status(state: Public) -> str:
    """``hand 2, seat 1 to play``."""
    if state.is_over:
        return f"over, {outcome(state.sheet)}"
    hand = f"hand {len(state.sheet.rows) + 1}"
    if state.phase == "dealing":
        return f"{hand}, seat {state.dealer} to deal"
    if state.phase == "scoring":
        return f"{hand}, to be scored"
    return f"{hand}, seat {state.turn} to {_VERBS[state.phase]}"


def outcome(sheet: ScoreSheet, names: Sequence[str] = ()) -> str:
    """``side 0 won``, or the same with the players' names."""

    def name(side: int) -> str:
        return side_name(sheet.rules, side, names) if names else f"side {side}"

    winner = sheet.winning_side
    result = "a draw" if winner is None else f"{name(winner)} won"
    if sheet.conceded is None:
        return result
    return f"{name(sheet.conceded)} conceded and {'it is ' * (winner is None)}{result}"


def side_name(rules: Rules, side: int, names: Sequence[str] = ()) -> str:
    """``Side 0``, or the names of its players."""
    return " & ".join(names[side :: rules.sides]) if names else f"Side {side}"


def sentence(event: events.Event) -> str:
    """``seat 2 plays AS``."""
    match event:
        case events.HandDealt(dealer):
            return f"seat {dealer} deals"
        case events.HandScored(row):
            return f"the hand scores {listed((f'{side.total:+}' for side in row.sides), 'and')}"
        case events.CardDrawn(seat, kept):
            return f"seat {seat} {'keeps' if kept else 'discards'} the card that it drew"
        case events.GameOver(side):
            return f"the game is over: {'a draw' if side is None else f'side {side} won'}"
    return _SENTENCES[event.kind].format_map(event.to_dict())


_SENTENCES = {
    "misdeal_called": "seat {seat} calls a misdeal",
    "conceded": "side {side} concedes",
    "looked": "seat {seat} looks",
    "bid_made": "seat {seat} bids {bid}",
    "card_passed": "seat {seat} passes a card",
    "card_played": "seat {seat} plays {card}",
    "spades_broken": "seat {seat} breaks spades",
    "trick_won": "seat {seat} wins the trick",
    "nil_failed": "seat {seat} fails its nil",
}
