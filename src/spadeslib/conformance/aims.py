"""Deals, moves and scores that steer a generated game toward what chance seldom brings."""

from itertools import islice
from random import Random
from typing import Any

from ..game.game import Game
from ..game.moves import legal_actions
from ..game.public_state import state_of
from ..game.scoring import score
from ..rules import deck
from ..values.actions import LOOK, MISDEAL, Action
from ..values.bids import Bid
from ..values.cards import CardSet, cards_in
from ..values.rules import Rules, int_rules

# What a hand may aim at. Random bids are nearly always set, so most hands need fair ones.
AIMS = (
    "random", "fair", "fair", "fair", "short_table", "full_table", "overbid", "one_nil", "two_nils",
    "blind", "ten", "boston", "sweep", "misdeal",
)  # fmt: skip


def aimed_deal(rules: Rules, aim: str, rng: Random) -> dict[int, CardSet] | None:
    """A hand for one seat, if the aim needs one."""
    if aim == "misdeal":
        return _poor_deal(rules, rng)
    is_lopsided = aim in ("trumps", "sweep", "ten", "boston", "short_first_hand")
    return _lopsided_deal(rules, aim, rng) if is_lopsided else None


def _poor_deal(rules: Rules, rng: Random) -> dict[int, CardSet]:
    """One hand with no spade, or with nothing above a ten."""
    lacking = rng.choice([deck.TRUMPS, deck.ABOVE_TEN])
    cards = rng.sample(cards_in(int_rules(rules).cards & ~lacking), rules.hand_size)
    return {rng.randrange(rules.seats): CardSet(cards)}


def _lopsided_deal(rules: Rules, aim: str, rng: Random) -> dict[int, CardSet]:
    """One hand of the top trumps alone, or of trumps and a few high cards."""
    cards, size = rules.cards, rules.hand_size
    trumps = [card for card in cards if rules.suit_of(card) == "spades"]
    kept = trumps[: size if aim in ("sweep", "boston") else rng.randrange(7, 13)]
    others = sorted(cards - trumps, key=lambda card: -card.rank)
    return {rng.randrange(rules.seats): CardSet([*kept, *others][:size])}


def aimed_action(game: Game, aim: str, rng: Random) -> Action:
    """A legal action that leads to the aim, or any where none does."""
    legal = legal_actions(game)
    if aim in ("sweep", "boston") and game.phase == "playing":
        return legal[0]  # The strong hand then loses no trick.
    if LOOK in legal and aim not in ("random", "blind", "two_nils"):
        return LOOK
    return rng.choice(aimed_calls(game, aim) or legal)


def aimed_calls(game: Game, aim: str) -> list[Action]:
    """The legal calls, if any, that lead to the aim."""
    if game.phase != "bidding":
        return []
    legal, rules, seat = legal_actions(game), game.rules, state_of(game).turn
    bids = [action for action in legal if isinstance(action, Bid)]
    side = rules.side_of(seat)
    contract, top_trump = game.contracts[side], cards_in(int_rules(rules).cards)[0]
    is_strong = any(top_trump in hand for hand in game.hands[side :: rules.sides])
    totals = {bid: contract + bid.tricks for bid in bids if is_strong and not bid.is_blind}
    # The first partner may leave a trick for the second to bid.
    every_trick = range(rules.hand_size - (not contract), rules.hand_size + 1)
    most_blind = max(rules.blind_bid_min or 0, rules.min_team_bid) + 1
    has_nil = any(made and made.is_nil for made in game.bids[side :: rules.sides])
    # The last two bidders bring the total to the hand size, or to one off it.
    unbid = rules.hand_size - sum(game.contracts)
    left_over = (-1, 0, 1) if game.bids.count(None) <= 2 else range(unbid - 6, unbid - 2)
    calls: dict[str, list[Action]] = {
        "misdeal": [MISDEAL] if MISDEAL in legal else [],
        "blind": [bid for bid in bids if bid.is_blind and 0 < bid.tricks <= most_blind],
        "two_nils": [bid for bid in bids if bid.is_nil and side == 0],
        "ten": [bid for bid, total in totals.items() if 9 <= total <= 11],
        "boston": [bid for bid, total in totals.items() if total in every_trick],
        "short_table": [*islice((bid for bid in bids if not (bid.is_nil or bid.is_blind)), 2)],
        "one_nil": [bid for bid in bids if bid.is_nil != has_nil and bid.tricks < 6],
        "full_table": [bid for bid in bids if unbid - bid.tricks in left_over],
        "fair": [bid for bid in bids if bid.tricks <= rules.hand_size // rules.seats + 1],
        "overbid": [*sorted(bids, key=lambda bid: bid.tricks)[-1:]],
    }
    return calls.get(aim, [])


def edge_points(rules: Rules, rng: Random) -> list[int]:
    """Points by side that are on the target or the losing score, or one off. Many are tied."""
    edges = [0, rules.target - 1, rules.target, rules.target + 1]
    edges += [rules.losing_score + step for step in (-1, 0, 1)] if rules.losing_score else []
    common = rng.choice(edges)
    return [rng.choice([common, rng.choice(edges)]) for _ in range(rules.sides)]


def adjustment_to(game: Game, points: list[int], rulings: dict[str, Any]) -> list[int]:
    """What to add to the hand, beside these rulings, for the sides to end on these points."""
    standings = score(game, **rulings).sheet.standings
    return [goal - standing.points for goal, standing in zip(points, standings, strict=True)]
