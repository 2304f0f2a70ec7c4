"""An array bot's inputs and results: the views of many tables and their actions, as arrays."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, lru_cache, reduce
from operator import getitem
from typing import Any, NamedTuple, NoReturn, TypeAlias

from ..engine.bulk import unpack_move
from ..engine.observations import CARD_ACTIONS, DECK_SIZE, action_count, observation_length
from ..errors import SpadesError
from ..game.public_state import PHASES
from ..rules.bidding import NO_BID
from ..rules.deck import LITTLE_JOKER, as_printed
from ..rules.seats import NOBODY
from ..rules.state import PLAYING
from ..support.arguments import counted
from ..support.extras import requires_extra
from ..values.actions import ALL_ACTIONS, number_of
from ..values.bids import Bid
from ..values.rules import Rules, int_rules

with requires_extra("fast", "array_bot"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Flags: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.int64]

NONE = -1
# The last entry is where an index of -1 lands.
_CARD_ACTIONS = np.array([*CARD_ACTIONS, NONE])
_IS_BID = np.array([isinstance(action, Bid) for action in ALL_ACTIONS])


class TrickArrays(NamedTuple):
    """The attributes of :class:`~spadeslib.Trick`. They are -1 where there is no trick."""

    leader: Integers
    cards: Integers
    winner: Integers


class StandingArrays(NamedTuple):
    """The attributes of :class:`~spadeslib.Standing`, by table and side."""

    points: Integers
    bags: Integers
    sets: Integers
    sets_in_a_row: Integers


class SheetArrays(NamedTuple):
    """The score at each table."""

    standings: StandingArrays
    hands: Integers
    """How many are on the sheet."""


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array = np.ascontiguousarray(array).view()
    array.flags.writeable = False
    return array


def _bits(masks: Integers, count: int) -> Flags:
    as_bytes = np.ascontiguousarray(masks, "<i8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(as_bytes, axis=1, count=count, bitorder="little").view(np.bool_)


def _cards(masks: Any) -> Flags:
    printed: Any = as_printed(masks)
    jokers = printed >> LITTLE_JOKER  # Their action numbers follow the ace of spades.
    return _bits(printed ^ jokers << LITTLE_JOKER | jokers << DECK_SIZE - 2, DECK_SIZE)


class _Field(cached_property[Any]):
    def __set_name__(self, owner: type[Any], name: str) -> None:
        super().__set_name__(owner, name)
        # Sphinx reads a property's type from its function.
        self.func.__annotations__ = {"return": owner.__annotations__[name]}


def _field(path: str, doc: str, convert: Callable[[Any], NDArray[Any]] = np.asarray) -> Any:
    """An attribute that is one field of the records, such as ``"state.turn"``."""
    keys = path.split(".")

    def read(views: ViewArrays) -> NDArray[Any]:
        return _read_only(convert(reduce(getitem, keys, views._records)))  # noqa: SLF001

    read.__doc__ = doc
    return _Field(read)


class ViewArrays:
    """The views of many tables: each attribute is a read-only array, with a row for each table.

    The names are those of :class:`~spadeslib.View`. A card or a bid is its action number, a set of
    cards is a boolean for each of the 54, and -1 stands for ``None``. An array is made when it is
    first read.
    """

    rules: Rules
    """The rules at all the tables."""
    hand: Flags = _field("state.hand", "The seat's cards; none while they are face down.", _cards)
    unseen: Flags = _field("unseen", "The cards that the seat cannot see.", _cards)
    passed: Flags = _field("passed", "The cards that it has passed in the exchange.", _cards)
    received: Flags = _field("received", "The cards that it has picked up.", _cards)
    discards: Flags = _field("discards", "Those that it discarded in the two-handed draw.", _cards)
    drawn: Integers = _field("state.drawn", "The card shown in the draw.", _CARD_ACTIONS.take)
    phase: NDArray[np.str_] = _field("state.phase", "The phase, as text.", np.array(PHASES).take)
    seat: Integers = _field("state.turn", "The seat that is to act.")
    turn: Integers = _field("state.turn", "The same as ``seat``.")
    dealer: Integers = _field("state.dealer", "The seat that dealt.")
    leader: Integers = _field("state.leader", "The seat that leads to this trick.")
    winning_seat: Integers = _field("state.winner", "The seat that is winning this trick, or -1.")
    spades_broken: Flags = _field("state.broken", "Whether a spade has been played in this hand.")
    is_over: Flags = _field("state.standings.is_over", "False, since a seat is to act.")
    winning_side: Integers = _field("state.standings.winner", "-1, since the game goes on.")
    conceded: Integers = _field("state.standings.conceded", "-1, since the game goes on.")
    ending: Integers = _field("state.standings.winner", "-1, since the game goes on.")
    random: NDArray[np.float64] = _field(
        "random", "A number from 0 up to 1, as one call of the seat's ``rng.random()`` gives."
    )

    _records: Any
    _observe: Callable[[NDArray[np.float32]], object]

    def __init__(self) -> None:
        raise TypeError("a ViewArrays is what array_bot() gives its policy")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a ViewArrays is read-only, so {name} cannot be set")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a ViewArrays is read-only, so {name} cannot be deleted")

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        return f"<ViewArrays of {counted(len(self), 'table')}>"

    @cached_property
    def side(self) -> Integers:
        """The side of the seat that is to act."""
        return _read_only(np.take([*map(self.rules.side_of, range(self.rules.seats))], self.seat))

    @cached_property
    def legal(self) -> Flags:
        """Whether each action, by number, may be taken."""
        count = action_count(int_rules(self.rules))
        return _read_only(self._records["legal"][:, :count].view(np.bool_))

    @property
    def legal_actions(self) -> Flags:
        """The same as ``legal``."""
        return self.legal

    @cached_property
    def legal_plays(self) -> Flags:
        """The cards that the seat may play now."""
        state = self._records["state"]
        return _read_only(_cards(state["legal"] * (state["phase"] == PLAYING)))

    @cached_property
    def legal_bids(self) -> Flags:
        """``legal``, with only the bids."""
        return _read_only(self.legal & _IS_BID[: self.legal.shape[1]])

    @cached_property
    def observation(self) -> NDArray[np.float32]:
        """The ``observation`` of :func:`spadeslib.rl.observation`."""
        rows = np.zeros((len(self), observation_length(int_rules(self.rules))), np.float32)
        self._observe(rows)
        return _read_only(rows)

    @cached_property
    def face_down(self) -> Flags:
        """Whether each seat has yet to see its cards."""
        return _read_only(_bits(self._records["state"]["face_down"], self.rules.seats))

    @cached_property
    def hand_sizes(self) -> Integers:
        """How many cards each seat holds."""
        return _read_only(self._records["hand_sizes"][:, : self.rules.seats])

    @cached_property
    def bids(self) -> Integers:
        """Each seat's bid."""
        bids = self._records["state"]["bids"][:, : self.rules.seats]
        return _read_only(np.where(bids == NO_BID, NONE, bids + DECK_SIZE))

    @cached_property
    def contracts(self) -> Integers:
        """The sum of the numbers that each side has bid."""
        return _read_only(self._records["contracts"][:, : self.rules.sides])

    @cached_property
    def tricks_won(self) -> Integers:
        """The tricks that each seat has taken."""
        return _read_only(self._records["state"]["tricks_won"][:, : self.rules.seats])

    @cached_property
    def trick(self) -> Integers:
        """The cards on the table in the order played, with a place for each seat."""
        on_table, places = self._records["state"]["played"][:, None], np.arange(self.rules.seats)
        first = self._records["cards_played"][:, None] - on_table
        moves = np.take_along_axis(self._records["plays"], first + places, axis=1)
        return _read_only(np.where(places < on_table, _CARD_ACTIONS[unpack_move(moves)[2]], NONE))

    @cached_property
    def tricks(self) -> TrickArrays:
        """The ``leader``, ``cards`` and ``winner`` of each finished trick of this hand."""
        seats, size = self.rules.seats, self.rules.hand_size
        return _tricks(self._records["plays"][:, : size * seats].reshape(-1, size, seats))

    @cached_property
    def last_trick(self) -> TrickArrays:
        """The ``leader``, ``cards`` and ``winner`` of the latest finished trick, of any hand."""
        records, seats = self._records, self.rules.seats
        end = (records["cards_played"] - records["state"]["played"])[:, None]
        moves = np.take_along_axis(records["plays"], end - seats + np.arange(seats), axis=1)
        return _tricks(np.where(end > 0, moves, records["last_trick"][:, :seats]))

    @cached_property
    def sheet(self) -> SheetArrays:
        """Has ``standings.points``, ``.bags``, ``.sets`` and ``.sets_in_a_row`` by side.

        It counts the ``hands`` scored, and leaves out their rows.
        """
        standings = self._records["state"]["standings"]
        items = (standings[name][:, : self.rules.sides] for name in StandingArrays._fields)
        return SheetArrays(StandingArrays(*map(_read_only, items)), _read_only(standings["hands"]))


def view_arrays(
    rules: Rules, records: Any, observe: Callable[[NDArray[np.float32]], object]
) -> ViewArrays:
    """The arrays of some ``ViewRecord`` records. ``observe`` fills rows with their observations."""
    views = object.__new__(ViewArrays)
    vars(views).update(rules=rules, _records=records, _observe=observe)
    return views


class UnknownActionError(SpadesError):
    """A number stands for no action."""

    def __init__(self, row: int, number: int) -> None:
        super().__init__(row, number)
        self.row = row

    def __str__(self) -> str:
        return f"action numbers go from 0 to {len(ALL_ACTIONS) - 1}, so {self.args[1]} is none"


def as_action_numbers(given: ArrayLike, rows: int) -> Integers:
    """An action number for each row, as a caller gave them."""
    actions = np.asarray(given)
    if actions.shape != (rows,):
        raise SpadesError(f"one action for each row has the shape ({rows},), not {actions.shape}")
    if actions.dtype.kind not in "iu":
        raise TypeError(f"action numbers must be integers, not {actions.dtype.name}")
    numbers = actions.astype(np.int64)
    if (is_unknown := numbers.view(np.uint64) >= len(ALL_ACTIONS)).any():  # Also if negative.
        raise UnknownActionError(row := int(is_unknown.argmax()), int(actions[row]))
    return numbers


@lru_cache(maxsize=16)
def move_numbers(rules: Rules) -> Integers:
    """The move that each action number stands for."""
    return np.array([number_of(int_rules(rules), action) for action in ALL_ACTIONS])


def _tricks(moves: Integers) -> TrickArrays:
    _, seats, cards, winners = unpack_move(moves.astype(np.int64))
    is_finished = winners[..., -1] != NOBODY
    return TrickArrays(
        _read_only(np.where(is_finished, seats[..., 0], NONE)),
        _read_only(np.where(is_finished[..., None], _CARD_ACTIONS[cards], NONE)),
        _read_only(winners[..., -1]),
    )
