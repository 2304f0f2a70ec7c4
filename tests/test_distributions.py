"""What differs on Windows, tried on any system, and the guard before a release is built."""

import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

import spadeslib as sp
from spadeslib.cli import play
from spadeslib.simulation import workers

WINDOWS = SimpleNamespace(platform="win32")


def test_on_windows_no_more_processes_are_asked_for_than_it_allows(monkeypatch):
    asked = []

    @contextmanager
    def pool(processes):
        asked.append(processes)
        with workers.ThreadPoolExecutor(1) as threads:
            yield threads

    monkeypatch.setattr(workers, "sys", WINDOWS)
    monkeypatch.setattr(workers, "_process_pool", pool)
    rules = sp.Rules(max_hands=1)
    assert sp.simulate(rules, "random", games=70, seed=1, workers=64, engine="python").games == 70
    assert asked == [61]


@pytest.mark.parametrize(("platform", "typed"), [("win32", '"my game"'), ("linux", "'my game'")])
def test_a_saved_games_name_is_quoted_for_the_systems_shell(monkeypatch, platform, typed):
    monkeypatch.setattr(play, "sys", SimpleNamespace(platform=platform))
    assert play.quote_for_shell(Path("my game")) == typed


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("git"), reason="needs bash and git")
def test_the_distributions_are_not_built_from_a_shallow_clone(tmp_path):
    def git(*words):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *author, *words], cwd=tmp_path, check=True, capture_output=True)

    shutil.copytree(Path(__file__).parent.parent / ".ci", tmp_path / "full" / ".ci")
    git("init", "full")
    git("-C", "full", "add", ".ci")
    git("-C", "full", "commit", "-m", "first")
    git("-C", "full", "commit", "--allow-empty", "-m", "second")
    git("clone", "--depth", "1", (tmp_path / "full").as_uri(), "shallow")
    command = ["bash", tmp_path / "shallow" / ".ci" / "distributions", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "git fetch --unshallow" in done.stderr
