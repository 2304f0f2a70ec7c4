"""Finds options that were changed but have no effect, given the other options."""

from collections.abc import Collection, Iterator
from typing import TypeAlias

from ..rules import scoring
from .bids import NIL
from .possibilities import hands_bid, possibilities
from .rules import DEFAULTS, SET_LIMITS, Rules, changed_options, int_rules

# Whether it applies, the options that it makes idle, and how it is worded.
_Cause: TypeAlias = tuple[bool, tuple[str, ...], str]

_EXCHANGE = ("exchange_cards", "exchange_after", "exchange_blind")
_DOUBLE_NIL = ("double_nil_deficit", "double_nil_value")
_BLIND = ("blind_bid_min", "blind_bid_deficit", "blind_bid_loss")
_WITHOUT_BIDS = (
    "mode", "deck", "removed_twos", "first_hand", "spade_lead", "first_trick", "boston_bonus",
    "boston_wins", "max_hands", "first_hand_min_tricks", "draw_discard",
)  # fmt: skip


def idle_options(rules: Rules) -> dict[str, str]:
    """Each such option, with the reason. Switching off what is off anyway is not counted."""
    changed = changed_options(rules)
    idle: dict[str, str] = {}
    reasons = *_reasons(rules), *_bidding_reasons(rules), *_contract_reasons(rules)
    for applies, names, reason in reasons:
        for name in names if applies else ():
            # A deficit of 0 switches blind numbers on, not off.
            if changed.get(name) or name == "blind_bid_deficit":
                idle.setdefault(name, reason)
    return {name: idle[name] for name in changed if name in idle}


def _reasons(rules: Rules) -> Iterator[_Cause]:
    possible, alone = possibilities(rules), rules.mode != "partnership"
    no_double_nil = not possible.has_double_nil
    no_penalty = rules.bag_limit is None or rules.bag_penalty == 0
    bags_are_free = no_penalty and rules.bag_value == 0
    most_hands = rules.max_hands or 3

    of_bids = tuple(name for name in DEFAULTS if name not in _WITHOUT_BIDS)
    of_bids += ("boston_wins",) if rules.boston_wins == "when_bid" else ()
    yield not possible.has_bids, of_bids, "the only hand bids itself"
    of_nil = ("nil_value", "failed_nil_tricks", "partner_nils", *_DOUBLE_NIL, *_EXCHANGE)
    yield not rules.nil, of_nil, "nil is off"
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
        "a nil bidder without a partner has no contract, so the tricks are bags anyway",
    )
    yield (
        bags_are_free and rules.failed_nil_tricks == "ignored",
        ("failed_nil_tricks",),
        "bags score nothing and cost nothing",
    )
    yield (
        not possible.has_bags,
        ("bag_value", "bag_limit", "bag_penalty", "bag_overflow"),
        "a pair must bid every trick, so it can take no bag",
    )
    yield rules.bag_limit is None, ("bag_penalty", "bag_overflow"), "there is no bag limit"
    yield rules.bag_penalty == 0, ("bag_limit", "bag_overflow"), "bag_penalty is 0"
    yield most_hands == 1, ("target", "losing_score"), "the first hand ends the game regardless"
    yield most_hands <= 2, ("tie_break",), "the hand after a tie is the last in any case"
    for name in SET_LIMITS.values():
        yield (
            bool(rules.max_hands) and hands_bid(rules, most_hands) < (getattr(rules, name) or 0),
            (name,),
            "max_hands ends the game before a side can be set so often",
        )
    yield (
        0 < (rules.sets_to_lose or 0) <= (rules.sets_in_a_row_to_lose or 0),
        ("sets_in_a_row_to_lose",),
        "sets_to_lose puts a side out as soon",
    )
    yield rules.first_hand == "bid", ("first_hand_min_tricks",), "the first hand is bid"
    yield rules.sides > 2, ("first_hand_min_tricks",), f"{rules.mode} has more than two sides"
    tricks = scoring.first_hand_winning_tricks(int_rules(rules))
    is_boston = tricks == rules.hand_size
    points = scoring.TRICK_VALUE * tricks + rules.boston_bonus * is_boston
    yield (
        most_hands == 1 or points >= rules.target or (is_boston and rules.boston_wins == "always"),
        ("first_hand_min_tricks",),
        "a side that takes so few loses the game anyway",
    )
    yield rules.mode != "two_handed", ("draw_discard",), f"{rules.mode} has no draw"
    yield (
        without(rules, "removed_twos").cards == rules.cards,
        ("removed_twos",),
        "it applies only to the jokers and joker_deuce decks, with two or four seats",
    )


def _bidding_reasons(rules: Rules) -> Iterator[_Cause]:
    possible = possibilities(rules)
    two_handed, alone = rules.mode == "two_handed", rules.mode != "partnership"
    yield two_handed, ("misdeal", "misdeal_dealer"), "two_handed has no misdeal"
    yield rules.misdeal == "never", ("misdeal_dealer",), "misdeal is 'never'"
    yield rules.bidding == "mirror", ("exact_total",), "mirror leaves a seat no other bid"
    yield (
        _least_total(rules) >= (rules.min_table_bid or 0),
        ("min_table_bid",),
        "without a nil, the bids cannot total less",
    )
    yield (
        not (alone or any(rules.hand_size - n in possible.contracts for n in possible.contracts)),
        ("exact_total",),
        "the limits on a pair's bids rule out that total",
    )
    yield two_handed, _BLIND, "two_handed has no blind bids"
    yield rules.blind_bid_min is None, _BLIND, "blind_bid_min is not set"
    yield rules.bidding != "free", _BLIND, f"{rules.bidding} bidding has no blind numbers"
    yield not possible.blind_numbers, _BLIND, "the lowest blind number is above max_team_bid"
    yield (
        rules.max_hands == 1 and rules.blind_bid_deficit > 0,
        ("blind_bid_min", "blind_bid_loss"),
        "no side trails in the only hand",
    )
    yield alone, ("bid_order", "partner_nils"), f"{rules.mode} has no partners"
    yield (NIL, NIL) not in possible.pairs, ("partner_nils",), "partners cannot both bid nil"
    for name, reason in (
        ("zero_bid", "the other limits on bids rule out zero"),
        ("min_team_bid", "no pair of bids can break it"),
        ("max_team_bid", "no pair of bids can break it"),
    ):
        yield possibilities(without(rules, name)).pairs == possible.pairs, (name,), reason


def _contract_reasons(rules: Rules) -> Iterator[_Cause]:
    options, possible = int_rules(rules), possibilities(rules)
    contracts = possible.contracts
    yield max(contracts) < 10, ("ten_for_200", "ten_value", "ten_penalty"), "no pair may bid ten"
    unbiddable = "no side can bid every trick"
    yield max(contracts) < rules.hand_size, ("boston_bid_value",), unbiddable
    has_stake = rules.nil_value or (rules.double_nil_value and possible.has_double_nil)
    yield (
        not has_stake and rules.failed_nil_tricks == "ignored",
        ("partner_nils",),
        "a nil stakes nothing, and its tricks are ignored",
    )
    yield (
        rules.hand_size not in contracts and rules.boston_wins == "when_bid",
        ("boston_wins",),
        unbiddable,
    )
    yield (
        not any(scoring.set_cost(options, bid.tricks) for bid in possible.blind_numbers),
        ("blind_bid_loss",),
        "a missed blind number costs nothing",
    )
    stakes = _stakes(rules, contracts)
    for name in ("set_penalty", "ten_for_200", "ten_value", "ten_penalty", "boston_bid_value"):
        is_idle = _stakes(without(rules, name), contracts) == stakes
        yield is_idle, (name,), "every contract that can be bid scores the same without it"


def without(rules: Rules, name: str) -> Rules:
    """The rules with this option at its default."""
    return rules.replace(**{name: DEFAULTS[name]})


def _least_total(rules: Rules) -> int:
    """The least that bids with no nil can total; or the hand size, if there are no such bids."""
    if rules.bidding != "free":  # Suicide needs nils, and spade counts total 13 or more.
        return rules.hand_size
    return max(rules.seats * (not rules.zero_bid), 2 * rules.min_team_bid)


def _stakes(rules: Rules, contracts: Collection[int]) -> list[int]:
    """What each contract loses, and what each that can be made wins."""
    options = int_rules(rules)
    won = [scoring.made_value(options, n) for n in contracts if n <= rules.hand_size]
    return [*won, *(scoring.set_cost(options, n) for n in contracts)]
