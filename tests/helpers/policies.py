"""Policies in the array form and the plain one, in a module that another process can import."""

import numpy as np

import spadeslib as sp
from spadeslib.bots import HeuristicBot, action_number


def by_lot(views):
    """A legal action that depends on the seat's stream, its cards and the score."""
    known = views.hand[:, ::2].sum(axis=1) + views.sheet.standings.points[:, 0]
    place = ((views.random * 1000).astype(int) + known) % views.legal.sum(axis=1)
    return (views.legal.cumsum(axis=1) > place[:, None]).argmax(axis=1)


def plainly_by_lot(view, rng):
    known = sum(action_number(card) % 2 == 0 for card in view.hand or ())
    legal = sorted(view.legal_actions, key=action_number)
    return legal[(int(rng.random() * 1000) + known + view.sheet.standings[0].points) % len(legal)]


def only_in(phases, bot):
    """The plain bot that does what ``array_bot`` does with these phases."""

    def limited(view, rng):
        if view.phase not in phases:
            return HeuristicBot()(view, rng)
        return sp.LOOK if sp.LOOK in view.legal_actions else bot(view, rng)

    return limited


def by_spades(views):
    """A legal bid that depends on the spades held."""
    place = views.hand[:, 39:52].sum(axis=1) % views.legal_bids.sum(axis=1)
    return (views.legal_bids.cumsum(axis=1) > place[:, None]).argmax(axis=1)


def plainly_by_spades(view, _rng):
    spades = np.isin([action_number(card) for card in view.hand], range(39, 52)).sum()
    return sorted(view.legal_bids, key=action_number)[spades % len(view.legal_bids)]


def points_for_the_last_trick(game):
    seat = game.last_trick.winner if game.last_trick else 0  # The first hand may be thrown in.
    return {game.rules.side_of(seat): 7 + len(game.sheet.rows)}
