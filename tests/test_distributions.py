"""The check that ``.ci/distributions`` makes before it builds a release."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest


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
