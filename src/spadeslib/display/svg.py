"""The table as an SVG picture."""

from collections.abc import Iterator

from ..arguments import counted
from ..cards import Card
from ..game.game import Game
from ..game.views import View
from .seat_layout import SeatLayout, StockLayout, headline, lay_out_seats, lay_out_stock, score_line

_WIDTH, _HEIGHT = 760, 480
_CARD_WIDTH, _CARD_HEIGHT = 40, 56
_STEP = 24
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


def table_picture(state: Game | View) -> str:
    """Draw the hands around the trick. Hidden cards are drawn face down."""
    seated = lay_out_seats(state)
    spots, hand_width = _LAYOUTS[len(seated)]
    scores = score_line(state).replace("   ", " · ")
    scores_y = 30 if len(headline(state) + scores) <= _LETTERS_A_LINE else 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" style="max-width:100%" role="img" aria-label="{headline(state)}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="14">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="18" fill="#1d5c3f"/>',
        _text(20, 30, headline(state), "#fff", "start"),
        _text(_WIDTH - 20, scores_y, scores, "#d7eadf", "end"),
    ]
    for place, (hand_at, played_at) in zip(seated, spots, strict=True):
        parts += _seat(place, *hand_at, hand_width)
        if place.played:
            parts.append(_card(place.played, *played_at))
    if stock := lay_out_stock(state):
        parts += _stock(stock, _WIDTH // 2, 246)
    return "\n".join([*parts, "</svg>"])


def _stock(stock: StockLayout, x: int, y: int) -> Iterator[str]:
    yield _card(None, x - 6, y - 4)
    yield _card(stock.drawn, x + 6, y + 4)
    yield _text(x, y + 54, f"Stock · {counted(stock.size, 'card')}", "#fff", "middle")


def _seat(place: SeatLayout, x: int, y: int, width: int) -> Iterator[str]:
    cards = [None] * place.size if place.cards is None else place.cards
    span = min(_STEP * (len(cards) - 1), width - _CARD_WIDTH)
    for index, card in enumerate(cards):
        yield _card(card, x - span / 2 + span * index / max(len(cards) - 1, 1), y)
    label = " · ".join(filter(None, (place.name, place.progress)))
    label, colour = (f"▸ {label}", "#ffd866") if place.on_turn else (label, "#fff")
    yield _text(x, y + 50, label, colour, "middle")
    if place.discards:
        discards = " ".join(map(str, place.discards))
        yield _text(x, y + 68, f"Discarded: {discards}", "#d7eadf", "middle")


def _card(card: Card | None, x: float, y: float) -> str:
    paint = 'fill="#fff" stroke="#777"' if card else 'fill="#27457d" stroke="#dfe6f5"'
    shape = f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" {paint}/>'
    if card:
        name = str(card)
        is_joker = name.endswith("J")
        rank, sign = (name[0], "★") if is_joker else (name[0].replace("T", "10"), _SIGNS[card.suit])
        ink = "#c0182b" if card.suit in ("hearts", "diamonds") else "#111"
        shape += _text(9, 16, rank, ink, "middle") + _text(9, 31, sign, ink, "middle")
    corner = f"{x - _CARD_WIDTH / 2:.0f} {y - _CARD_HEIGHT / 2:.0f}"
    return f'<g transform="translate({corner})" letter-spacing="-1">{shape}</g>'


def _text(x: int, y: int, words: str, colour: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" fill="{colour}" text-anchor="{anchor}">{words}</text>'
