"""How many of mutmut's small changes to rules/ and game/ the tests catch, and which they miss.

    pip install mutmut==3.10.0
    python benchmarks/mutation.py [PATTERN]

PATTERN is a regular expression for the functions to change, such as ``rules.scoring``. It needs
``os.fork``. ``mutmut run`` would take hours, since it starts pytest for each change. Here the tests
are collected once, and the one that caught a function's last change is tried first.
"""

import os
import re
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from functools import partial, reduce
from importlib import import_module
from inspect import unwrap
from multiprocessing import get_context
from pathlib import Path
from textwrap import indent

import libcst
import pytest
from _pytest.runner import runtestprotocol
from mutmut.mutation.file_mutation import create_mutations

from spadeslib.values.rules import int_rules

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("rules", "game")
TESTS = [
    "rules", "values", "game", "display", "compatibility", "test_errors.py",
    "support/test_arguments.py", "engine/test_bulk.py", "engine/test_counts.py",
    "formats/test_expressions.py", "formats/test_pydantic_schemas.py", "bots/test_built_in.py",
    "bots/test_play_out.py", "simulation/test_simulate.py", "formats/test_tournament_files.py",
    "formats/test_sheet_adjust.py", "inference/test_claims.py",
    "simulation/test_simulate_adjust.py",
]  # fmt: skip
# A change that no test catches runs them all, so the longest are left out.
LONGEST_TEST_SECONDS = 0.5
MOST_BYTES = 4 << 30
FORK = get_context("fork")


def mutants_by_function(pattern):
    """For each function's name: the function, and the source and a note of each mutant of it."""
    for path in sorted(p for folder in FOLDERS for p in ROOT.glob(f"src/spadeslib/{folder}/*.py")):
        module = import_module(f"spadeslib.{path.parent.name}.{path.stem}")
        tree, mutations, *_ = create_mutations(str(path), path.read_text())
        names = {node: [node.name.value] for node in tree.body if hasattr(node, "name")}
        for owner in [node for node in names if isinstance(node, libcst.ClassDef)]:
            methods = (node for node in owner.body.body if isinstance(node, libcst.FunctionDef))
            names |= {node: [owner.name.value, node.name.value] for node in methods}
        found = defaultdict(list)
        for mutation in mutations:
            if isinstance(node := mutation.contained_by_top_level_function, libcst.FunctionDef):
                change = mutation.original_node, mutation.mutated_node
                note = " -> ".join(" ".join(tree.code_for_node(n).split()) for n in change)
                found[node].append((tree.code_for_node(node.deep_replace(*change)), note))
        for node, mutants in found.items():
            if re.search(pattern, name := ".".join([module.__name__, *names[node]])):
                function = reduce(getattr, names[node], module)
                yield name, unwrap(getattr(function, "__func__", function)), mutants


def mutate(function, source):
    """Change a function in place, so that every module which imported it has the change."""
    defined = {}
    # Only in a class does a method that calls super() compile to the same free variables.
    in_class = f"from __future__ import annotations\nclass Owner:\n{indent(source, '    ')}"
    exec(in_class, function.__globals__, defined)
    mutant = vars(defined["Owner"])[function.__name__]
    mutant = getattr(mutant, "__func__", mutant)
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(function, part, getattr(mutant, part))


def passes(test):
    int_rules.cache_clear()  # Or the rules that it applies would not run.
    return not any(report.failed for report in runtestprotocol(test, log=False))


def survey(tests, sender):
    """Send each test's time, and the functions that it calls."""
    found = []
    for test in tests:
        start, called = time.process_time(), set()
        assert passes(test), f"{test.nodeid} fails with no change"
        if (seconds := time.process_time() - start) < LONGEST_TEST_SECONDS:
            sys.setprofile(lambda frame, *_, add=called.add: add(frame.f_code))
            assert passes(test), f"{test.nodeid} fails when it is run again"
            sys.setprofile(None)
        found.append((seconds, {(code.co_filename, code.co_qualname) for code in called}))
    sender.send(found)


def try_mutant(function, source, tests, order, reached):
    """Run tests until one fails or hangs. ``reached`` is left at its number, or at -1."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    mutate(function, source)
    for reached.value in order:
        signal.setitimer(signal.ITIMER_PROF, 10 * LONGEST_TEST_SECONDS)
        if not passes(tests[reached.value]):
            return
    reached.value = -1


class MutationRun:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, pattern):
        self.pattern = pattern

    def pytest_runtestloop(self, session):
        tests, (receiver, sender) = session.items, FORK.Pipe(duplex=False)
        FORK.Process(target=survey, args=(tests, sender)).start()
        sender.close()
        seconds, calls = zip(*receiver.recv(), strict=True)
        quickest_first = sorted(range(len(tests)), key=seconds.__getitem__)
        made, caught = Counter(), Counter()
        for name, function, mutants in mutants_by_function(self.pattern):
            key, folder = (function.__code__.co_filename, function.__qualname__), name.split(".")[1]
            order = [number for number in quickest_first if key in calls[number]]
            for source, note in mutants:
                made[folder] += 1
                if is_caught(partial(try_mutant, function, source, tests), order):
                    caught[folder] += 1
                else:
                    print(f"missed in {name}: {note}", flush=True)
        for folder, count in made.items():
            print(f"{folder}/: caught {caught[folder]} of {count}, {caught[folder] / count:.1%}")
        return True


def is_caught(trial, order):
    """Try a mutant in a process of its own, and move the test that catches it to the front."""
    reached = FORK.RawValue("i", -2)
    process = FORK.Process(target=trial, args=(order, reached))
    process.start()
    process.join()
    assert reached.value != -2, "the change could not be made"
    if reached.value >= 0:
        order.insert(0, order.pop(order.index(reached.value)))
    return reached.value >= 0


if __name__ == "__main__":
    os.environ["NUMBA_DISABLE_JIT"] = "1"  # Compiled code would not see a change.
    arguments = ["-q", "-n0", "--tb=no", "-k", "not internal_error_escape"]
    paths = [str(ROOT / "tests" / path) for path in TESTS]
    sys.exit(pytest.main([*arguments, *paths], [MutationRun("".join(sys.argv[1:]))]))
