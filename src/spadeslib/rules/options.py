"""The rules as integers, which is how ``rules/`` and compiled code read them."""

from dataclasses import dataclass, field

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
AS_MADE, NOTHING = range(2)

# Stands for None: no option that may be None may also be 0.
NO_LIMIT = 0

MOST_BONUSES = 8
# The conditions of a bonus that are ranges.
CONTRACT, MADE, BAGS, NILS_MADE, NILS_FAILED, BID_GAP, TRICKS, LEAD, FIRST_TRICKS = range(9)
# With either sign, it stands for None as the end of a range.
OPEN_END = 1_000_000_001
ANY_TRICK = 0


@dataclass(slots=True)
class IntBonus:
    """A ``Bonus`` as integers. The lists are by kind of range."""

    points: int = 0
    trick: int = ANY_TRICK
    takes: int = 0
    wins_with: int = 0
    ranges: int = 0
    """The kinds of range that it has, as a mask."""
    least: list[int] = field(default_factory=([0] * (FIRST_TRICKS + 1)).copy)
    most: list[int] = field(default_factory=([0] * (FIRST_TRICKS + 1)).copy)


@dataclass(slots=True)
class IntRules:
    """A ``Rules`` as integers: the sizes that follow from its options, each option, the bonuses."""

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
    thrown_in_score: int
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

    bonus_count: int
    bonuses: list[IntBonus] = field(default_factory=([IntBonus()] * MOST_BONUSES).copy)
