"""``View``: a game without the cards that one seat cannot see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import attrs

from ..errors import IllegalActionError
from ..rules import bits
from ..rules.deck import NO_CARD
from ..rules.exchange import unseen_cards
from ..rules.hand import cards_held, show_cards, show_seat
from ..rules.state import BIDDING, PLAYING, HandState, Scoreboard, copy_for_step
from ..support.arguments import as_count, expect
from ..support.json_data import to_plain
from ..values.actions import Action, Choices, bid_choices, card_choices
from ..values.bids import Bid
from ..values.cards import CARDS, Card, CardSet, card_set
from .game import Game, checked_state
from .public_state import PublicState, Trick, action_choices, plays_of, state_of

# Scores are clamped to this: it changes no choice, and floats and int64 cannot hold every int.
# No simulation reaches it, even with an adjust function, so the compiled engine need not clamp.
_FAR = 10**15
_KEYS = (
    "seat", "rules", "phase", "turn", "dealer", "hand", "ranked_hand", "unseen", "hand_sizes",
    "face_down", "passed", "received", "drawn", "discards", "legal_actions", "legal_plays",
    "legal_bids", "bids", "contracts", "leader", "trick", "winning_seat", "tricks", "last_trick",
    "tricks_won", "spades_broken", "position", "sheet", "is_over", "winning_side", "conceded",
    "ending",
)  # fmt: skip


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class View(PublicState):
    """A game as one seat, or a spectator, knows it. It refers to nothing hidden.

    >>> game = deal(new_game("short", seed=7, dealer=3))
    >>> seen = view(game, 0)
    >>> seen.hand == game.hands[0], len(seen.unseen)
    (True, 39)
    """

    seat: int | None
    """Whose view this is; ``None`` for a spectator."""
    _own_cards: tuple[int, int, int]
    """Those that the seat has passed, received and discarded, as masks."""
    _earlier_trick: Trick | None
    """``last_trick``, if it is of an earlier hand. It is a field so that ``==`` compares it."""

    def __init__(self) -> None:
        raise TypeError("a View is made by view(), View.from_dict() or View.parse()")

    @property
    def side(self) -> int | None:
        """The seat's side; ``None`` for a spectator."""
        return None if self.seat is None else self.rules.side_of(self.seat)

    @property
    def hand(self) -> CardSet | None:
        """The seat's cards; ``None`` while they are face down, and for a spectator."""
        is_hidden = self.seat is None or bits.has(self._state.face_down, self.seat)
        return None if is_hidden else card_set(self._state.hand)

    @property
    def unseen(self) -> CardSet:
        """The cards that the seat cannot see, whether held, being passed or out of play."""
        options, state = self._setup.options, self._state
        return card_set(unseen_cards(options, state, self.seat or 0, self._own_cards[0]))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        options, state = self._setup.options, self._state
        return tuple(cards_held(options, state, seat) for seat in range(options.seats))

    @property
    def passed(self) -> CardSet:
        """The cards that the seat has passed in this hand's exchange."""
        return card_set(self._own_cards[0])

    @property
    def received(self) -> CardSet:
        """The cards that it has picked up."""
        return card_set(self._own_cards[1])

    @property
    def drawn(self) -> Card | None:
        """The card that the seat is shown, if it is its turn to draw."""
        return None if self._state.drawn == NO_CARD else CARDS[self._state.drawn]

    @property
    def discards(self) -> CardSet:
        """The cards that the seat saw and discarded in the two-handed draw."""
        return card_set(self._own_cards[2])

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
        """Every attribute but ``side``, ready for JSON, with cards, bids and actions as text.

        Two keys are not attributes. ``ranked_hand`` is the hand in the order of
        :meth:`Rules.ranked`, and ``position`` is where a hand from :func:`position` began.
        """
        hand = self.hand
        others = {"ranked_hand": hand and self.rules.ranked(hand), "position": self._setup.position}
        return {
            key: to_plain(others[key] if key in others else getattr(self, key)) for key in _KEYS
        }

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> View:
        """The view that :meth:`to_dict` gave this dictionary for, in this release or any earlier.

        One that no game could give raises :class:`FormatError`, whose ``where`` is the key.

        >>> seen = view(deal(new_game(seed=7)), 0)
        >>> View.from_dict(seen.to_dict()) == seen
        True
        """
        from ..inference.view_reading import read_view

        return read_view(data)

    @staticmethod
    def parse(text: str | bytes) -> View:
        r"""The view of the one seat whose hand is given in this :func:`notation`.

        >>> View.parse("Rules: short\nDealer: 3\nHands: - - KJ3.962.AK62.T74 -\nBids: 2 4")
        <View of seat 2: hand 1, seat 2 to bid>
        """
        from ..display.notation_reading import parse_view

        return parse_view(text)

    def __repr__(self) -> str:
        from ..display.text import status

        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {viewer}: {status(self)}>"


def view(game: Game, seat: int | None) -> View:
    """What the seat knows of the game. ``None`` is a spectator, who sees no hand."""
    state = copy_for_step(game._state if isinstance(game, Game) else checked_state(game))
    hidden = game._secrets.hidden
    if seat is None:
        show_cards(state, 0, 0)
        own_cards = 0, 0, 0
    else:
        is_usual = type(seat) is int and 0 <= seat == state.turn
        seat = seat if is_usual else as_seat(game, seat)
        show_seat(state, hidden, seat)
        own_cards = hidden.passed[seat], hidden.received[seat], hidden.discarded[seat]
    if seat != state.turn:
        state.legal = 0
    plays, seen = plays_of(game), object.__new__(View)
    earlier_trick = game._setup.last_trick if len(plays) == state.played else None
    seen.__attrs_init__(game._setup, state, plays, seat, own_cards, earlier_trick)
    return seen


def own_cards_of(view: View) -> tuple[int, int, int]:
    """The cards that the seat passed, received and discarded, as masks."""
    return view._own_cards


def as_seat(game: PublicState, seat: int) -> int:
    """The number of a seat at this table."""
    return as_count(seat, "seat", 0, game._setup.options.seats - 1)


def state_on_turn(view: View) -> HandState:
    """The state in a view, whose seat must be the one to act. A huge score is clamped."""
    if type(view) is not View:
        expect(view, View, "view")
    state = state_of(view)
    if not state.legal:
        if view.turn is None:
            fix = "" if view.is_over else "; advance() goes on to the next turn"
            message = f"no seat is to act in the {view.phase} phase{fix}"
            raise IllegalActionError("wrong_phase", message)
        raise IllegalActionError("not_your_turn", f"it is seat {view.turn}'s turn")
    if is_in_range(standings := state.standings):
        return state
    points, bags = (
        [max(-_FAR, min(n, _FAR)) for n in ns] for ns in (standings.points, standings.bags)
    )
    return replace(state, standings=replace(standings, points=points, bags=bags))


def is_in_range(standings: Scoreboard) -> bool:
    """Whether the built-in bots can use the score as it is."""
    return min(standings.points) >= -_FAR and max(standings.points + standings.bags) <= _FAR
