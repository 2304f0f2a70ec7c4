"""Finds options that were changed but have no effect, given the other options."""

from collections.abc import Iterator

from ..rules import bidding
from ..variants.options import Rules, changed_options, options_of

_EXCHANGE = ("exchange_cards", "exchange_after", "exchange_blind")
_DOUBLE_NIL = ("double_nil_deficit", "double_nil_value")


def idle_options(rules: Rules) -> dict[str, str]:
    """Each such option, with the reason. Switching off what is off anyway is not counted."""
    changed = changed_options(rules)
    idle: dict[str, str] = {}
    for applies, names, reason in _reasons(rules):
        for name in names if applies else ():
            if changed.get(name):
                idle.setdefault(name, reason)
    return {name: idle[name] for name in changed if name in idle}


def _reasons(rules: Rules) -> Iterator[tuple[bool, tuple[str, ...], str]]:
    alone = rules.mode != "partnership"
    no_double_nil = not rules.double_nil or bidding.bids_by_spades(options_of(rules))
    no_penalty = rules.bag_limit is None or rules.bag_penalty == 0
    bags_are_free = no_penalty and rules.bag_value == 0
    most_hands = rules.max_hands or 3

    yield not rules.nil, ("nil_value", "failed_nil_tricks", *_DOUBLE_NIL, *_EXCHANGE), "nil is off"
    yield alone, _EXCHANGE, f"{rules.mode} has no partners to exchange with"
    yield rules.exchange_cards == 0, _EXCHANGE, "exchange_cards is 0"
    yield no_double_nil, _DOUBLE_NIL, "double nil cannot be bid"
    yield (
        no_double_nil and rules.exchange_after == "double_nil",
        _EXCHANGE,
        "only double nil earns the exchange, and it cannot be bid",
    )
    yield (
        alone and rules.failed_nil_tricks == "contract",
        ("failed_nil_tricks",),
        "a nil bidder without a partner has no contract, so the tricks are bags all the same",
    )
    yield (
        bags_are_free and rules.failed_nil_tricks == "ignored",
        ("failed_nil_tricks",),
        "bags score nothing and cost nothing",
    )
    yield (
        rules.min_team_bid == rules.hand_size
        and not (rules.nil and rules.failed_nil_tricks == "bags"),
        ("bag_value", "bag_limit", "bag_penalty"),
        "a pair must bid every trick, so it can take no bag",
    )
    yield rules.bag_limit is None, ("bag_penalty",), "there is no bag limit"
    yield rules.bag_penalty == 0, ("bag_limit",), "bag_penalty is 0"
    yield (rules.max_team_bid or 10) < 10, ("ten_for_200",), "no pair may bid ten"
    yield most_hands == 1, ("target", "losing_score"), "the first hand ends the game regardless"
    yield most_hands <= 2, ("tie_break",), "the hand after a tie is the last in any case"
    pairs = _pairs_of_bids(rules)
    for name, unlimited in (
        ("min_team_bid", rules.replace(min_team_bid=0)),
        ("max_team_bid", rules.replace(max_team_bid=None)),
    ):
        yield _pairs_of_bids(unlimited) == pairs, (name,), "no pair of bids can break it"


def _pairs_of_bids(rules: Rules) -> list[int]:
    """For each first bid, the mask of the partner's."""
    options = options_of(rules)
    possible = bidding.any_bid(options)
    opening = possible & bidding.bids_for_pair(options, bidding.NO_BID)
    return [
        possible & bidding.bids_for_pair(options, first) if opening >> first & 1 else 0
        for first in range(options.hand_size + 1)
    ]
