"""``SearchBot`` and ``advise``, which run the search on a view, on either engine."""

import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import or_
from random import Random
from typing import Any

import attrs

from ..display.reports import Grid, Page, PrintableReport
from ..engine.estimates import Estimate, estimate_mean, estimate_share
from ..engine.loading import Engine, as_engine, is_loaded, load_engine, load_for_decision
from ..game.game import Game
from ..game.log import action_of
from ..game.public_state import int_rules_of, state_of
from ..game.views import View, state_on_turn
from ..inference.deductions import Deductions, deduce, exchanges
from ..inference.replaying import Turn, past_turns
from ..inference.sampling import game_with_layout, has_draw, sample_game
from ..rules import bidding, bits, deck
from ..rules.options import IntRules
from ..rules.state import DRAWING, EXCHANGING, PLAYING, HandState, Hidden
from ..strategy.heuristic.cards import in_sequence
from ..strategy.players import HEURISTIC, Players, heuristic_move
from ..strategy.search import rollouts as search
from ..strategy.search.beliefs import Belief, guess_layout
from ..strategy.search.rollouts import SearchRequest
from ..support.arguments import as_count, as_seed
from ..support.json_data import to_plain_dict
from ..values.actions import KEEP, Action, mask_of, number_of

ROLLOUTS = 2_000
ENTRY_POINTS = search.search, heuristic_move
GUESSING = guess_layout, heuristic_move
_MOST_ROLLOUTS = 10_000_000
# Measuring plays twice the rollouts, but at most so many more, in from 10 to 20 rounds.
_EXTRA_ROLLOUTS, _LEAST_ROUNDS, _MOST_ROUNDS = 2_000, 10, 20
# Fewer layouts than this often miss a rare loss, so the intervals allow for one of these points.
_ENOUGH_LAYOUTS, _RARE_LOSS = 240, 150
# About how many full searches a seat makes in a hand, and the rollouts of the smallest.
_SEARCHES_A_HAND, _SMALLEST_SEARCH = 5, 200


def _equivalent_move(rules: IntRules, state: HandState, move: int, favourite: int) -> int:
    """The move to search for this one. Cards in sequence are equal, if no bonus parts them."""
    if state.phase != PLAYING:  # A card that is passed can cover the one below it.
        return move
    equals = in_sequence(state, move)
    for named in (bonus.takes | bonus.wins_with for bonus in rules.bonuses):
        equals &= named if bits.has(named, move) else ~named
    return favourite if bits.has(equals, favourite) else bits.lowest(equals)


def _make_request(rules: IntRules, view: View, state: HandState, effort: int) -> SearchRequest:
    """Build the search's request: the distinct legal moves, and the cards that the seat gave up."""
    favourite = heuristic_move(rules, state, HEURISTIC)
    legal = (move for move in range(deck.PLACES) if bits.has(state.legal, move))
    moves = sum({1 << _equivalent_move(rules, state, move, favourite) for move in legal})
    request = SearchRequest(moves, favourite, effort, contenders=moves)
    request.discards = mask_of(rules, view.discards)
    request.passed[state.turn] = mask_of(rules, view.passed)
    for swap in exchanges(view):
        if state.turn in (swap.bidder, swap.partner):
            partner = swap.other(state.turn)
            request.passed[partner] = mask_of(rules, view.received)
            request.unseen_passes = 0 if swap.picked_up(partner) else swap.passes[partner]
    return request


def _run_search(
    rules: IntRules, view: View, state: HandState, request: SearchRequest, key: int, compiled: bool
) -> tuple[int, list[float]]:
    """The best move, and the sums of each move in each round. ``key`` seeds the guesses."""
    belief, turns, deduced = _new_belief(view, state, key)
    rounds = search.LEAST_ROUNDS + request.rollouts // (2 * search.LAYOUTS_A_ROUND)
    sums = [0.0] * search.sums_index(request, (request.measured_rounds or rounds) + 1, 0)

    run: Callable[..., int] = search.search
    if compiled:
        from ..engine.compiled import search as run
    scratch = HandState(), Hidden(), Players()
    best = run(rules, request, state, belief, turns, deduced.unknown, deduced.ways, sums, *scratch)
    return best, sums


def likely_game(view: View, rng: Random) -> Game:
    """As ``sample_game``, but with the unseen cards guessed as the search does, from the moves."""
    if view.phase in ("dealing", "over"):
        return sample_game(view, rng)
    seed = rng.getrandbits(64)
    belief, turns, deduced = _new_belief(view, state_of(view), rng.getrandbits(56))
    guess: Callable[..., None] = guess_layout
    if is_loaded(GUESSING):
        from ..engine.compiled import guess_layout as guess
    guess(int_rules_of(view), belief, turns, deduced.unknown, deduced.ways)
    return game_with_layout(view, list(map(or_, belief.hands, deduced.known)), seed, rng)


def _new_belief(
    view: View, state: HandState, key: int
) -> tuple[Belief, list[HandState], Deductions]:
    """A belief with no layout yet, the state at each of its clues, and what the view rules out."""
    bids, plays = past_turns(view)
    deduced = deduce(view, plays)
    deduced.unknown.key = key
    clues = [turn for turn in (*_bidding_clues(view, bids), *plays) if turn.state.turn != view.seat]
    if is_drawn := has_draw(view):
        others = (seat for seat in range(view.rules.seats) if seat != view.seat)
        clues += [Turn(replace(state, phase=DRAWING, turn=seat), bidding.KEEP) for seat in others]
    belief = Belief(len(clues), [turn.move for turn in clues], deduced.known, is_drawn)
    return belief, [turn.state for turn in clues], deduced


def _bidding_clues(view: View, bids: Sequence[Turn]) -> Iterator[Turn]:
    """The bids that are evidence of the cards that a seat holds now."""
    swaps = exchanges(view)
    for state, bid in bids:
        swap = next((swap for swap in swaps if state.turn in (swap.bidder, swap.partner)), None)
        if swap is None or not swap.picked_up(swap.bidder):
            if bid != bidding.DOUBLE_NIL and not bidding.is_blind_number(bid):
                yield Turn(state, bid)
        elif state.turn == swap.bidder:
            yield Turn(replace(state, phase=EXCHANGING), bid)


def _as_rollouts(rollouts: int) -> int:
    return as_count(rollouts, "rollouts", 1, _MOST_ROLLOUTS)


@attrs.frozen(kw_only=True)
class SearchBot:
    """Guesses the hidden cards many times, and plays each guess out. Also named ``"search"``.

    It takes the action that :func:`~spadeslib.advise` puts first.
    """

    rollouts: int = attrs.field(default=ROLLOUTS, converter=_as_rollouts)
    """About how many hands it plays out for a decision.

    Once a quarter of them are played, it stops as soon as one move is clear. However small the
    number, it tries each distinct move on 48 layouts.
    """
    engine: Engine = attrs.field(default="auto", converter=as_engine, eq=False, repr=False)
    """As for :func:`~spadeslib.advise`. It never changes a choice."""

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose for the seat on turn."""
        state = state_on_turn(view)
        return search_action(self, int_rules_of(view), view, state, rng)


def search_action(
    bot: SearchBot, rules: IntRules, view: View, state: HandState, rng: Random
) -> Action:
    """The bot's choice, if it scores each guess by these rules."""
    request = _make_request(rules, view, state, bot.rollouts)
    key = rng.getrandbits(32)
    if bits.count(request.moves) == 1:
        return action_of(state.phase, request.favourite)
    least = _least_rollouts(request)
    compiled = load_for_decision(bot.engine, ENTRY_POINTS, least, max(least, bot.rollouts))
    best, _ = _run_search(rules, view, state, request, key, compiled)
    return action_of(state.phase, best)


def _least_rollouts(request: SearchRequest) -> float:
    first_rounds = search.LEAST_ROUNDS * search.LAYOUTS_A_ROUND * bits.count(request.moves)
    return max(first_rounds, request.rollouts * search.SHARE_BEFORE_DROPPING)


def prepare_search(bots: Iterable[object], hands: int) -> None:
    """Compile the search now, if these bots will use it enough in so many hands."""
    searchers = [bot for bot in bots if isinstance(bot, SearchBot)]
    rollouts = sum(max(bot.rollouts, _SMALLEST_SEARCH) for bot in searchers)
    for bot in searchers:
        load_engine(bot.engine, ENTRY_POINTS, hands * _SEARCHES_A_HAND * rollouts)


@attrs.frozen(kw_only=True, repr=False)
class Prospect:
    """What to expect of one action, if heuristic bots play the rest of the hand.

    The opponents' styles vary: some bid a little over or under, and half ignore bags.
    """

    action: Action
    points: Estimate
    """The side's points for the hand, less the mean of the other sides'.

    Bags and sets that are carried count at their likely cost. Near the end of the game, it is the
    gain on a scale from -200 for a game lost to 200 for a game won. In the two-handed draw, it is
    10 for each trick more than the opponent.
    """
    success: Estimate
    """The chance that the seat's nil is made or, if it bids a number, its side's contract."""
    tricks: float
    """How many the seat takes in the hand, on average."""
    rollouts: int
    """How many hands these figures are from. An action that fell clearly behind gets fewer."""

    def to_dict(self) -> dict[str, Any]:
        """The prospect, ready for JSON."""
        return to_plain_dict(self)

    def __repr__(self) -> str:
        return f"<Prospect: {self.action}, {self.points:+.1f}>"


class Advice(PrintableReport, tuple[Prospect, ...]):
    """A :class:`Prospect` for each legal action, best first. It prints as a table."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The advice, ready for JSON."""
        return {"prospects": [prospect.to_dict() for prospect in self]}

    def _page(self) -> Page:
        rows = [
            [str(each.action), f"{each.points:+.1f}", f"{each.success:.0%}", f"{each.tricks:.1f}"]
            for each in self
        ]
        note = (
            "Points are the side's gain on its opponents in this hand, with heuristic bots playing "
            "it out. Near the end of a game they run from -200 for a loss to +200 for a win. "
            "Ranges are 95% confidence intervals."
        )
        if any(each.action == KEEP for each in self):
            note = (
                "Points are 10 for each trick more than the opponent takes, with heuristic bots "
                "playing the hand out. Ranges are 95% confidence intervals."
            )
        return Page([Grid(["Action", "Points", "Bid is made", "Tricks"], rows), note])


def advise(
    view: View, *, seed: int | None = None, rollouts: int = ROLLOUTS, engine: Engine = "auto"
) -> Advice:
    """Each legal action's expected points, best first, by the search that ``SearchBot`` makes.

    The search only chooses the first action. The figures come from fresh layouts, with about
    twice ``rollouts`` hands played out on them. More narrow every interval, and fewer are quicker.
    A ``seed`` fixes the layouts.

    ``engine`` is as for :func:`simulate`, and never changes the advice. Python takes seconds, and
    ``"auto"`` uses it where that is quicker than to compile. :func:`warm_up` compiles beforehand.

    >>> game = deal(new_game("short", seed=7, dealer=3), {0: "432.5432.432.432"})
    >>> advise(view(game, 0), seed=1, rollouts=100)[0].action
    NIL
    """
    state, rules = state_on_turn(view), int_rules_of(view)
    request = _make_request(rules, view, state, _as_rollouts(rollouts))
    rng = Random(as_seed(seed))
    effort = _least_rollouts(request) + _measuring_effort(request)
    compiled = load_for_decision(as_engine(engine), ENTRY_POINTS, effort, effort)
    best, _ = _run_search(rules, view, state, request, rng.getrandbits(32), compiled)
    measuring = _measuring_request(request)
    _, sums = _run_search(rules, view, state, measuring, rng.getrandbits(32), compiled)
    moves = {action: number_of(rules, action) for action in view.legal_actions}
    prospects = [
        _prospect(measuring, sums, action, _equivalent_move(rules, state, move, request.favourite))
        for action, move in moves.items()
    ]
    chosen = next(each for each in prospects if moves[each.action] == best)
    others = (_capped(each, chosen.points.value) for each in prospects if each is not chosen)
    return Advice([chosen, *sorted(others, key=lambda each: -each.points.value)])


def _measuring_effort(request: SearchRequest) -> int:
    return request.rollouts + min(request.rollouts, _EXTRA_ROLLOUTS)


def _measuring_request(request: SearchRequest) -> SearchRequest:
    """The request that measures every move, with the rollouts divided among the rounds."""
    tries = bits.count(request.moves) + bits.count(request.contenders) * (search.THINNING - 1)
    turns = max(_measuring_effort(request) // tries, _LEAST_ROUNDS)
    rounds = min(turns, _MOST_ROUNDS)
    return replace(request, measured_rounds=rounds, layouts=turns // rounds * search.THINNING)


def _prospect(request: SearchRequest, sums: Sequence[float], action: Action, move: int) -> Prospect:
    layouts = request.layouts // (1 if bits.has(request.contenders, move) else search.THINNING)
    rollouts = request.measured_rounds * layouts
    missed = max(1 - request.measured_rounds * request.layouts / _ENOUGH_LAYOUTS, 0) / rollouts
    # Layouts within a round are correlated, so a round's mean is one sample.
    rounds = [search.sums_index(request, n, move) for n in range(request.measured_rounds)]
    points, successes, tricks = (
        [sums[start + measure] / layouts for start in rounds]
        for measure in (search.POINTS, search.SUCCESSES, search.TRICKS)
    )
    return Prospect(
        action=action,
        points=estimate_mean(*_statistics(points, missed * _RARE_LOSS)),
        success=estimate_share(*_statistics(successes), rollouts),
        tricks=statistics.fmean(tricks),
        rollouts=rollouts,
    )


def _capped(prospect: Prospect, most: float) -> Prospect:
    """No action is expected to beat the chosen one, but its upper bound may."""
    value, low, high = attrs.astuple(prospect.points)
    return attrs.evolve(prospect, points=Estimate(min(value, most), min(low, most), high))


def _statistics(means: list[float], doubt: float = 0) -> tuple[float, float, int]:
    """The mean of the rounds, its variance with the square of a further doubt, and their number."""
    mean, rounds = statistics.mean(means), len(means)
    # Scores are skewed, so a sample tends to understate the variance: count the farthest twice.
    farthest = max(abs(each - mean) for each in means)
    return mean, statistics.variance(means) / rounds + (farthest / rounds) ** 2 + doubt**2, rounds
