"""Measures what a side gains by playing for the bonuses.

The search plays each hand twice against the heuristic, from the same cards and random numbers:
once scoring its guesses without the bonuses, and once with them.
"""

import math
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from random import Random
from statistics import fmean, pstdev, variance
from typing import NamedTuple

import attrs

from ..bots.built_in import NAMED_BOTS
from ..bots.play_out import play_out
from ..bots.search import ENTRY_POINTS, SearchBot, search_action
from ..engine.estimates import RISK, Estimate, estimate_mean
from ..engine.loading import Engine, load_engine
from ..game.dealing import new_game
from ..game.game import Game
from ..game.public_state import state_of
from ..game.score_sheet import Standing
from ..game.views import View, state_on_turn
from ..simulation.experiments import Experiment
from ..strategy.search.rollouts import hand_gain
from ..support.arguments import counted
from ..values.actions import Action
from ..values.earning import never_earned
from ..values.rules import DOMAINS, Rules, int_rules
from .trials import FALSE_WARNING_RISK, Trials

LEAST_GAIN = 5
_ROLLOUTS = 200
# The limit on work, for each game that was asked for; and the most games that Python does it for.
_WORK_A_GAME, _MOST_GAMES_IN_PYTHON = 10_000, 5
# A unit of work is a trick played out for one choice. A decision and a hand each add some more.
_WORK_A_DECISION, _WORK_A_HAND, _USUAL_WORK_A_PAIR = 30, 150, 4_000
# To stop at a lucky moment flatters the gain, so there are few looks at it, and none early.
_ROUNDS, _LEAST_PAIRS = 3, 80
# Each hand is played from the score after fewer than so many hands of ordinary play.
_MOST_EARLIER_HANDS = 6


class BonusPlay(NamedTuple):
    """What playing for the bonuses came to."""

    gain: Estimate
    earned: tuple[tuple[str, tuple[Estimate, Estimate]], ...]
    """For each bonus, how often it is earned in a hand: ignoring it, and playing for it."""
    hands: int
    spread: float
    """The standard deviation of a side's margin in a hand."""
    is_slowed: bool
    """Whether fewer hands were played, for want of the compiled engine."""

    @property
    def pays(self) -> bool | None:
        """Whether the gain is clear and large enough to report, or ``None`` if that is in doubt."""
        if self.gain.low > 0 and self.gain.value >= LEAST_GAIN:
            return True
        return False if self.gain.high < LEAST_GAIN else None

    @property
    def message(self) -> str:
        """The result, as a sentence that begins in lower case."""
        value, _, interval = f"{self.gain:z.0f}".partition(" ")
        gain = f"{value} {'point' if value == '1' else 'points'} a hand {interval}"
        found = f"a side that plays for the bonuses gains {gain} over one that ignores them."
        if self.pays is not None:
            return found if self.pays else f"{found} That hardly pays."
        cure = "use the compiled engine, of the fast extra" if self.is_slowed else "try more games"
        hands = counted(self.hands, "hand")
        return f"{found} In {hands}, one cannot tell whether that pays; {cure}."


class _Hand(NamedTuple):
    """The first side's margin in a hand, the bonuses' part in it, and how often it earned each."""

    margin: float
    bonus_margin: float
    earned: Sequence[int]
    work: int


_Pair = tuple[_Hand, _Hand]


@attrs.define
class _Searcher:
    """The search, as a bot that believes in some rules, and counts its work."""

    rules: Rules
    bot: SearchBot
    work: int = _WORK_A_HAND

    def __call__(self, view: View, rng: Random) -> Action:
        state = state_on_turn(view)
        if (choices := len(view.legal_actions)) > 1:
            self.work += _WORK_A_DECISION + choices * state.tricks_left
        return search_action(self.bot, int_rules(self.rules), view, state, rng)


def measure_bonuses(trials: Trials) -> BonusPlay | None:
    """Play pairs of hands until it is clear whether the bonuses pay, or up to a limit."""
    if not trials.rules.bonuses:
        return None
    games, engine = trials.usual.games, trials.runner.engine
    is_remote = trials.runner.executor is not None and engine != "python"
    is_fast = is_remote or load_engine(engine, ENTRY_POINTS, games * _WORK_A_GAME)
    is_slowed = not is_fast and games > _MOST_GAMES_IN_PYTHON
    limit = _WORK_A_GAME * (_MOST_GAMES_IN_PYTHON if is_slowed else games)
    # The search chooses its own engine, and all else in these hands is Python.
    runner, pairs, work = trials.runner._replace(engine="python"), list[_Pair](), 0
    size = math.ceil(limit / _USUAL_WORK_A_PAIR / _ROUNDS)
    never = never_earned(trials.rules)
    swing = 2 * max(abs(each.points) * (each.name not in never) for each in trials.rules.bonuses)
    while work < limit and not _is_clear(pairs, swing):
        left = math.ceil((limit - work) * len(pairs) / work) if work else size + 1
        match = trials.match(1, [NAMED_BOTS["heuristic"]] * trials.rules.seats, adjust=None)
        match = attrs.evolve(match, games=max(min(size, left), 2 - len(pairs)))
        with closing(runner.results(partial(_play_pairs, match, engine), [match])) as results:
            for _, more in results:
                pairs += more
                work += sum(hand.work for pair in more for hand in pair)
                trials.report_bonus_play(work / limit)
    ignoring, playing = zip(*pairs, strict=True)
    earned = (
        (bonus.name, (_rate(ignoring, number), _rate(playing, number)))
        for number, bonus in enumerate(trials.rules.bonuses)
    )
    spread = pstdev(hand.margin for hand in ignoring)
    return BonusPlay(_gain(pairs, swing), tuple(earned), len(pairs), spread, is_slowed)


def _is_clear(pairs: Sequence[_Pair], swing: int) -> bool:
    if len(pairs) < _LEAST_PAIRS:
        return False
    gain, strict = _gain(pairs, swing), _gain(pairs, swing, FALSE_WARNING_RISK)
    return gain.high < LEAST_GAIN or strict.low > LEAST_GAIN


def _gain(pairs: Sequence[_Pair], swing: int, risk: float = RISK) -> Estimate:
    """The gain. It is at most what the side wins in bonuses, which varies far less."""
    gain = _mean([playing.margin - ignoring.margin for ignoring, playing in pairs], swing, risk)
    won = [playing.bonus_margin - ignoring.bonus_margin for ignoring, playing in pairs]
    return Estimate(*map(min, attrs.astuple(gain), attrs.astuple(_mean(won, swing, risk))))


def _rate(hands: Sequence[_Hand], number: int) -> Estimate:
    rate = _mean([hand.earned[number] for hand in hands], 1, RISK)
    return attrs.evolve(rate, low=max(rate.low, 0.0))


def _mean(samples: Sequence[float], swing: int, risk: float) -> Estimate:
    """The interval allows for a swing of this size that is too rare to have come up."""
    size = len(samples)
    return estimate_mean(fmean(samples), variance(samples) / size + (swing / size) ** 2, size, risk)


def _play_pairs(match: Experiment, engine: Engine, _compiled: bool, numbers: range) -> list[_Pair]:
    # With no end in sight, the search plays for points and not for the game.
    target = DOMAINS["target"].numbers[-1]
    rules = match.rules.replace(target=target, losing_score=None, max_hands=None)
    bot, pairs = SearchBot(rollouts=_ROLLOUTS, engine=engine), []
    for seed in map(match.game_seed, numbers):
        game = new_game(rules, seed=seed + 1, start=_usual_score(match.rules, seed))
        ignoring, playing = (_Searcher(each, bot) for each in (rules.replace(bonuses=()), rules))
        pairs.append((_play_hand(game, ignoring), _play_hand(game, playing)))
    return pairs


def _usual_score(rules: Rules, seed: int) -> list[Standing] | None:
    """The points before some hand of an ordinary game. Bids and bonuses may depend on them."""
    if not (hands := seed % _MOST_EARLIER_HANDS):
        return None
    sheet = play_out(new_game(rules, seed=seed), "heuristic", seed=seed, abandon_after=hands).sheet
    rows = sheet.rows[:-1] if sheet.is_over else sheet.rows
    return [Standing(side.standing.points) for side in rows[-1].sides] if rows else None


def _play_hand(game: Game, searcher: _Searcher) -> _Hand:
    rules, others = game.rules, game.rules.sides - 1
    after = play_out(game, [searcher, *["heuristic"] * others], seed=game.seed, until="hand")
    ours, *theirs = after.sheet.rows[-1].sides
    margin = hand_gain(int_rules(rules), state_of(game), state_of(after), 0)
    bonuses = ours.bonus_points - fmean(side.bonus_points for side in theirs)
    return _Hand(margin, bonuses, ours.bonuses, searcher.work)
