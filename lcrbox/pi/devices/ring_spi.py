"""Opens the ring's SPI bus, and defines the signal on it.

This is apart from ring.py so that the ring can be darkened after a crash without loading Pillow.
"""

from contextlib import closing
from typing import Any

DEVICE = "/dev/spidev0.0"
HERTZ = 6_400_000
LARGEST_TRANSFER = 4096
# Each bit is sent as one SPI byte: a short pulse for a zero, and a long pulse for a one.
ZERO = 0xC0
ONE = 0xF0
# Newer pixels need the line low for 280 µs. It may idle high, so this is sent first and last.
LATCH = bytes(240)


def open_bus() -> Any:
    """Return the ring's SPI bus, or raise OSError."""
    import periphery

    return periphery.SPI(DEVICE, 0, HERTZ)


def darken() -> None:
    """Switch off a ring of any length, with the largest transfer that the bus allows."""
    with closing(open_bus()) as bus:
        bus.transfer(LATCH + bytes([ZERO]) * (LARGEST_TRANSFER - 2 * len(LATCH)) + LATCH)
