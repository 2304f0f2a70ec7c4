"""Starting a game, and dealing a hand."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ..arguments import as_integer, as_tuple, counted, quoted
from ..cards import CardSet, CardsLike, card_set
from ..errors import IllegalActionError, RulesError
from ..kernel import bidding, bits, chance, dealing, deck, seats
from ..kernel.options import Options
from ..kernel.seeds import block, drawn_dealer, seed_key
from ..rules.options import Rules, kernel_options
from ..rules.presets import RulesLike, as_rules
from .bidding import awaiting_bid
from .refusals import check_phase
from .sheets import ScoreSheet, Standing
from .state import Game, HandLog, fresh_secrets, game_at
from .table import Setting, before_play

_DEFAULT_RULES = Rules()


def new_game(
    rules: RulesLike = _DEFAULT_RULES,
    *,
    seed: int | None = None,
    dealer: int | None = None,
    start: Iterable[Standing] | ScoreSheet | None = None,
) -> Game:
    """A game that is waiting for a deal.

    Args:
        rules: The variant, or a preset's name. If left out, a sheet in ``start`` supplies it.
        seed: Fixes every deal. ``None`` draws one that nobody can guess.
        dealer: Who deals next. ``None`` lets the seed decide.
        start: A standing for each side, or a sheet to go on from.

    >>> new_game("cutthroat", seed=7, dealer=0)
    <Game: hand 1, seat 0 to deal>
    """
    if rules is _DEFAULT_RULES and isinstance(start, ScoreSheet):
        rules = start.rules
    rules = as_rules(rules)
    sheet = start if isinstance(start, ScoreSheet) else ScoreSheet(rules, start)
    if sheet.rules is not rules and sheet.rules != rules:
        problem = f"the sheet is kept under {sheet.rules!r}, not {rules!r}"
        raise RulesError([f"{problem}; pass sheet.rules, or start from sheet.standings"])

    seed = secrets.randbits(256) if seed is None else as_integer(seed, "seed")
    options = kernel_options(rules)
    if dealer is None:
        dealer = (drawn_dealer(seed, options.seats) + len(sheet.rows)) % options.seats
    return between_hands(options, sheet, seat_in_deal(options, dealer, "dealer"), seed, ())


def deal(game: Game, hands: Sequence[CardsLike] | Mapping[int, CardsLike] | None = None) -> Game:
    """Deal the next hand from the seed.

    ``hands`` fixes every seat's cards (a sequence) or some seats' (a mapping by seat).

    >>> game = deal(new_game(seed=7), {0: "AKQ2.T98.765.432"})
    >>> print(game.hands[0])
    AS KS QS 2S TH 9H 8H 7D 6D 5D 4C 3C 2C
    """
    check_phase(game, "dealing", "deal")
    options = game._table.options
    masks = [0] * options.seats if hands is None else read_hands(options, hands, options.hand_size)
    if not all(masks):
        words = block(seed_key(game.seed), chance.FOR_DEAL, game.sheet._progress.hands)
        pack = list(laid_out(options.cards - sum(masks)))
        dealing.deal_hands(options, game.dealer, masks, pack, words)
    return with_hands(game, tuple(masks))


@lru_cache(maxsize=16)
def laid_out(cards: int) -> tuple[int, ...]:
    """The pack of these cards before it is shuffled."""
    pack = [0] * bits.count(cards)
    dealing.lay_out(cards, pack)
    return tuple(pack)


def between_hands(
    options: Options, sheet: ScoreSheet, dealer: int, seed: int, past: tuple[HandLog, ...]
) -> Game:
    """The game with no cards out: waiting for a deal, or over."""
    setting = _before_bids(options, sheet, dealer, 0, 0)
    table = before_play(options, setting, "over" if sheet.is_over else "dealing", seats.NOBODY, 0)
    return game_at(table, (), fresh_secrets(seed, past, (0,) * options.seats), 0)


def with_hands(game: Game, hands: tuple[int, ...]) -> Game:
    """The game once these hands are dealt."""
    options, sheet, dealer = game._table.options, game.sheet, game.dealer
    face_down = bidding.dealt_face_down(options, sheet._progress.points)
    setting = _before_bids(options, sheet, dealer, face_down, options.hand_size)
    hidden = fresh_secrets(game.seed, game._secrets.past, hands)
    return awaiting_bid(options, setting, hidden, seats.left_of(options, dealer))


def _before_bids(
    options: Options, sheet: ScoreSheet, dealer: int, face_down: int, size: int
) -> Setting:
    no_bids = (bidding.NO_BID,) * options.seats
    return Setting(sheet, dealer, face_down, no_bids, 0, (size,) * options.seats, None)


def read_hands(
    options: Options, hands: Sequence[CardsLike] | Mapping[int, CardsLike], size: int | None
) -> list[int]:
    """The mask of each given hand. Each must hold ``size`` cards, or as many as the first."""
    if not isinstance(hands, Mapping):
        hands = dict(enumerate(as_tuple(hands, "hands")))
        if len(hands) != options.seats:
            raise bad_deal(f"hands needs one for each of {options.seats} seats, not {len(hands)}")

    masks = [0] * options.seats
    for key, cards in hands.items():
        seat = seat_in_deal(options, key, "each key of hands")
        mask = deck.promoted(options.deck, CardSet(cards)._mask)
        if strays := mask & ~options.cards:
            raise bad_deal(f"seat {seat} is given {card_set(strays)}, which this deck leaves out")
        for other, held in enumerate(masks):
            if held & mask:
                raise bad_deal(f"seats {other} and {seat} are both given {card_set(held & mask)}")
        size = bits.count(mask) if size is None else size
        if bits.count(mask) != size:
            given = counted(bits.count(mask), "different card")
            raise bad_deal(f"seat {seat} is given {given}, and needs {size}")
        masks[seat] = mask
    return masks


def seat_in_deal(options: Options, seat: int, name: str) -> int:
    """A seat that a deal names."""
    seat = as_integer(seat, name)
    if not 0 <= seat < options.seats:
        raise bad_deal(f"{name} must be a seat from 0 to {options.seats - 1}, not {quoted(seat)}")
    return seat


def bad_deal(message: str) -> IllegalActionError:
    """The error for cards that cannot lie so."""
    return IllegalActionError("bad_deal", message)
