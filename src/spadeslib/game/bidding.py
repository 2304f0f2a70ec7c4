"""Looking and bidding."""

from ..actions import LOOK, Choices
from ..bids import DOUBLE_NIL, Bid, BidLike, as_bid
from ..kernel import bidding, bits, seats
from ..kernel.options import Options
from .exchange import awaiting_pass
from .legal import bid_choices
from .refusals import already_looked, check_phase, check_turn, refusal
from .state import Game, Move, Secrets, game_at, table_of
from .table import Setting, before_play
from .views import as_seat


def look(game: Game, *, seat: int | None = None) -> Game:
    """Turn a seat's cards face up, giving up double nil. The turn does not pass.

    Without ``seat`` it is the seat on turn. Any other may look while it waits.
    """
    check_phase(game, "bidding", "look")
    table = game._table
    seat = table.turn if seat is None else as_seat(game, seat)
    if not bits.has(table.setting.face_down, seat):
        raise already_looked(seat, "so there is nothing to look at")
    setting = table.setting._replace(face_down=table.setting.face_down - (1 << seat))
    return awaiting_bid(table.options, setting, _noted(game, Move(seat, LOOK)), table.turn)


def bid(game: Game, bid: BidLike, *, seat: int | None = None) -> Game:
    """Make a bid for the seat on turn, looking first unless it is double nil.

    If ``seat`` is given, it must be the one on turn.

    >>> game = deal(new_game(seed=7, dealer=3))
    >>> bid(bid(game, 4), "nil").bids
    (Bid(4), NIL, None, None)
    """
    attempt = as_bid(bid)
    check_turn(game, "bidding", "bid", seat)
    if bits.has(game._legal, bidding.LOOK) and attempt != DOUBLE_NIL:
        game = look(game)
    if isinstance(attempt, int) or not bits.has(game._legal, attempt._number):
        raise refusal(game, attempt)
    return after_bid(game, attempt)


def legal_bids(game: Game) -> Choices[Bid]:
    """Exactly the bids that :func:`bid` accepts; none in other phases."""
    if table_of(game).phase != "bidding":
        return Choices()
    if bits.has(game._legal, bidding.LOOK):
        return bid_choices(game._legal | look(game)._legal)
    return bid_choices(game._legal)


def after_bid(game: Game, bid: Bid) -> Game:
    """The game after a legal bid."""
    table = game._table
    seat = table.turn
    sheet, dealer, face_down, bids, passes, sizes, opening = table.setting
    bids = (*bids[:seat], bid._number, *bids[seat + 1 :])
    setting = Setting(sheet, dealer, face_down & ~(1 << seat), bids, passes, sizes, opening)
    secrets = _noted(game, Move(seat, bid))
    if seat == dealer:
        return awaiting_pass(table.options, setting, secrets)
    return awaiting_bid(table.options, setting, secrets, seats.left_of(table.options, seat))


def awaiting_bid(options: Options, setting: Setting, secrets: Secrets, seat: int) -> Game:
    """The game with this seat to bid."""
    legal = bidding.legal_calls(
        options,
        secrets.hands[seat],
        bidding.partners_bid(options, setting.bids, seat),
        bits.has(setting.face_down, seat),
    )
    return game_at(
        before_play(options, setting, "bidding", seat, options.cards), (), secrets, legal
    )


def _noted(game: Game, move: Move) -> Secrets:
    seed, past, dealt, calls, hands, passed, received = game._secrets
    return Secrets(seed, past, dealt, (*calls, move), hands, passed, received)
