"""What a side gains by playing for the bonuses, as validate and compare report it."""

import json
import pickle

import pytest

import spadeslib as sp
from spadeslib import Bonus
from spadeslib.analysis import bonus_play

pytestmark = pytest.mark.usefixtures("compiled_engine")

SHORT = sp.PRESETS["short"]
TWINS, LAST = Bonus("Twins", 50, bid_gap=0, made=True), Bonus("Last", 50, trick="last")


def report_on(bonus, rules=SHORT, **options):
    return sp.validate(rules.replace(bonuses=[bonus]), **options)


def notes(report):
    return [each.message for each in report.findings if each.subject == "bonuses"]


@pytest.mark.slow
@pytest.mark.parametrize("bonus", [TWINS, Bonus("Lady", -50, takes="QS")], ids=repr)
def test_a_bonus_that_no_style_exploits_is_found(bonus):
    report = report_on(bonus)
    assert report.ok
    assert str(report).startswith(f"short with {bonus.name}: no flaw found, but players will adapt")
    gain, (ignoring, playing) = report.bonus_gain, report.bonuses_earned[bonus.name]
    assert notes(report) == [
        f"a side that plays for the bonuses gains {gain.value:.0f} points a hand "
        f"({gain.low:.0f} to {gain.high:.0f}) over one that ignores them."
    ]
    assert 0 < gain.low < gain.value < gain.high < 40
    assert playing.low > ignoring.high if bonus.points > 0 else playing.high < ignoring.low


@pytest.mark.slow
def test_a_bonus_of_one_point_is_no_finding():
    report = report_on(Bonus("Last", 1, trick="last"), games=60)
    assert str(report).startswith("short with Last: no problems found.")
    assert report.bonus_gain.high < 1
    assert "Playing for it" in str(report)


@pytest.mark.slow
def test_a_bonus_that_skill_wins_is_not_taken_for_luck_but_one_that_is_dealt_is():
    def warnings(**condition):
        report = report_on(Bonus("Big", 1000, **condition), games=60)
        return [each.subject for each in report.findings if each.level == "warning"]

    assert "luck" in warnings(takes="AS")
    assert "luck" not in warnings(trick=7)


def test_too_few_hands_say_that_they_cannot_tell():
    report = report_on(LAST, SHORT.replace(max_hands=1), games=2)
    assert "cannot tell whether that pays; try more games" in notes(report)[0]
    assert "no problems" not in str(report)
    data = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert data["bonus_gain"] == report.bonus_gain.to_dict()
    assert data["bonuses_earned"]["Last"][1]["value"] == report.bonuses_earned["Last"][1].value
    assert hash(pickle.loads(pickle.dumps(report))) == hash(report)


def test_the_hands_are_played_from_the_scores_of_ordinary_games():
    report = report_on(Bonus("Behind", 5, lead="-20 or less"), games=10)
    assert 0.1 < report.bonuses_earned["Behind"][0].value < 0.5


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"workers": 2}, {"engine": "python"}])
def test_the_workers_and_the_engine_do_not_change_the_gain(options):
    rules = sp.PRESETS["individual"].replace(max_hands=1)
    assert report_on(LAST, rules, games=1, **options) == report_on(LAST, rules, games=1)


@pytest.mark.slow
def test_python_plays_only_a_few_hands_and_says_so(monkeypatch):
    monkeypatch.setattr(bonus_play, "_MOST_GAMES_IN_PYTHON", 0.1)
    report = report_on(LAST, SHORT.replace(max_hands=1), games=1, engine="python")
    assert "In 2 hands, one cannot tell" in notes(report)[0]
    assert "fast extra" in notes(report)[0]


def test_most_of_the_progress_is_that_of_the_search():
    done = []
    report_on(LAST, games=4, progress=lambda share, _: done.append(share))
    assert done == sorted(done)
    assert any(20 < share < 90 for share in done)
    assert done[-1] == 100


def test_compare_gives_the_gain_of_the_variant_that_has_bonuses():
    report = sp.compare(SHORT, SHORT.replace(bonuses=[TWINS]), games=4)
    assert report.bonus_gains[0] is None
    assert f"In B, a side that plays for the bonuses gains {report.bonus_gains[1].value:z.0f}" in (
        str(report)
    )


def test_rules_without_bonuses_have_no_gain():
    report = sp.validate(SHORT, games=2)
    assert (report.bonus_gain, report.bonuses_earned) == (None, {})
    assert "Earned a hand" not in str(report)
