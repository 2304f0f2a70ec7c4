"""Count the heuristic's plain blunders in the last three tricks of its games against itself.

    python benchmarks/last_tricks.py [GAMES [SEED]] [--penalties]

A play is one if another card does better in at least half the layouts that the seat cannot rule
out, and worse in none. That is by a contract, a nil or the game. With --penalties a bag penalty
counts too. The heuristic plays each layout out. No bot was tuned on the default seed.
"""

import random
import sys

import spadeslib as sp

RULES = sp.Rules(double_nil=False, exchange_cards=0)
LAST_TRICKS, LAYOUTS = 3, 24
COUNTS_PENALTIES = "--penalties" in sys.argv


def outcome(layout, card):
    """For the side on turn: whether it won or lost the game, or else its margin in the hand."""
    side = layout.rules.side_of(layout.turn)
    game = sp.play_out(sp.play(layout, card), "heuristic", seed=0, until="hand")
    if game.is_over:
        return (1 if game.winning_side == side else -1), 0
    points = [
        score.contract_points + score.nil_points + score.penalty_points * COUNTS_PENALTIES
        for score in game.sheet.rows[-1].sides
    ]
    return 0, points[side] - points[1 - side]


def better_card(view, played, rng):
    """A card that makes the play a blunder, or None."""
    ties = {card: 0 for card in view.legal_plays if card != played}
    for _ in range(LAYOUTS):
        if not ties:
            break
        layout = sp.sample_game(view, rng)
        ours = outcome(layout, played)
        for card in list(ties):
            other = outcome(layout, card)
            ties[card] += other == ours
            if other < ours or ties[card] > LAYOUTS // 2:
                del ties[card]
    return next(iter(ties), None)


def blunders(games, seed):
    """Each blunder's view, the card played, and a better one."""
    rng, summary = random.Random(seed), sp.simulate(RULES, "heuristic", games=games, seed=seed)
    for number in range(games):
        for game in sp.replay(summary.game(number)):
            if game.phase == "playing" and len(game.hands[game.turn]) <= LAST_TRICKS:
                view = sp.view(game, game.turn)
                played = sp.bots.HeuristicBot()(view, rng)
                if (better := better_card(view, played, rng)) is not None:
                    yield view, played, better


def main(games=150, seed=2026):
    found = list(blunders(games, seed))
    for view, played, better in found:
        print(f"{view}\nIt plays {played}, and {better} is better.\n")
    print(f"{len(found)} blunders in {games} games")


if __name__ == "__main__":
    main(*(int(word) for word in sys.argv[1:] if word.isdigit()))
