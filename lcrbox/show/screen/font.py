"""Draws text in the box's own capitals, in four sizes, and reads the bitmaps in art/.

Pillow is loaded on demand, because the first boot of a stock card writes text without it.
"""

from __future__ import annotations

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL import Image

Rows = tuple[str, ...]
LIT = "#"
DARK = "."

CAP_ROWS = 7
ACCENT_ROWS = 3
TAIL_ROWS = 2
COMBINING_ABOVE = 230  # This is Unicode's combining class for accents over a letter.
# The font has no typographic spaces, quotes or dashes, so plain ones replace them.
PLAIN = str.maketrans("\xa0\u202f\u2018\u2019\u201c\u201d\u201e\u2013", '  \'\'"""-')


@cache
def sheet(name: str) -> dict[str, Rows]:
    """Reads the named bitmaps of a file in art/."""
    pictures: dict[str, Rows] = {}
    for block in (Path(__file__).parent / "art" / f"{name}.txt").read_text("utf-8").split("\n\n"):
        if lines := [line.split() for line in block.splitlines() if not line.startswith("//")]:
            pictures.update(zip(lines[0], zip(*lines[1:], strict=True), strict=True))
    return pictures


def to_image(rows: Rows) -> Image.Image:
    """Turns rows of # and . into a picture."""
    from PIL import Image

    pixels = "".join(rows).encode().translate(bytes.maketrans(b"#.", b"\xff\0"))
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")


def doubled(rows: Rows) -> Rows:
    """Doubles the size, and fills in the steps of each diagonal."""
    big = [[pixel for pixel in row for _ in range(2)] for row in rows for _ in range(2)]
    for y in range(len(rows) - 1):
        for x in range(len(rows[0]) - 1):
            if rows[y][x : x + 2] + rows[y + 1][x : x + 2] in ("#..#", ".##."):
                for row in big[2 * y + 1 : 2 * y + 3]:
                    row[2 * x + 1 : 2 * x + 3] = LIT * 2
    return tuple(map("".join, big))


class Size(Enum):
    """The sizes of text.

    Each value says how many times wider and taller a letter is than its bitmap.
    """

    SMALL = (1, 1)
    NARROW = (1, 2)
    LARGE = (2, 2)
    HUGE = (4, 4)

    def __init__(self, across: int, down: int) -> None:
        self.across = across
        self.down = down
        self.height = CAP_ROWS * down
        self.headroom = ACCENT_ROWS * down


def _split(letter: str) -> tuple[str, str]:
    parts = unicodedata.normalize("NFD", letter)
    return parts[0], parts[1:]


def _can_draw(letter: str) -> bool:
    return letter == " " or _split(letter)[0] in sheet("font")


@lru_cache(maxsize=256)
def spell(text: str) -> str:
    """Returns the nearest text in the font. It transliterates other scripts and drops emoji."""
    letters = unicodedata.normalize("NFC", text.upper().translate(PLAIN))
    return " ".join("".join(map(_drawable, letters)).split())


def _drawable(letter: str) -> str:
    if _can_draw(letter):
        return letter
    from anyascii import anyascii

    if unicodedata.category(letter) in ("So", "Sk"):  # anyascii would spell an emoji as :its_name:.
        return ""
    return "".join(filter(_can_draw, anyascii(letter).upper()))


def glyph_rows(letter: str, size: Size) -> Rows:
    """Returns a capital's bitmap, with `size.headroom` rows above it for an accent."""
    accent, body, tail = _parts(letter)
    return _scaled((*accent, DARK * len(body[0]), *body, *tail), size)


@cache
def _glyph(letter: str, size: Size, above: int | None = None) -> Image.Image:
    """With `above`, the letter and the place for its accent rise only so far over the line."""
    if above is None:
        return to_image(glyph_rows(letter, size))
    accent, body, tail = _parts(letter)
    # An accent needs one row of the bitmap, and one dark row of the screen under it.
    room = size.height + above - 1
    body = _shortened(body, min(CAP_ROWS, room // size.down - 1))
    mark = tuple(row for row in _scaled(accent, size) if LIT in row)
    if len(mark) > (free := room - len(body) * size.down):
        mark = (*mark[: (free + 1) // 2], *mark[len(mark) - free // 2 :])
    under = _scaled((*body, *tail), size)
    rows = (*mark, DARK * len(under[0]), *under)
    padding = (ACCENT_ROWS + CAP_ROWS + TAIL_ROWS) * size.down - len(rows)
    return to_image((DARK * len(under[0]),) * padding + rows)


def _parts(letter: str) -> tuple[Rows, Rows, Rows]:
    """Returns the rows of a letter's accent, of its body and of its tail, all of one width."""
    font = sheet("font")
    base, marks = _split(letter)
    body = font.get(base, (DARK * 2,) * CAP_ROWS)
    width = len(body[0])
    above: Rows = (DARK,) * (ACCENT_ROWS - 1)
    below: Rows = (DARK,) * TAIL_ROWS
    for mark in reversed(marks):  # Only the innermost accent on each side fits.
        if accent := font.get(f"{ord(mark):04X}"):
            width = max(width, len(accent[0]))
            if unicodedata.combining(mark) == COMBINING_ABOVE:
                above = accent
            else:
                below = accent
    if width % 2:
        above = tuple(_widened_to_odd(row) for row in above)
    above, body, below = (
        tuple(row.center(width, DARK) for row in part) for part in (above, body, below)
    )
    return above, body, below


def _scaled(rows: Rows, size: Size) -> Rows:
    if size is Size.NARROW:
        return tuple(row for row in rows for _ in range(2))
    if size is Size.SMALL:
        return rows
    return doubled(rows) if size is Size.LARGE else doubled(doubled(rows))


def _shortened(body: Rows, height: int) -> Rows:
    """Drops a row from the top half, then one from the bottom. A repeated row goes first."""
    dropped = [
        next((row for row in half if body[row] in (body[row - 1], body[row + 1])), half[0])
        for half in ((1, 2), (5, 4))
    ]
    return tuple(body[row] for row in range(CAP_ROWS) if row not in dropped[: CAP_ROWS - height])


def _widened_to_odd(row: str) -> str:
    """Widens an accent of even width, so that it is centred on a letter of odd width."""
    return row[:2] + row[1:] if len(row) == 4 else row


def width(text: str, size: Size) -> int:
    """Returns how many columns some text takes."""
    gap = size.across
    return max(0, sum(_glyph(letter, size).width + gap for letter in spell(text)) - gap)


@lru_cache(maxsize=256)
def render(text: str, size: Size, above: int | None = None) -> Image.Image:
    """Draws text on a picture that is just wide enough.

    The capitals start `size.headroom` rows down, below the accents.

    If an accent does not fit the rows that are free `above`, every letter is made shorter. One
    short letter among tall ones would read as a small letter.
    """
    from PIL import Image

    text = spell(text)
    marks = (unicodedata.combining(mark) for mark in unicodedata.normalize("NFD", text))
    if above is not None and (above >= size.headroom or COMBINING_ABOVE not in marks):
        above = None
    image = Image.new("1", (width(text, size), (ACCENT_ROWS + CAP_ROWS + TAIL_ROWS) * size.down))
    x = 0
    for letter in text:
        glyph = _glyph(letter, size, above)
        image.paste(glyph, (x, 0))
        x += glyph.width + size.across
    return image


@lru_cache(maxsize=256)
def fit(text: str, size: Size, room: int) -> tuple[str, Size]:
    """Narrows the letters if they are too wide for `room`, and then cuts the text short."""
    text = spell(text)
    if size is Size.HUGE and width(text, size) > room:
        size = Size.LARGE
    if size is Size.LARGE and width(text, size) > room:
        size = Size.NARROW
    if width(text, size) > room:
        text = cut(text, room)
    return text, size


@lru_cache(maxsize=256)
def cut(text: str, room: int, ending: str = "") -> str:
    """Shortens text from `spell` until it fits `room` in small letters, with … and `ending`."""
    text = text[: room // 2].rstrip()
    while text and width(f"{text}…{ending}", Size.SMALL) > room:
        text = text[:-1].rstrip()
    return f"{text}…{ending}"


@lru_cache(maxsize=32)
def stretched(text: str, room: int, height: int) -> Image.Image:
    """Draws text `height` rows tall, including accents, and no wider than `room`."""
    from PIL import Image

    text, size = fit(text, Size.LARGE, room)
    finest = Size.HUGE if size is Size.LARGE else size
    drawn = render(text, finest)
    drawn = drawn.crop(drawn.getbbox()).convert("L")
    wide = drawn.width
    if size is Size.LARGE:
        wide = min(room, max(wide // 2, round(wide * height / drawn.height)))
    scaled = drawn.resize((wide, height), Image.Resampling.BOX)
    return scaled.convert("1", dither=Image.Dither.NONE)


def wrap(text: str, room: int) -> list[str]:
    """Splits small text into lines. It never splits at a no-break space."""
    lines = [""]
    for word in filter(None, map(spell, text.split(" "))):
        longer = f"{lines[-1]} {word}".strip()
        if not lines[-1] or width(longer, Size.SMALL) <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines
