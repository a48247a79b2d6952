"""Uses the kernel's GPIO device to find the header, name a pin's holder and watch for edges.

It needs no library, so it works when gpiozero or lgpio does not.
"""

import fcntl
import os
import select
import struct
import threading
from collections.abc import Callable, Container
from pathlib import Path

from lcrbox.errors import Failure
from lcrbox.pi.devices.wait_for_device import DeviceUnavailable
from lcrbox.settings.model import Settings

# These come from <linux/gpio.h>, whose layouts are the same on 32 and 64 bits.
GET_CHIP_INFO = 0x8044B401
GET_LINE_INFO = 0xC100B405
GET_LINE = 0xC250B407
GET_VALUES = 0xC010B40E
# A chip's info holds its label. A line's info holds its consumer, number and flags.
CHIP_INFO = struct.Struct("=32x32s4x")
LINE_INFO = struct.Struct("=32x32sI4xQ176x")
# A request holds the line, consumer, flags, line count, event buffer size and file descriptor.
REQUEST = struct.Struct("=I252x32sQ264xII20xi")
# Values hold the levels and a mask. An event holds the monotonic time in nanoseconds and its kind.
VALUES = struct.Struct("=QQ")
EVENT = struct.Struct("=QI36x")
RISING_EVENT = 1
USED = 1 << 0
INPUT = 1 << 2
EDGES = {"rising": 1 << 4, "falling": 1 << 5, "both": 1 << 4 | 1 << 5}
PULLS = {"up": 1 << 8, "down": 1 << 9, "floating": 1 << 10}

# The header's chip changes number with the model and the kernel, but keeps its label.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
# The kernel lists the box's button under the first name. It lists the box's outputs under the
# second, which every program that uses lgpio shares.
CONSUMER = "lcrbox"
LGPIO_CONSUMER = "lg"
# The bounces of one tap could fill the kernel's default buffer of 16 events.
EVENT_BUFFER_SIZE = 256


def find_header_chip() -> int:
    """Return the number of the header's GPIO chip, or raise DeviceUnavailable."""
    refused = None
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        try:
            if read_label(path) in HEADER_LABELS:
                return int(path.name.removeprefix("gpiochip"))
        except PermissionError:
            refused = path
        except OSError:  # The chip is still being set up, or it has just been removed.
            continue
    if refused:
        raise DeviceUnavailable(
            f"this user may not open {refused}. Use sudo, or join the group gpio and log in again"
        )
    raise DeviceUnavailable(
        "this is not a Raspberry Pi: it has no GPIO header. To play here, run: lcrbox play"
    )


def holder(pin: int) -> str:
    """Return the name of whatever has claimed the pin, or "" if it is free or unknown."""
    try:
        return read_holder(DEVICES / f"gpiochip{find_header_chip()}", pin)
    except (Failure, OSError):
        return ""


def held_pins(settings: Settings, passed_over: Container[int]) -> list[str]:
    """Return a message for each of the box's pins that another program or a driver holds."""
    pins = settings.pins
    parts: dict[int | None, str] = {pins.lamp: "lamp", pins.buzzer: "buzzer"}
    parts |= {pin: f"light {light}" for light, pin in enumerate(pins.lights, 1)}
    parts = {pin: part for pin, part in parts.items() if pin not in passed_over}
    parts.update(settings.fitted_inputs.items())
    holders = {pin: holder(pin) for pin in parts if pin is not None}
    own = (CONSUMER, LGPIO_CONSUMER) if holders[pins.button] == CONSUMER else ()
    return [
        f"no {parts[pin]}: GPIO {pin} is held by {held_by}"
        for pin, held_by in holders.items()
        if held_by and held_by not in own
    ]


def read_label(chip: Path) -> str:
    """Return the label that the kernel gives a GPIO chip."""
    label: bytes = CHIP_INFO.unpack(_ioctl(chip, GET_CHIP_INFO, bytes(CHIP_INFO.size)))[0]
    return _text(label)


def read_holder(chip: Path, line: int) -> str:
    """Return who holds a line, or "". Asking does not claim it or change its level."""
    info = _ioctl(chip, GET_LINE_INFO, LINE_INFO.pack(b"", line, 0))
    consumer, _, flags = LINE_INFO.unpack(info)
    if not flags & USED:
        return ""
    return _text(consumer) or "the kernel"


class WatchedLine:
    """Claims an input line. A thread calls `on_edge(nanoseconds, high)` for each of its edges."""

    def __init__(
        self, chip: Path, line: int, pull: str, edges: str, on_edge: Callable[[int, bool], None]
    ) -> None:
        flags = INPUT | PULLS[pull] | EDGES[edges]
        request = REQUEST.pack(line, CONSUMER.encode(), flags, 1, EVENT_BUFFER_SIZE, 0)
        *_, self._line = REQUEST.unpack(_ioctl(chip, GET_LINE, request))
        self._stop = os.eventfd(0)
        self._thread = threading.Thread(target=self._watch, args=[on_edge], daemon=True)
        self._thread.start()

    def is_high(self) -> bool:
        """Whether the line is high now."""
        levels, _ = VALUES.unpack(fcntl.ioctl(self._line, GET_VALUES, VALUES.pack(0, 1)))
        return bool(levels)

    def close(self) -> None:
        """Stop the thread, and give up the line."""
        os.eventfd_write(self._stop, 1)
        self._thread.join()
        os.close(self._stop)
        os.close(self._line)

    def _watch(self, on_edge: Callable[[int, bool], None]) -> None:
        while True:
            ready, _, _ = select.select([self._line, self._stop], [], [])
            if self._stop in ready:
                return
            # All events are read at once, so after a stall a press arrives with its release.
            waiting = os.read(self._line, EVENT.size * EVENT_BUFFER_SIZE)
            for nanoseconds, kind in EVENT.iter_unpack(waiting):
                on_edge(nanoseconds, kind == RISING_EVENT)


def _text(field: bytes) -> str:
    return field.rstrip(b"\0").decode(errors="replace")


def _ioctl(chip: Path, request: int, argument: bytes) -> bytes:
    with chip.open("r+b", buffering=0) as device:
        return fcntl.ioctl(device, request, argument)
