"""Draws the maps of the table round the screen's edge, with the pot inside them."""

import math
from collections.abc import Collection
from typing import NamedTuple

from PIL import Image

from lcrbox.game import CENTER, Table
from lcrbox.show.language import cached_by_language, pgettext
from lcrbox.show.lights import light_of, way_round
from lcrbox.show.screen.canvas import DARK, LIT, MIDDLE, POINTER, Canvas, chair, shape
from lcrbox.show.screen.font import Size

Point = tuple[int, int]

# There is one place for each of twelve lights, clockwise from the bottom edge.
PLACES: tuple[Point, ...] = (
    *((64, 56), (37, 56), (10, 56), (10, 32), (10, 8), (37, 8)),
    *((64, 8), (91, 8), (118, 8), (118, 32), (118, 56), (91, 56)),
)
# A big table's roller and neighbours have these places.
BOTTOM = 1
LEFT = 4
RIGHT = 10
POT: Point = (32, 25)
COUNT_WIDTH = 18
STRIP_ROWS = 10

# A big table sits round an oval, which has this half-width, half-height and middle row.
ACROSS = 61
DOWN = 22
OVAL_MIDDLE = 40
LONGEST_BAR = 12


class Edge(NamedTuple):
    """Lays out a table for the seat whose turn it is."""

    table: Table
    roller: int

    @property
    def is_big(self) -> bool:
        """Whether there are more seats than places round the edge."""
        return self.table.seats > len(PLACES)

    def places(self) -> dict[int, int]:
        """Returns the place of each seat whose count is shown."""
        table, roller = self
        if self.is_big:
            return {roller: BOTTOM, table.left_of(roller): LEFT, table.right_of(roller): RIGHT}
        return {
            seat: light_of(seat, table.seats, len(PLACES)) for seat in range(1, table.seats + 1)
        }

    def chair(self, seat: int) -> int:
        """Returns the degrees clockwise from the bottom edge to a seat that has a place."""
        return 360 * (self.places()[seat] - 1) // len(PLACES)

    def point(self, seat: int) -> Point:
        """Returns where a seat's tokens, or the pot's, are on the screen."""
        if seat == CENTER:
            return POT
        place = self.places().get(seat)
        return PLACES[place - 1] if place else (_strip(self.table.seats)[seat - 1], 8)

    def path(self, source: int, target: int) -> list[Point]:
        """Returns the points that a token passes.

        Between neighbours a token goes round the edge, and otherwise straight across.
        """
        places = self.places()
        table = self.table
        if source in places and target in places:
            for neighbour, step in ((table.left_of(source), 1), (table.right_of(source), -1)):
                if target == neighbour:
                    way = way_round(places[source] - 1, places[target] - 1, len(PLACES), step)
                    return [PLACES[place] for place in way]
        return [self.point(source), self.point(target)]

    def canvas(self, pot: bool = True, framed: Collection[int] = ()) -> Canvas:
        """Returns a canvas with every count on it, and a frame round those of `framed`."""
        return Canvas(_draw(self, pot, tuple(framed)))

    def write(self, canvas: Canvas, seat: int, text: str, framed: bool) -> None:
        """Fills a seat's place, if it has one. The roller's is drawn dark on light."""
        if place := self.places().get(seat):
            _count(canvas, text, *PLACES[place - 1], seat == self.roller, framed)


@cached_by_language(4)
def _draw(edge: Edge, pot: bool, framed: tuple[int, ...]) -> Image.Image:
    canvas = Canvas()
    table = edge.table
    for seat in edge.places():
        edge.write(canvas, seat, str(table.held_by(seat) or "-"), seat in framed)
    if edge.is_big:
        _big_table(canvas, edge)
    if pot:
        x, y = POT
        canvas.sprite("bowl", x, y + 7)
        canvas.text(str(table.center), x, y - 7, Size.LARGE, COUNT_WIDTH)
    return canvas.image


def _strip(seats: int) -> range:
    step = min(6, 120 // seats)
    left = MIDDLE - seats * step // 2
    return range(left, left + seats * step, step)


def _big_table(canvas: Canvas, edge: Edge) -> None:
    table = edge.table
    strip = _strip(edge.table.seats)
    # The bars are pasted as one picture, so 60 seats are nearly as quick to draw as 6.
    scale = 2 if table.starting_tokens <= 3 else 1
    columns = b"".join(_bar(min(STRIP_ROWS, held * scale + 1), strip.step) for held in table.tokens)
    bars = Image.frombytes("1", (STRIP_ROWS, len(strip) * strip.step), columns, "raw", "1;8")
    canvas.image.paste(bars.transpose(Image.Transpose.ROTATE_90), (strip.start, 0))
    x = strip[edge.roller - 1] + (strip.step - 2) // 2
    canvas.pen.polygon([(x, 11), (x - 3, 14), (x + 3, 14)], fill=LIT)

    for seat, place in edge.places().items():
        if place != BOTTOM:
            canvas.text(f"#{seat}", PLACES[place - 1][0], 41)
    _holders(canvas, table, left=1, top=49, word_top=56)
    canvas.text(f"#{edge.roller}", 78, 53, align="left")


def _bar(height: int, step: int) -> bytes:
    return (b"\xff" * height).ljust(STRIP_ROWS, b"\0") * (step - 1) + bytes(STRIP_ROWS)


def overview(canvas: Canvas, table: Table) -> Image.Image:
    """Draw every seat's tokens at its own chair, below the top band. The viewpoint never moves."""
    arrow = shape(POINTER, 16, chair(table.roller, table.seats))
    if table.seats <= len(PLACES):
        for seat, place in Edge(table, table.roller).places().items():
            column, row = PLACES[place - 1]
            text = str(table.held_by(seat) or "-")
            lower_row = 24 + (row - 8) * 2 // 3
            _count(canvas, text, column, lower_row, is_roller=seat == table.roller)
        canvas.stamp(arrow, MIDDLE - 8, 32)
        return canvas.image

    # A big table has a bar for each seat, round an oval.
    each = 3 if table.starting_tokens <= 3 else 1
    width = 2 if table.seats > 30 else 3
    for seat, held in enumerate(table.tokens, 1):
        angle = math.radians(chair(seat, table.seats))
        x = -math.sin(angle)
        y = math.cos(angle)
        outer = (MIDDLE - 0.5 + ACROSS * x, OVAL_MIDDLE + DOWN * y)
        if length := min(LONGEST_BAR, held * each):
            inner = (outer[0] - length * x, outer[1] - length * y)
            canvas.pen.line([outer, inner], fill=LIT, width=width)
        else:
            canvas.pen.point(outer, fill=LIT)
    canvas.stamp(arrow, 30, 32)
    _holders(canvas, table, left=50, top=33, word_top=37)
    return canvas.image


def _holders(canvas: Canvas, table: Table, left: int, top: int, word_top: int) -> None:
    left += canvas.text(str(len(table.holders)), left, top, Size.LARGE, align="left") + 3
    word = pgettext("after how many still have tokens", "IN")
    canvas.text(word, left, word_top, room=30, align="left")


def _count(
    canvas: Canvas, text: str, x: int, y: int, is_roller: bool, framed: bool = False
) -> None:
    if is_roller or framed:
        canvas.tile((x - 10, y - 8, x + 9, y + 7), filled=is_roller)
    ink = DARK if is_roller else LIT
    canvas.text(text, x, y - 7, Size.LARGE, COUNT_WIDTH, ink=ink)
