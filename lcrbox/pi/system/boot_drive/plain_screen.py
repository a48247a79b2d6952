"""Writes a few words on the screen before lcrbox is installed, with no library but Python's own."""

import fcntl
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from lcrbox.settings.model import I2C_BUS
from lcrbox.settings.values import DISPLAY_ADDRESSES
from lcrbox.show.screen import font
from lcrbox.show.screen.font import Size

BUS = Path(f"/dev/i2c-{I2C_BUS}")
BUS_SECONDS = 5
I2C_SLAVE = 0x0703
COMMANDS = 0x00
DATA = 0x40
WIDTH = 128
PAGES = 8
# The SH1106's picture starts two columns later. Other chips wrap these round, into the margin.
SPARE_COLUMNS = 2
TITLE_TOP = 1
BODY_TOP = 26
LINE_PITCH = 13
# Each chip ignores the commands that are for another.
SET_UP = (
    *(0x8D, 0x14),  # Switch the charge pump on.
    *(0x20, 0x02),  # Write a page at a time.
    *(0xA1, 0xC8),  # Stand upright.
    *(0x81, 0x20),  # Be dim, as the picture may stay for days.
)
PAGE = 0xB0
COLUMN_LOW = 0x00
COLUMN_HIGH = 0x10
DISPLAY_ON = 0xAF


def switch_the_bus_on() -> None:
    """A stock card starts with I2C off. This switches it on until the next boot."""
    with suppress(OSError):
        subprocess.run(["modprobe", "i2c-dev"], check=False)
        subprocess.run(["dtparam", "i2c_arm=on"], check=False)
    deadline = time.monotonic() + BUS_SECONDS
    while not BUS.exists() and time.monotonic() < deadline:
        time.sleep(0.1)


def show(title: str, *lines: str) -> None:
    """It takes up to three short lines. With no screen, it does nothing."""
    for address in DISPLAY_ADDRESSES:
        with suppress(OSError), BUS.open("r+b", buffering=0) as bus:
            fcntl.ioctl(bus, I2C_SLAVE, address)
            for message in messages(title, *lines):
                bus.write(message)


def messages(title: str, *lines: str) -> list[bytes]:
    """Return what is sent over the bus."""
    pages = [bytearray(WIDTH + SPARE_COLUMNS) for _ in range(PAGES)]
    _write(pages, title, TITLE_TOP, Size.LARGE)
    for number, line in enumerate(lines):
        _write(pages, line, BODY_TOP + number * LINE_PITCH, Size.SMALL)
    sent = [bytes([COMMANDS, *SET_UP])]
    for number, page in enumerate(pages):
        sent.append(bytes([COMMANDS, PAGE + number, COLUMN_LOW, COLUMN_HIGH]))
        sent.append(bytes([DATA, *page]))
    return [*sent, bytes([COMMANDS, DISPLAY_ON])]


def _write(pages: list[bytearray], text: str, top: int, size: Size) -> None:
    """A page is eight rows of pixels, with a byte for each column."""
    glyphs = [font.glyph_rows(letter, size) for letter in text.upper()]
    gap = font.DARK * size.across
    for y, parts in enumerate(zip(*glyphs, strict=True), top - size.headroom):
        row = gap.join(parts).center(WIDTH, font.DARK)[:WIDTH]
        for x, pixel in enumerate(row):
            if pixel == font.LIT:
                pages[y // 8][x] |= 1 << (y % 8)
