"""Defines all that the box puts out at one instant, and the colours of the ring and the pages."""

from typing import NamedTuple

from PIL.Image import Image

Rgb = tuple[int, int, int]

# No player has white. It is for the pot, and for people who are still being counted.
WHITE: Rgb = (255, 255, 255)
PALETTE: dict[str, Rgb] = {
    "red": (255, 24, 16),
    "blue": (32, 96, 255),
    "green": (0, 208, 48),
    "pink": (255, 96, 176),
    "yellow": (255, 224, 0),
    "cyan": (0, 224, 240),
    "orange": (255, 112, 0),
    "purple": (208, 0, 255),
    "mint": (160, 255, 160),
    "peach": (255, 208, 160),
}

WIDTH = 128
HEIGHT = 64
BRIGHT = 255
DIM = 16
OFF = 0


class Frame(NamedTuple):
    """What the screen, the lights, the lamp, the buzzer and the ring do at one instant."""

    image: Image  # Its mode is "1", and its size is WIDTH by HEIGHT.
    lights: frozenset[int] = frozenset()  # The lights that are on are numbered from 1.
    lamp: bool = False
    tone: int = 0  # The tone is in hertz, and 0 is silence.
    contrast: int = BRIGHT
    text: str = ""  # This describes the screen, for people who cannot see it.
    redraws: int = 0  # A change asks for a full redraw, which restores a display that lost power.
    ring: bytes = b""  # Each pixel has red, green and blue, clockwise from the bottom edge.
    ring_peak: int = 0  # This is the sum of `ring` at the brightest point of any pulse.
