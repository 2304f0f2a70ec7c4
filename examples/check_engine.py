"""Check another engine against conformance vectors.

The engine here is a small one for the card play of the standard game. It sees nothing but the JSON,
so a program in any language can do the same.
"""

import json
import sys
from typing import Any

import spadeslib as sp

RANKS = "23456789TJQKA"


def legal_cards(hand: set[str], trick: list[str], broken: bool) -> set[str]:
    """The cards that this engine allows."""
    if trick:
        return {card for card in hand if card[1] == trick[0][1]} or hand
    return hand if broken else {card for card in hand if card[1] != "S"} or hand


def winning_place(trick: list[str]) -> int:
    """Which card this engine thinks takes the trick."""
    suit = "S" if any(card[1] == "S" for card in trick) else trick[0][1]
    return trick.index(max((c for c in trick if c[1] == suit), key=lambda c: RANKS.index(c[0])))


def disagreement(hand: dict[str, Any]) -> str | None:
    """The first point at which the engine departs from a hand of the vectors."""
    held = [set(cards) for cards in hand["deal"]]
    trick: list[str] = []
    broken, won = False, [0] * 4
    for number, step in enumerate(hand["steps"]):
        seat, card = step["seat"], step["action"]
        if step["phase"] == "exchanging":
            held[seat].remove(card)
            held[(seat + 2) % 4].add(card)
        elif step["phase"] == "playing":
            if (allowed := legal_cards(held[seat], trick, broken)) != set(step["legal"]):
                return f"step {number}: it allows {sorted(allowed)}, not {sorted(step['legal'])}"
            held[seat].remove(card)
            trick.append(card)
            broken |= card[1] == "S"
            if len(trick) == 4:
                won[(seat + 1 + winning_place(trick)) % 4] += 1
                trick = []
    return None if won == hand["tricks_won"] else f"it counts {won}, not {hand['tricks_won']}"


if __name__ == "__main__":
    cases = [json.loads(line) for line in sp.conformance_vectors("standard", seed=1, cases=80)]
    for case in cases:
        for played in case["hands"]:
            if fault := disagreement(played):
                sys.exit(f"case {case['case']} ({', '.join(case['corners'])}), {fault}")
    print(f"The engine agrees on all {len(cases)} cases.")
