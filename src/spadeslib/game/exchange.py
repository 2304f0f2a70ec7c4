"""Passing cards between partners."""

from ..arguments import counted
from ..cards import Card, CardSet, CardsLike
from ..errors import IllegalActionError
from ..kernel import bits, exchange, seats, tricks
from ..kernel.options import Options
from .legal import number_of
from .playing import at_first_lead
from .refusals import check_action, check_turn
from .state import Game, Move, Secrets, game_at
from .table import Setting, before_play


def pass_cards(game: Game, cards: CardsLike, *, seat: int | None = None) -> Game:
    """Pass all the cards that the seat on turn still owes its partner.

    If ``seat`` is given, it must be the one on turn.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> for amount in (DOUBLE_NIL, 4, 5, 3):
    ...     game = bid(game, amount)
    >>> pass_cards(game, game.hands[0][:3])
    <Game: hand 1, seat 2 to pass>
    """
    chosen = CardSet(cards)
    check_turn(game, "exchanging", "pass cards", seat)
    table = game._table
    owed = table.options.exchange_cards - bits.count(game._secrets.passed[table.turn])
    if len(chosen) != owed:
        message = (
            f"seat {table.turn} must pass {counted(owed, 'different card')}, not {len(chosen)}"
        )
        raise IllegalActionError("wrong_card_count", message)
    for card in chosen:
        check_action(game, card)
    for card in chosen:
        game = after_pass(game, card)
    return game


def after_pass(game: Game, card: Card) -> Game:
    """The game after a legal choice of one card to pass."""
    table, secrets = game._table, game._secrets
    hands, passed, received = list(secrets.hands), list(secrets.passed), list(secrets.received)
    passes = table.setting.passes
    exchange.pass_card(
        table.options, table.turn, number_of(table, card), passes, hands, passed, received
    )
    return awaiting_pass(
        table.options,
        table.setting._replace(passes=passes + 1, hand_sizes=tuple(map(bits.count, hands))),
        secrets._replace(
            calls=(*secrets.calls, Move(table.turn, card)),
            hands=tuple(hands),
            passed=tuple(passed),
            received=tuple(received),
        ),
    )


def awaiting_pass(options: Options, setting: Setting, secrets: Secrets) -> Game:
    """The game with the next card to be passed or, if none is, with the first to be led."""
    seat = exchange.next_passer(options, setting.bids, setting.dealer, setting.passes)
    if seat == seats.NOBODY:
        leader = tricks.first_leader(options, secrets.hands, setting.dealer)
        return at_first_lead(options, setting, secrets, leader)
    table = before_play(options, setting, "exchanging", seat, options.cards)
    return game_at(table, (), secrets, secrets.hands[seat])
