"""Saving loses nothing, and a closed stream gives no traceback."""

import os
import shlex
import subprocess
import sys

import pytest
from helpers.errors import assert_states
from typer.testing import CliRunner

import spadeslib as sp
from spadeslib.cli.app import app

pytestmark = pytest.mark.skipif(os.name != "posix", reason="they need a POSIX shell")
SIMULATE = "simulate --games 9 --bots random --engine python --set max_hands=3 --rows hands --csv"
RECORD = sp.dumps(sp.new_game("short", seed=1, dealer=0))


def shell(folder, line, typed="", before=""):
    command = f"{before}\n{shlex.quote(sys.executable)} -B -m spadeslib {line}"
    done = subprocess.run(
        ["sh", "-c", command],
        cwd=folder,
        input=typed,
        capture_output=True,
        text=True,
        check=False,
        timeout=100,
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_resumed_record_keeps_its_permissions_and_its_link(tmp_path, mode):
    record, link = tmp_path / "game.json", tmp_path / "link.json"
    record.write_text(RECORD)
    record.chmod(mode)
    link.symlink_to("game.json")
    shell(tmp_path, "play --quick --resume link.json", "4\n")
    assert (link.is_symlink(), record.stat().st_mode & 0o777) == (True, mode)
    assert sp.load(record).bids[0] == sp.Bid(4)


@pytest.mark.parametrize("line", ["play --resume", SIMULATE])
def test_a_failed_write_names_the_file_and_leaves_the_folder_as_it_was(tmp_path, line):
    (tmp_path / "old").write_text(RECORD)
    done = shell(tmp_path, f"{line} old", before="ulimit -f 0")
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert_states(message, "Error: old:", "cannot save", "File too large")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old": RECORD}


def test_rows_can_be_written_to_a_pipe(tmp_path):
    assert "game,hand,dealer" in shell(tmp_path, f"{SIMULATE} /dev/stdout").stdout


@pytest.mark.parametrize(("redirect", "kept"), [(">>", "earlier\n"), (">", "")])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_rows_written_to_standard_output_follow_what_is_there(tmp_path, name, redirect, kept):
    (tmp_path / "log").write_text("earlier\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    expected = shell(tmp_path, f"{SIMULATE} rows").stdout + (tmp_path / "rows").read_text()
    shell(
        tmp_path,
        f"{SIMULATE} {name}; echo end",
        before=f"unset PYTHONUNBUFFERED; exec {redirect} log",
    )
    assert (tmp_path / "log").read_text() == f"{kept}{expected}end\n"


def test_a_rule_file_that_the_shell_has_emptied_is_not_taken_for_the_defaults(tmp_path):
    (tmp_path / "c.toml").write_text("target = 300")
    done = shell(tmp_path, "rules c.toml --set nil_value=50 > c.toml")
    assert (done.returncode, (tmp_path / "c.toml").read_text()) == (2, "")
    assert_states(done.stderr, "c.toml", "empty")


def test_a_game_does_not_save_over_what_another_program_saved(tmp_path, monkeypatch):
    path, conceded = tmp_path / "game.json", sp.concede(sp.loads(RECORD), 1)
    path.write_text(RECORD)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda _prompt: sp.dump(conceded, path) or "quit")
    done = CliRunner().invoke(app, ["play", "--quick", "--resume", str(path)])
    assert (done.exit_code, sp.load(path)) == (0, conceded)
    assert sp.load(tmp_path / "spades-1.json").turn == 0
    assert "changed by another program" in done.output


def test_a_null_character_in_a_name_is_refused_and_the_game_goes_on(tmp_path):
    done = shell(tmp_path, "play --quick --seed 1", f"save a\0b\nsave {'x' * 255}\n")
    assert_states(done.stdout, "path", "null character")
    assert sp.load(tmp_path / ("x" * 255)).seed == 1


@pytest.mark.parametrize(
    ("line", "status", "printed"),
    [
        ("rules >&-", 2, "Error: standard output is closed"),
        ("play --quick <&-", 0, "Saved."),
        ("play --quick 0>/dev/null", 0, "Saved."),
        ("rules short 2>&-", 0, "target = 250"),
    ],
)
def test_a_closed_stream(tmp_path, line, status, printed):
    done = shell(tmp_path, line)
    assert done.returncode == status
    assert printed in done.stdout + done.stderr
