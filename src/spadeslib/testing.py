"""Hypothesis strategies, and a check of invariants, for testing what is built on the library.

Examples shrink toward the default rules, an ordered deck, few moves and the first legal action.
"""

from functools import cache
from random import Random
from typing import Any, Unpack, get_args

from .conformance.invariants import check_invariants
from .game.dealing import deal, new_game
from .game.game import Game
from .game.history import replay
from .game.moves import apply, bid, legal_actions, legal_bids, look
from .game.public_state import Phase
from .game.score_sheet import Standing
from .game.scoring import call_time, concede, score
from .support.arguments import as_choice
from .support.extras import requires_extra
from .values.actions import MISDEAL
from .values.bids import DOUBLE_NIL, NIL, Bid
from .values.cards import CARDS, SUITS, Card, CardSet
from .values.presets import RulesLike, as_rules
from .values.rules import DEFAULTS, DOMAINS, RuleOptions, Rules, conflicts

with requires_extra("testing", "spadeslib.testing"):
    from hypothesis import assume
    from hypothesis import strategies as st

__all__ = ["cards", "check_invariants", "deals", "games", "rules"]

# Hypothesis favours small numbers. A sum of several is seldom small, so most games are left whole.
_STEPS = st.tuples(*[st.integers(0, 1_000)] * 4).map(sum)
_IN_ORDER: tuple[Phase, ...] = (
    "dealing", "drawing", "bidding", "exchanging", "playing", "scoring", "over",
)  # fmt: skip
# When a side concedes or time is called. Most of a hand is its play.
_MOMENTS = st.sampled_from((*_IN_ORDER[:-1], "playing", "playing", "playing"))
_NEEDED_OPTIONS: dict[Phase | None, RuleOptions] = {
    "drawing": {"mode": "two_handed"},
    "exchanging": {"mode": "partnership", "nil": True, "exchange_after": "any_nil"},
}


def cards(rules: RulesLike | None = None) -> st.SearchStrategy[Card]:
    """Any of the 54 cards, or any that the rules use."""
    return st.sampled_from(sorted(set(CARDS) if rules is None else as_rules(rules).cards))


def rules(**fixed: Unpack[RuleOptions]) -> st.SearchStrategy[Rules]:
    """Any accepted variant that has the given options."""
    return _rules(dict(fixed))


def deals(rules: RulesLike = "standard") -> st.SearchStrategy[tuple[CardSet, ...]]:
    """A hand for each seat, to give to ``deal``. Many are lopsided: voids, or all the trumps."""
    variant = as_rules(rules)
    return _packs(variant).map(lambda pack: _hands(variant, pack))


def games(
    rules: RulesLike | st.SearchStrategy[Rules] | None = None, *, phase: Phase | None = None
) -> st.SearchStrategy[Game]:
    """A game reached by legal steps: under any rules and in any phase, unless these are given.

    Some have misdeals, forfeited or awarded tricks, a time call or a concession.
    """
    if phase is not None:
        as_choice(phase, "phase", get_args(Phase))
    if rules is None:
        variants = _rules(dict(_NEEDED_OPTIONS.get(phase, {})))
    else:
        variants = rules if isinstance(rules, st.SearchStrategy) else st.just(as_rules(rules))
    reached = _games(variants, phase)
    # Cutting a game short lets an example shrink from one phase back into an earlier one.
    return reached if phase else st.builds(_truncate, reached, _STEPS)


@st.composite
def _rules(draw: st.DrawFn, fixed: dict[str, Any]) -> Rules:
    options = dict(fixed)
    if options.get("bidding", "free") != "free":
        options.setdefault("nil", True)
    Rules(**options)
    for name in DOMAINS:
        if name not in options:
            value = draw(_values(name))
            clashes = any(conflicts(options | {name: value}))
            options[name] = DEFAULTS[name] if clashes else value
    return Rules(**options)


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


def _hands(rules: Rules, pack: list[Card]) -> tuple[CardSet, ...]:
    size = rules.hand_size
    return tuple(CardSet(pack[seat * size :][:size]) for seat in range(rules.seats))


@st.composite
def _games(draw: st.DrawFn, variants: st.SearchStrategy[Rules], phase: Phase | None) -> Game:
    rules = draw(variants)
    sides = st.integers(0, rules.sides - 1)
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
    game = new_game(
        rules,
        seed=draw(st.integers(0, 2**64)),
        dealer=draw(st.integers(0, rules.seats - 1)),
        start=draw(st.none() | st.tuples(*[standings] * rules.sides) | st.just(behind)),
    )
    # The same few values are drawn whatever the rules, so that shrinking favours no variant.
    pack = draw(st.none() | _packs(rules))
    as_stock = draw(st.booleans()) or phase == "drawing"
    player = _Player(draw(st.integers(0, 2**32)), pack, as_stock and rules.mode == "two_handed")
    after_a_hand = draw(st.integers(0, 3)) == 3
    ruled = st.none() | st.dictionaries(sides, st.integers(1, rules.hand_size), max_size=2)
    rulings = {"forfeit_tricks": draw(ruled), "award_tricks": draw(ruled)}
    conceder = draw(st.none() | sides)
    concede_in = draw(_MOMENTS)
    time_in = draw(st.none() | _MOMENTS)
    wanted = phase or draw(st.sampled_from(_IN_ORDER))
    moves = draw(st.integers(0, rules.seats * rules.hand_size))

    needs_bids = rules.first_hand == "bids_itself" and phase in ("bidding", "exchanging")
    if after_a_hand or needs_bids:
        scored = _score_to(player.run_until(game, "scoring"), [0] * rules.sides, rulings)
        game = game if scored.is_over else scored
    if time_in is not None and _IN_ORDER.index(time_in) <= _IN_ORDER.index(wanted):
        called = call_time(player.run_into(game, time_in, moves))
        game = game if called.is_over else called
    if wanted != "over":
        game = player.run_into(game, wanted, moves)
        assume(phase in (None, game.phase))
        return game
    if conceder is not None:
        return concede(player.run_into(game, concede_in, moves), conceder)
    # No two sides tie, so there is a winner whichever sides are out.
    points = [rules.target - side for side in range(rules.sides)]
    return _score_to(player.run_until(game, "scoring"), points, rulings)


def _score_to(game: Game, points: list[int], rulings: dict[str, Any]) -> Game:
    """Score the hand, adjusted so that the sides end on these points."""
    standings = score(game, **rulings).sheet.standings
    adjust = [goal - standing.points for goal, standing in zip(points, standings, strict=True)]
    return score(game, adjust=adjust, **rulings)


def _truncate(game: Game, steps: int) -> Game:
    return replay(game)[: steps + 1][-1]


class _Player:
    """Acts for every seat: at random or, with a seed of 0, by the first legal action."""

    def __init__(self, seed: int, pack: list[Card] | None, as_stock: bool) -> None:
        self.rng = Random(seed) if seed else None
        self.pack, self.as_stock = pack, as_stock

    def run_until(self, game: Game, phase: Phase) -> Game:
        while _IN_ORDER.index(game.phase) < _IN_ORDER.index(phase):
            if phase == "exchanging" and game.phase == "bidding":
                game = bid(game, _bid_for_exchange(game))
            else:
                game = self.step(game)
        return game

    def run_into(self, game: Game, phase: Phase, moves: int) -> Game:
        """One of the states of the phase or, if the hand skips it, the first after it."""
        states = [self.run_until(game, phase)]
        while states[-1].turn is not None and (after := self.step(states[-1])).phase == phase:
            states.append(after)
        return states[moves % len(states)]

    def step(self, game: Game) -> Game:
        if game.phase == "dealing":
            if self.pack is None or self.as_stock:
                return deal(game, stock=self.pack)
            return deal(game, _hands(game.rules, self.pack))
        legal = legal_actions(game)
        if self.rng is None:
            return apply(game, legal[0])
        face_down = [seat for seat, down in enumerate(game.face_down) if down]
        if face_down and self.rng.random() < 0.3:
            return look(game, seat=self.rng.choice(face_down))
        if MISDEAL in legal and self.rng.random() < 0.5:
            self.pack = None  # The same cards again would bring one misdeal after another.
            return apply(game, MISDEAL)
        return apply(game, self.rng.choice(legal))


def _bid_for_exchange(game: Game) -> Bid:
    """The best nil until someone has bid one, and after that a number."""
    bids = legal_bids(game)
    numbers = [choice for choice in bids if not choice.is_nil]
    nils = [choice for choice in (DOUBLE_NIL, NIL) if choice in bids]
    has_nil = any(made and made.is_nil for made in game.bids)
    return (numbers + nils if has_nil else nils + numbers)[0]
