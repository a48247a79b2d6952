"""Defines what all scenes share: how often each is drawn, and the time at which it is drawn."""

from dataclasses import dataclass
from typing import NamedTuple

FRAMES_PER_SECOND = 30
# All that blinks on a still screen blinks together, so the box wakes only this often.
BLINK_SECONDS = 0.5
# A token is in the air for this share of a move's time.
FLIGHT = 0.75


@dataclass(frozen=True)
class BaseScene:
    """The base of all scenes.

    A scene overrides whichever of these is true of it.
    """

    @property
    def is_in_motion(self) -> bool:
        """It is drawn at the full frame rate, and not only at each blink."""
        return False

    @property
    def moves_on_a_ring(self) -> bool:
        """Its picture is still, but a colour ring pulses or turns."""
        return False

    @property
    def redraws_fully(self) -> bool:
        """It begins with a full redraw, which restores a display that lost power unnoticed."""
        return False


class Moment(NamedTuple):
    """The time at which a scene is drawn, and the state of the button.

    `elapsed` is in seconds since the scene began, and `progress` runs from 0 to 1 through it.

    `pressed` is how long a press that counts has lasted, and `hold` is how full its bar is.
    """

    now: float = 0.0
    elapsed: float = 0.0
    progress: float = 0.0
    pressed: float | None = None
    hold: float = 0.0

    @property
    def blink(self) -> bool:
        """This is false and then true, once a second.

        A still screen either blinks or is one of several slides in rotation. Both keep a few
        bytes on the bus, without which nothing would notice that the display had been unplugged.
        """
        return int(self.elapsed / BLINK_SECONDS) % 2 == 1

    @property
    def is_pressing(self) -> bool:
        """Whether a finger is on the button, for a tap or a hold."""
        return self.pressed is not None or bool(self.hold)

    @property
    def button_looks_down(self) -> bool:
        """The little button on the screen goes down at each blink, and with the real one."""
        return self.blink or self.pressed is not None

    @property
    def flicker(self) -> bool:
        """A faster blink, which stays under three flashes a second."""
        return int(self.elapsed * 5) % 2 == 1

    @property
    def tick(self) -> int:
        """The number of the frame, for animations that do not start with a scene."""
        return int(self.now * FRAMES_PER_SECOND)
