"""Rules with a planted flaw or reward, and the cause that ``validate`` names for each."""

import json
import pickle
from importlib.util import find_spec

import pytest

import spadeslib as sp
from spadeslib.bots import HeuristicBot, Style

pytestmark = [
    pytest.mark.skipif(not find_spec("numba"), reason="it plays thousands of games"),
    pytest.mark.usefixtures("compiled_engine"),
]

BASE = sp.Rules(double_nil=False, exchange_cards=0, target=300)
FREE_BAGS = BASE.replace(bag_limit=None)


def sides(game):
    return sp.score(game).sheet.rows[-1].sides


def big_contract(game):
    return [150 * (side.contract >= 8 and not side.is_set) for side in sides(game)]


def free_nil(game):
    failed = [
        bid == sp.NIL and won > 0 for bid, won in zip(game.bids, game.tricks_won, strict=True)
    ]
    return [100 * sum(failed[side::2]) for side in (0, 1)]


def gift_to_the_first_dealer(game):
    return None if game.sheet.rows else {game.dealer % 2: 150}


def fine_for_the_first_dealer(game):
    return None if game.sheet.rows else {game.dealer % 2: -60}


def gift_to_side(side, points):
    return lambda _game: {side: points}


def two_of_diamonds(game):
    two = sp.Card.parse("2D")
    trick = next(trick for trick in game.tricks if two in trick.cards)
    return {(trick.leader + trick.cards.index(two)) % 2: 300}


def prize_for_a_bad_start(game):
    points = [standing.points for standing in game.sheet.standings]
    is_due = len(game.sheet.rows) == 1 and min(points) < 0
    return {points.index(min(points)): 300} if is_due else None


def bags_worth_nine(game):
    return [8 * side.new_bags for side in sides(game)]


def found(report):
    return [(finding.level, finding.subject) for finding in report.findings]


def warnings(report):
    return [subject for level, subject in found(report) if level == "warning"]


@pytest.fixture(scope="module")
def stretched():
    return sp.validate(BASE, adjust=big_contract, games=24, engine="compiled")


def with_progress(make_report, *rules, **how):
    calls = []
    report = make_report(*rules, **how, engine="compiled", progress=lambda *c: calls.append(c))
    return report, calls


@pytest.fixture(scope="module")
def short_search():
    return with_progress(sp.validate, BASE, games=10)


@pytest.fixture(scope="module")
def compared():
    return with_progress(sp.compare, BASE, BASE, adjust=(None, big_contract), games=24)


def test_a_prize_for_a_big_contract_rewards_stretching(stretched):
    assert found(stretched) == [("note", "adaptation")]
    assert stretched.ok
    assert "players will adapt" in " ".join(str(stretched).split())
    adaptation = stretched.adaptation
    assert adaptation.bot.style.contract_range[0] == 8
    assert adaptation.description in stretched.findings[0].message
    assert adaptation.figures["set_rate"].low > stretched.figures["set_rate"].value


def test_the_styles_win_rate_holds_on_other_deals(stretched):
    bots, claimed = [stretched.adaptation.bot, "heuristic"], stretched.adaptation.win_rate
    again = sp.simulate(BASE, bots, games=2000, seed=5, rotate=True, adjust=big_contract)
    measured = again.sides[0].win_rate
    assert 0.55 < max(claimed.low, measured.low) < min(claimed.high, measured.high)


def test_an_adaptation_converts_and_pickles(stretched):
    data = json.loads(json.dumps(stretched.to_dict(), allow_nan=False))["adaptation"]
    assert HeuristicBot(Style(**data["style"])) == stretched.adaptation.bot
    assert data["figures"].keys() == stretched.figures.keys()
    assert pickle.loads(pickle.dumps(stretched)) == stretched


@pytest.mark.slow
def test_a_nil_that_cannot_lose_rewards_more_nils():
    report = sp.validate(BASE, adjust=free_nil, games=60)
    assert found(report) == [("note", "adaptation")]
    assert report.adaptation.bot.style.nil_bonus > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (gift_to_the_first_dealer, "first_dealer"),
        (fine_for_the_first_dealer, "first_dealer"),
        (two_of_diamonds, "luck"),
    ],
)
def test_one_cause_is_named_and_not_the_strategies_that_it_lets_through(rule, cause):
    assert found(sp.validate(BASE, adjust=rule, games=60)) == [("warning", cause)]


@pytest.mark.parametrize(
    ("rules", "side", "points"),
    [
        (BASE, 0, 40),
        pytest.param(BASE, 1, 40, marks=pytest.mark.slow),
        pytest.param(BASE.replace(mode="cutthroat"), 2, -40, marks=pytest.mark.slow),
    ],
)
def test_a_function_that_treats_a_side_by_its_number_is_not_taken_for_trailing(rules, side, points):
    report = sp.validate(rules, adjust=gift_to_side(side, points), games=10, engine="compiled")
    assert warnings(report) == ["side"]
    assert "trailing" not in [subject for _, subject in found(report)]
    assert f"side {side if rules.sides > 2 else 0} won" in report.findings[0].message


@pytest.mark.slow
def test_a_function_that_rewards_any_side_that_trails_is_named_for_that():
    def gift_to_the_trailer(game):
        points = [standing.points for standing in game.sheet.standings]
        return None if game.sheet.rows else [200 * (each < max(points)) for each in points]

    assert warnings(sp.validate(BASE, adjust=gift_to_the_trailer, games=20)) == ["trailing"]


@pytest.mark.slow
def test_a_stronger_bot_is_not_taken_for_a_favoured_side():
    report = sp.validate(BASE, bots=["heuristic", "beginner"], adjust=gift_to_side(0, 0), games=20)
    assert "side" not in warnings(report)


@pytest.mark.slow
def test_a_style_that_loses_on_purpose_is_a_warning():
    report = sp.validate(BASE, adjust=prize_for_a_bad_start, games=50)
    assert report.adaptation.bot.style.lose_until
    assert "adaptation" in warnings(report)


@pytest.mark.slow
def test_a_bag_worth_nine_gets_the_same_warning_as_an_option_and_as_a_function():
    option = sp.validate(FREE_BAGS.replace(bag_value=9))
    function = sp.validate(FREE_BAGS, adjust=bags_worth_nine, games=100)
    assert warnings(option) == warnings(function) == ["always the lowest bid"]


def test_a_style_must_beat_what_the_heuristic_already_wins_against_weaker_bots():
    report = sp.validate(BASE, bots=["heuristic", "casual"], games=60)
    assert report.adaptation is None


def test_a_short_search_says_so(short_search):
    report, _ = short_search
    assert ("note", "games") in found(report)
    assert "no problems" not in str(report)


def test_the_report_has_the_length_of_a_game_and_the_worth_of_skill():
    report = sp.validate(BASE, games=50)
    rows = sp.simulate(BASE, "heuristic", games=50, seed=0).game_rows()
    hands = sorted(row["hands"] for row in rows)
    assert report.hands_percentiles == (hands[4], hands[24], hands[44])
    assert 0.6 < report.skill.value < 0.72


@pytest.mark.parametrize("run", ["short_search", "compared"])
def test_progress_rises_to_its_total(run, request):
    _, calls = request.getfixturevalue(run)
    assert calls == sorted(calls)
    assert calls[-1] == (100, 100)
    assert len(set(calls)) > 10


def test_compare_says_which_variant_has_an_adaptation_and_compares_that_play(compared):
    report, _ = compared
    plain, rewarded = report.adaptations
    assert (plain, rewarded.bot.style.contract_range[0]) == (None, 8)
    assert "In B, a side that" in str(report)
    sets = {effect.figure: effect for effect in report.adapted_effects}["set_rate"]
    assert sets.b == rewarded.figures["set_rate"]
    assert sets.change.low > 0


@pytest.mark.slow
def test_a_function_that_takes_much_of_the_worth_of_skill_gets_a_note():
    def two_of_diamonds_for_less(game):
        return {side: points // 3 + 20 for side, points in two_of_diamonds(game).items()}

    report = sp.validate(BASE, adjust=two_of_diamonds_for_less)
    assert found(report) == [("note", "luck")]
    assert "without it" in report.findings[0].message
