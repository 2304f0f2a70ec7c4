"""Check a score sheet that was kept in a spreadsheet.

Run it with a CSV file, or with none for the one in ``data/``.
"""

import sys
from pathlib import Path

import spadeslib as sp

path = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent / "data" / "thursday.csv"
try:
    check = sp.check_sheet(path, sp.Rules())
except (sp.SpadesError, OSError) as error:
    sys.exit(str(error))

print(check)
sys.exit(0 if check.ok else 1)
