"""Turns what is showing into a frame, which holds everything that the box puts out."""

from typing import TYPE_CHECKING

from PIL.Image import Image

from lcrbox.scenes import Showing
from lcrbox.scenes.menu import SelfTest
from lcrbox.show import labels, lights, tones, words
from lcrbox.show.frame import BRIGHT, DIM, OFF, Frame
from lcrbox.show.language import _, speaking
from lcrbox.show.screen import pages, picture

if TYPE_CHECKING:
    from lcrbox.show.ring import FlashLimiter

# A still picture shifts sideways after this many seconds, against burn-in.
SHIFT_EVERY = 30
SHIFTS = (0, 1, 0, -1)
DIM_AFTER = 2 * 60


class Renderer:
    """Keeps the ring's last colours to limit flashing, and the last picture to reuse it.

    Only a page reads a frame's text, so a Pi saves that work with `describes=False`.
    """

    def __init__(self, *, describes: bool = True) -> None:
        self._describes = describes
        self._limiter: FlashLimiter | None = None
        self._drawn = self._shifted = pages.blank()
        self._shift = 0

    def frame(self, showing: Showing) -> Frame:
        """Return all that the box puts out for this instant."""
        with speaking(showing.settings.language):
            return self._frame(showing)

    def _frame(self, showing: Showing) -> Frame:
        if showing.is_asleep:
            return Frame(pages.blank(), contrast=OFF, text=_(words.ASLEEP))
        tests_the_lamp = isinstance(showing.scene, SelfTest) and showing.scene.part == "lamp"
        ring, ring_peak = self.ring(showing)
        return Frame(
            self._picture(showing),
            lights.lit(showing),
            lamp=showing.takes_tap or tests_the_lamp,
            tone=tones.note(showing) if showing.settings.sound else tones.REST,
            contrast=DIM if showing.idle >= DIM_AFTER else BRIGHT,
            text=_description(showing) if self._describes else "",
            redraws=showing.redraws,
            ring=ring,
            ring_peak=ring_peak,
        )

    def _picture(self, showing: Showing) -> Image:
        """An unchanged picture is returned as the same object, so the display can skip it."""
        drawn = picture.drawn(showing)
        shift = SHIFTS[int(showing.idle / SHIFT_EVERY) % len(SHIFTS)]
        if drawn is not self._drawn or shift != self._shift:
            self._drawn = drawn
            self._shift = shift
            self._shifted = pages.shifted(drawn, shift)
        return self._shifted

    def ring(self, showing: Showing) -> tuple[bytes, int]:
        """Return the ring's colours, and their sum at the top of any pulse."""
        if not (pixels := showing.settings.ring.pixels):
            return b"", 0
        from lcrbox.show import ring

        self._limiter = self._limiter or ring.FlashLimiter()
        now = top = ring.colours(showing, pixels, level=1)
        if showing.scene.moves_on_a_ring:
            now = ring.colours(showing, pixels, ring.pulse(showing.moment))
        return self._limiter.limit(now, showing.moment.now), sum(top)


def _description(showing: Showing) -> str:
    return _(labels.STUCK) if showing.is_stuck else words.said(showing)


def self_test(step: SelfTest) -> Frame:
    """Render a step of the wiring test, which has no night behind it."""
    return Frame(
        pages.self_test(step),
        lights.self_test(step),
        lamp=step.part == "lamp",
        tone=tones.self_test(step),
        text=words.self_test(step),
    )
