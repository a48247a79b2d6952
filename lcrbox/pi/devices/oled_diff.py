"""Works out the few bytes that change the picture on the display into the next picture.

The display's memory is divided into pages. A page is eight rows of pixels, with a byte per column.
A window is a rectangle of pages and columns that is written in one transfer.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image

from lcrbox.show.frame import HEIGHT, WIDTH

PAGE_ROWS = 8
PAGES = HEIGHT // PAGE_ROWS
WINDOW_COST_BYTES = 24
# Windows are kept small, because the answer to a press waits for the one that is being sent.
MAX_WINDOW_PAGES = 4
# These commands set a window on the SSD1306 and the SSD1309.
COLUMN_RANGE = 0x21
PAGE_RANGE = 0x22
# These commands are for the SH1106, which can only be written a page at a time.
PAGE = 0xB0
COLUMN_HIGH = 0x10
# The SH1106's memory is 132 columns wide, with the picture in the middle.
SH1106_MARGIN = 2

# Each entry holds where a row of a page starts, and a mask of that row's bit in every column.
_ROWS = [(row * WIDTH, int.from_bytes(bytes([1 << row]) * WIDTH)) for row in range(PAGE_ROWS)]
_PAGE_PIXELS = [
    slice(page * PAGE_ROWS * WIDTH, (page + 1) * PAGE_ROWS * WIDTH) for page in range(PAGES)
]

# A write holds the commands that set the position, and the data to put there.
Write = tuple[tuple[int, ...], bytes]


class _Span(NamedTuple):
    """The changed columns of one page, with all of that page's new pixels, plain and packed."""

    page: int
    start: int
    end: int
    pixels: bytes
    packed: int


def pixels(image: Image, rotate: int) -> bytes:
    """Return a byte of 0 or 255 for each pixel, row by row."""
    upright = image.tobytes("raw", "L")
    return upright[::-1] if rotate else upright


# This is cached, because a waiting box goes round the same few pictures.
@lru_cache(8 * PAGES)
def _pack(page: bytes) -> int:
    """Pack a column into each byte, top pixel lowest. Big integers do a whole row at once."""
    packed = 0
    for start, mask in _ROWS:
        packed |= int.from_bytes(page[start : start + WIDTH]) & mask
    return packed


class ShadowBuffer:
    """Keeps a copy of the display's memory, so that only the differences need to be sent."""

    def __init__(self, driver: str) -> None:
        self._is_sh1106 = driver == "sh1106"
        # The copy starts empty, so the whole of the first picture is written.
        self._pages = [(b"", 0)] * PAGES

    def writes(self, new: bytes) -> Iterator[Write]:
        """Yield the writes that turn the display's picture into this one.

        The first page that differs goes by itself, so that a press is answered at once.

        The copy is updated as each write is yielded, so the caller may stop early.
        """
        spans = self._changed(new)
        if self._is_sh1106:
            yield from map(self._page_write, spans)
            return
        if first := next(spans, None):
            yield self._window_write([first])
        window: list[_Span] = []
        for span in spans:
            if window and (len(window) == MAX_WINDOW_PAGES or not _can_merge(span, window[-1])):
                yield self._window_write(window)
                window = []
            window.append(span)
        if window:
            yield self._window_write(window)

    def _changed(self, new: bytes) -> Iterator[_Span]:
        for page, (old, old_packed) in enumerate(self._pages):
            if (pixels := new[_PAGE_PIXELS[page]]) == old:
                continue
            packed = _pack(pixels)
            start = 0
            end = WIDTH
            if old:
                differences = (packed ^ old_packed).to_bytes(WIDTH)
                start = WIDTH - len(differences.lstrip(b"\0"))
                end = len(differences.rstrip(b"\0"))
            yield _Span(page, start, end, pixels, packed)

    def _store(self, span: _Span) -> bytes:
        """Put a span's page in the copy, and return that page as the display takes it."""
        self._pages[span.page] = (span.pixels, span.packed)
        return span.packed.to_bytes(WIDTH)

    def _page_write(self, span: _Span) -> Write:
        high, low = divmod(span.start + SH1106_MARGIN, 16)
        data = self._store(span)[span.start : span.end]
        return (PAGE + span.page, low, COLUMN_HIGH + high), data

    def _window_write(self, spans: list[_Span]) -> Write:
        start = min(span.start for span in spans)
        end = max(span.end for span in spans)
        data = b"".join([self._store(span)[start:end] for span in spans])
        return (COLUMN_RANGE, start, end - 1, PAGE_RANGE, spans[0].page, spans[-1].page), data


def _can_merge(span: _Span, above: _Span) -> bool:
    """Two spans share a window if that wastes fewer bytes than a second window would cost."""
    waste = abs(span.start - above.start) + abs(span.end - above.end)
    return span.page == above.page + 1 and waste <= WINDOW_COST_BYTES
