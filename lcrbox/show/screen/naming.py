"""Draws the screens on which a table gives its names."""

from PIL import Image

from lcrbox.scenes.base import Moment
from lcrbox.scenes.menu import Spelling
from lcrbox.scenes.texts import Key
from lcrbox.show import labels
from lcrbox.show.language import _
from lcrbox.show.screen.canvas import DARK, FULL_WIDTH, MIDDLE, Canvas
from lcrbox.show.screen.font import Size
from lcrbox.show.screen.pages import footer

# The option on offer is on a tile this wide, with its neighbours on either side.
TILE_WIDTH = 80
LETTER_TILE_WIDTH = 24


def who_is_here(moment: Moment) -> Image.Image:
    """Draw the offer to go round the seats for their names."""
    canvas = Canvas()
    canvas.text(_("WHO IS HERE?"), MIDDLE, 1, Size.LARGE)
    canvas.text(_("HOLD: NAMES"), MIDDLE, 22, Size.LARGE)
    canvas.text(_("TAP: SKIP"), MIDDLE, 39, Size.LARGE, above=1)
    footer(canvas, _("NAMES KEEP YOUR WINS"), _("NAMES"), moment)
    return canvas.image


def spelling(scene: Spelling, moment: Moment) -> Image.Image:
    """Draw the name so far, and the letter or group that is on offer."""
    canvas = Canvas()
    if scene.text:
        left = canvas.text(scene.text, 1, 1, Size.LARGE, FULL_WIDTH - 12, "left") + 3
        left += 6 * scene.text.endswith(" ")
        canvas.bar((min(left, FULL_WIDTH - 8), 13, min(left + 8, FULL_WIDTH), 14), 1)
    else:
        canvas.text(_("SPELL THE NAME"), MIDDLE, 4)
    is_a_letter = not isinstance(scene.option, Key) and len(scene.option) == 1
    width = LETTER_TILE_WIDTH if is_a_letter else TILE_WIDTH
    half = width // 2
    canvas.tile((MIDDLE - half, 24, MIDDLE + half - 1, 45))
    canvas.text(labels.key(scene.option), MIDDLE, 28, Size.LARGE, 2 * half - 4, ink=DARK, above=2)
    if is_a_letter:
        _neighbours(canvas, scene)
    advice = _("UP, DOWN, THEN PRESS") if scene.is_a_wheel else _("TAP: NEXT, HOLD: PICK")
    footer(canvas, advice, _("PICK"), moment)
    return canvas.image


def _neighbours(canvas: Canvas, scene: Spelling) -> None:
    for step in (-3, -2, -1, 1, 2, 3):
        place = scene.index + step
        if 0 <= place < len(scene.options) and not isinstance(letter := scene.options[place], Key):
            gap = 6 if step > 0 else -6
            canvas.text(letter, MIDDLE + 16 * step + gap, 28, Size.LARGE)
