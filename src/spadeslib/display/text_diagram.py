"""The table as a text diagram."""

from itertools import zip_longest

from ..arguments import counted
from ..cards import SUITS, Card, Suit
from ..game.game import Game
from ..game.views import View
from ..variants.options import Rules
from .seat_layout import SeatLayout, StockLayout, headline, lay_out_seats, lay_out_stock, score_line

_COLUMN = 24
# By the number of seats: which of them, counted from the bottom, is on the left, top and right.
_SPOTS = {2: (None, 1, None), 3: (1, None, 2), 4: (1, 2, 3)}


def table_diagram(state: Game | View) -> str:
    """Draw the hands around the trick, in the style of a bridge diagram."""
    seated = lay_out_seats(state)
    blocks = [_seat_lines(state.rules, place) for place in seated]
    left, top, right = ([] if spot is None else blocks[spot] for spot in _SPOTS[len(seated)])
    width = max(_COLUMN, *(len(line) + 2 for block in blocks for line in block))
    stock = lay_out_stock(state)
    middle = _box(_stock_rows(stock) if stock else _trick_rows(seated))
    bands = [[left, middle, right], [[], blocks[0]]]
    if len(seated) == 2:
        bands = [[top], [middle], [blocks[0]]]
    elif top:
        bands.insert(0, [[], top])
    lines = [headline(state), score_line(state)]
    for band in bands:
        lines.append("")
        for cells in zip_longest(*band, fillvalue=""):
            lines.append("".join(cell.ljust(width) for cell in cells).rstrip())
    return "\n".join(lines)


def _seat_lines(rules: Rules, place: SeatLayout) -> list[str]:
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
        lines.append(f"Discarded: {' '.join(map(str, place.discards))}")
    return lines


def _rank(card: Card, suit: Suit) -> str:
    """The rank alone, unless the card is a joker or was printed in another suit."""
    return str(card).removesuffix(suit[0].upper())


def _trick_rows(seated: list[SeatLayout]) -> list[str]:
    played = [str(place.played or "") for place in seated]
    left, top, right = ("" if spot is None else played[spot] for spot in _SPOTS[len(seated)])
    return [top, f"{left:2}     {right:2}", played[0]]


def _stock_rows(stock: StockLayout) -> list[str]:
    return ["Stock", counted(stock.size, "card"), f"top: {stock.drawn}" if stock.drawn else ""]


def _box(rows: list[str]) -> list[str]:
    return ["+-------------+", *(f"|{row:^13}|" for row in rows), "+-------------+"]
