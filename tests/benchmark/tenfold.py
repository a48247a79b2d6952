"""Measures the upgrade and `verify` on 100 years of play, against ten.

The games have one token each, which keeps this part to a few minutes.
"""

import tempfile
from pathlib import Path

from tests.benchmark.files import cost
from tests.benchmark.growth import ratio
from tests.benchmark.years import TEN_YEARS, old_store

UPGRADE = """
from pathlib import Path
from lcrbox.store.convert import replace
assert not replace(Path(sys.argv[1]), lambda done: None)[1].losses
"""


def costs(nights):
    with tempfile.TemporaryDirectory() as scratch:
        folder = old_store(Path(scratch, "state"), nights, tokens=1)
        return cost(folder / "games.db", program=UPGRADE), cost("verify", "--state-dir", folder)


def measure():
    jobs = zip(["The upgrade", "`verify`"], costs(TEN_YEARS), costs(10 * TEN_YEARS), strict=True)
    for job, (short, small), (long, large) in jobs:
        name = f"{job} of 100,000 games, against 10,000"
        yield ratio(f"{name}: CPU", short, long, "s", 1, 12)
        yield ratio(f"{name}: memory", small, large, "MB", 1, 1.1)
