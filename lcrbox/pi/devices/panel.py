"""Joins the controls, lamp, lights, buzzer, display and ring into one object for the game."""

import logging
import math
import time
from collections.abc import Callable
from typing import ParamSpec

from lcrbox.pi.devices.controls import Controls
from lcrbox.pi.devices.gpio import Outputs
from lcrbox.pi.devices.oled import Oled
from lcrbox.settings.model import Settings, Stick
from lcrbox.show.frame import Frame
from lcrbox.show.screen import pages

NOTICE_SECONDS = 10
P = ParamSpec("P")

log = logging.getLogger(__name__)


class PiPanel:
    """All of the box's inputs and outputs, behind one `show`."""

    def __init__(
        self,
        settings: Settings,
        on_edge: Callable[[bool, float], None],
        on_stick: Callable[[Stick], None] = lambda way: None,
    ) -> None:
        self._has_new_edge = False
        self._oled = Oled(settings.display)
        # The button is claimed first, so that a second lcrbox stops before it drives anything.
        self.controls = Controls(settings, self._on_input(on_edge), self._on_input(on_stick))
        self.outputs = Outputs(settings.pins)
        self._notice = None
        self._notice_ends_at = math.inf
        if faults := self.outputs.short_faults:
            self._notice = pages.message("PIN IN USE", "\n".join(["See lcrbox doctor", *faults]))
        for fault in (*self.controls.faults, *self.outputs.faults):
            log.warning("playing on with %s", fault)
        self._ring = None
        if settings.ring.pixels:
            from lcrbox.pi.devices.ring import PixelRing

            self._ring = PixelRing(settings.ring)
        self.controls.listen()

    def _on_input(self, callback: Callable[P, None]) -> Callable[P, None]:
        def wrapper(*args: P.args, **keywords: P.kwargs) -> None:
            self.drop_notice()
            self._has_new_edge = True
            callback(*args, **keywords)

        return wrapper

    def drop_notice(self) -> None:
        """Take down the page that says that a pin is in use."""
        self._notice = None

    def show(self, frame: Frame, interruptible: bool = False) -> None:
        """Put a frame on every output.

        A button edge stops an interruptible frame, so the caller must draw after each edge.
        """

        def should_stop() -> bool:
            return interruptible and self._has_new_edge

        self._has_new_edge = False
        self.outputs.drive(frame.lights, frame.lamp, frame.tone)
        notice = self._notice  # A pin's thread may drop it at any time.
        if notice is None or time.monotonic() >= self._notice_ends_at:
            self._oled.show(frame, should_stop)
        elif self._oled.show(frame._replace(image=notice)):
            # The notice's time starts only when the display has shown it.
            self._notice_ends_at = min(self._notice_ends_at, time.monotonic() + NOTICE_SECONDS)
        # The ring comes last, so that it never delays the screen.
        if self._ring and not should_stop():
            self._ring.show(frame)

    def close(self) -> None:
        """Make everything dark and quiet, except that the display keeps its last frame."""
        if self._ring:
            self._ring.close()
        self.outputs.close()
        self.controls.close()
        self._oled.close()
