"""The bids and contracts that a variant has at all."""

from collections.abc import Collection, Sequence

from ..rules import bidding, bits, deck
from ..rules.bidding import possible_unseen_bids
from ..simulation.figures import hands_bid
from ..values.actions import bid_choices, number_of
from ..values.bids import Bid
from ..values.rules import Rules, int_rules


def has_bids(rules: Rules) -> bool:
    """Whether any hand of a game is bid."""
    return hands_bid(rules, rules.max_hands or 2) > 0


def has_double_nil(rules: Rules) -> bool:
    """Whether a side that is far enough behind may bid double nil."""
    return bits.has(possible_unseen_bids(int_rules(rules)), bidding.DOUBLE_NIL)


def blind_numbers(rules: Rules) -> Sequence[Bid]:
    """Those that a side may bid if it is far enough behind, lowest first."""
    return bid_choices(possible_unseen_bids(int_rules(rules)) & bidding.BLIND_NUMBERS)


def pairs_of_bids(rules: Rules) -> set[tuple[Bid, Bid]]:
    """Each first bid with each that the partner may add."""
    options = int_rules(rules)
    seen = bidding.any_bid(options)
    possible = seen | possible_unseen_bids(options) & bidding.BLIND_NUMBERS
    pairs = set()
    for first in bid_choices(possible & bidding.bids_for_pair(options, bidding.NO_BID)):
        seconds = bidding.bids_for_pair(options, number_of(options, first))
        pairs |= {
            (first, bid) for bid in bid_choices(seconds if first.is_blind else seconds & seen)
        }
    return pairs


def contracts_of(rules: Rules) -> Collection[int]:
    """The contracts that a side can bid."""
    options = int_rules(rules)
    if bidding.bids_by_spades(options):
        return range(bits.count(options.cards & deck.TRUMPS) + 1)
    if rules.mode != "partnership":
        return range(rules.hand_size + 1)
    return {first.tricks + second.tricks for first, second in pairs_of_bids(rules)}
