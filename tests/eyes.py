"""Reads the screen from its pixels."""

import math
import re

from PIL import ImageChops, ImageDraw

from lcrbox.show.screen import font
from lcrbox.show.screen.canvas import shape, sprite
from lcrbox.show.screen.font import Size

# Where a count stands for each hour of a clock face: light 1 is at six o'clock.
HOURS = {6: (64, 56), 7: (37, 56), 8: (10, 56), 9: (10, 32), 10: (10, 8), 11: (37, 8)}
HOURS |= {12: (64, 8), 1: (91, 8), 2: (118, 8), 3: (118, 32), 4: (118, 56), 5: (91, 56)}


def _rows(image):
    pixels = image.convert("L").tobytes()
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


def _trimmed(image):
    return _rows(image.crop(image.getbbox()))


def find(image, mark):
    """The centres of every exact copy of `mark`, light on dark or dark on light."""
    mark = mark.crop(mark.getbbox())
    rows, found = _rows(image), []
    for wanted in (_rows(mark), _rows(ImageChops.invert(mark.convert("L")))):
        for y in range(len(rows) - len(wanted) + 1):
            x = rows[y].find(wanted[0])
            while x >= 0:
                if all(rows[y + down].startswith(row, x) for down, row in enumerate(wanted)):
                    found.append((x + mark.width // 2, y + mark.height // 2))
                x = rows[y].find(wanted[0], x + 1)
    return found


def shows(image, text, size=None):
    return any(find(image, font.render(text, size)) for size in ([size] if size else Size))


def dice(image):
    """The faces on the screen, from left to right."""
    stage = image.crop((44, 16, 108, 44))
    marks = [(face, sprite(f"face-{face}")) for face in "LCR."]
    # A wild's cross is turned to the roller's chair.
    marks += [("W", shape("W", 16, degrees)) for degrees in (0, 30, 60)]
    found = [(x, face) for face, mark in marks for x, _ in find(stage, mark)]
    return "".join(face for _, face in sorted(found))


def _number_at(image, x, y):
    patch = image.crop((x - 9, y - 7, x + 9, y + 7))
    inks = [_trimmed(patch), _trimmed(ImageChops.invert(patch.convert("L")))]
    texts = [*map(str, range(20)), "-"]
    return next((text for text in texts if _trimmed(font.render(text, Size.LARGE)) in inks), None)


def counts(image):
    """What stands at each hour of the screen's edge. A dash is no tokens."""
    seen = {hour: _number_at(image, *point) for hour, point in HOURS.items()}
    return {hour: int(text.replace("-", "0")) for hour, text in seen.items() if text}


def pot(image):
    return int(_number_at(image, 32, 25))


def highlighted(image):
    """The hour of the count that is drawn dark on light."""
    patches = {hour: image.crop((x - 10, y - 8, x + 10, y + 8)) for hour, (x, y) in HOURS.items()}
    (hour,) = (hour for hour, patch in patches.items() if patch.histogram()[0] < 160)
    return hour


def tiles(image):
    """The large lit squares that stand on the screen's bottom edge, from left to right."""
    foot = "".join("#" if pixel else " " for pixel in _rows(image)[-1])
    runs = [match.span() for match in re.finditer("#{25,}", foot)]
    found = [image.crop((start - 4, 23, end + 4, 64)) for start, end in runs]
    return [tile.crop(_own_columns(tile)) for tile in found]


def _own_columns(tile):
    """From the dark gap on one side of a tile to the gap on the other."""
    dark = [x for x in range(tile.width) if not tile.crop((x, 0, x + 1, tile.height)).getbbox()]
    left = max((x + 1 for x in dark if x < tile.width / 2), default=0)
    right = min((x for x in dark if x > tile.width / 2), default=tile.width)
    return left, tile.crop((left, 0, right, tile.height)).getbbox()[1], right, tile.height


def _points(image, lit):
    """Measured from the picture's middle."""
    rows, x0, y0 = _rows(image), (image.width - 1) / 2, (image.height - 1) / 2
    return [
        (x - x0, y - y0)
        for y, row in enumerate(rows)
        for x, ink in enumerate(row)
        if bool(ink) == lit
    ]


def _reach(points, degrees):
    """How far a shape reaches from its middle, towards a chair."""
    x, y = -math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return max(across * x + down * y for across, down in points)


def bearing(points):
    """The chair that an arrow points at, in degrees clockwise from the bottom edge.

    An arrow is the same on both sides of its shaft, and sharpest at its tip.
    """
    cells = {(round(x + 0.25), round(y + 0.25)) for x, y in points}

    def lopsidedness(degrees):
        cos, sin = math.cos(math.radians(2 * degrees)), math.sin(math.radians(2 * degrees))
        mirrored = ((-x * cos - y * sin, -x * sin + y * cos) for x, y in points)
        return sum((round(x + 0.25), round(y + 0.25)) not in cells for x, y in mirrored)

    def bluntness(degrees):
        end = _reach(points, degrees) - 3
        return sum(_reach([point], degrees) > end for point in points)

    axis = min(range(0, 180, 2), key=lopsidedness)
    return min((axis, axis + 180), key=bluntness)


def apart(one, other):
    return abs((one - other + 180) % 360 - 180)


def large_dice(image, seat, seats):
    """The faces as the person in this seat reads them: an arrow is to their left or right."""
    faces, own = "", 360 * (seat - 1) / seats
    for tile in tiles(image):
        mark = [point for point in _points(tile, lit=False) if math.hypot(*point) < 19]
        if all(math.hypot(*point) < 9 for point in mark):
            faces += "."
        elif _matches_itself_turned(mark, 90):
            faces += "W"
        elif _matches_itself_turned(mark, 72):
            faces += "C"
        else:
            turn = bearing(mark) - own
            faces += "L" if apart(turn, 90) < 8 else "R" if apart(turn, 270) < 8 else "?"
    return faces


def _matches_itself_turned(mark, degrees):
    cells = {(round(x + 0.25), round(y + 0.25)) for x, y in mark}
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turned = ((x * cos - y * sin, x * sin + y * cos) for x, y in mark)
    return sum((round(x + 0.25), round(y + 0.25)) in cells for x, y in turned) > 0.85 * len(mark)


def pointer(image):
    """The chair that the large arrow points at. It is the blot of about an arrow's area."""
    area, blots = image.crop((0, 24, 128, 64)).convert("L"), []
    while (first := area.tobytes().find(255)) >= 0:
        ImageDraw.floodfill(area, (first % 128, first // 128), 1)
        blots.append(_points(area.point(lambda ink: 255 * (ink == 1)), lit=True))
        area = area.point(lambda ink: 255 * (ink == 255))
    arrow = min(blots, key=lambda blot: abs(len(blot) - 530))
    middle_x, middle_y = (sum(axis) / len(arrow) for axis in zip(*arrow, strict=True))
    shift_x, shift_y = round(middle_x), round(middle_y)
    return bearing([(x - shift_x, y - shift_y) for x, y in arrow])


def height_below_the_caption(image):
    _, top, _, bottom = image.crop((0, 23, 128, 64)).getbbox()
    return bottom - top
