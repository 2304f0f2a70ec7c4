"""Tests whether games go to the better side, and not by the seats, trailing or luck."""

from collections.abc import Iterator

import attrs

from ..bots.built_in import NAMED_BOTS
from ..engine import counts
from ..engine.estimates import Estimate, Ratio, Totals
from ..game.score_sheet import ScoreSheet, Standing
from ..simulation.experiments import Experiment
from ..simulation.figures import game_figures
from ..values.rules import Rules, int_rules
from .adaptation import deficits
from .trials import Trials, Verdict, all_playing, exceeds_threshold, percent

# The thresholds, as fractions of an even share that are added to it or taken from it.
_SEATS_EDGE, _TRAILERS_EDGE, LEAST_SKILL = 0.1, 0.05, 0.1
# The part of the heuristic's edge over an even share that a function must take, for a remark.
_EDGE_LOST = 1 / 3
# Games for each that was asked for, and how many times as many may be played to settle a doubt.
_BRIEF, _GAMES, _MOST = 2, 8, 4
_DEALERS_WINS = game_figures()["first_dealer_win_rate"].ratio
_HEURISTIC = NAMED_BOTS["heuristic"]


def check_seats(trials: Trials) -> Iterator[Verdict]:
    """Whether the first dealer's side, or a side of some number, wins too many games or too few."""
    rules, even = trials.rules, 1 / trials.rules.sides
    least, most = even * (1 - _SEATS_EDGE), even * (1 + _SEATS_EDGE)

    def verdict(subject: str, who: str, match: Experiment, wins: Ratio) -> Verdict:
        is_unfair, totals = _test_share(trials, match, wins, least, most)
        message = (
            f"{who} won {totals.estimate(wins) or 0:.0%} of {totals.total(wins.bottom):,} games, "
            f"where a fair share is {percent(least)} to {percent(most)}."
        )
        return Verdict(is_unfair, subject, message)

    match = trials.match(_GAMES, trials.usual.bots)
    yield verdict("first_dealer", "the first dealer's side", match, _DEALERS_WINS)
    if match.adjust is not None:  # Only a function can treat a side by its number.
        match = all_playing(match, match.bots[0])
        (brief,) = trials.play([attrs.evolve(match, games=match.games * _BRIEF // _GAMES or 1)])
        won = [brief.total(_wins(rules, side).top) for side in range(rules.sides)]
        side = max(range(rules.sides), key=lambda side: abs(won[side] * rules.sides - sum(won)))
        who = f"with the same bots in every seat, side {side}"
        yield verdict("side", who, match, _wins(rules, side))


def check_trailing(trials: Trials) -> Verdict:
    """Whether there is a score, at the start or in mid-game, at which it is better to trail."""
    rules, wins = trials.rules, _wins(trials.rules, 0)
    bots, most = [_HEURISTIC] * rules.seats, (1 + _TRAILERS_EDGE) / rules.sides
    sheets = [
        ScoreSheet(rules, [Standing(points), *[Standing(points + behind)] * (rules.sides - 1)])
        for points in ((0,) if rules.max_hands == 1 else (0, rules.target // 40 * 10))
        for behind in sorted(deficits(rules))
        if points + behind < rules.target
    ]
    if not sheets:
        return Verdict(False, "trailing", "")
    brief = trials.match(_BRIEF, bots)
    played = trials.play([attrs.evolve(brief, start=sheet) for sheet in sheets])
    won = [totals.total(wins.top) for totals in played]
    sheet = sheets[won.index(max(won))]
    match = trials.match(_GAMES, bots, start=sheet)
    pays, totals = _test_share(trials, match, wins, most=most)
    if pays is not False and match.adjust is not None:
        # A function may favour side 0 at any score, so the other sides must gain by trailing too.
        for side in range(1, rules.sides):
            start = ScoreSheet(rules, sheet.start[-side:] + sheet.start[:-side])
            turned = attrs.evolve(match, start=start)
            if _test_share(trials, turned, _wins(rules, side), most=most)[0] is False:
                pays = False
    ours, theirs = (standing.points for standing in sheet.standings[:2])
    message = (
        f"it pays to trail: a side with {ours:,} points against {theirs:,} went on to win "
        f"{totals.estimate(wins) or 0:.0%} of games, where the threshold is {percent(most)}."
    )
    return Verdict(pays, "trailing", message)


def check_luck(trials: Trials) -> tuple[Estimate | None, Verdict]:
    """How often the heuristic beats casual bots, and whether that is too seldom.

    If it is not, but a function or a bonus takes much of the heuristic's edge, that is a remark.
    """
    rules, wins = trials.rules, _wins(trials.rules, 0)
    bots = [NAMED_BOTS["casual"] if rules.side_of(n) else _HEURISTIC for n in range(rules.seats)]
    least = (1 + LEAST_SKILL) / rules.sides
    match = trials.match(_GAMES, bots, rotations=rules.sides)
    is_luck, totals = _test_share(trials, match, wins, least=least)
    skill, even = totals.estimate(wins), 1 / rules.sides
    if skill and (match.adjust is not None or rules.bonuses) and not is_luck:
        plain = attrs.evolve(match, rules=rules.replace(bonuses=()), adjust=None)
        usual = trials.play([plain])[0].estimate(wins) or skill
        most = usual.value - (usual.value - even) * _EDGE_LOST
        if skill.high < usual.low and skill.value < most:
            message = (
                f"the house scoring makes luck count for more: the heuristic won {skill:.0%} of "
                f"games against casual bots, and {usual:.0%} without it. "
                f"The threshold is {percent(most)}."
            )
            return skill, Verdict(False, "luck", message, is_remark=True)
    message = (
        f"luck decides the game: the heuristic won only {skill or 0:.0%} of games against casual "
        f"bots, where it should win at least {percent(least)}."
    )
    return skill, Verdict(is_luck, "luck", message)


def _test_share(
    trials: Trials, match: Experiment, share: Ratio, least: float = 0, most: float = 1
) -> tuple[bool | None, Totals]:
    """Play to find whether a share is outside these limits. One measured within raises no doubt."""
    rest = share._replace(top={**share.bottom, **dict.fromkeys(share.top, -1)})

    def is_outside(totals: Totals) -> bool | None:
        for rate, threshold in (share, most), (rest, 1 - least):
            if totals.total(rate.top) > threshold * totals.total(rate.bottom):
                return exceeds_threshold(totals, rate, threshold)
        return False

    totals = trials.until_decided(match, is_outside, most=_MOST)
    return is_outside(totals), totals


def _wins(rules: Rules, side: int) -> Ratio:
    """A side's share of the games that have a winner."""
    column = counts.entrant_column(int_rules(rules), side, counts.WINS)
    return _DEALERS_WINS._replace(top={column: 1})
