"""Reads the big button, and the bonnet's second button and joystick."""

import threading
from collections.abc import Callable
from functools import partial

from gpiozero import InputDevice

from lcrbox.pi.devices.gpio import claim
from lcrbox.settings.model import DEBOUNCE_SECONDS, STICK_PINS, Settings, Stick


class Controls:
    """`on_edge` is told whether the big button went down, and how many seconds ago.

    It is down while any button is, so both at once are one press. Its edges are passed on with
    their bounce, for the flows to measure. The joystick has no length of press, so it is debounced
    here.
    """

    def __init__(
        self,
        settings: Settings,
        on_edge: Callable[[bool, float], None],
        on_stick: Callable[[Stick], None],
    ) -> None:
        self._on_edge, self._on_stick = on_edge, on_stick
        self.is_inverted = "button" in settings.pins.invert
        # The wiring test waits for each pin to appear here.
        self.ever_closed: set[int] = set()
        self._closed: set[int] = set()
        self._stick_moved_at: dict[int, float] = {}
        # Each pin reports from a thread of its own.
        self._lock = threading.Lock()
        self._parts = settings.inputs
        # gpiozero's Button is not used: it polls for holds, and does not give the edge's time.
        self._devices = {
            pin: claim(part, pin, InputDevice, pull_up=True) for pin, part in self._parts.items()
        }
        # gpiozero keeps only a weak reference to a callback.
        self._callbacks = {pin: partial(self._report, pin) for pin in self._devices}

    def listen(self) -> None:
        for pin, device in self._devices.items():
            device.pin.edges = "both"
            device.pin.when_changed = self._callbacks[pin]

    @property
    def is_pressed(self) -> bool:
        buttons = (self._devices[pin] for pin, part in self._parts.items() if part == "button")
        return any(bool(button.pin.state) == self.is_inverted for button in buttons)

    def _report(self, pin: int, ticks: float, is_high: float) -> None:
        clock, is_closed = self._devices[pin].pin_factory, bool(is_high) == self.is_inverted
        part, ago = self._parts[pin], max(0.0, clock.ticks_diff(clock.ticks(), ticks))
        with self._lock:
            self._closed.discard(pin)
            # The other button may be down already, or the joystick may have slipped into a corner.
            is_alone = all(self._parts[other] != part for other in self._closed)
            if is_closed:
                self._closed.add(pin)
                self.ever_closed.add(pin)
            if part == "button":
                if is_alone:
                    self._on_edge(is_closed, ago)
                return
            before, self._stick_moved_at[pin] = self._stick_moved_at.get(pin), ticks
            is_bounce = before is not None and clock.ticks_diff(ticks, before) < DEBOUNCE_SECONDS
            if is_alone and is_closed and not is_bounce:
                self._on_stick(STICK_PINS[pin])

    def close(self) -> None:
        for device in self._devices.values():
            device.close()
