"""Gives today's date, but only if it can be trusted. A Pi has no clock of its own."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from pathlib import Path

# systemd makes this file once it has set the clock from the network.
TIME_WAS_SYNCED = Path("/run/systemd/timesync/synchronized")
BOARD_MODEL = Path("/proc/device-tree/model")
# A phone that gives a date outside these years has not been set.
PLAUSIBLE_YEARS = range(2026, 2100)


class Calendar:
    """Knows the date from this computer's clock if that is sound, or else from the host's phone.

    With `may_have_a_clock`, any computer but a Raspberry Pi is taken to keep its own time.
    """

    def __init__(
        self, may_have_a_clock: bool = False, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._has_a_clock = may_have_a_clock and not _is_a_pi()
        self._clock = clock
        self._told: tuple[datetime, float] | None = None

    def today(self) -> str:
        """Return the date as 2026-12-30, or an empty string."""
        if self._has_a_clock:
            return date.today().isoformat()
        # The phone comes first, because nobody may have set the Pi's time zone.
        if self._told:
            local_time, at = self._told
            now = local_time + timedelta(seconds=self._clock() - at)
            return now.date().isoformat()
        if TIME_WAS_SYNCED.exists():
            return date.today().isoformat()
        return ""

    def tell(self, local_time: str) -> None:
        """Take the time that a phone shows, as 2026-12-30T19:04. It raises ValueError if absurd."""
        told = datetime.fromisoformat(local_time).replace(tzinfo=None)
        if told.year not in PLAUSIBLE_YEARS:
            raise ValueError(local_time)
        self._told = (told, self._clock())


def _is_a_pi() -> bool:
    return BOARD_MODEL.exists() and b"Raspberry Pi" in BOARD_MODEL.read_bytes()
