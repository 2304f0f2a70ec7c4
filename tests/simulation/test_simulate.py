"""A simulation is an experiment."""

import json
import pickle

import pytest

import spadeslib as sp


def bids_six(view, _rng):
    return 6 if 6 in view.legal_actions else view.legal_actions[0]


def deals(game):
    return [
        state.hands
        for state in sp.replay(game)
        if state.bids == (None,) * 4 and all(state.face_down)
    ]


def test_everyone_bidding_six_for_ever_is_abandoned_as_unfinished():
    summary = sp.simulate(sp.Rules(), bids_six, games=2, seed=1)
    assert (summary.games, summary.unfinished, summary.hands, summary.wins) == (2, 2, 400, (0, 0))


@pytest.mark.parametrize("preset", ["standard", "individual", "cutthroat"])
def test_the_counts_are_those_of_the_games_themselves(preset):
    rules = sp.PRESETS[preset].replace(max_hands=4, bag_limit=3, double_nil=True)
    bots = ["random", "heuristic", "heuristic", "heuristic"][: rules.sides]
    summary = sp.simulate(rules, bots, games=12, seed=3, rotate=True)
    games = [summary.game(number) for number in range(12)]
    assert summary.hands == sum(len(game.sheet.rows) for game in games)
    assert sum(summary.wins) + summary.draws + summary.unfinished == 12
    for entrant, found in enumerate(summary.sides):
        sat = [(game, (entrant + n) % rules.sides) for n, game in enumerate(games)]
        scores = [row.sides[side] for game, side in sat for row in game.sheet.rows]
        calls = [
            (row.bids[seat], row.tricks_won[seat])
            for game, side in sat
            for row in game.sheet.rows
            for seat in range(side, rules.seats, rules.sides)
        ]
        assert (
            found.wins
            == summary.wins[entrant]
            == sum(game.winning_side == side for game, side in sat)
        )
        assert found.wins == sum(wins[entrant] for wins in summary.wins_by_first_dealer)
        assert found.points == sum(game.sheet.standings[side].points for game, side in sat)
        assert found.contracts == sum(score.contract > 0 for score in scores)
        assert found.sets == sum(score.is_set for score in scores)
        assert found.bags == sum(score.new_bags for score in scores)
        assert found.bag_penalties == sum(score.penalty_points for score in scores) / -100
        assert found.nils == [bid for bid, _ in calls].count(sp.NIL)
        assert found.nils_made == calls.count((sp.NIL, 0))
        assert found.double_nils == [bid for bid, _ in calls].count(sp.DOUBLE_NIL)
        assert found.double_nils_made == calls.count((sp.DOUBLE_NIL, 0))
        assert found.points_per_hand.value == found.points / summary.hands


def test_a_games_deals_depend_on_the_seed_and_its_number_alone():
    one = sp.simulate(sp.Rules(max_hands=2), "random", games=2, seed=5)
    other = sp.simulate(sp.Rules(max_hands=2, nil_value=50), "heuristic", games=3, seed=5)
    assert deals(one.game(1)) == deals(other.game(1)) != deals(one.game(0))


def test_rotation_plays_the_same_deals_from_each_side():
    summary = sp.simulate(
        sp.Rules(max_hands=3), ["heuristic", "random"], games=4, seed=5, rotate=True
    )
    assert deals(summary.game(2)) == deals(summary.game(3)) != deals(summary.game(1))
    assert [summary.game(number).winning_side for number in range(4)] == [0, 1, 0, 1]
    assert summary.wins == (4, 0)


def test_rotation_needs_whole_rounds():
    with pytest.raises(sp.SpadesError, match="a multiple of 3, such as 12"):
        sp.simulate("cutthroat", "random", games=10, seed=1, rotate=True)


def test_a_failing_bot_is_reported_with_the_game_and_seed():
    with pytest.raises(
        sp.BotError, match="in game 0 of the simulation with seed 4, the bot"
    ) as caught:
        sp.simulate("standard", ["random", lambda _view, _rng: "AS"], games=3, seed=4)
    assert caught.value.seat == caught.value.game.turn


def test_a_summary_is_a_value_that_prints_and_converts():
    summary = sp.simulate("short", ["heuristic", "random"], games=4, seed=2)
    twin = pickle.loads(pickle.dumps(summary))
    assert (twin, hash(twin)) == (summary, hash(summary))
    assert repr(summary) == "<Summary: 4 games, wins (4, 0)>"
    assert str(summary).startswith("4 games of short: ")
    assert "Side 1: random" in str(summary)
    as_json = json.loads(json.dumps(summary.to_dict(), allow_nan=False))
    assert (as_json["seed"], as_json["wins"], as_json["sides"][0]["win_rate"]["value"]) == (
        "2",
        [4, 0],
        1,
    )
