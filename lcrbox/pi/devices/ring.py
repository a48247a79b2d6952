"""Drives the colour ring, and limits its current. If the ring fails, the game goes on."""

import logging
import time
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import Any

from lcrbox import systemd
from lcrbox.pi.devices.ring_spi import LATCH, ONE, ZERO, open_bus
from lcrbox.settings.model import RING_MILLIAMPS, Ring
from lcrbox.show.frame import BRIGHT, OFF, Frame
from lcrbox.show.screen.pages import blank

RETRY_SECONDS = 2
# These currents are a little higher than the makers' figures.
MILLIAMPS_PER_COLOUR = 20
MILLIAMPS_PER_DARK_PIXEL = 1
DIMMED = 0.25
# These are the eight SPI bytes that send each value, highest bit first.
_PULSES = [bytes(pulses) for pulses in product((ZERO, ONE), repeat=8)]

log = logging.getLogger(__name__)


class PixelRing:
    """The colour ring. `fault` says why it last failed, and is empty while it works."""

    def __init__(self, settings: Ring) -> None:
        self.settings = settings
        self.fault = ""
        self._bus: Any = None
        self._sent: object = None
        self._retry_at = 0.0

    def show(self, frame: Frame) -> None:
        """Send a frame's colours, if they have changed. A fault is retried later."""
        # A full redraw is sent even if it looks the same, which restores a ring that lost power.
        look = (frame.ring, frame.ring_peak, frame.contrast, frame.redraws, self.settings)
        if look == self._sent or time.monotonic() < self._retry_at:
            return
        try:
            self._transfer(_encode(frame, self.settings))
        except (OSError, ImportError) as error:
            self._release()
            if not self.fault:
                log.warning("playing on without the ring: %s", error)
            self.fault = str(error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            return
        if self.fault:
            log.info("the ring is back")
        self._sent = look
        self.fault = ""

    def close(self) -> None:
        """Darken the pixels, which would hold their last colour, and close the bus."""
        self._retry_at = 0
        self.show(Frame(blank(), contrast=OFF))
        self._release()

    def _transfer(self, data: bytes) -> None:
        if not self._bus:
            self._bus = open_bus()
            systemd.set_flag(systemd.RING_WAS_LIT)
        self._bus.transfer(data)

    def _release(self) -> None:
        bus = self._bus
        self._bus = None
        self._sent = None
        if bus:
            with suppress(OSError):
                bus.close()


def _encode(frame: Frame, ring: Ring) -> bytes:
    pixels = ring.pixels or 0
    scaling = _scaling_table(_safe_brightness(frame, ring))
    glow = (frame.ring or bytes(3 * pixels)).translate(scaling)
    wire = bytearray(len(ring.order) * pixels)
    for place, colour in enumerate(ring.order):
        if colour != "w":
            levels = glow["rgb".index(colour) :: 3]
            wire[place :: len(ring.order)] = _in_wire_order(levels, ring)
    return LATCH + b"".join(map(_PULSES.__getitem__, wire)) + LATCH


def _safe_brightness(frame: Frame, ring: Ring) -> float:
    level = ring.brightness / 100
    budget = RING_MILLIAMPS - MILLIAMPS_PER_DARK_PIXEL * (ring.pixels or 0)
    # The limit uses the peak of any pulse, so that the other pixels keep one brightness during it.
    at_full = max(sum(frame.ring), frame.ring_peak) / 255 * MILLIAMPS_PER_COLOUR
    if at_full:
        level = min(level, budget / at_full)
    return level if frame.contrast == BRIGHT else level * DIMMED


@lru_cache(maxsize=8)
def _scaling_table(level: float) -> bytes:
    return bytes(int(value * level) for value in range(256))


def _in_wire_order(clockwise: bytes, ring: Ring) -> bytes:
    if ring.direction != "clockwise":
        clockwise = clockwise[:1] + clockwise[:0:-1]
    split = len(clockwise) - ring.first
    return clockwise[split:] + clockwise[:split]
