"""Lays out the far view: a name along the top, a small caption, and one large thing below."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from lcrbox.game import Face
from lcrbox.show.language import _
from lcrbox.show.screen import font
from lcrbox.show.screen.canvas import (
    DARK,
    FULL_WIDTH,
    LIT,
    MIDDLE,
    POINTER,
    Align,
    Canvas,
    button,
    shape,
    sprite,
)
from lcrbox.show.screen.dice import SPIN
from lcrbox.show.screen.names import Name, fitted
from lcrbox.show.screen.pages import BESIDE_BUTTON

SIZE = 40
TOP = 24
# These are the heights of text that everyone must read, and of a word beside an arrow.
BANNER = 38
WORD = 28
# These are the heights of all the rows below the top band, and of each of two lines.
TALLEST = 46
HALF = 18
# A mark on a die is this size.
MARK = 34
GAP = 3
# The caption lies between the two warning marks.
CAPTION_TOP = 16
CAPTION_ROOM = 84
# A wider pot would leave the name beside it too little room.
WIDEST_POT = 52
# With a prize that is wider than this in narrow letters, the pot is shown in tokens.
LONGEST_PRIZE = 34
# A die has these heights as it turns over.
SQUASH = (SIZE, 30, 16, 30)


def headed(heading: str | Name, caption: str = "", pot: Image.Image | None = None) -> Canvas:
    """Returns a canvas with a heading, a caption, and perhaps the pot in the corner."""
    canvas = Canvas()
    x = MIDDLE
    room = BESIDE_BUTTON
    align: Align = "center"
    if pot:
        x = 1
        room = FULL_WIDTH - pot.width - GAP
        align = "left"
        canvas.image.paste(pot, (FULL_WIDTH + 1 - pot.width, 0))
    if isinstance(heading, Name):
        canvas.headline(heading, x, 0, room, align)
    else:
        canvas.text(heading, x, 1, font.Size.LARGE, room, align)
    canvas.text(caption, MIDDLE, CAPTION_TOP, room=CAPTION_ROOM)
    return canvas


@lru_cache(maxsize=8)
def pot(text: str, is_lit: bool) -> Image.Image:
    """Draws a star and the size of the pot.

    The pot is dark on lit while it grows.
    """
    canvas = Canvas()
    star = shape(Face.CENTER, 13)
    width = star.width + 2 + font.width(*font.fit(text, font.Size.LARGE, WIDEST_POT))
    ink = DARK if is_lit else LIT
    if is_lit:
        canvas.pen.rectangle((0, 0, width, 15), fill=LIT)
    canvas.stamp(star, 1, 2, ink)
    canvas.text(text, width, 1, font.Size.LARGE, WIDEST_POT, "right", ink)
    return canvas.image.crop((0, 0, width + 1, 16))


def with_hold(canvas: Canvas, action: str, progress: float) -> Canvas:
    """Adds the bar of a hold, if there is one.

    During a hold, the caption says what it will do and how far along it is.
    """
    if progress:
        left = 22 + canvas.text(action, 22, CAPTION_TOP, room=60, align="left") + 3
        canvas.bar((left, CAPTION_TOP + 1, 103, CAPTION_TOP + 5), progress)
    return canvas


def headed_or_held(heading: str | Name, caption: str, hold: float) -> Canvas:
    """Draws a heading and a caption, which gives way to the bar of a hold for the menu."""
    if hold:
        return with_hold(headed(heading), _("MENU"), hold)
    return headed(heading, caption)


def with_button(image: Image.Image, down: bool) -> Image.Image:
    """Adds a little button that asks for a press.

    The little button that presses itself goes beside the caption, as the top band is full.
    """
    canvas = Canvas(image)
    canvas.stamp(button(down), 10, CAPTION_TOP)
    return canvas.image


def sparkling(canvas: Canvas, top: int, tick: int) -> Image.Image:
    """Adds a twinkling star at each side."""
    for side in (-1, 1):
        canvas.sprite(("twinkle", "sparkle")[tick // 4 % 2], MIDDLE + 58 * side, top)
    return canvas.image


def banner(text: str | Name, room: int = FULL_WIDTH, height: int = BANNER) -> Image.Image:
    """Draws text as large as fits.

    A name is cut before its letters would get too thin to read.
    """
    return font.stretched(fitted(text, room // 2), room, height)


def amount(money: str, room: int = FULL_WIDTH, height: int = BANNER) -> Image.Image:
    """Draws a sum of money as large as fits.

    In "12 sweets" the number matters most, so a word that makes it too thin goes under it.
    """
    number, _, unit = font.spell(money).rpartition(" ")
    if font.width(money, font.Size.LARGE) <= room or not unit.isalpha():
        return banner(money, room, height)
    return stacked(banner(number, room, height - 10), banner(unit, room, 7), gap=3)


def stacked(upper: Image.Image, lower: Image.Image, gap: int = 4) -> Image.Image:
    """Returns one picture centred above another."""
    width = max(upper.width, lower.width)
    both = Image.new("1", (width, upper.height + gap + lower.height))
    both.paste(upper, ((width - upper.width) // 2, 0))
    both.paste(lower, ((width - lower.width) // 2, upper.height + gap))
    return both


def icon(name: str, zoom: int) -> Image.Image:
    """Returns a sprite, enlarged."""
    small = sprite(name)
    return small.resize((small.width * zoom, small.height * zoom), Image.Resampling.NEAREST)


def row(
    canvas: Canvas, parts: Sequence[Image.Image], gap: int = GAP, top: int = TOP
) -> Image.Image:
    """Places the parts side by side, in the middle of the large area."""
    left = MIDDLE - (sum(part.width + gap for part in parts) - gap) // 2
    for part in parts:
        canvas.stamp(part, left, top + (TOP + SIZE - top - part.height + 1) // 2)
        left += part.width + gap
    return canvas.image


def filling(canvas: Canvas, parts: Sequence[Image.Image]) -> Image.Image:
    """Places the parts side by side.

    With no caption, the parts have all the rows below the top band.
    """
    return row(canvas, parts, gap=8, top=CAPTION_TOP + 1)


BESIDE_POINTER = FULL_WIDTH - SIZE - 2 * GAP


def pointing(canvas: Canvas, chair: int, *parts: Image.Image) -> Image.Image:
    """Draws an arrow to a chair. It is on that chair's side, so it never points at the parts."""
    arrow = shape(POINTER, SIZE, chair)
    gap = min(10, (FULL_WIDTH - SIZE - sum(part.width for part in parts)) // max(1, len(parts)))
    if chair <= 180:
        return row(canvas, [arrow, *parts], gap)
    return row(canvas, [*parts, arrow], gap)


@lru_cache(maxsize=64)
def die(face: str, chair: int, mark: int = MARK) -> Image.Image:
    """Draws a large die that has landed, turned to a chair."""
    canvas = Canvas()
    canvas.pen.rounded_rectangle((0, 0, SIZE - 1, SIZE - 1), 5, fill=LIT)
    canvas.stamp(shape(face, mark, chair), (SIZE - mark) // 2, (SIZE - mark) // 2, DARK)
    return canvas.image.crop((0, 0, SIZE, SIZE))


def rolling(
    canvas: Canvas, count: int, tick: int, tumbles: bool, landed: Sequence[Image.Image] = ()
) -> Image.Image:
    """Draws `count` large dice, of which all but the `landed` still move.

    Rolling dice are hollow, unlike landed ones. Only one changes a frame, to save bus time.
    """
    turns = [(tick + place) // count + 3 * place for place in range(count)]
    moving = [_rolling_die(turn % 20, tumbles) for turn in turns[len(landed) :]]
    return row(canvas, [*landed, *moving])


@lru_cache(maxsize=40)
def _rolling_die(turn: int, tumbles: bool) -> Image.Image:
    canvas = Canvas()
    face = SPIN[turn % len(SPIN)]
    canvas.pen.rounded_rectangle((0, 0, SIZE - 1, SIZE - 1), 5, outline=LIT, width=2)
    size = 26 if face != Face.DOT else 34
    margin = (SIZE - size) // 2
    canvas.stamp(shape(face, size, 72 * turn + 18 * (turn // 5)), margin, margin)
    height = SQUASH[turn % len(SQUASH)] if tumbles else SIZE - 4 * (turn % 2)
    return canvas.image.crop((0, 0, SIZE, SIZE)).resize((SIZE, height))
