"""Finds the header's pins that SPI or I2S has, whatever the settings say of a ring or a speaker."""

import os
from contextlib import suppress

from lcrbox.errors import Failure
from lcrbox.folders import CONFIG_TXT
from lcrbox.pi.devices.ring_spi import DEVICE as SPI_DEVICE
from lcrbox.pi.system import boot_options
from lcrbox.settings.model import I2S_PINS, SPI_PINS


def bus_pins() -> dict[int, str]:
    """Map each such pin to the name of its bus.

    The boot options are read, because a bus's driver may load after the box has started.
    """
    firmware = boot_options.FirmwareState()
    with suppress(Failure, OSError):
        firmware = boot_options.read(CONFIG_TXT).firmware
    pins: dict[int, str] = {}
    if firmware.is_on(boot_options.RING.switch) or os.path.exists(SPI_DEVICE):
        pins |= dict.fromkeys(SPI_PINS, "SPI")
    if firmware.has_i2s_card:
        pins |= dict.fromkeys(I2S_PINS, "I2S")
    return pins
