"""Finds options that were changed but have no effect, given the other options."""

from collections.abc import Collection, Iterator
from typing import TypeAlias

from ..rules import scoring
from .bids import NIL
from .possibilities import Possibilities, hands_bid, possibilities
from .rules import DEFAULTS, SET_LIMITS, Rules, changed_options, int_rules

# Whether it applies, the names of the options that it makes idle, and how it is worded.
_Cause: TypeAlias = tuple[bool, str, str]

_EXCHANGE = "exchange_cards exchange_after exchange_blind"
_DOUBLE_NIL = "double_nil_deficit double_nil_value"
_BLIND = "blind_bid_min blind_bid_deficit blind_bid_loss"
_WITHOUT_BIDS = (
    "mode", "deck", "removed_twos", "first_hand", "spade_lead", "first_trick", "boston_bonus",
    "boston_wins", "max_hands", "first_hand_min_tricks", "draw_discard",
)  # fmt: skip


def idle_options(rules: Rules) -> dict[str, str]:
    """Each such option, with the reason. Switching off what is off anyway is not counted."""
    changed, possible, idle = changed_options(rules), possibilities(rules), dict[str, str]()
    for causes in _of_nils_and_bags, _of_endings, _of_bids, _of_contracts:
        for applies, names, reason in causes(rules, possible):
            for name in names.split() if applies else ():
                # A deficit of 0 switches blind numbers on, not off.
                if changed.get(name) or name == "blind_bid_deficit":
                    idle.setdefault(name, reason)
    return {name: idle[name] for name in changed if name in idle}


def _of_nils_and_bags(rules: Rules, possible: Possibilities) -> Iterator[_Cause]:
    of_bids = [name for name in DEFAULTS if name not in _WITHOUT_BIDS]
    of_bids += ["boston_wins"] if rules.boston_wins == "when_bid" else []
    yield not possible.has_bids, " ".join(of_bids), "the only hand bids itself"
    of_nil = f"nil_value failed_nil_tricks partner_nils {_DOUBLE_NIL} {_EXCHANGE}"
    yield not rules.nil, of_nil, "nil is off"
    alone, failed = rules.mode != "partnership", rules.failed_nil_tricks
    yield alone, _EXCHANGE, f"{rules.mode} has no partners to exchange with"
    yield rules.exchange_cards == 0, _EXCHANGE, "exchange_cards is 0"
    yield not possible.has_double_nil, _DOUBLE_NIL, "double nil cannot be bid"
    is_unearned = rules.exchange_after == "double_nil" and not possible.has_double_nil
    yield is_unearned, _EXCHANGE, "only double nil earns the exchange, and it cannot be bid"
    no_contract = "a nil bidder without a partner has no contract, so the tricks are bags anyway"
    yield alone and failed == "contract", "failed_nil_tricks", no_contract
    is_moot = failed == "ignored" and not possible.bags_count
    yield is_moot, "failed_nil_tricks", "bags score nothing and cost nothing"
    of_bags = "bag_value bag_limit bag_penalty bag_overflow"
    yield not possible.has_bags, of_bags, "a pair must bid every trick, so it can take no bag"
    yield rules.bag_limit is None, "bag_penalty bag_overflow", "there is no bag limit"
    yield rules.bag_penalty == 0, "bag_limit bag_overflow", "bag_penalty is 0"


def _of_endings(rules: Rules, _possible: Possibilities) -> Iterator[_Cause]:
    most_hands = rules.max_hands or 3
    yield most_hands == 1, "target losing_score", "the first hand ends the game regardless"
    yield most_hands <= 2, "tie_break", "the hand after a tie is the last in any case"
    for name in SET_LIMITS.values() if rules.max_hands else ():
        is_too_short = hands_bid(rules, most_hands) < (getattr(rules, name) or 0)
        yield is_too_short, name, "max_hands ends the game before a side can be set so often"
    is_later = 0 < (rules.sets_to_lose or 0) <= (rules.sets_in_a_row_to_lose or 0)
    yield is_later, "sets_in_a_row_to_lose", "sets_to_lose puts a side out as soon"
    yield rules.first_hand == "bid", "first_hand_min_tricks", "the first hand is bid"
    yield rules.sides > 2, "first_hand_min_tricks", f"{rules.mode} has more than two sides"
    tricks = scoring.first_hand_winning_tricks(int_rules(rules))
    is_boston = tricks == rules.hand_size
    points = scoring.TRICK_VALUE * tricks + rules.boston_bonus * is_boston
    ends = (points >= rules.target or most_hands == 1) and not rules.bonuses
    anyway = "a side that takes so few loses the game anyway"
    yield ends or (is_boston and rules.boston_wins == "always"), "first_hand_min_tricks", anyway


def _of_bids(rules: Rules, possible: Possibilities) -> Iterator[_Cause]:
    two_handed, alone = rules.mode == "two_handed", rules.mode != "partnership"
    yield not two_handed, "draw_discard", f"{rules.mode} has no draw"
    decks = "it applies only to the jokers and joker_deuce decks, with two or four seats"
    yield without(rules, "removed_twos").cards == rules.cards, "removed_twos", decks
    yield two_handed, "misdeal misdeal_dealer", "two_handed has no misdeal"
    yield rules.misdeal == "never", "misdeal_dealer", "misdeal is 'never'"
    yield rules.bidding == "mirror", "exact_total", "mirror leaves a seat no other bid"
    yield rules.min_table_bid is None, "thrown_in_score", "min_table_bid is not set"
    is_met = _least_total(rules) >= (rules.min_table_bid or 0)
    yield is_met, "min_table_bid thrown_in_score", "without a nil, the bids cannot total less"
    can_total = alone or any(rules.hand_size - n in possible.contracts for n in possible.contracts)
    yield not can_total, "exact_total", "the limits on a pair's bids rule out that total"
    yield two_handed, _BLIND, "two_handed has no blind bids"
    yield rules.blind_bid_min is None, _BLIND, "blind_bid_min is not set"
    yield rules.bidding != "free", _BLIND, f"{rules.bidding} bidding has no blind numbers"
    yield not possible.blind_numbers, _BLIND, "the lowest blind number is above max_team_bid"
    is_locked = rules.max_hands == 1 and rules.blind_bid_deficit > 0
    yield is_locked, "blind_bid_min blind_bid_loss", "no side trails in the only hand"
    yield alone, "bid_order partner_nils", f"{rules.mode} has no partners"
    yield (NIL, NIL) not in possible.pairs, "partner_nils", "partners cannot both bid nil"
    for name, reason in (
        ("zero_bid", "the other limits on bids rule out zero"),
        ("min_team_bid", "no pair of bids can break it"),
        ("max_team_bid", "no pair of bids can break it"),
    ):
        yield possibilities(without(rules, name)).pairs == possible.pairs, name, reason


def _of_contracts(rules: Rules, possible: Possibilities) -> Iterator[_Cause]:
    options, contracts = int_rules(rules), possible.contracts
    yield max(contracts) < 10, "ten_for_200 ten_value ten_penalty", "no pair may bid ten"
    unbiddable = "no side can bid every trick"
    yield max(contracts) < rules.hand_size, "boston_bid_value", unbiddable
    if rules.boston_wins == "when_bid":
        yield rules.hand_size not in contracts, "boston_wins", unbiddable
    has_stake = rules.nil_value or (rules.double_nil_value and possible.has_double_nil)
    is_moot = not has_stake and rules.failed_nil_tricks == "ignored"
    yield is_moot, "partner_nils", "a nil stakes nothing, and its tricks are ignored"
    costs = any(scoring.set_cost(options, bid.tricks) for bid in possible.blind_numbers)
    yield not costs, "blind_bid_loss", "a missed blind number costs nothing"
    for name in ("set_penalty", "ten_for_200", "ten_value", "ten_penalty", "boston_bid_value"):
        is_idle = _stakes(without(rules, name), contracts) == _stakes(rules, contracts)
        yield is_idle, name, "every contract that can be bid scores the same without it"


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
