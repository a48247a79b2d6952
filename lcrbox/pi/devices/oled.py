"""Drives the OLED through luma.oled. It sends only what changed, and survives being unplugged."""

import errno
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

import luma.core.error
import luma.oled.device
from luma.core.interface.serial import i2c
from PIL.Image import Image

from lcrbox.errors import Failure
from lcrbox.pi.devices.gpiochip import CONSUMER, holder
from lcrbox.pi.devices.oled_diff import ShadowBuffer, pixels
from lcrbox.pi.devices.wait_for_device import DeviceUnavailable, DeviceWaiter
from lcrbox.settings.model import I2C_BUS, Display, Settings
from lcrbox.settings.values import DISPLAY_ADDRESSES
from lcrbox.show.frame import DIM, OFF, Frame

DISPLAY_OFF = 0xAE
NO_OPERATION = 0xE3
# luma wraps some bus errors in its own class, and lets others through unchanged.
BUS_ERRORS = (OSError, luma.core.error.Error)
# An empty bus fails at once, with EREMOTEIO or ENXIO. A bus with a line held low fails slowly.
# The Pi's driver can give EIO for either.
JAM_ERRORS = {errno.ETIMEDOUT, errno.EAGAIN, errno.EBUSY}
# An attempt on a jammed bus stalls the game, so the pause after it is many times as long.
JAM_PAUSE_FACTOR = 10
# A fault page is tried again at once, because no later frame will repair a glitch.
FAULT_PAGE_TRIES = 2

log = logging.getLogger(__name__)


class BusJammed(Failure):
    """The bus is jammed, or may be."""


class _NoFullFrames:
    """Switches off a luma driver's own drawing.

    luma's display() sends whole frames, packed by a call that Pillow is removing.
    """

    def display(self, image: object) -> None:
        pass


class _Ssd1306(_NoFullFrames, luma.oled.device.ssd1306):  # type: ignore[misc]
    pass


class _Ssd1309(_NoFullFrames, luma.oled.device.ssd1309):  # type: ignore[misc]
    pass


class _Ssd1315(_NoFullFrames, luma.oled.device.ssd1315):  # type: ignore[misc]
    pass


class _Sh1106(_NoFullFrames, luma.oled.device.sh1106):  # type: ignore[misc]
    pass


DRIVERS: dict[str, Any] = {
    "ssd1306": _Ssd1306,
    "ssd1309": _Ssd1309,
    "ssd1315": _Ssd1315,
    "sh1106": _Sh1106,
}


class _BusProxy:
    """Acts as the driver's serial interface, while the real bus is opened and closed behind it.

    luma keeps every driver until exit, so a new one for each retry would leak. The driver is
    made once, with no bus, and the set-up that it sends first is kept to be sent again.
    """

    def __init__(self) -> None:
        self.bus: Any = None
        self.setup: Sequence[int] = ()

    def command(self, *commands: int) -> None:
        if self.bus:
            self.bus.command(*commands)
        elif not self.setup:
            # DISPLAY_OFF is dropped, so that a working display can be set up again with no flicker.
            self.setup = commands[1:] if commands[0] == DISPLAY_OFF else commands

    def data(self, data: bytes) -> None:
        self.bus.data(data)

    def cleanup(self) -> None:
        bus = self.bus
        self.bus = None
        if bus:
            with suppress(*BUS_ERRORS):
                bus.cleanup()


def _connect(display: Display) -> tuple[Any, int]:
    """Return the open bus, and the address at which the display answers."""
    addresses = [display.address] if display.address else DISPLAY_ADDRESSES
    codes: set[int | None] = set()
    for address in addresses:
        try:
            bus = i2c(port=I2C_BUS, address=address)
        except BUS_ERRORS as error:
            raise DeviceUnavailable(f"cannot open the I2C bus: {error}") from None
        try:
            bus.command(NO_OPERATION)
        except BUS_ERRORS as error:
            bus.cleanup()
            codes.add(_errno_of(error))
        else:
            return bus, address
    if codes & JAM_ERRORS:
        raise BusJammed("the I2C bus is jammed: something holds SDA or SCL low")
    missing = f"no display answers at {' or '.join(f'0x{at:X}' for at in addresses)}"
    if errno.EIO in codes:
        raise BusJammed(f"{missing}: it is missing, or the I2C bus is jammed")
    raise Failure(missing)


def _errno_of(error: Exception) -> int | None:
    """Return the system's code for a bus error, even if luma has wrapped it."""
    for cause in (error, error.__context__):
        if isinstance(cause, OSError):
            return cause.errno
    return None


def find_address(display: Display) -> int:
    """Return the address at which the display answers, or raise Failure."""
    bus, address = _connect(display)
    bus.cleanup()
    return address


class Oled:
    """The display. It connects at the first frame, and again after any fault."""

    def __init__(self, display: Display, fault_level: int = logging.WARNING) -> None:
        self._display = display
        self._fault_level = fault_level
        self._proxy = _BusProxy()
        self._driver = DRIVERS[display.driver](self._proxy)
        self._driver.persist = True  # The last picture stays on after the program ends.
        self._last: Frame | None = None
        self._shadow = ShadowBuffer(display.driver)
        self._is_unfinished = False
        self._retry_at = 0.0
        self._fault = ""

    def show(self, frame: Frame, should_stop: Callable[[], bool] = lambda: False) -> bool:
        """Draw a frame, or return False on a fault. The next call retries or finishes it."""
        began = time.monotonic()
        if began < self._retry_at:
            return False
        try:
            self._send(frame, should_stop)
        except (Failure, *BUS_ERRORS) as error:
            self.close()
            if isinstance(error, BusJammed) and self._fault:  # A single jam may be a glitch.
                now = time.monotonic()
                self._retry_at = now + JAM_PAUSE_FACTOR * (now - began)
            if not self._fault:
                log.log(self._fault_level, "playing on without the display: %s", error)
            self._fault = str(error)
            return False
        if self._fault:
            log.info("the display is back")
            self._fault = ""
        return True

    def close(self) -> None:
        """Close the bus. The picture stays on the display."""
        self._proxy.cleanup()
        self._last = None

    def _send(self, frame: Frame, should_stop: Callable[[], bool]) -> None:
        driver = self._driver
        last = self._last
        if last and last.contrast == frame.contrast == OFF:
            return
        if not self._proxy.bus:
            self._proxy.bus, _ = _connect(self._display)
        self._last = frame
        if frame.contrast == OFF:
            driver.hide()
            return

        # A display that loses power between two writes gives no error. So it is set up and drawn
        # in full whenever the frame asks for a redraw.
        if last and last.contrast != OFF and last.redraws == frame.redraws:
            if frame.image is not last.image or self._is_unfinished:
                self._draw(frame, should_stop)
            if frame.contrast != last.contrast:
                driver.contrast(frame.contrast)
        else:
            driver.command(*self._proxy.setup)
            self._shadow = ShadowBuffer(self._display.driver)
            self._draw(frame)
            driver.contrast(frame.contrast)
            driver.show()

    def _draw(self, frame: Frame, should_stop: Callable[[], bool] = lambda: False) -> None:
        self._is_unfinished = False
        for commands, data in self._shadow.writes(pixels(frame.image, self._display.rotate)):
            self._proxy.command(*commands)
            self._proxy.data(data)
            if should_stop():
                self._is_unfinished = True
                return


def show_fault_page(page: Image, settings: Settings, waiter: DeviceWaiter | None = None) -> None:
    """Show why the box stopped. It claims no pin, because a pin may be the cause."""
    if holder(settings.pins.button) == CONSUMER:
        return  # Another lcrbox is running, and it is using the display.
    display = settings.display
    if waiter:
        with suppress(Failure):
            waiter.wait_for(lambda: find_address(display))
    # The caller has already reported one fault, so a fault of the display is logged quietly.
    with closing(Oled(display, fault_level=logging.DEBUG)) as oled:
        for _ in range(FAULT_PAGE_TRIES):
            if oled.show(Frame(page, contrast=DIM)):
                break
