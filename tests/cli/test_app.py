"""The commands that report, run as a user runs them."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers.errors import assert_states
from helpers.notices import complaints

import spadeslib as sp

DATA = Path(__file__).parent.parent.parent / "examples" / "data"
RECORD = Path(__file__).parent.parent / "formats" / "samples" / "record_format_1.json"
COMMAND = [sys.executable, "-m", "spadeslib"]


@pytest.fixture
def run(tmp_path):
    def run(line, *more, status=0, typed="", **environment):
        done = subprocess.run(
            [*COMMAND, *line.split(), *more],
            cwd=tmp_path,
            env=os.environ | environment,
            input=typed,
            capture_output=True,
            text=True,
            check=False,
        )
        done.stderr = complaints(done.stderr)
        assert (done.returncode, bool(done.stderr)) == (status, status == 2), done.stderr
        assert "Traceback" not in done.stderr
        assert "\x1b" not in done.stdout + done.stderr
        return done.stderr or done.stdout

    return run


def test_simulate_gives_the_librarys_summary(run):
    line = (
        "simulate --rules Joker-Deuce --set target=200 --bots heuristic,random --games 4 --rotate"
    )
    rules = sp.PRESETS["joker_deuce"].replace(target=200)
    summary = sp.simulate(rules, ["heuristic", "random"], games=4, seed=0, rotate=True)
    assert run(line) == f"{summary}\n"
    assert json.loads(run(line, "--json")) == summary.to_dict()


def test_simulate_writes_rows(run, tmp_path):
    assert "Games won" in run("simulate --rules short --games 3 --csv games.csv")
    games = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    hands = list(
        csv.DictReader(run("simulate --rules short --games 3 --csv - --rows hands").splitlines())
    )
    assert [row["game"] for row in games] == ["0", "1", "2"]
    assert sum(int(row["hands"]) for row in games) == len(hands)


@pytest.mark.slow
def test_validate_fails_on_a_warning(run):
    assert "no problems found" in run("validate short --games 50")
    report = run(
        "validate --rules short --set bag_value=10 --set bag-limit=none --games 8 --json", status=1
    )
    assert json.loads(report)["findings"][0]["subject"] == "bag_value"


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("compare short individual", ["mode", "tie_break"]),
        ("compare jokers", ["deck"]),
        ("compare --rules whiz --set target=9", ["target"]),
    ],
)
def test_compare(run, line, options):
    report = json.loads(run(line, "--games=2", "--json"))
    assert [difference["option"] for difference in report["differences"]] == options


def test_score_checks_totals_and_keeps_names_as_text(run, tmp_path):
    clean = (DATA / "thursday.csv").read_text()
    assert "all correct" in run("score", DATA / "thursday.csv")
    (tmp_path / "x.csv").write_text(
        clean.replace("125", "126").replace("East", "[red]É\x1b[2J"), "utf-8"
    )
    told = run("score x.csv", status=1, PYTHONIOENCODING="ascii", FORCE_COLOR="1")
    assert "[red]\\xc9\\x1b[2J & West" in told
    assert "the total is 125, not 126" in told
    assert json.loads(run("score x.csv --json", status=1))["ok"] is False


def test_replay_tells_a_record(run):
    told = run("replay", RECORD)
    assert "seat 3 bids double nil" in told
    assert told.endswith(f"{sp.load(RECORD).sheet}\n")
    assert json.loads(run("replay --json", RECORD))["events"][-1] == {
        "kind": "card_passed",
        "seat": 3,
    }


@pytest.mark.slow
def test_advise(run):
    advice = json.loads(run("advise 2.5432.5432.5432 --bids 3,4 --rollouts 50 --json"))
    assert advice["prospects"][0]["action"] == "nil"
    told = run("advise AS KS QS 2H 3H 4H 2D 3D 4D 2C 3C 4C 5C --rules mirror --bids 6")
    assert told.splitlines()[2].startswith("3 ")


@pytest.mark.slow
def test_advise_finds_a_deal_for_any_bids_that_the_spades_allow(run):
    line = "advise Q42.J532.A63.752 --rules mirror --rollouts 1 --bids"
    assert run(line, "nil,nil").splitlines()[2].startswith("3 ")
    assert_states(run(line, "6,5", status=2), "no deal", "seat 1's 5")


def test_advise_reads_a_notation_from_a_file_or_standard_input(run, tmp_path):
    game = sp.replay(sp.play_out(sp.new_game("short", seed=1), "heuristic", until="hand"))[45]
    seen = sp.view(game, game.turn)
    (tmp_path / "hand.txt").write_text(sp.notation(seen), "utf-16")
    expected = f"{sp.advise(seen, seed=0, rollouts=1)}\n"
    assert run("advise hand.txt --rollouts 1") == expected
    assert run("advise --rollouts 1", typed=sp.notation(game)) == expected
    wrong = sp.notation(seen).replace("Bids: ", "Bids: 44 ")
    assert_states(run("advise -", typed=wrong, status=2), "line 4 (Bids)", "44")
    assert_states(run("advise other.txt", status=2), "other.txt", "No such file")
    assert "ends at your turn" in run("advise -", typed=sp.notation(sp.view(game, None)), status=2)
    assert "standard input" in run("advise", sp.notation(seen), status=2)
    assert "own rules" in run("advise hand.txt --rules short", status=2)


def test_rules_describes_a_variant(run):
    assert (
        run("rules whiz --set target=9 --describe") == sp.Rules(bidding="whiz", target=9).describe()
    )
    assert "without --json" in run("rules --describe --json", status=2)


def test_a_setting_that_looks_like_a_place_in_a_file_is_refused_as_any_other(run):
    assert "--set line 9: x: cannot read 'line 9: x'" in run("rules --set", "line 9: x", status=2)


def test_a_setting_cannot_replace_the_rules_that_it_varies(run):
    assert "name a preset with --rules" in run("rules jokers --set preset=short", status=2)


@pytest.mark.slow
def test_vectors_are_the_librarys_and_stop_quietly_when_the_pipe_closes(run):
    assert run("vectors --cases 2").splitlines() == list(
        sp.conformance_vectors("standard", seed=0, cases=2)
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "vectors", "--cases=9999"], **pipes) as endless:
        endless.stdout.readline()
        endless.stdout.close()
        assert (endless.stderr.read(), endless.wait()) == (b"", 141)


@pytest.mark.slow
def test_rules_lists_everything_or_prints_a_file_that_it_reads_back(run, tmp_path):
    listed = run("rules")
    assert all(f"\n  {name} " in listed for name in [*sp.PRESETS, *sp.OPTIONS])
    assert json.loads(run("rules --json"))["options"]["target"]["default"] == 500
    (tmp_path / "mine").write_text(run("rules whiz --set target=9"))
    assert (
        json.loads(run("rules --rules mine --json"))
        == sp.PRESETS["whiz"].replace(target=9).to_dict()
    )


@pytest.mark.parametrize(
    ("line", "facts"),
    [
        ("simulate --rules shrot", ["no preset", "shrot", "short"]),
        ("simulate --rules club.toml", ["club.toml", "No such file or directory"]),
        ("simulate --set targt=1", ["--set targt=1", "no option", "'targt'", "target"]),
        ("simulate --set target", ["--set target", "cannot read", "'target'"]),
        ("simulate --games 0", ["games", "1 to 1,000,000,000,000,000", "not 0"]),
        ("simulate --games many", ["Invalid value", "--games"]),
        ("simulate --csv no/such.csv", ["no folder no"]),
        ("simulate --bots search --engine compiled", ["array_bot", "not search"]),
        ("compare", ["two variants"]),
        ("score .", ["Is a directory"]),
        ("replay \x1b[2J.json", ["\\x1b[2J.json", "No such file"]),
        ("advise AS", ["1 different card", "needs 13"]),
        ("advise 2.5432.5432.5432 --bids 14", ["seat 0", "bid 14"]),
        ("shuffle", ["No such command"]),
    ],
)
def test_bad_input_gets_one_message(run, line, facts):
    assert_states(run(line, status=2), *facts)


def test_replay_tells_draws_misdeals_forfeits_and_a_concession(run):
    told = run("replay", str(RECORD.with_name("record_format_2.json"))).splitlines()
    assert told.count("seat 0 calls a misdeal") == told.count("side 0 concedes") == 1
    assert "seat 0 bids blind 6" in told
    assert "side 0: set -120 (13 tricks forfeited) = -120" in told
    told = run("replay", str(RECORD.with_name("record_format_2_two_handed.json")))
    assert "\nseat 0 keeps BJ and discards LJ\n" in told
    assert told.count(" and discards ") + told.count(" and keeps ") == 26 + 3


@pytest.mark.parametrize(
    ("options", "actions"),
    [
        ("--rules two_handed --set deck=jokers --bids 4", {"nil", *map(str, range(1, 14))}),
        # The second to bid is the partner, who must bring the pair's bid up to 4.
        ("--rules tournament --bids 1", {*map(str, range(3, 14))}),
        ("--set first_hand=bids_itself --set misdeal=no_spades --set nil=off",
         {"misdeal", *map(str, range(1, 14))}),
    ],
)  # fmt: skip
def test_advise_under_house_rules(run, options, actions):
    advice = json.loads(run(f"advise .6543.6543.76543 --rollouts 1 --json {options}"))
    assert {prospect["action"] for prospect in advice["prospects"]} == actions


@pytest.mark.parametrize("command", ["validate", "compare"])
def test_the_commands_take_bots(command):
    arguments = [
        "short",
        "--set",
        "max_hands=1",
        "--games",
        "2",
        "--bots",
        "Heuristic,random",
        "--json",
    ]
    done = subprocess.run(
        [sys.executable, "-m", "spadeslib", command, *arguments], capture_output=True, text=True
    )
    assert json.loads(done.stdout)["bots"] == "heuristic & random"


HOUSE_RULES = """from sizes import GIFT
def gift(game):
    return [GIFT, 0]
def nothing(game):
    return None
def fails(game):
    return game.colour
"""


@pytest.fixture
def house(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "sizes.py").write_text("GIFT = 1000\n")
    (tmp_path / "club" / "house.py").write_text(HOUSE_RULES)
    (tmp_path / "broken.py").write_text("1 / 0\n")
    (tmp_path / "pad.csv").write_text("We bid,We tricks,They bid,They tricks\n6,7,5,6\n")


@pytest.mark.usefixtures("house")
def test_adjust_names_a_function_in_a_file(run):
    def report(line, name="gift"):
        return json.loads(run(f"{line} --adjust club/house.py:{name} --json"))

    assert report("simulate short --games 4 --workers 2")["wins"] == [4, 0]
    assert report("validate short --games 1", "nothing")["adjust"] == "nothing"
    assert report("compare short --games 1")["adjust"] == [None, "gift"]
    printed = run("score pad.csv --adjust club/house.py:gift")
    assert "1061" in printed.replace(",", "")
    assert "Added gift." in printed


@pytest.mark.usefixtures("house")
@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("house.py", "takes a file and a function"),
        ("club/house.py:fails", "'colour' (line 7)\n"),
        ("club/house.py:GIFT", "house.py has no function named 'GIFT'"),
        ("absent.py:gift", "absent.py"),
        ("broken.py:gift", "broken.py raised ZeroDivisionError: division by zero (line 1)"),
    ],
)
def test_a_bad_adjust_is_explained(run, place, words):
    assert words in run(f"simulate --adjust {place}", status=2)


@pytest.mark.parametrize(
    "setting", ["target=300,400", "target=50 100", "max_hands=5,100", "nil_value=100,0"]
)
def test_set_refuses_a_number_that_may_be_a_list(run, setting):
    assert_states(run("rules --set", setting, status=2), setting, "one number")


def test_set_takes_thousands_that_cannot_be_a_list(run):
    assert json.loads(run("rules --json --set target=1,000"))["target"] == 1000


def test_an_empty_entry_does_not_move_the_later_bids(run):
    assert "empty entry" in run("advise Q42.J532.A63.752 --bids 2,,6", status=2)


@pytest.mark.parametrize("code", ["sys.exit()", "def rule(game): sys.exit(0)"])
@pytest.mark.parametrize("workers", [1, 2])
def test_an_adjust_file_that_exits_is_an_error(run, tmp_path, code, workers):
    (tmp_path / "house.py").write_text(f"import sys\n{code}\n")
    line = f"simulate --games 2 --engine python --workers {workers} --adjust house.py:rule"
    assert "exit" in run(line, status=2).lower()


@pytest.mark.parametrize("line", ["replay", "rules", "simulate --games", "rules --set"])
def test_a_record_given_as_an_argument_is_not_repeated(run, line):
    message = run(line, sp.dumps(sp.new_game(seed=987654321)), status=2)
    assert ("987654321" in message, len(message) < 200) == (False, True)


def test_a_second_adjust_is_refused_and_does_not_replace_the_first(run):
    assert "one function" in run("simulate --adjust a.py:one --adjust b.py:two", status=2)
