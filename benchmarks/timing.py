"""Timing rivals in turns, so that a noisy machine slows them alike."""

import platform
import statistics
import time
from pathlib import Path


def rates(contenders, rounds, clock=time.perf_counter):
    """For each callable, the work a second in each round. A call returns the work that it did."""
    found = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            start = clock()
            work = run()
            found[name].append(work / (clock() - start))
    return found


def report(found, name, peer, unit="hands"):
    ratios = [ours / theirs for ours, theirs in zip(found[name], found[peer], strict=True)]
    low, median, high = statistics.quantiles(ratios)
    print(
        f"{name}: {median:.2f} x {peer} (quartiles {low:.2f} and {high:.2f}); "
        f"{statistics.median(found[name]):,.0f} and {statistics.median(found[peer]):,.0f} {unit}/s"
    )


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    chip = f"{len(names)} x {names[0]}" if names else platform.processor()
    return f"{chip}, Python {platform.python_version()}"
