"""``sample_game``: draws a random game that is consistent with a view."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from ..arguments import expect
from ..bids import BIDS, DOUBLE_NIL
from ..cards import Card, cards_in
from ..game.conversions import mask_of
from ..game.dealing import begin_hand, new_game
from ..game.game import Game
from ..game.internal import position_of
from ..game.log import Deal
from ..game.moves import apply, bid, look
from ..game.public import plays_of
from ..game.views import View
from ..rules import bits
from ..rules.deck import PLACES, TRUMPS
from ..rules.seats import MOST_SEATS
from ..strategy.search.layouts import count_ways, sample_layout
from .deductions import Deductions, deduce
from .exchanges import Exchange, exchanges, possible_transfers
from .past_turns import past_turns

__all__ = ["sample_game"]


def sample_game(view: View, rng: Random) -> Game:
    """A guess at the whole game, from this hand on, that would give the seat just this view.

    Every layout of the unseen cards that the rules allow, given all that the seat knows, is equally
    likely. Nothing is inferred from choices. The game's seed is drawn from ``rng``.

    >>> import random
    >>> seen = view(bid(deal(new_game("mirror", seed=7, dealer=3)), 3), 1)
    >>> guess = sample_game(seen, random.Random(1))
    >>> view(guess, 1) == seen, sum(card.suit == "spades" for card in guess.hands[0])
    (True, 3)
    """
    expect(view, View, "view")
    expect(rng, Random, "rng")
    game = new_game(view.rules, seed=rng.getrandbits(64), dealer=view.dealer, start=view.sheet)
    if view.phase in ("dealing", "over"):
        return game

    deduced, ways = _count_layouts(view)
    hands = [0] * MOST_SEATS
    sample_layout(replace(deduced.unknown, key=rng.getrandbits(56)), ways, hands)
    hands = [hands[seat] | deduced.known[seat] for seat in range(view.rules.seats)]
    passes = [card for swap in exchanges(view) for card in _undo_exchange(view, swap, hands, rng)]
    game = _replay_bids(begin_hand(game, Deal(tuple(hands), position_of(view))), view)
    for card in (*passes, *(play.action for play in plays_of(view))):
        game = apply(game, card)
    return game


def initial_ways(deduced: Deductions) -> list[float]:
    """The table that ``count_ways`` starts from."""
    ways = [1.0] * deduced.shares
    for share in deduced.ruled_out:
        ways[share] = 0.0
    return ways


@lru_cache(maxsize=4)
def _count_layouts(view: View) -> tuple[Deductions, list[float]]:
    deduced = deduce(view, past_turns(view)[1])
    ways = initial_ways(deduced)
    count_ways(deduced.unknown, ways)
    return deduced, ways


def _replay_bids(game: Game, view: View) -> Game:
    for seat, made in enumerate(view.bids):
        if game.face_down[seat] and not view.face_down[seat] and made != DOUBLE_NIL:
            game = look(game, seat=seat)
    for turn in past_turns(view)[0]:
        game = bid(game, BIDS[turn.move])
    return game


def _undo_exchange(view: View, swap: Exchange, hands: list[int], rng: Random) -> tuple[Card, ...]:
    """Change the hands to what was dealt, and return the cards that were then passed, in order."""
    if view.seat is not None and view.seat in (swap.bidder, swap.partner):
        mine, other = view.seat, swap.other(view.seat)
        given, received = (mask_of(swap.rules, cards) for cards in (view.passed, view.received))
        unseen = 0 if swap.picked_up(other) else _pick(hands[other], swap.chosen(other), rng)
        passed = {mine: given, other: received | unseen}
        hands[mine] += given - received
        hands[other] += received - given * swap.picked_up(mine)
        return cards_in(passed[swap.bidder]) + cards_in(passed[swap.partner])

    bidders, partners = hands[swap.bidder], hands[swap.partner]
    sizes, trumps = ([bits.count(hand & cards) for hand in hands] for cards in (-1, TRUMPS))
    transfer = rng.choice(list(possible_transfers(view, swap, sizes, trumps)))
    sent = _pick_with_trumps(partners, transfer.sent, transfer.sent_trumps, rng)
    returned = _pick_with_trumps(bidders, transfer.returned, transfer.returned_trumps, rng)
    hands[swap.bidder] += sent - returned
    hands[swap.partner] += returned - sent
    # The other cards chosen are still on the table, or went across and came back.
    undelivered = _pick(bidders - returned, swap.chosen(swap.bidder) - transfer.sent, rng)
    back = undelivered
    if not swap.picked_up(swap.partner):
        back = _pick(partners, swap.chosen(swap.partner), rng)
    return cards_in(sent | undelivered) + cards_in(returned | back)


def _pick_with_trumps(hand: int, cards: int, trumps: int, rng: Random) -> int:
    return _pick(hand & TRUMPS, trumps, rng) | _pick(hand & ~TRUMPS, cards - trumps, rng)


def _pick(hand: int, cards: int, rng: Random) -> int:
    return sum(rng.sample([1 << card for card in range(PLACES) if bits.has(hand, card)], cards))
