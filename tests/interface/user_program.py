"""A user's program, for ``mypy --strict``, which also fails on an ignore that is not needed."""

import random
from pathlib import Path
from typing import assert_type

import numpy as np
from hypothesis.strategies import SearchStrategy

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import HeuristicBot, SearchBot, with_bidding


def lowest(view: sp.View, _rng: random.Random) -> sp.Action:
    return view.legal_actions[-1]


def three(_view: sp.View, _rng: random.Random) -> int:
    return 3


def what_must_pass(rng: random.Random) -> None:
    rules = sp.Rules(target=250, failed_nil_tricks="contract").replace(bag_limit=None)
    game = sp.deal(sp.new_game(rules, seed=7), {0: "AKQ2.T98.765.432"})
    for amount in (3, "4", sp.NIL, np.int64(4)):
        game = sp.bid(game, amount, seat=game.turn)
    game = sp.pass_cards(game, ["AS", sp.Card.parse("KS")])
    while game.phase == "playing":
        game = sp.play(game, rng.choice(sp.legal_plays(game)))
    game = sp.score(sp.apply(game, sp.LOOK), adjust={0: -50})

    assert_type(sp.legal_plays(game)[0], sp.Card)
    assert_type(sp.legal_bids(game)[0], sp.Bid)
    assert_type("AS" in sp.legal_plays(game), bool)
    assert_type(game.phase, sp.Phase)
    assert_type(game.hands[0] - "AS", sp.CardSet)
    assert_type(game.sheet.rows[0].sides[0].standing, sp.Standing)
    assert_type(sp.why_not(sp.view(game, None), "AS"), sp.Reason | None)
    assert_type(sp.loads(sp.dumps(game)), sp.Game)
    assert_type(sp.load_sheet(Path("scores.csv"), "short"), sp.ScoreSheet)
    assert_type(sp.score_hand(game.sheet, [3, "nil", sp.NIL, 4], (5, 0, 0, 8)), sp.ScoreSheet)
    assert_type(sp.advise(sp.view(game, 0), seed=1)[0].points, sp.Estimate)
    assert_type(sp.validate(sp.PRESETS["whiz"]).ok, bool)
    assert_type(testing.games(phase="playing"), SearchStrategy[sp.Game])
    for event in sp.events(game, game):
        if isinstance(event, sp.CardPlayed):
            assert_type(event.card, sp.Card)

    sp.play_out(game, lowest, seed=1, until="hand")
    sp.simulate(rules, [with_bidding(three), "search"], games=2, seed=1)
    summary = sp.simulate(rules, [HeuristicBot(), SearchBot(rollouts=9)], games=2, seed=1)
    assert_type(summary.sides[0].win_rate.low, float)


def what_must_not_pass(game: sp.Game, view: sp.View) -> None:
    sp.Rules(deck="joker")  # type: ignore[arg-type]
    sp.Rules(targit=300)  # type: ignore[call-arg]
    game.rules.replace(target="300")  # type: ignore[arg-type]
    game.rules.replace(targit=300)  # type: ignore[call-arg]
    game.rules.target = 300  # type: ignore[misc]
    game.turn = 1  # type: ignore[misc]
    sp.bid(game, 3.5)  # type: ignore[arg-type]
    sp.bid(game, sp.Card.parse("AS"))  # type: ignore[arg-type]
    sp.play(game, sp.NIL)  # type: ignore[arg-type]
    sp.play(view, "AS")  # type: ignore[arg-type]
    sp.advise(game, seed=1)  # type: ignore[arg-type]
    sp.simulate("short", "random", seed=1)  # type: ignore[call-arg]
    sp.simulate("short", "random", games=1, seed=1, engine="fast")  # type: ignore[arg-type]
    sp.simulate("short", len, games=1, seed=1)  # type: ignore[arg-type]
    print(game.phase == "play")  # type: ignore[comparison-overlap]
    print(len(view.hand))  # type: ignore[arg-type]
    print(view.hands)  # type: ignore[attr-defined]
    print(sp.new_gaem)  # type: ignore[attr-defined]
