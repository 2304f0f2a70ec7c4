"""The uniform way to move a game on, for search, learning and servers."""

from ..actions import Action, ActionLike, Choices, as_attempt
from ..bids import Bid
from ..cards import Card
from .bidding import after_bid, look
from .dealing import deal
from .exchange import after_pass
from .legal import action_choices
from .playing import play
from .refusals import check_action
from .scoring import score
from .state import Game, table_of


def legal_actions(game: Game) -> Choices[Action]:
    """Exactly the actions that :func:`apply` accepts.

    A seat that has not seen its cards has only ``LOOK`` and perhaps ``DOUBLE_NIL``. Cards are
    passed one action at a time.
    """
    return action_choices(table_of(game), game._legal)


def apply(game: Game, action: ActionLike, *, seat: int | None = None) -> Game:
    """Take one action for the seat on turn. If ``seat`` is given, it must be that one.

    >>> game = advance(new_game(seed=7))
    >>> legal_actions(game)
    (LOOK, DOUBLE_NIL)
    >>> len(legal_actions(apply(game, LOOK)))
    14
    """
    table = table_of(game)
    attempt = as_attempt(action)
    if table.phase == "playing" and isinstance(attempt, Card):
        return play(game, attempt, seat=seat)
    check_action(game, attempt, seat)
    if isinstance(attempt, Card):
        return after_pass(game, attempt)
    return after_bid(game, attempt) if isinstance(attempt, Bid) else look(game)


def advance(game: Game) -> Game:
    """Do any scoring and dealing that is due, so that someone can act unless the game is over."""
    if table_of(game).phase == "scoring":
        game = score(game)
    return deal(game) if game.phase == "dealing" else game
