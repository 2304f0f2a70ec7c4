"""How often validate finds that a bonus pays, and how long it takes on one core.

    python benchmarks/bonuses.py [--seeds N] [RULE_FILE ...]

Without files it tries eight bonuses that reward a change of play, and one of a single point.
"""

import argparse
import statistics
import time

from timing import machine

import spadeslib as sp

BONUSES = [
    sp.Bonus("Twins", 50, bid_gap=0, made=True),
    sp.Bonus("Black lady", -50, takes="QS"),
    sp.Bonus("Last trick", 50, trick="last"),
    # Under each of these, a few lines of special play gain 11 to 18 points a hand.
    sp.Bonus("Lucky seven", 70, contract=7, made=True),
    sp.Bonus("Catch the tens", 35, takes="TC TD TH"),
    sp.Bonus("Little trump", 100, wins_with="2S"),
    sp.Bonus("Fast start", 150, first_tricks="3 or more"),
    sp.Bonus("Carry your partner", 75, bid_gap="3 or more", made=True),
    sp.Bonus("One point", 1, trick="last"),
]


def measure(rules, seeds):
    gains, times, notes = [], [], []
    for seed in range(seeds):
        start = time.process_time()
        report = sp.validate(rules, seed=seed)
        times.append(time.process_time() - start)
        gains.append(report.bonus_gain.value)
        notes += (each.message for each in report.findings if each.subject == "bonuses")
    doubts = sum("cannot tell" in note for note in notes)
    print(
        f"{', '.join(bonus.name for bonus in rules.bonuses)}: found on {len(notes) - doubts} of "
        f"{seeds} seeds, and in doubt on {doubts}; a gain of {statistics.fmean(gains):.1f}; "
        f"{min(times):.0f} to {max(times):.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    print(machine())
    sp.warm_up()
    usual = [sp.PRESETS["short"].replace(target=300, bonuses=[bonus]) for bonus in BONUSES]
    for rules in list(map(sp.load_rules, arguments.files)) or usual:
        measure(rules, arguments.seeds)
