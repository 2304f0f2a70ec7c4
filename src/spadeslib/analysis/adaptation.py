"""Searches the styles for the one that a variant rewards most.

Each habit is tried in a few games, the best of them in more, and then pairs of those. The winner is
measured on deals that the search did not use.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import attrs

from ..bots.built_in import HeuristicBot
from ..bots.styles import Style
from ..engine.estimates import Estimate, Totals
from ..rules.bidding import MOST_TRICKS
from ..simulation.figures import estimate_figures, table_figures
from ..strategy.heuristic.habits import MOST_POINTS
from ..support.json_data import to_plain
from ..values.possibilities import possibilities
from ..values.rules import Rules
from .trials import Trials, all_playing, exceeds_threshold

# A style must clearly beat ordinary play, and by at least this fraction of what that wins.
_LEAST_GAIN = 0.03
# Games for each that was asked for: in each round of the search, and to confirm its winner.
_BRIEF, _LONGER, _PAIRS, _FINAL, _CONFIRMING = 1.2, 3, 4, 8, 20
# How many styles go on to the longer round, are paired, and reach the final.
_SHORT_LIST, _PAIRED, _FINALISTS = 10, 4, 3
# Each habit must add this share of the games, so that one with no effect is not reported.
_COST_OF_A_HABIT = 0.015

_TOO_SHORT = "the search for a style that these rules reward was too short to tell; try more games."

_Habits: TypeAlias = dict[str, Any]


@attrs.frozen(kw_only=True, repr=False)
class Adaptation:
    """A style that clearly beats ordinary play under some rules."""

    bot: HeuristicBot
    """A bot with that style."""
    win_rate: Estimate
    """Against the report's bots, on deals that the search did not use."""
    _figures: tuple[tuple[str, Estimate | None], ...]

    @property
    def description(self) -> str:
        """The style in words that follow "a side that"."""
        return str(self.bot.style)

    @property
    def figures(self) -> dict[str, Estimate | None]:
        """The report's figures when every side plays so."""
        return dict(self._figures)

    def to_dict(self) -> dict[str, Any]:
        """The adaptation, ready for JSON. ``Style(**found["style"])`` makes its style again."""
        return {
            "description": self.description,
            "style": attrs.asdict(self.bot.style),
            "win_rate": self.win_rate.to_dict(),
            "figures": to_plain(self.figures),
        }

    def __repr__(self) -> str:
        return f"<Adaptation: {self.description}>"


class SearchResult(NamedTuple):
    """The adaptation, if any, and a sentence that reports it or says the search was too short."""

    adaptation: Adaptation | None
    message: str


@attrs.define
class _Entrant:
    habits: _Habits
    wins: int = 0
    games: int = 0

    @property
    def merit(self) -> float:
        return self.wins / self.games - _COST_OF_A_HABIT * len(self.habits.keys() - {"reach"})


def find_adaptation(trials: Trials) -> SearchResult:
    """Search for a style that beats ordinary play, in the seats of the first side."""
    rules, plain = trials.rules, _with_habits(trials, {})
    entrants = _play_round(trials, list(map(_Entrant, _habits(rules))), _BRIEF)
    entrants = _play_round(trials, entrants[:_SHORT_LIST], _LONGER)
    pairs = list(map(_Entrant, _pairs([each.habits for each in entrants])))
    entrants = _play_round(trials, entrants[:_FINALISTS] + pairs, _PAIRS)
    bot = _with_habits(trials, _play_round(trials, entrants[:_FINALISTS], _FINAL)[0].habits)

    match = trials.match(_CONFIRMING, trials.challenge(bot), rotations=rules.sides)
    wins, ordinary = trials.win_rate, 1 / rules.sides
    if any(each != plain for each in trials.usual.bots):
        (totals,) = trials.play([attrs.evolve(match, bots=trials.challenge(plain))])
        ordinary = float(totals.estimate(wins) or ordinary)
    least = ordinary * (1 + _LEAST_GAIN)

    def beats_ordinary(totals: Totals) -> bool | None:
        is_enough = totals.total(wins.top) >= least * totals.total(wins.bottom)
        return is_enough and exceeds_threshold(totals, wins, ordinary)

    totals = trials.until_decided(match, beats_ordinary, most=2)
    if not beats_ordinary(totals) or (win_rate := totals.estimate(wins)) is None:
        return SearchResult(None, _TOO_SHORT if trials.is_short else "")
    adapted = all_playing(trials.usual, bot)
    figures = estimate_figures(table_figures(rules), adapted, trials.play([adapted])[0])
    found = Adaptation(bot=bot, win_rate=win_rate, figures=tuple(figures.items()))
    won = f"won {win_rate:.0%} of games, where ordinary play wins {ordinary:.0%}"
    return SearchResult(found, f"a side that {found.description} {won}.")


def is_perverse(style: Style, rules: Rules) -> bool:
    """Whether the style ignores its cards whatever the score, or loses on purpose."""
    return style.lose_until > 0 or bool(fixed_bidding(style, rules))


def fixed_bidding(style: Style, rules: Rules) -> set[str]:
    """The ways of bidding whatever the cards and the score that it has, as the probes name them."""
    has = {
        "always the highest bid": style.overbid == MOST_TRICKS,
        "always nil": style.nil_bonus == MOST_POINTS,
        "always double nil": style.double_nil_from == 0 and not rules.double_nil_deficit,
        "always blind": style.blind_from == 0 and not rules.blind_bid_deficit,
    }
    return {name for name in has if has[name]}


def _with_habits(trials: Trials, habits: _Habits) -> HeuristicBot:
    """The first side's bot with these habits, if it is the heuristic, and else the heuristic."""
    first = trials.usual.bots[0]
    style = first.style if type(first) is HeuristicBot else Style()
    return HeuristicBot(attrs.evolve(style, **habits))


def _play_round(trials: Trials, entrants: list[_Entrant], size: float) -> list[_Entrant]:
    """Let each play the same new deals, and rank them by all their games so far."""
    seatings = [trials.challenge(_with_habits(trials, each.habits)) for each in entrants]
    match = trials.match(size, seatings[0], rotations=trials.rules.sides)
    played = trials.play([attrs.evolve(match, bots=bots) for bots in seatings])
    for entrant, totals in zip(entrants, played, strict=True):
        entrant.wins += totals.total(trials.win_rate.top)
        entrant.games += match.games
    return sorted(entrants, key=lambda entrant: -entrant.merit)


def _habits(rules: Rules) -> Iterator[_Habits]:
    """The habits that can make a difference under these rules."""
    yield from ({"bag_fear": points} for points in (-20, -8, 10, 30))
    yield from ({"lose_until": points} for points in sorted(deficits(rules)))
    if not (possible := possibilities(rules)).has_bids:
        return
    if possible.nil_is_a_choice:
        bonuses = -MOST_POINTS, -40, 25, 60, 120, 240, MOST_POINTS
        yield from ({"nil_bonus": points} for points in bonuses)
    if possible.number_is_a_choice:
        tricks = -3, -2, -1, -0.5, 0.5, 1, 2, MOST_TRICKS
        yield from ({"overbid": each} for each in tricks)
        usual = rules.hand_size // rules.sides
        for contract in range(max(usual - 3, 1), usual + 5):
            for ends in (contract, MOST_TRICKS), (contract, contract), (1, contract):
                if ends[1] <= usual or ends[0] >= usual - 1:
                    yield {"contract_range": ends}
    if possible.has_double_nil:
        yield from ({"double_nil_from": points} for points in (0, 100, MOST_POINTS))
    if possible.blind_numbers:
        yield from ({"blind_from": points} for points in (0, 100, MOST_POINTS))


def deficits(rules: Rules) -> set[int]:
    """The deficits at which trailing may pay: the rules' own, and some that a function may use."""
    blind = rules.blind_bid_deficit if rules.blind_bid_min else 0
    own = blind, rules.double_nil_deficit if rules.double_nil else 0
    named = (-(bonus.lead[1] or 0) for bonus in rules.bonuses if bonus.lead)
    return {points for points in (10, 50, 100, *own, *named) if 0 < points < rules.target}


def _pairs(ranked: Sequence[_Habits]) -> Iterator[_Habits]:
    """The best of each kind of habit in pairs, and the best range with another reach."""
    best = list({next(iter(habits)): habits for habits in reversed(ranked)}.values())
    best.sort(key=ranked.index)
    yield from (one | other for one, other in combinations(best[:_PAIRED], 2))
    if "contract_range" in ranked[0]:
        yield from (ranked[0] | {"reach": reach} for reach in (1, 3, 4))
