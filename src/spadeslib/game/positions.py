"""Games that begin in mid-hand."""

from collections.abc import Iterable, Sequence

from ..arguments import as_boolean, as_tuple
from ..bids import BidLike
from ..cards import CardsLike
from ..kernel import bits, tricks
from ..rules.options import kernel_options
from ..rules.presets import RulesLike, as_rules
from .dealing import bad_deal, new_game, read_hands, seat_in_deal
from .playing import at_first_lead
from .refusals import check_phase
from .sheets import ScoreSheet, Standing
from .state import Game, fresh_secrets
from .table import Opening
from .tallies import checked_bids, checked_tricks


def position(
    rules: RulesLike,
    *,
    hands: Sequence[CardsLike],
    bids: Iterable[BidLike],
    tricks_won: Iterable[int],
    leader: int,
    spades_broken: bool,
    start: Iterable[Standing] | ScoreSheet | None = None,
    dealer: int | None = None,
    seed: int = 0,
) -> Game:
    """Set up a hand that is partly played, as a puzzle or a test needs.

    Cards in no hand count as played, but ``spades_broken`` is taken as given, so a puzzle need
    list only the cards that matter. The dealer is by default on the leader's right, and ``seed``
    deals the hands that follow.

    >>> game = position(
    ...     Rules(), hands=["AS 4S", "2H 3H", "2D 3D", "2C 3C"], bids=[3, 3, 3, 3],
    ...     tricks_won=[2, 3, 3, 3], leader=0, spades_broken=False,
    ... )
    >>> print(legal_plays(game))
    AS, 4S
    """
    rules = as_rules(rules)
    options = kernel_options(rules)
    spades_broken = as_boolean(spades_broken, "spades_broken")
    leader = seat_in_deal(options, leader, "leader")
    dealer = (leader - 1) % options.seats if dealer is None else dealer
    game = new_game(rules, seed=seed, dealer=dealer, start=start)
    check_phase(game, "dealing", "set up a position")

    masks = tuple(read_hands(options, as_tuple(hands, "hands"), None))
    if not masks[0]:
        raise bad_deal("a position needs at least one card in each hand")
    numbers = checked_bids(options, game.sheet._progress.points, bids)
    counts = checked_tricks(options, tricks_won, options.hand_size - bits.count(masks[0]))
    first_leader = tricks.first_leader(options, masks, game.dealer)
    if not any(counts) and leader != first_leader:
        raise bad_deal(f"seat {first_leader} leads to the first trick, not seat {leader}")
    return taken_up(game, masks, numbers, leader, Opening(counts, spades_broken))


def taken_up(
    game: Game, hands: tuple[int, ...], bids: tuple[int, ...], leader: int, opening: Opening
) -> Game:
    """A game that was waiting for a deal, set down in mid-hand instead."""
    table = game._table
    setting = table.setting._replace(
        bids=bids, hand_sizes=tuple(map(bits.count, hands)), opening=opening
    )
    secrets = fresh_secrets(game.seed, game._secrets.past, hands)
    return at_first_lead(table.options, setting, secrets, leader)
