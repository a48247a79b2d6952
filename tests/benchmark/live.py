"""Measures the real `lcrbox run` in real time, on mock pins and a bus as slow as a real one."""

import logging
import os
import random
import re
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from lcrbox.pi.devices.panel import PiPanel
from lcrbox.store import writer
from tests.oled import Screen
from tests.pins import Bench
from tests.ring import Pixels

BITS_PER_BYTE = 9  # The ninth bit is the acknowledgement.
STOCK_FRAME = 1034 * BITS_PER_BYTE / 400_000
PRESSES = 200
RING = "[ring]\npixels = 60"
WATCHDOG_SECONDS = 20


class SlowScreen(Screen):
    def __init__(self, hertz):
        super().__init__()
        self.hertz, self.changed_at = hertz, []

    def write(self, address, payload):
        done = time.monotonic() + (1 + len(payload)) * BITS_PER_BYTE / self.hertz
        before = b"".join(self.memory)
        super().write(address, payload)
        if (left := done - time.monotonic()) > 0:
            time.sleep(left)
        if b"".join(self.memory) != before:
            self.changed_at.append(time.monotonic())


class SlowPixels(Pixels):
    def transfer(self, data):
        time.sleep(8 * len(data) / self.hertz)


def session(person, pace="normal", hertz=400_000, patches=(), settings="", players=12):
    """Twelve seats have ten tokens each, so every throw is of three dice and no game ends."""

    def show(panel, frame, **how):
        frames.append((time.monotonic(), frame))
        real_show(panel, frame, **how)
        bench.shown_at.append(time.monotonic())

    def after_the_start():
        bench.tap()
        return person(bench, frames)

    frames, real_show = [], PiPanel.show
    with ExitStack() as stack, tempfile.TemporaryDirectory() as folder:
        bench = Bench(
            lambda *what: stack.enter_context(patch.object(*what)), SlowScreen(hertz), SlowPixels()
        )
        bench.shown_at = []  # Each is when a frame reached the screen.
        (config := Path(folder, "lcrbox.toml")).write_text(settings)
        watchdog = patch.dict(os.environ, WATCHDOG_USEC=f"{WATCHDOG_SECONDS}000000")
        for patcher in (patch.object(PiPanel, "show", show), watchdog, *patches):
            stack.enter_context(patcher)
        words = [f"--players={players}", "--tokens=10", "--first=1", f"--seed={'5' * 64}"]
        return bench.run(
            [*words, "--config", config, "--pace", pace, "--state-dir", folder], after_the_start
        )


def latencies(bench, frames):
    pauses, found = random.Random(1), []
    for _ in range(PRESSES):
        time.sleep(pauses.uniform(0, 0.55))  # Some presses must meet a blink on the bus.
        pressed = time.monotonic()
        bench.press()
        shaking = next(at for at, frame in frames if at > pressed and not frame.lamp)
        found.append(next(at for at in bench.screen.changed_at if at > shaking) - pressed)
        bench.until(lambda: bench.lamp)
    return found


def landed_at(frames):
    """Dice that land cause a full redraw."""
    return next(at for at, frame in frames if frame.redraws != frames[0][1].redraws)


def turns(bench, frames):
    """Gives the mean length of a turn, and the frame gaps while the dice shake and tumble."""
    began, gaps = time.monotonic(), []
    for _ in range(6):
        frames.clear()
        bench.press(0.5)
        bench.until(lambda: bench.lamp)
        landed = landed_at(frames)
        moving = [at for at, frame in frames if at <= landed and not frame.lamp]
        gaps += [after - before for before, after in pairwise(moving)]
    return (time.monotonic() - began) / 6 - 0.5, gaps


def slow_card():
    def write(*arguments):
        time.sleep(0.2)
        real_write(*arguments)
        commits.append(time.monotonic())

    def person(bench, frames):
        early, gaps = 0, []
        for _ in range(8):
            stored, count = len(commits), len(frames)
            bench.tap()
            landed = landed_at(frames[count:])
            early += landed < commits[stored]
            moving = [at for at, frame in frames[count:] if at <= landed and not frame.lamp]
            gaps += [after - before for before, after in pairwise(moving)]
        return early, max(gaps)

    commits, real_write = [], writer.write
    return session(person, "fast", patches=[patch.object(writer, "write", write)])


def idle(bench, _):
    """Gives the other threads' wake-ups a second, by the kernel's count, and bus bytes."""

    def counts():
        tasks = Path("/proc/self/task").iterdir()
        others = (task for task in tasks if int(task.name) != threading.get_native_id())
        texts = ((task / "status").read_text() for task in others)
        sleeps = sum(int(re.search(r"\nvoluntary_ctxt_switches:\s+(\d+)", t)[1]) for t in texts)
        return sleeps, bench.screen.bytes_sent

    time.sleep(3)
    before = counts()
    time.sleep(WATCHDOG_SECONDS)
    return [after - start for start, after in zip(before, counts(), strict=True)]


def press_rows(box, found):
    median, worst = statistics.median(found), statistics.quantiles(found, n=100)[-1]
    for name, seconds, share in (("median", median, 0.25), ("99th percentile", worst, 1)):
        cells = (f"{each * 1e3:.1f} ms" for each in (STOCK_FRAME, seconds, STOCK_FRAME * share))
        yield (f"Press to first changed pixel{box}: {name}", *cells, seconds <= STOCK_FRAME * share)


def measure():
    logging.disable(logging.INFO)
    yield from press_rows("", session(latencies, "fast"))
    yield from press_rows(", with a ring", session(latencies, "fast", settings=RING))

    (quick_turn, gaps), (slow_turn, slow_gaps) = session(turns), session(turns, hertz=100_000)
    rate, slow_rate = 1 / statistics.mean(gaps), 1 / statistics.mean(slow_gaps)
    yield ("Frames a second, dice in motion", "", f"{rate:.0f}", "30", round(rate) >= 30)
    yield (
        "A turn on a 100 kHz bus",
        f"{quick_turn:.2f} s at 400 kHz",
        f"{slow_turn:.2f} s, at {slow_rate:.0f} frames a second",
        "no longer",
        slow_turn < quick_turn + 1 / 30,
    )

    early, gap = slow_card()
    yield (
        "200 ms commits: longest gap between frames",
        "",
        f"{gap * 1e3:.0f} ms",
        "no stall",
        gap < 2 / 30,
    )
    yield ("200 ms commits: rolls shown before stored", "", str(early), "0", early == 0)

    # The bus has no delay, because each transfer's own wait would count as a wake-up.
    sleeps, _ = session(idle, "fast", hertz=float("inf"))
    rate = sleeps / WATCHDOG_SECONDS
    yield ("Wake-ups a second, waiting for a press", "", f"{rate:.1f}", "4", rate <= 4)
    sleeps, sent = session(idle, "fast", patches=[patch("lcrbox.flows.runner.SLEEP_AFTER", 1.5)])
    yield (
        f"Asleep for {WATCHDOG_SECONDS} s",
        "the watchdog's 2 wake-ups",
        f"{sleeps} wake-ups, {sent} bus bytes",
        "no more, and 0",
        sleeps <= 2 and sent == 0,
    )
