"""Replays a hand's public moves to find the public state at each earlier turn."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game.dealing import resume_position
from ..game.public_state import options_in, plays_of, position_of, state_of
from ..game.views import View
from ..rules.bidding import NO_BID
from ..rules.hand import await_lead, begin_hand, step
from ..rules.state import BIDDING, HandState, Hidden, copy_for_step


class Turn(NamedTuple):
    """What was public when a seat moved, and its move."""

    state: HandState
    move: int


def past_turns(view: View) -> tuple[list[Turn], list[Turn]]:
    """The turns of the bidding, and those of the play.

    A hand that began at a position has no bidding turns, as its bids need not fit its cards.
    """
    turns = list(_turns(view))
    bids = sum(turn.state.phase == BIDDING for turn in turns)
    return turns[:bids], turns[bids:]


def _turns(view: View) -> Iterator[Turn]:
    rules, now, plays = options_in(view), state_of(view), plays_of(view)
    state, no_cards = HandState(now.standings, dealer=now.dealer), Hidden()
    if position := position_of(view):
        resume_position(rules, state, no_cards, position)
    else:
        begin_hand(rules, state, no_cards, 0)
    while state.phase == BIDDING and now.bids[state.turn] != NO_BID:
        yield Turn(copy_for_step(state), now.bids[state.turn])
        step(rules, state, no_cards, state.turn, now.bids[state.turn])
    if plays:
        await_lead(rules, state, no_cards, plays[0].seat)
    for play in plays:
        yield Turn(copy_for_step(state), play.number)
        step(rules, state, no_cards, play.seat, play.number)
