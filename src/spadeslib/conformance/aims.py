"""Deals, moves and scores that steer a generated game toward what chance seldom brings."""

from itertools import islice
from random import Random
from typing import Any

from ..game.dealing import deal
from ..game.game import Game
from ..game.moves import apply, bid, legal_actions, legal_bids, look
from ..game.public_state import Phase, state_of
from ..game.scoring import score
from ..rules import deck
from ..values.actions import LOOK, MISDEAL, Action
from ..values.bids import DOUBLE_NIL, NIL, Bid
from ..values.cards import Card, CardSet, cards_in
from ..values.rules import Rules, int_rules

# What a hand may aim at. Random bids are nearly always set, so most hands need fair ones.
AIMS = (
    "random", "fair", "fair", "fair", "short_table", "full_table", "overbid", "one_nil", "two_nils",
    "blind", "ten", "boston", "sweep", "misdeal",
)  # fmt: skip
IN_ORDER: tuple[Phase, ...] = (
    "dealing", "drawing", "bidding", "exchanging", "playing", "scoring", "over",
)  # fmt: skip
_MOST_LAST_HANDS = 4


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
    totals = {each: contract + each.tricks for each in bids if is_strong and not each.is_blind}
    # The first partner may leave a trick for the second to bid.
    every_trick = range(rules.hand_size - (not contract), rules.hand_size + 1)
    most_blind = max(rules.blind_bid_min or 0, rules.min_team_bid) + 1
    has_nil = any(made and made.is_nil for made in game.bids[side :: rules.sides])
    # The last two bidders bring the total to the hand size, or to one off it.
    unbid = rules.hand_size - sum(game.contracts)
    left_over = (-1, 0, 1) if game.bids.count(None) <= 2 else range(unbid - 6, unbid - 2)
    calls: dict[str, list[Action]] = {
        "misdeal": [MISDEAL] if MISDEAL in legal else [],
        "blind": [each for each in bids if each.is_blind and 0 < each.tricks <= most_blind],
        "two_nils": [each for each in bids if each.is_nil and side == 0],
        "ten": [each for each, total in totals.items() if 9 <= total <= 11],
        "boston": [each for each, total in totals.items() if total in every_trick],
        "short_table": [*islice((each for each in bids if not (each.is_nil or each.is_blind)), 2)],
        "one_nil": [each for each in bids if each.is_nil != has_nil and each.tricks < 6],
        "full_table": [each for each in bids if unbid - each.tricks in left_over],
        "fair": [each for each in bids if each.tricks <= rules.hand_size // rules.seats + 1],
        "overbid": [*sorted(bids, key=lambda each: each.tricks)[-1:]],
    }
    return calls.get(aim, [])


def edge_points(rules: Rules, rng: Random) -> list[int]:
    """Points by side that are on the target or the losing score, or one off. Many are tied."""
    edges = [0, rules.target - 1, rules.target, rules.target + 1]
    edges += [rules.losing_score + step for step in (-1, 0, 1)] if rules.losing_score else []
    common = rng.choice(edges)
    return [rng.choice([common, rng.choice(edges)]) for _ in range(rules.sides)]


def hands_from(rules: Rules, pack: list[Card]) -> tuple[CardSet, ...]:
    """The hands that a pack gives, with each seat's cards lying together."""
    size = rules.hand_size
    return tuple(CardSet(pack[seat * size :][:size]) for seat in range(rules.seats))


class Player:
    """Acts for every seat: toward an aim or, with none and a seed of 0, by the first action."""

    def __init__(self, seed: int, pack: list[Card] | None, as_stock: bool) -> None:
        self.rng, self.is_plain = Random(seed), not seed
        self.pack, self.as_stock = pack, as_stock
        self.aim: str | None = None

    def go_on(self, game: Game, rulings: dict[str, Any]) -> Game:
        """The game after one more hand, unless that would end it whatever the points."""
        self.aim = None if self.is_plain else self.rng.choice(AIMS)
        played = self._run_until(game, "scoring")
        edge = _score_to(played, edge_points(game.rules, self.rng), rulings)
        ways = [edge] if not self.is_plain and self.rng.random() < 0.3 else []
        ways += [score(played, **rulings), _score_to(played, [0] * game.rules.sides, rulings)]
        return next((scored for scored in ways if not scored.is_over), game)

    def end(self, game: Game, ending: str, side: int) -> Game:
        """The game once it is over: in this way if it can be, and otherwise by the target."""
        rules = game.rules
        # No two sides tie in these, so there is a winner whichever sides are out.
        behind = [(other - side) % rules.sides for other in range(rules.sides)]
        target = [rules.target - places for places in behind]
        points = target if ending == "target" else [rules.target - 1 - n for n in behind]
        if ending == "losing_score" and rules.losing_score:
            points = [rules.losing_score + (places == 0) for places in behind]
        last = len(game.sheet.rows) + _MOST_LAST_HANDS
        while not game.is_over:
            played = self._run_until(game, "scoring")
            game = _score_to(played, points if len(game.sheet.rows) < last else target, {})
        return game

    def _run_until(self, game: Game, phase: Phase) -> Game:
        while IN_ORDER.index(game.phase) < IN_ORDER.index(phase):
            if phase == "exchanging" and game.phase == "bidding":
                game = bid(game, _bid_for_exchange(game))
            else:
                game = self._step(game)
        return game

    def run_into(self, game: Game, phase: Phase, moves: int) -> Game:
        """One of the states of the phase or, if the hand skips it, the first after it."""
        states = [self._run_until(game, phase)]
        while states[-1].turn is not None and (after := self._step(states[-1])).phase == phase:
            states.append(after)
        return states[moves % len(states)]

    def _step(self, game: Game) -> Game:
        if game.phase == "dealing":
            return self._deal(game)
        if self.is_plain and self.aim is None:
            return apply(game, legal_actions(game)[0])
        if any(game.face_down) and self.rng.random() < 0.2:
            face_down = [seat for seat, down in enumerate(game.face_down) if down]
            return look(game, seat=self.rng.choice(face_down))
        action = aimed_action(game, self.aim or "random", self.rng)
        if action == MISDEAL:  # The same kind of deal would bring one misdeal after another.
            self.aim, self.pack = "fair", None
        return apply(game, action)

    def _deal(self, game: Game) -> Game:
        if hands := aimed_deal(game.rules, self.aim or "random", self.rng):
            return deal(game, hands)
        if self.pack is None or self.as_stock:
            return deal(game, stock=self.pack)
        return deal(game, hands_from(game.rules, self.pack))


def _bid_for_exchange(game: Game) -> Bid:
    """The best nil until someone has bid one, and after that a number."""
    bids = legal_bids(game)
    numbers = [choice for choice in bids if not choice.is_nil]
    nils = [choice for choice in (DOUBLE_NIL, NIL) if choice in bids]
    has_nil = any(made and made.is_nil for made in game.bids)
    return (numbers + nils if has_nil else nils + numbers)[0]


def _score_to(game: Game, points: list[int], rulings: dict[str, Any]) -> Game:
    """Score the hand with these rulings, adjusted for the sides to end on these points."""
    standings = score(game, **rulings).sheet.standings
    adjust = [goal - standing.points for goal, standing in zip(points, standings, strict=True)]
    return score(game, adjust=adjust, **rulings)
