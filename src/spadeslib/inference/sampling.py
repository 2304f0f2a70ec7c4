"""``sample_game``: draws a random game that is consistent with a view."""

from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_
from random import Random

from ..game.dealing import with_deal
from ..game.game import Game, between_hands
from ..game.log import Deal
from ..game.moves import apply, bid
from ..game.public_state import int_rules_of, plays_of, position_of, state_of
from ..game.views import View
from ..rules import bits
from ..rules.dealing import DRAWS, next_drawer
from ..rules.deck import SINGLES, TRUMPS
from ..rules.seats import MOST_SEATS
from ..support.arguments import expect
from ..values.actions import DISCARD, KEEP, Action, mask_of
from ..values.bids import Bid
from ..values.cards import Card, cards_in
from .deductions import Deductions, Exchange, any_layout, deduce, exchanges, possible_transfers
from .layouts import SPARE, count_ways, sample_layout
from .replaying import past_turns, replay_until_play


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
    seed, hands = rng.getrandbits(64), [0] * MOST_SEATS
    if view.phase not in ("dealing", "over"):
        deduced = _count_layouts(view)
        sample_layout(replace(deduced.unknown, key=rng.getrandbits(56)), deduced.ways, hands)
        hands = list(map(or_, hands, deduced.known))
    return game_with_layout(view, hands, seed, rng)


def any_game(view: View) -> Game | None:
    """Some game that gives a view which may be false, or ``None`` if no layout fits it."""
    layout = [] if view.phase in ("dealing", "over") else any_layout(view, past_turns(view)[1])
    return None if layout is None else game_with_layout(view, layout, 0, Random(0))


def game_with_layout(view: View, layout: list[int], seed: int, rng: Random) -> Game:
    """A game that gives the view, in which the seats hold or have played the layout's cards."""
    earlier_trick = None if view.tricks else view.last_trick
    game = between_hands(view.sheet, view.dealer, seed, (), earlier_trick)
    if view.phase in ("dealing", "over"):
        return game
    hands = layout[: view.rules.seats]
    if has_draw(view):
        deal, unseen_moves = _guess_draw(view, hands, layout[SPARE], rng)
    else:
        swaps = exchanges(view)
        unseen_moves = [card for swap in swaps for card in _undo_exchange(view, swap, hands, rng)]
        deal = Deal(tuple(hands), position_of(view))
    game, left = with_deal(game, deal), iter(unseen_moves)
    game = replay_until_play(game, view.bids, view.face_down, lambda _: next(left, None), _take)
    return reduce(apply, (play.action for play in plays_of(view)), game)


def has_draw(view: View) -> bool:
    """Whether the hands come from a two-handed draw, as far as the view shows."""
    if view.phase == "drawing" or view.discards:
        return True
    # A seat that saw none of its discards cannot tell, and a draw is likelier than given hands.
    rules = view.rules
    return rules.mode == "two_handed" and rules.draw_discard == "unseen" and not position_of(view)


@lru_cache(maxsize=4)
def _count_layouts(view: View) -> Deductions:
    deduced = deduce(view, past_turns(view)[1])
    count_ways(deduced.unknown, deduced.ways)
    return deduced


def _take(game: Game, action: Action) -> Game:
    # ``bid`` looks first where that is needed.
    return bid(game, action) if isinstance(action, Bid) else apply(game, action)


def _guess_draw(view: View, hands: list[int], spare: int, rng: Random) -> tuple[Deal, list[Action]]:
    """A stock, and draws from it, that give the seats these hands."""
    state = state_of(view)
    kept, unseen = [_shuffled(hand, rng) for hand in hands], _shuffled(spare, rng)
    discards = _shuffled(mask_of(int_rules_of(view), view.discards), rng)
    stock: list[int] = []
    choices: list[Action] = []
    for draws_left in range(DRAWS, state.draws_left, -1):
        seat = next_drawer(state.dealer, draws_left)
        choice, saw_discard = rng.choice((KEEP, DISCARD)), seat == view.seat
        if saw_discard and view.rules.draw_discard == "unseen":
            saw_discard = rng.randrange(len(kept[seat])) < len(discards)
            choice = DISCARD if saw_discard else KEEP
        pair = [kept[seat].pop(), (discards if saw_discard else unseen).pop()]
        choices.append(choice)
        stock += pair if choice == KEEP else reversed(pair)
    shown = [] if view.drawn is None else [1 << state.drawn]
    return Deal((), stock=(*stock, *shown, *unseen)), choices


def _undo_exchange(view: View, swap: Exchange, hands: list[int], rng: Random) -> tuple[Card, ...]:
    """Change the hands to what was dealt, and return the cards that were then passed, in order."""
    if view.seat is not None and view.seat in (swap.bidder, swap.partner):
        mine, other = view.seat, swap.other(view.seat)
        given, received = (mask_of(swap.rules, cards) for cards in (view.passed, view.received))
        unseen = 0 if swap.picked_up(other) else _pick(hands[other], swap.passes[other], rng)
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
    undelivered = _pick(bidders - returned, swap.passes[swap.bidder] - transfer.sent, rng)
    back = undelivered
    if not swap.picked_up(swap.partner):
        back = _pick(partners, swap.passes[swap.partner], rng)
    return cards_in(sent | undelivered) + cards_in(returned | back)


def _pick_with_trumps(hand: int, cards: int, trumps: int, rng: Random) -> int:
    return _pick(hand & TRUMPS, trumps, rng) | _pick(hand & ~TRUMPS, cards - trumps, rng)


def _pick(hand: int, cards: int, rng: Random) -> int:
    return sum(rng.sample(_singles(hand), cards))


def _shuffled(cards: int, rng: Random) -> list[int]:
    return rng.sample(_singles(cards), bits.count(cards))


def _singles(cards: int) -> list[int]:
    return [card for card in SINGLES if cards & card]
