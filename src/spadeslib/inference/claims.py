"""Claiming the rest of the tricks.

The claimer leads its trumps and then its other suits, each from the top; or, if it may not yet lead
a trump, the other suits first. No other order does better. So a claim is good unless some layout
gives another seat one of a few holdings that stop it, and no play needs to be searched.
"""

from collections.abc import Iterator

from ..errors import IllegalActionError
from ..game.game import Game
from ..game.moves import make_move
from ..game.public_state import int_rules_of, state_of
from ..game.refusals import check_turn
from ..game.views import View, view
from ..rules.bits import above, count, highest, lowest
from ..rules.deck import ALL_SUITS, TRUMPS
from ..rules.options import IntRules
from ..rules.seats import partner_of
from ..rules.state import PLAYING, HandState
from ..support.arguments import expect
from .deductions import Demand, can_deal


def can_claim(view: View) -> bool:
    """Whether the seat is on lead and can take every trick that is left, in its own hand.

    That must hold however the unseen cards lie and are played, its partner's too. It goes by the
    seat's cards, those that it passed, and who has failed to follow suit. Bids are not used. There
    is no claim while a bonus depends on the trick in which a card falls.
    """
    expect(view, View, "view")
    rules, state = int_rules_of(view), state_of(view)
    if state.phase != PLAYING or state.played or not state.legal:
        return False
    if state.hand & ~TRUMPS & ~state.legal:  # It must lead the lowest club.
        return False
    if _order_matters(rules, state):
        return False
    size, partner = state.tricks_left, partner_of(rules, state.turn)
    possible = [
        state.unseen & ~state.voids[seat] & ~(0 if seat == partner else state.given)
        for seat in range(rules.seats)
        if seat != state.turn
    ]
    for place, cards in enumerate(possible):
        others = [(each, size) for each in possible[:place] + possible[place + 1 :]]
        for card, beside, more in _stoppers(state):
            holding: list[Demand] = [(cards & card, 1), (cards & beside, more)]
            if can_deal([*holding, (cards, size - 1 - more), *others]):
                return False
    return True


def _order_matters(rules: IntRules, state: HandState) -> bool:
    """Whether to play the cards for everyone, as a claim does, could decide a bonus."""
    played = rules.hand_size - state.tricks_left
    named = (bonus.takes | bonus.wins_with for bonus in rules.bonuses if bonus.trick > played)
    return state.tricks_left > 1 and any(cards & state.live for cards in named)


def _stoppers(state: HandState) -> Iterator[tuple[int, int, int]]:
    """Each holding that takes a trick: one card of a set, with so many more of a second set."""
    hand, size = state.hand, state.tricks_left
    if count(hand & TRUMPS) < size:  # More trumps than the claimer has.
        yield TRUMPS, TRUMPS, count(hand & TRUMPS)
    for suit in ALL_SUITS:
        cards = hand & suit
        if cards & ~TRUMPS and not state.legal & TRUMPS:  # A trump, and too few to follow suit.
            yield TRUMPS, ~suit, size - count(cards)
        while cards:  # A higher card, and enough others to play under the claimer's better ones.
            card = lowest(cards)
            cards ^= 1 << card
            yield suit & above(card), suit, count(cards)


def claim(game: Game, *, seat: int | None = None) -> Game:
    """Play out the hand for a seat that :func:`can_claim`, as ordinary moves.

    The other seats play low. If ``seat`` is given, it must be the one on turn.

    >>> game = position(
    ...     Rules(), hands=["AS KH", "2S 3H", "2D 3D", "2C 3C"], bids=[3, 3, 3, 3],
    ...     tricks_won=[2, 3, 3, 3], leader=0, spades_broken=True,
    ... )
    >>> claim(game).tricks_won
    (4, 3, 3, 3)
    """
    check_turn(game, "playing", "claim", seat)
    state = state_of(game)
    if not can_claim(view(game, state.turn)):
        why = "is not on lead" if state.played else "cannot be sure of every trick that is left"
        if not state.played and _order_matters(int_rules_of(game), state):
            why = "has tricks left whose order may decide a bonus"
        raise IllegalActionError("cannot_claim", f"seat {state.turn} {why}, so it cannot claim")

    def next_card(now: HandState, _: object = None) -> int:
        return lowest(now.legal) if now.played else highest(now.legal)

    return make_move(game, state.turn, next_card(state), next_card)
