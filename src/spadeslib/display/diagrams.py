"""The table of a game or a view, as a text diagram and as an SVG picture."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from ..game.game import Game
from ..game.public_state import state_of
from ..game.views import View, view
from ..support.arguments import counted
from ..values.cards import SUITS, Card, Suit
from ..values.rules import Rules
from .text import status

# The text diagram, in characters.
_COLUMN = 24
# By the number of seats: which of them, counted from the bottom, is on the left, top and right.
_SPOTS = {2: (None, 1, None), 3: (1, None, 2), 4: (1, 2, 3)}

# The picture, in pixels.
_WIDTH, _HEIGHT = 760, 480
_CARD_WIDTH, _CARD_HEIGHT = 40, 56
_STEP = 24
_STOCK = 380, 246
_LETTERS_A_LINE = 105
_SIGNS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
# From the bottom, clockwise: the middle of a seat's cards, and of the card that it has played.
_BOTTOM = (380, 400), (380, 288)
_LEFT = (150, 254), (332, 254)
_TOP = (380, 92), (380, 220)
_RIGHT = (610, 254), (428, 254)
_TOP_LEFT = (195, 110), (345, 228)
_TOP_RIGHT = (565, 110), (415, 228)
# By the number of seats: their spots, and how wide a hand may be.
_LAYOUTS = {
    2: ((_BOTTOM, _TOP), 350),
    3: ((_BOTTOM, _TOP_LEFT, _TOP_RIGHT), 350),
    4: ((_BOTTOM, _LEFT, _TOP, _RIGHT), 260),
}


class _Seat(NamedTuple):
    """One seat's part of the table."""

    name: str
    progress: str
    cards: tuple[Card, ...] | None
    """Highest trump first; ``None`` if they are hidden."""
    size: int
    played: Card | None
    on_turn: bool
    discards: str
    """A line for those of the two-handed draw, unless they are hidden."""


def _lay_out_seats(state: Game | View) -> list[_Seat]:
    """The seats clockwise, from the one that is drawn at the bottom: the viewer's, or seat 0."""
    seats = range(state.rules.seats)
    bottom = 0 if isinstance(state, Game) else state.seat or 0
    return [_lay_out_seat(state, (bottom + place) % len(seats)) for place in seats]


def _lay_out_seat(state: Game | View, seat: int) -> _Seat:
    rules, bid = state.rules, state.bids[seat]
    if isinstance(state, View):
        hand, size = state.hand if seat == state.seat else None, state.hand_sizes[seat]
    else:
        hand, size = state.hands[seat], len(state.hands[seat])
    won = "" if state.leader is None else f"won {state.tricks_won[seat]}"
    progress = ", ".join(filter(None, (f"bid {bid}" if bid else "", won)))
    place_in_trick = (seat - (state.leader or 0)) % rules.seats
    discards = () if hand is None else rules.ranked(_view_of(state, seat).discards)
    return _Seat(
        name=f"Seat {seat}{' (dealer)' if seat == state.dealer else ''}",
        progress="has not looked" if state.face_down[seat] else progress,
        cards=None if hand is None else rules.ranked(hand),
        size=size,
        played=state.trick[place_in_trick] if place_in_trick < len(state.trick) else None,
        on_turn=seat == state.turn,
        discards=f"Discarded: {' '.join(map(str, discards))}" if discards else "",
    )


def _stock(state: Game | View) -> tuple[str, Card | None]:
    """The size of the stock in words, and its top card unless that is hidden."""
    return counted(2 * state_of(state).draws_left, "card"), _view_of(state, state.turn).drawn


def _headline(state: Game | View) -> str:
    """``Hand 2, seat 1 to play, spades broken``."""
    time = "" if state.sheet.time_called_at is None or state.is_over else ", time called"
    return status(state).capitalize() + (", spades broken" if state.spades_broken else "") + time


def _score_line(state: Game | View) -> str:
    """``Side 0: 62 (2 bags)   Side 1: 41 (1 bag)``."""
    sides = []
    for side, standing in enumerate(state.sheet.standings):
        sets = f", {counted(standing.sets, 'set')}" if state.rules.sets_to_lose else ""
        if run := standing.sets_in_a_row:
            sets += f", {counted(run, 'set')} in a row" if run > 1 else ", set in its last hand"
        sides.append(f"Side {side}: {standing.points} ({counted(standing.bags, 'bag')}{sets})")
    return "   ".join(sides)


def _view_of(state: Game | View, seat: int | None) -> View:
    """A game shows what any seat knows, and a view no more than itself."""
    return view(state, seat) if isinstance(state, Game) else state


def table_diagram(state: Game | View) -> str:
    """Draw the hands around the trick, in the style of a bridge diagram."""
    seated = _lay_out_seats(state)
    blocks = [_seat_lines(state.rules, place) for place in seated]
    left, top, right = ([] if spot is None else blocks[spot] for spot in _SPOTS[len(seated)])
    width = max(_COLUMN, *(len(line) + 2 for block in blocks for line in block))
    edge = "+-------------+"
    middle = [edge, *(f"|{row:^13}|" for row in _middle_rows(state, seated)), edge]
    bands = [[left, middle, right], [[], blocks[0]]]
    if len(seated) == 2:
        bands = [[top], [middle], [blocks[0]]]
    elif top:
        bands.insert(0, [[], top])
    lines = [_headline(state), _score_line(state)]
    for band in bands:
        lines.append("")
        for cells in zip_longest(*band, fillvalue=""):
            lines.append("".join(cell.ljust(width) for cell in cells).rstrip())
    return "\n".join(lines)


def _seat_lines(rules: Rules, place: _Seat) -> list[str]:
    lines = [place.name + (" <- turn" if place.on_turn else "")]
    if place.progress:
        lines.append(place.progress)
    if place.cards is None and place.size:
        lines.append(counted(place.size, "card"))
    elif place.cards:
        for suit in reversed(SUITS):
            ranks = [_rank(card, suit) for card in place.cards if rules.suit_of(card) == suit]
            lines.append(f"{suit[0].upper()}: {' '.join(ranks) or '-'}")
    if place.discards:
        lines.append(place.discards)
    return lines


def _rank(card: Card, suit: Suit) -> str:
    """The rank alone, unless the card is a joker or was printed in another suit."""
    return str(card).removesuffix(suit[0].upper())


def _middle_rows(state: Game | View, seated: list[_Seat]) -> list[str]:
    if state.phase == "drawing":
        size, drawn = _stock(state)
        return ["Stock", size, f"top: {drawn}" if drawn else ""]
    played = [str(place.played or "") for place in seated]
    left, top, right = ("" if spot is None else played[spot] for spot in _SPOTS[len(seated)])
    return [top, f"{left:2}     {right:2}", played[0]]


def table_picture(state: Game | View) -> str:
    """Draw the hands around the trick. Hidden cards are drawn face down."""
    seated = _lay_out_seats(state)
    spots, hand_width = _LAYOUTS[len(seated)]
    scores = _score_line(state).replace("   ", " · ")
    scores_y = 30 if len(_headline(state) + scores) <= _LETTERS_A_LINE else 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" style="max-width:100%" role="img" aria-label="{_headline(state)}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="14">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="18" fill="#1d5c3f"/>',
        _text(20, 30, _headline(state), "#fff", "start"),
        _text(_WIDTH - 20, scores_y, scores, "#d7eadf", "end"),
    ]
    for place, (hand_at, played_at) in zip(seated, spots, strict=True):
        parts += _seat(place, *hand_at, hand_width)
        if place.played:
            parts.append(_card(place.played, *played_at))
    if state.phase == "drawing":
        size, drawn = _stock(state)
        x, y = _STOCK
        parts += [_card(None, x - 6, y - 4), _card(drawn, x + 6, y + 4)]
        parts.append(_text(x, y + 54, f"Stock · {size}", "#fff"))
    return "\n".join([*parts, "</svg>"])


def _seat(place: _Seat, x: int, y: int, width: int) -> Iterator[str]:
    cards = [None] * place.size if place.cards is None else place.cards
    span = min(_STEP * (len(cards) - 1), width - _CARD_WIDTH)
    for index, card in enumerate(cards):
        yield _card(card, x - span / 2 + span * index / max(len(cards) - 1, 1), y)
    label = " · ".join(filter(None, (place.name, place.progress)))
    label, colour = (f"▸ {label}", "#ffd866") if place.on_turn else (label, "#fff")
    yield _text(x, y + 50, label, colour)
    if place.discards:
        yield _text(x, y + 68, place.discards, "#d7eadf")


def _card(card: Card | None, x: float, y: float) -> str:
    paint = 'fill="#fff" stroke="#777"' if card else 'fill="#27457d" stroke="#dfe6f5"'
    shape = f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" {paint}/>'
    if card:
        name = str(card)
        is_joker = name.endswith("J")
        rank, sign = (name[0], "★") if is_joker else (name[0].replace("T", "10"), _SIGNS[card.suit])
        ink = "#c0182b" if card.suit in ("hearts", "diamonds") else "#111"
        shape += _text(9, 16, rank, ink) + _text(9, 31, sign, ink)
    corner = f"{x - _CARD_WIDTH / 2:.0f} {y - _CARD_HEIGHT / 2:.0f}"
    return f'<g transform="translate({corner})" letter-spacing="-1">{shape}</g>'


def _text(x: int, y: int, words: str, colour: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{words}</text>'
