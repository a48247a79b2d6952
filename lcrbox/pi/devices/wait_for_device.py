"""Waits for a device, as the service may start before it has its driver or its permissions."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

from lcrbox import systemd
from lcrbox.errors import Failure

# systemd allows 90 seconds for a start.
TIMEOUT_SECONDS = 45
RETRY_SECONDS = 0.2

T = TypeVar("T")


class DeviceUnavailable(Failure):
    """A device is missing, or this user may not open it."""


class DeviceWaiter:
    """Retries devices that are not there yet.

    All waits share one deadline. Only the service waits, as a person wants an answer at once.
    """

    def __init__(self) -> None:
        self._deadline = time.monotonic()
        is_a_service = bool(os.environ.get("NOTIFY_SOCKET"))
        if is_a_service:
            self._deadline += TIMEOUT_SECONDS

    def wait_for(self, attempt: Callable[[], T]) -> T:
        """Repeat an attempt while its device is unavailable, up to the deadline."""
        while True:
            try:
                return attempt()
            except DeviceUnavailable:
                if time.monotonic() >= self._deadline:
                    raise
            systemd.notify("WATCHDOG=1")
            time.sleep(RETRY_SECONDS)
