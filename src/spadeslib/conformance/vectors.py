"""Conformance vectors: played-out cases with which to check another engine."""

import json
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

from ..bots.built_in import HeuristicBot
from ..bots.play_out import seat_streams
from ..game.dealing import deal, new_game
from ..game.game import Game, hand_logs, hidden_of
from ..game.moves import apply, legal_actions
from ..game.public_state import state_of
from ..game.score_sheet import Standing
from ..game.scoring import score
from ..game.views import view
from ..rules import deck
from ..rules.bidding import barred_bids
from ..rules.seeds import game_seed, seed_key
from ..rules.state import MAX_HANDS
from ..support.arguments import as_count, as_integer, texts
from ..values.actions import LOOK, Action
from ..values.bids import ZERO, Bid
from ..values.cards import cards_in
from ..values.presets import RulesLike, as_rules
from ..values.rules import KEYWORDS, Rules, changed_options, int_rules
from .aims import aimed_calls, aimed_deal

# A case is written in the oldest format that has all it needs, for that format's consumers.
_FORMAT_1_OPTIONS = (
    "mode", "deck", "bidding", "nil", "double_nil", "double_nil_deficit", "min_team_bid",
    "max_team_bid", "exchange_cards", "exchange_after", "exchange_blind", "spade_lead",
    "first_trick", "nil_value", "double_nil_value", "failed_nil_tricks", "set_penalty", "bag_value",
    "bag_limit", "bag_penalty", "ten_for_200", "boston_bonus", "target", "tie_break",
    "losing_score", "max_hands",
)  # fmt: skip
_FORMAT_2_OPTIONS = (
    *_FORMAT_1_OPTIONS, "removed_twos", "first_hand", "misdeal", "bid_order", "zero_bid",
    "blind_bid_min", "blind_bid_deficit", "blind_bid_loss", "partner_nils", "bag_overflow",
    "ten_value", "ten_penalty", "boston_bid_value", "boston_wins", "sets_to_lose",
)  # fmt: skip
_FORMAT_3_OPTIONS = (
    *_FORMAT_2_OPTIONS, "first_hand_min_tricks", "misdeal_dealer", "draw_discard", "min_table_bid",
    "exact_total", "sets_in_a_row_to_lose",
)  # fmt: skip
_OPTIONS = {1: _FORMAT_1_OPTIONS, 2: _FORMAT_2_OPTIONS, 3: _FORMAT_3_OPTIONS, 4: tuple(KEYWORDS)}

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
    aims, version = (*_AIMS, *_house_aims(rules)), _format_of(rules)
    aim = aims[number % len(aims)]
    start = _opening_standings(rules, aim, _stream(seed))
    trial = _play_hand(new_game(rules, seed=seed, start=start), aim, _stream(seed))
    start = _aimed_standings(trial[-1], aim, _stream(seed))

    # The heuristic's moves depend on the score, so the trial's actions are replayed instead.
    rng, script = _stream(seed), [move.action for move in hand_logs(trial[-1])[-1].moves]
    hands = [_play_hand(new_game(rules, seed=seed, start=start), aim, rng, script)]
    longest = rules.max_hands if aim == "max_hands" and rules.max_hands else 2 + (aim == "tie")
    while len(hands) < min(longest, _MOST_HANDS) and not hands[-1][-1].is_over:
        hands.append(_play_hand(hands[-1][-1], aim, rng))
    played = [_hand_to_dict(hand) for hand in hands]
    if version > 2 and (ending := hands[-1][-1].ending):
        played[-1]["ending"] = ending
    return {
        "format": version,
        "case": number,
        "corners": sorted({corner for hand in hands for corner in _corners_of(hand, version)}),
        "rules": {
            name: value for name, value in rules.to_dict().items() if name in _OPTIONS[version]
        },
        "start": [standing.to_dict() for standing in start],
        "hands": played,
    }


def _format_of(rules: Rules) -> int:
    fitting = (n for n, names in _OPTIONS.items() if changed_options(rules).keys() <= set(names))
    return max(next(fitting), 4 if rules.bonuses else 2 if rules.mode == "two_handed" else 1)


def _house_aims(rules: Rules) -> list[str]:
    applies = {
        "bids_itself": rules.first_hand == "bids_itself",
        "misdeal": rules.misdeal != "never",
        "blind": rules.blind_bid_min,
        "two_nils": rules.partner_nils == "together",
        "ten": rules.ten_value or rules.ten_penalty,
        "boston": rules.boston_bid_value or rules.boston_wins != "never",
        "last_set": rules.sets_to_lose or rules.sets_in_a_row_to_lose,
        "short_first_hand": rules.first_hand == "bids_itself" and rules.first_hand_min_tricks,
        "short_table": rules.min_table_bid,
    }
    return [aim for aim, value in applies.items() if value]


def _stream(seed: int) -> Random:
    return seat_streams(seed, 1)[0]


def _opening_standings(rules: Rules, aim: str, rng: Random) -> list[Standing]:
    """Side 0 trails by about as much as a blind bid asks, and bags are near the limit or not."""
    if aim in ("bids_itself", "short_first_hand"):
        return [Standing()] * rules.sides
    limit = rules.bag_limit or 10
    deficit = rules.blind_bid_deficit if aim == "blind" else rules.double_nil_deficit
    lead = deficit and deficit - rng.randrange(2)
    limits = (rules.sets_to_lose, rules.sets_in_a_row_to_lose) if aim == "last_set" else ()
    return [
        Standing(
            lead if side else 0,
            max(limit - 1 - rng.randrange(3), 0) if aim == "bag_limit" else rng.randrange(limit),
            *((most or 1) - 1 for most in limits),
        )
        for side in range(rules.sides)
    ]


def _aimed_standings(trial: Game, aim: str, rng: Random) -> list[Standing]:
    """Standings from which the trial hand lands on a threshold, or one point short of it."""
    rules, start = trial.rules, list(trial.sheet.start)
    if not trial.sheet.rows:  # A misdeal.
        return start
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
    """Every state from the deal to the score or misdeal. The script is followed while legal."""
    script = iter(script)
    is_second_misdeal = aim == "misdeal" and hand_logs(game)
    states = [deal(game, None if is_second_misdeal else aimed_deal(game.rules, aim, rng))]
    while states[-1].turn is not None:
        scripted = next(filter(legal_actions(states[-1]).__contains__, script), None)
        states.append(apply(states[-1], scripted or _choose_action(states[-1], aim, rng)))
    return [*states, score(states[-1])] if states[-1].phase == "scoring" else states


def _choose_action(game: Game, aim: str, rng: Random) -> Action:
    legal = legal_actions(game)
    if aimed := aimed_calls(game, aim):
        return rng.choice(aimed)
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
    dealt, scored, log = states[0], states[-1], hand_logs(states[-1])[-1]
    stock = [str(cards_in(card)[0]) for card in log.deal.stock]
    played: dict[str, Any] = {
        "dealer": dealt.dealer,
        **({"stock": stock} if stock else {"deal": [texts(h) for h in dealt.hands]}),
        "steps": [
            {
                "seat": before.turn,
                "phase": before.phase,
                "legal": texts(legal_actions(before)),
                "action": str(move.action),
            }
            for before, move in zip(states, log.moves, strict=False)
        ],
    }
    if _is_misdeal(states):
        return played
    row = scored.sheet.rows[-1]
    return played | {
        "tricks_won": row.tricks_won,
        "points": [side.total for side in row.sides],
        "standings": [side.standing.to_dict() for side in row.sides],
        "is_over": scored.is_over,
        "winning_side": scored.winning_side,
        **({"bonuses": [side.bonuses for side in row.sides]} if scored.rules.bonuses else {}),
    }


def _is_misdeal(states: Sequence[Game]) -> bool:
    return states[-2].phase != "scoring"


def _corners_of(states: Sequence[Game], version: int) -> Iterator[str]:
    """The edge cases that a hand reaches, of those that this format names."""
    if _is_misdeal(states):
        yield "misdeal"
        return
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
        "tie": standings.ending < MAX_HANDS and points.count(max(points)) > 1,
        "game_over": scored.is_over,
        "draw": states[0].phase == "drawing",
        "short_first_hand": scored.ending == "first_hand",
        "thrown_in": not states[-2].tricks,
        "bonus": any(any(side.bonuses) for side in row.sides),
        "barred_total": any(map(_has_barred_bid, states)),
    }
    yield from (corner for corner, is_reached in reached.items() if is_reached)
    # Format 1's rules can reach some of these, but it has no names for them.
    for number, side in enumerate(row.sides if version > 1 else ()):
        own = [made for made in states[-2].bids[number :: rules.sides] if made]
        result = "set" if side.is_set else "made"
        reached = {
            "bids_itself": not own,
            "zero": ZERO in own,
            "two_nils": sum(made.is_nil for made in own) == 2,
            f"blind_{result}": any(made.is_blind and made.tricks for made in own),
            f"ten_{result}": bool(own) and 10 <= side.contract < rules.hand_size,
            f"boston_bid_{result}": bool(own) and side.contract >= rules.hand_size,
            "out": side.standing.sets == rules.sets_to_lose,
            "out_in_a_row": side.standing.sets_in_a_row == rules.sets_in_a_row_to_lose,
        }
        yield from (corner for corner, is_reached in reached.items() if is_reached)


def _has_barred_bid(game: Game) -> bool:
    if game.phase != "bidding":
        return False
    options, state = int_rules(game.rules), state_of(game)
    return bool(barred_bids(options, state.bids, state.turn, hidden_of(game).hands[state.turn]))


def _must_lead_a_spade(game: Game) -> bool:
    is_unbroken_lead = game.phase == "playing" and not (game.trick or game.spades_broken)
    return is_unbroken_lead and not state_of(game).legal & ~deck.TRUMPS
