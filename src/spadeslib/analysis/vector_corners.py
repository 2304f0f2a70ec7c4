"""Names the edge cases that a hand of a conformance vector reaches."""

from collections.abc import Iterator, Sequence

from ..bids import ZERO
from ..game.game import Game
from ..game.internal import state_of


def is_misdeal(states: Sequence[Game]) -> bool:
    """Whether the hand with these states was thrown in."""
    return states[-2].phase != "scoring"


def house_corners_of(states: Sequence[Game]) -> Iterator[str]:
    """The corners that only format 2 names."""
    if is_misdeal(states):
        yield "misdeal"
        return
    rules, bids, row = states[0].rules, states[-2].bids, states[-1].sheet.rows[-1]
    for number, side in enumerate(row.sides):
        own = [made for made in bids[number :: rules.sides] if made]
        result = "set" if side.is_set else "made"
        reached = {
            "draw": states[0].phase == "drawing",
            "bids_itself": not own,
            "zero": ZERO in own,
            "two_nils": sum(made.is_nil for made in own) == 2,
            f"blind_{result}": any(made.is_blind and made.tricks for made in own),
            f"ten_{result}": bool(own) and 10 <= side.contract < rules.hand_size,
            f"boston_bid_{result}": bool(own) and side.contract >= rules.hand_size,
            "out": side.standing.sets == rules.sets_to_lose,
        }
        yield from (corner for corner, is_reached in reached.items() if is_reached)


def corners_of(states: Sequence[Game]) -> Iterator[str]:
    """The corners that both formats name."""
    if is_misdeal(states):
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
        "tie": standings.is_due and points.count(max(points)) > 1,
        "game_over": scored.is_over,
    }
    yield from (corner for corner, is_reached in reached.items() if is_reached)


def _must_lead_a_spade(game: Game) -> bool:
    if game.phase != "playing" or game.trick or game.spades_broken:
        return False
    return all(game.rules.suit_of(card) == "spades" for card in game.hands[state_of(game).turn])
