"""What one seat knows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import attrs

from ..errors import IllegalActionError
from ..rules import bits
from ..rules.deck import NO_CARD
from ..rules.exchange import unseen_cards
from ..rules.hand import cards_held, show_cards, show_seat
from ..rules.state import BIDDING, PLAYING, HandState, Standings, copy_for_step
from ..support.arguments import as_count, expect
from ..values.actions import Action, Choices, action_choices, bid_choices, card_choices
from ..values.bids import Bid
from ..values.cards import CARDS, Card, CardSet, card_set
from .game import Game, checked_state, writable
from .public_state import Public, Trick, plays_of, state_of

__all__ = ["View", "view"]

# Scores are clamped to this: it changes no choice, and floats and int64 cannot hold every int.
# No simulation reaches it, even with an adjust function, so the compiled engine need not clamp.
_FAR = 10**15


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class View(Public):
    """A game as one seat, or a spectator, knows it. It refers to nothing hidden.

    >>> game = deal(new_game("short", seed=7, dealer=3))
    >>> seen = view(game, 0)
    >>> seen.hand == game.hands[0], len(seen.unseen)
    (True, 39)
    """

    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    _passed: int
    _received: int
    _discards: int
    _earlier_trick: Trick | None
    """``last_trick`` while it is of an earlier hand, so that equality counts it."""

    def __init__(self) -> None:
        raise TypeError("a View is made by view() or View.from_dict()")

    @property
    def hand(self) -> CardSet | None:
        """The seat's cards; ``None`` while they are face down, and for a spectator."""
        is_hidden = self.seat is None or bits.has(self._state.face_down, self.seat)
        return None if is_hidden else card_set(self._state.hand)

    @property
    def unseen(self) -> CardSet:
        """The cards that the seat cannot see, whether held, being passed or out of play."""
        options, state = self._setup.options, self._state
        return card_set(unseen_cards(options, state, self.seat or 0, self._passed))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        options, state = self._setup.options, self._state
        return tuple(cards_held(options, state, seat) for seat in range(options.seats))

    @property
    def passed(self) -> CardSet:
        """The cards that the seat has passed in this hand's exchange."""
        return card_set(self._passed)

    @property
    def received(self) -> CardSet:
        """The cards that it has picked up."""
        return card_set(self._received)

    @property
    def drawn(self) -> Card | None:
        """The card that the seat is shown, if it is its turn to draw."""
        return None if self._state.drawn == NO_CARD else CARDS[self._state.drawn]

    @property
    def discards(self) -> CardSet:
        """The cards that the seat discarded in the two-handed draw."""
        return card_set(self._discards)

    @property
    def legal_actions(self) -> Choices[Action]:
        """What :func:`apply` accepts from this seat, which is nothing off its turn."""
        return action_choices(self._state)

    @property
    def legal_plays(self) -> Choices[Card]:
        """The cards that the seat may play now, highest trump first."""
        return card_choices(self._state.legal if self._state.phase == PLAYING else 0)

    @property
    def legal_bids(self) -> Choices[Bid]:
        """The bids that the seat may make now. While it is face down, only blind ones."""
        return bid_choices(self._state.legal if self._state.phase == BIDDING else 0)

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, ready for JSON, with cards, bids and actions as text.

        Two keys are not attributes. ``ranked_hand`` is the hand in the order of
        :meth:`Rules.ranked`, and ``position`` is where a hand from :func:`position` began.
        """
        hand, last_trick, start = self.hand, self.last_trick, self._setup.position
        return {
            "seat": self.seat,
            "rules": self.rules.to_dict(),
            "phase": self.phase,
            "turn": self.turn,
            "dealer": self.dealer,
            "hand": None if hand is None else _texts(hand),
            "ranked_hand": None if hand is None else _texts(self.rules.ranked(hand)),
            "unseen": _texts(self.unseen),
            "hand_sizes": list(self.hand_sizes),
            "face_down": list(self.face_down),
            "passed": _texts(self.passed),
            "received": _texts(self.received),
            "drawn": self.drawn and str(self.drawn),
            "discards": _texts(self.discards),
            "legal_actions": _texts(self.legal_actions),
            "legal_plays": _texts(self.legal_plays),
            "legal_bids": _texts(self.legal_bids),
            "bids": [bid and str(bid) for bid in self.bids],
            "contracts": list(self.contracts),
            "leader": self.leader,
            "trick": _texts(self.trick),
            "tricks": [trick.to_dict() for trick in self.tricks],
            "last_trick": last_trick and last_trick.to_dict(),
            "tricks_won": list(self.tricks_won),
            "spades_broken": self.spades_broken,
            "position": start
            and {
                "tricks_won": list(start.tricks_won),
                "leader": start.leader,
                "spades_broken": start.broken,
            },
            "sheet": self.sheet.to_dict(),
            "is_over": self.is_over,
            "winning_side": self.winning_side,
            "conceded": self.conceded,
        }

    @staticmethod
    def from_dict(data: dict[str, Any]) -> View:
        """The view that :meth:`to_dict` gave this dictionary for.

        One that no game could give raises :class:`FormatError`, whose ``where`` is the key.

        >>> seen = view(deal(new_game(seed=7)), 0)
        >>> View.from_dict(seen.to_dict()) == seen
        True
        """
        from ..inference.view_reading import read_view

        return read_view(data)

    def __repr__(self) -> str:
        from ..display.text import status

        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {viewer}: {status(self)}>"


_WritableView = writable(View)


def view(game: Game, seat: int | None) -> View:
    """What the seat knows of the game. ``None`` is a spectator, who sees no hand."""
    state = copy_for_step(game._state if isinstance(game, Game) else checked_state(game))
    hidden = game._secrets.hidden
    if seat is None:
        show_cards(state, 0, 0)
    else:
        is_usual = type(seat) is int and 0 <= seat == state.turn
        seat = seat if is_usual else as_seat(game, seat)
        show_seat(state, hidden, seat)
    if seat != state.turn:
        state.legal = 0
    seen = _WritableView()
    seen._setup = setup = game._setup
    seen._state = state
    seen._log = plays = plays_of(game)
    seen._earlier_trick = setup.last_trick if len(plays) == state.played else None
    seen.seat = seat
    seen._passed = 0 if seat is None else hidden.passed[seat]
    seen._received = 0 if seat is None else hidden.received[seat]
    seen._discards = 0 if seat is None else hidden.discarded[seat]
    seen.__class__ = View
    return seen  # type: ignore[no-any-return]


def own_cards_of(view: View) -> tuple[int, int, int]:
    """The cards that the seat passed, received and discarded, as masks."""
    return view._passed, view._received, view._discards


def earlier_trick_of(view: View) -> Trick | None:
    """The last trick, if it is of an earlier hand."""
    return view._earlier_trick


def as_seat(game: Public, seat: int) -> int:
    """The number of a seat at this table."""
    return as_count(seat, "seat", 0, game._setup.options.seats - 1)


def _texts(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]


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
