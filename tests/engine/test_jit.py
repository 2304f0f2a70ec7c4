"""The compiled heuristic is compiled once, and not by each process."""

import subprocess
import sys

import pytest


def test_a_new_process_loads_it_from_the_cache():
    pytest.importorskip("spadeslib.engine.jit")._heuristic()
    code = "from spadeslib.engine import jit; print(jit._heuristic().cache_hits)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"
