"""How well the bots play. The seed is not one that they were tuned on.

python benchmarks/strength.py [PART ...]

The parts are heuristic, levels, bags, search, styles, nils, presets and openspiel.
"""

import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pyspiel
from timing import machine

import spadeslib as sp
from spadeslib.bots import HeuristicBot, SearchBot, Style

SEED = 2026
PARTS = "heuristic", "levels", "bags", "search", "styles", "nils", "presets", "openspiel"
NO_DOUBLE_NIL = sp.Rules(double_nil=False)
RIVALS = {
    "heuristic": Style(),
    "bold": Style(overbid=0.5),
    "cautious": Style(overbid=-0.5),
    "takes every trick": Style(overbid=0.5, bag_fear=-20),
    "casual": "casual",
}
# The game that OpenSpiel plays, but for leading spades: see test_moves_against_openspiel.py.
PEERS_RULES = sp.Rules(double_nil=False, failed_nil_tricks="contract", max_team_bid=13)
# Each hand stands alone, so the search must not pay to dodge a later hand's bag penalty.
ONE_HAND = PEERS_RULES.replace(bag_limit=None)


def against(rules, bot, others, games):
    bots = [bot, *[others] * (rules.sides - 1)]
    return sp.simulate(rules, bots, games=games, seed=SEED, rotate=True, workers=2)


def heuristic():
    won = against(sp.Rules(), "heuristic", "random", 100_000).sides[0].win_rate
    print(f"heuristic against random: {won:.3%}")
    print(sp.simulate("standard", "heuristic", games=100_000, seed=SEED))


def levels():
    for level, rival in ("casual", "heuristic"), ("beginner", "heuristic"), ("beginner", "random"):
        won = against(NO_DOUBLE_NIL, level, rival, 20_000).sides[0].win_rate
        print(f"{level} against {rival}: {won:.1%}")


def bags():
    for name, rival in RIVALS.items():
        for fear in (-5, 0, 5, 10, 25):
            bot = HeuristicBot(Style(bag_fear=fear))
            side = against(NO_DOUBLE_NIL, bot, HeuristicBot(rival), 40_000).sides[0]
            print(
                f"bag_fear={fear} against {name}: won {side.win_rate:.1%}, with "
                f"{side.bags_per_hand.value:.2f} bags a hand and {side.set_rate.value:.1%} set"
            )


def styles():
    for name, rival in RIVALS.items():
        for bot, games in ("heuristic", 20_000), ("search", 120):
            side = against(NO_DOUBLE_NIL, bot, HeuristicBot(rival), games).sides[0]
            print(
                f"{bot} against {name}: won {side.win_rate:.1%}, by {side.margin_per_hand:.1f} "
                f"points a hand, and was set in {side.set_rate:.1%}",
                flush=True,
            )


def search():
    times, bot = [], SearchBot()

    def timed(view, rng):
        start = time.perf_counter()
        action = bot(view, rng)
        times.append(1000 * (time.perf_counter() - start))
        return action

    game = sp.advance(sp.new_game(seed=1))
    sp.advise(sp.view(game, game.turn), seed=1)  # Loads the engine.
    sp.simulate("standard", [timed, "heuristic"], games=20, seed=SEED, rotate=True)
    print(f"a mean of {statistics.fmean(times):.1f} ms over {len(times):,} decisions")


def nils(hands=400):
    """The same nils, bid and played by the heuristic, against it and against the search."""
    made, seed = [], SEED
    while len(made) < hands:
        seed += 1
        game = sp.deal(sp.new_game(NO_DOUBLE_NIL, seed=seed))
        while game.phase == "bidding":
            game = sp.apply(game, HeuristicBot()(sp.view(game, game.turn), None))
        if game.bids.count(sp.NIL) == 1:
            made.append([is_nil_made(game, defence, seed) for defence in ("heuristic", "search")])
    usual, searched = map(statistics.fmean, zip(*made, strict=True))
    error = 1.96 * statistics.stdev(one - other for one, other in made) / hands**0.5
    print(
        f"of {hands} nils, {usual:.0%} are made against the heuristic and {searched:.0%} against "
        f"the search: a fall of {usual - searched:.1%} +/- {error:.1%}"
    )


def is_nil_made(game, defence, seed):
    seat = game.bids.index(sp.NIL)
    bots = ["heuristic" if side == seat % 2 else defence for side in range(2)]
    return sp.play_out(game, bots, seed=seed, until="hand").sheet.rows[0].tricks_won[seat] == 0


def presets():
    for name, rules in sp.PRESETS.items():
        for bot, games in ("heuristic", 12_000), ("search", 24):
            found = against(rules, bot, "random", games)
            won, left = found.sides[0].win_rate, found.unfinished_rate.value
            print(f"{name}: {bot} against random won {won:.2%}; {left:.1%} abandoned", flush=True)


def peers_number(action):
    if isinstance(action, sp.Bid):
        return 52 + action.tricks
    return (action.rank - 2) + 13 * "CDHS".index(str(action)[1])


def margin_over_mcts(seed, our_side):
    """One hand in both engines at once. Our bot keeps to the moves that OpenSpiel allows."""
    peer = pyspiel.load_game("spades")
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    mcts = pyspiel.MCTSBot(peer, evaluator, 200.0, 1000, 1000, False, seed, False)
    game, state = sp.deal(sp.new_game(ONE_HAND, seed=seed, dealer=3)), peer.new_initial_state()
    for cards in zip(*game.hands, strict=True):
        for card in cards:
            state.apply_action(peers_number(card))
    rng = random.Random(seed)
    while game.turn is not None:
        allowed = {peers_number(action): action for action in sp.legal_actions(game)}
        if game.turn % 2 == our_side:
            advice = sp.advise(sp.view(game, game.turn), seed=rng.getrandbits(32))
            numbers = (peers_number(prospect.action) for prospect in advice)
            number = next(number for number in numbers if number in state.legal_actions())
        else:
            number = mcts.step(state)
        state.apply_action(number)
        game = sp.apply(game, allowed[number])
    sheet = sp.score_hand(sp.ScoreSheet(PEERS_RULES), game.bids, game.tricks_won)
    totals = [standing.points for standing in sheet.standings]
    return totals[our_side] - totals[1 - our_side]


def margin_from_both_sides(seed):
    return (margin_over_mcts(seed, 0) + margin_over_mcts(seed, 1)) / 2


def openspiel(deals=400):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        margins = list(pool.map(margin_from_both_sides, range(SEED, SEED + deals)))
    error = 1.96 * statistics.stdev(margins) / deals**0.5
    print(f"search less MCTSBot: {statistics.fmean(margins):+.1f} +/- {error:.1f} points a hand")


if __name__ == "__main__":
    print(machine())
    for part in sys.argv[1:] or PARTS:
        globals()[part]()
