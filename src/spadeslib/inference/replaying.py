"""Making the public moves of a view's hand again, over guessed cards or over placeholders."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from ..game.dealing import with_deal
from ..game.game import Game, between_hands
from ..game.log import Deal, StartPosition
from ..game.moves import legal_actions, look, make_move
from ..game.public_state import int_rules_of, plays_of, position_of, state_of
from ..game.views import View
from ..rules.bits import has
from ..rules.deck import SINGLES
from ..rules.options import TWO_HANDED
from ..rules.state import BIDDING, PLAYING, HandState
from ..values.actions import Action, number_of
from ..values.bids import Bid


class Turn(NamedTuple):
    """What was public when a seat moved, and its move."""

    state: HandState
    move: int


def replay_until_play(
    game: Game,
    bids: Sequence[Bid | None],
    face_down: Sequence[bool],
    draw_or_pass: Callable[[Game], Action | None],
    take: Callable[[Game, Action], Game],
) -> Game:
    """Take a game from its deal to its first lead, or as far as these bids go, by ``take``.

    A view does not show the draws and passes, so ``draw_or_pass`` gives them, or ``None`` to stop.
    """
    while game.phase == "drawing" and (action := draw_or_pass(game)):
        game = take(game, action)
    while game.phase == "bidding" and (action := bids[state_of(game).turn]):
        game = take(game, action)
    # Looks out of turn come last, since one would have ruled out a partner's blind number.
    for seat, is_face_down in enumerate(face_down):
        if has(state_of(game).face_down, seat) and not is_face_down:
            game = look(game, seat=seat)
    while game.phase == "exchanging" and (action := draw_or_pass(game)):
        game = take(game, action)
    return game


def deal_placeholders(game: Game, position: StartPosition | None, first_leader: int) -> Game:
    """Begin a hand whose cards are unknown. Its moves can be made only by ``take_unchecked``."""
    options = int_rules_of(game)
    if position or options.mode == TWO_HANDED:
        return with_deal(game, Deal((0,) * options.seats if position else (), position))
    # The first leader is given the lowest card, in case the lowest club must be led.
    cards, seats = [card for card in SINGLES if card & options.cards], options.seats
    hands = (sum(cards[(seat - first_leader) % seats :: seats]) for seat in range(seats))
    return with_deal(game, Deal(tuple(hands)))


def take_unchecked(game: Game, action: Action) -> Game:
    """The game after an action of the seat on turn, whatever cards it holds."""
    return make_move(game, state_of(game).turn, number_of(int_rules_of(game), action))


def past_turns(view: View) -> tuple[list[Turn], list[Turn]]:
    """The turns of the bidding, and those of the play.

    A hand that began at a position has no bidding turns, as its bids need not fit its cards.
    """
    turns: dict[int, list[Turn]] = defaultdict(list)

    def take(game: Game, action: Action) -> Game:
        state, move = state_of(game), number_of(int_rules_of(game), action)
        turns[state.phase].append(Turn(state, move))
        return make_move(game, state.turn, move)

    waiting, plays = between_hands(view.sheet, view.dealer, 0, (), None), plays_of(view)
    dealt = deal_placeholders(waiting, position_of(view), plays[0].seat if plays else 0)
    game = replay_until_play(dealt, view.bids, view.face_down, lambda g: legal_actions(g)[0], take)
    reduce(take, (play.action for play in plays), game)
    return turns[BIDDING], turns[PLAYING]
