"""Each script in examples/ runs as a user would run it."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parent.parent / "examples"
SAYS = {
    "target_and_nils.py 4": "500, ignored: ",
    "fit_bidding.py 200": "Margin against HeuristicBot: ",
    "backend.py": "Side 0 conceded, and side 1 won.",
    "cluster.py": "100 games of short",
    "club_rules.py": "Warning: it pays to trail",
    "check_scores.py": "Checked 10 totals: all correct.",
    "check_engine.py": "The engine agrees on all 80 cases.",
}


def test_every_script_is_listed():
    assert {script.name for script in EXAMPLES.glob("*.py")} == {line.split()[0] for line in SAYS}


@pytest.mark.parametrize("line", SAYS)
@pytest.mark.slow
def test_a_script_runs(line, tmp_path):
    script, *arguments = line.split()
    run = [sys.executable, EXAMPLES / script, *arguments]
    done = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (int("Warning" in SAYS[line]), "")
    assert SAYS[line] in done.stdout
