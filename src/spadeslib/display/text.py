"""States and events in words, and the score sheet as a table."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from ..errors import SpadesError
from ..game import events
from ..game.public_state import PublicState
from ..game.score_sheet import Row, ScoreSheet, SideScore, Standing, is_played, joined_texts
from ..rules.ending import ends_game
from ..rules.seats import MOST_SEATS
from ..support.arguments import counted, listed
from ..values.rules import SET_LIMITS, Rules, int_rules
from .reports import Grid, Page

_VERBS = {
    "dealing": "deal", "drawing": "draw", "bidding": "bid", "exchanging": "pass", "playing": "play",
}  # fmt: skip
_SENTENCES = {
    "hand_dealt": "seat {dealer} deals",
    "misdeal_called": "seat {seat} calls a misdeal",
    "conceded": "side {side} concedes",
    "looked": "seat {seat} looks",
    "bid_made": "seat {seat} bids {bid}",
    "card_passed": "seat {seat} passes a card",
    "card_played": "seat {seat} plays {card}",
    "spades_broken": "seat {seat} breaks spades",
    "trick_won": "seat {seat} wins the trick",
    "nil_failed": "seat {seat} fails its nil",
    "time_called": "time is called",
    "hand_thrown_in": "the bids total too little, and the hand is thrown in",
}
_WHY_IT_ENDED = {
    "boston": " with a Boston",
    "first_hand": ", as the other side took too few tricks in the first hand",
    "target": " with the target of {target} reached",
    "losing_score": " with the losing score of {losing_score} reached",
    "time": " after time was called",
    "max_hands": " at the limit of {hands}",
}
# A seat is "it", and a person "they".
_PRONOUNS = {"it holds": "they hold"}
_PRONOUNS |= {f"it {verb}": f"they {verb}" for verb in ("may", "cannot", "drew")}
_PRONOUNS |= {f"its {noun}": f"their {noun}" for noun in ("cards", "nil", "partner", "side")}
_SET_HEADINGS = {"sets": "Sets", "sets_in_a_row": "In a row"}


def status(state: PublicState, names: Sequence[str] = ()) -> str:
    """``hand 2, seat 1 to play``."""
    if state.is_over:
        return f"over, {outcome(state.sheet, names)}"
    hand = f"hand {len(state.sheet.rows) + 1}"
    if state.phase == "scoring":
        return f"{hand}, {'' if any(state.tricks_won) else 'thrown in, '}to be scored"
    seat = state.dealer if state.turn is None else state.turn
    return f"{hand}, {names[seat] if names else f'seat {seat}'} to {_VERBS[state.phase]}"


def with_names(text: str, names: Sequence[str]) -> str:
    """An event's or an error's words, with a name for each seat and side."""

    def renamed(found: re.Match[str]) -> str:
        kind, number = found.groups()
        if kind is None:
            return _PRONOUNS[found[0]]
        if int(number) >= len(names):
            raise SpadesError(f"names needs one for each seat, and has none for seat {number}")
        # Four may play in pairs or alone, and the words do not say which.
        is_shared = kind == "side" and len(names) == MOST_SEATS
        return f"{names[int(number)]}'s side" if is_shared else names[int(number)]

    return re.sub(rf"(?<!')\b(?:(seat|side) (\d)|{'|'.join(_PRONOUNS)})\b", renamed, text)


def outcome(sheet: ScoreSheet, names: Sequence[str] = ()) -> str:
    """``side 0 won``, or the same with the players' names."""
    name = partial(_name_in_sentence, sheet.rules, names)
    winner = sheet.winning_side
    result = "a draw" if winner is None else f"{name(winner)} won"
    if sheet.conceded is None:
        return result
    return f"{name(sheet.conceded)} conceded and {'it is ' if winner is None else ''}{result}"


def why_it_ended(sheet: ScoreSheet, names: Sequence[str] = ()) -> str:
    """The words that follow ``outcome``, such as `` with a Boston``."""
    rules, ending = sheet.rules, sheet.ending or ""
    if ending == "sets":
        out: dict[str, str] = {}
        for (side, standing), name in product(enumerate(sheet.standings), _set_counts(rules)):
            if (sets := getattr(standing, name)) >= getattr(rules, SET_LIMITS[name]):
                run = " in a row" if name == "sets_in_a_row" and sets > 1 else ""
                who = _name_in_sentence(rules, names, side)
                out.setdefault(who, f"{who} reached {counted(sets, 'set')}{run}")
        return f", as {listed(out.values(), 'and')}"
    is_reached = any(ends_game(int_rules(rules), side.points) for side in sheet.standings)
    if sheet.winning_side is None and ending != "conceded":
        ending = "max_hands"  # Whatever made a drawn game due, only this can end it.
    elif ending in ("target", "losing_score") and not is_reached:
        return " after a tie"
    hands = counted(len(sheet.rows), "hand")
    return _WHY_IT_ENDED.get(ending, "").format(**rules.to_dict(), hands=hands)


def side_name(rules: Rules, side: int, names: Sequence[str] = ()) -> str:
    """``Side 0``, or the names of its players."""
    return " & ".join(names[side :: rules.sides]) if names else f"Side {side}"


def _name_in_sentence(rules: Rules, names: Sequence[str], side: int) -> str:
    return side_name(rules, side, names) if names else f"side {side}"


def sentence(event: events.Event, names: Sequence[str] = ()) -> str:
    """``seat 2 plays AS``, before any names are put in."""
    match event:
        case events.HandScored(row) if names:
            totals = (f"{score.total:+} for side {side}" for side, score in enumerate(row.sides))
            return f"the hand scores {listed(totals, 'and')}"
        case events.HandScored(row):
            return f"the hand scores {listed((f'{side.total:+}' for side in row.sides), 'and')}"
        case events.CardDrawn(seat, kept):
            return f"seat {seat} {'keeps' if kept else 'discards'} the card that it drew"
        case events.HandChanged(seat, gained, lost):
            changes = {"gets": gained, "gives up": lost}
            deeds = (f"{verb} {cards}" for verb, cards in changes.items() if cards)
            return f"seat {seat} {' and '.join(deeds)}"
        case events.GameOver(side):
            return f"the game is over: {'a draw' if side is None else f'side {side} won'}"
    return _SENTENCES[event.kind].format_map(event.to_dict())


def score_pad(sheet: ScoreSheet, names: Sequence[str] = ()) -> Page:
    """A line for each hand, with each side's bids, tricks, points, total, bags and any sets."""
    rules = sheet.rules
    header = ["Hand"]
    for side in range(rules.sides):
        header += [f"{side_name(rules, side, names)} bid", "Took", "Points", "Total", "Bags"]
        header += [_SET_HEADINGS[name] for name in _set_counts(rules)]

    lines = [[str(number), *_cells(rules, row)] for number, row in enumerate(sheet.rows, 1)]
    if not lines or any(standing != Standing() for standing in sheet.start):
        start = [("", "", "", *_standing_cells(rules, side)) for side in sheet.start]
        lines.insert(0, ["Start", *(cell for side in start for cell in side)])

    notes = [*filter(None, ["\n".join(_bonus_notes(sheet, names))]), *_ruling_notes(sheet, names)]
    if sheet.is_over:
        notes.append(f"Game over: {outcome(sheet, names)}{why_it_ended(sheet, names)}.")
    return Page([Grid(header, lines), *notes])


def itemised(score: SideScore) -> str:
    """``contract +60, bags +2 = +62``."""
    items = {
        "nil": score.nil_points,
        "set" if score.is_set else "contract": score.contract_points,
        "bags": score.bag_points,
        "bag penalty": score.penalty_points,
        "boston": score.boston_points,
        "bonuses": score.bonus_points,
        "adjustment": score.adjustment_points,
    }
    named = ", ".join(f"{name} {points:+}" for name, points in items.items() if points)
    moved = {"forfeited": score.forfeited_tricks, "awarded": score.awarded_tricks}
    ruling = "".join(f" ({counted(n, 'trick')} {how})" for how, n in moved.items() if n)
    return f"{named or 'nothing'}{ruling} = {score.total:+}"


def _ruling_notes(sheet: ScoreSheet, names: Sequence[str]) -> Iterator[str]:
    for number, row in enumerate(sheet.rows, 1):
        if not is_played(sheet.rules, row):
            yield f"Hand {number} was thrown in."
        for side, score in enumerate(row.sides):
            name = side_name(sheet.rules, side, names)
            if tricks := score.forfeited_tricks:
                yield f"{name} forfeited {counted(tricks, 'trick')} in hand {number}."
            if tricks := score.awarded_tricks:
                yield f"{name} received an award of {counted(tricks, 'trick')} in hand {number}."
    if (hand := sheet.time_called_at) is not None:
        yield f"Time was called {f'at hand {hand}' if hand else 'before the first hand'}."


def _bonus_notes(sheet: ScoreSheet, names: Sequence[str]) -> Iterator[str]:
    for (number, row), side in product(enumerate(sheet.rows, 1), range(sheet.rules.sides)):
        earned = [
            f"{times * bonus.points:+} for {bonus.name}{f' {times} times' if times > 1 else ''}"
            for bonus, times in zip(sheet.rules.bonuses, row.sides[side].bonuses, strict=True)
            if times
        ]
        if earned:
            name = _name_in_sentence(sheet.rules, names, side)
            yield f"In hand {number}, {name} scored {listed(earned, 'and')}."


def _set_counts(rules: Rules) -> list[str]:
    return [name for name, option in SET_LIMITS.items() if getattr(rules, option)]


def _standing_cells(rules: Rules, standing: Standing) -> list[str]:
    return [str(getattr(standing, name)) for name in ("points", "bags", *_set_counts(rules))]


def _cells(rules: Rules, row: Row) -> list[str]:
    cells = []
    bids, tricks = (joined_texts(each, rules.sides) for each in (row.bids, row.tricks_won))
    for bid, taken, score in zip(bids, tricks, row.sides, strict=True):
        cells += [bid, taken, f"{score.total:+}", *_standing_cells(rules, score.standing)]
    return cells
