"""Sends the frames of a whole game through lcrbox's display code and through stock luma."""

import time
import warnings
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import luma.oled.device
from luma.core.interface.serial import i2c

from lcrbox.pi.devices.oled import Oled
from lcrbox.pi.devices.ring import PixelRing
from lcrbox.scenes.table import (
    Won,
)
from lcrbox.settings import Display
from lcrbox.settings.model import Ring
from lcrbox.show.frame import Frame
from lcrbox.show.render import Renderer
from lcrbox.show.screen.pages import blank
from tests.table import Players


class CountingBus:
    sent = 0

    def __init__(self, port):
        pass

    def write_i2c_block_data(self, address, register, data):
        CountingBus.sent += 2 + len(data)

    def i2c_rdwr(self, message):
        CountingBus.sent += 1 + message.len

    def close(self):
        pass


def game_frames(pace):
    """The game has six seats, and people take a second to press."""
    table, frames = Players(players=6, pace=pace), []
    table.watchers.append(frames.append)
    while not table.is_at(Won):
        table.wait(1)
        table.tap()
    return frames


def cost(show, frames):
    """Gives the bytes and the best CPU seconds for each frame."""
    best = float("inf")
    for _ in range(5):
        CountingBus.sent, began = 0, time.process_time()
        for frame in frames:
            show(frame)
        best = min(best, time.process_time() - began)
    return CountingBus.sent / len(frames), best / len(frames)


def compare(driver, pace):
    frames = game_frames(pace)
    stock, ours = getattr(luma.oled.device, driver)(i2c()), Oled(Display(driver))
    stock.persist = True
    stock_bytes, stock_cpu = cost(lambda frame: stock.display(frame.image), frames)
    our_bytes, our_cpu = cost(ours.show, frames)
    name = f"{driver.upper()}, {pace}"
    yield (
        f"Bus bytes a frame over a game: {name}",
        f"{stock_bytes:.0f}",
        f"{our_bytes:.0f} ({our_bytes / stock_bytes:.0%})",
        "a third",
        our_bytes <= stock_bytes / 3,
    )
    yield (
        f"CPU from frame to bus: {name}",
        f"{stock_cpu * 1e6:.0f} µs",
        f"{our_cpu * 1e6:.0f} µs ({stock_cpu / our_cpu:.0f} times)",
        "8 times",
        stock_cpu >= 8 * our_cpu,
    )
    if pace == "normal":
        unchanged, _ = cost(ours.show, frames[-1:])
        row = (f"Bus bytes for an unchanged frame: {driver.upper()}", f"{stock_bytes:.0f}")
        yield (*row, f"{unchanged:.0f}", "0", unchanged == 0)


def ring_and_screen():
    """Times a whole frame of each, from the scene to the bus."""

    def show_on_the_ring(instant):
        colours, peak = renderer.ring(instant)
        ring.show(Frame(image, redraws=instant.redraws, ring=colours, ring_peak=peak))

    table, instants = Players(players=6, ring_pixels=60), []
    table.watchers.append(lambda _: instants.append(table.showing))
    while not table.is_at(Won):
        table.wait(1)
        table.tap()
    settings = table.session.settings
    plain = [each._replace(settings=replace(settings, ring=Ring())) for each in instants]
    oled, ring, renderer = Oled(Display()), PixelRing(settings.ring), Renderer()
    _, screen_cpu = cost(lambda instant: oled.show(renderer.frame(instant)), plain)
    image = blank()
    _, ring_cpu = cost(show_on_the_ring, instants)
    row = ("CPU from scene to bus: the ring, against the screen", f"{screen_cpu * 1e6:.0f} µs")
    return (*row, f"{ring_cpu * 1e6:.0f} µs", "no more", ring_cpu <= screen_cpu)


def measure():
    with patch("smbus2.SMBus", CountingBus), warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Stock luma uses getdata.
        for driver in ("ssd1306", "sh1106"):
            for pace in ("normal", "fast"):
                yield from compare(driver, pace)
        with patch("periphery.SPI", lambda *_: SimpleNamespace(transfer=len)):
            yield ring_and_screen()
