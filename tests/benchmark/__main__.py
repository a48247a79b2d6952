"""`python -m tests.benchmark [PART ...]` prints a Markdown table."""

import importlib
import sys

PARTS = (
    "display",
    "live",
    "show",
    "pages",
    "voice",
    "growth",
    "decade",
    "files",
    "tenfold",
    "odds",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"there is no part {unknown.pop()}; choose from {', '.join(PARTS)}")
print("| Measure | Baseline | lcrbox | Target | Met |\n|---|---|---|---|---|")
for part in sys.argv[1:] or PARTS:
    for *cells, met in importlib.import_module(f"tests.benchmark.{part}").measure():
        print(f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |", flush=True)
