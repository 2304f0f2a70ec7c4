"""A game that is put together from a hand's state and log equals the one that was played."""

from helpers.games import dealt, played_through

import spadeslib as sp
from spadeslib.game.game import hand_logs, hidden_of, with_moves, with_seed
from spadeslib.game.public_state import state_of

NO_SPADES = {0: ".AKQJ.5432.65432"}


def test_a_misdeal_made_elsewhere_gives_the_same_game():
    game = dealt(NO_SPADES, "short", misdeal="no_spades")
    after = sp.apply(game, "misdeal")
    entries = hand_logs(after)[-1].entries
    assert with_moves(sp.replay(game)[0], state_of(after), hidden_of(game), entries) == after


def test_a_hand_played_elsewhere_gives_the_same_game():
    game = played_through(dealt())
    entries = hand_logs(game)[-1].entries
    made = with_moves(sp.replay(game)[0], state_of(game), hidden_of(game), entries)
    assert (made, sp.score(made), made.seed) == (game, sp.score(game), game.seed)


def test_another_seed_changes_only_the_deals_to_come():
    game = sp.bid(sp.deal(sp.new_game("short", seed=1, dealer=3)), 3)
    other = with_seed(game, 2)
    assert (other.seed, other.hands, sp.view(other, 1)) == (2, game.hands, sp.view(game, 1))
    assert sp.undo(other).hands == game.hands
