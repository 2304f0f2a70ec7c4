"""``as_text`` and ``as_svg``, and the table of a game or a view as a diagram and as a picture."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

from ..errors import IllegalActionError, SpadesError
from ..game.events import Event
from ..game.game import Game
from ..game.public_state import state_of
from ..game.score_sheet import ScoreSheet
from ..game.views import View, view
from ..support.arguments import as_tuple, counted, expect, printable, wrong_type
from ..values.cards import SUITS, Card, Suit
from ..values.rules import Rules
from .reports import text_width
from .text import score_pad, sentence, side_name, status, with_names

# The text diagram, in characters.
_COLUMN = 24
# By the number of seats: which of them, counted from the bottom, is on the left, top and right.
_SPOTS = {2: (None, 1, None), 3: (1, None, 2), 4: (1, 2, 3)}

# The picture, in pixels.
_WIDTH, _HEIGHT = 760, 480
_CARD_WIDTH, _CARD_HEIGHT = 40, 56
_STEP = 24
_STOCK = 380, 246
_LETTER_WIDTH, _LETTERS_A_LINE = 6.8, 105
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
    is_winning: bool
    on_turn: bool
    discards: str
    """A line for those of the two-handed draw, unless they are hidden."""


def as_text(
    value: Game | View | ScoreSheet | Event | SpadesError,
    *,
    names: Iterable[str] | None = None,
) -> str:
    """The value as ``str`` gives it, with a name for each seat.

    >>> as_text(BidMade(1, NIL), names=["Ann", "Bo", "Cy", "Di"])
    'Bo bids nil'
    """
    if isinstance(value, Game | View):
        return table_diagram(value, _as_names(names, value.rules))
    if isinstance(value, ScoreSheet):
        return score_pad(value, _as_names(names, value.rules)).text()
    if not isinstance(value, Event | SpadesError):
        raise wrong_type("value", "a game, a view, a sheet, an event or a refusal", value)
    named = _as_names(names, None)
    text = sentence(value, named) if isinstance(value, Event) else str(value)
    has_seats = isinstance(value, Event | IllegalActionError)
    return with_names(text, named) if named and has_seats else text


def as_svg(game_or_view: Game | View, *, names: Iterable[str] | None = None) -> str:
    """The picture that a notebook shows, with a name for each seat. A game's shows every hand."""
    if not isinstance(game_or_view, Game | View):
        raise wrong_type("game_or_view", "a Game or a View", game_or_view)
    return table_picture(game_or_view, _as_names(names, game_or_view.rules))


def _as_names(names: Iterable[str] | None, rules: Rules | None) -> list[str]:
    if names is None:
        return []
    given = as_tuple(names, "names")
    if rules and len(given) != rules.seats:
        raise SpadesError(f"names needs one for each of {rules.seats} seats, not {len(given)}")
    for name in given:
        expect(name, str, "each of names")
    return list(map(printable, given))


def _lay_out_seats(state: Game | View, names: Sequence[str]) -> list[_Seat]:
    """The seats clockwise, from the one that is drawn at the bottom: the viewer's, or seat 0."""
    seats = range(state.rules.seats)
    bottom = 0 if isinstance(state, Game) else state.seat or 0
    return [_lay_out_seat(state, (bottom + place) % len(seats), names) for place in seats]


def _lay_out_seat(state: Game | View, seat: int, names: Sequence[str]) -> _Seat:
    rules, bid = state.rules, state.bids[seat]
    if isinstance(state, View):
        hand, size = state.hand if seat == state.seat else None, state.hand_sizes[seat]
    else:
        hand, size = state.hands[seat], len(state.hands[seat])
    won = "" if state.leader is None else f"won {state.tricks_won[seat]}"
    progress = ", ".join(filter(None, (f"bid {bid}" if bid else "", won)))
    place_in_trick = (seat - (state.leader or 0)) % rules.seats
    discards = () if hand is None else rules.ranked(_view_of(state, seat).discards)
    name = names[seat] if names else f"Seat {seat}"
    return _Seat(
        name=f"{name} (dealer)" if seat == state.dealer else name,
        progress="has not looked" if state.face_down[seat] else progress,
        cards=None if hand is None else rules.ranked(hand),
        size=size,
        played=state.trick[place_in_trick] if place_in_trick < len(state.trick) else None,
        is_winning=seat == state.winning_seat,
        on_turn=seat == state.turn,
        discards=f"Discarded: {' '.join(map(str, discards))}" if discards else "",
    )


def _stock(state: Game | View) -> tuple[str, Card | None]:
    """The size of the stock in words, and its top card unless that is hidden."""
    return counted(2 * state_of(state).draws_left, "card"), _view_of(state, state.turn).drawn


def _headline(state: Game | View, names: Sequence[str]) -> str:
    """``Hand 2, seat 1 to play, spades broken``."""
    time = "" if state.sheet.time_called_at is None or state.is_over else ", time called"
    words = status(state, names) + (", spades broken" if state.spades_broken else "") + time
    return words[0].upper() + words[1:]


def _scores(state: Game | View, names: Sequence[str]) -> Iterator[str]:
    """``Side 0: 62 (2 bags)``, and so on."""
    for side, standing in enumerate(state.sheet.standings):
        sets = f", {counted(standing.sets, 'set')}" if state.rules.sets_to_lose else ""
        if run := standing.sets_in_a_row:
            sets += f", {counted(run, 'set')} in a row" if run > 1 else ", set in the last hand"
        name = side_name(state.rules, side, names)
        yield f"{name}: {standing.points} ({counted(standing.bags, 'bag')}{sets})"


def _view_of(state: Game | View, seat: int | None) -> View:
    """A game shows what any seat knows, and a view no more than itself."""
    return view(state, seat) if isinstance(state, Game) else state


def table_diagram(state: Game | View, names: Sequence[str] = ()) -> str:
    """Draw the hands around the trick, in the style of a bridge diagram."""
    seated = _lay_out_seats(state, names)
    blocks = [_seat_lines(state.rules, place) for place in seated]
    left, top, right = ([] if spot is None else blocks[spot] for spot in _SPOTS[len(seated)])
    width = max(_COLUMN, *(text_width(line) + 2 for block in blocks for line in block))
    edge = "+-------------+"
    middle = [edge, *(f"|{row:^13}|" for row in _middle_rows(state, seated)), edge]
    bands = [[left, middle, right], [[], blocks[0]]]
    if len(seated) == 2:
        bands = [[top], [middle], [blocks[0]]]
    elif top:
        bands.insert(0, [[], top])
    lines = [_headline(state, names), "   ".join(_scores(state, names))]
    for band in bands:
        lines.append("")
        for cells in zip_longest(*band, fillvalue=""):
            padded = (cell + " " * (width - text_width(cell)) for cell in cells)
            lines.append("".join(padded).rstrip())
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


def table_picture(state: Game | View, names: Sequence[str] = ()) -> str:
    """Draw the hands around the trick. Hidden cards are drawn face down."""
    seated = _lay_out_seats(state, names)
    spots, hand_width = _LAYOUTS[len(seated)]
    headline, scores = _headline(state, names), " · ".join(_scores(state, names))
    scores_y = 30 if text_width(headline + scores) <= _LETTERS_A_LINE else 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" style="max-width:100%" role="img" aria-label="{escape(headline)}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="14">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="18" fill="#1d5c3f"/>',
        _text(20, 30, headline, "#fff", "start", _WIDTH - 40),
        _text(_WIDTH - 20, scores_y, scores, "#d7eadf", "end", _WIDTH - 40),
    ]
    for place, (hand_at, played_at) in zip(seated, spots, strict=True):
        parts += _seat(place, *hand_at, hand_width)
        if place.played:
            parts.append(_card(place.played, *played_at, place.is_winning))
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
    yield _text(x, y + 50, label, colour, room=width + _CARD_WIDTH / 2)
    if place.discards:
        yield _text(x, y + 68, place.discards, "#d7eadf")


def _card(card: Card | None, x: float, y: float, is_winning: bool = False) -> str:
    edge = 'stroke="#ffd866" stroke-width="4"' if is_winning else 'stroke="#777"'
    paint = f'fill="#fff" {edge}' if card else 'fill="#27457d" stroke="#dfe6f5"'
    shape = f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="4" {paint}/>'
    if card:
        name = str(card)
        is_joker = name.endswith("J")
        rank, sign = (name[0], "★") if is_joker else (name[0].replace("T", "10"), _SIGNS[card.suit])
        ink = "#c0182b" if card.suit in ("hearts", "diamonds") else "#111"
        shape += _text(9, 16, rank, ink) + _text(9, 31, sign, ink)
    corner = f"{x - _CARD_WIDTH / 2:.0f} {y - _CARD_HEIGHT / 2:.0f}"
    return f'<g transform="translate({corner})" letter-spacing="-1">{shape}</g>'


def _text(
    x: int, y: int, words: str, colour: str, anchor: str = "middle", room: float = _WIDTH
) -> str:
    size = room / _LETTER_WIDTH / max(text_width(words), 1)
    shrunk = f' font-size="{size:.0%}"' if size < 1 else ""
    style = f'fill="{colour}" text-anchor="{anchor}"{shrunk}'
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'
