"""What can occur at all under some rules."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..rules import bidding, bits, deck
from ..rules.options import IntRules
from .actions import bid_choices, number_of
from .bids import Bid
from .rules import Rules, int_rules


class Possibilities(NamedTuple):
    """The bids and bags that a variant has. Blind bids are those of a side far enough behind."""

    has_bids: bool
    """Whether any hand of a game is bid. The rest is about such a hand."""
    nil_is_a_choice: bool
    number_is_a_choice: bool
    has_double_nil: bool
    blind_numbers: Sequence[Bid]
    pairs: Collection[tuple[Bid, Bid]]
    """Each first bid with each that the partner may add."""
    contracts: Collection[int]
    has_bags: bool
    bags_count: bool
    """Whether a bag would change the score, at once, by a penalty or by a bonus."""


@lru_cache(maxsize=64)
def possibilities(rules: Rules) -> Possibilities:
    """What can occur under the rules."""
    options = int_rules(rules)
    unseen, by_spades = bidding.possible_unseen_bids(options), bidding.bids_by_spades(options)
    pairs = _pairs_of_bids(options, unseen & bidding.BLIND_NUMBERS)
    contracts: Collection[int] = {first.tricks + second.tricks for first, second in pairs}
    if by_spades or rules.mode != "partnership":
        most = bits.count(options.cards & deck.TRUMPS) if by_spades else rules.hand_size
        contracts = range(most + 1)
    has_nil_bags = rules.nil and rules.failed_nil_tricks == "bags"
    return Possibilities(
        has_bids=hands_bid(rules, rules.max_hands or 2) > 0,
        nil_is_a_choice=rules.nil and rules.bidding != "mirror",
        number_is_a_choice=not by_spades,
        has_double_nil=bits.has(unseen, bidding.DOUBLE_NIL),
        blind_numbers=bid_choices(unseen & bidding.BLIND_NUMBERS),
        pairs=pairs,
        contracts=contracts,
        has_bags=rules.min_team_bid < rules.hand_size or has_nil_bags,
        bags_count=bool(rules.bag_value or (rules.bag_limit and rules.bag_penalty))
        or any(bonus.bags for bonus in rules.bonuses),
    )


def hands_bid(rules: Rules, hands: int) -> int:
    """How many of a game's first hands have bids."""
    return hands - (rules.first_hand == "bids_itself")


def _pairs_of_bids(options: IntRules, blind: int) -> frozenset[tuple[Bid, Bid]]:
    seen, pairs = bidding.any_bid(options), list[tuple[Bid, Bid]]()
    for first in bid_choices((seen | blind) & bidding.bids_for_pair(options, bidding.NO_BID)):
        seconds = bidding.bids_for_pair(options, number_of(options, first))
        pairs += product([first], bid_choices(seconds if first.is_blind else seconds & seen))
    return frozenset(pairs)
