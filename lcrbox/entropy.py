"""Draws seeds. Bytes from a hardware generator, if there is one, are hashed with the kernel's."""

import hashlib
import logging
import os
import threading

from lcrbox.errors import Failure

DEVICE = "/dev/hwrng"
SAMPLE_BYTES = 64
FEWEST_VALUES = 32  # A fair sample has about 57 different bytes, and never this few.
SAMPLE_TIMEOUT_SECONDS = 0.02  # The start of a game waits this long for a sample that is not ready.

log = logging.getLogger(__name__)


class _Reading(threading.Thread):
    """Reads one sample, on a thread of its own because the read may never return."""

    def __init__(self, device: str) -> None:
        super().__init__(name="entropy", daemon=True)
        self._device = device
        self._sample = b""
        self._error = ""
        self.start()

    def run(self) -> None:
        try:
            with open(self._device, "rb", buffering=0) as device:
                while more := device.read(SAMPLE_BYTES - len(self._sample)):
                    self._sample += more
        except OSError as error:
            self._error = f"cannot be read: {error.strerror}"

    @property
    def has_failed(self) -> bool:
        return bool(self._error)

    def sample(self, timeout: float) -> bytes:
        self.join(timeout)
        if self.is_alive():
            raise Failure(f"{self._device} does not answer")
        if self._error:
            raise Failure(f"{self._device} {self._error}")
        words = {self._sample[at : at + 8] for at in range(0, SAMPLE_BYTES, 8)}
        if len(set(self._sample)) < FEWEST_VALUES or len(words) < SAMPLE_BYTES // 8:
            raise Failure(f"{self._device} is stuck or repeats itself")
        return self._sample


def read_hardware(timeout: float) -> bytes:
    """Return a sample from the hardware generator, or raise Failure with the cause."""
    return _Reading(DEVICE).sample(timeout)


class Seeds:
    """The source of each game's seed.

    Reads the next game's sample in advance, so that no game waits for the hardware.
    """

    def __init__(self, device: str = DEVICE) -> None:
        self._device = device
        self._reading = _Reading(device)
        self._last_sample = b""

    def draw(self) -> bytes:
        """Return a new seed. If the hardware fails, it comes from the kernel alone."""
        # At boot the device, or the permission to read it, may come late.
        if self._reading.has_failed:
            self._reading = _Reading(self._device)
        try:
            sample = self._reading.sample(SAMPLE_TIMEOUT_SECONDS)
            if sample == self._last_sample:
                raise Failure(f"{self._device} repeats itself")
            self._last_sample = sample
            log.info("seed from %s and os.urandom", self._device)
        except Failure as failure:
            sample = b""
            log.info("seed from os.urandom alone: %s", failure)
        if not self._reading.is_alive():
            self._reading = _Reading(self._device)
        return hashlib.sha256(sample + os.urandom(32)).digest()
