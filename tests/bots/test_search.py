"""The search, as a bot and as advice."""

import json
import pickle
import random

import pytest
from helpers.examples import examples
from helpers.games import after_bids, after_cards, dealt, endgame, refused
from helpers.house_rules import STARTS, states_from
from hypothesis import given

import spadeslib as sp
from spadeslib import testing
from spadeslib.bots import SearchBot

pytestmark = pytest.mark.usefixtures("compiled_engine")


def advice_for(game, **options):
    return sp.advise(sp.view(game, game.turn), seed=1, **options)


@examples(60)
@given(testing.games().filter(lambda game: game.turn is not None))
def test_advice_covers_the_legal_actions_best_first_and_the_bot_takes_it(game):
    advice = advice_for(game, rollouts=50)
    assert sorted(str(each.action) for each in advice) == sorted(map(str, sp.legal_actions(game)))
    values = [each.points.value for each in advice]
    assert values == sorted(values, reverse=True)
    assert SearchBot(rollouts=50)(sp.view(game, game.turn), random.Random(1)) == advice[0].action


@pytest.mark.parametrize(
    ("step", "max_hands"),
    [(1, None), (9, None), (11, None), (30, None), (55, None), (55, 1), (-3, None)],
)
def test_without_the_fast_extra_the_search_is_the_same(step, max_hands):
    game = after_bids(dealt(exchange_blind=True, max_hands=max_hands), "DN", 3, 4, 4)
    state = sp.replay(sp.play_out(game, "heuristic", seed=1, until="hand"))[step]
    compiled = advice_for(state, rollouts=1, engine="compiled")
    assert advice_for(state, rollouts=1, engine="python") == compiled


def test_a_certain_outcome_is_valued_exactly():
    # Only hearts are left, so seat 0 takes one more trick wherever they lie.
    game = endgame(
        "AH 2H",
        "3H 4H",
        "5H 6H",
        "7H 8H",
        bids=[4, 3, 3, 3],
        tricks_won=[3, 3, 3, 2],
        bag_limit=None,
    )
    for prospect in advice_for(game):
        assert (prospect.success.value, prospect.tricks) == (1, 4)
    hands = ("AS KS", "3H 4H", "5H 6H", "7H 8H")
    game = endgame(*hands, bids=[4, 3, 3, 3], tricks_won=[3, 3, 3, 2], bag_limit=None)
    assert advice_for(game)[0].points == sp.Estimate(71 + 60, 131, 131)


def test_more_rollouts_narrow_the_interval_and_luck_does_not_end_the_search():
    game = sp.deal(sp.new_game("short", seed=1, dealer=0), {0: "3.K4.T2.AJT97532"})
    view = sp.view(after_bids(game, 6, 2, 2), 0)
    tables = [sp.advise(view, seed=0, rollouts=rollouts) for rollouts in (1, 10_000, 100_000)]
    for action in view.legal_actions[:4]:
        points = [next(row.points for row in table if row.action == action) for table in tables]
        low, middle, high = (each.high - each.low for each in points)
        assert low > middle > high
    nil = next(row for row in tables[-1] if row.action == sp.NIL)
    assert -24.5 < nil.points.low < nil.points.high < -12.5  # Far longer runs give -18.5.
    assert SearchBot(rollouts=100_000)(view, random.Random(0)) == tables[-1][0].action


@pytest.mark.slow
def test_the_best_rows_interval_holds_the_long_run_value():
    view = sp.view(dealt({0: "Q42.J532.A63.752"}, "short"), 0)
    truth = {row.action: row.points.value for row in sp.advise(view, seed=-1, rollouts=200_000)}
    firsts = [sp.advise(view, seed=seed, rollouts=1)[0] for seed in range(200)]
    assert sum(row.points.low <= truth[row.action] <= row.points.high for row in firsts) >= 186


def test_the_games_end_counts():
    hands = ("AS KS", "3H 4H", "5H 6H", "7H 8H")

    def points(ours, theirs):
        start = [sp.Standing(ours), sp.Standing(theirs)]
        game = endgame(*hands, tricks_won=[3, 3, 3, 2], start=start, bag_limit=None)
        return advice_for(game)[0].points.value

    # From level, a game won is worth 200. With a lead in hand, less of it is still to gain.
    assert points(450, 450) == 200
    assert 0 < points(450, 0) < points(450, 400) < 200


def test_a_nil_with_the_ace_of_spades_has_no_chance_and_a_low_hand_a_good_one():
    def nil(hand):
        return next(each for each in advice_for(dealt({0: hand}, "short")) if each.action == sp.NIL)

    assert nil("A32.5432.432.432").success.value == 0
    assert nil("2.5432.5432.5432").success.low > 0.9


def test_the_bids_tell_where_the_high_cards_are():
    # A nil with the queen of spades is safe only if the partner has the spades above it.
    game = dealt({3: "Q2.5432.5432.432"}, "short")

    def nils_chance(*bids):
        advice = advice_for(after_bids(game, *bids))
        return next(each.success.value for each in advice if each.action == sp.NIL)

    assert nils_chance(2, 7, 2) > nils_chance(7, 2, 2) + 0.3


@pytest.mark.parametrize("seed", range(28, 34))
def test_it_keeps_a_top_spade_in_the_draw(seed):
    hand = sp.play_out(sp.new_game("two_handed", seed=seed), "heuristic", seed=1, until="hand")
    views = [sp.view(game, game.turn) for game in sp.replay(hand) if game.phase == "drawing"]
    offers = [view for view in views if view.drawn in sp.CardSet.parse("AS KS QS")]
    assert {sp.advise(view, seed=1)[0].action for view in offers} == {sp.KEEP}


def test_it_does_not_count_on_opponents_to_duck():
    # Only side 0 needs a trick. The heuristic would let the king win, which gives 96%.
    hands = "KH 3H 2C 3C", "AH 2H 5C 6C", "4H 5H 8C 9C", "6H 7H KC QC"
    game = endgame(*hands, bids=[1, 2, 1, 2], tricks_won=[0, 4, 1, 4])
    king = next(each for each in advice_for(game) if str(each.action) == "KH")
    assert king.success.high < 0.92


def test_advice_is_a_value_that_prints_and_converts():
    advice = advice_for(after_cards(endgame("4H 5C", "AH 6C", "3H 7C", "4S 2D"), "4H AH 3H"))
    assert pickle.loads(pickle.dumps(advice)) == advice
    assert str(advice).startswith("Action")
    assert len(json.loads(json.dumps(advice.to_dict(), allow_nan=False))["prospects"]) == 2


def test_only_the_seat_on_turn_gets_advice():
    with refused("not_your_turn", "seat 0", "turn"):
        sp.advise(sp.view(dealt(), 1), seed=1)


@pytest.mark.parametrize("preset", sp.PRESETS)
@pytest.mark.parametrize(
    "bot", ["heuristic", pytest.param(SearchBot(rollouts=1), id="search", marks=pytest.mark.slow)]
)
def test_the_bots_beat_random_play_under_every_preset(preset, bot):
    rules = sp.PRESETS[preset].replace(max_hands=6)
    bots = [bot, *["random"] * (rules.sides - 1)]
    assert sp.simulate(rules, bots, games=12, seed=1, rotate=True).wins[0] >= 10


@pytest.mark.parametrize("start", STARTS)
def test_the_search_chooses_legal_actions(start):
    states = states_from(start)
    for game in (*states[:3], *states[3::9]):
        if game.turn is not None:
            seen = sp.view(game, game.turn)
            assert SearchBot(rollouts=1)(seen, random.Random(1)) in seen.legal_actions


@pytest.mark.parametrize("start", ["draw", "misdeal", "blind on offer"])
def test_advice_covers_the_new_actions(start):
    game = STARTS[start]()
    advice = sp.advise(sp.view(game, 0), seed=1, rollouts=1)
    assert {prospect.action for prospect in advice} == set(sp.legal_actions(game))
    assert all(each.tricks > 2 for each in advice if each.action == sp.MISDEAL)


def test_advice_in_the_draw_says_that_its_points_are_for_tricks():
    assert "10 for each trick" in str(advice_for(sp.deal(sp.new_game("two_handed", seed=1))))


def test_a_card_that_a_bonus_names_is_not_equal_to_its_neighbour():
    # The second lead may be ruffed, so the card that has the bonus goes first.
    hands = "KH QH", "3H 2S", "5H 6H", "7H 8H"
    for card in ("KH", "QH"):
        bonus = sp.Bonus("Winner", 50, wins_with=card)
        named, other = advice_for(endgame(*hands, tricks_won=[3, 3, 3, 2], bonuses=[bonus]))
        assert str(named.action) == card
        assert named.points.value > other.points.value + 5


def test_it_bids_for_a_bonus():
    def bid(**options):
        game = after_bids(dealt({2: "A42.K532.Q63.752"}, "short", **options), 3, 2)
        return advice_for(game)[0].action

    assert bid() != sp.Bid(3) == bid(bonuses=[sp.Bonus("Twins", 100, bid_gap=0, made=True)])


def exchange_advice(**options):
    game = dealt({0: "432.KQ2.5432.432"}, exchange_cards=1, **options)
    return {str(each.action): each for each in advice_for(after_bids(game, "DN", 3, 4, 4))}


def test_cards_in_sequence_are_not_equal_to_pass():
    # The partner can cover the queen with the king, but not the king with the queen.
    advice = exchange_advice()
    assert advice["KH"].success.low > advice["QH"].success.high + 0.1


def test_it_passes_for_a_bonus():
    assert next(iter(exchange_advice())) == "KH"
    assert next(iter(exchange_advice(bonuses=[sp.Bonus("King", -300, wins_with="KH")]))) != "KH"


def test_the_work_of_advice_follows_its_rollouts():
    game = dealt({0: "Q42.J532.A63.752"}, "short")
    few, some, many = (advice_for(game, rollouts=n)[0].rollouts for n in (1, 500, 2000))
    assert 40 == few < some < many
