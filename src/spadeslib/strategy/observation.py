"""What a learning agent is given: a row of floats, and a mask of numbered actions.

Trained policies depend on every place here, so what newer rules need comes after the rest.
``docs/learning.md`` has the layout. Rows and masks come zeroed, and no zero is written for a flag.
"""

from collections.abc import MutableSequence, Sequence

from ..rules.bidding import (
    DISCARD,
    DOUBLE_NIL,
    LOOK,
    MOST_TRICKS,
    NO_BID,
    ZERO,
    any_bid,
    may_call_misdeal,
    unseen_bids,
)
from ..rules.bits import below, highest
from ..rules.deck import LITTLE_JOKER, NO_CARD, PLACES, SAME_SUIT, as_printed, suit_of
from ..rules.hand import cards_held
from ..rules.options import NO_LIMIT, TWO_HANDED, Options
from ..rules.seats import left_of, side_of
from ..rules.state import DRAWING, HandState, takes_calls

FEATURE_LIMIT = 2

# A card's action is its place in the printed deck. A call's is DECK_SIZE plus its own number.
DECK_SIZE = 54
CARD_ACTIONS = tuple(
    card - 2 if card >= LITTLE_JOKER else highest(as_printed(1 << card)) for card in range(PLACES)
)
BASIC_ACTIONS = DECK_SIZE + LOOK + 1
ALL_ACTIONS = DECK_SIZE + DISCARD + 1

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

# Points by side that meet any deficit for side 0.
_FAR_BEHIND = (-(1 << 32), 0, 0, 0)


def action_count(rules: Options) -> int:
    """How many actions are numbered: all of them, if any after the look can be legal."""
    bids = any_bid(rules) | unseen_bids(rules, _FAR_BEHIND, 0)
    needs_more = bids & ~below(LOOK) != 0 or may_call_misdeal(rules, 0) or rules.mode == TWO_HANDED
    return ALL_ACTIONS if needs_more else BASIC_ACTIONS


def observation_length(rules: Options) -> int:
    """How long a row is. Rules with more actions, or that count sets, have the extension."""
    length = _FIRST_SEAT + rules.seats * _SEAT_LENGTH
    if action_count(rules) == BASIC_ACTIONS and rules.sets_to_lose == NO_LIMIT:
        return length
    return length + _FIRST_EXTRA_SEAT + rules.seats * _EXTRA_SEAT_LENGTH


def fill_action_mask(mask: MutableSequence[int], state: HandState) -> None:
    """Flag the legal actions of a state."""
    legal, are_calls = state.legal, takes_calls(state.phase)
    while legal:
        move = highest(legal)
        mask[DECK_SIZE + move if are_calls else CARD_ACTIONS[move]] = 1
        legal ^= 1 << move


def fill_observation(
    row: MutableSequence[float],
    rules: Options,
    state: HandState,
    observer: int,
    passed: int,
    received: int,
    discards: int,
    played: Sequence[int],
    on_table: int,
) -> None:
    """Fill a row of ``observation_length`` from a state that shows the observer's cards.

    ``played`` has each seat's cards of this hand, those ``on_table`` included.
    """
    standings = state.standings
    extension = _FIRST_SEAT + rules.seats * _SEAT_LENGTH
    row[extension if state.phase == DRAWING else state.phase] = 1.0
    if state.broken:
        row[_BROKEN] = 1.0
    if rules.max_hands != NO_LIMIT:
        row[_HANDS_SCORED] = standings.hands / rules.max_hands
    _flag_cards(row, _HAND, state.hand)
    if passed or received:
        _flag_cards(row, _PASSED, passed)
        _flag_cards(row, _RECEIVED, received)
    if state.drawn != NO_CARD:
        row[extension + _DRAWN + CARD_ACTIONS[state.drawn]] = 1.0
    if discards:
        _flag_cards(row, extension + _DISCARDS, discards)

    seat, part, extra = observer, _FIRST_SEAT, extension + _FIRST_EXTRA_SEAT
    for _ in range(rules.seats):
        _fill_seat(row, part, extra, rules, state, seat)
        _flag_cards(row, part + _PLAYED, played[seat])
        if played[seat] & on_table:
            row[part + _ON_TABLE + CARD_ACTIONS[highest(played[seat] & on_table)]] = 1.0
        seat, part, extra = left_of(rules, seat), part + _SEAT_LENGTH, extra + _EXTRA_SEAT_LENGTH


def _fill_seat(
    row: MutableSequence[float], part: int, extra: int, rules: Options, state: HandState, seat: int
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
