"""Hypothesis strategies, and a check of invariants, for testing what is built on the library.

Examples shrink toward the default rules, an ordered deck, few moves and the first legal action.
"""

from functools import cache
from random import Random
from typing import Any, NamedTuple, Unpack, get_args

from .conformance.aims import IN_ORDER, Player, hands_from
from .conformance.invariants import check_invariants
from .game.dealing import new_game
from .game.game import Game
from .game.history import replay
from .game.public_state import Phase
from .game.score_sheet import Standing
from .game.scoring import call_time, concede
from .rules.options import MOST_BONUSES
from .support.arguments import as_choice
from .support.extras import requires_extra
from .values.bonuses import CONDITIONS, MOST_POINTS, Bonus
from .values.cards import CARDS, SUITS, Card, CardSet
from .values.presets import RulesLike, as_rules
from .values.rules import DEFAULTS, DOMAINS, RuleOptions, Rules, conflicts

with requires_extra("testing", "spadeslib.testing"):
    from hypothesis import assume
    from hypothesis import strategies as st

__all__ = ["cards", "check_invariants", "deals", "games", "rules"]

# Hypothesis favours small numbers. A sum of several is seldom small, so most games are left whole.
_STEPS = st.tuples(*[st.integers(0, 5_000)] * 4).map(sum)
# When a side concedes or time is called. Most of a hand is its play.
_MOMENTS = st.sampled_from((*IN_ORDER[:-1], "playing", "playing", "playing"))
_EARLIER_HANDS = st.sampled_from((0, 0, 0, 0, 1, 1, 2, 3, 9))
_NEED_BIDS = ("bidding", "face down", "exchanging", "misdeal", "thrown in")


class _Goal(NamedTuple):
    """The phase that a game is to stop in, the aim of its last hand, and the options they need."""

    phase: Phase
    aim: str | None = None
    options: RuleOptions = {}  # noqa: RUF012
    most_moves: int = 100
    """How far into the phase it may stop."""


_GOALS = {
    "dealing": _Goal("dealing"),
    "drawing": _Goal("drawing", options={"mode": "two_handed"}),
    "bidding": _Goal("bidding"),
    "face down": _Goal(
        "bidding",
        options={
            "mode": "individual",
            "bidding": "free",
            "blind_bid_min": 6,
            "blind_bid_deficit": 0,
        },
        most_moves=0,
    ),
    "exchanging": _Goal(
        "exchanging", options={"mode": "partnership", "nil": True, "exchange_after": "any_nil"}
    ),
    "playing": _Goal("playing"),
    "first trick": _Goal("playing", most_moves=3),
    "misdeal": _Goal("playing", "misdeal", {"mode": "cutthroat", "misdeal": "no_spades_or_faces"}),
    "scoring": _Goal("scoring"),
    "thrown in": _Goal("scoring", "short_table", {"bidding": "free", "min_table_bid": 13}),
    "conceded": _Goal("over"),
    "target": _Goal("over"),
    "losing_score": _Goal("over", options={"losing_score": -200}),
    "time": _Goal("over"),
    "max_hands": _Goal("over", "fair", {"max_hands": 4}),
    "sets": _Goal("over", "overbid", {"sets_to_lose": 2}),
    "boston": _Goal("over", "boston", {"boston_wins": "when_bid"}),
    "first_hand": _Goal(
        "over",
        "sweep",
        {"mode": "partnership", "first_hand": "bids_itself", "first_hand_min_tricks": 3},
    ),
}


def cards(rules: RulesLike | None = None) -> st.SearchStrategy[Card]:
    """Any of the 54 cards, or any that the rules use."""
    return st.sampled_from(sorted(set(CARDS) if rules is None else as_rules(rules).cards))


def rules(**fixed: Unpack[RuleOptions]) -> st.SearchStrategy[Rules]:
    """Any accepted variant that has the given options. Many have bonuses of their own."""
    return _rules(dict(fixed))


def deals(rules: RulesLike = "standard") -> st.SearchStrategy[tuple[CardSet, ...]]:
    """A hand for each seat, to give to ``deal``. Many are lopsided: voids, or all the trumps."""
    variant = as_rules(rules)
    return _packs(variant).map(lambda pack: hands_from(variant, pack))


def games(
    rules: RulesLike | st.SearchStrategy[Rules] | None = None, *, phase: Phase | None = None
) -> st.SearchStrategy[Game]:
    """A game reached by legal steps: under any rules and in any phase, unless these are given.

    Some are long, or have misdeals, rulings or a time call. They end in each way that rules allow.
    """
    if phase is not None:
        as_choice(phase, "phase", get_args(Phase))
    if not (rules is None or isinstance(rules, st.SearchStrategy)):
        rules = st.just(as_rules(rules))
    reached = _games(rules, phase)
    # Cutting a game short lets an example shrink from one phase back into an earlier one.
    return reached if phase else st.builds(_truncate, reached, _STEPS)


@st.composite
def _rules(draw: st.DrawFn, fixed: dict[str, Any]) -> Rules:
    options = dict(fixed)
    if options.get("bidding", "free") != "free":
        options.setdefault("nil", True)
    Rules(**options)
    for name in DOMAINS:
        value = draw(_values(name))  # Also if it is fixed, so that the later ones keep their draws.
        if name not in options:
            options[name] = DEFAULTS[name] if any(conflicts(options | {name: value})) else value
    plain = Rules(**options)
    drawn = draw(st.just([]) | st.lists(_CONDITIONS, max_size=MOST_BONUSES))
    bonuses = [Bonus(f"Bonus {number}", **given) for number, given in enumerate(drawn, 1)]
    return plain if "bonuses" in fixed else plain.replace(bonuses=bonuses)


def _counts(least: int, most: int) -> st.SearchStrategy[object]:
    ends = st.integers(least, most)
    pairs = st.lists(ends, min_size=2, max_size=2).map(sorted)
    return ends | st.tuples(ends, st.none()) | st.tuples(st.none(), ends) | pairs


_SOME_CARDS = st.sets(cards(), min_size=1, max_size=20)
_CONDITION_VALUES = dict.fromkeys(CONDITIONS, _counts(0, 3)) | {
    "contract": _counts(0, 13),
    "made": st.booleans(),
    "tricks": _counts(0, 13),
    "lead": _counts(-200, 200),
    "trick": st.just("last") | st.integers(1, 13),
    "takes": _SOME_CARDS,
    "wins_with": _SOME_CARDS,
}
_POINTS = (st.integers(-100, 100) | st.integers(-MOST_POINTS, MOST_POINTS)).filter(bool)
# With more than a few conditions, a bonus is hardly ever earned.
_CONDITIONS: st.SearchStrategy[Any] = (
    st.lists(st.sampled_from(CONDITIONS), min_size=1, max_size=3, unique=True)
    .filter(lambda names: not {"takes", "wins_with"} <= set(names))
    .map(lambda names: {"points": _POINTS} | {name: _CONDITION_VALUES[name] for name in names})
    .flatmap(st.fixed_dictionaries)
)


@cache
def _values(option: str) -> st.SearchStrategy[object]:
    domain, default = DOMAINS[option], DEFAULTS[option]
    if not domain.numbers:
        return st.sampled_from(domain.choices or (default, not default))
    least, most = domain.numbers[0], domain.numbers[-1]
    # The ranges are wide, and it is the small values that come into play.
    small = st.integers(max(least, -300), min(most, 300))
    values = [st.just(default), small, st.integers(least, most)]
    return st.one_of(*values, *([st.none()] if domain.optional else []))


@st.composite
def _packs(draw: st.DrawFn, rules: Rules) -> list[Card]:
    pack = list(rules.cards)
    if seed := draw(st.integers(0, 2**32)):
        Random(seed).shuffle(pack)
    for suit in draw(st.lists(st.sampled_from(SUITS[::-1]), max_size=3, unique=True)):
        pack.sort(key=lambda card, suit=suit: rules.suit_of(card) != suit)  # type: ignore[misc]
    cut = draw(st.integers(0, rules.seats - 1)) * rules.hand_size
    return pack[cut:] + pack[:cut]


@st.composite
def _games(draw: st.DrawFn, variants: st.SearchStrategy[Rules] | None, phase: Phase | None) -> Game:
    name = draw(st.sampled_from([n for n, goal in _GOALS.items() if phase in (None, goal.phase)]))
    goal = _GOALS[name]
    rules = draw(_rules(dict(goal.options)) if variants is None else variants)
    # The same few values are drawn whatever the rules, so that shrinking favours no variant.
    start, earlier = draw(_starts(rules)), draw(_EARLIER_HANDS)
    seed, dealer = draw(st.integers(0, 2**64)), draw(st.integers(0, rules.seats - 1))
    pack = draw(st.none() | _packs(rules))
    as_stock = (draw(st.booleans()) or name == "drawing") and rules.mode == "two_handed"
    player = Player(draw(st.integers(0, 2**32)), pack, as_stock)
    sides = st.integers(0, rules.sides - 1)
    ruled = st.none() | st.dictionaries(sides, st.integers(1, rules.hand_size), max_size=2)
    rulings = {"forfeit_tricks": draw(ruled), "award_tricks": draw(ruled)}
    side, moment, time_in = draw(sides), draw(_MOMENTS), draw(st.none() | st.none() | _MOMENTS)
    moves = draw(st.integers(0, rules.seats * rules.hand_size))

    if name == "first_hand":
        start, earlier = None, 0
    elif rules.first_hand == "bids_itself" and name in _NEED_BIDS:
        earlier = max(earlier, 1)
    game = new_game(rules, seed=seed, dealer=dealer, start=start)
    for _ in range(earlier):
        game = player.go_on(game, rulings)
    if name == "conceded":
        return concede(player.run_into(game, moment, moves), side)
    player.aim = goal.aim
    if goal.phase == "over":
        game = call_time(player.run_into(game, moment, moves)) if name == "time" else game
        return player.end(game, name, side)
    if time_in is not None and IN_ORDER.index(time_in) <= IN_ORDER.index(goal.phase):
        called = call_time(player.run_into(game, time_in, moves))
        game = game if called.is_over else called
    game = player.run_into(game, goal.phase, moves % (goal.most_moves + 1))
    assume(phase in (None, game.phase))
    return game


def _starts(rules: Rules) -> st.SearchStrategy[tuple[Standing, ...] | None]:
    standings = st.builds(
        Standing,
        st.integers(-500, 500),
        st.integers(0, (rules.bag_limit or 20) - 1),
        st.integers(0, (rules.sets_to_lose or 1) - 1),
        st.integers(0, (rules.sets_in_a_row_to_lose or 1) - 1),
    )
    # Side 0 trails by just enough for any unseen bid.
    deficit = max(rules.blind_bid_deficit, rules.double_nil_deficit)
    behind = (Standing(-deficit), *[Standing()] * (rules.sides - 1))
    return st.none() | st.tuples(*[standings] * rules.sides) | st.just(behind)


def _truncate(game: Game, steps: int) -> Game:
    return replay(game)[: steps + 1][-1]
