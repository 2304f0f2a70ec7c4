"""Playing cards."""

from ..actions import Choices
from ..cards import Card, CardLike, as_card, cards_in
from ..kernel.deck import NOT_LED, SAME_SUIT, SINGLES
from ..kernel.options import Options
from ..kernel.seats import NOBODY
from ..kernel.tricks import breaks_spades, legal_cards, trick_winner
from .legal import CARD_NUMBERS
from .refusals import check_action, check_turn
from .state import Game, Secrets, game_at, table_of
from .table import Setting, Table


def play(game: Game, card: CardLike, *, seat: int | None = None) -> Game:
    """Play a card for the seat on turn. The last of a hand leaves the game in ``"scoring"``.

    If ``seat`` is given, it must be the one on turn.

    >>> game = position(
    ...     Rules(), hands=["9H 2C", "2H AS", "3C 4C", "5C 6C"], bids=[3, 3, 3, 3],
    ...     tricks_won=[3, 3, 3, 2], leader=0, spades_broken=True,
    ... )
    >>> play(play(game, "9H"), "AS")
    Traceback (most recent call last):
    spadeslib.errors.IllegalActionError: seat 1 must follow suit, and hearts were led; it may play 2H
    """  # noqa: E501
    # Here and below, the usual case is decided in line: these run once for every card.
    table = game._table if type(game) is Game else table_of(game)
    card = card if type(card) is Card else as_card(card)
    number = CARD_NUMBERS[table.options.deck][card._number]
    if table.phase != "playing" or seat is not None or not game._legal & SINGLES[number]:
        check_turn(game, "playing", "play a card", seat)
        check_action(game, card)

    secrets = game._secrets
    hands = secrets.hands
    trick = game._trick + (number,)  # noqa: RUF005 - twice as fast as unpacking
    if len(trick) == len(hands):
        return _after_trick(table, secrets, trick)
    hand = hands[(table.turn + len(trick)) % len(hands)] & table.live
    legal = legal_cards(table.options, hand, SAME_SUIT[trick[0]], table.broken, table.first_trick)
    return game_at(table, trick, secrets, legal)


def legal_plays(game: Game) -> Choices[Card]:
    """Exactly the cards that :func:`play` accepts, highest trump first; none in other phases."""
    table = game._table if type(game) is Game else table_of(game)
    return Choices(cards_in(game._legal) if table.phase == "playing" else ())


def at_first_lead(options: Options, setting: Setting, secrets: Secrets, leader: int) -> Game:
    """The game as play begins, or is taken up from a position."""
    live = sum(secrets.hands)
    first = live == options.cards
    broken = setting.opening is not None and setting.opening.broken
    table = Table(options, setting, "playing", leader, live, (), (leader,), broken, first)
    legal = legal_cards(options, secrets.hands[leader], NOT_LED, broken, first)
    return game_at(table, (), secrets, legal)


def _after_trick(table: Table, secrets: Secrets, trick: tuple[int, ...]) -> Game:
    options = table.options
    winner = trick_winner(options, table.turn, trick)
    live = table.live
    for card in trick:
        live ^= SINGLES[card]
    broken = table.broken or breaks_spades(table.live ^ live)
    table = Table(
        options,
        table.setting,
        "playing" if live else "scoring",
        winner if live else NOBODY,
        live,
        table.played + trick,
        table.leaders + (winner,),  # noqa: RUF005
        broken,
        False,
    )
    legal = legal_cards(options, secrets.hands[winner] & live, NOT_LED, broken, False)
    return game_at(table, (), secrets, legal)
