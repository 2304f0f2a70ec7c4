"""The figures that a simulation reports, each as a ratio of its counts."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine import counts as t
from ..rules import bidding, bits
from ..rules.bidding import possible_unseen_bids
from ..rules.options import IntRules
from ..support.estimates import RISK, Bounds, Estimate, Ratio, Totals
from ..values.rules import Rules, int_rules
from .experiments import Experiment

NEVER = Estimate(0.0, 0.0, 0.0)

SIDE_COUNTS = {
    "wins": t.WINS,
    "points": t.POINTS,
    "contracts": t.CONTRACTS,
    "sets": t.SETS,
    "nils": t.NILS,
    "nils_made": t.NILS_MADE,
    "double_nils": t.DOUBLE_NILS,
    "double_nils_made": t.DOUBLE_NILS_MADE,
    "bags": t.BAGS,
    "bag_penalties": t.BAG_PENALTIES,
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
        return format(estimate if ranged else estimate.value, sign + spec)


def estimate_figures(
    figures: dict[str, Figure], experiment: Experiment, totals: Totals, shift: int = 0
) -> dict[str, Estimate | None]:
    """The figures of an experiment whose columns begin at ``shift`` in the totals."""
    bounds = figure_bounds(experiment)
    return {
        name: totals.estimate(figure.ratio.shifted(shift), RISK, bounds.get(name))
        for name, figure in figures.items()
    }


def figure_bounds(experiment: Experiment) -> dict[str, Bounds]:
    """What the rules allow the counts to be, and which shares they fix at 0."""
    rules = experiment.rules
    hands = min(rules.max_hands or experiment.abandon_after, experiment.abandon_after)
    is_new = experiment.start is None
    bid = hands_bid(rules, hands) if is_new else hands
    most_bags = bid * rules.hand_size + (0 if is_new else rules.bag_limit or 0)
    no_bags = not bid or (
        rules.min_team_bid == rules.hand_size
        and not (rules.nil and rules.failed_nil_tricks == "bags")
    )
    impossible = {
        "unfinished_rate": hands == rules.max_hands,
        "nil_rate": not (bid and rules.nil),
        "double_nil_rate": not bid
        or not bits.has(possible_unseen_bids(int_rules(rules)), bidding.DOUBLE_NIL)
        or (is_new and hands == 1 and bool(rules.double_nil_deficit)),
        "bags_per_hand": no_bags,
        "bag_penalties_per_game": no_bags or rules.bag_limit is None,
    }
    bounds: dict[str, Bounds] = {
        "hands_per_game": (1.0, float(hands)),
        "bags_per_hand": (0.0, float(rules.hand_size)),
        "bag_penalties_per_game": (0.0, float(most_bags // (rules.bag_limit or 1))),
    }
    return bounds | {name: (0.0, 0.0) for name, applies in impossible.items() if applies}


def game_figures() -> dict[str, Figure]:
    """The figures of the games as a whole."""
    games = {t.GAMES: 1}
    decided = {t.GAMES: 1, t.DRAWS: -1, t.UNFINISHED: -1}
    halfway = Ratio({t.HALFWAY_WINS: 1}, {t.HALFWAY_LEADS: 1}, is_share=True)
    return {
        "hands_per_game": Figure("Hands a game", Ratio({t.HANDS: 1}, games, is_share=False)),
        "unfinished_rate": Figure("Unfinished", Ratio({t.UNFINISHED: 1}, games, is_share=True)),
        "first_dealer_win_rate": Figure(
            "First dealer's side wins", Ratio({t.DEALER_WINS: 1}, decided, is_share=True)
        ),
        "halfway_win_rate": Figure("Leader at half way wins", halfway),
    }


def table_figures(options: IntRules) -> dict[str, Figure]:
    """The figures of a table at which all the bots are alike."""
    per_side = side_figures(options, range(options.sides))
    del per_side["win_rate"]
    return game_figures() | per_side


def margin_figure(options: IntRules, entrant: int) -> Figure:
    """An entrant's points a hand less the others' mean, as one ratio so that it is paired."""
    others = options.sides - 1
    points = {
        t.entrant_column(options, each, t.POINTS): others if each == entrant else -1
        for each in range(options.sides)
    }
    return Figure("Margin a hand", Ratio(points, {t.HANDS: others}, is_share=False))


def side_figures(options: IntRules, entrants: Iterable[int]) -> dict[str, Figure]:
    """The figures of one entrant, or the mean over several."""
    firsts = [t.entrant_column(options, entrant, 0) for entrant in entrants]

    def column(offset: int) -> dict[int, int]:
        return {first + offset: 1 for first in firsts}

    def share(label: str, offset: int, of: dict[int, int]) -> Figure:
        return Figure(label, Ratio(column(offset), of, is_share=True))

    def mean(label: str, offset: int, per: dict[int, int]) -> Figure:
        return Figure(label, Ratio(column(offset), per, is_share=False))

    games, hands = {t.GAMES: len(firsts)}, {t.HANDS: len(firsts)}
    bids = {t.HANDS: len(firsts) * options.seats // options.sides}
    return {
        "win_rate": share("Games won", t.WINS, games),
        "points_per_hand": mean("Points a hand", t.POINTS, hands),
        "set_rate": share("Contracts set", t.SETS, column(t.CONTRACTS)),
        "nil_rate": share("Bids that are nil", t.NILS, bids),
        "nil_made_rate": share("Nils made", t.NILS_MADE, column(t.NILS)),
        "double_nil_rate": share("Bids that are double nil", t.DOUBLE_NILS, bids),
        "double_nil_made_rate": share(
            "Double nils made", t.DOUBLE_NILS_MADE, column(t.DOUBLE_NILS)
        ),
        "bags_per_hand": mean("Bags a hand", t.BAGS, hands),
        "bag_penalties_per_game": mean("Bag penalties a game", t.BAG_PENALTIES, games),
    }


def hands_bid(rules: Rules, hands: int) -> int:
    """How many of a game's first hands have bids."""
    return hands - (rules.first_hand == "bids_itself")
