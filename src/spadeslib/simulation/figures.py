"""The figures that a simulation reports, each as a ratio of its counts."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import attrs

from ..engine import counts
from ..engine.estimates import RISK, Bounds, Estimate, Ratio, Terms, Totals
from ..game.score_sheet import ENDINGS
from ..rules.ending import limits_sets
from ..values.possibilities import hands_bid, possibilities
from ..values.rules import Rules, int_rules
from .experiments import Experiment

NEVER = Estimate(0.0, 0.0, 0.0)
# A share of the finished games, if there are none.
UNKNOWN = Estimate(math.nan, 0.0, 1.0)

SIDE_COUNTS = {
    "wins": counts.WINS,
    "points": counts.POINTS,
    "contracts": counts.CONTRACTS,
    "sets": counts.SETS,
    "nils": counts.NILS,
    "nils_made": counts.NILS_MADE,
    "double_nils": counts.DOUBLE_NILS,
    "double_nils_made": counts.DOUBLE_NILS_MADE,
    "bags": counts.BAGS,
    "bag_penalties": counts.BAG_PENALTIES,
}


class Figure(NamedTuple):
    """A ratio, and how it is shown."""

    label: str
    ratio: Ratio

    def format_estimate(
        self, estimate: Estimate | None, sign: str = "", *, ranged: bool = True
    ) -> str:
        """Format an estimate of this figure for a table."""
        if estimate is None or estimate == NEVER:
            return "-"
        spec = "z.1%" if self.ratio.is_share else "z.2f"
        if ranged:
            return format(estimate, sign + spec)
        is_too_low = self.ratio.unfinished and math.isinf(estimate.high)
        return format(estimate.value, sign + spec) + (" or more" if is_too_low else "")


def estimate_figures(
    figures: dict[str, Figure], experiment: Experiment, totals: Totals, shift: int = 0
) -> dict[str, Estimate | None]:
    """The figures of an experiment whose columns begin at ``shift`` in the totals."""
    bounds, limits = figure_bounds(experiment), played_out_bounds(experiment)
    estimates = {}
    for name, figure in figures.items():
        found = totals.estimate(figure.ratio.shifted(shift), RISK, bounds.get(name))
        most = limits.get(name, figure.ratio.bounds)[1]
        estimates[name] = found and attrs.evolve(found, high=min(found.high, most))
    return estimates


def played_out_bounds(experiment: Experiment) -> dict[str, Bounds]:
    """``figure_bounds``, but the counts for each game are as if none were abandoned."""
    bounds, most = figure_bounds(experiment), experiment.rules.max_hands
    whole = figure_bounds(attrs.evolve(experiment, abandon_after=most or experiment.abandon_after))
    for name in ("hands_per_game", "bag_penalties_per_game"):
        if most or whole[name] == (0, 0):
            bounds[name] = whole[name]
        else:
            bounds[name] = whole[name][0], math.inf
    return bounds


def figure_bounds(experiment: Experiment) -> dict[str, Bounds]:
    """What the rules allow the counts to be, and which shares they fix at 0."""
    rules, possible = experiment.rules, possibilities(experiment.rules)
    hands = min(rules.max_hands or experiment.abandon_after, experiment.abandon_after)
    is_new = experiment.start is None
    bid = hands_bid(rules, hands) if is_new else hands
    most_bags = bid * rules.hand_size + (0 if is_new else rules.bag_limit or 0)
    no_bags = not (bid and possible.has_bags)
    impossible = {
        "unfinished_rate": hands == rules.max_hands,
        "nil_rate": not (bid and rules.nil),
        "double_nil_rate": not bid
        or not possible.has_double_nil
        or (is_new and hands == 1 and bool(rules.double_nil_deficit)),
        "bags_per_hand": no_bags,
        "bag_penalties_per_game": no_bags or rules.bag_limit is None,
        "thrown_in_rate": not (bid and rules.min_table_bid),
        "conceded": True,
        "boston": rules.boston_wins == "never",
        "first_hand": rules.first_hand == "bid" or not rules.first_hand_min_tricks,
        "sets": not limits_sets(int_rules(rules)),
        "losing_score": rules.losing_score is None,
        "time": experiment.sheet.time_called_at is None,
        "max_hands": rules.max_hands is None,
    }
    bounds: dict[str, Bounds] = {
        "hands_per_game": (1.0, float(hands)),
        "bags_per_hand": (0.0, float(rules.hand_size)),
        "bag_penalties_per_game": (0.0, float(most_bags // (rules.bag_limit or 1))),
    }
    return bounds | {name: (0.0, 0.0) for name, applies in impossible.items() if applies}


def _share(label: str, part: Terms, whole: Terms) -> Figure:
    return Figure(label, Ratio(part, whole, is_share=True))


def _mean(label: str, total: Terms, per: Terms) -> Figure:
    return Figure(label, Ratio(total, per, is_share=False))


def _of_whole_games(figure: Figure, entrants: int = 1) -> Figure:
    """Mark a figure that needs a game's end, which an abandoned game leaves unknown."""
    return figure._replace(ratio=figure.ratio._replace(unfinished={counts.UNFINISHED: entrants}))


THROWN_IN = _share("Hands thrown in", {counts.THROWN_IN: 1}, {counts.HANDS: 1})


def game_figures() -> dict[str, Figure]:
    """The figures of the games as a whole."""
    games = {counts.GAMES: 1}
    decided = {counts.GAMES: 1, counts.DRAWS: -1, counts.UNFINISHED: -1}
    dealer = _share("First dealer's side wins", {counts.DEALER_WINS: 1}, decided)
    leader = _share("Leader at half way wins", {counts.HALFWAY_WINS: 1}, {counts.HALFWAY_LEADS: 1})
    return {
        "hands_per_game": _of_whole_games(_mean("Hands a game", {counts.HANDS: 1}, games)),
        "unfinished_rate": _share("Unfinished", {counts.UNFINISHED: 1}, games),
        "first_dealer_win_rate": _of_whole_games(dealer),
        "halfway_win_rate": _of_whole_games(leader),
    }


def ending_figures() -> dict[str, Figure]:
    """The share of the finished games that ended in each way."""
    finished = {counts.GAMES: 1, counts.UNFINISHED: -1}
    return {
        ending: _of_whole_games(_share(f"Ended by {ending}", {counts.ENDED_BY + n: 1}, finished))
        for n, ending in enumerate(ENDINGS)
    }


def table_figures(rules: Rules) -> dict[str, Figure]:
    """The figures of a table at which all the bots are alike."""
    per_side = side_figures(rules, range(rules.sides))
    del per_side["win_rate"]
    return game_figures() | per_side


def margin_figure(rules: Rules, entrant: int) -> Figure:
    """An entrant's points a hand less the others' mean, as one ratio so that it is paired."""
    options, others = int_rules(rules), rules.sides - 1
    points = {
        counts.entrant_column(options, each, counts.POINTS): others if each == entrant else -1
        for each in range(options.sides)
    }
    return _mean("Margin a hand", points, {counts.HANDS: others})


def side_figures(rules: Rules, entrants: Iterable[int]) -> dict[str, Figure]:
    """The figures of one entrant, or the mean over several."""
    firsts = [counts.entrant_column(int_rules(rules), entrant, 0) for entrant in entrants]
    own = {name: {first + column: 1 for first in firsts} for name, column in SIDE_COUNTS.items()}
    games, hands = {counts.GAMES: len(firsts)}, {counts.HANDS: len(firsts)}
    bids = {counts.HANDS: len(firsts) * rules.seats // rules.sides}
    double_nils, finished = own["double_nils"], games | {counts.UNFINISHED: -len(firsts)}
    return {
        "win_rate": _of_whole_games(_share("Games won", own["wins"], finished), len(firsts)),
        "points_per_hand": _mean("Points a hand", own["points"], hands),
        "set_rate": _share("Contracts set", own["sets"], own["contracts"]),
        "nil_rate": _share("Bids that are nil", own["nils"], bids),
        "nil_made_rate": _share("Nils made", own["nils_made"], own["nils"]),
        "double_nil_rate": _share("Bids that are double nil", double_nils, bids),
        "double_nil_made_rate": _share("Double nils made", own["double_nils_made"], double_nils),
        "bags_per_hand": _mean("Bags a hand", own["bags"], hands),
        "bag_penalties_per_game": _of_whole_games(
            _mean("Bag penalties a game", own["bag_penalties"], games)
        ),
    }
