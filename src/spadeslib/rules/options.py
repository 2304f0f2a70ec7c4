"""The rules as integers, which is how ``rules/`` and compiled code read them."""

from dataclasses import dataclass

# A choice is its place in the option's list of values.
PARTNERSHIP, INDIVIDUAL, CUTTHROAT, TWO_HANDED = range(4)
STANDARD, JOKERS, JOKER_DEUCE, JOKER_DEUCE_DEUCE = range(4)
FREE, MIRROR, WHIZ, SUICIDE = range(4)
AFTER_DOUBLE_NIL, AFTER_ANY_NIL = range(2)
WHEN_BROKEN, ANY_TIME = range(2)
ANY_CARD, NO_SPADES, LOWEST_CLUB = range(3)
AS_BAGS, TO_CONTRACT, IGNORED = range(3)
NEXT_HAND, REACH_TARGET = range(2)
HEARTS_DIAMONDS, HEARTS_CLUBS, DIAMONDS_CLUBS = range(3)
IS_BID, BIDS_ITSELF = range(2)
NO_MISDEAL, WITHOUT_SPADES, WITHOUT_SPADES_OR_FACES = range(3)
CLOCKWISE, BY_SIDE = range(2)
DOUBLE_LOSS, SINGLE_LOSS = range(2)
SEPARATE, TOGETHER = range(2)
CARRY, RESET = range(2)
NEVER, WHEN_BID, ALWAYS = range(3)
SAME_DEALER, NEXT_DEALER = range(2)
SEEN, UNSEEN = range(2)
ALLOWED, BARRED = range(2)

# Stands for None: no option that may be None may also be 0.
NO_LIMIT = 0


@dataclass(slots=True)
class IntRules:
    """A ``Rules`` as integers: the sizes that follow from its options, and then each option."""

    seats: int
    sides: int
    hand_size: int
    cards: int
    # Generated from Rules by tests/interface/refresh.py.
    mode: int
    deck: int
    removed_twos: int
    first_hand: int
    first_hand_min_tricks: int
    misdeal: int
    misdeal_dealer: int
    draw_discard: int
    bidding: int
    bid_order: int
    zero_bid: bool
    nil: bool
    double_nil: bool
    double_nil_deficit: int
    blind_bid_min: int
    blind_bid_deficit: int
    blind_bid_loss: int
    min_team_bid: int
    max_team_bid: int
    min_table_bid: int
    exact_total: int
    exchange_cards: int
    exchange_after: int
    exchange_blind: bool
    spade_lead: int
    first_trick: int
    nil_value: int
    double_nil_value: int
    failed_nil_tricks: int
    partner_nils: int
    set_penalty: int
    bag_value: int
    bag_limit: int
    bag_penalty: int
    bag_overflow: int
    ten_for_200: bool
    ten_value: int
    ten_penalty: int
    boston_bonus: int
    boston_bid_value: int
    boston_wins: int
    target: int
    tie_break: int
    losing_score: int
    sets_to_lose: int
    sets_in_a_row_to_lose: int
    max_hands: int
