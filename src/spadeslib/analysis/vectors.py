"""Conformance vectors: played-out cases with which to check another engine."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from ..actions import LOOK, Action
from ..arguments import as_count, as_integer
from ..bids import Bid
from ..bots.built_in import HeuristicBot
from ..bots.seat_random import seat_streams
from ..cards import CardSet
from ..game.dealing import deal, new_game
from ..game.game import Game, hand_logs
from ..game.internal import state_of
from ..game.moves import apply, legal_actions
from ..game.score_sheet import Standing
from ..game.scoring import score
from ..game.views import view
from ..rules.seeds import game_seed, seed_key
from ..variants.options import Rules
from ..variants.presets import RulesLike, as_rules

__all__ = ["conformance_vectors"]

FORMAT = 1

# Each case aims at the next of these. The edge cases that it reaches are found afterwards.
_AIMS = ("nil", "bag_limit", "tie", "trumps", "target", "losing_score", "sweep", "max_hands")
_MOST_HANDS = 20


def conformance_vectors(rules: RulesLike, *, seed: int, cases: int = 100) -> Iterator[str]:
    """Lines of JSON, each a case: a start, deals, the legal actions at each step, and the scores.

    The cases favour edge cases of the rules, and each lists those that it reaches as ``corners``.

    >>> case = json.loads(next(conformance_vectors("standard", seed=1)))
    >>> case["hands"][0]["steps"][0]["legal"]
    ['look', 'double nil']
    """
    rules, key = as_rules(rules), seed_key(as_integer(seed, "seed"))
    numbers = range(as_count(cases, "cases", 1))
    return (json.dumps(_case(rules, number, game_seed(key, number))) for number in numbers)


def _case(rules: Rules, number: int, seed: int) -> dict[str, Any]:
    aim = _AIMS[number % len(_AIMS)]
    start = _opening_standings(rules, aim, _stream(seed))
    trial = _play_hand(new_game(rules, seed=seed, start=start), aim, _stream(seed))
    start = _aimed_standings(trial[-1], aim, _stream(seed))

    # The heuristic's moves depend on the score, so the trial's actions are replayed instead.
    rng, script = _stream(seed), map(_last_action, trial[1:-1])
    hands = [_play_hand(new_game(rules, seed=seed, start=start), aim, rng, script)]
    longest = rules.max_hands if aim == "max_hands" and rules.max_hands else 2 + (aim == "tie")
    while len(hands) < min(longest, _MOST_HANDS) and not hands[-1][-1].is_over:
        hands.append(_play_hand(hands[-1][-1], aim, rng))
    return {
        "format": FORMAT,
        "case": number,
        "corners": sorted({corner for hand in hands for corner in _corners(hand)}),
        "rules": rules.to_dict(),
        "start": [standing.to_dict() for standing in start],
        "hands": [_hand_to_dict(hand) for hand in hands],
    }


def _stream(seed: int) -> Random:
    return seat_streams(seed, 1)[0]


def _opening_standings(rules: Rules, aim: str, rng: Random) -> list[Standing]:
    """Side 0 trails by about as much as double nil asks, and bags are near the limit or not."""
    limit = rules.bag_limit or 10
    lead = rules.double_nil_deficit and rules.double_nil_deficit - rng.randrange(2)
    return [
        Standing(
            lead if side else 0,
            max(limit - 1 - rng.randrange(3), 0) if aim == "bag_limit" else rng.randrange(limit),
        )
        for side in range(rules.sides)
    ]


def _aimed_standings(trial: Game, aim: str, rng: Random) -> list[Standing]:
    """Standings from which the trial hand lands on a threshold, or one point short of it."""
    rules, start = trial.rules, list(trial.sheet.start)
    short = rng.randrange(2)
    rest = [rules.target // 2 - 1] * (rules.sides - 1)
    if aim == "tie":
        ends = [rules.target, rules.target, *rest[1:]]
    elif aim == "target":
        ends = [rules.target - short, *rest]
    elif aim == "losing_score" and rules.losing_score:
        ends = [rules.losing_score + short, *(points - n for n, points in enumerate(rest))]
    else:
        return start
    scores = trial.sheet.rows[0].sides
    return [Standing(ends[n] - scores[n].total, start[n].bags) for n in range(rules.sides)]


def _play_hand(game: Game, aim: str, rng: Random, script: Iterable[Action] = ()) -> list[Game]:
    """Every state from the deal to the score. The script is followed as far as it is legal."""
    script = iter(script)
    states = [deal(game, _lopsided_deal(game, aim, rng) if aim in ("trumps", "sweep") else None)]
    while states[-1].turn is not None:
        scripted = next(filter(legal_actions(states[-1]).__contains__, script), None)
        states.append(apply(states[-1], scripted or _choose_action(states[-1], aim, rng)))
    return [*states, score(states[-1])]


def _lopsided_deal(game: Game, aim: str, rng: Random) -> dict[int, CardSet]:
    """One hand of the top trumps alone, or of trumps and a few high cards."""
    cards, size = game.rules.cards, game.rules.hand_size
    trumps = [card for card in cards if game.rules.suit_of(card) == "spades"]
    kept = trumps[: size if aim == "sweep" else rng.randrange(7, 13)]
    others = sorted(cards - trumps, key=lambda card: -card.rank)
    return {rng.randrange(game.rules.seats): CardSet([*kept, *others][:size])}


def _choose_action(game: Game, aim: str, rng: Random) -> Action:
    legal = legal_actions(game)
    nils = [action for action in legal if isinstance(action, Bid) and action.is_nil]
    # When another hand takes every trick, even a double nil is made.
    if nils and rng.random() < (0.4 if aim in ("nil", "sweep") else 0.05):
        return rng.choice(nils)
    if LOOK in legal:
        return LOOK
    if rng.random() < (0.6 if aim == "nil" else 0.25):  # Careless play makes some nils fail.
        return rng.choice(legal)
    return HeuristicBot()(view(game, game.turn), rng)


def _hand_to_dict(states: Sequence[Game]) -> dict[str, Any]:
    dealt, scored = states[0], states[-1]
    row = scored.sheet.rows[-1]
    return {
        "dealer": dealt.dealer,
        "deal": [list(map(str, hand)) for hand in dealt.hands],
        "steps": [
            {
                "seat": before.turn,
                "phase": before.phase,
                "legal": list(map(str, legal_actions(before))),
                "action": str(_last_action(after)),
            }
            for before, after in pairwise(states[:-1])
        ],
        "tricks_won": row.tricks_won,
        "points": [side.total for side in row.sides],
        "standings": [side.standing.to_dict() for side in row.sides],
        "is_over": scored.is_over,
        "winning_side": scored.winning_side,
    }


def _last_action(after: Game) -> Action:
    return hand_logs(after)[-1].moves[-1].action


def _corners(states: Sequence[Game]) -> Iterator[str]:
    scored, rules = states[-1], states[-1].rules
    row, standings = scored.sheet.rows[-1], state_of(scored).standings
    points = [side.standing.points for side in row.sides]
    for made, tricks in zip(row.bids, row.tricks_won, strict=True):
        if made.is_nil:
            yield f"{str(made).replace(' ', '_')}_{'failed' if tricks else 'made'}"
    reached = {
        "exchange": any(state.phase == "exchanging" for state in states),
        "forced_spade_lead": any(map(_must_lead_a_spade, states)),
        "set": any(side.is_set for side in row.sides),
        "bag_limit": any(
            side.standing.bags < before.bags + side.new_bags
            for side, before in zip(row.sides, states[0].sheet.standings, strict=True)
        ),
        "every_trick": any(
            sum(row.tricks_won[side :: rules.sides]) == rules.hand_size
            for side in range(rules.sides)
        ),
        "tie": standings.is_due and points.count(max(points)) > 1,
        "game_over": scored.is_over,
    }
    yield from (corner for corner, is_reached in reached.items() if is_reached)


def _must_lead_a_spade(game: Game) -> bool:
    if game.phase != "playing" or game.trick or game.spades_broken:
        return False
    return all(game.rules.suit_of(card) == "spades" for card in game.hands[state_of(game).turn])
