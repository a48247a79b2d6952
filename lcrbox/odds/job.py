"""Works out the odds in a child process, so that the box never waits and never loads NumPy."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.game import Rules, Table
from lcrbox.odds import Odds

LOWEST_PRIORITY = 19
EXACT_WORK = 10_000  # This covers a new game of four seats, or the end of a larger one.
GAMES = 5_000  # With this many, a chance is within 1.4 percentage points, 19 times in 20.
CPU_SECONDS = 6.0


class OddsJob:
    """A child process that works out one table's odds, at the lowest priority."""

    def __init__(self, table: Table) -> None:
        self._answer: str | None = None
        try:
            self._child = subprocess.Popen(
                [sys.executable, "-m", "lcrbox.odds.job", json.dumps(asdict(table))],
                cwd=Path(__file__).parents[2],  # The child must run this copy of lcrbox.
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Idle threads cost memory.
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Only Windows has it.
            )
        except OSError as error:
            raise Failure(f"the odds could not be worked out: {error}") from None
        if sys.platform != "win32":
            with suppress(OSError):  # The child may have exited already, and `result` will say why.
                os.setpriority(os.PRIO_PROCESS, self._child.pid, LOWEST_PRIORITY)

    def result(self) -> Odds | None:
        """Return the odds, or None while the child is still working."""
        if self._child.poll() is None:
            return None
        if self._child.returncode:
            reason = self._last_line() or f"exit status {self._child.returncode}"
            raise Failure(f"the odds could not be worked out: {reason}")
        fields = json.loads(self._last_line())
        return Odds(tuple(fields["win"]), fields["exact"])

    def cancel(self) -> None:
        """End the child, and wait until it has gone."""
        self._child.kill()
        self._last_line()

    def _last_line(self) -> str:
        """Wait for the child to exit. Its last line is the odds, or the error that ended it."""
        if self._answer is None:
            self._answer = self._child.communicate()[0].strip().rpartition("\n")[2]
        return self._answer


def estimate(table: Table, cpu_seconds: float = CPU_SECONDS) -> Odds:
    """Return the best odds that fit in the time. It loads NumPy, so only the child calls it."""
    from lcrbox.odds import exact, simulation

    if table.winner:
        win = tuple(float(seat == table.winner) for seat in range(1, table.seats + 1))
        return Odds(win, exact=True)
    if table.rules is Rules.CLASSIC and exact.work(table) <= EXACT_WORK:
        return Odds(exact.solve(table).win, exact=True)
    return Odds(simulation.quick_chances(table, GAMES, cpu_seconds), exact=False)


if __name__ == "__main__":
    fields = json.loads(sys.argv[1])
    fields |= {"tokens": tuple(fields["tokens"]), "rules": Rules(fields["rules"])}
    print(json.dumps(asdict(estimate(Table(**fields)))))
