"""Games from first deal to end, between the kernel's own players."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass

from .chance import DEALER_WORD, FOR_DEAL, FOR_SEATS, first_dealer
from .dealing import deal_hands, lay_out
from .ending import UNDECIDED, Verdict, judge, sole_leader
from .moves import Hidden, begin_hand, make_move
from .options import Options
from .players import Players, choose_move
from .scoring import score_side, total_points
from .seats import left_of
from .seeds import block, game_seed, seed_key
from .sight import MOST_SEATS, PLAYED_OUT, Sight, numbers
from .tallies import tally_ending, tally_side, unrotated

# A hand takes this many places in a game's log: its bids by seat, and then its tricks.
LOG_WIDTH = 2 * MOST_SEATS


@dataclass(slots=True)
class Plan:
    """Which games to play."""

    first_game: int = 0
    rotations: int = 1
    abandon_after: int = 1
    kinds: list[int] = numbers()
    """The player given for each seat."""


def finish_hand(rules: Options, sight: Sight, hidden: Hidden, players: Players) -> None:
    """Let the players move until the last card is played."""
    while sight.phase != PLAYED_OUT:
        make_move(rules, sight, hidden, choose_move(rules, sight, players))


def play_games(
    rules: Options,
    plan: Plan,
    key: bytes,
    rows: Sequence[MutableSequence[int]],
    log: MutableSequence[int],
    sight: Sight,
    hidden: Hidden,
    players: Players,
    pack: MutableSequence[int],
    words: MutableSequence[int],
    leaders: MutableSequence[int],
) -> None:
    """Fill each row with one game's counts, and the log with the last game's hands.

    The arguments after the log are room to work in.
    """
    for index in range(len(rows)):
        deals, rotation = divmod(plan.first_game + index, plan.rotations)
        game_key = seed_key(game_seed(key, deals))
        dealer = _take_seats(rules, plan, game_key, rotation, sight, players)
        verdict = UNDECIDED
        while not verdict.is_over and sight.hands < plan.abandon_after:
            _deal(rules, game_key, sight, hidden, pack, words)
            finish_hand(rules, sight, hidden, players)
            _log_hand(rules, sight, log)
            verdict = _score_hand(rules, sight, rows[index], rotation)
            leaders[sight.hands - 1] = sole_leader(rules, sight.points)
        tally_ending(rules, rows[index], rotation, dealer, verdict, leaders, sight.hands)


def _take_seats(
    rules: Options, plan: Plan, key: bytes, rotation: int, sight: Sight, players: Players
) -> int:
    """Start a game at no score, and return its first dealer."""
    drawn = block(key, FOR_SEATS, 0)
    for seat in range(rules.seats):
        players.kinds[seat] = plan.kinds[unrotated(seat, rotation, rules.seats)]
        players.keys[seat] = drawn[seat]
        players.counters[seat] = sight.points[seat] = sight.bags[seat] = 0
    sight.hands = 0
    sight.is_due = False
    sight.dealer = first_dealer(drawn[DEALER_WORD], rules.seats)
    return sight.dealer


def _deal(
    rules: Options,
    key: bytes,
    sight: Sight,
    hidden: Hidden,
    pack: MutableSequence[int],
    words: MutableSequence[int],
) -> None:
    for index, word in enumerate(block(key, FOR_DEAL, sight.hands)):
        words[index] = word
    for seat in range(rules.seats):
        hidden.hands[seat] = 0
    lay_out(rules.cards, pack)
    deal_hands(rules, sight.dealer, hidden.hands, pack, words)
    begin_hand(rules, sight, hidden)


def _log_hand(rules: Options, sight: Sight, log: MutableSequence[int]) -> None:
    for seat in range(rules.seats):
        log[LOG_WIDTH * sight.hands + seat] = sight.bids[seat]
        log[LOG_WIDTH * sight.hands + MOST_SEATS + seat] = sight.tricks_won[seat]


def _score_hand(rules: Options, sight: Sight, row: MutableSequence[int], rotation: int) -> Verdict:
    for side in range(rules.sides):
        score = score_side(rules, side, sight.bids, sight.tricks_won, sight.bags[side])
        tally_side(rules, row, rotation, side, sight.bids, sight.tricks_won, score)
        sight.points[side] += total_points(score)
        sight.bags[side] = score.bags
    sight.hands += 1
    sight.dealer = left_of(rules, sight.dealer)
    verdict = judge(rules, sight.points, sight.hands, sight.is_due)
    sight.is_due = verdict.is_due
    return verdict
