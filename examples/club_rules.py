"""Do a club's house rules have flaws, and what do they change?

Run it with a rule file, or with none for the one in ``data/``.
"""

import sys
from pathlib import Path

import spadeslib as sp

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "data" / "club.toml"
rules = sp.load_rules(path)

report = sp.validate(rules)
print(report, end="\n\n")
print(sp.compare("standard", rules))
sys.exit(0 if report.ok else 1)
