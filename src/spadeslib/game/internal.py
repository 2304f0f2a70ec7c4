"""What the rest of the library may know of a game or a view, beyond their public attributes."""

from ..rules.options import Options
from ..rules.state import DEALING, HandState, Hidden, copy_for_step
from .game import Game, Secrets, after_misdeal, make_game
from .log import Entry, StartPosition
from .public import Public, Trick
from .views import View


def options_in(public: Public) -> Options:
    """The rules, in the form that ``rules/`` reads."""
    return public._setup.options


def state_of(public: Public) -> HandState:
    """The state of the hand, which in a view has the seat's cards. Do not change it."""
    return public._state


def position_of(public: Public) -> StartPosition | None:
    """Where the hand began, if that was part-way through."""
    return public._setup.position


def own_cards_of(view: View) -> tuple[int, int, int]:
    """The cards that the seat passed, received and discarded, as masks."""
    return view._passed, view._received, view._discards


def earlier_trick_of(view: View) -> Trick | None:
    """The last trick, if it is of an earlier hand."""
    return view._earlier_trick


def with_hidden(game: Game, hidden: Hidden) -> Game:
    """The game with its cards elsewhere. Its log no longer fits, so it serves only for a view."""
    return make_game(game._setup, game._state, game._log, Secrets(game.seed, (), hidden))


def hidden_of(game: Game) -> Hidden:
    """Where the cards are. Do not change it."""
    return game._secrets.hidden


def game_in_hand(
    before: Game, state: HandState, hidden: Hidden, entries: tuple[Entry, ...]
) -> Game:
    """The game that was waiting for a deal, once ``step`` has been run on it elsewhere."""
    if state.phase == DEALING:
        return make_game(before._setup, before._state, (), after_misdeal(before, entries))
    secrets = Secrets(before.seed, before._secrets.past, hidden)
    return make_game(before._setup, copy_for_step(state), entries, secrets)
