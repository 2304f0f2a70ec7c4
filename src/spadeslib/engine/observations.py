"""What a policy is given of a table: a seat's view as a record, a row of floats, and a mask.

Trained policies depend on every place in the row, so what newer rules need comes after the rest.
``docs/learning.md`` has the layout. Rows and masks come zeroed, and no zero is written for a flag.
"""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field

from ..rules.bidding import (
    DISCARD,
    DOUBLE_NIL,
    LOOK,
    MOST_TRICKS,
    NO_BID,
    ZERO,
    any_bid,
    contract_of,
    may_call_misdeal,
    possible_unseen_bids,
)
from ..rules.bits import below, count, highest
from ..rules.deck import LITTLE_JOKER, NO_CARD, PLACES, SAME_SUIT, as_printed, suit_of
from ..rules.ending import limits_sets
from ..rules.exchange import unseen_cards
from ..rules.hand import cards_held, show_seat
from ..rules.options import NO_LIMIT, TWO_HANDED, IntRules
from ..rules.seats import left_of, side_of
from ..rules.seeds import draw
from ..rules.state import DRAWING, HandState, copy_into, list_field, takes_calls
from .bulk import Table, unpack_move

FEATURE_LIMIT = 2
DRAWS_A_FLOAT = 2

# A card's action is its place in the printed deck. A call's is DECK_SIZE plus its own number.
DECK_SIZE = 54
CARD_ACTIONS = tuple(
    card - 2 if card >= LITTLE_JOKER else highest(as_printed(1 << card)) for card in range(PLACES)
)
BASIC_ACTIONS = DECK_SIZE + LOOK + 1
_MOST_ACTIONS = DECK_SIZE + DISCARD + 1

# Places in the row, which begins with a flag for each phase but the draw.
_BROKEN, _HANDS_SCORED, _HAND = 6, 7, 8
_PASSED = _HAND + DECK_SIZE
_RECEIVED = _PASSED + DECK_SIZE
_FIRST_SEAT = _RECEIVED + DECK_SIZE
# Places in a seat's part.
_TURN, _DEALER, _LEADER, _FACE_DOWN, _BIDS = range(5)
_TRICKS_WON, _CARDS_HELD, _POINTS, _BAGS, _VOIDS = range(24, 29)
_PLAYED = _VOIDS + 4
_ON_TABLE = _PLAYED + DECK_SIZE
_SEAT_LENGTH = _ON_TABLE + DECK_SIZE
# Places in the extension, which begins with the flag for the draw.
_DRAWN = 1
_DISCARDS = _DRAWN + DECK_SIZE
_FIRST_EXTRA_SEAT = _DISCARDS + DECK_SIZE
# Places in a seat's part of it, which begins with flags for zero and the blind numbers.
_SETS = MOST_TRICKS + 1
_EXTRA_SEAT_LENGTH = _SETS + 1


@dataclass(slots=True)
class ViewRecord:
    """A ``View`` as numbers. Moves are as ``pack_move`` gives them."""

    state: HandState = field(default_factory=HandState)
    seat: int = 0
    passed: int = 0
    received: int = 0
    discards: int = 0
    played: list[int] = list_field()
    """Each seat's cards of this hand, with those on the table."""
    on_table: int = 0
    # Only array bots use the fields below.
    cards_played: int = 0
    plays: list[int] = list_field(PLACES, dtype="int16")
    last_trick: list[int] = list_field()
    """The last trick of the hand before."""
    random: float = 0.0
    unseen: int = 0
    contracts: list[int] = list_field()
    hand_sizes: list[int] = list_field()
    legal: list[int] = list_field(_MOST_ACTIONS, dtype="int8")


def action_count(rules: IntRules) -> int:
    """How many action numbers these rules use: the basic ones, or all if they need any other."""
    bids = any_bid(rules) | possible_unseen_bids(rules)
    needs_more = bids & ~below(LOOK) != 0 or may_call_misdeal(rules, 0) or rules.mode == TWO_HANDED
    return _MOST_ACTIONS if needs_more else BASIC_ACTIONS


def observation_length(rules: IntRules) -> int:
    """How long a row is. Rules with more actions, or that count sets, have the extension.

    Those that count sets in a row have a number for each seat after that.
    """
    length = _FIRST_SEAT + rules.seats * _SEAT_LENGTH
    if action_count(rules) == BASIC_ACTIONS and not limits_sets(rules):
        return length
    runs = int(rules.sets_in_a_row_to_lose != NO_LIMIT)
    return length + _FIRST_EXTRA_SEAT + rules.seats * (_EXTRA_SEAT_LENGTH + runs)


def fill_action_mask(mask: MutableSequence[int], state: HandState) -> None:
    """Flag the legal actions of a state."""
    legal, are_calls = state.legal, takes_calls(state.phase)
    while legal:
        move = highest(legal)
        mask[DECK_SIZE + move if are_calls else CARD_ACTIONS[move]] = 1
        legal ^= 1 << move


def fill_observation(row: MutableSequence[float], rules: IntRules, view: ViewRecord) -> None:
    """Fill a row of ``observation_length``."""
    state, standings = view.state, view.state.standings
    extension = _FIRST_SEAT + rules.seats * _SEAT_LENGTH
    row[extension if state.phase == DRAWING else state.phase] = 1.0
    if state.broken:
        row[_BROKEN] = 1.0
    if rules.max_hands != NO_LIMIT:
        row[_HANDS_SCORED] = standings.hands / rules.max_hands
    _flag_cards(row, _HAND, state.hand)
    if view.passed or view.received:
        _flag_cards(row, _PASSED, view.passed)
        _flag_cards(row, _RECEIVED, view.received)
    if state.drawn != NO_CARD:
        row[extension + _DRAWN + CARD_ACTIONS[state.drawn]] = 1.0
    if view.discards:
        _flag_cards(row, extension + _DISCARDS, view.discards)

    seat, part, extra = view.seat, _FIRST_SEAT, extension + _FIRST_EXTRA_SEAT
    runs = extra + rules.seats * _EXTRA_SEAT_LENGTH
    for place in range(rules.seats):
        _fill_seat(row, part, extra, rules, state, seat)
        if rules.sets_in_a_row_to_lose != NO_LIMIT:
            run = standings.sets_in_a_row[side_of(rules, seat)]
            row[runs + place] = min(run / rules.sets_in_a_row_to_lose, FEATURE_LIMIT)
        _flag_cards(row, part + _PLAYED, view.played[seat])
        if view.played[seat] & view.on_table:
            row[part + _ON_TABLE + CARD_ACTIONS[highest(view.played[seat] & view.on_table)]] = 1.0
        seat, part, extra = left_of(rules, seat), part + _SEAT_LENGTH, extra + _EXTRA_SEAT_LENGTH


def _fill_seat(
    row: MutableSequence[float], part: int, extra: int, rules: IntRules, state: HandState, seat: int
) -> None:
    """Write all but a seat's cards, in its part of the row and its part of the extension."""
    if seat == state.turn:
        row[part + _TURN] = 1.0
    if seat == state.dealer:
        row[part + _DEALER] = 1.0
    if seat == state.leader:
        row[part + _LEADER] = 1.0
    if state.face_down >> seat & 1:
        row[part + _FACE_DOWN] = 1.0
    bid = state.bids[seat]
    if bid != NO_BID:
        row[part + _BIDS + bid if bid <= DOUBLE_NIL else extra + bid - ZERO] = 1.0
    row[part + _TRICKS_WON] = state.tricks_won[seat] / rules.hand_size
    row[part + _CARDS_HELD] = cards_held(rules, state, seat) / rules.hand_size

    standings, side = state.standings, side_of(rules, seat)
    points, most = standings.points[side], FEATURE_LIMIT * rules.target
    # Clamp before dividing, since a score may be too large for a float.
    row[part + _POINTS] = (most if points > most else max(points, -most)) / rules.target
    if rules.bag_limit != NO_LIMIT:
        row[part + _BAGS] = standings.bags[side] / rules.bag_limit
    if standings.sets[side]:
        # A side that is out goes on being set while the others are tied.
        row[extra + _SETS] = min(standings.sets[side] / rules.sets_to_lose, FEATURE_LIMIT)

    voids = state.voids[seat]
    while voids:
        card = highest(voids)
        row[part + _VOIDS + suit_of(card)] = 1.0
        voids &= ~SAME_SUIT[card]


def _flag_cards(row: MutableSequence[float], start: int, cards: int) -> None:
    while cards:
        card = highest(cards)
        row[start + CARD_ACTIONS[card]] = 1.0
        cards ^= 1 << card


def _copy_view(rules: IntRules, table: Table, seat: int, view: ViewRecord) -> None:
    """Put in a record what a seat's observation of a table needs."""
    state, hidden = table.state, table.hidden
    show_seat(state, hidden, seat)
    copy_into(view.state, state)
    # The table keeps the last hand's cards when the game is over, and a view has none.
    cards = 0 if state.standings.is_over else rules.cards
    view.seat, view.on_table, view.discards = seat, 0, hidden.discarded[seat] & cards
    view.passed, view.received = hidden.passed[seat] & cards, hidden.received[seat] & cards
    for each in range(rules.seats):
        view.played[each] = hidden.hands[each] & cards & ~state.live
    for number in range(table.moved - state.played, table.moved):
        view.on_table |= 1 << unpack_move(table.moves[number])[2]


def copy_views(
    rules: IntRules, chosen: Sequence[int], tables: Sequence[Table], views: Sequence[ViewRecord]
) -> None:
    """Fill a record for the seat that waits at each chosen table, drawing its random number."""
    for place in range(len(chosen)):
        table, view = tables[chosen[place]], views[place]
        seat, players = table.state.turn, table.players
        _copy_view(rules, table, seat, view)
        view.cards_played = count(rules.cards ^ table.state.live)
        plays = table.moves[table.moved - view.cards_played : table.moved]
        for number in range(len(plays)):  # Over a slice, this compiles to one block copy.
            view.plays[number] = plays[number]
        for number in range(rules.seats):
            view.last_trick[number] = table.last_trick[number]
        # The same 53 bits that the seat's ``rng.random()`` would give.
        key, counter = players.keys[seat], players.counters[seat]
        view.random = (draw(key, counter) << 21 | draw(key, counter + 1) >> 11) / (1 << 53)
        players.counters[seat] += DRAWS_A_FLOAT
        complete_view(rules, view)


def complete_view(rules: IntRules, view: ViewRecord) -> None:
    """Work out the last four fields, which follow from the rest."""
    fill_action_mask(view.legal, view.state)
    view.unseen = unseen_cards(rules, view.state, view.seat, view.passed)
    for side in range(rules.sides):
        view.contracts[side] = contract_of(rules, view.state.bids, side)
    for seat in range(rules.seats):
        view.hand_sizes[seat] = cards_held(rules, view.state, seat)


def observe_views(
    rules: IntRules, views: Sequence[ViewRecord], rows: Sequence[MutableSequence[float]]
) -> None:
    """Fill a zeroed row with the observation of each view."""
    for place in range(len(views)):
        fill_observation(rows[place], rules, views[place])


def observe_tables(
    rules: IntRules,
    tables: Sequence[Table],
    observers: Sequence[int],
    view: ViewRecord,
    rows: Sequence[MutableSequence[float]],
    masks: Sequence[MutableSequence[int]],
) -> None:
    """Write each table's observation and mask: for the seat on turn, or any seat once it is over.

    ``view`` is a scratch buffer. Each row is zeroed here, so it is in the cache to be filled.
    """
    for index in range(len(tables)):
        row, mask = rows[index], masks[index]
        for place in range(len(row)):
            row[place] = 0.0
        for place in range(len(mask)):
            mask[place] = 0
        _copy_view(rules, tables[index], observers[index], view)
        fill_observation(row, rules, view)
        fill_action_mask(mask, view.state)
