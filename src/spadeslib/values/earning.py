"""How often a bonus can be earned at all, going by the rules and not by the cards played."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from ..rules import bits, scoring
from ..rules.bidding import NO_BID
from ..rules.bonuses import meets
from ..rules.options import FIRST_TRICKS, LEAD, IntBonus, IntRules
from ..rules.state import HandState
from ..support.arguments import listed
from .actions import number_of
from .bonuses import CONDITIONS, Bonus
from .possibilities import possibilities
from .rules import Rules, int_rules


def most_times(rules: IntRules, bonus: IntBonus, tricks: int) -> int:
    """How often a side that took so many tricks can have met a bonus's conditions about play."""
    runs = [tricks] if tricks == rules.hand_size else list(range(tricks + 1))
    if bits.has(bonus.ranges, FIRST_TRICKS):
        runs = [n for n in runs if bonus.least[FIRST_TRICKS] <= n <= bonus.most[FIRST_TRICKS]]
    if bonus.trick:  # It is one of the run, or comes after the trick that ends it.
        runs, tricks = [n for n in runs if bonus.trick <= n or n < min(bonus.trick - 1, tricks)], 1
    if not runs:
        return 0
    if bonus.takes:
        return min(bits.count(bonus.takes & rules.cards), tricks * rules.seats)
    return min(bits.count(bonus.wins_with & rules.cards), tricks) if bonus.wins_with else 1


def never_earned(rules: Rules) -> dict[str, str]:
    """The name of each bonus that no hand can earn without a ruling, with the reason."""
    found = {}
    for bonus in rules.bonuses:
        if not _can_be_earned(rules, bonus):
            given = {name: v for name in CONDITIONS if (v := getattr(bonus, name)) is not None}
            for name in list(given):  # Leave only the conditions that are to blame.
                others = {key: value for key, value in given.items() if key != name}
                if others and not _can_be_earned(rules, Bonus(bonus.name, 1, **others)):
                    given = others
            what = f"conditions {listed(given, 'and')} together"
            what = what if len(given) > 1 else f"condition {listed(given)}"
            found[bonus.name] = f"no hand under these rules meets its {what}"
    return found


def _can_be_earned(rules: Rules, bonus: Bonus) -> bool:
    options, state = int_rules(rules.replace(bonuses=[bonus])), HandState()
    (wanted,) = options.bonuses
    # Any lead can arise, unless there is only one hand.
    ranges = wanted.ranges & ~(1 << FIRST_TRICKS) & ~(0 if rules.max_hands == 1 else 1 << LEAD)
    is_possible = cache(lambda tricks: most_times(options, wanted, tricks) > 0)
    for bids, won in _hands_of_a_side(rules):
        state.bids[: options.seats : options.sides] = bids
        state.tricks_won[: options.seats : options.sides] = won
        score = scoring.score_side(options, state, state.tricks_won, 0, 0, 0)
        if is_possible(sum(won)) and meets(options, state, 0, score, wanted, ranges):
            return True
    return False


def _hands_of_a_side(rules: Rules) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """All the bids that a side's seats may make, with all the tricks that they may take."""
    options, possible, size = int_rules(rules), possibilities(rules), rules.hand_size
    seats = rules.seats // rules.sides
    bids = {pair[:seats] for pair in possible.pairs if possible.has_bids}
    lawful = (each for each in bids if sum(bid.tricks for bid in each) in possible.contracts)
    numbers = [tuple(number_of(options, bid) for bid in each) for each in lawful]
    numbers += [(NO_BID,) * seats] if rules.first_hand == "bids_itself" else []
    splits = [won for won in product(range(size + 1), repeat=seats) if sum(won) <= size]
    return product(numbers, splits)
