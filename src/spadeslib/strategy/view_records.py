"""What the seat on turn knows, copied out of the bulk loop's tables for a user's policy."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field

from ..rules.bidding import contract_of
from ..rules.bits import count
from ..rules.deck import PLACES
from ..rules.exchange import unseen_cards
from ..rules.hand import cards_held, show_seat
from ..rules.options import Options
from ..rules.seeds import draw
from ..rules.state import HandState, copy_into, list_field
from .bulk import Table, unpack_move
from .observation import fill_action_mask, fill_observation

DRAWS_A_FLOAT = 2


@dataclass(slots=True)
class ViewRecord:
    """A ``View`` as numbers. Moves are as ``pack_move`` gives them."""

    state: HandState = field(default_factory=HandState)
    passed: int = 0
    received: int = 0
    discards: int = 0
    cards_played: int = 0
    plays: list[int] = list_field(PLACES)
    last_trick: list[int] = list_field()
    """The last trick of the hand before."""
    random: float = 0.0
    # These follow from the rest.
    unseen: int = 0
    contracts: list[int] = list_field()
    hand_sizes: list[int] = list_field()
    played: list[int] = list_field()
    """Each seat's cards among the plays."""


def copy_views(
    rules: Options, chosen: Sequence[int], tables: Sequence[Table], views: Sequence[ViewRecord]
) -> None:
    """Fill a record for the seat that waits at each chosen table, drawing its random number."""
    for place in range(len(chosen)):
        table, view = tables[chosen[place]], views[place]
        seat, hidden, players = table.state.turn, table.hidden, table.players
        copy_into(view.state, table.state)
        view.passed, view.received = hidden.passed[seat], hidden.received[seat]
        view.discards = hidden.discarded[seat]
        view.cards_played = count(rules.cards ^ table.state.live)
        for number in range(view.cards_played):
            view.plays[number] = table.moves[table.moved - view.cards_played + number]
        for number in range(rules.seats):
            view.last_trick[number] = table.last_trick[number]
        # The same 53 bits that the seat's ``rng.random()`` would give.
        key, counter = players.keys[seat], players.counters[seat]
        view.random = (draw(key, counter) << 21 | draw(key, counter + 1) >> 11) / (1 << 53)
        players.counters[seat] += DRAWS_A_FLOAT
        complete_view(rules, view)


def complete_view(rules: Options, view: ViewRecord) -> None:
    """Work out the fields that follow from the rest."""
    state = view.state
    view.unseen = unseen_cards(rules, state, state.turn, view.passed)
    for side in range(rules.sides):
        view.contracts[side] = contract_of(rules, state.bids, side)
    for seat in range(rules.seats):
        view.hand_sizes[seat] = cards_held(rules, state, seat)
        view.played[seat] = 0
    for number in range(view.cards_played):
        _, seat, card, _ = unpack_move(view.plays[number])
        view.played[seat] |= 1 << card


def observe_views(
    rules: Options, views: Sequence[ViewRecord], rows: Sequence[MutableSequence[float]]
) -> None:
    """Fill a zeroed row with the observation of each view."""
    for place in range(len(views)):
        view, on_table = views[place], 0
        for number in range(view.cards_played - view.state.played, view.cards_played):
            on_table |= 1 << unpack_move(view.plays[number])[2]
        fill_observation(
            rows[place], rules, view.state, view.state.turn,
            view.passed, view.received, view.discards, view.played, on_table,
        )  # fmt: skip


def observe_tables(
    rules: Options,
    tables: Sequence[Table],
    observers: Sequence[int],
    played: MutableSequence[int],
    rows: Sequence[MutableSequence[float]],
    masks: Sequence[MutableSequence[int]],
) -> None:
    """Write each table's observation and mask: for the seat on turn, or any seat once it is over.

    ``played`` is a scratch buffer. Each row is zeroed here, so it is in the cache to be filled.
    """
    for index in range(len(tables)):
        table, observer, row, mask = tables[index], observers[index], rows[index], masks[index]
        state, hidden = table.state, table.hidden
        for place in range(len(row)):
            row[place] = 0.0
        for place in range(len(mask)):
            mask[place] = 0
        # The table keeps the last hand's cards when the game is over, and a view has none.
        cards = 0 if state.standings.is_over else rules.cards
        for seat in range(rules.seats):
            played[seat] = hidden.hands[seat] & cards & ~state.live
        on_table = 0
        for number in range(table.moved - state.played, table.moved):
            on_table |= 1 << unpack_move(table.moves[number])[2]
        show_seat(state, hidden, observer)
        fill_observation(
            row, rules, state, observer, hidden.passed[observer] & cards,
            hidden.received[observer] & cards, hidden.discarded[observer] & cards, played, on_table,
        )  # fmt: skip
        fill_action_mask(mask, state)
