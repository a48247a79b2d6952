"""Draws small dice that rest, shake or tumble."""

from collections.abc import Collection
from functools import cache

from PIL import Image

from lcrbox.game import Face
from lcrbox.show.language import is_english
from lcrbox.show.screen.canvas import DARK, LIT, Canvas, shape, sprite

SIZE = 20
STEP = SIZE + 1
RIM = 3
# Moving dice show these faces in turn. They are decoration, as the real throw comes from the seed.
SPIN = "LC.R."
SHAKE = ((-1, 0), (1, 2), (0, -1), (-1, 2), (1, 0), (0, 1), (1, -1))
BOUNCE = (2, 1, 0, 0, 1, 2)
ARROWS = "←↑→↓"  # Each points to the left of one side's chair, clockwise from the bottom edge.
EDGE_ON = (SIZE, 14, 6, 14)  # These are a die's heights as it turns over.


def _die(face: str, filled: bool, height: int = SIZE, chair: int = 0) -> Image.Image:
    """L and R stand for English words, so other languages use the far view's arrows."""
    if is_english() and face != Face.WILD:
        return _drawn(face, filled, height, chair=None)
    return _drawn(face, filled, height, chair)


@cache
def _drawn(face: str, filled: bool, height: int, chair: int | None) -> Image.Image:
    """With a chair, the mark is a shape that is turned to it."""
    canvas = Canvas()
    canvas.tile((0, 0, SIZE - 1, height - 1), filled)
    if height > 2 * RIM:
        mark = sprite(f"face-{face}") if chair is None else shape(face, SIZE - 4, chair)
        mark = mark.resize((mark.width, height - (SIZE - mark.height)))
        left = (SIZE - mark.width) // 2
        top = (height - mark.height) // 2
        ink = DARK if filled else LIT
        canvas.stamp(mark, left, top, ink)
    return canvas.image.crop((0, 0, SIZE, height))


def sample(canvas: Canvas, faces: str, x: int, top: int, as_arrows: bool) -> None:
    """Draws dice on a page, with the marks that a game in this view has."""
    for face, left in zip(faces, places(len(faces), x), strict=True):
        die = _drawn(face, True, SIZE, 0) if as_arrows else _die(face, True)
        canvas.image.paste(die, (left, top))


def as_text(faces: str, chair: int) -> str:
    """Writes a roll with the font's own marks."""
    quarter = round(chair / 90)
    arrows = ARROWS[quarter % 4] + ARROWS[(quarter + 2) % 4]
    marks = "LR" if is_english() else arrows
    return " ".join(faces).translate(str.maketrans("LRWC.", marks + "+★●"))


def places(count: int, x: int) -> range:
    """Returns the left edges of a row of dice that is centred on `x`."""
    left = x - count * STEP // 2
    return range(left, left + count * STEP, STEP)


def resting(
    canvas: Canvas, faces: str, x: int, top: int, lit: Collection[int], chair: int = 0
) -> None:
    """Draws dice that have landed. Those in `lit` are filled."""
    for die, (face, left) in enumerate(zip(faces, places(len(faces), x), strict=True)):
        canvas.image.paste(_die(face, die in lit, chair=chair), (left, top))


def shaken(canvas: Canvas, count: int, x: int, top: int, tick: int) -> None:
    """Draws dice that rattle while the button is down."""
    for die, left in enumerate(places(count, x)):
        across, down = SHAKE[(tick + 3 * die) % len(SHAKE)]
        face = SPIN[(tick // 3 + 2 * die) % len(SPIN)]
        canvas.stamp(_die(face, False), left + across, top + down)


def tumbling(canvas: Canvas, count: int, x: int, top: int, tick: int) -> None:
    """Draws dice that turn over and bounce."""
    for die, left in enumerate(places(count, x)):
        turns, phase = divmod(tick + 5 * die, len(EDGE_ON))
        height = EDGE_ON[phase]
        face = SPIN[(turns + die) % len(SPIN)]
        down = BOUNCE[(tick + 2 * die) % len(BOUNCE)] + (SIZE - height) // 2
        canvas.stamp(_die(face, False, height), left, top + down)
