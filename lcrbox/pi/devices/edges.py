"""Makes gpiozero's lgpio pins take their edges straight from the kernel.

While lgpio watches a pin it wakes 2,000 times a second. These pins leave outputs and PWM to lgpio,
but take a watched input from it and sleep until the kernel reports an edge.
"""

from pathlib import Path

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

from lcrbox.pi.devices.gpiochip import WatchedLine


class KernelEdgePin(LGPIOPin):  # type: ignore[misc]
    """An lgpio pin that reports every edge. `bounce` has no effect on it."""

    _watched: WatchedLine | None = None

    def close(self) -> None:
        """Keep the pin's pull. lgpio would leave the pin floating, and a transistor with it."""
        self._disable_event_detect()

    def _get_state(self) -> float:
        return self._watched.is_high() if self._watched else float(super()._get_state())

    def _enable_event_detect(self) -> None:
        chip = Path(f"/dev/gpiochip{self.factory.chip}")
        pull = self.pull
        lgpio.gpio_free(self.factory._handle, self._number)
        self._watched = WatchedLine(chip, self._number, pull, self.edges, self._report_edge)

    def _disable_event_detect(self) -> None:
        if self._watched:
            self._watched.close()
            self._watched = None

    def _report_edge(self, nanoseconds: int, high: bool) -> None:
        self._call_when_changed(self.factory.chip, self._number, high, nanoseconds)


class KernelEdgeFactory(LGPIOFactory):  # type: ignore[misc]
    """gpiozero's lgpio back end, with a KernelEdgePin for each pin."""

    def __init__(self, chip: int) -> None:
        super().__init__(chip)
        self.pin_class = KernelEdgePin
