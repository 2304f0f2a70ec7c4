"""Bots made from a user's policy: ``with_bidding``, and ``array_bot`` for many tables at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

import attrs

from ..engine.bulk import pack_move
from ..engine.observations import ViewRecord, complete_view, observe_views
from ..game.public_state import EVERY_PHASE, PHASES, Phase, int_rules_of, plays_of, state_of
from ..game.views import View, own_cards_of, state_on_turn
from ..rules import bidding
from ..rules.bidding import is_blind_number, partners_bid
from ..rules.bits import has
from ..rules.deck import SINGLES
from ..rules.seats import MOST_SEATS
from ..rules.state import PLAYING
from ..support.arguments import as_choice, as_tuple, wrong_type
from ..values.actions import ALL_ACTIONS, LOOK, MISDEAL, Action, ActionLike, as_attempt, number_of
from ..values.bids import ZERO, BidLike
from .built_in import Bot, HeuristicBot, as_bot, bot_name

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .view_arrays import ViewArrays

_TURN_PHASES = ("drawing", "bidding", "exchanging", "playing")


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
        if has(state.legal, bidding.MISDEAL) and as_attempt(self.play(view, rng)) == MISDEAL:
            return MISDEAL
        is_forced = is_blind_number(partners_bid(int_rules_of(view), state.bids, state.turn))
        return ZERO if is_forced else self.policy(view, rng)

    def __repr__(self) -> str:
        return f"with_bidding({bot_name(self.policy)})"


def array_bot(
    policy: Callable[[ViewArrays], ArrayLike], *, phases: Iterable[Phase] | None = None
) -> Bot:
    """A bot that decides for many tables at once, which keeps a simulation compiled.

    ``policy(views)`` is given a :class:`ViewArrays`, and returns an action number for each row. If
    ``phases`` are listed it is asked only in those, and ``HeuristicBot`` moves in the others; with
    ``"bidding"`` among them the bot looks at its cards first. It is an ordinary bot too.

    >>> import numpy as np
    >>> from spadeslib.bots import array_bot
    >>> def first_legal_action(views):
    ...     return np.asarray(views.legal.argmax(axis=1))
    >>> bot = array_bot(first_legal_action, phases=["playing"])
    >>> simulate("short", [bot, "heuristic"], games=2, seed=1).games
    2
    """
    import_module(".view_arrays", __package__)  # If numpy is missing, this names the extra.
    if not callable(policy):
        raise wrong_type("policy", "a callable that is given a ViewArrays", policy)
    if phases is None:
        return ArrayBot(policy, EVERY_PHASE, looks_first=False)
    listed = phases if isinstance(phases, set | frozenset) else as_tuple(phases, "phases")
    numbers = {PHASES.index(as_choice(phase, "a phase", _TURN_PHASES)) for phase in listed}
    return ArrayBot(policy, sum(1 << number for number in numbers), looks_first=True)


@attrs.frozen(repr=False)
class ArrayBot:
    """What :func:`array_bot` returns."""

    policy: Callable[[ViewArrays], ArrayLike]
    phases: int
    """Those in which the policy is asked, as a mask."""
    looks_first: bool

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn, by asking the policy about this one table."""
        from ..engine.compiled import as_records
        from .view_arrays import as_action_numbers, view_arrays

        state = state_on_turn(view)
        if not self.phases >> state.phase & 1:
            return HeuristicBot()(view, rng)
        if self.looks_first and view.hand is None:
            return LOOK
        record = _whole_record(view, rng)
        observe = partial(observe_views, int_rules_of(view), [record])
        views = view_arrays(view.rules, as_records(ViewRecord, [record]), observe)
        return ALL_ACTIONS[int(as_action_numbers(self.policy(views), 1)[0])]

    def __repr__(self) -> str:
        return f"array_bot({bot_name(self.policy)})"


def view_record(view: View) -> ViewRecord:
    """A record with what the view's observation needs."""
    state, plays = state_of(view), plays_of(view)
    played, on_table = [0] * MOST_SEATS, 0
    for play in plays:
        played[play.seat] |= SINGLES[play.number]
    for play in plays[len(plays) - state.played :]:
        on_table |= SINGLES[play.number]
    return ViewRecord(state, view.seat or 0, *own_cards_of(view), played, on_table)


def _whole_record(view: View, rng: Random) -> ViewRecord:
    options, plays, record = int_rules_of(view), plays_of(view), view_record(view)
    record.state, record.cards_played, record.random = state_on_turn(view), len(plays), rng.random()
    record.plays[: len(plays)] = [pack_move(*play) for play in plays]
    if trick := view.last_trick:
        for place, card in enumerate(trick.cards):
            seat = (trick.leader + place) % options.seats
            move = PLAYING, seat, number_of(options, card), trick.winner
            record.last_trick[place] = pack_move(*move)
    complete_view(options, record)
    return record
