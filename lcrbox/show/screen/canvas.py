"""Draws text, sprites, arrows and dice marks on a picture of the screen.

Two-colour panels are yellow above row 16 and blue from it on, so no glyph may cross that line.
Columns 0 and 127 hold nothing that matters, as still pictures shift sideways against burn-in.
"""

import math
from functools import cache, lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from lcrbox.game import Face
from lcrbox.show.frame import HEIGHT, WIDTH
from lcrbox.show.screen import font
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.names import NARROWEST, Name, fitted

LIT = 255
DARK = 0
MIDDLE = WIDTH // 2
FULL_WIDTH = WIDTH - 2
Area = tuple[int, int, int, int]  # It is left, top, right and bottom, all inclusive.
BLUE = 16
HEADLINE_ROWS = 15
Align = Literal["left", "center", "right"]

Outline = list[tuple[float, float]]  # It fits a circle of radius 1, and y runs down.
OVERSAMPLING = 4


@cache
def sprite(name: str) -> Image.Image:
    """Returns a small picture from art/sprites.txt."""
    return font.to_image(font.sheet("sprites")[name])


def button(is_down: bool) -> Image.Image:
    """Returns the little button that asks for a press."""
    return sprite("button-down") if is_down else sprite("button-up")


def _left(x: int, width: int, align: Align) -> int:
    return x - {"left": 0, "center": width // 2, "right": width}[align]


class Canvas:
    """A picture of the screen that is being drawn: blank, or a copy of `under`."""

    def __init__(self, under: Image.Image | None = None) -> None:
        self.image = under.copy() if under else Image.new("1", (WIDTH, HEIGHT))
        self.pen = ImageDraw.Draw(self.image)

    def stamp(self, shape: Image.Image, left: int, top: int, ink: int = LIT) -> None:
        """Draws the lit pixels of a shape, and leaves the rest as it is."""
        self.pen.bitmap((left, top), shape, fill=ink)

    def sprite(self, name: str, x: int, top: int, ink: int = LIT) -> None:
        """Draws a sprite, centred on `x`."""
        self.stamp(sprite(name), x - sprite(name).width // 2, top, ink)

    def text(
        self,
        text: str | Name,
        x: int,
        top: int,
        size: Size = Size.SMALL,
        room: int = FULL_WIDTH,
        align: Align = "center",
        ink: int = LIT,
        above: int = HEIGHT,
    ) -> int:
        """Writes within `room` columns, with the capitals starting at `top`. Returns the width.

        Accents use only the rows that are free `above` that, and never cross row 16.
        """
        text, used = font.fit(fitted(text, room), size, room)
        top += (size.height - used.height) // 2
        rows_in_its_colour = top if top < BLUE else top - BLUE
        above = min(above, rows_in_its_colour, used.headroom)
        shape = font.render(text, used, above)
        left = _left(x, shape.width, align)
        if box := shape.getbbox():
            # A cedilla on the last line lifts the text, to stay on the screen.
            self.stamp(shape, left, min(top - used.headroom, HEIGHT - box[3]), ink)
        return shape.width

    def headline(
        self, text: str | Name, x: int, top: int, room: int, align: Align = "center"
    ) -> int:
        """Writes large text with no room above it, so text with accents is a little shorter."""
        text, size = font.fit(fitted(text, room), Size.LARGE, room)
        ink = font.render(text, size).getbbox()
        if not ink or ink[3] - ink[1] <= size.height:
            return self.text(text, x, top + 1, Size.LARGE, room, align)
        shape = font.stretched(text, room, HEADLINE_ROWS)
        self.stamp(shape, _left(x, shape.width, align), top)
        return shape.width

    def tile(self, area: Area, filled: bool = True) -> None:
        """Draws a tile with rounded corners, which hides whatever is under it."""
        left, top, right, bottom = area
        corners = [(left + 2, top), (right - 2, top), (right, top + 2), (right, bottom - 2)]
        corners += [(right - 2, bottom), (left + 2, bottom), (left, bottom - 2), (left, top + 2)]
        fill = LIT if filled else DARK
        self.pen.polygon(corners, fill=fill, outline=LIT)

    def bar(self, area: Area, progress: float) -> None:
        """Draws a progress bar."""
        left, top, right, bottom = area
        self.pen.rectangle(area, fill=DARK, outline=LIT)
        self.pen.rectangle((left, top, left + round((right - left) * progress), bottom), fill=LIT)

    def prompt(
        self, text: str | Name, x: int, top: int, blink: bool, room: int = FULL_WIDTH
    ) -> None:
        """Writes a line of help after a small animated button."""
        icon = sprite("button-up").width + 3
        if isinstance(text, Name):
            if room - icon < NARROWEST:  # The name matters more than the button.
                self.text(text, x, top, room=room)
                return
            text = text.within(room - icon)
        left = x - (icon + font.width(*font.fit(text, Size.SMALL, room - icon))) // 2
        self.stamp(button(blink), left, top)
        self.text(text, left + icon, top, room=room - icon, align="left")


def _round(count: int, *radii: float) -> Outline:
    """Returns points round a circle from the top, at each radius in turn."""
    points = ((radii[at % len(radii)], math.tau * at / count) for at in range(count))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for radius, angle in points]


def _turned(outline: Outline, degrees: float) -> Outline:
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in outline]


_HALF_ARROW = [(0.27, -0.96), (0.27, 0.0), (0.8, 0.0)]
_ARROW: Outline = [*_HALF_ARROW, (0, 1), *((-x, y) for x, y in reversed(_HALF_ARROW))]
_ARM: Outline = [(-0.26, -0.9), (0.26, -0.9), (0.26, -0.26)]
# The outlines are upright for the chair at the screen's bottom edge.
POINTER = "pointer"
OUTLINES: dict[str, Outline] = {
    POINTER: _ARROW,
    Face.LEFT: _turned(_ARROW, 90),
    Face.RIGHT: _turned(_ARROW, -90),
    Face.CENTER: _round(10, 1.05, 0.42),
    Face.DOT: _round(24, 0.42),
    Face.WILD: [point for turn in range(0, 360, 90) for point in _turned(_ARM, turn)],
}


def chair(seat: int, seats: int) -> int:
    """Returns a seat's direction, in degrees clockwise from the screen's bottom edge."""
    return round(360 * (seat - 1) / seats)


@lru_cache(maxsize=128)
def shape(name: str, size: int, degrees: int = 0) -> Image.Image:
    """Returns an arrow or a die's mark, turned clockwise by `degrees`."""
    half = size * OVERSAMPLING / 2
    large = Image.new("L", (size * OVERSAMPLING,) * 2)
    points = [(half + x * half, half + y * half) for x, y in _turned(OUTLINES[name], degrees)]
    ImageDraw.Draw(large).polygon(points, fill=255)
    return large.reduce(OVERSAMPLING).convert("1", dither=Image.Dither.NONE)
