"""Starting a game, and beginning a hand with a deal or from a position."""

from collections.abc import Iterable, Mapping, Sequence

from ..errors import IllegalActionError, RulesError
from ..rules import bits, hand, tricks
from ..rules.dealing import DRAWS
from ..rules.options import TWO_HANDED, IntRules
from ..rules.seeds import first_dealer, seed_key
from ..rules.state import HandState, Hidden, copy_for_step
from ..support.arguments import as_boolean, as_integer, as_seed, as_tuple, counted, quoted
from ..values.actions import mask_of
from ..values.bids import BidLike
from ..values.cards import CardsLike, as_cards, card_set
from ..values.presets import RulesLike, as_rules
from ..values.rules import Rules, int_rules
from .game import Game, Secrets, between_hands, make_game
from .log import Deal, StartPosition
from .public_state import Setup
from .refusals import check_phase
from .score_sheet import ScoreSheet, Standing
from .tallies import checked_tricks, position_bids

_DEFAULT_RULES = Rules()
_FROM_SEED = Deal(())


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
        start: A standing for each side, or a sheet to continue from.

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

    seed, options = as_seed(seed), sheet._options
    if dealer is None:
        dealer = (first_dealer(seed_key(seed), options.seats) + len(sheet.rows)) % options.seats
    return between_hands(sheet, _as_seat(options, dealer, "dealer"), seed, (), None)


def deal(
    game: Game,
    hands: Sequence[CardsLike] | Mapping[int, CardsLike] | None = None,
    *,
    stock: CardsLike | None = None,
) -> Game:
    """Deal the next hand from the seed.

    ``hands`` fixes every seat's cards (a sequence) or some seats' (a mapping by seat); two seats
    then do not draw. ``stock`` instead fixes the order of the cards that they draw, top first.

    >>> game = deal(new_game(seed=7), {0: "AKQ2.T98.765.432"})
    >>> print(game.hands[0])
    AS KS QS 2S TH 9H 8H 7D 6D 5D 4C 3C 2C
    """
    check_phase(game, "dealing", "deal")
    options = game._setup.options
    if stock is not None:
        if hands is not None or options.mode != TWO_HANDED:
            raise _bad_deal("stock is only for a two_handed deal that is given no hands")
        return with_deal(game, Deal((), stock=_read_stock(options, stock)))
    if hands is None:
        return with_deal(game, _FROM_SEED)
    return with_deal(game, Deal(_read_hands(options, hands, options.hand_size)))


def position(
    rules: RulesLike,
    *,
    hands: Sequence[CardsLike],
    bids: Iterable[BidLike] | None,
    tricks_won: Iterable[int],
    leader: int,
    spades_broken: bool,
    start: Iterable[Standing] | ScoreSheet | None = None,
    dealer: int | None = None,
    seed: int | None = None,
) -> Game:
    """Set up a hand that is partly played, as a puzzle or a test needs.

    Cards in no hand count as played, but ``spades_broken`` is taken as given, so a puzzle need
    list only the cards that matter. The dealer is by default on the leader's right, and ``seed``
    deals the hands that follow, as in :func:`new_game`. In a hand that bids itself, ``bids`` is
    ``None``.

    >>> game = position(
    ...     Rules(), hands=["AS 4S", "2H 3H", "2D 3D", "2C 3C"], bids=[3, 3, 3, 3],
    ...     tricks_won=[2, 3, 3, 3], leader=0, spades_broken=False,
    ... )
    >>> print(legal_plays(game))
    AS, 4S
    """
    rules = as_rules(rules)
    options = int_rules(rules)
    spades_broken = as_boolean(spades_broken, "spades_broken")
    leader = _as_seat(options, leader, "leader")
    dealer = (leader - 1) % options.seats if dealer is None else dealer
    game = new_game(rules, seed=seed, dealer=dealer, start=start)
    check_phase(game, "dealing", "set up a position")

    masks = _read_hands(options, as_tuple(hands, "hands"), None)
    size = bits.count(masks[0])
    if not size:
        raise _bad_deal("a position needs at least one card in each hand")
    if size > options.hand_size:
        raise _bad_deal(f"a hand has at most {options.hand_size} cards, not {size}")
    numbers = position_bids(options, game._state.standings, bids)
    counts = checked_tricks(options, tricks_won, options.hand_size - size)
    start_position = StartPosition(sum(masks), numbers, counts, leader, spades_broken)
    check_leader(game, masks, start_position)
    return with_deal(game, Deal(masks, start_position))


def check_leader(game: Game, hands: Sequence[int], position: StartPosition) -> None:
    """Refuse a position at the first trick in which the wrong seat leads."""
    leader = tricks.first_leader(game._setup.options, hands, game.dealer)
    if not any(position.tricks_won) and position.leader != leader:
        raise _bad_deal(f"seat {leader} leads to the first trick, not seat {position.leader}")


def with_deal(game: Game, given: Deal) -> Game:
    """The game once these cards are out. The seed deals to any seat that is given none."""
    setup, state, hidden = game._setup, copy_for_step(game._state), Hidden()
    hidden.hands[: len(given.hands)] = given.hands
    if given.position:
        setup = Setup(setup.options, setup.sheet, given.position, setup.last_trick)
        _resume_position(setup.options, state, hidden, given.position)
    elif given.stock:
        hidden.stock[: len(given.stock)] = given.stock
        hand.begin_hand(setup.options, state, hidden, DRAWS)
    else:
        hand.deal(setup.options, state, hidden, seed_key(game.seed), count_misdeals(game))
    stock = tuple(hidden.stock[: 2 * state.draws_left])
    dealt = Deal(tuple(hidden.hands[: setup.options.seats]), given.position, stock)
    return make_game(setup, state, (dealt,), Secrets(game.seed, game._secrets.past, hidden))


def _resume_position(
    options: IntRules, state: HandState, hidden: Hidden, position: StartPosition
) -> None:
    """Change a state that is waiting for a deal into a position in mid-hand."""
    state.bids[: options.seats] = position.bids
    state.tricks_won[: options.seats] = position.tricks_won
    state.tricks_left = options.hand_size - sum(position.tricks_won)
    state.live = state.live_before_trick = position.cards
    state.broken = position.broken
    hand.await_lead(options, state, hidden, position.leader)


def count_misdeals(game: Game) -> int:
    """How many deals have been cancelled by a misdeal since a hand was last scored."""
    hands, count = game._state.standings.hands, 0
    for log in reversed(game._secrets.past):
        if log.standings.hands != hands:
            break
        count += isinstance(log.entries[0], Deal)  # A time call between hands has a log too.
    return count


def _read_stock(options: IntRules, stock: CardsLike) -> tuple[int, ...]:
    cards = tuple(mask_of(options, card) for card in as_cards(stock))
    given = sum(set(cards))
    if strays := given & ~options.cards:
        raise _bad_deal(f"the stock has {card_set(strays)}, which this deck leaves out")
    if missing := options.cards & ~given:
        raise _bad_deal(f"the stock needs every card, and lacks {card_set(missing)}")
    if len(cards) != bits.count(given):
        twice = sum({card for card in cards if cards.count(card) > 1})
        raise _bad_deal(f"the stock has {card_set(twice)} more than once")
    return cards


def _read_hands(
    options: IntRules, hands: Sequence[CardsLike] | Mapping[int, CardsLike], size: int | None
) -> tuple[int, ...]:
    """The mask of each given hand. Each must hold ``size`` cards, or as many as the first."""
    if not isinstance(hands, Mapping):
        hands = dict(enumerate(as_tuple(hands, "hands")))
        if len(hands) != options.seats:
            raise _bad_deal(f"hands needs one for each of {options.seats} seats, not {len(hands)}")

    masks = [0] * options.seats
    for key, cards in hands.items():
        seat = _as_seat(options, key, "each key of hands")
        mask = mask_of(options, cards)
        if strays := mask & ~options.cards:
            raise _bad_deal(f"seat {seat} is given {card_set(strays)}, which this deck leaves out")
        for other, held in enumerate(masks):
            if held & mask:
                raise _bad_deal(f"seats {other} and {seat} are both given {card_set(held & mask)}")
        size = bits.count(mask) if size is None else size
        if bits.count(mask) != size:
            given = counted(bits.count(mask), "different card")
            raise _bad_deal(f"seat {seat} is given {given}, and needs {size}")
        masks[seat] = mask
    return tuple(masks)


def _as_seat(options: IntRules, seat: int, name: str) -> int:
    seat = as_integer(seat, name)
    if not 0 <= seat < options.seats:
        raise _bad_deal(f"{name} must be a seat from 0 to {options.seats - 1}, not {quoted(seat)}")
    return seat


def _bad_deal(message: str) -> IllegalActionError:
    return IllegalActionError("bad_deal", message)
