"""Simulations that begin from a score, a game or a view."""

import json
import pickle
from importlib.util import find_spec
from random import Random
from statistics import fmean
from unittest.mock import patch

import pytest
from helpers.examples import examples
from helpers.games import after_bids, dealt, endgame
from hypothesis import given
from hypothesis import strategies as st

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import HeuristicBot, with_bidding
from spadeslib.bots.search import likely_game

pytestmark = pytest.mark.usefixtures("compiled_engine")

ENGINES = ["python", "compiled"] if find_spec("numba") else ["python"]
BEHIND = [sp.Standing(0, 9), sp.Standing(200)]


def ten_for_the_leader(game):
    points = [standing.points for standing in game.sheet.standings]
    return {points.index(max(points)): 10}


def bid_three(_view, _rng):
    return 3


def results(start, bots, engine, **options):
    rules = start.rules
    summary = sp.simulate(
        rules, bots, games=rules.sides, seed=1, rotate=True, abandon_after=3, engine=engine,
        start=start, **options,
    )  # fmt: skip
    rows = [*summary.game_rows(engine=engine), *summary.hand_rows(engine=engine, cards=True)]
    return summary.hands, summary.wins_by_first_dealer, summary.halfway_win_rate, rows


@examples(60)
@given(testing.games().filter(lambda game: not game.is_over), st.integers(0, 2))
def test_each_engine_plays_on_from_any_start_as_the_public_functions_do(game, form):
    start = (game.sheet, game, sp.view(game, 1))[form]
    expected = results(start, HeuristicBot().__call__, "python")
    assert all(results(start, "heuristic", engine) == expected for engine in ENGINES)


@pytest.mark.filterwarnings("ignore:Python is used, since the compiled engine cannot start")
@pytest.mark.parametrize("form", [lambda game: game.sheet, lambda game: game])
def test_a_function_and_a_bidder_see_the_hands_before_the_start(form):
    game = sp.deal(sp.play_out(sp.new_game("short", seed=1), "heuristic", seed=1, until="hand"))
    bots = [with_bidding(bid_three), "heuristic"]
    found = [results(form(game), bots, each, adjust=ten_for_the_leader) for each in ENGINES]
    assert found[0] == found[-1] != results(form(game), bots, "python")
    assert [row["hand"] for row in found[0][-1] if "hand" in row][:2] == [2, 3]


@pytest.mark.parametrize("start", [dealt(), sp.view(dealt(), 0)])
@pytest.mark.parametrize(
    ("bot", "adjust"), [("heuristic", ten_for_the_leader), (with_bidding(bid_three), None)]
)
def test_a_run_that_cannot_be_compiled_says_so_if_that_was_asked_for(start, bot, adjust):
    how = {"games": 1, "seed": 1, "abandon_after": 1, "start": start, "adjust": adjust}
    with pytest.warns(RuntimeWarning, match="Python is used.*from a Game or a View"):
        summary = sp.simulate(start.rules, bot, engine="compiled", **how)
    assert summary == sp.simulate(start.rules, bot, **how)


def test_standings_count_but_not_as_points_that_were_won():
    summary = sp.simulate("short", "heuristic", games=20, seed=1, start=BEHIND)
    assert summary.wins[1] >= 18
    assert "from the given start" in str(summary)
    row, game = next(summary.game_rows()), summary.game(0)
    assert game.sheet.standings[1].points == 200 + row["points_1"]
    assert pickle.loads(pickle.dumps(summary)) == summary


def test_a_game_keeps_its_cards_and_gets_new_deals_after_them():
    game = after_bids(dealt(), 3, 3)
    summary = sp.simulate(game.rules, "heuristic", games=5, seed=1, abandon_after=2, start=game)
    rows = list(summary.hand_rows(cards=True))
    assert {row["hand_2"] for row in rows[::2]} == {str(game.hands[2])}
    assert len({row["hand_2"] for row in rows[1::2]}) == 5
    assert sp.loads(sp.dumps(summary.game(3))).sheet == summary.game(3).sheet


def test_a_view_keeps_its_own_cards_and_guesses_the_others():
    game = sp.look(dealt())
    seen = sp.view(game, 0)
    summary = sp.simulate(game.rules, "heuristic", games=5, seed=1, abandon_after=1, start=seen)
    rows = list(summary.hand_rows(cards=True))
    assert {row["hand_0"] for row in rows} == {str(seen.hand)}
    assert len({row["hand_1"] for row in rows} - {str(game.hands[1])}) == 5


@pytest.mark.parametrize("engine", ENGINES)
def test_a_position_that_is_won_is_always_won(engine):
    start = [sp.Standing(490), sp.Standing()]
    game = endgame("AS", "2H", "3H", "4H", tricks_won=[3, 3, 2, 4], start=start)
    seen = sp.view(game, 0)
    summary = sp.simulate(game.rules, "heuristic", games=4, seed=1, start=seen, engine=engine)
    assert (summary.wins, summary.hands) == ((4, 0), 4)


def test_a_start_under_other_rules_or_after_the_end_is_refused():
    with pytest.raises(sp.RulesError, match=r"pass start\.rules"):
        sp.simulate("short", "heuristic", games=1, seed=1, start=sp.new_game("standard"))
    over = sp.concede(sp.new_game("short"), 0)
    with pytest.raises(sp.SpadesError, match="already over"):
        sp.simulate("short", "heuristic", games=1, seed=1, start=over)
    with pytest.raises(sp.SpadesError, match="too large"):
        sp.simulate("short", "heuristic", games=1, seed=1, start=[sp.Standing(-(10**30))] * 2)
    with pytest.raises(TypeError, match="start"):
        sp.simulate("short", "heuristic", games=1, seed=1, start=100)


def test_the_dictionary_has_the_start_with_no_seed_or_hidden_card():
    game = after_bids(sp.deal(sp.new_game(seed=987654321, dealer=3)), 3, 3, 3, 3)
    game = sp.play(game, sp.legal_plays(game)[0])
    public = sp.view(game, None).to_dict()
    sheet = sp.ScoreSheet("standard", BEHIND).to_dict()
    for start, expected in (
        (None, None),
        (BEHIND, {"kind": "sheet", "sheet": sheet}),
        (game, {"kind": "game", "view": public}),
        (sp.view(game, 2), {"kind": "view", "seat": 2, "view": public}),
    ):
        found = sp.simulate("standard", "heuristic", games=1, seed=1, start=start).to_dict()
        assert (found["start"], "987654321" in json.dumps(found)) == (expected, False)


@pytest.mark.skipif(len(ENGINES) < 2, reason="in Python the guesses take half a minute")
def test_a_views_hidden_cards_fit_the_bids():
    """Under evenly guessed cards, these nils are made a quarter of the time."""
    rules, real, guessed = sp.PRESETS["short"].replace(max_hands=1), [], []
    for seed in range(1000):
        game = sp.play_out(sp.new_game(rules, seed=seed), "heuristic", seed=1)
        if game.sheet.rows[0].bids[2] == sp.NIL:
            real.append(game.sheet.rows[0].tricks_won[2] == 0)
            seen = sp.view(next(each for each in sp.replay(game) if each.phase == "playing"), 0)
            side = sp.simulate(rules, "heuristic", games=5, seed=seed, start=seen).sides[0]
            guessed.append(side.nils_made / side.nils)
    assert fmean(guessed) == pytest.approx(fmean(real), abs=0.15)
    assert fmean(guessed) > 0.45


@examples(25)
@given(testing.games(), st.data())
def test_a_guess_gives_the_view_and_is_the_same_on_either_engine(game, data):
    seen = sp.view(game, data.draw(st.sampled_from([None, *range(game.rules.seats)])))
    guess = likely_game(seen, Random(1))
    assert sp.view(guess, seen.seat) == seen
    with patch("spadeslib.bots.search.is_loaded", return_value=False):
        assert likely_game(seen, Random(1)) == guess
