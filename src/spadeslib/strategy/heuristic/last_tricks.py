"""Checks the card that the rules of thumb chose in the last tricks, by playing those tricks out.

This runs several times a hand, so it is kept cheap. It tries a few guesses at the hidden cards,
and more only if another card wins a stake in one of them. The guesses are played by the short
rules here, with ``&`` and ``|`` for conditions, so that compiled code has few branches.

A *place* is a seat, counted clockwise from the one on turn. So places 0 and 2 are partners.
"""

from typing import NamedTuple

from ...rules.bits import above, below, count, has, highest, lowest, nth_lowest, prefer
from ...rules.deck import SAME_SUIT, SIDE_SUITS, TRUMPS
from ...rules.options import NO_LIMIT, PARTNERSHIP, TO_CONTRACT, TWO_HANDED, IntRules
from ...rules.seats import MOST_SEATS, left_of, partner_of, side_of
from ...rules.seeds import LOW_32, draw
from ...rules.state import HandState
from ...rules.tricks import BEATING
from .cards import in_sequence
from .endings import Tricks, ending_gain
from .goals import nil_bidders, opponents_need, tricks_needed

# The guesses to try, by how many unseen trumps beat the seat's best. With more, little is plain.
_FIRST_GUESSES = (4, 2, 2, 1)
_MORE_GUESSES = 4
# The stakes, as members of a set. Each nil is one too: its place, plus ``_NILS``.
_MADE, _SET, _NO_PENALTY, _THEIR_PENALTY, _NILS = range(5)

_Hands = tuple[int, int, int, int]  # By place.


class _Goals(NamedTuple):
    """The tricks that we and they need, the bags that bring each a penalty, and the nils."""

    ours: int
    theirs: int
    our_room: int
    their_room: int
    nils: int
    """The places that may still make one."""
    counted: int
    """The places whose tricks count toward a contract."""


class _Ending(NamedTuple):
    """The further tricks of each place, in two bits each, and the stakes that we won."""

    tricks: int
    stakes: int


class _Trick(NamedTuple):
    """As in a ``HandState``, but by place. Before a card is played, ``winner`` is on lead."""

    led: int
    best: int
    winner: int
    played: int


class _Holder(NamedTuple):
    """How many cards a place holds, and which they may be."""

    size: int
    possible: int


def checked_card(rules: IntRules, state: HandState, nils: int, usual: int) -> int:
    """The usual card, unless another does better by a contract, a nil or a bag penalty."""
    higher = count(state.unseen & TRUMPS & above(highest(state.hand & TRUMPS)))
    if higher >= len(_FIRST_GUESSES):
        return usual
    goals = _goals(rules, state, nils)
    in_doubt = _stakes_in_doubt(rules, state, goals, usual)
    others = state.legal ^ in_sequence(state, usual)
    low, high = lowest(others), highest(others)
    # A card is tried no more once it is behind.
    low_gain, high_gain = 0.0, -1.0 if has(in_sequence(state, low), high) else 0.0
    guess, guesses, is_suspect = 0, _FIRST_GUESSES[higher] * (in_doubt != 0), False
    while (guess < guesses) & (max(low_gain, high_gain) >= 0.0):
        hands, guess = _guess_hands(rules, state, guess), guess + 1
        is_open = -1 if is_suspect else in_doubt & _stakes_open(rules, state, goals, hands)
        if not is_open:
            continue
        ending = if_low = if_high = _play_out(rules, state, goals, hands, usual)
        if is_open & ~ending.stakes:
            if_low = ending if low_gain < 0.0 else _play_out(rules, state, goals, hands, low)
            if_high = ending if high_gain < 0.0 else _play_out(rules, state, goals, hands, high)
            if not is_suspect and (if_low.stakes | if_high.stakes) & ~ending.stakes:
                guesses, is_suspect = guess + _MORE_GUESSES, True
            if is_suspect:
                low_gain += _gain(rules, state, ending, if_low)
                high_gain += _gain(rules, state, ending, if_high)
    return usual if max(low_gain, high_gain) <= 0.0 else low if low_gain >= high_gain else high


def _stakes_in_doubt(rules: IntRules, state: HandState, goals: _Goals, card: int) -> int:
    """The stakes that this card may lose, and that another may win."""
    left, winners = state.tricks_left, state.legal & (BEATING[state.best] if state.played else -1)
    is_ours = state.winner == partner_of(rules, state.turn)
    takes = (state.played == rules.seats - 1) & (is_ours | has(winners, card))
    sure = state.hand & TRUMPS & above(highest(state.unseen & TRUMPS))
    least = count(sure & ~(1 << card)) + (takes | has(sure & winners, card))
    least *= has(goals.counted, 0) & has(goals.counted, 2)
    most = left - ((state.played > 1) & (winners == 0) & (not is_ours))
    with_most = _stakes_won(goals, most, left - most)
    safe = with_most & _stakes_won(goals, least, left - least)
    return (with_most | _stakes_won(goals, 0, left)) & ~safe | goals.nils << _NILS


def _stakes_open(rules: IntRules, state: HandState, goals: _Goals, hands: _Hands) -> int:
    """The stakes that the top trumps of a guess do not settle, whatever is played."""
    left, table = state.tricks_left, state.played and 1 << state.best
    partners = hands[2] if rules.mode == PARTNERSHIP else 0
    ours = hands[0] | partners
    theirs = (hands[1] | hands[2] | hands[3]) ^ partners
    our_top = TRUMPS & above(highest((theirs | table) & TRUMPS))
    their_top = TRUMPS & above(highest((ours | table) & TRUMPS))
    least = max(count(hands[0] & our_top), count(partners & our_top))
    least *= has(goals.counted, 0) & has(goals.counted, 2)
    most = left - max(count(hands[1] & their_top), count(hands[3] & their_top))
    fewest = (left - most) * (has(goals.counted, 1) & has(goals.counted, 3))
    return _stakes_won(goals, most, fewest) ^ _stakes_won(goals, least, left - least) | -1 << _NILS


def _gain(rules: IntRules, state: HandState, usual: _Ending, other: _Ending) -> float:
    if other.stakes == usual.stakes:
        return 0.0
    return ending_gain(rules, state, _by_seat(rules, state, usual), _by_seat(rules, state, other))


def _by_seat(rules: IntRules, state: HandState, ending: _Ending) -> Tricks:
    won = ending.tricks << 2 * state.turn | ending.tricks >> 2 * (rules.seats - state.turn)
    had = state.tricks_won
    return had[0] + won % 4, had[1] + won // 4 % 4, had[2] + won // 16 % 4, had[3] + won // 64 % 4


def _goals(rules: IntRules, state: HandState, nils: int) -> _Goals:
    us, them = side_of(rules, state.turn), side_of(rules, left_of(rules, state.turn))
    our_room = their_room = rules.hand_size + 1
    if rules.bag_limit != NO_LIMIT:
        our_room = rules.bag_limit - state.standings.bags[us]
    if rules.bag_limit != NO_LIMIT and rules.sides == 2:
        their_room = rules.bag_limit - state.standings.bags[them]
    # Where there are several other sides, they count as one.
    theirs = tricks_needed(rules, state, them)
    theirs = opponents_need(rules, state, state.tricks_left) if rules.sides > 2 else theirs
    ours, counted = tricks_needed(rules, state, us), -1
    if rules.failed_nil_tricks != TO_CONTRACT:
        counted = ~_as_places(rules, state, nil_bidders(rules, state))
    return _Goals(ours, theirs, our_room, their_room, _as_places(rules, state, nils), counted)


def _as_places(rules: IntRules, state: HandState, seats: int) -> int:
    return (seats | seats << rules.seats) >> state.turn & below(rules.seats)


def _stakes_won(goals: _Goals, ours: int, theirs: int) -> int:
    """The stakes but nils that we win, if each side takes so many more tricks."""
    return (
        (ours >= goals.ours) << _MADE
        | (theirs < goals.theirs) << _SET
        | (ours - goals.ours < goals.our_room) << _NO_PENALTY
        | (theirs - goals.theirs >= goals.their_room) << _THEIR_PENALTY
    )


def _guess_hands(rules: IntRules, state: HandState, guess: int) -> _Hands:
    """A layout that fits the voids. The cards fix it, so the same view gets the same answer."""
    # Every other guess has the opposite bits, which gives the places the other cards.
    bits = draw(state.hand, guess >> 1) ^ -(guess & 1)
    second, third = _holder(rules, state, 2), _holder(rules, state, 3)
    one, bits = _deal(state.unseen, _holder(rules, state, 1), second, third, bits)
    two, _ = _deal(state.unseen ^ one, second, third, _Holder(0, 0), bits)
    return state.hand, one, two, state.unseen ^ one ^ two if rules.seats == MOST_SEATS else 0


def _holder(rules: IntRules, state: HandState, place: int) -> _Holder:
    if place >= rules.seats:  # With two seats, many unseen cards are in no hand.
        return _Holder(0, -1 if rules.mode == TWO_HANDED else 0)
    seat = state.turn + place - (rules.seats if state.turn + place >= rules.seats else 0)
    given = 0 if place == partner_of(rules, 0) else state.given
    has_played = place + state.played >= rules.seats
    return _Holder(state.tricks_left - has_played, ~(state.voids[seat] | given))


def _deal(cards: int, taker: _Holder, one: _Holder, other: _Holder, bits: int) -> tuple[int, int]:
    """A hand for the taker that leaves one for both the others, and the random bits left over."""
    rest = cards
    for _ in range(taker.size):
        pool = prefer(rest & taker.possible, ~(one.possible | other.possible))
        pool = prefer(pool, ~one.possible if count(rest & one.possible) == one.size else -1)
        pool = prefer(pool, ~other.possible if count(rest & other.possible) == other.size else -1)
        bits = (bits & LOW_32) * count(pool)
        rest ^= 1 << nth_lowest(pool, bits >> 32)
    return cards ^ rest, bits


def _play_out(
    rules: IntRules, state: HandState, goals: _Goals, hands: _Hands, card: int
) -> _Ending:
    """Play the card, and then the rest of the hand."""
    live = (hands[0] | hands[1] | hands[2] | hands[3]) ^ 1 << card
    trick, nils = _trick_with(rules, state, card), goals.nils
    won = ours = theirs = 0
    for left in range(state.tricks_left, 0, -1):
        if left > 1:
            needs, they_need = goals.ours - ours, goals.theirs - theirs
            wants = (needs > 0) & (needs <= left) | (they_need > 0) & (they_need <= left)
            winner, live = _finish_trick(rules, hands, live, trick, wants, nils)
        else:
            winner = _last_winner(hands, live, trick.winner)
        is_ours, counts = side_of(rules, winner) == 0, has(goals.counted, winner)
        ours, theirs = ours + (counts & is_ours), theirs + (counts & (not is_ours))
        won += 1 << 2 * winner
        trick, nils = _Trick(0, 0, winner, 0), nils & ~(1 << winner)
    their_nils = goals.nils & (0b1010 if rules.mode == PARTNERSHIP else 0b1110)
    return _Ending(won, _stakes_won(goals, ours, theirs) | (nils ^ their_nils) << _NILS)


def _trick_with(rules: IntRules, state: HandState, card: int) -> _Trick:
    """The trick on the table, once the seat on turn has added this card."""
    if not state.played or has(BEATING[state.best], card):
        return _Trick(state.led or SAME_SUIT[card], card, 0, state.played + 1)
    winner = state.winner - state.turn + (rules.seats if state.winner < state.turn else 0)
    return _Trick(state.led, state.best, winner, state.played + 1)


def _finish_trick(
    rules: IntRules, hands: _Hands, live: int, trick: _Trick, wants: bool, nils: int
) -> tuple[int, int]:
    """The place that takes the trick, and the cards that are then left."""
    led, best, winner, played = trick
    place, masters = 0, _masters(live | 1 << best if played else live)
    if not played:
        place, best = winner, _lead(rules, hands[winner] & live, masters, winner, wants, nils)
        led, live, played = SAME_SUIT[best], live ^ 1 << best, 1
    for later in range(rules.seats - played - 1, -1, -1):
        place = left_of(rules, place)
        legal = prefer(hands[place] & live, led)
        card = _follow(rules, legal, masters, best, winner, place, later, wants, nils)
        takes_over, live = has(BEATING[best], card), live ^ 1 << card
        best, winner = card if takes_over else best, place if takes_over else winner
    return winner, live


def _last_winner(hands: _Hands, live: int, leader: int) -> int:
    """The place that takes the last trick, in which nobody has a choice."""
    best = highest(live & (SAME_SUIT[highest(hands[leader] & live)] | TRUMPS))
    return has(hands[1], best) + 2 * has(hands[2], best) + 3 * has(hands[3], best)


def _masters(live: int) -> int:
    """The highest card of each suit."""
    masters = 1 << highest(live & TRUMPS | 1)
    for suit in SIDE_SUITS:
        masters |= 1 << highest(live & suit | 1)
    return masters


def _lead(rules: IntRules, hand: int, masters: int, place: int, wants: bool, nils: int) -> int:
    """Cash a master to take tricks or to cover a nil, and otherwise lead low."""
    covers = (rules.mode == PARTNERSHIP) & has(nils, place ^ 2)
    cashes = (wants | covers) & (not has(nils, place)) & (hand & masters != 0)
    return highest(hand & masters) if cashes else lowest(prefer(hand, ~masters))


def _follow(
    rules: IntRules,
    legal: int,
    masters: int,
    best: int,
    winner: int,
    place: int,
    later: int,
    wants: bool,
    nils: int,
) -> int:
    """Take the trick, keep good cards or shed them. ``later`` places have yet to play."""
    winners, losers = legal & BEATING[best], prefer(legal, ~BEATING[best])
    is_partners = winner == partner_of(rules, place)
    ducks = has(nils, place) | has(nils, winner) & (not is_partners)
    covers = (rules.mode == PARTNERSHIP) & has(nils, place ^ 2) & (is_partners | (later > 1))
    is_safe = is_partners & ((later == 0) | has(masters, best)) & (not covers)
    take = lowest(prefer(winners, masters & SAME_SUIT[best]) if later else winners)
    keep = lowest(prefer(prefer(losers, ~TRUMPS), ~masters))
    shed = highest(prefer(losers, TRUMPS | masters))
    card = take if (winners != 0) & (not is_safe) else keep
    return card if (wants | covers) & (not ducks) else shed
