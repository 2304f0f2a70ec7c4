"""The functions that make a seat's move, and those that list the legal ones."""

from collections.abc import Callable
from typing import TypeAlias

from ..errors import IllegalActionError
from ..rules import bidding, bits
from ..rules.deck import NO_CARD, SINGLES
from ..rules.hand import step
from ..rules.seats import NOBODY
from ..rules.state import BIDDING, PLAYING, HandState, Hidden, copy_for_step, copy_hidden
from ..support.arguments import counted
from ..values.actions import (
    CARD_NUMBERS,
    Action,
    ActionLike,
    Choices,
    as_attempt,
    bid_choices,
    suit_choices,
)
from ..values.bids import Bid, BidLike, as_bid
from ..values.cards import Card, CardLike, CardSet, CardsLike, as_card, cards_in
from .game import Game, checked_state, with_moves
from .log import PLAYS, shared_move
from .public_state import action_choices
from .refusals import already_looked, check_action, check_phase, check_turn
from .views import as_seat

NextMove: TypeAlias = Callable[[HandState, Hidden], int | None]


def make_move(game: Game, seat: int, number: int, next_move: NextMove | None = None) -> Game:
    """The game after a legal move: ``step`` makes it in a copy of the state, and the log keeps it.

    ``next_move`` gives further moves for the seats on turn, until it gives ``None``. That is
    quicker than a call for each, as they share the one copy.
    """
    options, hidden, log = game._setup.options, game._secrets.hidden, game._log
    state = copy_for_step(game._state)
    while True:
        if (phase := state.phase) == PLAYING:
            log += PLAYS[step(options, state, hidden, seat, number) + 1][seat][number]
        else:
            hidden = hidden if phase == BIDDING else copy_hidden(hidden)
            log += (shared_move(phase, seat, number, step(options, state, hidden, seat, number)),)
        if not next_move or state.turn == NOBODY:
            break
        move = next_move(state, hidden)
        state.hand = state.unseen = state.given = 0  # It may have filled these in.
        state.drawn = NO_CARD
        if move is None:
            break
        seat, number = state.turn, move
    return with_moves(game, state, hidden, log)


def look(game: Game, *, seat: int | None = None) -> Game:
    """Turn a seat's cards face up, giving up any blind bid. The turn does not pass.

    Without ``seat`` it is the seat on turn. Any other may look while it waits.
    """
    check_phase(game, "bidding", "look")
    seat = game._state.turn if seat is None else as_seat(game, seat)
    if not bits.has(game._state.face_down, seat):
        raise already_looked(seat, "so there is nothing to look at")
    return make_move(game, seat, bidding.LOOK)


def bid(game: Game, bid: BidLike, *, seat: int | None = None) -> Game:
    """Make a bid for the seat on turn, looking first unless the bid is blind.

    If ``seat`` is given, it must be the one on turn.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> bid(bid(game, 4), "nil").bids
    (Bid(4), NIL, None, None)
    """
    state = checked_state(game)
    is_usual = seat is None and state.phase == BIDDING
    if is_usual and isinstance(bid, Bid) and state.legal & SINGLES[bid._number]:
        return make_move(game, state.turn, bid._number)
    attempt = as_bid(bid)
    check_turn(game, "bidding", "bid", seat)
    if bits.has(state.legal, bidding.LOOK) and not (isinstance(attempt, Bid) and attempt.is_blind):
        game = make_move(game, state.turn, bidding.LOOK)
        # A refusal leaves the cards face down, so it must not say that they allow a misdeal.
        game._state.legal &= ~SINGLES[bidding.MISDEAL]
    return make_move(game, game._state.turn, check_action(game, attempt))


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
    seat = game._state.turn
    owed = game.rules.exchange_cards - game._state.passes[seat]
    if len(chosen) != owed:
        message = f"seat {seat} must pass {counted(owed, 'different card')}, not {len(chosen)}"
        raise IllegalActionError("wrong_card_count", message, "exchange_cards")
    for number in [check_action(game, card) for card in chosen]:
        game = make_move(game, seat, number)
    return game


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
    # This runs for every card, so the usual case is decided without calls.
    state = game._state if type(game) is Game else checked_state(game)
    card = card if type(card) is Card else as_card(card)
    number = CARD_NUMBERS[game._setup.options.deck][card._number]
    if state.phase != PLAYING or seat is not None or not state.legal & SINGLES[number]:
        check_turn(game, "playing", "play a card", seat)
        check_action(game, card)
    return make_move(game, state.turn, number)


def apply(game: Game, action: ActionLike, *, seat: int | None = None) -> Game:
    """Take one action for the seat on turn. If ``seat`` is given, it must be that one.

    >>> game = advance(new_game(seed=7))
    >>> legal_actions(game)
    (LOOK, DOUBLE_NIL)
    >>> len(legal_actions(apply(game, LOOK)))
    14
    """
    if type(action) is Card and type(game) is Game and game._state.phase == PLAYING:
        return play(game, action, seat=seat)
    state = checked_state(game)
    return make_move(game, state.turn, check_action(game, as_attempt(action), seat))


def legal_actions(game: Game) -> Choices[Action]:
    """Exactly the actions that :func:`apply` accepts.

    A seat that has not seen its cards has only ``LOOK`` and any blind bids. Cards are
    passed one action at a time.
    """
    return action_choices(checked_state(game))


def legal_bids(game: Game) -> Choices[Bid]:
    """Exactly the bids that :func:`bid` accepts; none in other phases."""
    state = checked_state(game)
    legal = state.legal if state.phase == BIDDING else 0
    return bid_choices(legal | look(game)._state.legal if bits.has(legal, bidding.LOOK) else legal)


def legal_plays(game: Game) -> Choices[Card]:
    """Exactly the cards that :func:`play` accepts, highest trump first; none in other phases."""
    state = game._state if type(game) is Game else checked_state(game)
    if state.legal & state.led:
        return suit_choices(state.legal)
    return Choices(cards_in(state.legal if state.phase == PLAYING else 0))
