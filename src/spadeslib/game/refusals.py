"""Why an action is refused. Every answer comes from a view, so none can give a card away."""

from ..actions import ActionLike, Attempt, Look, as_attempt
from ..arguments import expect, listed, quoted
from ..bids import DOUBLE_NIL, Bid
from ..cards import SUITS, Card
from ..errors import IllegalActionError, Reason
from ..kernel import bidding, bits, deck, options, seats, tricks
from .legal import bid_choices, is_legal, number_of, phases_of
from .state import Game, table_of
from .table import Phase, Public
from .views import View, as_seat, view

_WAITING_FOR: dict[Phase, str] = {
    "dealing": "the game is waiting for deal()",
    "bidding": "the game is waiting for a bid",
    "exchanging": "the game is waiting for cards to be passed",
    "playing": "the game is waiting for a card to be played",
    "scoring": "the hand is played out and waiting for score()",
    "over": "the game is over",
}


def why_not(view: View, action: ActionLike) -> Reason | None:
    """The reason that :func:`apply` would give this seat for refusing the action, if any.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> why_not(view(game, 0), 3), why_not(view(game, 1), "look"), why_not(view(game, 0), "look")
    ('must_look', 'not_your_turn', None)
    """
    expect(view, View, "view")
    attempt = as_attempt(action)
    return None if is_legal(view._table, view._legal, attempt) else _refusal(view, attempt).reason


def check_phase(game: Game, phase: Phase, deed: str) -> None:
    """Refuse a deed that belongs to another phase."""
    if table_of(game).phase != phase:
        raise _wrong_phase(game, deed)


def check_turn(game: Game, phase: Phase, deed: str, seat: int | None) -> None:
    """Refuse a deed in another phase or, if a seat is named, out of turn."""
    check_phase(game, phase, deed)
    if seat is not None and as_seat(game, seat) != game.turn:
        raise _not_your_turn(game)


def check_action(game: Game, attempt: Attempt, seat: int | None = None) -> None:
    """Refuse an action that the seat, by default the one on turn, may not take."""
    seat = game.turn if seat is None else as_seat(game, seat)
    if seat != game.turn or not is_legal(game._table, game._legal, attempt):
        raise _refusal(view(game, seat), attempt)


def refusal(game: Game, attempt: Attempt) -> IllegalActionError:
    """The error for an action that the seat on turn may not take."""
    return _refusal(view(game, game.turn), attempt)


def already_looked(seat: int | None, consequence: str) -> IllegalActionError:
    """The error for what only a seat with its cards face down may do."""
    return IllegalActionError("already_looked", f"seat {seat} has seen its cards, {consequence}")


def bid_ranges(mask: int) -> str:
    """``1 to 13 or nil``. The legal numbers are always consecutive."""
    bids = bid_choices(mask)
    numbers = [str(bid) for bid in bids if not bid.is_nil]
    if len(numbers) > 1:
        numbers = [f"{numbers[0]} to {numbers[-1]}"]
    return listed([*numbers, *(bid for bid in bids if bid.is_nil)])


def why_not_offered(
    rules: options.Options, points: tuple[int, ...], seat: int, bid: Bid | int
) -> str | None:
    """What rules the bid out whatever the partner bids, if anything does."""
    if isinstance(bid, int) or bid.tricks > rules.hand_size:
        return f"in a hand of {rules.hand_size} tricks"
    if bid.is_nil and not rules.nil:
        return "with nil turned off"
    if bid != DOUBLE_NIL or bidding.double_nil_on_offer(rules, points, seats.side_of(rules, seat)):
        return None
    if not rules.double_nil:
        return "with double_nil turned off"
    if bidding.bids_by_spades(rules):
        return "where bids count spades"
    return f"unless its side is {rules.double_nil_deficit:,} or more behind"


def _refusal(view: View, attempt: Attempt) -> IllegalActionError:
    if view.phase not in phases_of(attempt):
        deed = "look" if isinstance(attempt, Look) else "bid"
        return _wrong_phase(view, "play a card" if isinstance(attempt, Card) else deed)
    if view.seat != view.turn:
        return _not_your_turn(view)
    if isinstance(attempt, Look):
        return already_looked(view.seat, f"and may bid {bid_ranges(view._legal)}")
    if isinstance(attempt, Card):
        reason, cause = _card_objection(view, attempt)
        deed = "pass" if view.phase == "exchanging" else "play"
        return IllegalActionError(reason, f"{cause}; it may {deed} {listed(view.legal_actions)}")
    return _bid_refusal(view, attempt)


def _wrong_phase(state: Public, deed: str) -> IllegalActionError:
    return IllegalActionError("wrong_phase", f"cannot {deed} now: {_WAITING_FOR[state.phase]}")


def _not_your_turn(state: Public) -> IllegalActionError:
    return IllegalActionError("not_your_turn", f"it is seat {state.turn}'s turn")


def _bid_refusal(view: View, bid: Bid | int) -> IllegalActionError:
    table = view._table
    face_down = view._hand is None
    allowed = "may only look" if face_down else f"may bid {bid_ranges(view._legal)}"
    side = seats.side_of(table.options, table.turn)
    on_offer = bidding.double_nil_on_offer(table.options, view.sheet._progress.points, side)

    if face_down and bid != DOUBLE_NIL:
        message = f"seat {view.seat} must look at its cards before any bid but double nil"
        return IllegalActionError("must_look", message)
    if not face_down and bid == DOUBLE_NIL and on_offer:
        return already_looked(view.seat, f"which gives up double nil; it {allowed}")
    named = quoted(bid) if isinstance(bid, int) else bid
    cause = why_not_offered(table.options, view.sheet._progress.points, table.turn, bid)
    cause = f" {cause}" if cause else _bid_limits(view)
    message = f"seat {view.seat} cannot bid {named}{cause}; it {allowed}"
    return IllegalActionError("bid_not_allowed", message)


def _bid_limits(view: View) -> str:
    rules = view.rules
    limits = []
    if rules.bidding != "free":
        limits.append(f"{rules.bidding} bidding")
    if rules.min_team_bid:
        limits.append(f"a team bid of at least {rules.min_team_bid}")
    if rules.max_team_bid:
        limits.append(f"a team bid of at most {rules.max_team_bid}")
    return f" with {listed(limits, 'and')}" if limits else ""


def _card_objection(view: View, card: Card) -> tuple[Reason, str]:
    table, seat = view._table, f"seat {view.seat}"
    hand, number = view._hand or 0, number_of(table, card)
    if not bits.has(hand, number):
        return "card_not_held", f"{seat} does not hold {card}"
    if view._trick:
        lead = view._trick[0]
        if not bits.has(tricks.following_suit(hand, deck.SAME_SUIT[lead]), number):
            suit = SUITS[deck.suit_of(lead)]
            return "must_follow_suit", f"{seat} must follow suit, and {suit} were led"
    if table.first_trick and table.options.first_trick != options.ANY_CARD:
        rule = view.rules.first_trick
        return "first_trick", f"{seat} cannot play {card} to the first trick under {rule}"
    return "spades_not_broken", f"{seat} cannot lead {card}, as spades are not broken"
