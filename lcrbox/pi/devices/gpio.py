"""Opens the GPIO back end, claims pins through gpiozero, and drives the lights, lamp and buzzer."""

import contextlib
import logging
import os
import tempfile
from typing import Any

from gpiozero import Device, DigitalOutputDevice, Factory, PinPWMError, PWMOutputDevice

from lcrbox.errors import Failure
from lcrbox.pi.devices.buses import bus_pins
from lcrbox.pi.devices.gpiochip import CONSUMER, find_header_chip, holder
from lcrbox.settings.model import Pins

log = logging.getLogger(__name__)


def claim(part: str, pin: int, kind: Any, **options: Any) -> Any:
    """Return a gpiozero device of this `kind`, or raise Failure with what holds its pin."""
    factory = open_factory()
    try:
        return kind(pin, pin_factory=factory, **options)
    except Exception as error:  # Each back end raises its own kinds of error.
        held_by = holder(pin)
        if held_by == CONSUMER:
            cause = f"cannot use GPIO {pin}: {error}. Is another lcrbox running?"
        elif held_by:
            cause = f"GPIO {pin} is held by {held_by}"
        else:
            cause = f"GPIO {pin}: {error}"
        raise Failure(f"no {part}: {cause}") from None


def open_factory() -> Factory:
    """Return gpiozero's back end, or raise Failure with the reason why it cannot start.

    Left to itself, gpiozero would try one back end after another with only a warning.
    """
    if Device.pin_factory is not None:
        return Device.pin_factory
    chosen = os.environ.get("GPIOZERO_PIN_FACTORY")
    try:
        if chosen:
            Device.ensure_pin_factory()
        else:
            Device.pin_factory = _open_lgpio(find_header_chip())
    except Failure:
        raise
    except Exception as error:  # Each back end raises its own kinds of error.
        raise Failure(f"cannot start the GPIO back end {chosen or 'lgpio'}: {error}") from error
    return Device.pin_factory


def _open_lgpio(chip: int) -> Factory:
    # Importing lgpio makes a pipe in the working directory, and fails where it cannot.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        try:
            from lcrbox.pi.devices.edges import KernelEdgeFactory
        except (ImportError, AttributeError) as error:  # PyPI has an empty release of lgpio.
            raise Failure(
                f"cannot load lgpio ({error}). On a Pi, run: sudo bash systemd/install.sh"
            ) from error
    factory = KernelEdgeFactory(chip)
    # An unknown board should fail here, and not at the first pin.
    factory.board_info  # noqa: B018
    return factory


class Outputs:
    """The lights, the lamp and the buzzer.

    A part whose pin cannot be claimed is left out, and the others still work. So is a part whose
    pin belongs to a bus, but that is no fault, as the default pins overlap the buses.
    """

    def __init__(self, pins: Pins) -> None:
        self.faults: list[str] = []
        self.short_faults: list[str] = []
        self._invert = pins.invert
        self._bus_pins = bus_pins()
        self._devices: list[tuple[str, Any]] = []
        self._lit: frozenset[int] = frozenset()
        self._lamp_lit = False
        self._tone = 0
        self._buzzer = self._claim("buzzer", "buzzer", pins.buzzer, PWMOutputDevice, frequency=None)
        self._lamp = self._claim("lamp", "lamp", pins.lamp, DigitalOutputDevice)
        self._lights = [
            self._claim("lights", f"light {light}", pin, DigitalOutputDevice)
            for light, pin in enumerate(pins.lights, 1)
        ]

    def _claim(self, part: str, name: str, pin: int | None, kind: Any, **options: Any) -> Any:
        if pin is None or pin in self._bus_pins:
            return None
        try:
            device = claim(name, pin, kind, active_high=part not in self._invert, **options)
        except Failure as failure:
            self.faults.append(str(failure))
            self.short_faults.append(f"{name}: GPIO {pin}")
            return None
        self._devices.append((part, device))
        return device

    @property
    def parts(self) -> set[str]:
        """The parts that are in use, named as they are in `pins.invert`."""
        return {part for part, _ in self._devices}

    def drive(self, lit: frozenset[int], lamp: bool, tone: int) -> None:
        """Set the lights (from 1), the lamp, and the buzzer's tone in hertz (0 is off)."""
        for light in lit ^ self._lit:
            if device := self._lights[light - 1]:
                device.value = light in lit
        if self._lamp and lamp != self._lamp_lit:
            self._lamp.value = lamp
        if self._buzzer and tone != self._tone:
            self._sound(tone)
        self._lit = lit
        self._lamp_lit = lamp
        self._tone = tone

    def invert(self, part: str) -> None:
        """Swap the level that switches this part on with the level that switches it off."""
        for name, device in self._devices:
            if name == part:
                value = device.value
                device.active_high = not device.active_high
                device.value = value

    def close(self) -> None:
        """Switch everything off, and give up the pins."""
        self.drive(frozenset(), lamp=False, tone=0)
        while self._devices:
            _, device = self._devices.pop()
            # A pin left floating could switch its transistor on, so pull it to its off level.
            device.pin.function = "input"
            device.pin.pull = "down" if device.active_high else "up"
            device.close()

    def _sound(self, tone: int) -> None:
        # In silence the PWM stops and the pin rests at off: left on, a buzzer whines and drains.
        try:
            self._buzzer.frequency = tone or None
        except PinPWMError as error:
            log.warning("playing on without sound: the buzzer's pin has no PWM %s", error)
            self._buzzer = None
        else:
            self._buzzer.value = 0.5 if tone else 0
