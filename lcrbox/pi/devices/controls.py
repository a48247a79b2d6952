"""Reads the big button, and a second button and a joystick if the box has them."""

import threading
from collections.abc import Callable
from functools import partial

from gpiozero import InputDevice

from lcrbox.errors import Failure
from lcrbox.pi.devices.gpio import claim
from lcrbox.settings.model import DEBOUNCE_SECONDS, STICK_PINS, Settings, Stick


class Controls:
    """The buttons and the joystick.

    `on_edge` is told whether the big button went down, and how many seconds ago. It is down while
    any button is, so both at once are one press. Its edges are passed on with their bounce, for the
    flows to measure. The joystick has no length of press, so it is debounced here.
    """

    def __init__(
        self,
        settings: Settings,
        on_edge: Callable[[bool, float], None],
        on_stick: Callable[[Stick], None],
    ) -> None:
        self._on_edge = on_edge
        self._on_stick = on_stick
        self.faults: list[str] = []
        self._button = settings.pins.button
        # This applies to `pins.button` alone. Any other pin may be bare, and would seem pressed.
        self.is_inverted = "button" in settings.pins.invert
        # The wiring test waits for each pin to appear here.
        self.ever_closed: set[int] = set()
        self._closed: set[int] = set()
        self._stick_moved_at: dict[int, float] = {}
        # Each pin reports from a thread of its own.
        self._lock = threading.Lock()
        self._parts = settings.inputs
        # gpiozero's Button is not used: it polls for holds, and does not give the edge's time.
        self._devices = {self._button: claim("button", self._button, InputDevice, pull_up=True)}
        for pin in sorted(self._parts.keys() - {self._button}):
            try:
                self._devices[pin] = claim(self._parts[pin], pin, InputDevice, pull_up=True)
            except Failure as failure:
                if pin in settings.fitted_inputs:
                    self.faults.append(str(failure))
        # gpiozero keeps only a weak reference to a callback.
        self._callbacks = {pin: partial(self._report, pin) for pin in self._devices}

    def listen(self) -> None:
        """Begin to report edges, each from its pin's own thread."""
        for pin, device in self._devices.items():
            device.pin.edges = "both"
            device.pin.when_changed = self._callbacks[pin]

    @property
    def is_pressed(self) -> bool:
        """Whether the switch on `pins.button` is down."""
        return self._is_closed(self._button, self._devices[self._button].pin.state)

    def _is_closed(self, pin: int, is_high: float) -> bool:
        closes_high = self.is_inverted and pin == self._button
        return bool(is_high) == closes_high

    def _report(self, pin: int, ticks: float, is_high: float) -> None:
        clock = self._devices[pin].pin_factory
        is_closed = self._is_closed(pin, is_high)
        part = self._parts[pin]
        ago = max(0.0, clock.ticks_diff(clock.ticks(), ticks))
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
            before = self._stick_moved_at.get(pin)
            self._stick_moved_at[pin] = ticks
            is_bounce = before is not None and clock.ticks_diff(ticks, before) < DEBOUNCE_SECONDS
            if is_alone and is_closed and not is_bounce:
                self._on_stick(STICK_PINS[pin])

    def close(self) -> None:
        """Give up the input pins."""
        for device in self._devices.values():
            device.close()
