"""``with_bidding``: combines a user's bidding function with another bot's card play."""

from collections.abc import Callable
from random import Random

import attrs

from ..game.public_state import options_in, state_of
from ..game.views import View
from ..rules import bidding
from ..rules.bidding import is_blind_number, partners_bid
from ..rules.bits import has
from ..support.arguments import wrong_type
from ..values.actions import LOOK, MISDEAL, ActionLike, as_attempt
from ..values.bids import ZERO, BidLike
from .built_in import Bot, as_bot, bot_name


def with_bidding(
    policy: Callable[[View, Random], BidLike], *, play: Bot | str = "heuristic"
) -> Bot:
    """A bot that bids by ``policy(view, rng)``, and leaves every other choice to ``play``.

    It looks at its cards first, so the policy always has ``view.hand``, and never bids blind.
    It bids the zero that a partner's blind number forces without asking. ``play`` draws, passes and
    plays, and may call a misdeal; if it does not, the policy finds ``MISDEAL`` among the actions.

    >>> from spadeslib.bots import with_bidding
    >>> def timid(view, rng):
    ...     return min(bid.tricks for bid in view.legal_bids if not bid.is_nil)
    >>> simulate("standard", [with_bidding(timid), "heuristic"], games=4, seed=1).wins
    (0, 4)
    """
    if not callable(policy):
        raise wrong_type("policy", "a callable (view, rng) that returns a bid", policy)
    return CustomBidder(policy, as_bot(play))


@attrs.frozen(repr=False)
class CustomBidder:
    """What :func:`with_bidding` returns."""

    policy: Callable[[View, Random], BidLike]
    play: Bot

    def __call__(self, view: View, rng: Random) -> ActionLike:
        """Choose for the seat on turn."""
        if view.phase != "bidding":
            return self.play(view, rng)
        if view.hand is None:
            return LOOK
        state = state_of(view)
        if has(state.legal, bidding.MISDEAL) and self._calls_misdeal(view, rng):
            return MISDEAL
        is_forced = is_blind_number(partners_bid(options_in(view), state.bids, state.turn))
        return ZERO if is_forced else self.policy(view, rng)

    def _calls_misdeal(self, view: View, rng: Random) -> bool:
        return as_attempt(self.play(view, rng)) == MISDEAL

    def __repr__(self) -> str:
        return f"with_bidding({bot_name(self.policy)})"
