"""A simulation is an experiment."""

import csv
import io
import json
import pickle
from statistics import fmean, stdev

import pytest
from helpers.errors import raises

import spadeslib as sp
from spadeslib.engine.estimates import student_t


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
    with raises(sp.BotError, "game 0", "simulation", "seed 4", "bot") as caught:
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


def test_the_figures_of_whole_games_are_those_of_the_games_themselves():
    summary = sp.simulate(sp.Rules(target=120), "heuristic", games=60, seed=3)
    games = [summary.game(number) for number in range(60)]
    dealers = [sp.replay(game)[0].dealer for game in games]
    by_dealer = [(dealer, game.winning_side) for dealer, game in zip(dealers, games, strict=True)]
    assert summary.first_dealer_win_rate.value == sum(d % 2 == w for d, w in by_dealer) / 60
    assert summary.wins_by_first_dealer == tuple(
        (by_dealer.count((dealer, 0)), by_dealer.count((dealer, 1))) for dealer in range(4)
    )
    held = []
    for game in games:
        if half := game.sheet.rows[: len(game.sheet.rows) // 2]:
            ours, theirs = (side.standing.points for side in half[-1].sides)
            held += [(ours < theirs) == game.winning_side] * (ours != theirs)
    assert summary.halfway_win_rate.value == sum(held) / len(held)


def test_the_rows_are_those_of_the_games_themselves():
    bots = ["heuristic", "random", "heuristic"]
    summary = sp.simulate(
        sp.PRESETS["cutthroat"].replace(max_hands=3), bots, games=6, seed=2, rotate=True
    )
    hands = summary.hand_rows()
    for number, found in enumerate(summary.game_rows()):
        game, turned = summary.game(number), number % 3
        dealer = (sp.replay(game)[0].dealer - turned) % 3
        assert (found["game"], found["rotation"], found["first_dealer"]) == (number, turned, dealer)
        assert (found["hands"], found["finished"]) == (len(game.sheet.rows), True)
        assert found["winner"] == (game.winning_side - turned) % 3
        assert found["points_0"] == game.sheet.standings[turned].points
        for count, row in enumerate(game.sheet.rows):
            hand = next(hands)
            assert (hand["game"], hand["hand"], hand["dealer"]) == (
                number,
                count + 1,
                (dealer + count) % 3,
            )
            assert (hand["bid_0"], hand["tricks_0"]) == (
                str(row.bids[turned]),
                row.tricks_won[turned],
            )
            assert hand["standing_1"] == row.sides[(turned + 1) % 3].standing.points
    assert (number, next(hands, None)) == (5, None)


def test_progress_counts_up_to_the_number_of_games():
    calls = []
    sp.simulate("short", "heuristic", games=30, seed=1, progress=lambda *told: calls.append(told))
    assert len(calls) > 1
    assert calls == sorted(set(calls))
    assert calls[-1] == (30, 30)


def test_rotated_games_count_as_one_sample_in_an_interval():
    # Equal bots win one each of a deal's two games, so the pairs do not vary as single games would.
    side = sp.simulate("short", "heuristic", games=40, seed=1, rotate=True).sides[0]
    assert side.win_rate.value == 0.5
    assert side.win_rate.high == pytest.approx(0.7007, abs=1e-4)  # Wilson's, for 20 trials


def test_rows_are_written_as_csv_to_a_path_or_an_open_file(tmp_path):
    summary, text = sp.simulate("short", "random", games=2, seed=1, abandon_after=3), io.StringIO()
    summary.to_csv(text, rows="hands")
    summary.to_csv(tmp_path / "hands.csv", rows="hands")
    assert (tmp_path / "hands.csv").read_text() == text.getvalue()
    as_text = [{key: str(value) for key, value in row.items()} for row in summary.hand_rows()]
    assert list(csv.DictReader(io.StringIO(text.getvalue()))) == as_text


@pytest.mark.parametrize("preset", ["standard", "cutthroat"])
def test_the_margin_is_students_interval_for_the_paired_differences(preset):
    rules = sp.PRESETS[preset].replace(max_hands=1)
    bots = ["heuristic", "random", "heuristic"][: rules.sides]
    summary = sp.simulate(rules, bots, games=20, seed=1, keep_rows=True)
    points = [[row[f"points_{k}"] for k in range(rules.sides)] for row in summary.game_rows()]
    ahead = [own - fmean(others) for own, *others in points]
    margin = summary.sides[0].margin_per_hand
    assert float(margin) == pytest.approx(fmean(ahead))
    assert margin.high - margin.value == pytest.approx(student_t(19) * stdev(ahead) / 20**0.5)
    assert sum(float(side.margin_per_hand) for side in summary.sides) == pytest.approx(0)
    assert "Margin a hand" in str(summary)
    assert summary.to_dict()["sides"][0]["margin_per_hand"] == margin.to_dict()


def test_the_report_has_a_margin_if_the_bots_differ_though_their_names_do_not():
    def three(_view, _rng):
        return 3

    def report(*plays):
        bots = [sp.bots.with_bidding(three, play=play) for play in plays]
        return str(sp.simulate(sp.Rules(max_hands=1), bots, games=2, seed=1))

    assert "Margin a hand" in report("heuristic", "random")
    assert "Margin a hand" not in report("heuristic", "heuristic")
