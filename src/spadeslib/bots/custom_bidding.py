"""``with_bidding``: combines a user's bidding function with another bot's card play."""

from collections.abc import Callable
from random import Random

import attrs

from ..actions import LOOK, ActionLike
from ..arguments import wrong_type
from ..bids import BidLike
from ..game.views import View
from .seating import Bot, as_bot, bot_name


def with_bidding(
    policy: Callable[[View, Random], BidLike], *, play: Bot | str = "heuristic"
) -> Bot:
    """A bot that bids by ``policy(view, rng)``, and leaves the exchange and the cards to ``play``.

    It looks at its cards first, so the policy always has ``view.hand``, and never bids double nil.

    >>> from spadeslib.bots import with_bidding
    >>> def timid(view, rng):
    ...     return min(bid.tricks for bid in view.legal_actions if not bid.is_nil)
    >>> simulate("standard", [with_bidding(timid), "heuristic"], games=4, seed=1).wins
    (0, 4)
    """
    if not callable(policy):
        raise wrong_type("policy", "a callable (view, rng) that returns a bid", policy)
    return _CustomBidder(policy, as_bot(play))


@attrs.frozen(repr=False)
class _CustomBidder:
    policy: Callable[[View, Random], BidLike]
    play: Bot

    def __call__(self, view: View, rng: Random) -> ActionLike:
        if view.phase != "bidding":
            return self.play(view, rng)
        return LOOK if view.hand is None else self.policy(view, rng)

    def __repr__(self) -> str:
        return f"with_bidding({bot_name(self.policy)})"
