"""``Rules``: the declaration of each option, and the combinations that are refused."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Literal, Self, TypedDict, Unpack

import attrs

from ..errors import OptionTypeError, RulesError
from ..rules import bits, deck, seats, tricks
from ..rules.options import IntRules
from ..support.arguments import as_count, quoted, suggestion
from ..support.extras import PrettyPrinted, PydanticField, typed_dict_schema
from .bonuses import Bonus, as_bonuses, int_bonus
from .cards import (
    SUITS,
    Card,
    CardLike,
    CardSet,
    CardsLike,
    Suit,
    as_card,
    card_mask,
    card_set,
    cards_in,
)
from .domains import Domain, Value, option, read_annotations


@attrs.frozen(kw_only=True, repr=False, cache_hash=True, field_transformer=read_annotations)
class Rules(PrettyPrinted, PydanticField):
    """A variant of Spades. Each of :doc:`the options </options>` is a keyword and an attribute.

    ``bonuses`` is a tuple of at most eight :class:`Bonus`. Options that make no game raise
    :class:`RulesError`.

    >>> Rules(target=250).replace(deck="jokers")
    Rules(deck='jokers', target=250)
    """

    mode: Literal["partnership", "individual", "cutthroat", "two_handed"] = option(
        "partnership", "Two pairs, or four, three or two alone."
    )
    deck: Literal["standard", "jokers", "joker_deuce", "joker_deuce_deuce"] = option(
        "standard", "Which cards rank above the ace of spades."
    )
    removed_twos: Literal["hearts_diamonds", "hearts_clubs", "diamonds_clubs"] = option(
        "hearts_diamonds", "The two cards that make room for the jokers."
    )
    first_hand: Literal["bid", "bids_itself"] = option(
        "bid", "Whether the first hand is bid, or scores 10 a trick."
    )
    first_hand_min_tricks: int | None = option(
        None, "A side that takes fewer in a hand that bids itself loses the game.", 1, 6
    )
    misdeal: Literal["never", "no_spades", "no_spades_or_faces"] = option(
        "never", "Which poor hands may ask for a new deal."
    )
    misdeal_dealer: Literal["same", "next"] = option("same", "Who deals after a misdeal.")
    draw_discard: Literal["seen", "unseen"] = option(
        "seen", "Whether a seat that keeps the first card sees the one that it discards."
    )
    bidding: Literal["free", "mirror", "whiz", "suicide"] = option("free", "What a seat may bid.")
    bid_order: Literal["clockwise", "by_side"] = option(
        "clockwise", "Whether partners bid one after the other."
    )
    zero_bid: bool = option(False, "Whether a plain zero, with nothing at stake, may be bid.")
    nil: bool = option(True, "Whether the game has nil bids at all.")
    double_nil: bool = option(True, "Whether nil may be bid unseen, for a higher stake.")
    double_nil_deficit: int = option(
        0, "The deficit that unlocks double nil; with 0 it is never locked.", 0, 10_000
    )
    blind_bid_min: int | None = option(
        None, "The lowest number that may be bid unseen, for double.", 1, 13
    )
    blind_bid_deficit: int = option(
        100, "The deficit that unlocks blind numbers; with 0 they are never locked.", 0, 10_000
    )
    blind_bid_loss: Literal["double", "single"] = option(
        "double", "Whether a missed blind number loses double."
    )
    min_team_bid: int = option(0, "The lowest contract that a pair may bid.", 0, 13)
    max_team_bid: int | None = option(None, "The highest contract that a pair may bid.", 2, 26)
    min_table_bid: int | None = option(
        None, "If the bids total less, the hand is thrown in without play.", 1, 13
    )
    thrown_in_score: Literal["made", "nothing"] = option(
        "made", "Whether a hand that is thrown in scores its contracts."
    )
    exact_total: Literal["allowed", "barred"] = option(
        "allowed", "Whether the last bid may make the bids total the hand size."
    )
    exchange_cards: int = option(3, "Cards swapped with the partner; 0 means no exchange.", 0, 6)
    exchange_after: Literal["double_nil", "any_nil"] = option(
        "double_nil", "Which bids earn the exchange."
    )
    exchange_blind: bool = option(False, "Whether the partner passes back before picking up.")
    spade_lead: Literal["when_broken", "any_time"] = option(
        "when_broken", "When a spade may be led."
    )
    first_trick: Literal["free", "no_spades", "lowest_club"] = option(
        "free", "What may be played to the first trick."
    )
    nil_value: int = option(100, "Points won or lost by a nil.", 0, 10_000)
    double_nil_value: int = option(200, "Points won or lost by a double nil.", 0, 10_000)
    failed_nil_tricks: Literal["bags", "contract", "ignored"] = option(
        "bags", "What the tricks of a failed nil count as."
    )
    partner_nils: Literal["separate", "together"] = option(
        "separate", "Whether two partners' nils are one bet."
    )
    set_penalty: int = option(10, "What a set costs, for each trick that was bid.", 0, 100)
    bag_value: int = option(1, "Points for each bag.", -100, 100)
    bag_limit: int | None = option(10, "The bags that bring a penalty.", 1, 1_000)
    bag_penalty: int = option(100, "Points lost at the bag limit.", 0, 10_000)
    bag_overflow: Literal["carry", "reset"] = option(
        "carry", "Whether bags beyond the limit carry over."
    )
    ten_for_200: bool = option(False, "Whether bidding and making ten or more is a flat 200.")
    ten_value: int | None = option(None, "Points won by a made contract of ten or more.", 1, 10_000)
    ten_penalty: int | None = option(
        None, "Points lost by a missed contract of ten or more.", 1, 10_000
    )
    boston_bonus: int = option(0, "Points for taking every trick.", 0, 10_000)
    boston_bid_value: int | None = option(
        None, "Points won or lost by a contract of every trick.", 1, 10_000
    )
    boston_wins: Literal["never", "when_bid", "always"] = option(
        "never", "Whether taking every trick wins the game."
    )
    target: int = option(500, "The points that end the game.", 1, 1_000_000)
    tie_break: Literal["next_hand", "reach_target"] = option(
        "next_hand", "How a tie at the end is settled."
    )
    losing_score: int | None = option(None, "A score so low that it ends the game.", -1_000_000, -1)
    sets_to_lose: int | None = option(None, "The sets that put a side out.", 1, 100)
    sets_in_a_row_to_lose: int | None = option(
        None, "The sets in a row that put a side out.", 1, 100
    )
    max_hands: int | None = option(
        None, "The hands after which the game ends regardless.", 1, 100_000
    )
    bonuses: tuple[Bonus, ...] = attrs.field(default=(), converter=as_bonuses)

    def __new__(cls, /, *given: object, **options: object) -> Self:
        """Catch a preset or a misspelt option, which ``__init__`` would refuse with no advice."""
        if given:
            preset = f"PRESETS[{quoted(given[0] if isinstance(given[0], str) else 'short')}]"
            raise TypeError(f"Rules takes only keywords; write {preset}, or {preset}.replace(...)")
        if not options.keys() - {"bonuses"} <= DOMAINS.keys():
            known = {n: DOMAINS[n].plain(options[n]) for n in options.keys() & DOMAINS.keys()}
            _check(DEFAULTS | options | known)
        return super().__new__(cls)

    def __attrs_post_init__(self) -> None:
        _check(attrs.asdict(self, recurse=False))

    def replace(self, **options: Unpack["RuleOptions"]) -> "Rules":
        """These rules with some options changed."""
        changed: dict[str, Any] = attrs.asdict(self, recurse=False) | options
        return Rules(**changed)

    def to_dict(self) -> dict[str, Any]:
        """Every option by name, and ``bonuses`` if there are any."""
        bonuses = {"bonuses": [bonus.to_dict() for bonus in self.bonuses]} if self.bonuses else {}
        return {name: getattr(self, name) for name in DOMAINS} | bonuses

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Rules":
        """The inverse of :meth:`to_dict`. An option that is left out has its default."""
        if not isinstance(data, Mapping):
            raise OptionTypeError([f"the rules must be options by name, not {quoted(data)}"])
        return Rules(**_check({**DEFAULTS, **data}))

    @property
    def seats(self) -> int:
        """How many players there are."""
        return int_rules(self).seats

    @property
    def sides(self) -> int:
        """How many scores are kept."""
        return int_rules(self).sides

    @property
    def hand_size(self) -> int:
        """How many cards each seat is dealt, and so how many tricks a hand has."""
        return int_rules(self).hand_size

    @property
    def cards(self) -> CardSet:
        """The cards in use."""
        return card_set(int_rules(self).cards)

    def side_of(self, seat: int) -> int:
        """The side whose score the seat shares."""
        return seats.side_of(int_rules(self), as_count(seat, "seat", 0, self.seats - 1))

    def partner_of(self, seat: int) -> int | None:
        """The seat's partner, if it has one."""
        partner = seats.partner_of(int_rules(self), as_count(seat, "seat", 0, self.seats - 1))
        return None if partner == seats.NOBODY else partner

    def suit_of(self, card: CardLike) -> Suit:
        """The suit that the card belongs to in play: every trump is a spade."""
        return SUITS[deck.suit_of(self._place(card))]

    def ranked(self, cards: CardsLike) -> tuple[Card, ...]:
        """The cards as a player sorts them under these rules: trumps first, and high to low."""
        return cards_in(deck.promoted(int_rules(self).deck, card_mask(cards)))

    def beats(self, card: CardLike, best: CardLike) -> bool:
        """Whether ``card`` takes the trick from ``best``, the card that is winning it.

        >>> Rules(deck="joker_deuce").beats("2S", "AS"), Rules().beats("AH", "2C")
        (True, False)
        """
        return bits.has(tricks.BEATING[self._place(best)], self._place(card))

    def describe(self) -> str:
        """How to play under these rules: a page of Markdown, for a player."""
        from .description import describe

        return describe(self)

    def _place(self, card: CardLike) -> int:
        return bits.highest(deck.promoted(int_rules(self).deck, card_mask(as_card(card))))

    def __repr__(self) -> str:
        options = [f"{name}={value!r}" for name, value in changed_options(self).items()]
        options += [f"bonuses={list(self.bonuses)}"] if self.bonuses else []
        return f"Rules({', '.join(options)})"


def conflicts(options: Mapping[str, Any]) -> Iterator[str]:
    """Each contradiction, with its fix. An option that is left out contradicts nothing."""
    bidding = options.get("bidding", "free")
    mode = options.get("mode", "partnership")
    least = options.get("min_team_bid", 0)
    most = options.get("max_team_bid")

    if bidding != "free" and not options.get("nil", True):
        yield f"{bidding} bidding needs nil; turn nil on, or set bidding to 'free'"
    if bidding == "suicide" and mode != "partnership":
        yield f"suicide bidding needs partners, and {mode} has none; change mode or bidding"
    if least > 0 or most is not None:
        lift = "set min_team_bid to 0 and max_team_bid to none"
        if bidding in ("mirror", "whiz"):
            yield f"{bidding} bids follow the cards, so a team bid cannot be limited; {lift}"
        if mode != "partnership":
            yield f"a team-bid limit needs partners, and {mode} has none; {lift}"
    if mode == "two_handed" and bidding in ("mirror", "whiz"):
        yield f"two_handed has only free bidding, not {bidding}; change mode or bidding"
    if mode == "two_handed" and options.get("first_trick") == "lowest_club":
        yield "in two_handed the lowest club may be out of play; change mode or first_trick"
    if options.get("ten_value") is not None and options.get("ten_for_200"):
        yield "ten_value and ten_for_200 both score a ten; turn ten_for_200 off to use ten_value"
    if most is not None and least > most:
        yield f"min_team_bid {least} is above max_team_bid {most}; lower one or raise the other"
    for bonus in options.get("bonuses", ()):
        size = _sizes({**DEFAULTS, **options})["hand_size"]
        if isinstance(bonus.trick, int) and bonus.trick > size:
            fix = f"a hand has {size} tricks; write 1 to {size}, or 'last'"
            yield f"bonus {quoted(bonus.name)}: trick cannot be {bonus.trick}, as {fix}"


def _check(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, if all are sound. Use these after it: it uses up an iterator of bonuses."""
    problems: list[str] = []
    sound: dict[str, Any] = {}
    kind = RulesError
    for name, value in options.items():
        if name == "bonuses":
            try:
                sound[name] = as_bonuses(value)
            except RulesError as error:
                problems += error.problems
                kind = type(error) if isinstance(error, TypeError) else kind
        elif name not in DOMAINS:
            problems.append(f"there is no option {quoted(name)}; {suggestion(name, KEYWORDS)}")
        elif problem := DOMAINS[name].problem(name, value):
            problems.append(problem)
            if not DOMAINS[name].is_right_type(value):
                kind = OptionTypeError
        else:
            sound[name] = value
    problems += conflicts(sound)
    if problems:
        raise kind(problems)
    return sound


KEYWORDS = attrs.fields_dict(Rules)
# The options, which are all the keywords but ``bonuses``.
DOMAINS: dict[str, Domain] = {n: f.metadata["domain"] for n, f in KEYWORDS.items() if f.metadata}
DEFAULTS: dict[str, Any] = {name: KEYWORDS[name].default for name in DOMAINS}
# The counts of a standing that are kept only under an option, and that option.
SET_LIMITS = {"sets": "sets_to_lose", "sets_in_a_row": "sets_in_a_row_to_lose"}


def changed_options(rules: Rules, base: Mapping[str, Any] = DEFAULTS) -> dict[str, Value]:
    """The options that differ from the defaults, or from those of another base."""
    return {name: value for name in DOMAINS if (value := getattr(rules, name)) != base[name]}


@lru_cache(maxsize=256)
def int_rules(rules: Rules) -> IntRules:
    """The rules as integers."""
    values: dict[str, Any] = {n: each.as_integer(getattr(rules, n)) for n, each in DOMAINS.items()}
    values |= _sizes(rules.to_dict())
    bonuses = [int_bonus(bonus, values["deck"], values["hand_size"]) for bonus in rules.bonuses]
    return IntRules(**values, bonus_count=len(bonuses), bonuses=bonuses)


def _sizes(options: Mapping[str, Any]) -> dict[str, int]:
    mode, kind, twos = (DOMAINS[n].as_integer(options[n]) for n in ("mode", "deck", "removed_twos"))
    count = seats.seat_count(mode)
    cards = deck.promoted(kind, deck.cards_in_use(kind, count, twos))
    hand_size = deck.hand_size(cards, count)
    return {"seats": count, "sides": seats.side_count(mode), "hand_size": hand_size, "cards": cards}


@attrs.frozen(kw_only=True)
class Option:
    """One option of :class:`Rules`."""

    meaning: str
    default: bool | int | str | None
    allowed: str
    """The values that it takes, in words."""
    choices: tuple[str, ...]
    """The strings that it takes, if it is a choice."""

    def to_dict(self) -> dict[str, Any]:
        """The description, ready for JSON."""
        return attrs.asdict(self) | {"choices": list(self.choices)}


_OPTIONS = {
    n: Option(meaning=each.meaning, default=DEFAULTS[n], allowed=str(each), choices=each.choices)
    for n, each in DOMAINS.items()
}
OPTIONS: Mapping[str, Option] = MappingProxyType(_OPTIONS)
"""A read-only mapping from each option's name to its :class:`Option`."""


class RuleOptions(TypedDict, total=False):
    """Any of the options of :class:`Rules`, as a typed dictionary."""

    # Generated from Rules by tests/interface/refresh.py.
    mode: Literal["partnership", "individual", "cutthroat", "two_handed"]
    deck: Literal["standard", "jokers", "joker_deuce", "joker_deuce_deuce"]
    removed_twos: Literal["hearts_diamonds", "hearts_clubs", "diamonds_clubs"]
    first_hand: Literal["bid", "bids_itself"]
    first_hand_min_tricks: int | None
    misdeal: Literal["never", "no_spades", "no_spades_or_faces"]
    misdeal_dealer: Literal["same", "next"]
    draw_discard: Literal["seen", "unseen"]
    bidding: Literal["free", "mirror", "whiz", "suicide"]
    bid_order: Literal["clockwise", "by_side"]
    zero_bid: bool
    nil: bool
    double_nil: bool
    double_nil_deficit: int
    blind_bid_min: int | None
    blind_bid_deficit: int
    blind_bid_loss: Literal["double", "single"]
    min_team_bid: int
    max_team_bid: int | None
    min_table_bid: int | None
    thrown_in_score: Literal["made", "nothing"]
    exact_total: Literal["allowed", "barred"]
    exchange_cards: int
    exchange_after: Literal["double_nil", "any_nil"]
    exchange_blind: bool
    spade_lead: Literal["when_broken", "any_time"]
    first_trick: Literal["free", "no_spades", "lowest_club"]
    nil_value: int
    double_nil_value: int
    failed_nil_tricks: Literal["bags", "contract", "ignored"]
    partner_nils: Literal["separate", "together"]
    set_penalty: int
    bag_value: int
    bag_limit: int | None
    bag_penalty: int
    bag_overflow: Literal["carry", "reset"]
    ten_for_200: bool
    ten_value: int | None
    ten_penalty: int | None
    boston_bonus: int
    boston_bid_value: int | None
    boston_wins: Literal["never", "when_bid", "always"]
    target: int
    tie_break: Literal["next_hand", "reach_target"]
    losing_score: int | None
    sets_to_lose: int | None
    sets_in_a_row_to_lose: int | None
    max_hands: int | None

    bonuses: Sequence[Bonus]


# The body of a TypedDict can hold no method.
setattr(RuleOptions, "__get_pydantic_core_schema__", typed_dict_schema)  # noqa: B010
