"""The bots whose moves ``strategy/players.py`` chooses, and which can therefore be compiled."""

from dataclasses import replace
from random import Random

import attrs

from ..actions import Action
from ..arguments import expect
from ..errors import IllegalActionError
from ..game.conversions import action_of
from ..game.internal import options_in, state_of
from ..game.views import View
from ..rules.state import HandState, Standings
from ..strategy.players import HEURISTIC, heuristic_move, random_move

# Scores are clamped to this: it changes no choice, and floats and int64 cannot hold every int.
# No simulation reaches it, even with an adjust function, so the compiled engine need not clamp.
_FAR = 10**15


@attrs.frozen
class RandomBot:
    """Takes each legal action with the same chance. Also named ``"random"``."""

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return action_of(state.phase, random_move(state.legal, rng.getrandbits(32)))


@attrs.frozen
class HeuristicBot:
    """Bids, passes and plays by a club player's rules of thumb. Also named ``"heuristic"``."""

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn. The same view always gets the same answer."""
        state = state_on_turn(view)
        return action_of(state.phase, heuristic_move(options_in(view), state, HEURISTIC))


@attrs.frozen(repr=False)
class FixedBidder:
    """Has one of the fixed ways of bidding, and plays as ``HeuristicBot`` does."""

    name: str
    kind: int

    def __call__(self, view: View, rng: Random) -> Action:  # noqa: ARG002
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return action_of(state.phase, heuristic_move(options_in(view), state, self.kind))

    def __repr__(self) -> str:
        return self.name


def state_on_turn(view: View) -> HandState:
    """The state in a view, whose seat must be the one to act. A huge score is clamped."""
    if type(view) is not View:
        expect(view, View, "view")
    state = state_of(view)
    if not state.legal:
        if view.turn is None:
            raise IllegalActionError("wrong_phase", f"no seat is to act in the {view.phase} phase")
        raise IllegalActionError("not_your_turn", f"it is seat {view.turn}'s turn")
    if is_in_range(standings := state.standings):
        return state
    points, bags = (
        [max(-_FAR, min(n, _FAR)) for n in ns] for ns in (standings.points, standings.bags)
    )
    return replace(state, standings=replace(standings, points=points, bags=bags))


def is_in_range(standings: Standings) -> bool:
    """Whether the built-in bots can use the score as it is."""
    return min(standings.points) >= -_FAR and max(standings.points + standings.bags) <= _FAR
