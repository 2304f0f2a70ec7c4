"""Whether a variant makes a sound game."""

import json
import pickle
import re
from pathlib import Path

import pytest

import spadeslib as sp
from spadeslib.analysis import validation

pytestmark = pytest.mark.usefixtures("compiled_engine")


def subjects(report, level):
    return [finding.subject for finding in report.findings if finding.level == level]


@pytest.mark.slow
@pytest.mark.parametrize("preset", [name for name in sp.PRESETS if name != "suicide"])
def test_the_only_flaw_in_a_preset_is_a_double_nil_that_is_always_on_offer(preset):
    rules = sp.PRESETS[preset]
    found = [finding.subject for finding in sp.validate(rules).findings]
    assert found == ["always double nil"] * rules.double_nil


@pytest.mark.slow
def test_a_spoiler_stalls_suicide_unless_there_is_a_losing_score():
    report = sp.validate("suicide", engine="compiled")
    assert (report.ok, subjects(report, "warning")) == (False, ["always nil"])
    mended = sp.validate(sp.PRESETS["suicide"].replace(losing_score=-500), engine="compiled")
    assert "unfinished after" not in str(mended)
    assert not any(probe.stalls for probe in mended.probes)


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 5))]
)
def test_it_pays_to_trail_at_the_club_until_double_nil_needs_a_larger_deficit(seed):
    rules = sp.load_rules(Path(__file__).parents[2] / "examples" / "data" / "club.toml")
    assert subjects(sp.validate(rules, seed=seed, engine="compiled"), "warning") == ["trailing"]
    assert sp.validate(rules.replace(double_nil_deficit=200), seed=seed, engine="compiled").ok


@pytest.mark.slow
def test_too_few_games_to_tell_give_a_note():
    report = sp.validate("short", games=1, abandon_after=20)
    assert "unfinished_rate" in subjects(report, "note")


@pytest.mark.slow
def test_a_deficit_mends_double_nil():
    assert sp.validate(sp.Rules(double_nil_deficit=100)).ok


@pytest.mark.slow
def test_a_token_deficit_does_not():
    report = sp.validate(sp.Rules(double_nil_deficit=10), games=50)
    assert "always double nil" in subjects(report, "warning")


@pytest.mark.slow
def test_a_strategy_that_may_or_may_not_pay_gets_more_games():
    report = sp.validate(sp.PRESETS["short"].replace(bag_value=10, bag_limit=None), games=160)
    assert [probe.games for probe in report.probes] == [40, 640, 40]


def test_a_strategy_that_never_wins_gets_no_more_games():
    report = sp.validate("individual", games=128, engine="compiled")
    assert [(probe.games, probe.win_rate.value) for probe in report.probes] == [(32, 0)] * 3


@pytest.mark.slow
def test_the_short_game_is_sound_and_the_report_says_who_played():
    report = sp.validate("short", games=50)
    assert (report.ok, report.findings, len(report.probes)) == (True, (), 3)
    assert report.states_checked > 2000
    summary = sp.simulate("short", "heuristic", games=50, seed=0)
    assert report.figures["hands_per_game"] == summary.hands_per_game
    sets, contracts = (sum(getattr(s, n) for s in summary.sides) for n in ("sets", "contracts"))
    assert report.figures["set_rate"].value == sets / contracts
    assert "50 games of heuristic bots" in str(report)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["bots"] == "heuristic"
    assert hash(pickle.loads(pickle.dumps(report))) == hash(report)


@pytest.mark.slow
def test_bags_worth_ten_show_that_bidding_low_costs_nothing():
    report = sp.validate(sp.Rules(bag_value=10, bag_limit=None))
    assert not report.ok
    assert subjects(report, "warning") == [
        "bag_value",
        "always double nil",
        "always the lowest bid",
    ]
    assert "bidding low costs nothing" in str(report)


def test_a_game_that_cannot_end_is_a_warning():
    report = sp.validate(sp.Rules(target=100_000), games=4, abandon_after=5)
    assert subjects(report, "warning") == ["unfinished_rate"]


@pytest.mark.slow
def test_a_strategy_that_stalls_the_game_is_a_warning():
    # The other side is buried in the bags that it is left, and its forced nils often fail.
    report = sp.validate("suicide", abandon_after=100)
    stalling = [probe.strategy for probe in report.probes if probe.stalls]
    assert stalling
    assert subjects(report, "warning") == stalling[:1]


@pytest.mark.slow
def test_a_blind_number_that_is_always_on_offer_and_easy_to_make_is_a_warning():
    rules = sp.PRESETS["short"].replace(blind_bid_min=5, blind_bid_deficit=0)
    assert subjects(sp.validate(rules, games=120), "warning") == ["luck", "always blind"]


def test_a_blind_number_that_is_seldom_on_offer_is_probed_and_is_no_warning():
    report = sp.validate(sp.PRESETS["short"].replace(blind_bid_min=6, max_hands=2), games=40)
    assert "always blind" in [probe.strategy for probe in report.probes]
    assert report.ok


@pytest.mark.parametrize(
    ("options", "impossible"),
    [
        ({"mode": "two_handed", "max_hands": 2}, {"double_nil_rate"}),
        (
            {"first_hand": "bids_itself", "max_hands": 1},
            {"nil_rate", "double_nil_rate", "bags_per_hand", "bag_penalties_per_game"},
        ),
        (
            {"first_hand": "bids_itself", "max_hands": 2, "bag_limit": 14},
            {"bag_penalties_per_game"},
        ),
    ],
)
def test_what_the_rules_make_impossible_is_exactly_zero(options, impossible):
    figures = sp.validate(sp.Rules(**options), games=2).figures
    never = {name for name, found in figures.items() if found == sp.Estimate(0, 0, 0)}
    assert never == {"unfinished_rate", *impossible}


def test_other_bots_play_the_games_and_meet_the_probes():
    report = sp.validate(sp.PRESETS["short"].replace(max_hands=2), games=8, bots="random")
    assert report.figures["set_rate"].value > 0.7
    assert report.probes[1].win_rate.value > 0.7
    assert "One side against random bots" in str(report)


def test_a_broken_invariant_is_an_error(monkeypatch):
    monkeypatch.setattr(validation, "broken_invariants", lambda _game: ["the points add up"])
    report = sp.validate("short", games=2)
    assert subjects(report, "error") == ["invariants"]
    assert not report.ok


def test_a_bonus_that_can_never_be_earned_gets_a_note():
    nil = sp.Bonus("Brave", 50, nils_made=1)
    report = sp.validate(sp.Rules(nil=False, max_hands=1, bonuses=[nil]), games=2)
    assert str(report.findings[-1]) == (
        "Note: the bonus Brave can never be earned: "
        "no hand under these rules meets its condition nils_made."
    )


def test_double_nil_in_the_standard_game_is_one_warning_in_shares_of_the_games():
    pytest.importorskip("numba", reason="a whole report takes minutes in Python")
    (warning,) = sp.validate("standard").findings
    assert warning.message.endswith("an even share is 50% and it should win under 35%.")


@pytest.mark.slow
def test_a_report_on_a_function_says_that_only_styles_were_tried():
    report = sp.validate("short", games=50, adjust=nothing)
    text = " ".join(str(report).split())
    assert "with nothing: no flaw found, but only styles were tried." in text
    assert "as a bonus, the rule would be tested in full" in text


def nothing(_game):
    return None


def test_in_html_the_verdict_stands_out_and_the_cells_are_apart():
    html = sp.validate("short", games=1)._repr_html_()
    assert re.search("<strong[^>]*>short: no flaw found", html)
    assert html.count("<td") == len(re.findall('<td style="[^"]*padding:', html)) > 0
