"""States and events in words, and the score sheet as a table."""

from collections.abc import Iterator, Sequence

from ..game import events
from ..game.public_state import PublicState
from ..game.score_sheet import Row, ScoreSheet, SideScore, Standing, won_by_boston
from ..support.arguments import counted, listed
from ..values.rules import Rules
from .reports import Page, Table

_VERBS = {"drawing": "draw", "bidding": "bid", "exchanging": "pass", "playing": "play"}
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


def status(state: PublicState) -> str:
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


def score_pad(sheet: ScoreSheet, names: Sequence[str] = ()) -> Page:
    """A line for each hand, with each side's bids, tricks, points, total, bags and any sets."""
    rules = sheet.rules
    header = ["Hand"]
    for side in range(rules.sides):
        header += [f"{side_name(rules, side, names)} bid", "Took", "Points", "Total", "Bags"]
        header += ["Sets"] if rules.sets_to_lose else []

    lines = [[str(number), *_cells(rules, row)] for number, row in enumerate(sheet.rows, 1)]
    if not lines or any(standing != Standing() for standing in sheet.start):
        start = [("", "", "", *_standing_cells(rules, side)) for side in sheet.start]
        lines.insert(0, ["Start", *(cell for side in start for cell in side)])

    notes = list(_forfeit_notes(sheet, names))
    if sheet.is_over:
        how = " with a Boston" if won_by_boston(sheet) else ""
        notes.append(f"Game over: {outcome(sheet, names)}{how}.")
    return Page([Table(header, lines), *notes])


def itemised(score: SideScore) -> str:
    """``contract +60, bags +2 = +62``."""
    items = {
        "nil": score.nil_points,
        "set" if score.is_set else "contract": score.contract_points,
        "bags": score.bag_points,
        "bag penalty": score.penalty_points,
        "boston": score.boston_points,
        "adjustment": score.adjustment_points,
    }
    named = ", ".join(f"{name} {points:+}" for name, points in items.items() if points)
    lost = score.forfeited_tricks
    ruling = f" ({counted(lost, 'trick')} forfeited)" if lost else ""
    return f"{named or 'nothing'}{ruling} = {score.total:+}"


def _forfeit_notes(sheet: ScoreSheet, names: Sequence[str]) -> Iterator[str]:
    for number, row in enumerate(sheet.rows, 1):
        for side, score in enumerate(row.sides):
            if score.forfeited_tricks:
                tricks = counted(score.forfeited_tricks, "trick")
                yield f"{side_name(sheet.rules, side, names)} forfeited {tricks} in hand {number}."


def _standing_cells(rules: Rules, standing: Standing) -> list[str]:
    sets = [str(standing.sets)] if rules.sets_to_lose else []
    return [str(standing.points), str(standing.bags), *sets]


def _cells(rules: Rules, row: Row) -> list[str]:
    cells = []
    for side, score in enumerate(row.sides):
        its_seats = slice(side, None, len(row.sides))
        cells += [
            "+".join(map(str, row.bids[its_seats])),
            "+".join(map(str, row.tricks_won[its_seats])),
            f"{score.total:+}",
            *_standing_cells(rules, score.standing),
        ]
    return cells
