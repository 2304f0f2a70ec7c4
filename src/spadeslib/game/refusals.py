"""Why an action is refused. Every answer comes from a view, so none can give a card away."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, cast

from ..errors import IllegalActionError, Reason
from ..rules import bidding, bits, deck, options, seats, tricks
from ..rules.deck import SINGLES
from ..rules.state import BIDDING, DRAWING, EXCHANGING, PLAYING
from ..support.arguments import expect, listed, quoted
from ..values.actions import (
    CARD_NUMBERS,
    DISCARD,
    KEEP,
    LOOK,
    MISDEAL,
    ActionLike,
    Attempt,
    Call,
    Look,
    as_attempt,
    bid_choices,
    number_of,
)
from ..values.bids import DOUBLE_NIL, ZERO, Bid, resolve_zero
from ..values.cards import SUITS, Card
from ..values.rules import DOMAINS
from .game import Game, checked_state
from .public_state import PHASES, Phase, PublicState, action_choices
from .views import View, as_seat, view

_WAITING_FOR: dict[Phase, str] = {
    "dealing": "the game is waiting for advance() or deal()",
    "bidding": "the game is waiting for a bid",
    "exchanging": "the game is waiting for cards to be passed",
    "playing": "the game is waiting for a card to be played",
    "scoring": "the hand has ended, and is waiting for advance() or score()",
    "over": "the game is over",
    "drawing": "the game is waiting for keep or discard",
}
_DEEDS: dict[object, str] = {LOOK: "look", MISDEAL: "call a misdeal", KEEP: "draw", DISCARD: "draw"}
_CARD_OPTIONS: dict[Reason, str] = {"first_trick": "first_trick", "spades_not_broken": "spade_lead"}


class Cause(NamedTuple):
    """What rules out a bid: a phrase to follow "cannot bid 4", and the option behind it, if any."""

    phrase: str
    option: str | None = None


_AFTER_BLIND = Cause("after its partner's blind number")


def why_not(view: View, action: ActionLike) -> Reason | None:
    """The reason that :func:`apply` would give this seat for refusing the action, if any.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> why_not(view(game, 0), 3), why_not(view(game, 1), "look"), why_not(view(game, 0), "look")
    ('must_look', 'not_your_turn', None)
    """
    expect(view, View, "view")
    attempt = resolve_zero(as_attempt(action), view.legal_actions)
    return _refusal(view, attempt).reason if _legal_number(view, attempt) is None else None


def check_phase(game: Game, phase: Phase, deed: str) -> None:
    """Refuse an action that belongs to another phase."""
    if PHASES[checked_state(game).phase] != phase:
        raise _wrong_phase(game, deed)


def check_turn(game: Game, phase: Phase, deed: str, seat: int | None) -> None:
    """Refuse an action in another phase or, if a seat is named, out of turn."""
    check_phase(game, phase, deed)
    if seat is not None and as_seat(game, seat) != game.turn:
        raise _not_your_turn(game)


def check_action(game: Game, attempt: Attempt, seat: int | None = None) -> int:
    """The number of an action that the seat, by default the one on turn, may take."""
    if type(attempt) is int:
        attempt = resolve_zero(attempt, action_choices(game._state))
    number = _legal_number(game, attempt)
    if number is None or (seat is not None and as_seat(game, seat) != game.turn):
        raise _refusal(view(game, game.turn if seat is None else seat), attempt)
    return number


def already_looked(seat: int | None, consequence: str) -> IllegalActionError:
    """The error for a look or a blind bid by a seat that has seen its cards."""
    return IllegalActionError("already_looked", f"seat {seat} has seen its cards, {consequence}")


def bid_name(bid: Bid | int) -> str:
    """A bid as a message names it. A number that no game allows may be huge."""
    return str(bid) if isinstance(bid, Bid) else quoted(bid)


def bid_ranges(mask: int) -> str:
    """``1 to 3, 5 to 13 or nil``."""
    words: list[str] = []
    for kind in (bidding.NUMBERS, ~bidding.NUMBERS & ~bidding.BLIND_NUMBERS, bidding.BLIND_NUMBERS):
        for _, run in groupby(enumerate(bid_choices(mask & kind)), lambda at: at[1].tricks - at[0]):
            first, *others = (bid for _, bid in run)
            words.append(f"{first} to {others[-1].tricks}" if others else str(first))
    return listed(words)


def why_not_offered(
    rules: options.IntRules, points: Sequence[int], seat: int, bid: Bid | int
) -> Cause | None:
    """Why the bid is not allowed whatever the partner bids; or ``None`` if it is."""
    if isinstance(bid, int) or bid.tricks > rules.hand_size:
        return Cause(f"in a hand of {rules.hand_size} tricks")
    if bid.is_nil and not rules.nil:
        return Cause("with nil turned off", "nil")
    if bid == ZERO and not rules.zero_bid:
        return Cause("with zero_bid turned off", "zero_bid")
    if (bid == ZERO or bid.is_blind) and bidding.bids_by_spades(rules):
        return Cause("where bids count spades", "bidding")
    if not bid.is_blind:
        return None
    if rules.mode == options.TWO_HANDED:
        return Cause("in two_handed, which has no blind bids", "mode")
    side = seats.side_of(rules, seat)
    if bid == DOUBLE_NIL:
        if not rules.double_nil:
            return Cause("with double_nil turned off", "double_nil")
        is_offered, option = bidding.double_nil_on_offer(rules, points, side), "double_nil_deficit"
    elif rules.blind_bid_min == options.NO_LIMIT or rules.bidding != options.FREE:
        option = "bidding" if rules.blind_bid_min else "blind_bid_min"
        return Cause("without blind_bid_min and free bidding", option)
    elif bid.tricks < rules.blind_bid_min:
        return Cause(f"where the lowest blind number is {rules.blind_bid_min}", "blind_bid_min")
    else:
        is_offered, option = bidding.blind_number_on_offer(rules, points, side), "blind_bid_deficit"
    phrase = f"unless its side is {getattr(rules, option):,} or more behind"
    return None if is_offered else Cause(phrase, option)


def why_not_in_pair(rules: options.IntRules, partner_bid: int, bid: Bid) -> Cause:
    """Which limit on a pair's bids, or else which kind of bidding, rules out a bid on offer."""
    if bidding.is_blind_number(partner_bid):
        return _AFTER_BLIND
    for option, how in ("min_team_bid", "at least"), ("max_team_bid", "at most"):
        lifted = replace(rules, **cast("dict[str, Any]", {option: 0}))
        offered = bidding.any_bid(lifted) | bidding.possible_unseen_bids(lifted)
        allowed = offered & bidding.bids_for_pair(lifted, partner_bid)
        if (limit := getattr(rules, option)) and bid in bid_choices(allowed):
            return Cause(f"with a team bid of {how} {limit}", option)
    return Cause(f"with {DOMAINS['bidding'].choices[rules.bidding]} bidding", "bidding")


def _phases_of(attempt: Attempt) -> tuple[int, ...]:
    if isinstance(attempt, Card):
        return PLAYING, EXCHANGING
    return (DRAWING,) if attempt is KEEP or attempt is DISCARD else (BIDDING,)


def _legal_number(public: PublicState, attempt: Attempt) -> int | None:
    state, options = public._state, public._setup.options
    if type(attempt) is Card and state.phase == PLAYING:  # The usual case, decided without calls.
        number = CARD_NUMBERS[options.deck][attempt._number]
    elif isinstance(attempt, int) or state.phase not in _phases_of(attempt):
        return None
    else:
        number = number_of(options, attempt)
    return number if state.legal & SINGLES[number] else None


def _refusal(view: View, attempt: Attempt) -> IllegalActionError:
    if view._state.phase not in _phases_of(attempt):
        deed = _DEEDS.get(attempt, "bid")
        return _wrong_phase(view, "play a card" if isinstance(attempt, Card) else deed)
    if view.seat != view.turn:
        return _not_your_turn(view)
    if isinstance(attempt, Look):
        return already_looked(view.seat, f"and {_allowed_calls(view)}")
    if isinstance(attempt, Card):
        reason, cause = _card_objection(view, attempt)
        deed = "pass" if view.phase == "exchanging" else "play"
        message = f"{cause}; it may {deed} {listed(view.legal_actions)}"
        return IllegalActionError(reason, message, _CARD_OPTIONS.get(reason))
    return _misdeal_refusal(view) if isinstance(attempt, Call) else _bid_refusal(view, attempt)


def _wrong_phase(state: PublicState, deed: str) -> IllegalActionError:
    return IllegalActionError("wrong_phase", f"cannot {deed} now: {_WAITING_FOR[state.phase]}")


def _not_your_turn(state: PublicState) -> IllegalActionError:
    return IllegalActionError("not_your_turn", f"it is seat {state.turn}'s turn")


def _allowed_calls(view: View) -> str:
    legal = view._state.legal
    bids = [f"bid {bid_ranges(legal)}"] if bid_choices(legal) else []
    if bits.has(legal, bidding.LOOK):
        return f"may look, or {bids[0]}" if bids else "may only look"
    return f"may {bids[0]}" + (", or call a misdeal" if bits.has(legal, bidding.MISDEAL) else "")


def _misdeal_refusal(view: View) -> IllegalActionError:
    rules, seat = view.rules, f"seat {view.seat}"
    if rules.misdeal == "never" or rules.mode == "two_handed":
        cause = "these rules have no misdeal"
    elif view.hand is None:
        return IllegalActionError("must_look", f"{seat} must look at its cards before a misdeal")
    else:
        faces = "" if rules.misdeal == "no_spades" else " and a card above a ten"
        cause = f"it holds a spade{faces}"
    message = f"{seat} cannot call a misdeal, as {cause}; it {_allowed_calls(view)}"
    option = "mode" if rules.mode == "two_handed" and rules.misdeal != "never" else "misdeal"
    return IllegalActionError("bid_not_allowed", message, option)


def _bid_refusal(view: View, bid: Bid | int) -> IllegalActionError:
    rules, state, allowed = view._setup.options, view._state, _allowed_calls(view)
    is_blind = isinstance(bid, Bid) and bid.is_blind
    if view.hand is None and not is_blind:
        only_nil = rules.blind_bid_min == options.NO_LIMIT and DOUBLE_NIL in view.legal_bids
        what = "any bid but double nil" if only_nil else f"that bid; it {allowed}"
        message = f"seat {view.seat} must look at its cards before {what}"
        return IllegalActionError("must_look", message)
    not_offered = why_not_offered(rules, state.standings.points, state.turn, bid)
    if is_blind and view.hand is not None and not not_offered:
        return already_looked(view.seat, f"which gives up {bid}; it {allowed}")
    if bidding.is_blind_number(bidding.partners_bid(rules, state.bids, state.turn)):
        cause = _AFTER_BLIND
    else:
        cause = not_offered or _why_not_now(view, cast("Bid", bid))
    message = f"seat {view.seat} cannot bid {bid_name(bid)} {cause.phrase}; it {allowed}"
    return IllegalActionError("bid_not_allowed", message, cause.option)


def _why_not_now(view: View, bid: Bid) -> Cause:
    """What rules out a bid that the variant has, given the other bids and the seat's cards."""
    rules, state = view._setup.options, view._state
    partner = seats.partner_of(rules, state.turn)
    if bid.is_blind and bid.tricks and partner != seats.NOBODY and not view.face_down[partner]:
        return Cause("once its partner has looked or bid")
    if bid in bid_choices(bidding.barred_bids(rules, state.bids, state.turn, state.hand)):
        return Cause(f"as the bids may not total {rules.hand_size}", "exact_total")
    return why_not_in_pair(rules, bidding.partners_bid(rules, state.bids, state.turn), bid)


def _card_objection(view: View, card: Card) -> tuple[Reason, str]:
    rules, state, seat = view._setup.options, view._state, f"seat {view.seat}"
    hand, number = state.hand, number_of(rules, card)
    if not bits.has(hand, number):
        return "card_not_held", f"{seat} does not hold {card}"
    if hand & state.led and not bits.has(state.led, number):
        suit = SUITS[deck.suit_of(bits.lowest(state.led))]
        return "must_follow_suit", f"{seat} must follow suit, and {suit} were led"
    if tricks.is_first_trick(rules, state) and rules.first_trick != options.ANY_CARD:
        rule = view.rules.first_trick
        return "first_trick", f"{seat} cannot play {card} to the first trick under {rule}"
    return "spades_not_broken", f"{seat} cannot lead {card}, as spades are not broken"
