"""Turns the edges of a bouncing contact into presses.

A press is measured by when its edges happened, because after a stall they arrive much later.
"""

import math

from lcrbox.settings.model import DEBOUNCE_SECONDS

# Less contact than this is noise on the wire.
SHORTEST_PRESS_SECONDS = 0.02
# After a stall, edges get this long to arrive from the kernel.
LATE_EDGE_SECONDS = 0.1


class Button:
    """The state of the press in progress. Any opening shorter than a bounce is part of it."""

    def __init__(self) -> None:
        self.pressed_at: float | None = None
        self._closed_at: float | None = None
        self._opened_at = math.inf
        self._contact = 0.0
        # An edge that came late may have others behind it.
        self._unsure_until = -math.inf

    def expect_no_earlier_edge(self) -> None:
        """Edges arrive in order, so once one has arrived, no earlier one is still on its way."""
        self._unsure_until = -math.inf

    def wait_for_late_edges(self, since: float, now: float) -> None:
        """Put off any verdict on the press for a moment, after a stall.

        It waits only once, so that a box that is always late still takes the hold.
        """
        if self._unsure_until < since:
            self._unsure_until = now + LATE_EDGE_SECONDS

    def edge(self, at: float, down: bool, received_at: float) -> bool:
        """Return whether this edge begins a press. A release with no press is ignored."""
        if received_at > at:
            self._unsure_until = received_at + DEBOUNCE_SECONDS
        if down == (self._closed_at is not None):
            return False
        if self._closed_at is not None:
            self._contact += at - self._closed_at
            self._closed_at = None
            self._opened_at = at
            return False
        self._closed_at = at
        self._opened_at = math.inf
        if self.pressed_at is not None:
            return False
        self.pressed_at = at
        self._contact = 0.0
        return True

    @property
    def released_at(self) -> float:
        """The time at which the release counts, if the contact stays open."""
        return max(self._opened_at + DEBOUNCE_SECONDS, self._unsure_until)

    def held_for(self, seconds: float) -> float:
        """Return the time at which the press will have lasted this long, if it goes on."""
        if self.pressed_at is None or self._closed_at is None:
            return math.inf
        return max(self.pressed_at + seconds, self._unsure_until)

    def release(self) -> float:
        """End the press, and return its length. That is 0 if it was too short to be a finger."""
        self.pressed_at = None
        self._opened_at = math.inf
        contact = round(self._contact, 6)
        return contact if contact >= SHORTEST_PRESS_SECONDS else 0
