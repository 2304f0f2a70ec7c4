"""Measures of a card's strength: its rank among the unseen cards, and what can beat it."""

from ...rules.bits import above, below, count, highest, lowest
from ...rules.deck import SAME_SUIT, TRUMPS
from ...rules.options import PARTNERSHIP, TWO_HANDED, IntRules
from ...rules.seats import MOST_SEATS, NOBODY
from ...rules.state import HandState


def threats(state: HandState, card: int) -> int:
    """How many cards of the card's suit beat it, and may be in an opponent's hand."""
    return count(state.unseen & ~state.given & SAME_SUIT[card] & above(card))


def relative_rank(unseen: int, card: int) -> float:
    """The share of its suit's unseen cards that the card beats: 1 if there are none."""
    out = unseen & SAME_SUIT[card]
    return count(out & below(card)) / count(out) if out else 1.0


def cheapest_equal(state: HandState, cards: int) -> int:
    """Of some cards of one suit, the lowest that is as good as the highest."""
    top = highest(cards)
    return lowest(cards & above(highest(state.unseen & SAME_SUIT[top] & below(top))))


def in_sequence(state: HandState, card: int) -> int:
    """The legal cards that play as this one does, since no card that matters lies between."""
    matter = state.unseen | (1 << state.best if state.played else 0)
    lower, higher = matter & below(card), matter & above(card)
    return state.legal & SAME_SUIT[card] & above(highest(lower)) & (higher & -higher) - 1


def sure_trumps(state: HandState) -> int:
    """How many trumps in hand no unseen card beats."""
    return count(state.hand & TRUMPS & above(highest(state.unseen & ~state.given & TRUMPS)))


def certain_tricks(state: HandState) -> int:
    """The tricks that the trumps take however the rest lie: each higher one beats only one."""
    trumps, held, tricks = state.hand & TRUMPS, 0, 0
    while trumps:
        card = highest(trumps)
        held += 1
        tricks = max(tricks, held - count(state.unseen & above(card)))
        trumps ^= 1 << card
    return tricks


def average_length(rules: IntRules, unseen: int, suit: int) -> float:
    """How many of the suit's cards each other seat holds, on average."""
    if rules.mode == TWO_HANDED:  # The rest were discarded, and few of those are trumps.
        return count(unseen & suit) * (0.75 if suit == TRUMPS else 0.4)
    return count(unseen & suit) / (rules.seats - 1)


def usual_bid(rules: IntRules) -> int:
    """What a seat bids on an average hand."""
    return 3 if rules.seats == MOST_SEATS else rules.hand_size // rules.seats


def can_ruff(state: HandState, seat: int, suit: int) -> bool:
    """Whether the seat is known to have none of a side suit, and may have a trump."""
    if seat == NOBODY or suit == TRUMPS:
        return False
    possible = state.unseen & ~state.voids[seat]
    return possible & suit == 0 and possible & TRUMPS != 0


def opponent_can_ruff(rules: IntRules, state: HandState, suit: int) -> bool:
    """Whether any opponent can."""
    if rules.mode == PARTNERSHIP:
        return can_ruff(state, state.turn ^ 1, suit) or can_ruff(state, state.turn ^ 3, suit)
    for seat in range(rules.seats):
        if seat != state.turn and can_ruff(state, seat, suit):
            return True
    return False


def is_yet_to_play(rules: IntRules, state: HandState, seat: int) -> bool:
    """Whether the seat comes after the one on turn in this trick."""
    steps = seat - state.turn if seat > state.turn else seat - state.turn + rules.seats
    return seat != NOBODY and steps < rules.seats - state.played


def clamp(number: float, least: float, most: float) -> float:
    """The nearest number in a range. In Python this is quicker than ``min`` and ``max``."""
    return least if number < least else most if number > most else number


def clamp_probability(number: float) -> float:
    """The nearest number from 0 to 1."""
    return 0.0 if number < 0.0 else 1.0 if number > 1.0 else number
