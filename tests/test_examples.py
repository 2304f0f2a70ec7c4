"""Each script in examples/ runs as a user would run it."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
SAYS = {
    "simulate.py": "Games won",
    "club_rules.py": "a sound game",
    "check_scores.py": "Checked 10 totals: all right.",
    "check_engine.py": "The engine agrees on all 80 cases.",
}


def test_every_script_is_listed():
    assert {script.name for script in EXAMPLES.glob("*.py")} == set(SAYS)


@pytest.mark.parametrize("script", SAYS)
def test_a_script_runs(script, tmp_path):
    run = [sys.executable, EXAMPLES / script]
    done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert SAYS[script] in done.stdout
