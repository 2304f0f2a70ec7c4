"""The table as a text diagram."""

from itertools import zip_longest

from ..arguments import counted
from ..cards import SUITS, Card, Suit
from ..game.game import Game
from ..game.views import View
from ..variants.options import Rules
from .seat_layout import SeatLayout, headline, lay_out_seats, score_line

_COLUMN = 24


def table_diagram(state: Game | View) -> str:
    """Draw the hands around the trick, in the style of a bridge diagram."""
    seated = lay_out_seats(state)
    blocks = [_seat_lines(state.rules, place) for place in seated]
    bottom, left, *top, right = blocks
    width = max(_COLUMN, *(len(line) + 2 for block in blocks for line in block))
    bands = [*([[], block] for block in top), [left, _trick_lines(seated), right], [[], bottom]]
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
    return lines


def _rank(card: Card, suit: Suit) -> str:
    """The rank alone, unless the card is a joker or was printed in another suit."""
    return str(card).removesuffix(suit[0].upper())


def _trick_lines(seated: list[SeatLayout]) -> list[str]:
    bottom, left, *top, right = (str(place.played or "") for place in seated)
    rows = ["".join(top), f"{left:2}     {right:2}", bottom]
    return ["+-------------+", *(f"|{row:^13}|" for row in rows), "+-------------+"]
